// Package motion turns what is done to a character into smooth movement, for the
// built-in renderers. It imports nothing of Tomo's but pluginapi.
package motion

import (
	"math"
	"time"

	"tomo/pluginapi"
)

// The time between frames, which is what decides the cost of moving.
const (
	Calm  = time.Second / 15 // for what goes on and on
	Brisk = time.Second / 25 // for what is over in a moment
)

const (
	bounceTime = 650 * time.Millisecond
	// fullPull is the speed of a drag that pulls a character most of the way, in canvas
	// units a second, and pullLag how long the character takes to feel it.
	fullPull = 600
	pullLag  = 180 * time.Millisecond
)

// An Event is something that happens to a character.
type Event string

// The events, by the names that character files know.
const (
	Entrance Event = "entrance"
	Poke     Event = "poke"
	Held     Event = "held"
	Landing  Event = "landing"
)

// Forces are what moves a character at one moment. The numbers run from -1 to 1, and are
// zero at rest.
type Forces struct {
	Event Event         // the last
	Since time.Duration // it happened

	Bounce       float64 // a squash and then a stretch, dying away, after a poke or a landing
	Recoil       float64 // Bounce, to the side away from the poke
	PullX, PullY float64 // the way that the character is being dragged
	Voice        float64 // how far the mouth is open

	// Next is how soon they need another frame, or zero.
	Next time.Duration
}

// A Tracker follows the scenes of one entrance.
type Tracker struct {
	last         pluginapi.Scene
	event        Event
	eventAt      time.Duration
	side         float64
	pullX, pullY float64
}

// NewTracker starts from a scene, in which nothing counts as having just happened.
func NewTracker(scene pluginapi.Scene) *Tracker {
	scene.Held = false
	return &Tracker{last: scene, event: Entrance, eventAt: scene.Elapsed}
}

// Follow takes the next scene.
func (t *Tracker) Follow(scene pluginapi.Scene) Forces {
	t.notice(scene)
	t.pull(scene)
	t.last = scene
	f := Forces{Event: t.event, Since: scene.Elapsed - t.eventAt, Voice: scene.Speech}
	if scene.ReducedMotion {
		return f
	}
	if scene.Talking && scene.Speech == 0 {
		f.Voice, f.Next = babble(scene.Elapsed), Calm
	}
	if t.pullX != 0 || t.pullY != 0 {
		f.PullX, f.PullY, f.Next = math.Tanh(t.pullX), math.Tanh(t.pullY), Calm
	}
	if (t.event == Poke || t.event == Landing) && f.Since < bounceTime {
		gone := float64(f.Since) / float64(bounceTime)
		f.Bounce, f.Next = (1-gone)*(1-gone)*math.Sin(1+4*math.Pi*gone), Brisk
		f.Recoil = f.Bounce * t.side
	}
	return f
}

func (t *Tracker) notice(scene pluginapi.Scene) {
	switch {
	case scene.Held && !t.last.Held:
		t.event, t.last.DragX, t.last.DragY = Held, 0, 0
	case !scene.Held && t.last.Held:
		t.event, t.side = Landing, 0
	case !scene.Held && scene.Pokes != t.last.Pokes:
		t.event, t.side = Poke, max(-1, min(1, 2-4*scene.PokeX/float64(scene.Character.Width)))
	default:
		return
	}
	t.eventAt = scene.Elapsed
}

// pull lets each movement add to a pull that leaks away, which smooths a jerky hand.
func (t *Tracker) pull(scene pluginapi.Scene) {
	kept := math.Exp(-float64(scene.Elapsed-t.last.Elapsed) / float64(pullLag))
	t.pullX = t.pullX*kept + (scene.DragX-t.last.DragX)/(fullPull*pullLag.Seconds())
	t.pullY = t.pullY*kept + (scene.DragY-t.last.DragY)/(fullPull*pullLag.Seconds())
	if math.Hypot(t.pullX, t.pullY) < 0.02 {
		t.pullX, t.pullY = 0, 0
	}
}

// babble is a loudness that rises and falls as syllables do.
func babble(now time.Duration) float64 {
	t := now.Seconds()
	return max(0, 0.3+0.35*math.Sin(23*t)+0.15*math.Sin(9*t))
}
