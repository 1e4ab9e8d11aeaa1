//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// bubbleBytes is how much of a reply the bubble holds. The history has the rest.
const bubbleBytes = 6000

// A bubble is what the character is saying, over a line on how the turn stands.
type bubble struct {
	pet      *pet
	panel    *panel
	scroll   *container.Scroll
	text     *widget.Label
	status   *widget.Label
	retry    *widget.Button
	tasks    *widget.Label
	watching *fyne.Container // the tasks, with a way to see more
	footer   *fyne.Container // the status, with Retry
	below    *fyne.Container // both
}

func newBubble(p *pet) *bubble {
	b := &bubble{pet: p, text: paragraph("", widget.MediumImportance), status: paragraph("", widget.LowImportance)}
	b.scroll = container.NewVScroll(b.text)
	b.footer = container.NewBorder(nil, nil, nil, nil, b.status)
	b.tasks = &widget.Label{Importance: widget.LowImportance, Truncation: fyne.TextTruncateEllipsis}
	b.watching = container.NewBorder(nil, nil, nil, container.NewCenter(widget.NewButton(p.tr("Watch"), p.openHistory)), b.tasks)
	b.watching.Hide()
	b.below = container.New(layout.NewCustomPaddedVBoxLayout(0), b.watching, b.footer)
	b.panel = newPanel(b.scroll, b.text, b.below)
	b.panel.Hide()
	b.footer.Hide()
	return b
}

func (b *bubble) speaking() bool {
	return b.text.Text != "" || b.status.Text != "" || b.tasks.Text != ""
}

// width lets a few words have a small bubble.
func (b *bubble) width() float32 {
	const longest = 120 // bytes; no more than this fit on a line
	text := b.text.Text + b.status.Text
	if len(text) > longest || strings.Contains(text, "\n") || b.retry != nil || b.tasks.Text != "" {
		return petWidth
	}
	needed := fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width + 2*(theme.InnerPadding()+panelPadding) + 2
	return min(petWidth, max(4*panelRadius, float32(int(needed))))
}

// say replaces the text, and follows its end unless the user has scrolled back.
func (b *bubble) say(text string) {
	if len(text) > bubbleBytes {
		text = "…" + strings.ToValidUTF8(text[len(text)-bubbleBytes:], "")
	}
	following := b.scroll.Offset.Y+b.scroll.Size().Height >= b.text.Size().Height-theme.TextSize()
	b.text.SetText(strings.TrimSpace(text))
	b.update()
	if following {
		b.scroll.ScrollToBottom()
	}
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

func (b *bubble) update() {
	setVisible(b.watching, b.tasks.Text != "")
	setVisible(b.below, b.tasks.Text+b.status.Text != "")
	setVisible(b.text, b.text.Text != "")
	setVisible(b.footer, b.status.Text != "")
	b.pet.relayout()
	b.panel.Refresh()
	b.scroll.Refresh()
}
