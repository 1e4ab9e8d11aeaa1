//go:build cgo

package desktop

import (
	"image"

	"tomo/app/settings"
	"tomo/ui/desktop/float"
)

// place puts the window where the user left it, or else in the corner of the main
// screen.
func (p *pet) place() {
	screens := float.Screens()
	if len(screens) == 0 {
		return
	}
	size := p.window.Bounds().Size()
	foot := screens[0].Max.Sub(image.Pt(size.X/2+24, 16))
	if saved := p.app.Settings().Place; saved != nil {
		foot = image.Pt(saved.X, saved.Y)
	}
	p.window.MoveTo(keepOnScreen(foot.Sub(image.Pt(size.X/2, size.Y)), size, screens))
}

// remember saves the middle of the window's bottom edge, which stays put when a
// taller character moves in.
func (p *pet) remember() {
	b := p.window.Bounds()
	p.attempt(func() error { return p.app.PetDragged(settings.Place{X: b.Min.X + b.Dx()/2, Y: b.Max.Y}) })
}

// keepOnScreen moves a window onto the screen that shows most of it, or the first.
// If it is too tall, the top is what goes.
func keepOnScreen(at, size image.Point, screens []image.Rectangle) image.Point {
	best, most := screens[0], 0
	for _, screen := range screens {
		if shown := screen.Intersect(image.Rectangle{at, at.Add(size)}).Size(); shown.X*shown.Y > most {
			best, most = screen, shown.X*shown.Y
		}
	}
	return image.Pt(min(max(at.X, best.Min.X), best.Max.X-size.X), min(max(at.Y, best.Min.Y), best.Max.Y-size.Y))
}
