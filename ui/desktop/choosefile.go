//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

// chooseFile calls done on the main thread, unless the user cancels.
func (d *desktop) chooseFile(title string, done func(path string)) {
	d.browse(title, false, func(w fyne.Window) *dialog.FileDialog {
		return dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if w.Close(); err != nil {
				d.Warn(err)
			} else if file != nil {
				_ = file.Close() // nothing was read
				done(file.URI().Path())
			}
		}, w)
	})
}

// chooseFolder calls done on the main thread, unless the user cancels.
func (d *desktop) chooseFolder(title string, done func(path string)) {
	d.browse(title, true, func(w fyne.Window) *dialog.FileDialog {
		return dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
			if w.Close(); err != nil {
				d.Warn(err)
			} else if folder != nil {
				done(folder.Path())
			}
		}, w)
	})
}

// browse shows a file dialog in a window of its own, since the pet's cannot hold one. It
// replaces one with the same title, whose choice would go to whoever asked before.
func (d *desktop) browse(title string, folders bool, newChooser func(fyne.Window) *dialog.FileDialog) {
	d.openAfresh(title, fyne.NewSize(760, 520), func(w fyne.Window) page {
		chooser, closed := newChooser(w), false
		chooser.SetTitleText(title)
		if chooser.SetConfirmText(d.tr("Open")); folders {
			chooser.SetConfirmText(d.tr("Use this folder"))
		}
		chooser.SetDismissText(d.tr("Cancel"))
		chooser.Show()
		chooser.SetView(dialog.ListView) // the grid breaks names, and leaves out their endings

		d.do(func() { // once the window is there
			if closed {
				return
			}
			focusFiles(w.Canvas(), folders)
			float.OnDismiss(w, func(bool) (taken bool) {
				if taken = len(w.Canvas().Overlays().List()) == 1; taken { // any other is the dialog's own
					d.do(w.Close)
				}
				return taken
			})
		})
		return page{content: container.New(filledBy{chooser}), close: func() { closed = true }}
	})
}

// focusFiles starts the keyboard on the dialog's files, and takes it from one that is
// picked to the Open button. In Fyne's order they are a dozen stops apart.
func focusFiles(c fyne.Canvas, folders bool) {
	lists := 0
	files, found := tabTo(c, func(*widget.List) bool { lists++; return lists == 2 }) // the first has the places
	if !found || folders {                                                           // one that is picked is entered, and the way may lead on
		return
	}
	pick := files.OnSelected
	files.OnSelected = func(id widget.ListItemID) {
		pick(id)
		if _, isFile := tabTo(c, func(b *widget.Button) bool { return b.Importance == widget.HighImportance }); !isFile {
			c.Focus(files)
		}
	}
}

// tabTo reaches a widget that a dialog keeps to itself.
func tabTo[W fyne.Focusable](c fyne.Canvas, wanted func(W) bool) (w W, found bool) {
	const mostStops = 64
	for stops := 0; stops < mostStops && !found; stops++ {
		c.FocusNext()
		w, found = c.Focused().(W)
		found = found && wanted(w)
	}
	return w, found
}

// filledBy is a layout that keeps a dialog as large as its window.
type filledBy struct{ dialog *dialog.FileDialog }

func (f filledBy) MinSize([]fyne.CanvasObject) fyne.Size        { return f.dialog.MinSize() }
func (f filledBy) Layout(_ []fyne.CanvasObject, size fyne.Size) { f.dialog.Resize(size) }
