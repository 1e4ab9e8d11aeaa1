//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// voiceModels is where the user agrees to the trained models of the character's voice, if it has any.
func (d *desktop) voiceModels() page {
	allow := widget.NewCheck("", nil)
	content := container.NewVBox(allow, paragraph(d.tr("A trained model can run programs on the speech server, so allow it only if you trust its source. The voice works without it, but sounds less like the character."), widget.LowImportance))
	return page{content: content, refresh: func() {
		who := d.app.Character()
		if setVisible(content, len(who.Voice.Models()) > 0); !content.Visible() {
			return
		}
		allow.SetText(d.tr("Allow %s's trained models", who.Name))
		allow.OnChanged = func(on bool) { d.attempt(func() error { return d.app.TrustVoiceModels(who, on) }) }
		inBackground(d, func() (bool, error) { return d.app.VoiceModelsTrusted(), nil }, func(trusted bool, _ error) {
			allow.Checked = trusted
			allow.Refresh()
		})
	}}
}
