//go:build cgo

package desktop

import (
	"log/slog"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/logfile"
	"tomo/chat"
	"tomo/ui/desktop/viewer"
)

// A logPage follows the log, the latest line first.
type logPage struct {
	*desktop
	all, shown []logfile.Line

	search   *widget.Entry
	problems *widget.Check
	list     *widget.List
	note     *widget.Label // the chosen line whole, or why there is none
	closed   bool
}

func (d *desktop) logPage(viewer.Host, fyne.Window) page {
	p := &logPage{desktop: d, note: paragraph("", widget.MediumImportance)}
	p.note.Selectable = true
	p.search = &widget.Entry{PlaceHolder: d.tr("Search"), OnChanged: func(string) { p.filter() }}
	p.problems = widget.NewCheck(d.tr("Problems only"), func(bool) { p.filter() })
	p.list = widget.NewList(func() int { return len(p.shown) }, func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, &widget.Label{Importance: widget.LowImportance}, nil, &widget.Label{Truncation: fyne.TextTruncateEllipsis})
	}, p.fill)
	p.list.OnSelected = func(i widget.ListItemID) { setText(p.note, chat.Clip(p.shown[i].Text, 1000)) }
	actions := container.NewHBox(p.problems, widget.NewButton(d.tr("Copy"), p.copy), d.folderButton(d.tr("Open folder"), d.app.Home().State))
	p.filter()
	p.follow()
	return page{
		content: container.NewPadded(container.NewBorder(container.NewBorder(nil, nil, nil, actions, p.search), p.note, nil, nil, p.list)),
		close:   func() { p.closed = true },
	}
}

func (p *logPage) fill(i widget.ListItemID, row fyne.CanvasObject) {
	line, labels := p.shown[i], row.(*fyne.Container).Objects
	text := labels[0].(*widget.Label)
	if text.Importance = widget.MediumImportance; line.Level >= slog.LevelWarn {
		text.Importance = widget.DangerImportance
	}
	text.SetText(chat.Clip(line.Text, 150))
	labels[1].(*widget.Label).SetText(line.Time.Local().Format("01-02 15:04:05"))
	row.Refresh()
}

func (p *logPage) follow() {
	inBackground(p.desktop, p.app.Log, func(lines []logfile.Line, err error) {
		if p.closed {
			return
		}
		if err != nil {
			setText(p.note, sentence(err.Error()))
		} else if !slices.EqualFunc(lines, p.all, func(a, b logfile.Line) bool { return a.Time.Equal(b.Time) }) {
			p.all = lines
			p.filter()
		}
		p.later(time.Second, p.follow)
	})
}

func (p *logPage) filter() {
	wanted := strings.ToLower(strings.TrimSpace(p.search.Text))
	p.shown = nil
	for _, line := range slices.Backward(p.all) {
		if (!p.problems.Checked || line.Level >= slog.LevelWarn) && strings.Contains(strings.ToLower(line.Text), wanted) {
			p.shown = append(p.shown, line)
		}
	}
	if len(p.shown) == 0 {
		setText(p.note, p.tr("There is nothing to show."))
	} else {
		setText(p.note, "")
	}
	p.list.UnselectAll()
	p.list.Refresh()
}

func (p *logPage) copy() {
	var text strings.Builder
	for _, line := range slices.Backward(p.shown) {
		text.WriteString(line.String() + "\n")
	}
	p.fyne.Clipboard().SetContent(text.String())
}
