//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	panelRadius  = 14
	panelPadding = 6
)

// A panel is an opaque, rounded island in the pet's window. Its body takes the
// height that its footer leaves.
type panel struct {
	widget.BaseWidget
	body   fyne.CanvasObject
	footer fyne.CanvasObject
	// full is what body scrolls, or else body.
	full fyne.CanvasObject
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
	return 2*panelPadding + wrappedHeight(p.full, width) + wrappedHeight(p.footer, width)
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
	r.Refresh()
	return r
}

type panelRenderer struct {
	*panel
	back *canvas.Rectangle
}

func (r *panelRenderer) Layout(size fyne.Size) {
	r.back.Resize(size)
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
	r.back.Refresh()
	r.Layout(r.Size())
}

func (r *panelRenderer) Objects() []fyne.CanvasObject {
	if r.footer == nil {
		return []fyne.CanvasObject{r.back, r.body}
	}
	return []fyne.CanvasObject{r.back, r.body, r.footer}
}

func (r *panelRenderer) MinSize() fyne.Size { return fyne.Size{} }
func (r *panelRenderer) Destroy()           {}

// paragraph is a label that wraps.
func paragraph(text string, importance widget.Importance) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, Importance: importance}
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}
