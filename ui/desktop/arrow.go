//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const arrowWidth = 16

// An arrow is a quiet strip at the side of the bubble, which turns its page.
type arrow struct {
	widget.Icon
	tapped func()
}

func newArrow(icon fyne.Resource, tapped func()) *arrow {
	a := &arrow{tapped: tapped}
	a.Resource = theme.NewDisabledResource(icon)
	a.ExtendBaseWidget(a)
	return a
}

func (a *arrow) Tapped(*fyne.PointEvent)    { a.tapped() }
func (a *arrow) Cursor() fynedesktop.Cursor { return fynedesktop.PointerCursor }
