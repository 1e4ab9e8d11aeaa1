//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// bubbleBytes is how much of a reply the bubble holds. The history has the rest.
const bubbleBytes = 6000

// A bubble is what the character is saying, over a line on how the turn stands.
type bubble struct {
	pet    *pet
	panel  *panel
	scroll *container.Scroll
	text   *widget.Label
	status *widget.Label
	retry  *widget.Button
	footer *fyne.Container
}

func newBubble(p *pet) *bubble {
	b := &bubble{pet: p, text: paragraph("", widget.MediumImportance), status: paragraph("", widget.LowImportance)}
	b.scroll = container.NewVScroll(b.text)
	b.footer = container.NewBorder(nil, nil, nil, nil, b.status)
	b.panel = newPanel(b.scroll, b.text, b.footer)
	b.panel.Hide()
	b.footer.Hide()
	return b
}

func (b *bubble) speaking() bool { return b.text.Text != "" || b.status.Text != "" }

// width lets a few words have a small bubble.
func (b *bubble) width() float32 {
	const longest = 120 // bytes; no more than this fit on a line
	text := b.text.Text + b.status.Text
	if len(text) > longest || strings.Contains(text, "\n") || b.retry != nil {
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
		b.retry = &widget.Button{Text: "Retry", Importance: widget.HighImportance, OnTapped: retry}
		right = container.NewCenter(b.retry)
	}
	row := container.NewBorder(nil, nil, nil, right, b.status)
	b.footer.Layout, b.footer.Objects = row.Layout, row.Objects
	b.footer.Refresh()
	b.update()
}

func (b *bubble) update() {
	setVisible(b.text, b.text.Text != "")
	setVisible(b.footer, b.status.Text != "")
	b.pet.relayout()
	b.panel.Refresh()
	b.scroll.Refresh()
}
