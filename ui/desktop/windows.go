//go:build cgo

package desktop

import (
	"image"

	"fyne.io/fyne/v2"

	"tomo/ui/desktop/float"
)

// A page is the content of a window, or of one of its tabs.
type page struct {
	content fyne.CanvasObject
	refresh func() // when the app has changed; may be nil
	close   func() // may be nil
}

type openWindow struct {
	window      fyne.Window
	page        page
	build       func(fyne.Window) page
	bounds      image.Rectangle // on the screen
	keepsEscape bool
}

// openWindow raises the ordinary window with that key, or makes it. The key is
// the title unless build sets another, as it must to translate it: build is called
// again, for the same window, when the language changes.
func (d *desktop) openWindow(key string, size fyne.Size, build func(fyne.Window) page) {
	if open, ok := d.windows[key]; ok {
		float.Raise(open.window)
		return
	}
	w := d.fyne.NewWindow(key)
	d.fill(key, openWindow{window: w, build: build})
	w.SetOnClosed(func() {
		closed := d.windows[key]
		delete(d.windows, key)
		call(closed.page.close)
		d.tidy.Reset(afterUse)
		d.pet.giveWay()
	})
	w.Resize(size)
	w.CenterOnScreen()
	w.Show()
	float.OnDismiss(w, func(escape bool) bool {
		return escape && cancelDialog(w) || (!escape || !d.windows[key].keepsEscape) && d.dismiss(w, escape)
	})
	pressWithEnter(w)
	float.Track(w, func(bounds image.Rectangle) {
		if open := d.windows[key]; open.window == w {
			open.bounds = bounds
			d.windows[key] = open
			d.pet.giveWay()
		}
		if bounds.Empty() {
			d.chatting.minimized(w)
		}
		if chat := d.chatting.window; bounds.Empty() && chat != nil && chat.window == w {
			chat.composer.microphone.cancel() // it is open only while that is shown
		}
	})
}

// keepEscape leaves Escape to the content of an open window, which has a use for it.
func (d *desktop) keepEscape(key string) {
	open := d.windows[key]
	open.keepsEscape = true
	d.windows[key] = open
}

func (d *desktop) fill(key string, open openWindow) {
	open.page = open.build(open.window)
	d.windows[key] = open
	open.window.SetContent(open.page.content)
}

// reopenWindows builds each open window's page afresh, and leaves the window where it is.
func (d *desktop) reopenWindows() {
	for key, open := range d.windows {
		call(open.page.close)
		d.fill(key, open)
	}
}

// dismiss closes a window. It leaves Escape to a menu or a text box.
func (d *desktop) dismiss(w fyne.Window, escape bool) (closed bool) {
	_, typing := w.Canvas().Focused().(interface{ SetPlaceHolder(string) })
	if escape && (typing || w.Canvas().Overlays().Top() != nil) {
		return false
	}
	d.do(w.Close)
	return true
}

// giveWay keeps the character on top, except while it would cover one of its own windows.
func (p *pet) giveWay() {
	if p.life.Err() != nil {
		return
	}
	var covered fyne.Window
	for _, open := range p.windows {
		if open.bounds.Overlaps(p.window.Bounds()) {
			covered = open.window
		}
	}
	onTop := covered == nil && p.window.Floating() && p.app.Settings().Appearance.OnTop
	if p.window.SetOnTop(onTop) && covered != nil {
		covered.RequestFocus() // a window that leaves the top lands over all the others
	}
}

func call(f func()) {
	if f != nil {
		f()
	}
}
