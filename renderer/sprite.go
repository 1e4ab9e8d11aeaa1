package renderer

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/draw"
)

// A sprite is a picture made ready to draw: premultiplied, trimmed to what shows, and
// with a clear pixel all round, so that sampling its edge needs no special case.
type sprite struct {
	pix  []uint32
	area image.Rectangle // that pix covers of the whole picture
	size image.Point     // of the whole picture
	zoom float64         // screen pixels to one of its own
}

func (s *sprite) bytes() int { return 4 * len(s.pix) }

// A cut is how a layer's picture becomes a sprite.
type cut struct {
	fit     image.Point // the room to fill, in screen pixels; or else
	density float64
	scale   float64
	framed  bool
}

func (c cut) sprite(picture image.Image) *sprite {
	plain := toRGBA(picture)
	size, zoom := plain.Rect.Size(), c.scale/c.density
	fitted := c.fit != image.Point{}
	if fitted {
		zoom = min(float64(c.fit.X)/float64(size.X), float64(c.fit.Y)/float64(size.Y))
	}
	framed := c.framed && hasSolidCorners(plain)
	// Drawing reads four pixels for each that it writes, which is enough down to half size.
	if zoom != 1 && fitted || zoom < 0.5 {
		resized := image.NewRGBA(scaled(size, zoom))
		draw.CatmullRom.Scale(resized, resized.Rect, plain, plain.Rect, draw.Src, nil)
		plain, zoom = resized, 1
	}
	if framed {
		frame(plain, c.scale/zoom)
	}
	s := trim(plain)
	s.zoom = zoom
	return s
}

func toRGBA(picture image.Image) *image.RGBA {
	plain := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	paletted, ok := picture.(*image.Paletted)
	if !ok {
		draw.Draw(plain, plain.Rect, picture, picture.Bounds().Min, draw.Src)
		return plain
	}
	// draw.Draw converts a palette's colour anew for each pixel, which would slow the start.
	var colors [256]uint32
	for i, c := range paletted.Palette {
		r, g, b, a := c.RGBA()
		colors[i] = r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24
	}
	for y := range plain.Rect.Dy() {
		for x, index := range paletted.Pix[y*paletted.Stride:][:plain.Rect.Dx()] {
			binary.LittleEndian.PutUint32(plain.Pix[y*plain.Stride+4*x:], colors[index])
		}
	}
	return plain
}

func trim(picture *image.RGBA) *sprite {
	size := picture.Rect.Size()
	alpha := func(x, y int) byte { return picture.Pix[y*picture.Stride+4*x+3] }
	var shown image.Rectangle
	for y := range size.Y {
		left, right := 0, size.X
		for left < right && alpha(left, y) == 0 {
			left++
		}
		for left < right && alpha(right-1, y) == 0 {
			right--
		}
		shown = shown.Union(image.Rect(left, y, right, y+1))
	}
	s := &sprite{size: size, area: shown.Inset(-1)}
	s.pix = make([]uint32, s.area.Dx()*s.area.Dy())
	for y := range shown.Dy() {
		from, to := picture.Pix[picture.PixOffset(shown.Min.X, shown.Min.Y+y):], s.pix[(y+1)*s.area.Dx()+1:]
		for x := range shown.Dx() {
			to[x] = binary.LittleEndian.Uint32(from[4*x:])
		}
	}
	return s
}

func hasSolidCorners(picture *image.RGBA) bool {
	right, bottom := picture.Rect.Max.X-1, picture.Rect.Max.Y-1
	return min(picture.RGBAAt(0, 0).A, picture.RGBAAt(right, 0).A, picture.RGBAAt(0, bottom).A, picture.RGBAAt(right, bottom).A) >= 0xf0
}

// frame rounds a picture's corners, and gives it a pale rim inside a dark line, so that it
// stands out on any desktop. unit is its pixels to a canvas unit.
func frame(picture *image.RGBA, unit float64) {
	const line, rim = 0xff4a4550, 0xfff8fdff
	halfWidth, halfHeight := float64(picture.Rect.Dx())/2, float64(picture.Rect.Dy())/2
	radius := min(16*unit, halfWidth/2, halfHeight/2)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			dx, dy := math.Abs(float64(x)+0.5-halfWidth)-halfWidth+radius, math.Abs(float64(y)+0.5-halfHeight)-halfHeight+radius
			depth := radius - math.Hypot(max(dx, 0), max(dy, 0))
			within := func(units float64) uint64 { return share(depth - units*unit + 0.5) }
			at := picture.Pix[picture.PixOffset(x, y):]
			p := mix(spread(rim), spread(binary.LittleEndian.Uint32(at)), within(4))
			p = mix(spread(line), p, within(1))
			binary.LittleEndian.PutUint32(at, gather(mix(0, p, within(0))))
		}
	}
}
