//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2/theme"

	"tomo/ui/desktop/flow"
	"tomo/ui/desktop/markdown"
)

const (
	// pageBytes is how much of a long text is laid out at a time.
	pageBytes = 24_000
	// readingWidth is the most that a line of text is given.
	readingWidth = 760
)

// A longText shows a text a page at a time.
type longText struct {
	box   *flow.Box
	text  *markdown.Text
	more  *textButton
	whole string
	shown int // bytes, at most
}

// newLongText calls grown when the user has asked for another page.
func (d *desktop) newLongText(format markdown.Format, whole string, grown func()) *longText {
	t := &longText{text: markdown.New(format)}
	t.more = newTextButton(theme.MoreHorizontalIcon(), func() {
		t.show(t.whole, 2*t.shown)
		grown()
	}, smallCaption(d.tr("Show more"), theme.ColorNameHyperlink))
	t.box = flow.NewBox(flow.Style{Gap: 4}, t.text, t.more)
	t.show(whole, pageBytes)
	return t
}

func (t *longText) show(whole string, most int) {
	t.whole, t.shown, t.more.Hidden = whole, most, len(whole) <= most
	if len(whole) > most {
		whole = strings.ToValidUTF8(whole[:most], "")
	}
	t.text.SetText(whole)
}
