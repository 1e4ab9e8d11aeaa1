//go:build cgo

package desktop

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/lang"
	"tomo/app/settings"
	"tomo/ui/desktop/viewer"
)

// An appearanceForm binds controls to the fields of settings.Appearance.
type appearanceForm struct {
	*desktop
	shows []func(settings.Appearance)
}

// A field points into an Appearance.
type field[T any] = func(*settings.Appearance) *T

// An option is a value of a setting, with its name for people.
type option[T comparable] struct {
	value T
	name  string
}

func (d *desktop) appearancePage(viewer.Host, fyne.Window) page {
	f := &appearanceForm{desktop: d}
	languages := []option[string]{{settings.System, d.tr("The system's")}}
	for _, l := range lang.All() {
		languages = append(languages, option[string]{l.Code, l.Name})
	}
	themes := []option[string]{{settings.System, d.tr("The system's")}, {settings.ThemeLight, d.tr("Light")}, {settings.ThemeDark, d.tr("Dark")}}
	waits := []option[float64]{{5, d.tr("After %v seconds", 5)}, {30, d.tr("After %v seconds", 30)}, {120, d.tr("After %v seconds", 120)}, {0, d.tr("Never")}}
	windows := []option[string]{{settings.System, d.tr("Float where the desktop allows")}, {settings.WindowFloating, d.tr("Always float")}, {settings.WindowOrdinary, d.tr("An ordinary window")}}

	form := widget.NewForm(
		widget.NewFormItem(d.tr("Language"), choose(f, languages, func(a *settings.Appearance) *string { return &a.Language })),
		widget.NewFormItem(d.tr("Theme"), choose(f, themes, func(a *settings.Appearance) *string { return &a.Theme })),
		widget.NewFormItem("", f.check(d.tr("Use the character's own colours"), func(a *settings.Appearance) *bool { return &a.CharacterColors })),
		widget.NewFormItem(d.tr("Size"), f.scale()),
		&widget.FormItem{
			Text: d.tr("Hide the bubble"), HintText: d.tr("Counted from when you could have read it. Click the character to bring it back."),
			Widget: choose(f, waits, func(a *settings.Appearance) *float64 { return &a.BubbleSeconds }),
		},
		widget.NewFormItem(d.tr("Motion"), f.check(d.tr("Keep motion to a minimum"), func(a *settings.Appearance) *bool { return &a.ReducedMotion })),
		widget.NewFormItem(d.tr("Desktop"), choose(f, windows, func(a *settings.Appearance) *string { return &a.Window })),
		widget.NewFormItem("", f.check(d.tr("Stay above other windows"), func(a *settings.Appearance) *bool { return &a.OnTop })),
		widget.NewFormItem("", f.atLogin()),
	)
	refresh := func() {
		for _, show := range f.shows {
			show(d.app.Settings().Appearance)
		}
	}
	refresh()
	return page{content: container.NewVScroll(container.NewPadded(form)), refresh: refresh}
}

// bind has show called with the field's value at each refresh, and returns the way to change it.
func bind[T any](f *appearanceForm, at field[T], show func(T)) (save func(T)) {
	f.shows = append(f.shows, func(a settings.Appearance) { show(*at(&a)) })
	return func(value T) {
		f.attempt(func() error { return f.app.SetAppearance(func(a *settings.Appearance) { *at(a) = value }) })
	}
}

func (f *appearanceForm) check(label string, at field[bool]) *widget.Check {
	c := widget.NewCheck(label, nil)
	c.OnChanged = bind(f, at, func(on bool) {
		c.Checked = on
		c.Refresh()
	})
	return c
}

func choose[T comparable](f *appearanceForm, options []option[T], at field[T]) *widget.Select {
	s := &widget.Select{}
	save := bind(f, at, func(value T) {
		s.Selected = fmt.Sprint(value) // the file may hold one that is not on offer
		for _, o := range options {
			if o.value == value {
				s.Selected = o.name
			}
		}
		s.Refresh()
	})
	for _, o := range options {
		s.Options = append(s.Options, o.name)
	}
	s.OnChanged = func(string) { save(options[s.SelectedIndex()].value) }
	return s
}

// atLogin is kept by the system, and not in the settings.
func (f *appearanceForm) atLogin() *widget.Check {
	c := widget.NewCheck(f.tr("Start when I log in"), nil)
	show := func(change func() error) {
		inBackground(f.desktop, func() (bool, error) {
			err := change()
			return f.app.LaunchesAtLogin(), err
		}, func(on bool, err error) {
			if c.Checked = on; err != nil {
				f.Warn(err)
			}
			c.Refresh()
		})
	}
	c.OnChanged = func(on bool) { show(func() error { return f.app.SetLaunchAtLogin(on) }) }
	show(func() error { return nil })
	return c
}

func (f *appearanceForm) scale() fyne.CanvasObject {
	slider, figure := widget.NewSlider(100*settings.LeastScale, 100*settings.MostScale), widget.NewLabel("")
	slider.Step, slider.OnChanged = 5, func(percent float64) { figure.SetText(fmt.Sprintf("%.0f%%", percent)) }
	save := bind(f, func(a *settings.Appearance) *float64 { return &a.Scale }, func(scale float64) {
		slider.Value = 100 * scale
		slider.OnChanged(slider.Value)
		slider.Refresh()
	})
	slider.OnChangeEnded = func(percent float64) { save(percent / 100) }
	return container.NewBorder(nil, nil, nil, figure, slider)
}
