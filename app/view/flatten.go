package view

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"reflect"
	"slices"

	"tomo/pluginapi"
	"tomo/renderer"
)

// Limits on one view.
const (
	maxElements = 2000
	maxDepth    = 16
	maxText     = 1 << 20  // bytes, outside lists
	maxItems    = 100_000  // in all lists and selects
	maxItemText = 16 << 20 // bytes
	maxPixels   = 16 << 20
	maxShown    = 2000 // an image's width or height on the screen
)

// A build is one walk over a view.
type build struct {
	session  *Session
	actions  map[string]func(Action)
	pictures map[string]image.Image
	uses     map[string]int // of each key's stem

	elements, text, items, itemText, pixels int
}

// node converts v. label is that of the form field around it.
func (b *build) node(v pluginapi.View, label string, depth int) (n Node, err error) {
	if depth > maxDepth {
		return n, fmt.Errorf("the view is nested more than %d deep", maxDepth)
	}
	var act func(Action)
	switch v := indirect(v).(type) {
	case nil:
		n.Kind = Column
	case pluginapi.Row:
		n, err = b.group(Row, v, label, depth)
	case pluginapi.Column:
		n, err = b.group(Column, v, label, depth)
	case pluginapi.Form:
		n, err = b.form(v, depth)
	case pluginapi.Label:
		n = Node{Kind: Label, Text: v.Text, Style: string(v.Style), Tooltip: v.Tooltip}
	case pluginapi.Markdown:
		n = Node{Kind: Markdown, Text: v.Text}
	case pluginapi.Progress:
		n = Node{Kind: Progress, Text: v.Text, Number: clamp(v.Value, 0, 1), Tooltip: v.Tooltip}
	case pluginapi.Image:
		n, err = b.image(v)
	default:
		n, act, err = b.control(v)
	}
	if err == nil {
		err = b.admit(&n, label, act)
	}
	return n, err
}

// indirect takes &Label{} for Label{}.
func indirect(v pluginapi.View) any {
	if value := reflect.ValueOf(v); value.Kind() == reflect.Pointer {
		if value.IsNil() {
			return nil
		}
		return value.Elem().Interface()
	}
	return v
}

func (b *build) group(kind Kind, children []pluginapi.View, label string, depth int) (Node, error) {
	n := Node{Kind: kind}
	for _, child := range children {
		if child == nil {
			continue
		}
		converted, err := b.node(child, label, depth+1)
		if err != nil {
			return n, err
		}
		n.Children = append(n.Children, converted)
	}
	return n, nil
}

func (b *build) form(fields pluginapi.Form, depth int) (Node, error) {
	n := Node{Kind: Form}
	for _, f := range fields {
		child, err := b.node(f.View, f.Label, depth+1)
		field := Node{Kind: Field, Text: f.Label, Hint: f.Hint, Error: f.Error, Children: []Node{child}}
		if err = cmp.Or(err, b.admit(&field, "", nil)); err != nil {
			return n, err
		}
		n.Children = append(n.Children, field)
	}
	return n, nil
}

func (b *build) control(v any) (n Node, act func(Action), err error) {
	switch v := v.(type) {
	case pluginapi.Button:
		n = Node{Kind: Button, ID: v.ID, Text: v.Text, Tooltip: v.Tooltip, On: v.Primary, Disabled: v.Disabled}
		act = func(Action) { call(v.OnClick) }
	case pluginapi.Toggle:
		n = Node{Kind: Toggle, ID: v.ID, Text: v.Text, Tooltip: v.Tooltip, On: v.On, Disabled: v.Disabled}
		act = func(a Action) { tell(v.OnChange, a.On) }
	case pluginapi.Entry:
		n = Node{Kind: Entry, ID: v.ID, Value: v.Value, Hint: v.Placeholder, Tooltip: v.Tooltip, On: v.Multiline, Disabled: v.Disabled, Height: min(max(cmp.Or(v.Rows, 3), 1), 50)}
		act = func(a Action) {
			if a.On {
				tell(v.OnSubmit, a.Text)
			} else {
				tell(v.OnChange, a.Text)
			}
		}
	case pluginapi.Secret:
		return b.secret(v)
	case pluginapi.Select:
		n = Node{Kind: Select, ID: v.ID, Value: v.Value, Items: v.Options, Tooltip: v.Tooltip, Disabled: v.Disabled}
		act = func(a Action) {
			if slices.Contains(v.Options, a.Text) {
				tell(v.OnChange, a.Text)
			}
		}
	case pluginapi.Slider:
		if span := v.Max - v.Min; !(span > 0 && v.Step >= 0) || math.IsInf(span, 0) {
			return n, nil, fmt.Errorf("a Slider runs from %v to %v in steps of %v; Max must be above Min", v.Min, v.Max, v.Step)
		}
		n = Node{Kind: Slider, ID: v.ID, Tooltip: v.Tooltip, Disabled: v.Disabled}
		n.Number, n.Min, n.Max, n.Step = clamp(v.Value, v.Min, v.Max), v.Min, v.Max, cmp.Or(v.Step, (v.Max-v.Min)/100)
		act = func(a Action) { tell(v.OnChange, clamp(a.Number, v.Min, v.Max)) }
	case pluginapi.List:
		n = Node{Kind: List, ID: v.ID, Value: v.Selected, Items: v.Items, Height: min(max(cmp.Or(v.Rows, 6), 1), 50)}
		act = func(a Action) {
			// The list may have changed since the user saw it.
			if i := int(a.Number); i >= 0 && i < len(v.Items) && v.Items[i] == a.Text {
				tell(v.OnSelect, i)
			}
		}
	default:
		err = fmt.Errorf("a %T is not an element of a view", v)
	}
	return n, act, err
}

func (b *build) secret(v pluginapi.Secret) (Node, func(Action), error) {
	if v.Name == "" {
		return Node{}, nil, errors.New("a Secret has no Name")
	}
	secrets := b.session.hub.secrets
	n := Node{Kind: Secret, ID: v.Name, Tooltip: v.Tooltip, Disabled: v.Disabled, On: secrets.Has(v.Name)}
	return n, func(a Action) {
		if b.session.fault = secrets.Set(v.Name, a.Text); b.session.fault == nil {
			call(v.OnChange)
		}
	}, nil
}

func (b *build) image(v pluginapi.Image) (n Node, err error) {
	n = Node{Kind: Image, Value: v.Path, Tooltip: v.Tooltip, Picture: v.Pixels}
	if v.Path != "" {
		if n.Picture = b.session.pictures[v.Path]; n.Picture == nil {
			if n.Picture, err = renderer.Decode(v.Path, b.session.hub.files); err != nil {
				return n, err
			}
		}
		b.pictures[v.Path] = n.Picture
	}
	if n.Picture == nil || n.Picture.Bounds().Empty() {
		return n, errors.New("an Image has neither Path nor Pixels")
	}
	size := n.Picture.Bounds().Size()
	if b.pixels += size.X * size.Y; b.pixels > maxPixels || max(size.X, size.Y) > maxPixels {
		return n, fmt.Errorf("the view's images hold more than %d pixels", maxPixels)
	}
	if v.Path == "" { // the plugin may go on drawing in its own
		copied := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(copied, copied.Rect, v.Pixels, v.Pixels.Bounds().Min, draw.Src)
		n.Picture = copied
	}
	n.Width = min(max(cmp.Or(v.Width, v.Height*size.X/size.Y, size.X), 1), maxShown)
	n.Height = min(max(cmp.Or(v.Height, v.Width*size.Y/size.X, size.Y), 1), maxShown)
	return n, nil
}

// admit counts a node against the limits, and gives it its key.
func (b *build) admit(n *Node, label string, act func(Action)) error {
	b.elements++
	b.text += len(n.Text) + len(n.Value) + len(n.Hint) + len(n.Error) + len(n.Tooltip)
	b.items += len(n.Items)
	for _, item := range n.Items[:min(len(n.Items), maxItems)] {
		b.itemText += len(item)
	}
	switch {
	case b.elements > maxElements:
		return fmt.Errorf("the view has more than %d elements; use a List for long ones", maxElements)
	case b.text > maxText:
		return fmt.Errorf("the view has more than %d bytes of text", maxText)
	case b.items > maxItems || b.itemText > maxItemText:
		return fmt.Errorf("the view's lists hold more than %d items or %d bytes", maxItems, maxItemText)
	}
	n.Items = slices.Clone(n.Items)

	stem := string(n.Kind)
	switch {
	case n.ID != "":
		stem += "#" + n.ID
	case act != nil || n.Kind == Field:
		stem += " " + label + " " + n.Text
	}
	b.uses[stem]++
	n.Key = fmt.Sprint(stem, " ", b.uses[stem])
	if act != nil && !n.Disabled {
		b.actions[n.Key] = act
	}
	if n.Kind == Entry {
		n.Revision = b.session.revise(n.Key, n.Value)
	}
	for _, text := range []*string{&n.Text, &n.Hint, &n.Error, &n.Tooltip} {
		*text = b.session.hub.translate(*text)
	}
	return nil
}

func clamp(value, low, high float64) float64 {
	if math.IsNaN(value) {
		return low
	}
	return min(max(value, low), high)
}

func call(f func()) {
	if f != nil {
		f()
	}
}

func tell[T any](f func(T), value T) {
	if f != nil {
		f(value)
	}
}
