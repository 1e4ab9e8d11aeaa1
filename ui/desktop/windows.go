//go:build cgo

package desktop

import "fyne.io/fyne/v2"

// A page is the content of a window, or of one of its tabs.
type page struct {
	content fyne.CanvasObject
	refresh func() // when the app has changed; may be nil
	close   func() // may be nil
}

type openWindow struct {
	window fyne.Window
	page   page
}

// openWindow raises the ordinary window with that title, or makes it.
func (d *desktop) openWindow(title string, size fyne.Size, build func(fyne.Window) page) {
	if open, ok := d.windows[title]; ok {
		open.window.RequestFocus()
		return
	}
	w := d.fyne.NewWindow(title)
	p := build(w)
	d.windows[title] = openWindow{w, p}
	w.SetOnClosed(func() {
		delete(d.windows, title)
		call(p.close)
		if d.life.Err() == nil {
			d.pet.window.SetOnTop(len(d.windows) == 0)
		}
	})
	w.SetContent(p.content)
	w.Resize(size)
	w.CenterOnScreen()
	d.pet.window.SetOnTop(false) // the character must not cover its own windows
	w.Show()
}

func call(f func()) {
	if f != nil {
		f()
	}
}
