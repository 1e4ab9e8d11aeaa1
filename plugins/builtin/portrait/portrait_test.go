package portrait_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/portrait"
)

const ms = time.Millisecond

func register(t *testing.T) pluginapi.Renderer {
	t.Helper()
	var renderer pluginapi.Renderer
	reg := pluginapi.NewRegistry(func(surface pluginapi.Surface, value any) {
		if surface != pluginapi.SurfaceRenderer {
			t.Fatalf("contributed to %q, which the manifest does not permit", surface)
		}
		renderer, _ = value.(pluginapi.Renderer)
	})
	if err := portrait.Init(reg, nil); err != nil {
		t.Fatal(err)
	}
	return renderer
}

func scene(expression string, elapsed time.Duration) pluginapi.Scene {
	return pluginapi.Scene{
		Character: pluginapi.Character{ID: "tomo", Portraits: map[string]string{
			"neutral":  "neutral.png",
			"happy":    "happy.png",
			"sad":      "sad.png",
			"thinking": "thinking.png",
		}},
		Expression: expression,
		Elapsed:    elapsed,
	}
}

// play draws the scenes in order on a new renderer and returns the last frame.
func play(t *testing.T, scenes ...pluginapi.Scene) pluginapi.Frame {
	t.Helper()
	renderer := register(t)
	var frame pluginapi.Frame
	for _, s := range scenes {
		var err error
		if frame, err = renderer.Draw(s); err != nil {
			t.Fatal(err)
		}
	}
	return frame
}

func wantStill(t *testing.T, got pluginapi.Frame, image string) {
	t.Helper()
	want := pluginapi.Frame{Layers: []pluginapi.Layer{{Image: image, Fit: true}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("frame = %+v, want %s alone and at rest", got, image)
	}
}

func wantFade(t *testing.T, got pluginapi.Frame, from, to string) {
	t.Helper()
	if len(got.Layers) != 2 || got.Layers[0].Image != from || got.Layers[1].Image != to || got.Next <= 0 {
		t.Fatalf("frame = %+v, want a fade from %s to %s", got, from, to)
	}
}

func TestRegistersARendererThatIgnoresGaze(t *testing.T) {
	if r := register(t); r.Name != "portrait" || !r.IgnoreGaze {
		t.Errorf("renderer = %+v", r)
	}
}

func TestFirstPortraitAppearsAtRest(t *testing.T) {
	wantStill(t, play(t, scene("happy", 0)), "happy.png")
}

func TestUnknownExpressionShowsNeutralWithoutFading(t *testing.T) {
	wantStill(t, play(t, scene("neutral", 0), scene("smug", 10*ms)), "neutral.png")
}

func TestThinkingOutranksTheExpression(t *testing.T) {
	s := scene("happy", 0)
	s.Thinking = true
	wantStill(t, play(t, s), "thinking.png")
}

func TestThinkingWithoutItsPortraitKeepsTheExpression(t *testing.T) {
	s := scene("happy", 0)
	s.Thinking = true
	delete(s.Character.Portraits, "thinking")
	wantStill(t, play(t, s), "happy.png")
}

func TestNoPortraitIsAnErrorThatNamesTheCharacter(t *testing.T) {
	_, err := register(t).Draw(pluginapi.Scene{Character: pluginapi.Character{ID: "ghost"}})
	if err == nil || !strings.Contains(err.Error(), `"ghost" has no portrait`) {
		t.Errorf("err = %v", err)
	}
}

func TestFadeStaysSolidAndComesToRest(t *testing.T) {
	scenes := []pluginapi.Scene{scene("neutral", 0)}
	now, last := time.Second, -2.0
	for now < time.Second+150*ms {
		scenes = append(scenes, scene("happy", now))
		frame := play(t, scenes...)
		wantFade(t, frame, "neutral.png", "happy.png")
		from, to := frame.Layers[0].Transparency, frame.Layers[1].Transparency
		if min(from, to) != 0 || max(from, to) > 1 {
			t.Errorf("at %v the transparencies are %v and %v, want one solid layer", now, from, to)
		}
		if from-to <= last {
			t.Errorf("at %v the fade has not moved on", now)
		}
		now, last = now+frame.Next, from-to
	}
	wantStill(t, play(t, append(scenes, scene("happy", now))...), "happy.png")
}

func TestInterruptedFadeGoesOnFromThePictureThatShowsMore(t *testing.T) {
	early := play(t, scene("neutral", 0), scene("happy", 500*ms), scene("sad", 510*ms))
	wantFade(t, early, "neutral.png", "sad.png")
	late := play(t, scene("neutral", 0), scene("happy", 500*ms), scene("sad", 600*ms))
	wantFade(t, late, "happy.png", "sad.png")
}

func TestChangeThatIsUndoneAtOnceDoesNotFade(t *testing.T) {
	wantStill(t, play(t, scene("neutral", 0), scene("happy", 500*ms), scene("neutral", 510*ms)), "neutral.png")
}

func TestChangeOfCharacterDoesNotFade(t *testing.T) {
	other := scene("sad", 550*ms)
	other.Character.ID = "other"
	wantStill(t, play(t, scene("neutral", 0), scene("happy", 500*ms), other), "sad.png")
}

func TestRetakingTheStageDoesNotFade(t *testing.T) {
	wantStill(t, play(t, scene("neutral", 0), scene("happy", time.Minute), scene("sad", 0)), "sad.png")
}

func TestLouderSpeechLiftsTheFigureHigher(t *testing.T) {
	quiet, loud := scene("neutral", 0), scene("neutral", 0)
	quiet.Speech, loud.Speech = 0.3, 1
	low, high := play(t, quiet).Layers[0].Y, play(t, loud).Layers[0].Y
	if low >= 0 || high >= low || high < -5 {
		t.Errorf("Y is %v when quiet and %v when loud, want a slight lift that grows", low, high)
	}
	wantStill(t, play(t, loud, scene("neutral", 10*ms)), "neutral.png")
}

func TestBothPicturesOfAFadeBobTogether(t *testing.T) {
	speaking := scene("happy", 500*ms)
	speaking.Speech = 1
	frame := play(t, scene("neutral", 0), speaking)
	wantFade(t, frame, "neutral.png", "happy.png")
	if from, to := frame.Layers[0].Y, frame.Layers[1].Y; from != to {
		t.Errorf("Y is %v and %v, want them equal", from, to)
	}
}
