//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

// pressWithEnter has Enter do to a button or a list what Fyne leaves to Space alone.
func pressWithEnter(w fyne.Window) {
	float.OnEnter(w, func() (taken bool) {
		switch focused := w.Canvas().Focused().(type) {
		case *widget.Button, *widget.List, *widget.GridWrap, *widget.Select:
			focused.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
			return true
		}
		return false
	})
}

// cancelDialog closes the dialog that is on top in a window, and reports whether one was.
func cancelDialog(w fyne.Window) bool {
	box, open := overlayContent(w.Canvas().Overlays().Top()).(*widget.PopUp)
	if open {
		box.Hide()
	}
	return open
}
