//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/viewer"
)

func (d *desktop) characterPage(viewer.Host, fyne.Window) page {
	characters := widget.NewSelect(nil, func(id string) {
		d.attempt(func() error {
			defer d.Changed() // puts the choice back if it has failed
			return d.app.UseCharacter(id)
		})
	})
	refresh := func() {
		characters.Selected = d.app.Character().ID
		characters.Options, _ = d.app.Characters().IDs() // the built-in one is listed whatever happens
		characters.Refresh()
	}
	refresh()
	folder := d.folderButton("Open the folder", d.app.Home().Characters())
	return page{refresh: refresh, content: container.NewPadded(widget.NewForm(
		widget.NewFormItem("Character", container.NewBorder(nil, nil, nil, folder, characters)),
	))}
}
