package renderer

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tomo/pluginapi"
)

func faces() []string { return []string{"happy", "sad", "开心"} }

func TestOnlyKnownTagsAreTakenOut(t *testing.T) {
	for reply, want := range map[string]string{
		"[happy] Hi. [SAD] Bye.[happy]": "Hi. Bye.",
		"[happy][sad]\nHi":              "Hi",
		"好[开心]的":                        "好的",
		"[1] [sadly] [[sad]] [hap":      "[1] [sadly] [] [hap",
		"[happy](url) [sad] (so)":       "[happy](url) (so)",
		"`[sad]` ``a`[sad]`` [sad]b":    "`[sad]` ``a`[sad]`` b",
		"```\n`\n[sad]\n```\n[sad]b":    "```\n`\n[sad]\n```\nb",
		"~~~\n[sad]\n~~~\n[sad]b":       "~~~\n[sad]\n~~~\nb",
		"Hi~~~ [sad]a `\n[sad]b":        "Hi~~~ a `\nb",
		"moods[happy] = 1":              "moods[happy] = 1",
	} {
		if got := StripTags(reply, faces()); got != want {
			t.Errorf("StripTags(%q) = %q, want %q", reply, got, want)
		}
	}
}

func TestTagsAreReadAlikeHoweverTheReplyIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"[happy]", "[sad]", "[开心]", "[", "]", "sad", " ", "\n", "字", "x", "`", "```", "~~~", "("}
	read := func(pieces []string) (marked []string) {
		reader := TagReader{Expressions: faces()}
		var runs []Run
		for _, piece := range pieces {
			runs = append(runs, reader.Write(piece)...)
		}
		for _, run := range append(runs, reader.Flush()...) {
			for _, r := range run.Text {
				marked = append(marked, run.Expression+string(r))
			}
		}
		return marked
	}
	for range 500 {
		reply := ""
		for range 12 {
			reply += words[random.IntN(len(words))]
		}
		if whole, cut := read([]string{reply}), read(strings.Split(reply, "")); !slices.Equal(whole, cut) {
			t.Fatalf("%q gives %q whole and %q cut", reply, whole, cut)
		}
	}
}

func TestLayerIsPlacedScaledTurnedAndFaded(t *testing.T) {
	bar := image.NewRGBA(image.Rect(0, 0, 20, 10))
	draw.Draw(bar, bar.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	scene := pluginapi.Scene{Character: pluginapi.Character{Width: 100, Height: 100}, Scale: 2}
	for _, c := range []struct {
		layer pluginapi.Layer
		want  image.Rectangle
		alpha uint8
	}{
		{pluginapi.Layer{X: 30, Y: 40}, image.Rect(60, 80, 100, 100), 255},
		{pluginapi.Layer{X: 30, Y: 40, Scale: 2}, image.Rect(40, 70, 120, 110), 255},
		{pluginapi.Layer{X: 30, Y: 40, Rotation: 90, Transparency: 0.8}, image.Rect(70, 70, 90, 110), 51},
		{pluginapi.Layer{Fit: true, Transparency: 0.6}, image.Rect(0, 100, 200, 200), 102},
	} {
		c.layer.Pixels = bar
		canvas, err := newPainter(fstest.MapFS{}).paint(scene, []pluginapi.Layer{c.layer}, fstest.MapFS{})
		if err != nil {
			t.Fatal(err)
		}
		var got image.Rectangle
		for i := range 200 * 200 {
			if x, y := i%200, i/200; canvas.RGBAAt(x, y).A == c.alpha {
				got = got.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if c.layer.Pixels = nil; got != c.want {
			t.Errorf("%+v covers %v, want %v", c.layer, got, c.want)
		}
	}
}

func TestBadLayerIsAnError(t *testing.T) {
	files := fstest.MapFS{"text.png": {Data: []byte("not a picture")}}
	scene := pluginapi.Scene{Character: pluginapi.Character{Width: 16, Height: 16}, Scale: 1}
	dot := image.NewRGBA(image.Rect(0, 0, 1, 1))
	for name, layers := range map[string][]pluginapi.Layer{
		"empty":     {{}},
		"missing":   {{Image: "absent.png"}},
		"not a PNG": {{Image: "text.png"}},
		"NaN":       {{Pixels: dot, X: math.NaN()}},
		"endless":   {{Pixels: image.NewUniform(color.White)}},
		"a lie":     {{Pixels: &image.RGBA{Rect: image.Rect(0, 0, 9, 9), Stride: 36}}},
		"too many":  slices.Repeat([]pluginapi.Layer{{Pixels: dot}}, maxLayers+1),
	} {
		if _, err := newPainter(files).paint(scene, layers, files); err == nil {
			t.Errorf("%s was painted", name)
		}
	}
}
