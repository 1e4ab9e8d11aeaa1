//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/chat"
)

// openRequest shows the next request, part by part, with who contributed what.
func (d *desktop) openRequest() {
	d.openWindow("request", fyne.NewSize(820, 560), func(w fyne.Window) page {
		w.SetTitle(d.tr("Tomo's next request"))
		type row struct{ title, detail, text string }
		var rows []row
		heading, text, chosen := paragraph("", widget.LowImportance), newReader(w), 1
		list := newTwoLineList(func() int { return len(rows) }, func(i int) (string, string) { return rows[i].title, rows[i].detail })
		list.OnSelected = func(i widget.ListItemID) {
			chosen = i
			d.showText(text, rows[i].text)
		}
		refresh := func() {
			var identity chat.Identity
			inBackground(d, func() (segments []chat.Segment, err error) {
				var req chat.Request
				req, identity, err = d.app.NextRequest(d.life)
				return req.Segments(), err
			}, func(segments []chat.Segment, err error) {
				if err != nil {
					heading.SetText(sentence(err.Error()))
					return
				}
				rows = nil
				for _, s := range segments {
					rows = append(rows, row{strings.ToUpper(s.Name), d.tr("%d bytes, hash %.12s", s.Size(), s.Hash), d.tr("%d parts follow.", len(s.Parts))})
					for _, p := range s.Parts {
						rows = append(rows, row{"· " + p.Name, d.tr("from %s, %d bytes", p.Owner, len(p.Text)), p.Text})
					}
				}
				heading.SetText(d.tr("What the agent %s (identity %.12s) would be sent now.", identity.Name, identity.Hash()))
				list.UnselectAll()
				list.Refresh()
				list.Select(min(chosen, len(rows)-1))
			})
		}
		refresh()
		split := container.NewHSplit(list, text)
		split.Offset = 0.33
		return page{content: container.NewBorder(heading, nil, nil, nil, split), refresh: refresh}
	})
}
