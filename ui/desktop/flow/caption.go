package flow

import (
	"math"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Caption is a Piece of one short line, which ends in an ellipsis where it has no room.
type Caption struct {
	widget.BaseWidget
	whole string
	color fyne.ThemeColorName
	scale float32
	text  canvas.Text

	room float32 // that text was cut for
}

// NewCaption returns one whose letters are scale times the usual size.
func NewCaption(text string, color fyne.ThemeColorName, scale float32, style fyne.TextStyle) *Caption {
	c := &Caption{whole: text, color: color, scale: scale}
	c.text.TextStyle = style
	c.ExtendBaseWidget(c)
	c.Refresh()
	return c
}

// SetText changes the line, and keeps its room.
func (c *Caption) SetText(text string) {
	c.whole = text
	c.Refresh()
}

// Refresh takes the theme's colour and size.
func (c *Caption) Refresh() {
	c.text.Color, c.text.TextSize = theme.Color(c.color), float32(math.Round(float64(theme.TextSize()*c.scale)))
	c.cut()
	canvas.Refresh(c)
}

// SizeAt cuts the line to the width.
func (c *Caption) SizeAt(width float32) fyne.Size {
	if width != c.room {
		c.room = width
		c.cut()
	}
	size := c.text.MinSize()
	return fyne.NewSize(min(width, float32(math.Ceil(float64(size.Width)))), float32(math.Ceil(float64(size.Height))))
}

func (c *Caption) cut() {
	overflows := func(text string) bool {
		return fyne.MeasureText(text, c.text.TextSize, c.text.TextStyle).Width > c.room
	}
	if c.text.Text = c.whole; c.room > 0 && overflows(c.whole) {
		runes := []rune(c.whole)
		c.text.Text = string(runes[:sort.Search(len(runes), func(n int) bool { return overflows(string(runes[:n+1]) + "…") })]) + "…"
	}
}

// MinSize is nothing, so that a long line forces no window wider.
func (c *Caption) MinSize() fyne.Size { return fyne.Size{} }

// CreateRenderer is for Fyne.
func (c *Caption) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(&c.text) }
