// Package markdown is a Fyne widget for Markdown and plain text that is cheap to grow,
// wraps Chinese and Japanese well and can be selected. It fetches no image, opens only
// http, https and mailto links, and loads no font that its text does not use.
package markdown

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark/parser"
)

// A Format says how a text is read.
type Format int

const (
	Markdown Format = iota
	Plain           // as it is
	Mono            // as it is, in the font for code
)

// A Text has no padding. Like a label that wraps, it asks for no width, and for the
// height that it needs at the width that it has. It belongs to the main thread.
type Text struct {
	widget.BaseWidget
	// Color is that of ordinary words; the theme's foreground unless it is set.
	Color fyne.ThemeColorName
	// OnLink, if it is set, hears the address that is pointed at, and then "".
	OnLink func(address string)
	// OnMenu, if it is set, hears of a right click, and of any link that it was on.
	OnMenu func(link string, at fyne.Position)

	format Format
	source string
	parser parser.Parser
	blocks []block
	stale  bool // blocks are not those of source

	wrapper     wrapper
	sheets      []*sheet
	laidWidth   float32
	laidSize    float32 // of the theme's text
	extent      fyne.Size
	top, bottom float32 // of the part that is drawn
	drawing     *drawing
	handling
}

// New returns an empty text.
func New(format Format) *Text {
	t := &Text{format: format, bottom: math.MaxFloat32}
	t.ExtendBaseWidget(t)
	return t
}

// Source is the text as it was given.
func (t *Text) Source() string { return t.source }

// SetText replaces the text. Blocks that have not changed are not laid out again, so
// this is also the way to show a text that streams in.
func (t *Text) SetText(source string) {
	if source != t.source {
		t.source, t.stale = source, true
		t.layOutAt(t.laidWidth)
	}
}

// SizeAt is the room that the text takes when it may be that wide. Its Width is less if
// no line needs all of it.
func (t *Text) SizeAt(width float32) fyne.Size {
	t.layOutAt(width)
	return t.extent
}

// DrawOnly spares the work of drawing what is not between two heights, for an owner
// that scrolls the text.
func (t *Text) DrawOnly(top, bottom float32) {
	if top != t.top || bottom != t.bottom {
		t.top, t.bottom = top, bottom
		t.redraw()
	}
}

func (t *Text) read() {
	switch t.stale = false; t.format {
	case Markdown:
		if t.parser == nil {
			t.parser = newParser()
		}
		t.blocks = parse(t.parser, t.source)
	default:
		t.blocks = literal(t.source, fyne.TextStyle{Monospace: t.format == Mono})
	}
}

func (t *Text) layOutAt(width float32) {
	size := theme.TextSize()
	// No line breaks elsewhere while the width stays between what is used and what was offered.
	fits := size == t.laidSize && width <= t.laidWidth && width >= t.extent.Width
	if width <= 0 || fits && !t.stale {
		return
	}
	if t.stale {
		t.read()
	}
	old := t.sheets
	if size != t.laidSize || width != t.laidWidth {
		old = nil
	}
	t.sheets, t.laidWidth, t.laidSize, t.extent = nil, width, size, fyne.Size{}
	at := 0
	for i, b := range t.blocks {
		var s *sheet
		if i < len(old) && old[i].equal(b) {
			s = old[i]
		} else {
			s = t.wrapper.layOut(b, i == 0, size, width)
		}
		s.top, s.at = t.extent.Height, at
		t.sheets, at = append(t.sheets, s), at+len(s.words)
		t.extent = fyne.NewSize(max(t.extent.Width, s.used.Width), s.top+s.used.Height)
	}
	t.extent.Width = min(width, float32(math.Ceil(float64(t.extent.Width))))
	t.redraw()
}

func (t *Text) redraw() {
	if t.drawing != nil {
		t.drawing.draw()
	}
}
