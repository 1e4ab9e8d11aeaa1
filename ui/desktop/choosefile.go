//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
)

// chooseFile asks for a file in a window of its own, since the pet's cannot hold a
// dialog. It calls done on the main thread, unless the user cancels.
func (d *desktop) chooseFile(title string, done func(path string)) {
	d.openWindow(title, fyne.NewSize(760, 520), func(w fyne.Window) page {
		chooser := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if w.Close(); err != nil {
				d.Warn(err)
			} else if file != nil {
				_ = file.Close() // nothing was read
				done(file.URI().Path())
			}
		}, w)
		chooser.SetTitleText(title)
		chooser.SetConfirmText(d.tr("Open"))
		chooser.SetDismissText(d.tr("Cancel"))
		w.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) {
			if key.Name == fyne.KeyEscape {
				w.Close()
			}
		})
		chooser.Show()
		return page{content: container.New(filledBy{chooser})}
	})
}

// filledBy is a layout that keeps a dialog as large as its window.
type filledBy struct{ dialog *dialog.FileDialog }

func (f filledBy) MinSize([]fyne.CanvasObject) fyne.Size        { return f.dialog.MinSize() }
func (f filledBy) Layout(_ []fyne.CanvasObject, size fyne.Size) { f.dialog.Resize(size) }
