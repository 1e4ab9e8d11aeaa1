package portrait_test

import (
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/portrait"
)

// A sitting is a renderer and the scene that it is shown.
type sitting struct {
	pluginapi.Scene
	t        *testing.T
	renderer pluginapi.Renderer
}

func sit(t *testing.T) *sitting {
	s := &sitting{t: t}
	s.Character = pluginapi.Character{ID: "tomo", Width: 200, Height: 200, Portraits: map[string]string{
		"neutral": "neutral.png", "happy": "happy.png", "thinking": "thinking.png",
	}}
	if err := portrait.Init(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) { s.renderer, _ = value.(pluginapi.Renderer) }), nil); err != nil {
		t.Fatal(err)
	}
	s.after(0)
	return s
}

func (s *sitting) after(d time.Duration) pluginapi.Frame {
	s.t.Helper()
	s.Elapsed += d
	frame, err := s.renderer.Draw(s.Scene)
	if err != nil {
		s.t.Fatal(err)
	}
	return frame
}

func (s *sitting) shows(image string, fading bool) {
	s.t.Helper()
	if frame := s.after(time.Second); frame.Layers[0].Image != image || (frame.Fade > 0) != fading || frame.Next != 0 {
		s.t.Errorf("frame = %+v, want %s at rest, with fading %v", frame, image, fading)
	}
}

func moved(frame pluginapi.Frame) bool {
	for _, m := range frame.Layers[0].Moves {
		if m != (pluginapi.Move{PivotX: m.PivotX, PivotY: m.PivotY}) {
			return true
		}
	}
	return false
}

func TestChangeOfExpressionFadesOnceAndAnUnknownOneIsNeutral(t *testing.T) {
	s := sit(t)
	s.Expression = "smug"
	s.shows("neutral.png", false)
	s.Expression = "happy"
	s.shows("happy.png", true)
	s.shows("happy.png", false)
}

func TestThinkingOutranksTheExpressionIfItHasAPortrait(t *testing.T) {
	s := sit(t)
	s.Expression, s.Thinking = "happy", true
	s.shows("thinking.png", true)
	delete(s.Character.Portraits, "thinking")
	s.shows("happy.png", true)
}

func TestNewEntranceDoesNotFade(t *testing.T) {
	s := sit(t)
	s.Expression, s.Entrance, s.Pokes = "happy", 2, 5
	s.shows("happy.png", false)
}

func TestEachVariantGetsItsTurnAndStaysWhileTheExpressionDoes(t *testing.T) {
	s := sit(t)
	s.Character.Variants = map[string][]string{"happy": {"happy-1.png", "happy-2.png"}}
	seen := map[string]bool{}
	for range 200 {
		s.Expression = "happy"
		image := s.after(time.Second).Layers[0].Image
		seen[image] = true
		s.shows(image, false)
		s.Expression = "neutral"
		s.shows("neutral.png", true)
	}
	if len(seen) != 3 {
		t.Errorf("saw %v", seen)
	}
}

func TestNoPortraitIsAnErrorThatNamesTheCharacter(t *testing.T) {
	_, err := sit(t).renderer.Draw(pluginapi.Scene{Character: pluginapi.Character{ID: "ghost"}})
	if err == nil || !strings.Contains(err.Error(), `"ghost" has no portrait`) {
		t.Errorf("err = %v", err)
	}
}

func TestPictureMovesAndComesToRestUnlessMotionIsReduced(t *testing.T) {
	for name, act := range map[string]func(*sitting){
		"poke":    func(s *sitting) { s.Pokes++ },
		"drag":    func(s *sitting) { s.Held, s.DragX = true, 80 },
		"speech":  func(s *sitting) { s.Speech = 1 },
		"talking": func(s *sitting) { s.Talking = true },
	} {
		for _, reduced := range []bool{false, true} {
			s := sit(t)
			s.ReducedMotion = reduced
			if act(s); moved(s.after(50*time.Millisecond)) == reduced {
				t.Errorf("%s: with reduced motion %v, moved is the same", name, reduced)
			}
			s.Held, s.Speech, s.Talking = false, 0, false
			s.after(time.Second)
			if frame := s.after(time.Second); moved(frame) || frame.Next != 0 {
				t.Errorf("%s: two seconds on, the frame is %+v", name, frame)
			}
		}
	}
}
