//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/markdown"
)

// bubbleMargin is around the bubble's text, as a label's own is.
const bubbleMargin = 8

// A bubble is what the character is saying, over a line on how the turn stands.
type bubble struct {
	pet           *pet
	panel         *panel
	scroll        *container.Scroll
	reply, remark *markdown.Text
	words         *fyne.Container // both
	back, forward *arrow
	status        *widget.Label
	retry         *widget.Button
	tasks         *widget.Label
	watching      *fyne.Container // the tasks, with a way to see more
	footer        *fyne.Container // the status, with Retry
	below         *fyne.Container // both

	tucked bool // away, until there is more to say or the user asks
}

func newBubble(p *pet) *bubble {
	b := &bubble{pet: p, reply: markdown.New(markdown.Markdown), remark: markdown.New(markdown.Plain), status: paragraph("", widget.LowImportance)}
	b.words = container.New(layout.NewCustomPaddedLayout(bubbleMargin, bubbleMargin, bubbleMargin, bubbleMargin),
		container.New(layout.NewCustomPaddedVBoxLayout(bubbleMargin), b.reply, b.remark))
	b.scroll = container.NewVScroll(b.words)
	b.scroll.OnScrolled = func(fyne.Position) {
		b.cull()
		p.talk.linger()
	}
	b.back, b.forward = newArrow(chevronLeft, func() { p.talk.turnPage(1) }), newArrow(chevronRight, func() { p.talk.turnPage(-1) })
	b.footer = container.NewBorder(nil, nil, nil, nil, b.status)
	b.tasks = &widget.Label{Importance: widget.LowImportance, Truncation: fyne.TextTruncateEllipsis}
	b.watching = container.NewBorder(nil, nil, nil, container.NewCenter(widget.NewButton(p.tr("Watch"), p.openHistory)), b.tasks)
	b.below = container.New(layout.NewCustomPaddedVBoxLayout(0), b.watching, b.footer)
	b.panel = newPanel(container.New(pagedLayout{b}, b.back, b.scroll, b.forward), nil, b.below)
	b.panel.bodyHeight, b.panel.tail = b.heightAt, true
	for _, o := range []fyne.CanvasObject{b.panel, b.footer, b.watching, b.back, b.forward} {
		o.Hide()
	}
	return b
}

func (b *bubble) hasWords() bool { return b.reply.Source() != "" || b.remark.Source() != "" }

func (b *bubble) speaking() bool {
	return !b.tucked && (b.hasWords() || b.status.Text != "") || b.tasks.Text != ""
}

// gutters is the width that the arrows take on each side of the text.
func (b *bubble) gutters() (left, right float32) {
	if b.back.Visible() {
		left = arrowWidth - bubbleMargin/2
	}
	if b.forward.Visible() {
		right = arrowWidth - bubbleMargin/2
	}
	return left, right
}

// width lets a few words have a small bubble.
func (b *bubble) width() float32 {
	const short = 200 // bytes; a longer text is not worth measuring
	if len(b.reply.Source()) > short || len(b.status.Text) > short || b.retry != nil || b.tasks.Text != "" {
		return petWidth
	}
	left, right := b.gutters()
	around := 2*(bubbleMargin+panelPadding) + left + right
	needed := max(b.reply.SizeAt(petWidth-around).Width, b.remark.SizeAt(petWidth-around).Width, fyne.MeasureText(b.status.Text, theme.TextSize(), fyne.TextStyle{}).Width)
	return min(petWidth, max(5*panelRadius, float32(int(needed+around+2))))
}

// heightAt is the height of all the words in a body of that width.
func (b *bubble) heightAt(width float32) (height float32) {
	left, right := b.gutters()
	for _, text := range []*markdown.Text{b.reply, b.remark} {
		if text.Visible() {
			height += text.SizeAt(width-left-right-2*bubbleMargin).Height + bubbleMargin
		}
	}
	if height == 0 {
		return 0
	}
	return height + bubbleMargin
}

// say replaces the words, and follows their end unless the user has scrolled back.
func (b *bubble) say(reply, remark string) {
	following := b.scroll.Offset.Y+b.scroll.Size().Height >= b.words.Size().Height-theme.TextSize()
	b.reply.SetText(strings.TrimSpace(reply))
	b.remark.SetText(strings.TrimSpace(remark))
	b.update()
	if following {
		b.scroll.ScrollToBottom()
	}
	b.cull()
}

// rewind shows the start of the words.
func (b *bubble) rewind() {
	b.scroll.ScrollToTop()
	b.cull()
}

func (b *bubble) cull() {
	b.reply.DrawOnly(b.scroll.Offset.Y-bubbleMargin, b.scroll.Offset.Y+b.scroll.Size().Height)
}

// note sets the status line. With a retry, it has a button for that.
func (b *bubble) note(status string, importance widget.Importance, retry func()) {
	b.status.Importance, b.retry = importance, nil
	b.status.SetText(status)
	var right fyne.CanvasObject
	if retry != nil {
		b.retry = &widget.Button{Text: b.pet.tr("Retry"), Importance: widget.HighImportance, OnTapped: retry}
		right = container.NewCenter(b.retry)
	}
	row := container.NewBorder(nil, nil, nil, right, b.status)
	b.footer.Layout, b.footer.Objects = row.Layout, row.Objects
	b.footer.Refresh()
	b.update()
}

// watch shows what the first few delegated tasks are doing.
func (b *bubble) watch(lines []string) {
	const most = 4
	if len(lines) > most {
		lines = append(lines[:most-1], b.pet.tr("and %d more", len(lines)-most+1))
	}
	b.tasks.SetText(strings.Join(lines, "\n"))
	b.update()
}

// tuck takes the bubble away, with its words kept.
func (b *bubble) tuck() {
	b.tucked = true
	b.pet.relayout()
}

func (b *bubble) update() {
	b.tucked = false
	setVisible(b.watching, b.tasks.Text != "")
	setVisible(b.below, b.tasks.Text+b.status.Text != "")
	setVisible(b.reply, b.reply.Source() != "")
	setVisible(b.remark, b.remark.Source() != "")
	setVisible(b.panel.body, b.hasWords())
	setVisible(b.footer, b.status.Text != "")
	b.pet.relayout()
	b.panel.Refresh()
	pagedLayout{b}.Layout(nil, b.panel.body.Size())
	b.scroll.Refresh()
}

// pagedLayout puts an arrow on either side of the words.
type pagedLayout struct{ *bubble }

func (pagedLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l pagedLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	left, right := l.gutters()
	l.back.Resize(fyne.NewSize(arrowWidth, size.Height))
	l.forward.Resize(l.back.Size())
	l.forward.Move(fyne.NewPos(size.Width-arrowWidth, 0))
	l.scroll.Move(fyne.NewPos(left, 0))
	l.scroll.Resize(size.SubtractWidthHeight(left+right, 0))
	l.cull()
}
