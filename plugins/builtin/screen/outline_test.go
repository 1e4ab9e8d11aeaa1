package screen

import (
	"image"
	"image/draw"
	"testing"

	"tomo/pluginapi"
)

// desktop has marks on it, and Tomo's window somewhere. Sizes are for 1920 by 1080.
func desktop(scale int, own image.Rectangle, marks ...image.Rectangle) outline {
	scaled := func(r image.Rectangle) image.Rectangle { return image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)} }
	picture := image.NewRGBA(scaled(image.Rect(0, 0, 1920, 1080)))
	for _, mark := range append(marks, own) {
		draw.Draw(picture, scaled(mark), image.White, image.Point{}, draw.Src)
	}
	return outlineOf(pluginapi.Capture{Image: picture, Own: []image.Rectangle{scaled(own)}})
}

func TestOnlyARealChangeMakesAnotherScreen(t *testing.T) {
	pet, moved := image.Rect(1500, 300, 1840, 1040), image.Rect(-100, 100, 240, 840)
	clock, caret, tray := image.Rect(1810, 1043, 1910, 1077), image.Rect(399, 395, 401, 415), image.Rect(905, 5, 1025, 25)
	paragraph := image.Rect(300, 200, 900, 270)
	for _, scale := range []int{1, 2} {
		before := desktop(scale, pet)
		if desktop(scale, moved, clock, caret, tray).differs(before) {
			t.Errorf("at %dx, a clock, a caret or the character counts as a change", scale)
		}
		if !desktop(scale, pet, paragraph).differs(before) || !before.differs(outline{}) {
			t.Errorf("at %dx, a new paragraph or the first look does not count", scale)
		}
	}
}
