package blob

import (
	"reflect"
	"slices"
	"testing"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

// The places of parts among the layers.
const (
	leftEye = 3
	mouth   = 5
)

func TestFaceFollowsThePointerTheVoiceAndThought(t *testing.T) {
	h := plugintest.LoadWith(t, ".", plugintest.Options{Renderer: "blob"})
	rest := h.Pose(pluginapi.Scene{}).Layers
	if eye := h.Pose(pluginapi.Scene{GazeX: 1, GazeY: -1}).Layers[leftEye]; eye.X <= rest[leftEye].X || eye.Y >= rest[leftEye].Y {
		t.Errorf("looking up and right moved the eye from %+v to %+v", rest[leftEye], eye)
	}
	if soft, loud := h.Pose(pluginapi.Scene{Speech: 0.2}).Layers, h.Pose(pluginapi.Scene{Speech: 1}).Layers; loud[mouth].Scale <= soft[mouth].Scale {
		t.Error("the mouth is no wider for a louder voice")
	}
	if got := h.Pose(pluginapi.Scene{Thinking: true}).Layers; len(got) != len(rest)+3 {
		t.Errorf("thinking has %d layers, and rest %d", len(got), len(rest))
	}
}

// Pose reports no pixels, so a test of those calls the renderer itself.
func frame(t *testing.T, a *art, scene pluginapi.Scene) pluginapi.Frame {
	t.Helper()
	scene.Character = pluginapi.Character{Width: 160, Height: 160}
	f, err := a.draw(scene)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestOnlyThinkingAsksForMoreFrames(t *testing.T) {
	h := plugintest.LoadWith(t, ".", plugintest.Options{Renderer: "blob"})
	if rest, thinking := h.Pose(pluginapi.Scene{}), h.Pose(pluginapi.Scene{Thinking: true}); rest.Next != 0 || thinking.Next == 0 {
		t.Errorf("Next is %v at rest and %v when thinking", rest.Next, thinking.Next)
	}
}

func TestEachExpressionHasItsOwnFaceAndAnUnknownOneIsNeutral(t *testing.T) {
	a := paint()
	var seen []pluginapi.Frame
	for _, expression := range []string{"neutral", "happy", "sad", "surprised", "sleepy"} {
		f := frame(t, a, pluginapi.Scene{Expression: expression})
		if slices.ContainsFunc(seen, func(other pluginapi.Frame) bool { return reflect.DeepEqual(f, other) }) {
			t.Errorf("%s repeats another face", expression)
		}
		seen = append(seen, f)
	}
	if !reflect.DeepEqual(frame(t, a, pluginapi.Scene{Expression: "smug"}), seen[0]) {
		t.Error("an unknown expression is not neutral")
	}
}
