package float

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOutlineCoversExactlyThePixelsThatAreHalfOpaque(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		picture := image.NewRGBA(image.Rect(2, 3, 6, 9))
		for i := 3; i < len(picture.Pix); i += 4 {
			picture.Pix[i] = []byte{0, 0x7f, 0x80, 0xff}[random.IntN(4)]
		}
		outline := Opaque(picture)
		for y := range 10 {
			for x := range 10 {
				if covered := slices.ContainsFunc(outline, image.Pt(x, y).In); covered != (picture.RGBAAt(x, y).A >= 0x80) {
					t.Fatalf("%v is wrong at %d, %d", outline, x, y)
				}
			}
		}
	}
}

func TestRowsThatAreAlikeShareTheirRectangles(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 3, 100))
	for y := range 100 {
		picture.Set(0, y, color.White)
		picture.Set(2, y, color.White)
	}
	if got, want := Opaque(picture), []image.Rectangle{image.Rect(0, 0, 1, 100), image.Rect(2, 0, 3, 100)}; !slices.Equal(got, want) {
		t.Errorf("the outline is %v, want %v", got, want)
	}
}
