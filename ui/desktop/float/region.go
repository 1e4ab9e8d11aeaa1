package float

import (
	"image"
	"math"
	"slices"
)

// Opaque covers the pixels of a picture that are at least half opaque. Rows that are
// alike share their rectangles.
func Opaque(picture *image.RGBA) []image.Rectangle {
	var runs []image.Rectangle
	b, band := picture.Rect, 0 // runs[band:] reach down to this row
	for y := b.Min.Y; y < b.Max.Y; y++ {
		row, fresh := picture.Pix[picture.PixOffset(b.Min.X, y):][:4*b.Dx()], len(runs)
		for i := 3; i < len(row); i += 4 {
			if row[i] >= 0x80 {
				start := i
				for i < len(row) && row[i] >= 0x80 {
					i += 4
				}
				runs = append(runs, image.Rect(b.Min.X+start/4, y, b.Min.X+i/4, y+1))
			}
		}
		if !slices.EqualFunc(runs[band:fresh], runs[fresh:], sameColumns) {
			band = fresh
			continue
		}
		runs = runs[:fresh]
		for i := band; i < fresh; i++ {
			runs[i].Max.Y++
		}
	}
	return runs
}

func sameColumns(a, b image.Rectangle) bool { return a.Min.X == b.Min.X && a.Max.X == b.Max.X }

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
