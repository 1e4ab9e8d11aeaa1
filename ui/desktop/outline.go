//go:build cgo

package desktop

import (
	"image"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

// Where the outline only steers clicks, it may lag this far behind a moving character.
const outlineLag = 300 * time.Millisecond

// An outline keeps the window's shape to what is in it, in the pixels that it is
// painted in.
type outline struct {
	*pet
	islands []image.Rectangle // all but the character
	modal   bool
	painted bool // afterPaint is on its way
	due     bool // so is a late update
}

func (o *outline) painting() {
	if !o.painted {
		o.painted = true
		o.do(o.afterPaint)
	}
}

func (o *outline) afterPaint() {
	o.painted = false
	o.place() // the window may be on a screen of another scale
	o.islands = o.islands[:0]
	for _, island := range []*panel{o.bubble.panel, o.cards.panel, o.input.panel, o.input.completions.panel} {
		if island.Visible() {
			o.islands = append(o.islands, island.outline(o.inPixels(o.inWindow(island), island.Size()), o.measured.pixels)...)
		}
	}
	o.add(o.sign, panelRadius)
	o.add(o.tips.Tip, 0)
	overlays := o.window.Canvas().Overlays().List()
	for _, overlay := range overlays {
		if menu, ok := overlayContent(overlay).(*widget.PopUpMenu); ok {
			o.add(menu, theme.Size(theme.SizeNameMenuRadius))
			o.addSubmenus(menu.Menu)
		} else {
			o.add(overlayContent(overlay), theme.Size(theme.SizeNamePopupRadius))
		}
	}
	o.modal = len(overlays) > 0
	o.figure.cover(o.islands)
	o.update()
}

// overlayContent finds the menu or the dialog in an overlay, which fills the window.
func overlayContent(overlay fyne.CanvasObject) fyne.CanvasObject {
	if w, ok := overlay.(fyne.Widget); ok {
		if objects := w.CreateRenderer().Objects(); len(objects) > 0 {
			return objects[len(objects)-1]
		}
	}
	return overlay
}

func (o *outline) addSubmenus(menu *widget.Menu) {
	for _, item := range menu.Items {
		if parent, ok := item.(interface{ Child() *widget.Menu }); ok && parent.Child() != nil && parent.Child().Visible() {
			o.add(parent.Child(), theme.Size(theme.SizeNameMenuRadius))
			o.addSubmenus(parent.Child())
		}
	}
}

func (o *outline) add(island fyne.CanvasObject, radius float32) {
	if island.Visible() {
		// A pixel that it only partly covers would be dark without a compositor.
		part := 0.49 / o.measured.pixels
		at, size := o.fyne.Driver().AbsolutePositionForObject(island).AddXY(part, part), island.Size().SubtractWidthHeight(2*part, 2*part)
		o.islands = append(o.islands, float.Rounded(o.inPixels(at, size), int(radius*o.measured.pixels))...)
	}
}

func (o *outline) update() { o.window.Shape(slices.Concat(o.figure.solid(), o.islands), o.modal) }

// figureChanged follows a new picture.
func (o *outline) figureChanged() {
	switch {
	case !o.window.Desktop.Composited:
		o.update()
	case !o.due:
		o.due = true
		o.later(outlineLag, func() {
			o.due = false
			o.update()
		})
	}
}

// inWindow is where one of the pet's parts is. An ordinary window has a margin.
func (p *pet) inWindow(part fyne.CanvasObject) fyne.Position {
	return p.root.Position().Add(part.Position())
}

func (p *pet) inPixels(at fyne.Position, size fyne.Size) image.Rectangle {
	pixel := p.window.Canvas().PixelCoordinateForPosition
	return image.Rectangle{Min: image.Pt(pixel(at)), Max: image.Pt(pixel(at.Add(size)))}
}
