//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

// toolsPage lists the tools, and has a tab for each that a plugin adds.
func (d *desktop) toolsPage(host viewer.Host, _ fyne.Window) page {
	var tools []chat.Tool
	list := newTwoLineList(func() int { return len(tools) }, func(i int) (string, string) {
		t := tools[i]
		if t.Risk == pluginapi.RiskLow {
			return d.tr("%s — from %s, runs without asking", t.Name, t.Plugin), t.Description
		}
		return d.tr("%s — from %s, asks first", t.Name, t.Plugin), t.Description
	})
	none := paragraph(d.tr("No running plugin offers a tool."), widget.LowImportance)
	first := container.NewTabItem(d.tr("All tools"), container.NewStack(none, list))
	tabs := container.NewAppTabs(first)
	tabs.SetTabLocation(container.TabLocationLeading)

	views := viewer.Set{Host: host}
	refresh := func() {
		inBackground(d, func() ([]chat.Tool, error) { return d.app.Tools(d.life) }, func(offered []chat.Tool, _ error) {
			tools = offered
			setVisible(none, len(tools) == 0)
			list.Refresh()
		})
		if views.Show(d.app.Panels(pluginapi.SurfaceToolsTab)) {
			items := []*container.TabItem{first}
			for _, v := range views.Viewers {
				items = append(items, container.NewTabItem(chat.Clip(v.Source().Title(), 24), container.NewVScroll(container.NewPadded(v.Object))))
			}
			tabs.SetItems(items)
		}
	}
	refresh()
	return page{tabs, refresh, func() { views.Show(nil) }}
}
