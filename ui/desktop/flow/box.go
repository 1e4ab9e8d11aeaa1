// Package flow lays out things whose height follows from their width, which Fyne's own
// layouts cannot ask about, and scrolls any number of them. It belongs to the main thread.
package flow

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Piece says how much room it takes when it may be so wide. Any other object takes its MinSize.
type Piece interface {
	fyne.CanvasObject
	SizeAt(width float32) fyne.Size
}

// A sparing object can leave undrawn what is not between two of its heights.
type sparing interface{ DrawOnly(top, bottom float32) }

// A Box is a Piece that stacks others, on a background if it has a Fill.
type Box struct {
	widget.BaseWidget
	Style
	Children []fyne.CanvasObject
}

// A Style is how a Box looks.
type Style struct {
	// Across puts the children side by side, and starts another line when one is full.
	Across bool
	// Wide takes all the width that is offered, and Trailing then keeps the children at its end.
	Wide, Trailing bool
	// Spare is the share of the offered width that is left unused.
	Spare        float32
	Gap          float32
	Padding      fyne.Size
	Fill, Stroke fyne.ThemeColorName
	Radius       float32
}

// NewBox returns a box of the children.
func NewBox(style Style, children ...fyne.CanvasObject) *Box {
	b := &Box{Style: style, Children: children}
	b.ExtendBaseWidget(b)
	return b
}

// Add appends children. They are placed by the next SizeAt.
func (b *Box) Add(children ...fyne.CanvasObject) { b.Children = append(b.Children, children...) }

// SizeAt also places the children for that width.
func (b *Box) SizeAt(width float32) fyne.Size {
	room := float32(int(width*(1-b.Spare))) - 2*b.Padding.Width
	var used fyne.Size
	for rest := b.visible(); len(rest) > 0; {
		n, line := b.fillLine(rest, room)
		x := b.Padding.Width
		if b.Trailing {
			x += room - line.Width
		}
		for _, o := range rest[:n] {
			o.Move(fyne.NewPos(x, b.Padding.Height+used.Height+float32(int(line.Height-o.Size().Height)/2)))
			x += o.Size().Width + b.Gap
		}
		used = fyne.NewSize(max(used.Width, line.Width), used.Height+line.Height)
		if rest = rest[n:]; len(rest) > 0 {
			used.Height += b.Gap
		}
	}
	if b.Wide {
		used.Width = room
	}
	return used.Add(b.Padding).Add(b.Padding)
}

func (b *Box) visible() (children []fyne.CanvasObject) {
	for _, o := range b.Children {
		if o.Visible() {
			children = append(children, o)
		}
	}
	return children
}

// fillLine sizes the children that the next line holds.
func (b *Box) fillLine(children []fyne.CanvasObject, room float32) (n int, line fyne.Size) {
	if !b.Across {
		children = children[:1]
	}
	var x float32
	for i, o := range children {
		var size fyne.Size
		if piece, ok := o.(Piece); ok {
			size = piece.SizeAt(max(1, room-x-b.rigidWidth(children[i+1:])))
		} else if size = o.MinSize(); i > 0 && x+size.Width > room {
			break
		}
		o.Resize(size)
		n, line = i+1, fyne.NewSize(x+size.Width, max(line.Height, size.Height))
		x = line.Width + b.Gap
	}
	return n, line
}

func (b *Box) rigidWidth(children []fyne.CanvasObject) (width float32) {
	for _, o := range children {
		if _, flexible := o.(Piece); !flexible {
			width += o.MinSize().Width + b.Gap
		}
	}
	return width
}

// DrawOnly passes on to the children which part of the box is in view.
func (b *Box) DrawOnly(top, bottom float32) {
	for _, o := range b.Children {
		if child, ok := o.(sparing); ok {
			child.DrawOnly(top-o.Position().Y, bottom-o.Position().Y)
		}
	}
}

// CreateRenderer is for Fyne.
func (b *Box) CreateRenderer() fyne.WidgetRenderer {
	r := &boxRenderer{box: b}
	r.paint()
	return r
}

type boxRenderer struct {
	box  *Box
	back canvas.Rectangle
}

func (r *boxRenderer) paint() {
	r.back.FillColor, r.back.CornerRadius = color.Transparent, r.box.Radius
	if r.box.Fill != "" {
		r.back.FillColor = theme.Color(r.box.Fill)
	}
	if r.box.Stroke != "" {
		r.back.StrokeColor, r.back.StrokeWidth = theme.Color(r.box.Stroke), 1
	}
	r.back.Resize(r.box.Size())
}

func (r *boxRenderer) Objects() []fyne.CanvasObject {
	if r.box.Fill == "" && r.box.Stroke == "" {
		return r.box.Children
	}
	return append([]fyne.CanvasObject{&r.back}, r.box.Children...)
}

func (r *boxRenderer) Refresh() {
	r.paint()
	for _, o := range r.Objects() {
		o.Refresh()
	}
}

func (r *boxRenderer) Layout(size fyne.Size) { r.back.Resize(size) }
func (r *boxRenderer) MinSize() fyne.Size    { return fyne.Size{} }
func (r *boxRenderer) Destroy()              {}
