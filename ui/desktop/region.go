//go:build cgo

package desktop

import (
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"tomo/ui/desktop/float"
	"tomo/ui/desktop/grab"
	"tomo/ui/desktop/rubberband"
)

// menuTime lets the menu that asked for a region leave the screen.
const menuTime = 200 * time.Millisecond

// pickRegion freezes every display, and calls done with the part that the user marks, or
// with nil if they cancel.
func (d *desktop) pickRegion(done func(image.Image)) {
	displays := d.displays()
	inBackground(d, func() (frozen []*image.RGBA, err error) {
		time.Sleep(menuTime)
		frozen = make([]*image.RGBA, len(displays))
		for i := 0; i < len(displays) && err == nil; i++ {
			frozen[i], err = grab.Area(displays[i])
		}
		return frozen, err
	}, func(frozen []*image.RGBA, err error) {
		if err != nil {
			d.Warn(err)
			done(nil)
		} else {
			d.cover(displays, frozen, done)
		}
	})
}

// cover opens a window on each display. The first gets the keyboard, and Tab passes it on.
func (d *desktop) cover(displays []image.Rectangle, frozen []*image.RGBA, done func(image.Image)) {
	windows, ended := make([]fyne.Window, len(displays)), false
	end := func(region image.Image) {
		if ended {
			return
		}
		ended = true
		d.do(func() { // Fyne is still handling an event of one of them
			for _, w := range windows {
				w.Close()
			}
			done(region)
		})
	}
	for i, display := range slices.Backward(displays) {
		w := d.fyne.NewWindow(d.tr("Pick a region"))
		band := rubberband.New(frozen[i], d.tr("Drag over a region, or use the arrow keys, Shift and Enter. Esc cancels."), end,
			func() { windows[(i+1)%len(windows)].RequestFocus() })
		windows[i] = w
		w.SetPadded(false)
		w.SetContent(band)
		w.SetCloseIntercept(func() { end(nil) })
		float.Cover(w, display)
		w.Canvas().Focus(band)
		w.RequestFocus()
	}
}

// displays lists them all, the character's first.
func (d *desktop) displays() []image.Rectangle {
	displays, pet := float.Displays(), d.pet.window.Bounds()
	shown := func(display image.Rectangle) int {
		part := display.Intersect(pet)
		return part.Dx() * part.Dy()
	}
	slices.SortStableFunc(displays, func(a, b image.Rectangle) int { return shown(b) - shown(a) })
	return displays
}
