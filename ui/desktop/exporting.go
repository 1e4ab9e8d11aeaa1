//go:build cgo

package desktop

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"github.com/adrg/xdg"

	"tomo/app/character"
)

// askToExport offers the downloads folder, or the home folder if there is none.
func (d *desktop) askToExport(w fyne.Window, c character.Character) {
	inBackground(d, func() (os.FileInfo, error) { return os.Stat(xdg.UserDirs.Download) }, func(_ os.FileInfo, err error) {
		if err != nil {
			d.offerExport(w, c, xdg.Home)
		} else {
			d.offerExport(w, c, xdg.UserDirs.Download)
		}
	})
}

func (d *desktop) offerExport(w fyne.Window, c character.Character, folder string) {
	extensions := map[string]string{}
	file, formats := widget.NewEntry(), &widget.RadioGroup{Required: true}
	offer := func(extension, label string) {
		formats.Options, extensions[label] = append(formats.Options, label), extension
	}
	offer(".charx", d.tr("CHARX, with everything"))
	offer(".png", d.tr("PNG card, with the words and one picture"))
	offer(".json", d.tr("JSON card, with only the words"))
	offer(".char", d.tr("Sakura character"))
	if len(c.Voice.Clips) > 0 {
		offer(".voice", d.tr("Sakura voice"))
	}
	file.Text = filepath.Join(folder, c.ID+".charx")
	formats.Selected, formats.OnChanged = formats.Options[0], func(label string) {
		file.SetText(strings.TrimSuffix(file.Text, filepath.Ext(file.Text)) + extensions[label])
	}
	browse := widget.NewButton(d.tr("Folder…"), func() {
		d.chooseFolder(d.tr("Where to save it"), func(folder string) { file.SetText(filepath.Join(folder, filepath.Base(file.Text))) })
	})
	body := container.NewVBox(formats, container.NewBorder(nil, nil, nil, browse, file))
	submit := d.ask(w, d.tr("Export %s", c.Name), body, choice{label: d.tr("Cancel")}, choice{d.tr("Export"), func() {
		d.export(w, c.ID, strings.TrimSpace(file.Text))
	}})
	file.OnSubmitted = func(string) { submit() }
}

// export asks before it replaces a file.
func (d *desktop) export(w fyne.Window, id, file string) {
	write := func() {
		inBackground(d, func() (string, error) { return file, d.app.ExportCharacter(id, file) }, func(file string, err error) {
			if err != nil {
				d.complain(w, err)
			} else {
				d.tell(w, d.tr("Saved"), file)
			}
		})
	}
	inBackground(d, func() (os.FileInfo, error) { return os.Lstat(file) }, func(_ os.FileInfo, err error) {
		if err != nil {
			write()
			return
		}
		d.confirm(w, d.tr("Replace this file?"), file, d.tr("Replace"), write)
	})
}
