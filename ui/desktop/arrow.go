//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	arrowWidth   = 16
	chevronLeft  = "M9 3l1 1-4 4 4 4-1 1-5-5z"
	chevronRight = "M7 3l-1 1 4 4-4 4 1 1 5-5z"
)

// An arrow is a quiet strip at the side of the bubble, which turns its page.
type arrow struct {
	widget.Icon
	tapped func()
}

// newArrow draws an SVG path in a square of 16.
func newArrow(path string, tapped func()) *arrow {
	a := &arrow{tapped: tapped}
	svg := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="` + path + `"/></svg>`
	a.Resource = theme.NewDisabledResource(fyne.NewStaticResource(path+".svg", []byte(svg)))
	a.ExtendBaseWidget(a)
	return a
}

func (a *arrow) Tapped(*fyne.PointEvent)    { a.tapped() }
func (a *arrow) Cursor() fynedesktop.Cursor { return fynedesktop.PointerCursor }
