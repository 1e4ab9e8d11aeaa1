package layered

import (
	"cmp"
	"math"
	"slices"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/motion"
)

const (
	changeTime = 250 * time.Millisecond // from one pose to another
	// pauseTime is the longest silence that is still part of speech.
	pauseTime = 400 * time.Millisecond
)

// A puppet is a rig on the stage.
type puppet struct {
	*rig
	tracker *motion.Tracker
	life    life

	pose      *pose
	from      []share // the mixture of poses that it is leaving
	changedAt time.Duration
	quietAt   time.Duration // when speech is over, if no more comes
}

// A share is a pose's part in a mixture.
type share struct {
	pose   *pose
	weight float64
}

func newPuppet(r *rig, scene pluginapi.Scene) *puppet {
	return &puppet{rig: r, tracker: motion.NewTracker(scene), life: newLife(scene)}
}

func (p *puppet) draw(scene pluginapi.Scene) pluginapi.Frame {
	now, forces := scene.Elapsed, p.tracker.Follow(scene)
	frame := pluginapi.Frame{Next: forces.Next}
	again := func(after time.Duration) {
		if after > 0 {
			frame.Next = min(after, cmp.Or(frame.Next, after))
		}
	}
	strengths, moving := p.life.drive(scene, forces)
	wanted, lasts := p.choose(scene, forces)
	p.turnTo(wanted, scene)
	mixture := p.mixture(now)
	if len(mixture) > 1 {
		again(motion.Brisk)
	} else if moving {
		again(motion.Calm)
	}
	again(lasts)

	shut, untilBlink := p.life.blink(now)
	if slices.ContainsFunc(p.pose.looks, func(l look) bool { return l.blink != "" }) {
		again(untilBlink)
	}
	if forces.Voice > 0 {
		p.quietAt = now + pauseTime
	}
	again(p.quietAt - now)
	frame.Layers = p.layers(mixture, strengths, func(l look) string {
		switch {
		case l.image == "":
		case now < p.quietAt && len(l.talk) > 0:
			return l.talk[max(0, min(len(l.talk)-1, int(math.Sqrt(forces.Voice)*float64(len(l.talk)))))]
		case shut && l.blink != "":
			return l.blink
		}
		return l.image
	})
	return frame
}

// choose returns the pose that suits the scene, and how long it lasts if it is a passing one.
func (p *puppet) choose(scene pluginapi.Scene, f motion.Forces) (*pose, time.Duration) {
	reaction, left := p.reactions[f.Event], reactionTime(f.Event)-f.Since
	switch {
	case reaction != nil && f.Event == motion.Held:
		return reaction, 0
	// A greeting gives way to anything that the character has to show.
	case f.Event == motion.Entrance && (scene.ReducedMotion || scene.Thinking || scene.Expression != pluginapi.ExpressionNeutral):
	case reaction != nil && left > 0:
		return reaction, left
	}
	if thinking := p.expressions[pluginapi.ExpressionThinking]; scene.Thinking && thinking != nil {
		return thinking, 0
	}
	return cmp.Or(p.expressions[scene.Expression], p.expressions[pluginapi.ExpressionNeutral], p.rest), 0
}

func reactionTime(event motion.Event) time.Duration {
	return map[motion.Event]time.Duration{
		motion.Entrance: 1400 * time.Millisecond,
		motion.Poke:     900 * time.Millisecond,
		motion.Landing:  500 * time.Millisecond,
	}[event]
}

func (p *puppet) turnTo(wanted *pose, scene pluginapi.Scene) {
	switch {
	case p.pose == nil || scene.ReducedMotion:
		p.from = nil
	case wanted != p.pose:
		// The first frame is already a step on its way.
		p.from, p.changedAt = p.mixture(scene.Elapsed), scene.Elapsed-motion.Brisk
	}
	p.pose = wanted
}

// mixture returns how much of each pose shows, the one that it is turning to first.
func (p *puppet) mixture(now time.Duration) []share {
	gone := ease(now-p.changedAt, changeTime)
	if p.from == nil || gone == 1 {
		return []share{{p.pose, 1}}
	}
	mixture := []share{{p.pose, gone}}
	for _, s := range p.from {
		if s.pose == p.pose {
			mixture[0].weight += s.weight * (1 - gone)
		} else {
			mixture = append(mixture, share{s.pose, s.weight * (1 - gone)})
		}
	}
	return mixture
}

// layers places each part. picture chooses among a look's pictures.
func (p *puppet) layers(mixture []share, strengths drivers, picture func(look) string) (layers []pluginapi.Layer) {
	moves := make([]pluginapi.Move, len(p.parts))
	for i, part := range p.parts {
		var m movement
		for _, s := range mixture {
			l := &s.pose.looks[i]
			m.add(l.place, s.weight)
			for driver, strength := range strengths {
				m.add(l.moves[driver], s.weight*strength)
			}
		}
		moves[i] = pluginapi.Move{PivotX: part.pivot.x, PivotY: part.pivot.y, Widen: m.wider, Heighten: m.taller, Rotation: m.turn, X: m.x, Y: m.y}
	}
	for i, part := range p.parts {
		layer := pluginapi.Layer{Density: p.density, X: part.at.x, Y: part.at.y}
		for _, link := range part.chain {
			layer.Moves = append(layer.Moves, moves[link])
		}
		show := func(image string, absence float64) {
			// Squaring keeps two pictures nearly solid together, halfway through their fade.
			if layer.Image, layer.Transparency = image, absence*absence; image != "" {
				layers = append(layers, layer)
			}
		}
		coming, going, left := picture(p.pose.looks[i]), "", 0.0
		var most float64
		for _, s := range mixture {
			if image := picture(s.pose.looks[i]); image != coming {
				if left += s.weight; s.weight > most {
					going, most = image, s.weight
				}
			}
		}
		show(going, 1-left)
		show(coming, left)
	}
	return layers
}
