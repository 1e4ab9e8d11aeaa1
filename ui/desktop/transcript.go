//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/pluginapi"
)

// transcriptPage is how many lines the transcript shows at first, and adds each
// time that the user asks for earlier ones.
const transcriptPage = 50

// openTranscript shows the conversation as text that can be selected.
func (d *desktop) openTranscript() {
	d.openWindow("Tomo conversation", fyne.NewSize(560, 600), func(fyne.Window) page {
		column := container.NewVBox()
		scroll := container.NewVScroll(column)
		most, known := transcriptPage, -1
		var refresh func()
		refresh = func() {
			inBackground(d, d.app.Transcript, func(lines []app.Line, err error) {
				column.Objects = nil
				if err != nil {
					column.Add(paragraph(sentence(err.Error()), widget.DangerImportance))
				} else if len(lines) == 0 {
					column.Add(paragraph("Nothing has been said yet.", widget.LowImportance))
				}
				if len(lines) > most {
					column.Add(widget.NewButton("Show earlier messages", func() {
						most += transcriptPage
						refresh()
					}))
				}
				for _, line := range lines[max(0, len(lines)-most):] {
					column.Objects = append(column.Objects, transcriptLine(line))
				}
				wrappedHeight(column, scroll.Size().Width)
				column.Refresh()
				if scroll.Refresh(); len(lines) != known {
					known = len(lines)
					scroll.ScrollToBottom()
				}
			})
		}
		refresh()
		return page{content: scroll, refresh: refresh}
	})
}

func transcriptLine(line app.Line) fyne.CanvasObject {
	speaker, text := paragraph(line.Speaker, widget.HighImportance), paragraph(line.Text, widget.MediumImportance)
	if line.Role == pluginapi.RoleTool {
		speaker.Importance, text.Importance = widget.LowImportance, widget.LowImportance
	}
	text.Selectable = true
	return container.New(layout.NewCustomPaddedVBoxLayout(-14), speaker, text)
}
