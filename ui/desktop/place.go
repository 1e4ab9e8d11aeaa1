//go:build cgo

package desktop

import (
	"cmp"
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tomo/app/settings"
	"tomo/ui/desktop/floorplan"
)

// A footing is where the character stands, and how large.
type footing struct {
	wanted   *settings.Place // where the user put it, which may be on no screen now
	measured measures
	body     floorplan.Body
	stance   floorplan.Stance
	plan     floorplan.Plan
	zoom     float64 // Fyne's units to one of the character's canvas

	wheel      float64 // the scale that the wheel has reached, until that is saved
	wheelTurns int
}

// measures are all that a stance depends on, but for the place and the screens.
type measures struct {
	character fyne.Size
	scale     float64
	pixels    float32 // to one of Fyne's units
	floating  bool
}

func (p *pet) measure() measures {
	who := p.app.Character()
	pixels, _ := p.window.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return measures{
		character: fyne.NewSize(float32(who.Width), float32(who.Height)),
		scale:     cmp.Or(p.wheelScale(), p.app.Settings().Appearance.Scale),
		pixels:    float32(pixels) / 1000,
		floating:  p.window.Floating(),
	}
}

// place puts the window where the user left it, or else in the corner of the main screen,
// if a measure has changed.
func (p *pet) place() {
	before := p.measured
	if p.measured = p.measure(); p.measured == before {
		return
	}
	p.window.SetPadded(!p.measured.floating)
	screens, body := p.window.Desktop.Screens, p.bodyAt(p.measured.scale)
	switch {
	case !p.measured.floating:
		p.frame(body, before.floating || before == measures{})
	case p.wanted != nil:
		p.stand(image.Pt(p.wanted.X, p.wanted.Y))
	case len(screens) > 0:
		p.stand(screens[0].Max.Sub(p.window.Point(fyne.NewPos(24, 16))).Sub(image.Pt(body.Window().X/2, 0)))
	}
}

// frame sizes an ordinary window. One that is new goes in the middle of the main screen.
func (p *pet) frame(body floorplan.Body, fresh bool) {
	size := body.Window().Add(p.window.Point(fyne.NewSquareSize(2 * theme.Padding())))
	if screens := p.window.Desktop.Screens; fresh && len(screens) > 0 {
		const titleBar = 40
		p.window.Place(floorplan.Centred(size, screens[0].Inset(titleBar)))
	} else {
		p.window.RequestSize(size)
	}
	p.relayout()
}

func (p *pet) bodyAt(zoom float64) floorplan.Body {
	size := p.measured.character
	return floorplan.Body{
		Figure: p.window.Point(fyne.NewSize(size.Width*float32(zoom), size.Height*float32(zoom))),
		Bar:    p.span(petWidth, p.input.restingHeight()),
		Scale:  p.window.Canvas().Scale(),
	}
}

// fitBody sizes the character as the user chose, if a room allows, and has it painted in
// the pixels of the screen that it is on.
func (p *pet) fitBody(room image.Point) {
	p.zoom = p.measured.scale * p.bodyAt(p.measured.scale).Fit(room)
	p.body = p.bodyAt(p.zoom)
	p.app.Stage().SetScale(p.zoom * float64(p.measured.pixels))
}

// stand puts the character's foot as near to a point as keeps it whole on one screen.
func (p *pet) stand(foot image.Point) {
	screens := p.window.Desktop.Screens
	if len(screens) == 0 {
		return
	}
	screen := p.bodyAt(p.measured.scale).Screen(foot, screens)
	body, stance := p.body, p.stance
	p.fitBody(screen.Size())
	p.stance = p.body.Stand(foot, screen)
	p.window.Place(p.stance.Window)
	// A drag that only moves the window paints nothing.
	if stance.Window = stance.Window.Add(p.stance.Window.Min.Sub(stance.Window.Min)); stance != p.stance || body != p.body {
		p.relayout()
	}
}

// carry follows a drag.
func (p *pet) carry(foot image.Point) {
	p.stand(foot)
	foot = p.stance.Window.Min.Add(p.stance.Foot)
	p.wanted = &settings.Place{X: foot.X, Y: foot.Y}
}

// remember saves the foot, which stays put when a taller character moves in.
func (p *pet) remember() {
	place := *p.wanted
	p.giveWay()
	p.attempt(func() error { return p.app.PetDragged(place) })
}

func (p *pet) wheelScale() float64 {
	const steps = 20 // to a scale of one
	return math.Round(p.wheel*steps) / steps
}

// grow changes the scale at once, and saves it when the wheel has come to rest.
func (p *pet) grow(by float64) {
	const rest = 400 * time.Millisecond
	p.wheel = max(settings.LeastScale, min(settings.MostScale, cmp.Or(p.wheel, p.measured.scale)+by))
	p.wheelTurns++
	p.place()
	turns, scale := p.wheelTurns, p.wheelScale()
	p.later(rest, func() {
		if turns != p.wheelTurns {
			return
		}
		p.attempt(func() error {
			defer p.do(func() {
				if turns == p.wheelTurns {
					p.wheel = 0
				}
			})
			return p.app.SetAppearance(func(a *settings.Appearance) { a.Scale = scale })
		})
	})
}
