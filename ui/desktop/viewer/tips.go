package viewer

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	tipDelay = 500 * time.Millisecond
	// Fyne does not say when the pointer leaves a window, so a tip has to time out.
	tipLife  = 5 * time.Second
	tipWidth = 300
)

// Tips shows a window's tooltips. Fyne has none, and its pop-ups would take the
// pointer from the control, so they are a layer of the window's content.
type Tips struct {
	// Layer goes over everything else, at the window's size.
	Layer *fyne.Container
	// Tip is the tooltip, hidden when there is none.
	Tip *fyne.Container

	do    func(func())
	back  *canvas.Rectangle
	text  *widget.Label
	hover int // counts the pointer's comings and goings
}

// NewTips returns a window's tooltips. do runs a function on the main thread.
func NewTips(do func(func())) *Tips {
	t := &Tips{do: do, back: &canvas.Rectangle{StrokeWidth: 1}, text: &widget.Label{Wrapping: fyne.TextWrapWord}}
	t.Tip = container.NewStack(t.back, t.text)
	t.Tip.Hide()
	t.Layer = container.NewWithoutLayout(t.Tip)
	return t
}

func (t *Tips) attach(o fyne.CanvasObject, text func() string) fyne.CanvasObject {
	s := &sensor{tips: t, text: text}
	s.under, _ = o.(desktop.Hoverable)
	s.ExtendBaseWidget(s)
	return container.NewStack(o, s)
}

func (t *Tips) show(text string, pointer fyne.Position) {
	t.back.FillColor, t.back.StrokeColor = theme.Color(theme.ColorNameOverlayBackground), theme.Color(theme.ColorNameForeground)
	t.text.SetText(oneLine(text))
	t.Tip.Show()
	size, room := sized(t.Tip, min(tipWidth, textWidth(t.text.Text, false))), t.Layer.Size()
	at := pointer.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(t.Layer)).AddXY(0, 20)
	if at.Y+size.Height > room.Height {
		at.Y -= size.Height + 30
	}
	t.Tip.Move(fyne.NewPos(max(0, min(at.X, room.Width-size.Width)), at.Y))
	t.Layer.Refresh()
}

func (t *Tips) hide() {
	t.Tip.Hide()
	canvas.Refresh(t.Layer)
}

// A sensor lies over a control, feels the pointer, and passes that on. Clicks go
// through it.
type sensor struct {
	widget.BaseWidget
	tips    *Tips
	text    func() string
	under   desktop.Hoverable // may be nil
	pointer fyne.Position
}

func (s *sensor) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (s *sensor) MouseIn(e *desktop.MouseEvent) {
	t := s.tips
	t.hover++
	hover := t.hover
	ifStill := func(wait time.Duration, f func()) {
		time.AfterFunc(wait, func() {
			t.do(func() {
				if t.hover == hover {
					f()
				}
			})
		})
	}
	ifStill(tipDelay, func() { t.show(s.text(), s.pointer) })
	ifStill(tipLife, t.hide)
	if s.pointer = e.AbsolutePosition; s.under != nil {
		s.under.MouseIn(e)
	}
}

func (s *sensor) MouseMoved(e *desktop.MouseEvent) {
	if s.pointer = e.AbsolutePosition; s.under != nil {
		s.under.MouseMoved(e)
	}
}

func (s *sensor) MouseOut() {
	s.tips.hover++
	s.tips.hide()
	if s.under != nil {
		s.under.MouseOut()
	}
}
