//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A pressable makes a button of whatever embeds it.
type pressable struct {
	widget.BaseWidget
	face   fyne.CanvasObject
	tapped func()
	// noticed, if it is set, hears whether the pointer or the focus is on it.
	noticed func(bool)

	glow             canvas.Rectangle
	pointed, focused bool
}

func (b *pressable) CreateRenderer() fyne.WidgetRenderer {
	b.glow.Hidden = !b.pointed && !b.focused
	return widget.NewSimpleRenderer(container.NewStack(&b.glow, b.face))
}

func (b *pressable) light(pointed, focused bool) {
	b.pointed, b.focused = pointed, focused
	b.glow.FillColor, b.glow.StrokeColor = theme.Color(theme.ColorNameButton), theme.Color(theme.ColorNamePrimary)
	if b.glow.CornerRadius, b.glow.StrokeWidth = 9, 0; focused {
		b.glow.StrokeWidth = 1
	}
	setVisible(&b.glow, pointed || focused)
	if canvas.Refresh(b.face); b.noticed != nil {
		b.noticed(pointed || focused)
	}
}

// TypedKey leaves other keys than its own to the window.
func (b *pressable) TypedKey(key *fyne.KeyEvent) {
	if isEnter(key.Name) {
		b.tapped()
	} else if c := fyne.CurrentApp().Driver().CanvasForObject(b.face); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

// TypedRune takes Space, and not TypedKey, or it would then be typed wherever the button sends the focus.
func (b *pressable) TypedRune(r rune) {
	if r == ' ' {
		b.tapped()
	}
}

func (b *pressable) Tapped(*fyne.PointEvent)            { b.tapped() }
func (b *pressable) MouseIn(*fynedesktop.MouseEvent)    { b.light(true, b.focused) }
func (b *pressable) MouseMoved(*fynedesktop.MouseEvent) {}
func (b *pressable) MouseOut()                          { b.light(false, b.focused) }
func (b *pressable) FocusGained()                       { b.light(b.pointed, true) }
func (b *pressable) FocusLost()                         { b.light(b.pointed, false) }

// An iconButton stands in for Fyne's button in the resting window. That one loads
// the bold font even with no text, which costs megabytes and start-up time.
type iconButton struct {
	pressable
	icon *widget.Icon
}

func newIconButton(icon fyne.Resource, tapped func()) *iconButton {
	const margin = 7
	b := &iconButton{icon: widget.NewIcon(icon)}
	b.face, b.tapped = container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), b.icon), tapped
	b.ExtendBaseWidget(b)
	return b
}

// newQuietButton is smaller and paler, for what each message has.
func newQuietButton(icon fyne.Resource, tapped func()) *iconButton {
	const margin = 5
	b := newIconButton(theme.NewDisabledResource(icon), tapped)
	b.face = container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), container.NewGridWrap(fyne.NewSquareSize(16), b.icon))
	return b
}
