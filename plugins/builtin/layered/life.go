package layered

import (
	"math"
	"math/rand/v2"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/motion"
)

// drivers are the strengths, from -1 to 1, of all that moves parts.
type drivers [11]float64

// driverNames are in the order that life.drive gives their strengths.
func driverNames() []string {
	return []string{"breath", "sway", "wag", "flicker", "gaze_x", "gaze_y", "speech", "bounce", "recoil", "pull_x", "pull_y"}
}

const (
	// A character stays lively for a while after anything happens, and then takes a moment
	// to settle. Together they are under the three seconds in which Tomo must fall idle.
	livelyTime = 2 * time.Second
	settleTime = 600 * time.Millisecond
	// ponderTime bounds the movement of thinking, which may be a wait for the user.
	ponderTime = 30 * time.Second

	blinkTime = 120 * time.Millisecond
	// blinkGap is the least time between blinks, and half of the most.
	blinkGap = 4 * time.Second

	gazeLag = 90 * time.Millisecond
	// nearby is the gaze within which a moving pointer is attention, and stirs the character.
	nearby = 0.45
)

// life is what a character does by itself: it breathes, blinks and looks about.
type life struct {
	last    pluginapi.Scene
	random  *rand.Rand
	wokeAt  time.Duration // when it last stopped being still
	calmAt  time.Duration // when it starts to settle
	blinkAt time.Duration
	gaze    point
}

func newLife(scene pluginapi.Scene) life {
	now := scene.Elapsed
	return life{last: scene, random: rand.New(rand.NewPCG(uint64(scene.Entrance), 0)), wokeAt: now, calmAt: now + livelyTime, blinkAt: now + livelyTime}
}

// drive returns the drivers' strengths, and whether any of its own is still changing.
func (l *life) drive(scene pluginapi.Scene, f motion.Forces) (d drivers, moving bool) {
	l.stir(scene, f)
	turning := l.look(scene)
	l.last = scene
	if scene.ReducedMotion {
		return d, false
	}
	awake, left := scene.Elapsed-l.wokeAt, l.calmAt+settleTime-scene.Elapsed
	vigour := ease(awake, settleTime/2) * ease(left, settleTime)
	wave := func(period float64) float64 { return vigour * math.Sin(2*math.Pi*awake.Seconds()/period) }
	return drivers{
		wave(5.2) * wave(5.2), wave(1.9), wave(0.45), 0.6*wave(0.37) + 0.4*wave(0.59),
		l.gaze.x, l.gaze.y, f.Voice, f.Bounce, f.Recoil, f.PullX, f.PullY,
	}, left > 0 || turning
}

// stir keeps the character lively if something is going on. The face's return to neutral
// is not: it comes by itself, some time after the rest.
func (l *life) stir(scene pluginapi.Scene, f motion.Forces) {
	now, last := scene.Elapsed, l.last
	calmAt := now + livelyTime
	switch {
	case scene.Thinking && !last.Thinking:
		calmAt = now + ponderTime
	case last.Thinking && !scene.Thinking:
		l.calmAt = min(l.calmAt, calmAt)
	case scene.Expression != last.Expression && scene.Expression != pluginapi.ExpressionNeutral:
	case f.Since == 0, scene.DragX != last.DragX, scene.DragY != last.DragY:
	case (scene.GazeX != last.GazeX || scene.GazeY != last.GazeY) && math.Hypot(scene.GazeX, scene.GazeY) < nearby:
	case f.Voice > 0:
		calmAt = now + livelyTime/2 // the mouth may already have run on past the last word
	default:
		return
	}
	if now >= l.calmAt+settleTime {
		l.wokeAt = now
	}
	l.calmAt = max(l.calmAt, calmAt)
}

// look turns the gaze toward the pointer, and reports whether it has further to go.
func (l *life) look(scene pluginapi.Scene) bool {
	// After a rest, the time since the last frame would close the whole gap at once.
	kept := math.Exp(-float64(min(scene.Elapsed-l.last.Elapsed, motion.Calm)) / float64(gazeLag))
	dx, dy := (l.gaze.x-scene.GazeX)*kept, (l.gaze.y-scene.GazeY)*kept
	if math.Hypot(dx, dy) < 0.08 {
		dx, dy = 0, 0
	}
	l.gaze = point{scene.GazeX + dx, scene.GazeY + dy}
	return dx != 0 || dy != 0
}

// blink reports whether the eyes are shut, and how long until that changes.
func (l *life) blink(now time.Duration) (shut bool, next time.Duration) {
	if now >= l.blinkAt+blinkTime {
		l.blinkAt = now + blinkGap + time.Duration(l.random.Int64N(int64(blinkGap)))
	}
	if now < l.blinkAt {
		return false, l.blinkAt - now
	}
	return true, l.blinkAt + blinkTime - now
}

// ease goes smoothly from 0 to 1 as gone goes from nothing to length.
func ease(gone, length time.Duration) float64 {
	t := max(0, min(1, float64(gone)/float64(length)))
	return t * t * (3 - 2*t)
}
