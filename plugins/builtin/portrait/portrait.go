// Package portrait draws a character as one still picture for each expression.
// It imports nothing of Tomo's but pluginapi.
package portrait

import (
	"cmp"
	"fmt"
	"time"

	"tomo/pluginapi"
)

const (
	expressionThinking = "thinking"

	fadeTime  = 150 * time.Millisecond
	frameTime = time.Second / 30
	// bobHeight is how far the loudest speech lifts the figure, in canvas units.
	bobHeight = 3
)

// Init registers the renderer named "portrait".
func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	reg.Renderer(pluginapi.Renderer{
		Name:       "portrait",
		Title:      "Portrait",
		IgnoreGaze: true,
		Draw:       new(stage).draw,
	})
	return nil
}

// A stage remembers what is on the screen, so that a change can fade from it.
// It needs no lock, because the host makes one call at a time to a plugin.
type stage struct {
	character string
	picture   string
	leaving   string // the picture that is fading out, if any
	changedAt time.Duration
	drawnAt   time.Duration
}

func (s *stage) draw(scene pluginapi.Scene) (pluginapi.Frame, error) {
	picture, err := choose(scene)
	if err != nil {
		return pluginapi.Frame{}, err
	}
	s.advance(scene, picture)

	layer := func(image string, transparency float64) pluginapi.Layer {
		return pluginapi.Layer{Image: image, Fit: true, Y: -bobHeight * scene.Speech, Transparency: transparency}
	}
	if s.leaving == "" {
		return pluginapi.Frame{Layers: []pluginapi.Layer{layer(s.picture, 0)}}, nil
	}
	// Two half-transparent layers let the desktop through, so the new picture
	// turns solid before the old one starts to go.
	progress := float64(scene.Elapsed-s.changedAt) / float64(fadeTime)
	return pluginapi.Frame{
		Layers: []pluginapi.Layer{
			layer(s.leaving, max(0, 2*progress-1)),
			layer(s.picture, max(0, 1-2*progress)),
		},
		Next: frameTime,
	}, nil
}

// advance brings the stage up to the scene's time, starting or ending a fade.
func (s *stage) advance(scene pluginapi.Scene, picture string) {
	now := scene.Elapsed
	if now-s.changedAt >= fadeTime {
		s.leaving = ""
	}
	switch {
	// Elapsed starts again when the renderer retakes the stage, and by then its
	// last picture is no longer on the screen.
	case scene.Character.ID != s.character, now < s.drawnAt:
		s.leaving = ""
	case picture == s.picture:
	// An interrupted fade goes on from whichever picture shows more. For its
	// first quarter, that is still the old one.
	case s.leaving != "" && now-s.changedAt < fadeTime/4:
		if picture == s.leaving {
			s.leaving = ""
		}
	default:
		s.leaving, s.changedAt = s.picture, now
	}
	s.character, s.picture, s.drawnAt = scene.Character.ID, picture, now
}

// choose returns the portrait that suits the scene.
func choose(scene pluginapi.Scene) (string, error) {
	portraits := scene.Character.Portraits
	if picture := portraits[expressionThinking]; scene.Thinking && picture != "" {
		return picture, nil
	}
	picture := cmp.Or(portraits[scene.Expression], portraits[pluginapi.ExpressionNeutral])
	if picture == "" {
		return "", fmt.Errorf("character %q has no portrait to show; add a %q one under portraits in its character.yaml",
			scene.Character.ID, pluginapi.ExpressionNeutral)
	}
	return picture, nil
}
