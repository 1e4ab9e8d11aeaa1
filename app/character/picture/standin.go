package picture

import (
	"bytes"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"path"
	"strings"

	"golang.org/x/image/vector"

	"tomo/app/character"
)

const standInFolder = "stand-in"

func isStandIn(file string) bool { return strings.HasPrefix(file, standInFolder+"/") }

// StandIn draws the faces of a character that has no picture: a dumpling with a sprout,
// whose colour follows from the name.
func StandIn(d *character.Draft) error {
	hue := float64(crc32.ChecksumIEEE([]byte(d.Name)) % 360)
	var faces []Face
	for _, expression := range []string{"neutral", "happy", "sad", "surprised", "angry"} {
		var file bytes.Buffer
		if err := png.Encode(&file, dumpling(hue, expression)); err != nil {
			return err
		}
		stored, err := d.Add(path.Join(standInFolder, expression+".png"), &file)
		if err != nil {
			return err
		}
		faces = append(faces, Face{expression, stored})
	}
	err := Dress(d, faces)
	d.Width, d.Height = 190, 190
	return err
}

func dumpling(hue float64, expression string) image.Image {
	s := sketch{image.NewRGBA(image.Rect(0, 0, 100*unit, 100*unit))}
	ink, blush := shade(0.33, 0.06, hue), color.NRGBA{R: 255, G: 110, B: 130, A: 95}
	body := func(c color.Color, grow float64) {
		s.fill(c, func(sin, cos float64) (x, y float64) { // squarer below than above
			return 50 + (43+grow)*cos*(1+0.2*max(0, sin)*max(0, sin)), 65 + sin*(37+grow-7*sin)
		})
	}
	leaf := shade(0.76, 0.15, 140)
	s.stroke(ink, 1.8, 50, 23, 50, 17, 52, 13)
	s.oval(ink, 60, 11, 9.5, 5.6)
	s.oval(leaf, 60, 11, 8, 4.1)
	s.oval(ink, 44, 14, 7, 4.4)
	s.oval(leaf, 44, 14, 5.5, 2.9)
	body(ink, 1.6)
	body(shade(0.84, 0.08, hue), 0)
	s.oval(shade(0.9, 0.06, hue), 48.5, 56, 37, 32)
	s.stroke(color.NRGBA{R: 255, G: 255, B: 255, A: 255}, 3, 22, 45, 25, 36, 34, 32)
	for _, side := range []float64{-1, 1} {
		x := 50 + 16*side
		s.oval(blush, x+10*side, 70, 7, 4.2)
		switch expression {
		case "happy":
			s.stroke(ink, 2.4, x-5, 62, x, 53, x+5, 62)
			continue
		case "sad":
			s.stroke(ink, 1.8, x-4*side, 49, x, 52, x+5*side, 52.5)
		case "angry":
			s.stroke(ink, 2.2, x-5*side, 54, x, 52, x+5*side, 49)
		}
		s.oval(ink, x, 61, 4.2, 5.4)
		s.oval(color.White, x-1.2, 58.8, 1.6, 1.8)
	}
	switch expression {
	case "happy":
		s.fill(ink, func(sin, cos float64) (x, y float64) { return 50 + 6*cos, 68 + 8*max(0, sin) })
		s.oval(color.NRGBA{R: 255, G: 130, B: 145, A: 255}, 50, 73, 3.2, 2)
	case "surprised":
		s.oval(ink, 50, 72, 3.4, 4.4)
	case "sad", "angry":
		s.stroke(ink, 1.9, 45.5, 72.5, 50, 67.5, 54.5, 72.5)
	default:
		s.stroke(ink, 1.9, 45, 69, 50, 74.5, 55, 69)
	}
	return s.RGBA
}

// A sketch is a hundred units square, and has unit pixels to each.
type sketch struct{ *image.RGBA }

const unit = 4

// fill paints inside a closed curve, which is given as its point at each angle.
func (s sketch) fill(c color.Color, at func(sin, cos float64) (x, y float64)) {
	const corners = 192
	corner := func(i int) (float32, float32) {
		x, y := at(math.Sincos(2 * math.Pi * float64(i) / corners))
		return float32(x * unit), float32(y * unit)
	}
	var box image.Rectangle // a rasterizer visits every pixel that it is given
	for i := range corners {
		x, y := corner(i)
		box = box.Union(image.Rect(int(x), int(y), int(x)+1, int(y)+1))
	}
	box = box.Intersect(s.Rect)
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for i, to := 0, r.MoveTo; i < corners; i, to = i+1, r.LineTo {
		x, y := corner(i)
		to(x-float32(box.Min.X), y-float32(box.Min.Y))
	}
	r.ClosePath()
	r.Draw(s.RGBA, box, image.NewUniform(c), image.Point{})
}

func (s sketch) oval(c color.Color, x, y, across, down float64) {
	s.fill(c, func(sin, cos float64) (float64, float64) { return x + across*cos, y + down*sin })
}

// stroke draws a curve from one point to a third, bent towards the second.
func (s sketch) stroke(c color.Color, width, x0, y0, x1, y1, x2, y2 float64) {
	s.fill(c, func(sin, cos float64) (x, y float64) { // out along one edge, and back along the other
		t := (1 - cos) / 2
		dx, dy := (1-t)*(x1-x0)+t*(x2-x1), (1-t)*(y1-y0)+t*(y2-y1)
		edge := math.Copysign(width/2, sin) / math.Hypot(dx, dy)
		w0, w1, w2 := (1-t)*(1-t), 2*t*(1-t), t*t
		return w0*x0 + w1*x1 + w2*x2 - dy*edge, w0*y0 + w1*y1 + w2*y2 + dx*edge
	})
	s.oval(c, x0, y0, width/2, width/2)
	s.oval(c, x2, y2, width/2, width/2)
}
