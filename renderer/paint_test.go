package renderer

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"tomo/pluginapi"
)

func filled(width, height int, c color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// painted draws layers on a canvas of 100 units a side, at two pixels to a unit.
func painted(files fstest.MapFS, layers ...pluginapi.Layer) (*image.RGBA, error) {
	scene := pluginapi.Scene{Character: pluginapi.Character{Width: 100, Height: 100}, Scale: 2}
	canvas := image.NewRGBA(canvasBounds(scene))
	_, err := newPainter(files).paint(canvas, scene, layers, files)
	return canvas, err
}

func mustPaint(t *testing.T, layers ...pluginapi.Layer) *image.RGBA {
	t.Helper()
	canvas, err := painted(nil, layers...)
	if err != nil {
		t.Fatal(err)
	}
	return canvas
}

func TestLayerIsPlacedScaledTurnedMovedAndFaded(t *testing.T) {
	hinge := pluginapi.Move{PivotX: 30, PivotY: 40, Rotation: 90}
	for _, c := range []struct {
		layer pluginapi.Layer
		want  image.Rectangle
		alpha uint8
	}{
		{pluginapi.Layer{X: 30, Y: 40}, image.Rect(60, 80, 100, 100), 255},
		{pluginapi.Layer{X: 30, Y: 40, Density: 2}, image.Rect(60, 80, 80, 90), 255},
		{pluginapi.Layer{X: 30, Y: 40, Density: 10}, image.Rect(60, 80, 64, 82), 255},
		{pluginapi.Layer{X: 30, Y: 40, Scale: 2}, image.Rect(40, 70, 120, 110), 255},
		{pluginapi.Layer{X: 30, Y: 40, Rotation: 90, Transparency: 0.8}, image.Rect(70, 70, 90, 110), 50},
		{pluginapi.Layer{X: 30, Y: 40, Moves: []pluginapi.Move{hinge}}, image.Rect(40, 80, 60, 120), 255},
		{pluginapi.Layer{X: 30, Y: 40, Moves: []pluginapi.Move{{PivotX: 30, Widen: 1, X: 5}, hinge}}, image.Rect(40, 90, 60, 170), 255},
		{pluginapi.Layer{X: 90, Y: -5}, image.Rect(180, 0, 200, 10), 255},
		{pluginapi.Layer{Fit: true, Transparency: 0.6}, image.Rect(0, 100, 200, 200), 101},
		{pluginapi.Layer{Fit: true, Margin: 10}, image.Rect(20, 120, 180, 200), 255},
	} {
		c.layer.Pixels = filled(20, 10, color.White)
		canvas := mustPaint(t, c.layer)
		var got image.Rectangle
		var most uint8
		for i := range 200 * 200 {
			x, y := i%200, i/200
			alpha := canvas.RGBAAt(x, y).A
			if most = max(most, alpha); alpha > c.alpha/2 {
				got = got.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if c.layer.Pixels = nil; got != c.want || most != c.alpha {
			t.Errorf("%+v covers %v with alpha %d, want %v and %d", c.layer, got, most, c.want, c.alpha)
		}
	}
}

func TestSolidStaysSolidUnderAnyTransparency(t *testing.T) {
	under, over := filled(100, 100, color.White), filled(100, 100, color.Black)
	for step := range 20 {
		canvas := mustPaint(t, pluginapi.Layer{Pixels: under}, pluginapi.Layer{Pixels: over, Transparency: float64(step) / 20, Rotation: 3})
		if got, want := canvas.RGBAAt(100, 100), 255*step/20; got.A != 255 || math.Abs(float64(int(got.R)-want)) > 2 {
			t.Errorf("black at %d/20 transparency over white gives %v", step, got)
		}
	}
}

func TestFineDetailShrinksToGreyAndNotToStripes(t *testing.T) {
	stripes := filled(1100, 1100, color.White)
	for x := 0; x < 1100; x += 2 {
		draw.Draw(stripes, image.Rect(x, 0, x+1, 1100), image.Black, image.Point{}, draw.Src)
	}
	canvas := mustPaint(t, pluginapi.Layer{Pixels: stripes, Fit: true})
	for x := 5; x < 195; x++ {
		if grey := canvas.RGBAAt(x, 100).R; grey < 120 || grey > 135 {
			t.Fatalf("the pixel at %d is %d", x, grey)
		}
	}
}

func TestOnlyAnOpaqueRectangleIsFramed(t *testing.T) {
	blue := color.RGBA{B: 255, A: 255}
	card := mustPaint(t, pluginapi.Layer{Pixels: filled(400, 400, blue), Fit: true, Framed: true})
	if corner, rim, middle := card.RGBAAt(2, 2), card.RGBAAt(4, 100), card.RGBAAt(100, 100); corner.A != 0 || rim.R < 240 || middle != blue {
		t.Errorf("the corner is %v, the rim %v and the middle %v", corner, rim, middle)
	}
	bust := filled(200, 200, blue)
	bust.SetRGBA(0, 0, color.RGBA{})
	if got := mustPaint(t, pluginapi.Layer{Pixels: bust, Fit: true, Framed: true}); !slices.Equal(got.Pix, bust.Pix) {
		t.Error("a picture with a clear corner was changed")
	}
}

func TestBadLayerIsAnError(t *testing.T) {
	files := fstest.MapFS{"text.png": {Data: []byte("not a picture")}}
	dot := filled(1, 1, color.White)
	for name, layers := range map[string][]pluginapi.Layer{
		"empty":        {{}},
		"missing":      {{Image: "absent.png"}},
		"not a PNG":    {{Image: "text.png"}},
		"NaN":          {{Pixels: dot, X: math.NaN()}},
		"endless move": {{Pixels: dot, Moves: []pluginapi.Move{{Widen: math.Inf(1)}}}},
		"bad density":  {{Pixels: dot, Density: -1}},
		"endless":      {{Pixels: image.NewUniform(color.White)}},
		"a lie":        {{Pixels: &image.RGBA{Rect: image.Rect(0, 0, 9, 9), Stride: 36}}},
		"too many":     slices.Repeat([]pluginapi.Layer{{Pixels: dot}}, maxLayers+1),
	} {
		if _, err := painted(files, layers...); err == nil {
			t.Errorf("%s was painted", name)
		}
	}
}
