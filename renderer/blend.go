package renderer

import (
	"encoding/binary"
	"image"
	"math"
)

// A frame has about a millisecond, and x/image/draw takes several to turn a figure's parts.
// Here a pixel's four channels are spread over a uint64, and one multiplication serves them all.
const channels = 0x00ff00ff00ff00ff

// whole is the share that is all.
const whole = 256

func share(f float64) uint64 { return uint64(round(whole * max(0, min(1, f)))) }
func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & channels }
func gather(p uint64) uint32 { return uint32(p | p>>24) }

// mix goes a share of the way from a to b.
func mix(a, b, share uint64) uint64 { return (a*(whole-share) + b*share) >> 8 & channels }

// stamp draws a sprite over the canvas. to takes the sprite's points to the canvas's.
func stamp(canvas *image.RGBA, s *sprite, to affine, opacity uint64) {
	const one = 1 << 16 // positions are in fixed point
	from, ok := to.inverse()
	if !ok || opacity == 0 {
		return
	}
	area, stride := to.bounds(s.area, canvas.Rect), s.area.Dx()
	width, height := uint64(stride-1)*one, uint64(s.area.Dy()-1)*one
	fixed := func(f float64) int64 { return int64(math.Round(f * one)) }
	du, dv := fixed(from.xx), fixed(from.yx)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		startU, startV := from.apply(float64(area.Min.X)+0.5, float64(y)+0.5)
		u, v := fixed(startU-0.5-float64(s.area.Min.X)), fixed(startV-0.5-float64(s.area.Min.Y))
		row := canvas.Pix[canvas.PixOffset(area.Min.X, y):][:4*area.Dx()]
		for ; len(row) >= 4; row, u, v = row[4:], u+du, v+dv {
			if uint64(u) >= width || uint64(v) >= height {
				continue
			}
			i := int(v/one)*stride + int(u/one)
			a, b, c, d := s.pix[i], s.pix[i+1], s.pix[i+stride], s.pix[i+stride+1]
			if a|b|c|d == 0 {
				continue
			}
			across, down := uint64(u)>>8&0xff, uint64(v)>>8&0xff
			p := mix(mix(spread(a), spread(b), across), mix(spread(c), spread(d), across), down)
			if opacity < whole {
				p = mix(0, p, opacity)
			}
			if alpha := p >> 48; alpha < 0xff {
				p += mix(spread(binary.LittleEndian.Uint32(row)), 0, alpha)
			}
			binary.LittleEndian.PutUint32(row, gather(p))
		}
	}
}

// dissolve mixes a share of an old picture into a new one. Where both are solid so is the
// result, which two half-transparent layers would not be.
func dissolve(picture, old *image.RGBA, share uint64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if a, b := binary.LittleEndian.Uint32(picture.Pix[i:]), binary.LittleEndian.Uint32(old.Pix[i:]); a != b {
			binary.LittleEndian.PutUint32(picture.Pix[i:], gather(mix(spread(a), spread(b), share)))
		}
	}
}

// harden makes each pixel clear or solid. A screen with no compositor shows the others
// as if over black.
func harden(picture *image.RGBA) {
	for p := picture.Pix; len(p) >= 4; p = p[4:] {
		switch alpha := uint(p[3]); {
		case alpha == 0 || alpha == 0xff:
		case alpha < 0x80:
			clear(p[:4])
		default:
			for i, channel := range p[:4] {
				p[i] = byte(min(0xff, uint(channel)*0xff/alpha))
			}
		}
	}
}
