//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
	"tomo/chat"
	"tomo/ui/desktop/viewer"
)

func (d *desktop) viewHost(tips *viewer.Tips, resized func()) viewer.Host {
	return viewer.Host{Do: d.do, Tips: tips, Resized: resized, Touched: d.app.Touch, Translate: d.tr}
}

// panelColumn shows plugins' panels, each under its title. A refresh asks sources again.
func (d *desktop) panelColumn(host viewer.Host, sources func() []*view.Source) page {
	return titledColumn(host, sources, (*view.Source).Title)
}

func titledColumn(host viewer.Host, sources func() []*view.Source, title func(*view.Source) string) page {
	column, views := container.NewVBox(), viewer.Set{Host: host}
	refresh := func() {
		if views.Show(sources()) {
			column.Objects = nil
			for _, v := range views.Viewers {
				if text := title(v.Source()); text != "" {
					column.Objects = append(column.Objects, widget.NewSeparator(), heading(text))
				}
				column.Objects = append(column.Objects, v.Object)
			}
			column.Refresh()
		}
	}
	refresh()
	return page{column, refresh, func() { views.Show(nil) }}
}

func heading(text string) *widget.Label {
	return &widget.Label{Text: chat.Clip(text, 100), TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}
