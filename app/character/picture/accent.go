package picture

import (
	"image"

	"github.com/lucasb-eyer/go-colorful"
)

// accent returns the hue that stands out in a picture, in a shade that white text can be
// read on, or "" if the picture is all but grey.
func accent(picture image.Image) string {
	const grid, hues = 48, 24
	var weights [hues]float64
	bounds := picture.Bounds()
	for i := range grid * grid {
		pixel, visible := colorful.MakeColor(picture.At(bounds.Min.X+i%grid*bounds.Dx()/grid, bounds.Min.Y+i/grid*bounds.Dy()/grid))
		_, chroma, hue := pixel.OkLch()
		weight := chroma * chroma
		if 35 < hue && hue < 80 && chroma < 0.11 { // skin, which most pictures have much of
			weight /= 6
		}
		if visible {
			weights[int(hue*hues/360+0.5)%hues] += weight
		}
	}
	best := 0
	around := func(i int) float64 { return weights[i] + (weights[(i+1)%hues]+weights[(i+hues-1)%hues])/2 }
	for i := range weights {
		if around(i) > around(best) {
			best = i
		}
	}
	if around(best) < 0.1 {
		return ""
	}
	return shade(0.58, 0.14, float64(best)*360/hues).Hex()
}

// shade makes a colour of a lightness, a chroma and a hue, as the eye judges them.
func shade(lightness, chroma, hue float64) colorful.Color {
	return colorful.OkLch(lightness, chroma, hue).Clamped()
}
