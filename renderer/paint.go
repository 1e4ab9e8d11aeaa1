package renderer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"math"
	"time"

	"tomo/pluginapi"
)

const (
	maxLayers  = 64
	spriteRoom = 64 << 20 // bytes of sprites to keep that are not on the screen
)

// A painter composes layers. It keeps each picture decoded and near its final size.
type painter struct {
	files  fs.FS
	films  map[filmKey]*film
	frames int // how many it has painted
}

type filmKey struct {
	name   string
	pixels *image.RGBA
	cut    cut
}

func newPainter(files fs.FS) *painter {
	return &painter{files: files, films: map[filmKey]*film{}}
}

func canvasBounds(scene pluginapi.Scene) image.Rectangle {
	return scaled(image.Pt(scene.Character.Width, scene.Character.Height), scene.Scale)
}

func scaled(size image.Point, by float64) image.Rectangle {
	return image.Rect(0, 0, max(1, round(float64(size.X)*by)), max(1, round(float64(size.Y)*by)))
}

func round(f float64) int { return int(math.Round(f)) }

// paint draws on a clear canvas, and returns how soon an animated image changes, if any does.
func (p *painter) paint(canvas *image.RGBA, scene pluginapi.Scene, layers []pluginapi.Layer, pluginFiles fs.FS) (next time.Duration, err error) {
	if len(layers) > maxLayers {
		return 0, fmt.Errorf("the frame has %d layers, and the limit is %d", len(layers), maxLayers)
	}
	// Pixels is a plugin's value, and may not be the image that it claims to be.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("a layer cannot be painted: %v", r)
		}
	}()
	p.frames++
	for _, layer := range layers {
		if !(layer.Density >= 0 && layer.Margin >= 0) {
			return 0, errors.New("a layer's Density and Margin must be zero or more")
		}
		f, err := p.film(layer, cutFor(layer, scene), pluginFiles)
		if err != nil {
			return 0, err
		}
		if f.used == 0 || f.used < p.frames-1 || scene.ReducedMotion {
			f.began = scene.Elapsed
		}
		f.used = p.frames
		s, stays, err := f.at(max(0, scene.Elapsed-f.began))
		if err != nil {
			return 0, inPicture(layer.Image, err)
		}
		if !scene.ReducedMotion {
			next = sooner(next, stays)
		}
		to := place(s, layer, canvas.Rect.Size(), scene.Scale)
		if !to.finite() || math.IsNaN(layer.Transparency) {
			return 0, errors.New("a layer holds a number that is not finite")
		}
		stamp(canvas, s, to, share(1-layer.Transparency))
	}
	p.forget()
	return next, nil
}

// sooner returns the shorter of two waits, where zero is for ever.
func sooner(a, b time.Duration) time.Duration {
	if a <= 0 || b > 0 && b < a {
		return b
	}
	return a
}

func cutFor(layer pluginapi.Layer, scene pluginapi.Scene) cut {
	c := cut{density: cmp.Or(layer.Density, 1), scale: scene.Scale, framed: layer.Framed}
	if layer.Fit {
		canvas, margin := canvasBounds(scene), round(layer.Margin*scene.Scale)
		c.fit = image.Pt(max(1, canvas.Dx()-2*margin), max(1, canvas.Dy()-margin))
	}
	return c
}

// place returns where on the canvas a layer puts its sprite.
func place(s *sprite, layer pluginapi.Layer, canvas image.Point, scale float64) affine {
	to := zoomed(s.zoom)
	if layer.Fit {
		to.x, to.y = float64((canvas.X-s.size.X)/2), float64(canvas.Y-s.size.Y)
	}
	x, y := to.apply(float64(s.size.X)/2, float64(s.size.Y)/2)
	grow := cmp.Or(layer.Scale, 1) - 1
	to = to.then(pluginapi.Move{PivotX: x / scale, PivotY: y / scale, Widen: grow, Heighten: grow, Rotation: layer.Rotation, X: layer.X, Y: layer.Y}, scale)
	for _, move := range layer.Moves {
		to = to.then(move, scale)
	}
	return to
}

func (p *painter) film(layer pluginapi.Layer, c cut, pluginFiles fs.FS) (*film, error) {
	key := filmKey{name: layer.Image, cut: c}
	if layer.Image == "" {
		key.pixels, _ = layer.Pixels.(*image.RGBA)
	}
	if f := p.films[key]; f != nil {
		return f, nil
	}
	var f *film
	switch {
	case layer.Image != "":
		r, err := openReel(layer.Image, p.files, pluginFiles)
		if err != nil {
			return nil, err
		}
		f = newFilm(r, c)
	case layer.Pixels == nil:
		return nil, errors.New("a layer has neither Image nor Pixels")
	default:
		if err := checkSize(layer.Pixels.Bounds().Size()); err != nil {
			return nil, err
		}
		f = stillFilm(layer.Pixels, c)
	}
	if key.name != "" || key.pixels != nil {
		p.films[key] = f
	}
	return f, nil
}

// forget drops what the last frame did not use: a plugin's pixels at once, since it may
// make new ones for each frame, and files when they take too much room.
func (p *painter) forget() {
	held := 0
	for _, f := range p.films {
		held += f.bytes
	}
	maps.DeleteFunc(p.films, func(key filmKey, f *film) bool {
		return f.used < p.frames && (key.pixels != nil || held > spriteRoom)
	})
}
