// Package rubberband is a Fyne widget that marks a region of a picture, by pointer or by
// keyboard. It imports nothing of Tomo.
package rubberband

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	leastRegion = 8  // pixels a side; less is a slip of the hand
	keySteps    = 64 // across the display

	captionRadius = 14
)

// A Band marks a region of a picture that fills it. The region is in the picture's
// own pixels, so it is right at any scale.
type Band struct {
	widget.BaseWidget
	frozen *image.RGBA
	hint   string
	done   func(image.Image)
	tab    func()

	region   image.Rectangle
	anchor   image.Point
	dragging bool
	shift    bool
}

// New returns one that calls done with the region, or with nil to cancel, and tab for that key.
func New(frozen *image.RGBA, hint string, done func(image.Image), tab func()) *Band {
	b := &Band{frozen: frozen, hint: hint, done: done, tab: tab}
	b.ExtendBaseWidget(b)
	return b
}

func (b *Band) pixelAt(p fyne.Position) image.Point {
	along := func(at, length float32, pixels int) int {
		return min(max(int(math.Round(float64(at/length)*float64(pixels))), 0), pixels)
	}
	return image.Pt(along(p.X, b.Size().Width, b.frozen.Rect.Dx()), along(p.Y, b.Size().Height, b.frozen.Rect.Dy()))
}

func (b *Band) positionOf(p image.Point) fyne.Position {
	return fyne.NewPos(float32(p.X)*b.Size().Width/float32(b.frozen.Rect.Dx()), float32(p.Y)*b.Size().Height/float32(b.frozen.Rect.Dy()))
}

func (b *Band) mark(region image.Rectangle) {
	b.region = region
	b.Refresh()
}

// MouseDown starts a drag, or with the other button cancels.
func (b *Band) MouseDown(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonSecondary {
		b.done(nil)
	}
	b.anchor, b.dragging = b.pixelAt(e.Position), e.Button == desktop.MouseButtonPrimary
}

// MouseMoved follows a drag.
func (b *Band) MouseMoved(e *desktop.MouseEvent) {
	if b.dragging {
		b.mark(image.Rectangle{b.anchor, b.pixelAt(e.Position)}.Canon())
	}
}

// MouseUp ends a drag, and takes the region unless it is tiny.
func (b *Band) MouseUp(e *desktop.MouseEvent) {
	if !b.dragging {
		return
	}
	b.MouseMoved(e)
	if b.dragging = false; min(b.region.Dx(), b.region.Dy()) < leastRegion {
		b.mark(image.Rectangle{})
	} else {
		b.done(b.frozen.SubImage(b.region))
	}
}

// TypedKey moves the region with the arrows. Enter takes it, or else the whole picture.
func (b *Band) TypedKey(key *fyne.KeyEvent) {
	direction, isArrow := map[fyne.KeyName]image.Point{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: -1}, fyne.KeyDown: {Y: 1}}[key.Name]
	switch {
	case isArrow:
		b.mark(b.nudged(direction.Mul(max(b.frozen.Rect.Dx()/keySteps, leastRegion))))
	case key.Name == fyne.KeyEscape:
		b.done(nil)
	case key.Name == fyne.KeyTab:
		b.tab()
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter:
		b.done(b.frozen.SubImage(cmp.Or(b.region, b.frozen.Rect)))
	}
}

// nudged moves the region or, with Shift, its far corner. The first key marks the middle.
func (b *Band) nudged(by image.Point) image.Rectangle {
	r, whole := b.region, b.frozen.Rect.Max
	switch {
	case r.Empty():
		return image.Rectangle{whole.Div(4), whole.Sub(whole.Div(4))}
	case b.shift:
		r.Max = image.Pt(max(r.Max.X+by.X, r.Min.X+leastRegion), max(r.Max.Y+by.Y, r.Min.Y+leastRegion))
		return r.Intersect(b.frozen.Rect)
	}
	return r.Add(image.Pt(min(max(by.X, -r.Min.X), whole.X-r.Max.X), min(max(by.Y, -r.Min.Y), whole.Y-r.Max.Y)))
}

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == desktop.KeyShiftLeft || key.Name == desktop.KeyShiftRight
}

func (b *Band) KeyDown(key *fyne.KeyEvent)  { b.shift = b.shift || isShift(key) }
func (b *Band) KeyUp(key *fyne.KeyEvent)    { b.shift = b.shift && !isShift(key) }
func (b *Band) FocusLost()                  { b.shift = false }
func (b *Band) FocusGained()                {}
func (b *Band) TypedRune(rune)              {}
func (b *Band) AcceptsTab() bool            { return true }
func (b *Band) MouseIn(*desktop.MouseEvent) {}
func (b *Band) MouseOut()                   {}
func (b *Band) Cursor() desktop.Cursor      { return desktop.CrosshairCursor }

// CreateRenderer is for Fyne.
func (b *Band) CreateRenderer() fyne.WidgetRenderer {
	r := &bandRenderer{
		band:    b,
		picture: &canvas.Image{Image: b.frozen, ScaleMode: canvas.ImageScaleFastest},
		frame:   &canvas.Rectangle{StrokeWidth: 2},
		ground:  &canvas.Rectangle{CornerRadius: captionRadius},
		words:   &canvas.Text{},
	}
	for i := range r.shades { // they dim other programs' pixels, so no theme applies
		r.shades[i] = canvas.NewRectangle(color.NRGBA{A: 0x70})
	}
	r.caption = container.NewStack(r.ground, container.New(layout.NewCustomPaddedLayout(8, 8, 14, 14), r.words))
	r.Refresh()
	return r
}

// A bandRenderer dims all around the region. It never refreshes the picture, which would
// send the whole screen to the graphics card again.
type bandRenderer struct {
	band          *Band
	picture       *canvas.Image
	shades        [4]*canvas.Rectangle
	frame, ground *canvas.Rectangle
	words         *canvas.Text
	caption       *fyne.Container
}

func (r *bandRenderer) Layout(size fyne.Size) {
	const frameWidth, captionTop = 2, 24
	span := func(o fyne.CanvasObject, left, top, right, bottom float32) {
		o.Move(fyne.NewPos(left, top))
		o.Resize(fyne.NewSize(right-left, bottom-top))
	}
	from, to := r.band.positionOf(r.band.region.Min), r.band.positionOf(r.band.region.Max)
	r.picture.Resize(size)
	span(r.shades[0], 0, 0, size.Width, from.Y)
	span(r.shades[1], 0, to.Y, size.Width, size.Height)
	span(r.shades[2], 0, from.Y, from.X, to.Y)
	span(r.shades[3], to.X, from.Y, size.Width, to.Y)
	span(r.frame, from.X-frameWidth, from.Y-frameWidth, to.X+frameWidth, to.Y+frameWidth)
	r.caption.Resize(r.caption.MinSize())
	r.caption.Move(fyne.NewPos(float32(int(size.Width-r.caption.Size().Width)/2), captionTop))
}

func (r *bandRenderer) Refresh() {
	if r.words.Text = r.band.hint; r.band.dragging {
		r.words.Text = fmt.Sprintf("%d × %d", r.band.region.Dx(), r.band.region.Dy())
	}
	r.words.Color, r.words.TextSize = theme.Color(theme.ColorNameForeground), theme.TextSize()
	r.ground.FillColor, r.frame.StrokeColor = theme.Color(theme.ColorNameOverlayBackground), theme.Color(theme.ColorNamePrimary)
	r.frame.Hidden = r.band.region.Empty()
	r.Layout(r.band.Size())
	r.caption.Refresh()
}

func (r *bandRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{r.picture, r.shades[0], r.shades[1], r.shades[2], r.shades[3], r.frame, r.caption}
}

// MinSize is not zero, since X11 ends a program that asks for an empty window.
func (r *bandRenderer) MinSize() fyne.Size { return fyne.NewSquareSize(leastRegion) }
func (r *bandRenderer) Destroy()           {}
