package renderer

import (
	"errors"
	"image"
	"image/color"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tomo/pluginapi"
)

// An audience keeps what a stage presents. Its tests run on synctest's clock.
type audience struct {
	*Stage
	mu       sync.Mutex
	pictures []Picture
}

func watch(t *testing.T, test func(*testing.T, *audience)) {
	synctest.Test(t, func(t *testing.T) {
		a := &audience{}
		a.Stage = NewStage(time.Now, func(p Picture) {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.pictures = append(a.pictures, p)
		}, func(string, error) {})
		defer a.Close()
		test(t, a)
	})
}

func drawnBy(name string, draw func(pluginapi.Scene) (pluginapi.Frame, error)) *Source {
	return &Source{pluginapi.Renderer{Name: name, Draw: draw}, os.DirFS("testdata")}
}

func (a *audience) cast(name string, sources ...*Source) {
	a.Cast(pluginapi.Character{ID: "id", Name: name, Width: 48, Height: 32}, os.DirFS("testdata"), sources...)
}

func (a *audience) castLayers(draw func(pluginapi.Scene) pluginapi.Frame) {
	a.cast("", drawnBy("only", func(s pluginapi.Scene) (pluginapi.Frame, error) { return draw(s), nil }))
}

// during waits, and returns the pictures since it was last called.
func (a *audience) during(d time.Duration) (pictures []Picture) {
	time.Sleep(d)
	synctest.Wait()
	a.mu.Lock()
	defer a.mu.Unlock()
	pictures, a.pictures = a.pictures, nil
	return pictures
}

func frameOf(layers ...pluginapi.Layer) pluginapi.Frame { return pluginapi.Frame{Layers: layers} }

func TestSpeechIsDrawnAtACalmRateAndItsLastLevelShows(t *testing.T) {
	watch(t, func(t *testing.T, a *audience) {
		dot := filled(1, 1, color.White)
		a.castLayers(func(s pluginapi.Scene) pluginapi.Frame { return frameOf(pluginapi.Layer{Pixels: dot, X: s.Speech}) })
		for i := range 100 {
			a.SetSpeech(float64(i+1) / 100)
			time.Sleep(10 * time.Millisecond)
		}
		got := a.during(time.Second)
		if want := int(time.Second / calmTime); len(got) < want || len(got) > want+2 || got[len(got)-1].Frame.Layers[0].X != 1 {
			t.Errorf("a second of speech took %d frames, the last of them %+v", len(got), got[len(got)-1].Frame)
		}
	})
}

func TestUnchangedFrameIsNotPresentedAgain(t *testing.T) {
	watch(t, func(t *testing.T, a *audience) {
		dot := filled(1, 1, color.White)
		a.castLayers(func(pluginapi.Scene) pluginapi.Frame {
			return pluginapi.Frame{Layers: []pluginapi.Layer{{Pixels: dot}}, Next: time.Millisecond}
		})
		if got := a.during(time.Second); len(got) != 1 {
			t.Errorf("there were %d pictures", len(got))
		}
	})
}

func TestAnimatedImageStopsWhileHiddenOrMotionIsReduced(t *testing.T) {
	watch(t, func(t *testing.T, a *audience) {
		a.castLayers(func(pluginapi.Scene) pluginapi.Frame { return frameOf(pluginapi.Layer{Image: "walk.gif"}) })
		expect := func(d time.Duration, want ...string) {
			t.Helper()
			var got []string
			for _, p := range a.during(d) {
				got = append(got, squares(p.Image))
			}
			if !slices.Equal(got, want) {
				t.Errorf("saw %q, want %q", got, want)
			}
		}
		expect(750*time.Millisecond, "r..w", ".g.w", "..bw", "r..w", ".g.w")
		a.SetHidden(true)
		expect(time.Minute)
		a.SetReducedMotion(true)
		a.SetHidden(false)
		expect(time.Minute, "r..w")
	})
}

func TestCrossFadeLeavesNoDarkOrClearPatch(t *testing.T) {
	for _, composited := range []bool{true, false} {
		watch(t, func(t *testing.T, a *audience) {
			red, blue := filled(32, 32, color.RGBA{R: 255, A: 255}), filled(32, 32, color.RGBA{B: 255, A: 255})
			fade := 200 * time.Millisecond
			a.SetComposited(composited)
			a.castLayers(func(s pluginapi.Scene) (frame pluginapi.Frame) {
				if s.Expression == pluginapi.ExpressionNeutral {
					return frameOf(pluginapi.Layer{Pixels: red})
				}
				frame = frameOf(pluginapi.Layer{Pixels: blue, X: 16})
				frame.Fade, fade = fade, 0
				return frame
			})
			a.during(time.Second)
			a.SetExpression("sad")
			pictures, bluest := a.during(time.Minute), uint8(0)
			for _, p := range pictures {
				old, both := p.Image.RGBAAt(8, 8), p.Image.RGBAAt(24, 8)
				if both.A != 255 || both.R+both.B < 253 || both.B <= bluest || old.R != old.A || !composited && old.A%255 != 0 {
					t.Errorf("composited %v: the overlap is %v, and the rest of the old picture %v", composited, both, old)
				}
				bluest = both.B
			}
			if len(pictures) != 5 || bluest != 255 {
				t.Errorf("the fade took %d pictures, and ended %d blue", len(pictures), bluest)
			}
		})
	}
}

func TestEditedCharacterEntersAgainAndANewStandInDoesNot(t *testing.T) {
	watch(t, func(t *testing.T, a *audience) {
		dot := filled(1, 1, color.White)
		draw := func(s pluginapi.Scene) (pluginapi.Frame, error) {
			if s.Character.Name == "broken" {
				return pluginapi.Frame{}, errors.New("no")
			}
			return frameOf(pluginapi.Layer{Pixels: dot, X: float64(s.Entrance)}), nil
		}
		first := drawnBy("first", draw)
		standIn := drawnBy("stand-in", func(pluginapi.Scene) (pluginapi.Frame, error) { return frameOf(), nil })
		expect := func(name string, sources []*Source, want ...string) {
			t.Helper()
			a.cast(name, sources...)
			var got []string
			for _, p := range a.during(time.Second) {
				got = append(got, p.Renderer)
			}
			if !slices.Equal(got, want) {
				t.Errorf("casting %s was drawn by %q, want %q", name, got, want)
			}
		}
		both := []*Source{first, standIn}
		expect("a", both[:1], "first")
		expect("a", both)
		expect("broken", both, "stand-in")
		expect("mended", both, "first")
		a.Reload()
		expect("mended", both, "first")
	})
}

func TestRecycledPictureIsPaintedAfresh(t *testing.T) {
	watch(t, func(t *testing.T, a *audience) {
		spare := filled(48, 32, color.White)
		a.Recycle(spare)
		a.castLayers(func(pluginapi.Scene) pluginapi.Frame { return frameOf() })
		if got := a.during(time.Second)[0].Image; got != spare || !slices.Equal(got.Pix, image.NewRGBA(got.Rect).Pix) {
			t.Error("the spare picture was not used, or not cleared")
		}
	})
}
