//go:build cgo

package desktop

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/settings"
)

func (d *desktop) characterPage() page {
	characters := widget.NewSelect(nil, func(id string) {
		d.attempt(func() error {
			defer d.Changed() // puts the choice back if it has failed
			return d.app.UseCharacter(id)
		})
	})
	enabled, voices := widget.NewCheck("Speak replies aloud", nil), widget.NewSelect(nil, nil)
	saveVoice := func() {
		chosen := settings.Voice{Enabled: enabled.Checked, Name: voices.Selected}
		d.attempt(func() error { return d.app.SetVoice(chosen) })
	}
	enabled.OnChanged, voices.OnChanged = func(bool) { saveVoice() }, func(string) { saveVoice() }

	refresh := func() {
		characters.Selected = d.app.Character().ID
		characters.Options, _ = d.app.Characters().IDs() // the built-in one is listed whatever happens
		chosen := d.app.Settings().Voice
		enabled.Checked, voices.Selected, voices.Options = chosen.Enabled, chosen.Name, nil
		for _, v := range d.app.Voices() {
			voices.Options = append(voices.Options, v.Name)
		}
		characters.Refresh()
		enabled.Refresh()
		voices.Refresh()
	}
	refresh()
	folder := d.folderButton("Open the folder", d.app.Home().Characters())
	return page{refresh: refresh, content: container.NewPadded(widget.NewForm(
		widget.NewFormItem("Character", container.NewBorder(nil, nil, nil, folder, characters)),
		widget.NewFormItem("Speech", enabled),
		widget.NewFormItem("Voice", voices),
	))}
}

// folderButton opens a folder in the system's file manager, making it if need be.
func (d *desktop) folderButton(label, dir string) *widget.Button {
	return widget.NewButton(label, func() {
		d.attempt(func() error {
			if err := os.MkdirAll(dir, 0o700); err != nil {
				return err
			}
			return d.fyne.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")})
		})
	})
}
