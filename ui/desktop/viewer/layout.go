package viewer

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
)

func newGroup(kind view.Kind) *fyne.Container {
	if kind == view.Row {
		return container.New(&rowLayout{})
	}
	return container.New(&columnLayout{})
}

// arrange puts the objects of n's children in its container.
func arrange(holder *fyne.Container, n view.Node, children []fyne.CanvasObject) {
	switch l := holder.Layout.(type) {
	case *rowLayout:
		l.nodes = n.Children
	case *columnLayout:
		l.nodes = n.Children
		if n.Kind == view.Form {
			alignLabels(children)
		}
	case *fieldLayout:
		l.node, children = n.Children[0], append(children, l.label, l.note)
	default:
		return
	}
	fill(holder, children)
}

// fill lays a container out again without refreshing all that is in it.
func fill(c *fyne.Container, objects []fyne.CanvasObject) {
	if !slices.Equal(c.Objects, objects) {
		c.Objects = objects
		canvas.Refresh(c)
	}
	if c.Size().Width > 0 {
		c.Layout.Layout(c.Objects, c.Size())
	}
}

// naturalWidth is how wide an element would like to be, and whether it can use more.
func naturalWidth(n view.Node, o fyne.CanvasObject) (width float32, stretches bool) {
	switch n.Kind {
	case view.Label:
		return textWidth(oneLine(n.Text), n.Style != ""), false
	case view.Select:
		width = o.MinSize().Width
		for _, option := range n.Items[:min(len(n.Items), 50)] {
			width = max(width, textWidth(oneLine(option), false)+2*theme.IconInlineSize())
		}
		return width, false
	case view.Button, view.Toggle, view.Image:
		return o.MinSize().Width, false
	}
	return max(o.MinSize().Width, 90), true
}

func textWidth(text string, roomy bool) float32 {
	width := fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
	if roomy { // it may be bold
		width *= 1.1
	}
	return width + 2*theme.InnerPadding() + 2
}

// sized gives an object a width, and then the height that it needs at that.
func sized(o fyne.CanvasObject, width float32) fyne.Size {
	o.Resize(fyne.NewSize(width, o.Size().Height))
	size := fyne.NewSize(width, o.MinSize().Height)
	o.Resize(size)
	return size
}

// fitted is sized, for an element that has a line to itself.
func fitted(n view.Node, o fyne.CanvasObject, room float32) fyne.Size {
	if width, stretches := naturalWidth(n, o); !stretches && n.Kind != view.Label {
		room = min(room, width)
	}
	return sized(o, room)
}

// A columnLayout stacks elements. Like the other layouts here, it asks for no
// width, so that no view can force its window wider.
type columnLayout struct{ nodes []view.Node }

func (l *columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var y float32
	for i, o := range objects {
		o.Move(fyne.NewPos(0, y))
		y += fitted(l.nodes[i], o, size.Width).Height + theme.Padding()
	}
}

func (l *columnLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, layout.NewVBoxLayout().MinSize(objects).Height)
}

// A rowLayout fills lines from the left, and shares what is left of each among
// the elements that stretch.
type rowLayout struct {
	nodes  []view.Node
	height float32
}

func (l *rowLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, l.height) }

func (l *rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	widths, stretches := make([]float32, len(objects)), make([]bool, len(objects))
	for i, o := range objects {
		widths[i], stretches[i] = naturalWidth(l.nodes[i], o)
		widths[i] = min(widths[i], size.Width)
	}
	var y float32
	for start, end := 0, 0; start < len(objects); start = end {
		spare, sharers := size.Width+theme.Padding(), float32(0)
		for ; end < len(objects) && (end == start || widths[end]+theme.Padding() <= spare); end++ {
			if spare -= widths[end] + theme.Padding(); stretches[end] {
				sharers++
			}
		}
		var x, height float32
		for i := start; i < end; i++ {
			if stretches[i] {
				widths[i] += spare / sharers
			}
			height = max(height, sized(objects[i], widths[i]).Height)
		}
		for i := start; i < end; i++ {
			objects[i].Move(fyne.NewPos(x, y+(height-objects[i].Size().Height)/2))
			x += widths[i] + theme.Padding()
		}
		y += height + theme.Padding()
	}
	l.height = max(0, y-theme.Padding())
}

// A fieldLayout puts a control beside its label, over its hint or error.
type fieldLayout struct {
	node        view.Node // the control's
	label, note *widget.Label
	labelWidth  float32
}

func newField() (fyne.CanvasObject, func(view.Node)) {
	l := &fieldLayout{
		label: &widget.Label{Wrapping: fyne.TextWrapWord, Alignment: fyne.TextAlignTrailing},
		note:  &widget.Label{Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText},
	}
	return container.New(l), func(n view.Node) {
		l.label.SetText(oneLine(n.Text))
		l.note.Text, l.note.Importance = shorten(n.Hint), widget.LowImportance
		if n.Error != "" {
			l.note.Text, l.note.Importance = shorten(n.Error), widget.DangerImportance
		}
		l.note.Refresh()
	}
}

// alignLabels gives a form's labels one width.
func alignLabels(fields []fyne.CanvasObject) {
	var width float32
	for _, f := range fields {
		width = max(width, textWidth(f.(*fyne.Container).Layout.(*fieldLayout).label.Text, false))
	}
	for _, f := range fields {
		field := f.(*fyne.Container)
		field.Layout.(*fieldLayout).labelWidth = width
		fill(field, field.Objects)
	}
}

// noteLift takes back the note's own padding, to keep it close to its control.
const noteLift = 6

func (l *fieldLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	left := sized(l.label, min(l.labelWidth, size.Width*0.4)).Width + theme.Padding()
	objects[0].Move(fyne.NewPos(left, 0))
	l.note.Move(fyne.NewPos(left, fitted(l.node, objects[0], size.Width-left).Height-noteLift))
	sized(l.note, size.Width-left)
}

func (l *fieldLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	height := objects[0].MinSize().Height
	if l.note.Text != "" {
		height += l.note.MinSize().Height - 2*noteLift
	}
	return fyne.NewSize(0, max(height, l.label.MinSize().Height))
}
