package layered_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"tomo/pluginapi"
	"tomo/plugins/builtin/layered"
)

const owl = `
density: 2
parts:
  - {name: eyes, parent: body, image: open.png, blink: shut.png, at: [10, 20], moves: {gaze_x: {x: 4}}}
  - {name: body, image: body.png, pivot: ["50", 100], moves: {breath: {taller: 0.1}, bounce: {y: 9}, pull_x: {turn: 9}}}
  - {name: beak, parent: eyes, image: 'art\beak.png', talk: [closed.png, ajar.png, wide.png]}
expressions:
  happy: {eyes: {image: glad.png, blink: none}, body: {turn: 10}}
  thinking: {beak: {image: none}}
reactions:
  poke: {like: happy, beak: {image: hoot.png}}
  held: {body: {image: flying.png}}
  landing: {body: {image: crouch.png}}
`

// A perch is a renderer and the scene that it is shown.
type perch struct {
	pluginapi.Scene
	t        testing.TB
	renderer pluginapi.Renderer
	frame    pluginapi.Frame
}

func newPerch(t testing.TB, options string) (*perch, error) {
	p := &perch{t: t}
	p.Expression = "neutral"
	p.Character = pluginapi.Character{Width: 100, Height: 100, Portraits: map[string]string{"neutral": "n.png", "happy": "h.png"}}
	err := yaml.Unmarshal([]byte(options), &p.Character.Options)
	if err == nil {
		err = layered.Init(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) { p.renderer, _ = value.(pluginapi.Renderer) }), nil)
	}
	if err == nil {
		p.frame, err = p.renderer.Draw(p.Scene)
	}
	return p, err
}

func restingOwl(t *testing.T) *perch {
	p, err := newPerch(t, owl)
	if err != nil {
		t.Fatal(err)
	}
	p.play(3 * time.Second)
	return p
}

func (p *perch) draw() {
	var err error
	if p.frame, err = p.renderer.Draw(p.Scene); err != nil {
		p.t.Fatal(err)
	}
}

// play draws now and whenever the renderer asks, for a time, and returns the frames.
func (p *perch) play(length time.Duration) (frames []pluginapi.Frame) {
	end := p.Elapsed + length
	for p.draw(); ; p.draw() {
		if frames = append(frames, p.frame); p.frame.Next == 0 || p.Elapsed+p.frame.Next > end {
			p.Elapsed = end
			return frames
		}
		p.Elapsed += p.frame.Next
	}
}

func images(frame pluginapi.Frame) string {
	var names []string
	for _, layer := range frame.Layers {
		names = append(names, strings.TrimSuffix(layer.Image, ".png"))
	}
	return strings.Join(names, " ")
}

func (p *perch) shows(after time.Duration, want string) {
	p.t.Helper()
	if p.play(after); images(p.frame) != want {
		p.t.Errorf("at %v it shows %q, want %q", p.Elapsed, images(p.frame), want)
	}
}

func TestPartFollowsItsOwnMoveAndThenItsParents(t *testing.T) {
	p := restingOwl(t)
	p.GazeX = -1
	if steps := p.play(time.Second); len(steps) < 3 {
		t.Errorf("the eyes turned in %d frames", len(steps))
	}
	want := pluginapi.Layer{Image: "open.png", Density: 2, X: 10, Y: 20, Moves: []pluginapi.Move{{X: -4}, {PivotX: 50, PivotY: 100}}}
	if got := p.frame.Layers[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("the eyes are %+v, want %+v", got, want)
	}
}

func TestWithinThreeSecondsOfAnythingOnlyTheBlinkGoesOn(t *testing.T) {
	for name, act := range map[string]func(*perch){
		"entrance":   func(p *perch) { p.Entrance++ },
		"poke":       func(p *perch) { p.Pokes++ },
		"drag":       func(p *perch) { p.Held, p.DragX = true, 900; p.play(time.Second); p.Held = false },
		"speech":     func(p *perch) { p.Speech = 1; p.play(time.Second); p.Speech = 0 },
		"thought":    func(p *perch) { p.Thinking = true; p.play(time.Second); p.Thinking = false },
		"long wait":  func(p *perch) { p.Thinking = true; p.play(30 * time.Second) },
		"near gaze":  func(p *perch) { p.GazeX = 0.2 },
		"expression": func(p *perch) { p.Expression = "happy" },
	} {
		p := restingOwl(t)
		act(p)
		if !slices.ContainsFunc(p.play(3*time.Second), func(f pluginapi.Frame) bool { return f.Layers[0].Moves[1].Heighten > 0.05 }) && name != "long wait" {
			t.Errorf("after the %s it did not breathe", name)
		}
		rest, frames := p.frame.Layers[0].Moves, p.play(time.Minute)
		if len(frames) > 31 || slices.ContainsFunc(frames, func(f pluginapi.Frame) bool { return !slices.Equal(f.Layers[0].Moves, rest) }) {
			t.Errorf("the minute after the %s took %d frames, or had movement", name, len(frames))
		}
		blinks := slices.DeleteFunc(frames, func(f pluginapi.Frame) bool { return f.Layers[0].Image != "shut.png" })
		if happy := p.Expression == "happy"; happy != (len(blinks) == 0) {
			t.Errorf("after the %s it blinked %d times", name, len(blinks))
		}
	}
}

func TestPoseChangesSmoothlyEvenWhenInterrupted(t *testing.T) {
	p := restingOwl(t)
	var frames []pluginapi.Frame
	for _, step := range []struct {
		expression string
		length     time.Duration
	}{{"happy", 100 * time.Millisecond}, {"neutral", 50 * time.Millisecond}, {"happy", time.Second}} {
		p.Expression = step.expression
		frames = append(frames, p.play(step.length)...)
	}
	turn := 0.0
	for _, f := range frames {
		next := f.Layers[0].Moves[1].Rotation
		if max(next-turn, turn-next) > 3.5 {
			t.Errorf("the body jumps from %v to %v degrees", turn, next)
		}
		turn = next
	}
	if first, last := images(frames[0]), images(p.frame); turn != 10 || first != "open glad body art/beak" || last != "glad body art/beak" {
		t.Errorf("it went from %q to %q, and %v degrees", first, last, turn)
	}
}

func TestMouthFollowsTheVoiceAndClosesInAPause(t *testing.T) {
	p := restingOwl(t)
	for _, c := range []struct {
		level float64
		want  string
	}{{1, "wide"}, {0.2, "ajar"}, {0, "closed"}} {
		p.Speech = c.level
		p.shows(100*time.Millisecond, "open body "+c.want)
	}
	p.shows(time.Second, "open body art/beak")
}

func TestReactionsAndThinkingOutrankTheExpressionForAWhile(t *testing.T) {
	const moment = 400 * time.Millisecond
	p := restingOwl(t)
	p.Thinking = true
	p.shows(moment, "open body")
	p.Pokes++
	p.shows(moment, "glad body hoot")
	p.Thinking, p.Held = false, true
	p.shows(moment, "open flying art/beak")
	p.Held = false
	p.shows(moment, "open crouch art/beak")
	p.shows(moment, "open body art/beak")
}

func TestReducedMotionChangesPicturesAndMovesNothing(t *testing.T) {
	p := restingOwl(t)
	p.ReducedMotion, p.Held, p.DragX, p.Speech = true, true, 500, 1
	frames := p.play(time.Second)
	for _, f := range frames {
		if images(f) != "open flying wide" || f.Layers[1].Moves[0] != (pluginapi.Move{PivotX: 50, PivotY: 100}) || len(frames) > 3 {
			t.Fatalf("one of %d frames is %+v", len(frames), f)
		}
	}
}

func mistakes() map[string]string {
	return map[string]string{
		"":                                             "renderer_options.parts must list 1 to 32 parts",
		"part: []":                                     `cannot have "part"; it takes density, expressions, parts, reactions`,
		"parts: body":                                  "parts must be a list",
		"parts: [{image: a.png}]":                      "parts (item 1) needs a name",
		"parts: [{name: a}, {name: a}]":                "parts (item 2) needs a name of its own",
		"parts: [{name: a, parent: b}]":                `parts.a.parent cannot be "b"; it may be a`,
		"parts: [{name: a, parent: a}]":                "makes a hang from itself",
		"parts: [{name: a, at: 3}]":                    "parts.a.at must be two numbers",
		"parts: [{name: a, turn: left}]":               "parts.a.turn must be a number",
		"parts: [{name: a, x: .nan}]":                  "parts.a.x must be a number",
		"parts: [{name: a, image: [b]}]":               "parts.a.image must be the name of a picture",
		"parts: [{name: a, moves: {b: }}]":             `parts.a.moves cannot have "b"; it takes bounce, breath,`,
		"{density: 0, parts: [{name: a}]}":             "density must be between",
		"{parts: [{name: a}], expressions: {hapy: }}":  `cannot have "hapy"; it takes happy, neutral, thinking`,
		"{parts: [{name: a}], reactions: {poke: 1}}":   `reactions.poke must hold "key: value" pairs`,
		strings.Replace(owl, "like: h", "like: ", 1):   `reactions.poke.like cannot be "appy"`,
		strings.Replace(owl, "{beak: {", "{bek: {", 1): `expressions.thinking cannot have "bek"; it takes beak, body, eyes`,
	}
}

func TestMistakeInTheOptionsIsNamedWithItsPlace(t *testing.T) {
	for options, want := range mistakes() {
		if _, err := newPerch(t, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", options, err, want)
		}
	}
}

func FuzzOptions(f *testing.F) {
	f.Add(owl)
	for options := range mistakes() {
		f.Add(options)
	}
	f.Fuzz(func(t *testing.T, options string) {
		if p, err := newPerch(t, options); err == nil {
			p.Expression, p.Speech, p.Pokes = "happy", 1, 1
			if p.draw(); len(p.frame.Layers) > 64 {
				t.Errorf("there are %d layers", len(p.frame.Layers))
			}
		}
	})
}
