package renderer

import (
	"image"
	"math"

	"tomo/pluginapi"
)

// An affine takes (px, py) to (xx*px + xy*py + x, yx*px + yy*py + y).
type affine struct{ xx, xy, x, yx, yy, y float64 }

func zoomed(by float64) affine { return affine{xx: by, yy: by} }

func (a affine) apply(x, y float64) (float64, float64) {
	return a.xx*x + a.xy*y + a.x, a.yx*x + a.yy*y + a.y
}

// then follows a with a move. The points are in screen pixels, scale to a canvas unit.
func (a affine) then(m pluginapi.Move, scale float64) affine {
	sin, cos := math.Sincos(m.Rotation * math.Pi / 180)
	turn := affine{xx: cos * (1 + m.Widen), xy: -sin * (1 + m.Heighten), yx: sin * (1 + m.Widen), yy: cos * (1 + m.Heighten)}
	var b affine
	b.xx, b.yx = turn.apply(a.xx, a.yx)
	b.xy, b.yy = turn.apply(a.xy, a.yy)
	b.x, b.y = turn.apply(a.x-m.PivotX*scale, a.y-m.PivotY*scale)
	b.x, b.y = b.x+(m.PivotX+m.X)*scale, b.y+(m.PivotY+m.Y)*scale
	return b
}

func (a affine) finite() bool {
	sum := a.xx + a.xy + a.x + a.yx + a.yy + a.y
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// inverse fails for a map that leaves nothing to see.
func (a affine) inverse() (affine, bool) {
	det := a.xx*a.yy - a.xy*a.yx
	b := affine{xx: a.yy / det, xy: -a.xy / det, yx: -a.yx / det, yy: a.xx / det}
	b.x, b.y = b.apply(-a.x, -a.y)
	return b, math.Abs(det) > 1e-9
}

// bounds returns the part of within that r may cover once it is mapped.
func (a affine) bounds(r, within image.Rectangle) image.Rectangle {
	x, y := a.apply(float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2)
	width, height := float64(r.Dx())/2, float64(r.Dy())/2
	reachX, reachY := math.Abs(a.xx*width)+math.Abs(a.xy*height), math.Abs(a.yx*width)+math.Abs(a.yy*height)
	limit := func(f float64, most int) int { return int(max(0, min(f, float64(most)))) }
	return image.Rect(limit(x-reachX, within.Max.X), limit(y-reachY, within.Max.Y), limit(x+reachX+1, within.Max.X), limit(y+reachY+1, within.Max.Y))
}
