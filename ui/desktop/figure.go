//go:build cgo

package desktop

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

// A figure shows the character, who can be clicked and dragged.
type figure struct {
	widget.BaseWidget
	pet    *pet
	image  *canvas.Image
	opaque []image.Rectangle
	grip   image.Point // where in the window the pointer took hold
}

func newFigure(p *pet) *figure {
	// The picture comes at the screen's resolution, so it needs no smoothing.
	f := &figure{pet: p, image: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	f.ExtendBaseWidget(f)
	return f
}

func (f *figure) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.image) }

func (f *figure) present(picture *image.RGBA) {
	f.image.Image, f.opaque = picture, float.Opaque(picture)
	f.image.Refresh()
}

// solid returns the character's outline, moved to a place in the window.
func (f *figure) solid(at image.Point) []image.Rectangle {
	moved := make([]image.Rectangle, len(f.opaque))
	for i, r := range f.opaque {
		moved[i] = r.Add(at)
	}
	return moved
}

func (f *figure) Tapped(e *fyne.PointEvent) {
	f.pet.input.focus()
	f.pet.app.PetClicked(float64(e.Position.X), float64(e.Position.Y))
}

func (f *figure) TappedSecondary(e *fyne.PointEvent) { f.pet.showMenu(e.AbsolutePosition) }

// MouseDown takes the grip from the event: by the time that the pointer could be
// asked, it has moved on.
func (f *figure) MouseDown(e *fynedesktop.MouseEvent) {
	scale := f.pet.window.Canvas().Scale()
	f.grip = image.Pt(int(e.AbsolutePosition.X*scale+0.5), int(e.AbsolutePosition.Y*scale+0.5))
}

func (f *figure) MouseUp(*fynedesktop.MouseEvent) {}

func (f *figure) Dragged(*fyne.DragEvent) { f.pet.window.MoveTo(f.pet.window.Pointer().Sub(f.grip)) }

func (f *figure) DragEnd() {
	f.pet.input.focus()
	f.pet.remember()
}
