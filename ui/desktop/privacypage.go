//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

// privacyPage says where the user's words go, over the plugins that act unasked.
func (d *desktop) privacyPage(host viewer.Host, w fyne.Window) page {
	sent := paragraph("", widget.MediumImportance)
	erase := widget.NewButton(d.tr("Erase all conversations…"), func() {
		d.confirm(w, d.tr("Erase all conversations?"), d.tr("Those with every character go for good. Memories stay."), d.tr("Erase"), func() { d.attempt(d.app.EraseHistory) })
	})
	panels := d.panelColumn(host, func() []*view.Source { return d.app.PanelsOn(pluginapi.PagePrivacy) })
	refresh := func() {
		if panels.refresh(); d.app.Connected() {
			setText(sent, d.tr("Your messages and memories go to the model that you connected: %s.", d.app.Model().Describe()))
		} else {
			setText(sent, d.tr("No model is connected, so your messages go nowhere."))
		}
	}
	refresh()
	return page{container.NewVScroll(container.NewPadded(container.NewVBox(
		heading(d.tr("Your data")),
		sent,
		paragraph(d.tr("Conversations are kept on this computer, unencrypted. Tomo collects no statistics."), widget.MediumImportance),
		container.NewPadded(container.NewHBox(widget.NewButton(d.tr("See what is sent"), d.openRequest), d.folderButton(d.tr("Open the data folder"), d.app.Home().Data), erase)),
		d.backupControls(w),
		panels.content,
	))), refresh, panels.close}
}
