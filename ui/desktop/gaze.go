//go:build cgo

package desktop

import (
	"image"
	"math"
	"time"
)

const (
	gazeInterval = 50 * time.Millisecond
	// gazeRange is how far from the character the pointer turns the eyes fully.
	gazeRange = 400
)

// followPointer tells the stage where the pointer is, for as long as the renderer
// cares. No window hears of a pointer that is outside it, so it has to ask.
func (p *pet) followPointer() {
	if p.following {
		return
	}
	if p.following = p.app.Stage().WantsGaze(); !p.following {
		return
	}
	middle := p.figure.Position().AddXY(p.figure.Size().Width/2, p.figure.Size().Height/2)
	scale := float64(p.window.Canvas().Scale())
	eyes := p.window.Bounds().Min.Add(image.Pt(int(float64(middle.X)*scale), int(float64(middle.Y)*scale)))
	away := p.window.Pointer().Sub(eyes)
	// Coarse steps spare the renderer a frame for each tremor of the hand.
	step := func(pixels int) float64 { return math.Round(max(-1, min(1, float64(pixels)/scale/gazeRange))*50) / 50 }
	p.app.Stage().SetGaze(step(away.X), step(away.Y))
	p.later(gazeInterval, func() {
		p.following = false
		p.followPointer()
	})
}
