// Package likeness_test puts the default character on a real stage, with the built-in
// renderers, and looks at the pixels.
package likeness_test

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"tomo/app/character"
	"tomo/assets"
	"tomo/pluginapi"
	"tomo/plugins/builtin/layered"
	"tomo/plugins/builtin/portrait"
	"tomo/renderer"
)

var update = flag.Bool("update", false, "rewrite the default character's portraits from its layers")

// A studio is a stage whose clock moves only when it is told to.
type studio struct {
	*testing.T
	*renderer.Stage
	who     character.Character
	elapsed atomic.Int64
	picture atomic.Pointer[renderer.Picture]
}

func newStudio(t *testing.T, init func(*pluginapi.Registry, pluginapi.PluginContext) error) *studio {
	s := &studio{T: t}
	source := &renderer.Source{Files: assets.Character()}
	s.must(init(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) { source.Renderer, _ = value.(pluginapi.Renderer) }), nil))
	var err error
	s.who, err = character.Shelf{Builtin: assets.Character()}.Default()
	s.must(err)
	s.Stage = renderer.NewStage(
		func() time.Time { return time.Unix(0, s.elapsed.Load()) },
		func(p renderer.Picture) { s.picture.Store(&p) },
		func(_ string, err error) { t.Error(err) })
	t.Cleanup(s.Close)
	s.Cast(s.who.ForRenderer(), s.who.Files, source)
	s.Flush()
	return s
}

func (s *studio) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// after returns the picture once some time has passed.
func (s *studio) after(d time.Duration) *image.RGBA {
	s.Flush()
	s.elapsed.Add(int64(d))
	s.Flush()
	return s.picture.Load().Image
}

func (s *studio) save(file string, picture image.Image) {
	var data bytes.Buffer
	s.must(png.Encode(&data, picture))
	s.must(os.WriteFile(file, data.Bytes(), 0o600))
}

// snap saves pictures side by side, if TOMO_TEST_SHOTS names a folder for them.
func (s *studio) snap(name string, strip []*image.RGBA) {
	dir := os.Getenv("TOMO_TEST_SHOTS")
	if dir == "" {
		return
	}
	size := strip[0].Rect.Size()
	sheet := image.NewRGBA(image.Rect(0, 0, size.X*len(strip), size.Y))
	for i, picture := range strip {
		draw.Draw(sheet, picture.Rect.Add(image.Pt(i*size.X, 0)), picture, image.Point{}, draw.Src)
	}
	s.save(filepath.Join(dir, "likeness-"+name+".png"), sheet)
}

// unlike counts the pixels that differ by more than a palette's rounding.
func unlike(a *image.RGBA, b image.Image) (count int) {
	other := image.NewRGBA(a.Rect)
	draw.Draw(other, other.Rect, b, image.Point{}, draw.Src)
	for i := 0; i < len(a.Pix); i += 4 {
		for j := i; j < i+4; j++ {
			if max(a.Pix[j], other.Pix[j])-min(a.Pix[j], other.Pix[j]) > 48 {
				count++
				break
			}
		}
	}
	return count
}

// spill counts the solid pixels on the top and the sides of the canvas.
func spill(picture *image.RGBA) (count int) {
	inside := image.Rect(1, 1, picture.Rect.Dx()-1, picture.Rect.Dy())
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i+3] > 0xc0 && !image.Pt(i%picture.Stride/4, i/picture.Stride).In(inside) {
			count++
		}
	}
	return count
}

func TestPortraitsAreTheLayersAtRestAndAllDiffer(t *testing.T) {
	s := newStudio(t, layered.Init)
	s.SetScale(2)
	s.SetReducedMotion(true)
	var seen []*image.RGBA
	for _, expression := range s.who.Expressions() {
		s.SetExpression(expression)
		got, file := s.after(0), s.who.Portraits[expression]
		for _, other := range seen {
			if unlike(got, other) < 2000 {
				t.Errorf("%s is much like another expression", expression)
			}
		}
		if seen = append(seen, got); *update {
			s.save(filepath.Join("../../assets/character", file), got)
			continue
		}
		want, err := renderer.Decode(file, s.who.Files)
		s.must(err)
		if n := unlike(got, want); n > 100 {
			t.Errorf("%s differs from the layers in %d pixels; run assets/art/render.sh", file, n)
		}
	}
	if len(seen) < 8 {
		t.Errorf("there are %d expressions", len(seen))
	}
}

func TestEveryMovementShowsAndStaysOnTheCanvas(t *testing.T) {
	for name, init := range map[string]func(*pluginapi.Registry, pluginapi.PluginContext) error{"layered": layered.Init, "portrait": portrait.Init} {
		s := newStudio(t, init)
		check := func(act string, start func(), each func(frame int)) {
			s.after(3 * time.Second)
			before := s.after(time.Second)
			start()
			var strip []*image.RGBA
			moved := 0
			for frame := range 8 {
				each(frame)
				picture := s.after(70 * time.Millisecond)
				if n := spill(picture); n > 0 {
					t.Errorf("%s, %s: frame %d has %d pixels on the canvas's edge", name, act, frame, n)
				}
				strip, moved = append(strip, picture), max(moved, unlike(before, picture))
			}
			if s.snap(name+"-"+act, strip); moved < 100 {
				t.Errorf("%s, %s: only %d pixels changed", name, act, moved)
			}
		}
		nothing := func(int) {}
		check("speech", func() {}, func(frame int) { s.SetSpeech(float64(frame*3%8) / 7) })
		s.SetSpeech(0)
		check("poke", func() { s.Poke(60, 100) }, nothing)
		check("drag", func() {}, func(frame int) { s.SetHeld(true, float64(120-240*(frame/4)), 0) })
		check("landing", func() { s.SetHeld(false, 0, 0) }, nothing)
		for _, expression := range s.who.Expressions() {
			check(expression, func() { s.SetExpression(expression) }, func(frame int) { s.SetGaze(float64(frame/4*2-1), -1) })
		}
	}
}
