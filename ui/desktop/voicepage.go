//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/settings"
	"tomo/ui/desktop/viewer"
)

func (d *desktop) voicePage(viewer.Host, fyne.Window) page {
	enabled, voices := widget.NewCheck("Speak replies aloud", nil), widget.NewSelect(nil, nil)
	saveVoice := func() {
		chosen := settings.Voice{Enabled: enabled.Checked, Name: voices.Selected}
		d.attempt(func() error { return d.app.SetVoice(chosen) })
	}
	enabled.OnChanged, voices.OnChanged = func(bool) { saveVoice() }, func(string) { saveVoice() }
	refresh := func() {
		chosen := d.app.Settings().Voice
		enabled.Checked, voices.Selected, voices.Options = chosen.Enabled, chosen.Name, nil
		for _, v := range d.app.Voices() {
			voices.Options = append(voices.Options, v.Name)
		}
		enabled.Refresh()
		voices.Refresh()
	}
	refresh()
	return page{refresh: refresh, content: container.NewPadded(widget.NewForm(
		widget.NewFormItem("Speech", enabled),
		widget.NewFormItem("Voice", voices),
	))}
}

// speechItem is the menu's switch for the voice.
func (d *desktop) speechItem() *fyne.MenuItem {
	voice := d.app.Settings().Voice
	return &fyne.MenuItem{Label: d.tr("Speak replies"), Checked: voice.Enabled, Action: func() {
		voice.Enabled = !voice.Enabled
		d.attempt(func() error { return d.app.SetVoice(voice) })
	}}
}
