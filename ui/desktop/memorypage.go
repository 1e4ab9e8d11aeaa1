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

func (d *desktop) memoryPage(host viewer.Host, _ fyne.Window) page {
	about := paragraph("", widget.LowImportance)
	var sources []*view.Source
	panels := titledColumn(host, func() []*view.Source {
		sources = nil
		for _, s := range d.app.PanelsOn(pluginapi.PageMemory) {
			sources = append(sources, s)
			if config := d.app.PanelsOf(s.Plugin)[0]; config.Page == "" {
				sources = append(sources, config)
			}
		}
		if len(sources) == 0 {
			setText(about, d.tr("Memory is switched off. You can turn it on under Plugins."))
		} else {
			setText(about, d.tr("What %s remembers about you. Each character has a memory of its own.", d.app.Character().Name))
		}
		return sources
	}, func(s *view.Source) string {
		if s == sources[0] { // the page's own name says it
			return ""
		}
		return s.Title()
	})
	panels.content = container.NewVScroll(container.NewPadded(container.NewVBox(about, panels.content)))
	return panels
}
