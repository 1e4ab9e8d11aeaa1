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

// An iconButton stands in for Fyne's button in the resting window. That one loads
// the bold font even with no text, which costs megabytes and start-up time.
type iconButton struct {
	widget.BaseWidget
	icon   *widget.Icon
	glow   *canvas.Rectangle
	tapped func()
}

func newIconButton(icon fyne.Resource, tapped func()) *iconButton {
	b := &iconButton{icon: widget.NewIcon(icon), glow: &canvas.Rectangle{CornerRadius: 9}, tapped: tapped}
	b.glow.Hide()
	b.ExtendBaseWidget(b)
	return b
}

func (b *iconButton) CreateRenderer() fyne.WidgetRenderer {
	const margin = 7
	padded := container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), b.icon)
	return widget.NewSimpleRenderer(container.NewStack(b.glow, padded))
}

func (b *iconButton) light(on bool) {
	b.glow.FillColor = theme.Color(theme.ColorNameButton)
	setVisible(b.glow, on)
	b.glow.Refresh()
}

func (b *iconButton) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace || key.Name == fyne.KeyReturn {
		b.tapped()
	}
}

func (b *iconButton) Tapped(*fyne.PointEvent)            { b.tapped() }
func (b *iconButton) MouseIn(*fynedesktop.MouseEvent)    { b.light(true) }
func (b *iconButton) MouseMoved(*fynedesktop.MouseEvent) {}
func (b *iconButton) MouseOut()                          { b.light(false) }
func (b *iconButton) FocusGained()                       { b.light(true) }
func (b *iconButton) FocusLost()                         { b.light(false) }
func (b *iconButton) TypedRune(rune)                     {}
