package renderer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"tomo/pluginapi"
)

const (
	maxLayers  = 64
	spriteRoom = 64 << 20 // bytes of decoded images to keep
)

// A painter composes layers. It keeps each file decoded and at its final size,
// so that a frame is mostly copying.
type painter struct {
	files   fs.FS
	sprites map[spriteKey]*image.RGBA
	held    int
}

type spriteKey struct {
	name   string
	fit    bool
	canvas image.Point
}

func newPainter(files fs.FS) *painter {
	return &painter{files: files, sprites: map[spriteKey]*image.RGBA{}}
}

func newCanvas(scene pluginapi.Scene) *image.RGBA {
	return image.NewRGBA(scaled(image.Pt(scene.Character.Width, scene.Character.Height), scene.Scale))
}

func scaled(size image.Point, by float64) image.Rectangle {
	return image.Rect(0, 0, max(1, round(float64(size.X)*by)), max(1, round(float64(size.Y)*by)))
}

func round(f float64) int { return int(math.Round(f)) }

func (p *painter) paint(scene pluginapi.Scene, layers []pluginapi.Layer, pluginFiles fs.FS) (canvas *image.RGBA, err error) {
	if len(layers) > maxLayers {
		return nil, fmt.Errorf("the frame has %d layers, and the limit is %d", len(layers), maxLayers)
	}
	// Pixels is a plugin's value, and may not be the image that it claims to be.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("a layer cannot be painted: %v", r)
		}
	}()
	canvas = newCanvas(scene)
	for _, layer := range layers {
		if sum := layer.X + layer.Y + layer.Scale + layer.Rotation + layer.Transparency; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, errors.New("a layer holds a number that is not finite")
		}
		sprite, err := p.sprite(layer, canvas.Rect.Size(), scene.Scale, pluginFiles)
		if err != nil {
			return nil, err
		}
		place(canvas, sprite, layer, scene.Scale)
	}
	return canvas, nil
}

func place(canvas, sprite *image.RGBA, layer pluginapi.Layer, scale float64) {
	size := sprite.Rect.Size()
	x, y := layer.X*scale, layer.Y*scale
	if layer.Fit {
		x, y = x+float64((canvas.Rect.Dx()-size.X)/2), y+float64(canvas.Rect.Dy()-size.Y)
	}
	var mask image.Image
	if layer.Transparency > 0 {
		mask = image.NewUniform(color.Alpha{A: uint8(round(255 * max(0, 1-layer.Transparency)))})
	}
	grow := cmp.Or(layer.Scale, 1)
	if grow == 1 && layer.Rotation == 0 {
		draw.DrawMask(canvas, sprite.Rect.Add(image.Pt(round(x), round(y))), sprite, image.Point{}, mask, image.Point{}, draw.Over)
		return
	}
	sin, cos := math.Sincos(layer.Rotation * math.Pi / 180)
	sin, cos = sin*grow, cos*grow
	cx, cy := float64(size.X)/2, float64(size.Y)/2
	draw.ApproxBiLinear.Transform(canvas, f64.Aff3{
		cos, -sin, x + cx - cos*cx + sin*cy,
		sin, cos, y + cy - sin*cx - cos*cy,
	}, sprite, sprite.Rect, draw.Over, &draw.Options{SrcMask: mask})
}

// sprite returns a layer's image in screen pixels.
func (p *painter) sprite(layer pluginapi.Layer, canvas image.Point, scale float64, pluginFiles fs.FS) (*image.RGBA, error) {
	key := spriteKey{layer.Image, layer.Fit, canvas}
	if sprite, ok := p.sprites[key]; ok {
		return sprite, nil
	}
	source := layer.Pixels
	if layer.Image != "" {
		var err error
		if source, err = Decode(layer.Image, p.files, pluginFiles); err != nil {
			return nil, err
		}
	}
	if source == nil {
		return nil, errors.New("a layer has neither Image nor Pixels")
	}
	size := source.Bounds().Size()
	if err := checkSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if layer.Fit {
		scale = min(float64(canvas.X)/float64(size.X), float64(canvas.Y)/float64(size.Y))
	}
	sprite := resize(source, scaled(size, scale))
	if layer.Image != "" {
		if p.held += len(sprite.Pix); p.held > spriteRoom {
			clear(p.sprites)
			p.held = len(sprite.Pix)
		}
		p.sprites[key] = sprite
	}
	return sprite, nil
}

func resize(source image.Image, to image.Rectangle) *image.RGBA {
	// The scalers have a fast path for RGBA and none for palettes.
	plain := image.NewRGBA(image.Rectangle{Max: source.Bounds().Size()})
	draw.Draw(plain, plain.Rect, source, source.Bounds().Min, draw.Src)
	if plain.Rect == to {
		return plain
	}
	// The quick scaler reads four pixels for each that it writes.
	scaler := draw.ApproxBiLinear
	if plain.Rect.Dx() > 2*to.Dx() {
		scaler = draw.BiLinear
	}
	out := image.NewRGBA(to)
	scaler.Scale(out, to, plain, plain.Rect, draw.Src, nil)
	return out
}
