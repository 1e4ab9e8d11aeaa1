//go:build cgo

package desktop

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/ui/desktop/float"
)

const (
	panelRadius  = 14
	panelPadding = 6
	tailReach    = 10
)

// A panel is an opaque, rounded island in the pet's window. Its body takes the
// height that its footer leaves.
type panel struct {
	widget.BaseWidget
	body   fyne.CanvasObject
	footer fyne.CanvasObject
	// full is what body scrolls, or else body.
	full fyne.CanvasObject
	// bodyHeight, if it is set, is asked in place of full.
	bodyHeight func(width float32) float32
	// tail makes it a speech bubble, which points down.
	tail bool
}

func newPanel(body, full, footer fyne.CanvasObject) *panel {
	p := &panel{body: body, full: full, footer: footer}
	p.ExtendBaseWidget(p)
	return p
}

// heightAt is the height that shows everything at a width.
func (p *panel) heightAt(width float32) float32 {
	if !p.Visible() {
		return 0
	}
	width -= 2 * panelPadding
	if p.bodyHeight != nil {
		return 2*panelPadding + p.bodyHeight(width) + wrappedHeight(p.footer, width)
	}
	return 2*panelPadding + wrappedHeight(p.full, width) + wrappedHeight(p.footer, width)
}

// tailOffset is how far left of the middle the tail is, to miss the top of a head.
func (p *panel) tailOffset() float32 { return min(36, p.Size().Width/2-panelRadius-tailReach) }

// outline covers the panel, given where it is in pixels, and how many make a unit.
func (p *panel) outline(r image.Rectangle, pixels float32) []image.Rectangle {
	rows := float.Rounded(r, int(panelRadius*pixels))
	if p.tail {
		x, reach := r.Min.X+int((p.Size().Width/2-p.tailOffset())*pixels+0.5), int((tailReach-1.5)*pixels)
		for y := range reach {
			rows = append(rows, image.Rect(x-reach+y, r.Max.Y+y, x+reach-y, r.Max.Y+y+1))
		}
	}
	return rows
}

// wrappedHeight sizes an object first, because wrapped text knows its height only
// once it knows its width.
func wrappedHeight(o fyne.CanvasObject, width float32) float32 {
	if o == nil || !o.Visible() {
		return 0
	}
	o.Resize(fyne.NewSize(width, o.Size().Height))
	if c, ok := o.(*fyne.Container); ok { // Resize does nothing if only the children are new
		c.Layout.Layout(c.Objects, c.Size())
	}
	return o.MinSize().Height
}

func (p *panel) CreateRenderer() fyne.WidgetRenderer {
	r := &panelRenderer{panel: p, back: &canvas.Rectangle{CornerRadius: panelRadius, StrokeWidth: 1.5}}
	r.point, r.join = &canvas.RegularPolygon{Sides: 4}, &canvas.RegularPolygon{Sides: 4}
	r.Refresh()
	return r
}

type panelRenderer struct {
	*panel
	back *canvas.Rectangle
	// The tail is a diamond behind the panel, and a smaller one in front that opens the outline.
	point, join *canvas.RegularPolygon
}

func (r *panelRenderer) Layout(size fyne.Size) {
	r.back.Resize(size)
	for diamond, reach := range map[*canvas.RegularPolygon]float32{r.point: tailReach, r.join: tailReach - 2.2} {
		diamond.Hidden = !r.tail
		diamond.Resize(fyne.NewSquareSize(2 * reach))
		diamond.Move(fyne.NewPos(size.Width/2-r.tailOffset()-reach, size.Height-1-reach))
	}
	inner := size.SubtractWidthHeight(2*panelPadding, 2*panelPadding)
	footer := wrappedHeight(r.footer, inner.Width)
	r.body.Move(fyne.NewSquareOffsetPos(panelPadding))
	r.body.Resize(inner.SubtractWidthHeight(0, footer))
	if r.footer != nil {
		r.footer.Move(fyne.NewPos(panelPadding, panelPadding+inner.Height-footer))
		r.footer.Resize(fyne.NewSize(inner.Width, footer))
	}
}

func (r *panelRenderer) Refresh() {
	r.back.FillColor, r.back.StrokeColor = theme.Color(colorPanel), theme.Color(colorOutline)
	r.point.FillColor, r.join.FillColor = r.back.StrokeColor, r.back.FillColor
	r.back.Refresh()
	r.Layout(r.Size())
}

func (r *panelRenderer) Objects() []fyne.CanvasObject {
	if r.footer == nil {
		return []fyne.CanvasObject{r.point, r.back, r.join, r.body}
	}
	return []fyne.CanvasObject{r.point, r.back, r.join, r.body, r.footer}
}

func (r *panelRenderer) MinSize() fyne.Size { return fyne.Size{} }
func (r *panelRenderer) Destroy()           {}
