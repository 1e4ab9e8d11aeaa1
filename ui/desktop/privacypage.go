//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tomo/app/view"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

func (d *desktop) privacyPage(host viewer.Host, _ fyne.Window) page {
	p := d.panelColumn(host, func() []*view.Source { return d.app.PanelsOn(pluginapi.PagePrivacy) })
	p.content = container.NewVScroll(container.NewPadded(p.content))
	return p
}

func (d *desktop) memoryPage(host viewer.Host, w fyne.Window) page     { return d.privacyPage(host, w) }
func (d *desktop) logPage(host viewer.Host, w fyne.Window) page        { return d.privacyPage(host, w) }
func (d *desktop) appearancePage(host viewer.Host, w fyne.Window) page { return d.privacyPage(host, w) }
