package rig

import (
	"image"
	"iter"
)

// A Color is 0xRRGGBB.
type Color uint32

// Colours by which things on the screen are known, in the light theme.
const (
	Fur     = Color(0xf89c51) // the default character
	Panel   = Color(0xfffaf0) // the bubble, a card and the input bar
	Ink     = Color(0x3b2422) // text
	Primary = Color(0x1f7f7c) // the main button
	Button  = Color(0xf3e7d6) // any other
	Danger  = Color(0xb3261e) // an error, and the stop button
)

// pixels yields the points of a picture that have a colour, or very nearly.
func pixels(picture *image.RGBA, c Color) iter.Seq[image.Point] {
	near := func(got uint8, want Color) bool { return max(got, uint8(want))-min(got, uint8(want)) <= 2 }
	return func(yield func(image.Point) bool) {
		b := picture.Rect
		for i := 0; i < len(picture.Pix); i += 4 {
			p := picture.Pix[i : i+3]
			if near(p[0], c>>16) && near(p[1], c>>8) && near(p[2], c) && !yield(b.Min.Add(image.Pt(i/4%b.Dx(), i/4/b.Dx()))) {
				return
			}
		}
	}
}

// Count counts the pixels of a colour.
func Count(picture *image.RGBA, c Color) (n int) {
	for range pixels(picture, c) {
		n++
	}
	return n
}

// Patches finds the connected areas of a colour that are at least the size of a
// button, from the top down and the left.
func Patches(picture *image.RGBA, c Color) (patches []image.Rectangle) {
	left := map[image.Point]bool{}
	for p := range pixels(picture, c) {
		left[p] = true
	}
	for seed := range pixels(picture, c) {
		var bounds image.Rectangle
		area := 0
		for open := []image.Point{seed}; len(open) > 0; open = open[1:] {
			if p := open[0]; left[p] {
				delete(left, p)
				bounds, area = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1)), area+1
				open = append(open, image.Pt(p.X+1, p.Y), image.Pt(p.X-1, p.Y), image.Pt(p.X, p.Y+1), image.Pt(p.X, p.Y-1))
			}
		}
		if area >= 400 {
			patches = append(patches, bounds)
		}
	}
	return patches
}

// Middle is the centre of a rectangle.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Differing counts the pixels in which two pictures of one size differ.
func Differing(a, b *image.RGBA) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) {
			n++
		}
	}
	return n
}
