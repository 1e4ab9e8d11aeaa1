//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/settings"
)

// The pages of the settings window.
const (
	pageModel = "Model"
	pageVoice = "Voice"
)

const settingsTitle = "Tomo settings"

func (d *desktop) openSettings(page string) {
	d.openWindow(settingsTitle, fyne.NewSize(680, 480), func(w fyne.Window) (fyne.CanvasObject, func()) {
		voice, refresh := d.voicePage()
		return container.NewAppTabs(
			container.NewTabItem(pageModel, newModelForm(d, w).content),
			container.NewTabItem(pageVoice, voice),
		), refresh
	})
	tabs := d.windows[settingsTitle].Content().(*container.AppTabs)
	for _, tab := range tabs.Items {
		if tab.Text == page {
			tabs.Select(tab)
		}
	}
}

func (d *desktop) voicePage() (page fyne.CanvasObject, refresh func()) {
	enabled, voices := widget.NewCheck("Speak replies aloud", nil), widget.NewSelect(nil, nil)
	save := func() {
		chosen := settings.Voice{Enabled: enabled.Checked, Name: voices.Selected}
		d.attempt(func() error { return d.app.SetVoice(chosen) })
	}
	enabled.OnChanged, voices.OnChanged = func(bool) { save() }, func(string) { save() }
	refresh = func() {
		chosen := d.app.Settings().Voice
		enabled.Checked, voices.Selected, voices.Options = chosen.Enabled, chosen.Name, nil
		for _, v := range d.app.Voices() {
			voices.Options = append(voices.Options, v.Name)
		}
		enabled.Refresh()
		voices.Refresh()
	}
	refresh()
	return container.NewPadded(widget.NewForm(widget.NewFormItem("", enabled), widget.NewFormItem("Voice", voices))), refresh
}
