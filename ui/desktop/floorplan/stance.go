// Package floorplan works out where the pet's window goes on the screen, and its
// parts in that window. All its lengths are in the screen's pixels. It imports
// nothing of Tomo.
package floorplan

import (
	"image"
	"math"
)

// Lengths at a scale of one.
const (
	gap       = 4
	tail      = 9   // between the bubble and the figure
	headroom  = 380 // for the bubble and a card
	leastRoom = 260 // in which a card can be read
	menuRoom  = 540
)

// A Side is where the bubble and the card are, seen from the character.
type Side int

// The sides, from the best to the last resort.
const (
	Above Side = iota
	Left
	Right
	Below
)

// A Body is the character on top of its input bar, which is as wide as a card.
type Body struct {
	Figure, Bar image.Point
	Scale       float32 // the display's
}

func (b Body) scaled(length int) int { return int(math.Round(float64(length) * float64(b.Scale))) }

func (b Body) size() image.Point {
	return image.Pt(max(b.Figure.X, b.Bar.X), b.Figure.Y+b.scaled(gap)+b.Bar.Y)
}

// Window is the size that has room for all, with the bubble above.
func (b Body) Window() image.Point {
	size := b.size()
	return image.Pt(size.X, max(size.Y+b.scaled(gap+headroom), b.scaled(menuRoom)))
}

// Fit is the factor, at most one, by which the figure must shrink for the body to fit
// in a room.
func (b Body) Fit(room image.Point) float64 {
	return max(0.05, min(1, float64(room.X)/float64(b.Figure.X), float64(room.Y-b.Bar.Y-b.scaled(gap))/float64(b.Figure.Y)))
}

// A Stance is a place for the window, and for the body in it.
type Stance struct {
	Window image.Rectangle
	// Foot is under the middle of the figure and at the bottom of the bar, measured from
	// the window's corner.
	Foot   image.Point
	Speech Side
}

// Screen picks the screen that is nearest to a body's middle. There must be one.
func (b Body) Screen(foot image.Point, screens []image.Rectangle) image.Rectangle {
	middle := foot.Sub(image.Pt(0, b.size().Y/2))
	best, least := screens[0], math.Inf(1)
	for _, screen := range screens {
		away := within(image.Rectangle{middle, middle}, screen).Min.Sub(middle)
		if distance := math.Hypot(float64(away.X), float64(away.Y)); distance < least {
			best, least = screen, distance
		}
	}
	return best
}

// Stand puts the body as near to foot as the screen allows. The window stays on the
// screen, so near an edge the body moves in it; a window that changed its size instead
// would flicker.
func (b Body) Stand(foot image.Point, screen image.Rectangle) Stance {
	size := b.size()
	body := within(standing(foot, image.Pt(b.Figure.X, size.Y)), screen)
	foot = image.Pt(body.Min.X+b.Figure.X/2, body.Max.Y)
	window, side := within(standing(foot, b.Window()), screen), Above

	beside := b.scaled(gap) + b.Bar.X
	left, right := window.Min.X-screen.Min.X, screen.Max.X-window.Max.X
	switch least := b.scaled(leastRoom); {
	case body.Min.Y-screen.Min.Y >= least:
	case left >= max(right, beside):
		window.Min.X, side = window.Min.X-beside, Left
	case right >= beside:
		window.Max.X, side = window.Max.X+beside, Right
	case screen.Max.Y-foot.Y >= min(least, foot.Y-b.Bar.Y-screen.Min.Y):
		window.Max.Y, side = window.Max.Y+least, Below
	}
	window = window.Intersect(screen)
	return Stance{window, foot.Sub(window.Min), side}
}

// Centred is the middle of a screen, of a size or as much of that as fits.
func Centred(size image.Point, screen image.Rectangle) image.Rectangle {
	return image.Rectangle{Max: size}.Add(screen.Min.Add(screen.Size().Sub(size).Div(2))).Intersect(screen)
}

// standing is the rectangle of a size whose bottom edge has foot in its middle.
func standing(foot, size image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(foot.Sub(image.Pt(size.X/2, size.Y)))
}

// within moves r into bounds. If it is too large, its top and right are what stick out.
func within(r, bounds image.Rectangle) image.Rectangle {
	x := max(min(r.Min.X, bounds.Max.X-r.Dx()), bounds.Min.X)
	y := min(max(r.Min.Y, bounds.Min.Y), bounds.Max.Y-r.Dy())
	return r.Add(image.Pt(x, y).Sub(r.Min))
}
