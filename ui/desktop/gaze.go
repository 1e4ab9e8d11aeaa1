//go:build cgo

package desktop

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
)

const (
	// The pointer is asked for often while the eyes are following it, and less and less
	// once they are not, because each asking wakes the window's thread.
	keenGaze = 80 * time.Millisecond
	idleGaze = 640 * time.Millisecond
	// gazeRange is how far from the character the pointer turns the eyes most of the way.
	gazeRange = 300
	// gazeSteps are coarse, to spare the renderer a frame for each tremor of the hand.
	gazeSteps = 10
)

// followPointer tells the stage where the pointer is, for as long as the renderer
// cares. No window hears of a pointer that is outside it, so it has to ask.
func (p *pet) followPointer() {
	if !p.following {
		p.gaze(0, 0, keenGaze)
	}
}

func (p *pet) gaze(lastX, lastY float64, wait time.Duration) {
	if p.following = p.app.Stage().WantsGaze(); !p.following {
		return
	}
	size, scale := p.figure.Size(), p.window.Canvas().Scale()
	pointer := p.window.Pointer().Sub(p.window.Bounds().Min)
	away := fyne.NewPos(float32(pointer.X)/scale, float32(pointer.Y)/scale).Subtract(p.figure.Position().AddXY(size.Width/2, size.Height/2))
	step := func(units float32) float64 {
		return math.Round(math.Tanh(float64(units)/gazeRange)*gazeSteps) / gazeSteps
	}
	x, y := step(away.X), step(away.Y)
	if wait = min(2*wait, idleGaze); x != lastX || y != lastY {
		wait = keenGaze
	}
	p.app.Stage().SetGaze(x, y)
	p.later(wait, func() { p.gaze(x, y, wait) })
}
