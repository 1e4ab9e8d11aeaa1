package blob

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"tomo/pluginapi"
)

// detail is the number of pixels painted to a unit. Shrinking them smooths the edges.
const detail = 3.0

var (
	mint  = color.RGBA{R: 150, G: 226, B: 196, A: 255}
	shade = color.RGBA{R: 116, G: 204, B: 176, A: 255}
	leaf  = color.RGBA{R: 58, G: 148, B: 120, A: 255}
	ink   = color.RGBA{R: 38, G: 58, B: 66, A: 255}
	blush = color.RGBA{R: 255, G: 166, B: 176, A: 255}
	shine = color.RGBA{R: 244, G: 255, B: 250, A: 255}
	erase = color.RGBA{}
)

type face struct{ eye, mouth *image.RGBA }

type art struct {
	body, cheek, openMouth, bubble *image.RGBA
	faces                          map[string]face // by expression
}

func paint() *art {
	eye := part(14, 18, []oval{{0, 0, 6, 8, ink}, {-2, -3, 2.2, 2.2, shine}})
	wideEye := part(20, 22, []oval{{0, 0, 9, 10, ink}, {0, 0, 7.5, 8.5, shine}, {0, 0, 4, 4.5, ink}})
	wetEye := part(14, 30, []oval{{0, 1, 6, 7, ink}, {-2, -1, 2.4, 2.4, shine}, {2, 4, 1.2, 1.2, shine}, {0, 12, 2, 3, shine}})
	// An oval with another erased from it leaves a crescent.
	arch := part(18, 14, []oval{{0, 1, 8, 7, ink}, {0, 5, 8, 7, erase}})
	smile := part(16, 12, []oval{{0, -1, 7, 5, ink}, {0, -4, 8, 5, erase}})
	frown := part(16, 12, []oval{{0, 3, 7, 5, ink}, {0, 6, 8, 5, erase}})
	grin := part(20, 18, []oval{{0, -1, 9, 9, ink}, {0, 4, 5, 3, blush}, {0, -8, 16, 6, erase}})
	openMouth := part(14, 14, []oval{{0, 0, 6, 6.5, ink}, {0, 3, 3.6, 2.4, blush}})

	return &art{
		body: part(132, 128, []oval{
			{0, -40, 1.8, 10, leaf}, {-9, -49, 9, 4.5, leaf}, {10, -52, 11, 5, leaf}, // sprout
			{0, 12, 57, 49, leaf}, {0, 32, 64, 30, leaf}, // outline
			{0, 12, 54.5, 46.5, shade}, {0, 32, 61.5, 27.5, shade},
			{-1, 9, 52, 43, mint}, {-1, 28, 57, 25, mint},
			{-27, -17, 8, 5, shine}, {-38, -8, 2.5, 2.5, shine},
		}),
		cheek:     part(16, 10, []oval{{0, 0, 7.5, 4.5, blush}}),
		bubble:    part(12, 12, []oval{{0, 0, 5.5, 5.5, leaf}, {0, 0, 4, 4, shine}}),
		openMouth: openMouth,
		faces: map[string]face{
			pluginapi.ExpressionNeutral: {eye, smile},
			"happy":                     {arch, grin},
			"sad":                       {wetEye, frown},
			"surprised":                 {wideEye, openMouth},
			"sleepy":                    {smile, smile},
		},
	}
}

// An oval is placed from the centre of its part.
type oval struct {
	x, y, radiusX, radiusY float64
	fill                   color.RGBA
}

// part paints ovals, back to front. It fills a row at a time, because draw.Draw
// is compiled and a loop over pixels would be interpreted.
func part(width, height float64, ovals []oval) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, pixels(width), pixels(height)))
	for _, o := range ovals {
		fill := image.NewUniform(o.fill)
		x, y := width/2+o.x, height/2+o.y
		for row := pixels(y - o.radiusY); row < pixels(y+o.radiusY); row++ {
			rise := ((float64(row)+0.5)/detail - y) / o.radiusY
			reach := o.radiusX * math.Sqrt(math.Max(0, 1-rise*rise))
			draw.Draw(img, image.Rect(pixels(x-reach), row, pixels(x+reach), row+1), fill, image.Point{}, draw.Src)
		}
	}
	return img
}

func pixels(units float64) int { return int(math.Round(units * detail)) }
