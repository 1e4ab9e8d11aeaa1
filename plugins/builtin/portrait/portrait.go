// Package portrait draws a character as one picture for each expression. It imports
// nothing of Tomo's but pluginapi and motion.
package portrait

import (
	"fmt"
	"math/rand/v2"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/motion"
)

const (
	fadeTime = 200 * time.Millisecond
	// margin is the share of the canvas's height that is left free, to move into.
	margin = 0.03
)

// Init registers the renderer named "portrait".
func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	reg.Renderer(pluginapi.Renderer{Name: "portrait", Title: "Portrait", IgnoreGaze: true, Draw: new(easel).draw})
	return nil
}

// An easel remembers what is on the screen. It needs no lock, because the host makes one
// call at a time to a plugin.
type easel struct {
	entrance   int
	tracker    *motion.Tracker
	expression string
	picture    string
}

func (e *easel) draw(scene pluginapi.Scene) (pluginapi.Frame, error) {
	who, expression := scene.Character, choose(scene)
	if who.Portraits[expression] == "" {
		return pluginapi.Frame{}, fmt.Errorf("character %q has no portrait to show; add a %q one under portraits in its character.yaml", who.ID, expression)
	}
	if e.tracker == nil || e.entrance != scene.Entrance {
		*e = easel{scene.Entrance, motion.NewTracker(scene), expression, who.Portraits[expression]}
	}
	forces := e.tracker.Follow(scene)
	frame := pluginapi.Frame{Next: forces.Next}
	if expression != e.expression {
		e.expression, e.picture, frame.Fade = expression, pick(who, expression), fadeTime
	}
	layer := pluginapi.Layer{Image: e.picture, Fit: true, Framed: true, Margin: margin * float64(who.Height)}
	if !scene.ReducedMotion {
		layer.Moves = moves(scene, forces)
	}
	frame.Layers = []pluginapi.Layer{layer}
	return frame, nil
}

// moves gives a still picture some life, within its margin.
func moves(scene pluginapi.Scene, f motion.Forces) []pluginapi.Move {
	width, height := float64(scene.Character.Width), float64(scene.Character.Height)
	standing := pluginapi.Move{
		PivotX: width / 2, PivotY: height,
		Widen: 0.03 * f.Bounce, Heighten: -0.05 * f.Bounce, Rotation: 0.6 * f.Recoil,
		Y: -0.012 * height * f.Voice,
	}
	// It shrinks as it swings, so that its corners stay on the canvas.
	shrink := -0.08 * max(f.PullX, -f.PullX)
	if scene.Held {
		shrink -= 0.03
	}
	hanging := pluginapi.Move{PivotX: width / 2, PivotY: height / 2, Widen: shrink, Heighten: shrink, Rotation: 4 * f.PullX}
	return []pluginapi.Move{standing, hanging}
}

// choose returns the expression that suits the scene, among those that the character has.
func choose(scene pluginapi.Scene) string {
	switch portraits := scene.Character.Portraits; {
	case scene.Thinking && portraits[pluginapi.ExpressionThinking] != "":
		return pluginapi.ExpressionThinking
	case portraits[scene.Expression] != "":
		return scene.Expression
	}
	return pluginapi.ExpressionNeutral
}

// pick returns an expression's portrait or one of its variants.
func pick(who pluginapi.Character, expression string) string {
	pictures := append([]string{who.Portraits[expression]}, who.Variants[expression]...)
	return pictures[rand.IntN(len(pictures))]
}
