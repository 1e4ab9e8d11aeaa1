//go:build cgo

package desktop

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

// wheelPerScale is how far Fyne scrolls for a change of one in the scale: ten notches.
const wheelPerScale = 250

// A figure shows the character, who can be clicked, dragged and scaled.
type figure struct {
	widget.BaseWidget
	pet     *pet
	picture *image.RGBA
	image   *canvas.Image // shows the picture where the window cannot project it
	covered bool          // by something that Fyne paints
	grip    image.Point   // from the foot to where the pointer took hold
	held    image.Point   // where on the screen the pointer last was
}

func newFigure(p *pet) *figure {
	// The picture comes at the screen's resolution, so it needs no smoothing.
	f := &figure{pet: p, picture: &image.RGBA{}, image: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	f.image.Hide()
	f.ExtendBaseWidget(f)
	return f
}

func (f *figure) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(f.image))
}

// bounds has the picture's pixels in the window. A picture that was painted before a
// change of size stands on the same spot.
func (f *figure) bounds() image.Rectangle {
	room, size := f.pet.inPixels(f.pet.inWindow(f), f.Size()), f.picture.Rect.Size()
	return image.Rectangle{Max: size}.Add(image.Pt(room.Min.X+(room.Dx()-size.X)/2, room.Max.Y-size.Y))
}

func (f *figure) present(picture *image.RGBA) {
	old := f.picture
	f.picture = picture
	if old.Rect == picture.Rect {
		f.pet.outline.figureChanged()
	} else {
		f.pet.outline.update()
	}
	f.draw()
	f.pet.app.Stage().Recycle(old)
}

// cover follows a paint, which has left islands in the window.
func (f *figure) cover(islands []image.Rectangle) {
	f.covered = slices.ContainsFunc(islands, f.bounds().Overlaps)
	f.draw()
}

// draw does nothing that would repaint the window, unless that has to be.
func (f *figure) draw() {
	projected, bounds := f.picture, f.bounds()
	if f.covered {
		projected = nil
	}
	if f.pet.window.Project(projected, bounds.Min) || bounds.Empty() {
		if f.image.Image = nil; f.image.Visible() {
			f.image.Hide()
		}
		return
	}
	pixels := f.pet.measured.pixels
	at := fyne.NewPos(float32(bounds.Min.X)/pixels, float32(bounds.Min.Y)/pixels).Subtract(f.pet.inWindow(f))
	if f.image.Image != image.Image(f.picture) || f.image.Position() != at {
		f.image.Image, f.image.Hidden = f.picture, false
		f.image.Move(at)
		f.image.Resize(fyne.NewSize(float32(bounds.Dx())/pixels, float32(bounds.Dy())/pixels))
		f.image.Refresh()
		canvas.Refresh(f) // Fyne does not repaint for an image that it has never seen
	}
}

// solid returns the character's outline in the window.
func (f *figure) solid() []image.Rectangle {
	solid, at := float.Opaque(f.picture), f.bounds().Min
	for i, r := range solid {
		solid[i] = r.Add(at)
	}
	return solid
}

// onCanvas converts a length in Fyne's units to the character's own.
func (f *figure) onCanvas(p fyne.Position) (x, y float64) {
	return float64(p.X) / f.pet.zoom, float64(p.Y) / f.pet.zoom
}

func (f *figure) Tapped(e *fyne.PointEvent) {
	f.pet.input.focus()
	f.pet.talk.reveal()
	f.pet.app.PetClicked(f.onCanvas(e.Position))
}

func (f *figure) TappedSecondary(e *fyne.PointEvent) { f.pet.showMenu(e.AbsolutePosition) }

func (f *figure) Scrolled(e *fyne.ScrollEvent) {
	if f.pet.window.ShortcutHeld() {
		f.pet.grow(float64(e.Scrolled.DY) / wheelPerScale)
	}
}

// MouseDown takes the grip from the event: by the time that the pointer could be
// asked, it has moved on.
func (f *figure) MouseDown(e *fynedesktop.MouseEvent) {
	at := f.pet.window.Point(e.AbsolutePosition)
	f.grip, f.held = at.Sub(f.pet.stance.Foot), at.Add(f.pet.window.Bounds().Min)
}

func (f *figure) MouseUp(*fynedesktop.MouseEvent) {}

func (f *figure) Dragged(*fyne.DragEvent) {
	window := f.pet.window
	pointer := window.Pointer()
	dx, dy := f.onCanvas(window.Position(pointer.Sub(f.held)))
	f.pet.app.Stage().SetHeld(true, dx, dy)
	if f.held = pointer; window.Floating() {
		f.pet.carry(pointer.Sub(f.grip))
	}
}

func (f *figure) DragEnd() {
	f.pet.app.Stage().SetHeld(false, 0, 0)
	f.pet.input.focus()
	if f.pet.window.Floating() && f.pet.wanted != nil {
		f.pet.remember()
	}
}
