//go:build cgo

package desktop

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// signTime is how long the sign tells of one capture.
const signTime = 4 * time.Second

// A screenSign is an eye beside the character, for as long as captures are taken on a
// schedule. At each capture it says so in words. A click leads to the switch.
type screenSign struct {
	widget.BaseWidget
	pet    *pet
	ground *canvas.Rectangle
	words  *canvas.Text

	watching, hovered bool
	flashes           int // that have not ended
}

func newScreenSign(p *pet) *screenSign {
	s := &screenSign{pet: p, ground: &canvas.Rectangle{CornerRadius: panelRadius, StrokeWidth: 1}, words: &canvas.Text{}}
	s.ExtendBaseWidget(s)
	s.Hide()
	return s
}

func (s *screenSign) CreateRenderer() fyne.WidgetRenderer {
	eye := widget.NewIcon(theme.NewColoredResource(theme.VisibilityIcon(), theme.ColorNameForegroundOnError))
	row := container.New(layout.NewCustomPaddedLayout(4, 4, 8, 8), container.NewHBox(eye, s.words))
	return widget.NewSimpleRenderer(container.NewStack(s.ground, row))
}

func (s *screenSign) Refresh() {
	s.ground.FillColor, s.ground.StrokeColor = theme.Color(theme.ColorNameError), theme.Color(theme.ColorNameForegroundOnError)
	s.words.Color, s.words.TextSize = s.ground.StrokeColor, theme.TextSize()-1
	s.BaseWidget.Refresh()
}

// placeBy puts the sign at the character's top right corner, inside a window of that width.
func (s *screenSign) placeBy(figure fyne.CanvasObject, width float32) {
	if !s.Visible() {
		return
	}
	size := s.MinSize()
	s.Resize(size)
	right := min(figure.Position().X+figure.Size().Width, width)
	s.Move(fyne.NewPos(float32(int(max(right-size.Width, 0))), figure.Position().Y))
}

func (s *screenSign) watch(on bool) {
	s.watching = on
	s.update()
}

func (s *screenSign) flash() {
	s.flashes++
	s.update()
	s.pet.later(signTime, func() {
		s.flashes--
		s.update()
	})
}

func (s *screenSign) update() {
	if s.words.Text = s.pet.tr("Looks at your screen now and then"); s.flashes > 0 {
		s.words.Text = s.pet.tr("Looking at your screen")
	}
	setVisible(s.words, s.flashes > 0 || s.hovered)
	setVisible(s, s.flashes > 0 || s.watching)
	s.pet.relayout()
	s.Refresh()
}

func (s *screenSign) hover(on bool) {
	s.hovered = on
	s.update()
}

func (s *screenSign) Tapped(*fyne.PointEvent)            { s.pet.openSettings(pagePrivacy) }
func (s *screenSign) MouseIn(*fynedesktop.MouseEvent)    { s.hover(true) }
func (s *screenSign) MouseMoved(*fynedesktop.MouseEvent) {}
func (s *screenSign) MouseOut()                          { s.hover(false) }
func (s *screenSign) Cursor() fynedesktop.Cursor         { return fynedesktop.PointerCursor }
