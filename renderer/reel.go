package renderer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"time"
)

// A reel is the frames of an image file; a still picture has one. Each frame is kept as
// a still file of its own, so that the libraries' decoders read it, and only when it is due.
type reel struct {
	bounds image.Rectangle
	cels   []cel

	canvas *image.RGBA // the frames before next, drawn over each other
	under  *image.RGBA // what the last of them covered, if that is to come back
	next   int
}

// A cel is what one frame adds to those before it.
type cel struct {
	file  [][]byte // in pieces, most of which are shared with the whole file
	area  image.Rectangle
	delay time.Duration
	op    draw.Op
	after disposal
}

// A disposal is what becomes of a cel's area before the next is drawn.
type disposal int

const (
	keepArea disposal = iota
	clearArea
	restoreArea
)

// errOutsize keeps a file from passing the limits, which go by its canvas.
var errOutsize = errors.New("a frame is larger than the animation that it is in")

func (r *reel) add(c cel) error {
	if len(r.cels) == maxCels {
		return fmt.Errorf("it has more frames than the limit of %d", maxCels)
	} else if !c.area.In(r.bounds) {
		return errOutsize
	}
	// Files that ask for no delay are made for browsers, which give them this one.
	if c.delay <= 10*time.Millisecond {
		c.delay = 100 * time.Millisecond
	}
	r.cels = append(r.cels, c)
	return nil
}

// frame returns a picture that is good until the next call.
func (r *reel) frame(i int) (image.Image, error) {
	if len(r.cels) == 1 && r.cels[0].area == r.bounds {
		return r.decode(r.cels[0])
	}
	if r.canvas == nil || i < r.next-1 {
		r.canvas, r.next = image.NewRGBA(r.bounds), 0
	}
	for ; r.next <= i; r.next++ {
		if r.next > 0 {
			r.dispose(r.cels[r.next-1])
		}
		c := r.cels[r.next]
		picture, err := r.decode(c)
		if err != nil {
			return nil, err
		}
		if c.after == restoreArea {
			r.under = clone(r.canvas)
		}
		draw.Draw(r.canvas, c.area, picture, picture.Bounds().Min, c.op)
	}
	return r.canvas, nil
}

func (r *reel) dispose(c cel) {
	switch c.after {
	case keepArea:
	case clearArea:
		draw.Draw(r.canvas, c.area, image.Transparent, image.Point{}, draw.Src)
	case restoreArea:
		r.canvas = r.under
	}
}

func (r *reel) decode(c cel) (image.Image, error) {
	data := slices.Concat(c.file...)
	if size, _, err := measure(data); err != nil {
		return nil, err
	} else if size.X > r.bounds.Dx() || size.Y > r.bounds.Dy() {
		return nil, errOutsize
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

func clone(picture *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
}
