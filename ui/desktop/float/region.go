package float

import (
	"image"
	"math"
)

// Opaque covers the pixels of a picture that are at least half opaque.
func Opaque(picture *image.RGBA) []image.Rectangle {
	var runs []image.Rectangle
	b := picture.Rect
	for y := b.Min.Y; y < b.Max.Y; y++ {
		start := -1
		for x := b.Min.X; x <= b.Max.X; x++ {
			switch solid := x < b.Max.X && picture.Pix[picture.PixOffset(x, y)+3] >= 0x80; {
			case solid && start < 0:
				start = x
			case !solid && start >= 0:
				runs, start = append(runs, image.Rect(start, y, x, y+1)), -1
			}
		}
	}
	return runs
}

// Rounded covers a rectangle with round corners.
func Rounded(r image.Rectangle, radius int) []image.Rectangle {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	rows := []image.Rectangle{image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius)}
	for y := range radius {
		rise := float64(radius-y) - 0.5
		inset := radius - int(math.Round(math.Sqrt(float64(radius*radius)-rise*rise)))
		rows = append(rows,
			image.Rect(r.Min.X+inset, r.Min.Y+y, r.Max.X-inset, r.Min.Y+y+1),
			image.Rect(r.Min.X+inset, r.Max.Y-y-1, r.Max.X-inset, r.Max.Y-y))
	}
	return rows
}
