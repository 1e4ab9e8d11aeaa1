//go:build cgo

package desktop

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tomo/app"
	"tomo/ui/desktop/flow"
	"tomo/ui/desktop/markdown"
)

// A lineRow draws one line of a transcript.
type lineRow struct {
	flow.Row
	*transcript
	line  shownLine
	whole bool // its words are not cut into pages, since the user has been shown their end
	lineParts
}

// lineParts are those that change, or are searched. Each is nil until it has been made.
type lineParts struct {
	words, thoughts *longText
	reasoning       *flow.Box
	waiting         fyne.CanvasObject
}

func (r *lineRow) set(line shownLine) {
	r.line, r.lineParts, r.whole = line, lineParts{}, r.whole || line.live
	guess := 60
	if line.Kind <= app.LineReply {
		guess += 21 * (strings.Count(line.Text, "\n") + len(line.Text)/110)
	}
	r.Set(float32(guess), r.draw)
}

// grow shows more of a live reply.
func (r *lineRow) grow(line shownLine) {
	if r.line = line; r.waiting == nil {
		return
	}
	r.words.show(line.Text, len(line.Text))
	if r.thoughts != nil {
		r.thoughts.show(line.Reasoning, len(line.Reasoning))
	}
	r.words.box.Hidden, r.reasoning.Hidden = line.Text == "", line.Reasoning == ""
	if line.Text != "" && r.waiting.Visible() {
		r.waiting.Hide()
	}
}

func (r *lineRow) draw() flow.Piece {
	line := r.line
	box := flow.NewBox(flow.Style{Wide: true, Trailing: line.Kind == app.LineOwn, Gap: 3, Padding: fyne.NewSize(0, 5)})
	if line.greets {
		box.Padding.Height = 16
		box.Add(r.portrait())
	}
	if line.named {
		box.Add(flow.NewCaption(line.Speaker, theme.ColorNameHyperlink, 0.95, fyne.TextStyle{Bold: true}))
	}
	switch line.Kind {
	case app.LineOwn:
		r.drawOwn(box)
	case app.LineReply:
		r.drawReply(box)
	case app.LinePrompt, app.LineNote:
		r.drawPrompt(box)
	case app.LineStatus:
		r.drawStatus(box)
	default:
		box.Add(r.toolCard())
	}
	return box
}

func (r *lineRow) text(format markdown.Format, text string, color fyne.ThemeColorName) *longText {
	t := r.newLongText(format, text, r.keepPlace)
	if r.whole {
		t.show(text, len(text))
	}
	t.text.OnMenu = func(link string, at fyne.Position) { r.window.textMenu(t.text, link, at) }
	t.text.Color, t.text.OnLink = color, r.window.hint
	return t
}

// keepPlace is for a row that the user has made longer, who wants to read on from there.
func (r *lineRow) keepPlace() { r.reel.Scroll(0) }

func (r *lineRow) drawOwn(box *flow.Box) {
	if attached := r.attached(); attached != nil {
		box.Add(attached)
	}
	if r.line.Text != "" {
		r.words = r.text(markdown.Plain, r.line.Text, "")
		box.Add(flow.NewBox(flow.Style{Spare: 0.2, Padding: fyne.NewSize(14, 8), Fill: theme.ColorNameButton, Radius: panelRadius}, r.words.box))
	}
	foot := flow.NewBox(flow.Style{Across: true, Gap: 2}, smallCaption(shortTime(r.line.Time)+" ", theme.ColorNamePlaceHolder), r.copyButton())
	if r.line.editable {
		foot.Add(r.action(theme.DocumentCreateIcon(), r.tr("Edit and send again"), func() { r.window.edit(r.line.Line) }))
	}
	box.Add(foot)
}

func (r *lineRow) drawReply(box *flow.Box) {
	line := r.line
	r.words = r.text(markdown.Markdown, line.Text, "")
	if line.Retried {
		box.Add(r.fold(line.key(), func() fyne.CanvasObject { return r.words.box }, smallCaption(r.tr("A reply that was replaced"), theme.ColorNamePlaceHolder)))
		return
	}
	if line.live || line.Reasoning != "" {
		r.reasoning = r.fold(lineKey{line.Seq, line.Kind, "reasoning"}, func() fyne.CanvasObject {
			r.thoughts = r.text(markdown.Markdown, r.line.Reasoning, theme.ColorNamePlaceHolder)
			return r.thoughts.box
		}, smallCaption(r.tr("Reasoning"), theme.ColorNamePlaceHolder))
		box.Add(r.reasoning)
	}
	if box.Add(r.words.box); line.live {
		r.waiting = smallCaption(r.tr("Thinking…"), theme.ColorNamePlaceHolder)
		box.Add(r.waiting)
		r.grow(line)
	} else if r.words.box.Hidden = line.Text == ""; line.Text != "" && !line.greets {
		box.Add(r.replyFoot())
	}
}

func (r *lineRow) replyFoot() *flow.Box {
	foot := flow.NewBox(flow.Style{Across: true, Gap: 2}, r.copyButton())
	if r.line.retryable {
		foot.Add(r.action(theme.ViewRefreshIcon(), r.tr("Ask for this reply again"), r.window.retry))
	}
	note := shortTime(r.line.Time)
	if r.line.Partial {
		note += " · " + r.tr("Unfinished")
	}
	foot.Add(smallCaption(note, theme.ColorNamePlaceHolder))
	return foot
}

// drawPrompt folds away what was meant for the model alone, unless it is a task's goal.
func (r *lineRow) drawPrompt(box *flow.Box) {
	if box.Trailing = r.line.Kind == app.LinePrompt && !r.window.task.IsConversation(); box.Trailing {
		r.drawOwn(box)
		return
	}
	title := r.tr("A note for the model")
	if r.line.Plugin != "" {
		title = r.tr("A note for the model, from %s", r.line.Plugin)
	}
	r.words = r.text(markdown.Plain, r.line.Text, theme.ColorNamePlaceHolder)
	box.Add(r.fold(r.line.key(), func() fyne.CanvasObject { return r.words.box }, smallCaption(title, theme.ColorNamePlaceHolder)))
	box.Add(r.yields()...)
}

func (r *lineRow) drawStatus(box *flow.Box) {
	color := theme.ColorNamePlaceHolder
	if r.line.Failed {
		color = theme.ColorNameError
	}
	row := flow.NewBox(flow.Style{Gap: 2}, r.text(markdown.Plain, r.line.Text, color).box)
	if r.line.retryable {
		row.Add(newTextButton(theme.ViewRefreshIcon(), r.window.retry, smallCaption(r.tr("Retry"), theme.ColorNameHyperlink)))
	}
	box.Add(row)
}

// fold makes its content only once the user has unfolded it.
func (r *lineRow) fold(key lineKey, content func() fyne.CanvasObject, captions ...fyne.CanvasObject) *flow.Box {
	inside := flow.NewBox(flow.Style{Padding: fyne.NewSize(10, 4)})
	header := newTextButton(theme.NavigateNextIcon(), nil, captions...)
	show := func(open bool) {
		r.unfolded[key], inside.Hidden = open, !open
		if open && inside.Children == nil {
			inside.Add(content())
		}
		icon := theme.MenuExpandIcon()
		if open {
			icon = theme.MenuDropDownIcon()
		}
		header.icon.SetResource(theme.NewDisabledResource(icon))
	}
	header.tapped = func() {
		show(!r.unfolded[key])
		r.keepPlace()
	}
	show(r.unfolded[key])
	return flow.NewBox(flow.Style{}, header, inside)
}

func (r *lineRow) action(icon fyne.Resource, hint string, act func()) *iconButton {
	return r.window.hinted(newQuietButton(icon, act), hint)
}

func (r *lineRow) copyButton() *iconButton {
	return r.action(theme.ContentCopyIcon(), r.tr("Copy this message"), func() { r.window.copy(r.line.Text) })
}

// shortTime reads the same in every language.
func shortTime(t time.Time) string {
	if t.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return t.Format("15:04")
	}
	return t.Format("2006-01-02 15:04")
}
