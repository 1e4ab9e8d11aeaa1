//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tomo/app/lang"
	"tomo/app/settings"
	"tomo/ui/desktop/viewer"
)

func (d *desktop) appearancePage(viewer.Host, fyne.Window) page {
	f := &binding[settings.Appearance]{desktop: d, get: func() settings.Appearance { return d.app.Settings().Appearance }, change: d.app.SetAppearance}
	languages := []option[string]{{settings.System, d.tr("The system's")}}
	for _, l := range lang.All() {
		languages = append(languages, option[string]{l.Code, l.Name})
	}
	themes := []option[string]{{settings.System, d.tr("The system's")}, {settings.ThemeLight, d.tr("Light")}, {settings.ThemeDark, d.tr("Dark")}}
	waits := []option[float64]{{5, d.tr("After %v seconds", 5)}, {30, d.tr("After %v seconds", 30)}, {120, d.tr("After %v seconds", 120)}, {0, d.tr("Never")}}
	windows := []option[string]{{settings.System, d.tr("Float where the desktop allows")}, {settings.WindowFloating, d.tr("Always float")}, {settings.WindowOrdinary, d.tr("An ordinary window")}}

	form := widget.NewForm(
		widget.NewFormItem(d.tr("Language"), boundSelect(f, fixed(languages...), func(a *settings.Appearance) *string { return &a.Language })),
		widget.NewFormItem(d.tr("Theme"), boundSelect(f, fixed(themes...), func(a *settings.Appearance) *string { return &a.Theme })),
		widget.NewFormItem("", f.check(d.tr("Use the character's own colours"), func(a *settings.Appearance) *bool { return &a.CharacterColors })),
		widget.NewFormItem(d.tr("Size"), boundSlider(f, settings.LeastScale, settings.MostScale, 1, func(a *settings.Appearance) *float64 { return &a.Scale })),
		&widget.FormItem{
			Text: d.tr("Hide the bubble"), HintText: d.tr("Counted from when you could have read it. Click the character to bring it back."),
			Widget: boundSelect(f, fixed(waits...), func(a *settings.Appearance) *float64 { return &a.BubbleSeconds }),
		},
		widget.NewFormItem(d.tr("Motion"), f.check(d.tr("Keep motion to a minimum"), func(a *settings.Appearance) *bool { return &a.ReducedMotion })),
		widget.NewFormItem(d.tr("Desktop"), boundSelect(f, fixed(windows...), func(a *settings.Appearance) *string { return &a.Window })),
		widget.NewFormItem("", f.check(d.tr("Stay above other windows"), func(a *settings.Appearance) *bool { return &a.OnTop })),
		widget.NewFormItem("", d.atLogin()),
	)
	f.refresh()
	return page{content: container.NewVScroll(container.NewPadded(form)), refresh: f.refresh}
}

// atLogin is kept by the system, and not in the settings.
func (d *desktop) atLogin() *widget.Check {
	c := widget.NewCheck(d.tr("Start when I log in"), nil)
	show := func(change func() error) {
		inBackground(d, func() (bool, error) {
			err := change()
			return d.app.LaunchesAtLogin(), err
		}, func(on bool, err error) {
			if c.Checked = on; err != nil {
				d.Warn(err)
			}
			c.Refresh()
		})
	}
	c.OnChanged = func(on bool) { show(func() error { return d.app.SetLaunchAtLogin(on) }) }
	show(func() error { return nil })
	return c
}
