package rubberband

import (
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

// halved shows 640 by 400 pixels at half their size, and gathers the regions that are taken.
func halved(t *testing.T) (*Band, *[]image.Rectangle) {
	test.NewTempApp(t)
	var taken []image.Rectangle
	b := New(image.NewRGBA(image.Rect(0, 0, 640, 400)), "", func(region image.Image) { taken = append(taken, region.Bounds()) }, nil)
	b.Resize(fyne.NewSize(320, 200))
	return b, &taken
}

func drag(b *Band, from, to fyne.Position) {
	b.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: from}, Button: desktop.MouseButtonPrimary})
	b.MouseUp(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: to}})
}

func TestDragIsInThePicturesPixelsAndEndsAtItsEdge(t *testing.T) {
	b, taken := halved(t)
	drag(b, fyne.NewPos(100, 50), fyne.NewPos(-30, 900))
	if want := []image.Rectangle{image.Rect(0, 100, 200, 400)}; !slices.Equal(*taken, want) {
		t.Errorf("took %v, want %v", *taken, want)
	}
}

func TestSlipOfTheHandMarksNothingSoEnterTakesAll(t *testing.T) {
	b, taken := halved(t)
	drag(b, fyne.NewPos(100, 50), fyne.NewPos(102, 90))
	b.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if want := []image.Rectangle{image.Rect(0, 0, 640, 400)}; !slices.Equal(*taken, want) {
		t.Errorf("took %v, want %v", *taken, want)
	}
}
