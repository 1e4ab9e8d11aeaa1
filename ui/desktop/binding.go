//go:build cgo

package desktop

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// A binding ties controls to the fields of S, a part of the settings. Each control is
// given a func that points at its field, and saves at once.
type binding[S any] struct {
	*desktop
	get    func() S
	change func(func(*S)) error
	shows  []func(S)
}

// refresh has the controls show the settings as they are.
func (b *binding[S]) refresh() {
	for _, show := range b.shows {
		show(b.get())
	}
}

// bound has show called with the field's value at each refresh, and returns the way to change it.
func bound[S, T any](b *binding[S], at func(*S) *T, show func(T)) (save func(T)) {
	b.shows = append(b.shows, func(s S) { show(*at(&s)) })
	return func(value T) {
		b.attempt(func() error { return b.change(func(s *S) { *at(s) = value }) })
	}
}

func (b *binding[S]) check(label string, at func(*S) *bool) *widget.Check {
	c := widget.NewCheck(label, nil)
	c.OnChanged = bound(b, at, func(on bool) {
		c.Checked = on
		c.Refresh()
	})
	return c
}

// An option is a value of a setting, with its name for people.
type option[T comparable] struct {
	value T
	name  string
}

// boundSelect asks for its options at each refresh.
func boundSelect[S any, T comparable](b *binding[S], options func() []option[T], at func(*S) *T) *widget.Select {
	s := &widget.Select{}
	var offered []option[T]
	save := bound(b, at, func(value T) {
		offered, s.Options, s.Selected = options(), nil, fmt.Sprint(value) // the file may hold one that is not on offer
		for _, o := range offered {
			if s.Options = append(s.Options, o.name); o.value == value {
				s.Selected = o.name
			}
		}
		s.Refresh()
	})
	s.OnChanged = func(string) {
		if i := s.SelectedIndex(); i >= 0 {
			save(offered[i].value)
		}
	}
	return s
}

// fixed is the options of a boundSelect that never change.
func fixed[T comparable](options ...option[T]) func() []option[T] {
	return func() []option[T] { return options }
}

// boundSlider shows a field as a percentage, from least to most. A hundred per cent is whole.
func boundSlider[S any, T int | float64](b *binding[S], least, most, whole float64, at func(*S) *T) fyne.CanvasObject {
	slider, figure := widget.NewSlider(100*least/whole, 100*most/whole), widget.NewLabel("000%")
	room := container.NewGridWrap(figure.MinSize(), figure) // so that the slider stays still
	slider.Step, slider.OnChanged = 5, func(percent float64) { figure.SetText(fmt.Sprintf("%.0f%%", percent)) }
	save := bound(b, at, func(value T) {
		slider.Value = 100 * float64(value) / whole
		slider.OnChanged(slider.Value)
		slider.Refresh()
	})
	slider.OnChangeEnded = func(percent float64) { save(T(percent * whole / 100)) }
	return container.NewBorder(nil, nil, nil, room, slider)
}
