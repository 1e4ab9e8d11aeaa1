//go:build cgo

package desktop

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tomo/app/view"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

// modelPage is the form, then what plugins offer in its place, and then the saved models.
func (d *desktop) modelPage(host viewer.Host, w fyne.Window) page {
	form := newModelForm(d, w)
	panels := d.panelColumn(host, func() []*view.Source { return d.app.Panels(pluginapi.SurfaceModelPanel) })
	profiles, refreshProfiles := d.profilesForm(w)
	more := widget.NewAccordion(widget.NewAccordionItem(d.tr("Saved models, and more"), container.NewVBox(form.extras, profiles)))
	refresh := func() {
		form.follow()
		refreshProfiles()
		panels.refresh()
	}
	refresh()
	return page{container.NewVScroll(container.NewPadded(container.NewVBox(form.content, panels.content, more))), refresh, panels.close}
}

func (d *desktop) profilesForm(w fyne.Window) (content fyne.CanvasObject, refresh func()) {
	same := d.tr("The same as for chat")
	picker := func(purpose chat.Purpose) *widget.Select {
		return &widget.Select{PlaceHolder: d.tr("Choose a saved model"), OnChanged: func(name string) {
			if name == same {
				name = ""
			}
			d.attempt(func() error { return d.app.UseProfile(purpose, name) })
		}}
	}
	talk, vision, background := picker(chat.ForChat), picker(chat.ForVision), picker(chat.ForBackground)
	keep := widget.NewButton(d.tr("Keep as…"), func() {
		name := &widget.Entry{Text: d.app.Model().Describe()}
		ask := dialog.NewForm(d.tr("Keep the saved model"), d.tr("Keep"), d.tr("Cancel"), []*widget.FormItem{{Text: d.tr("Name"), Widget: name}}, func(confirmed bool) {
			if text := name.Text; confirmed {
				d.attempt(func() error { return d.app.SaveProfile(text) })
			}
		}, w)
		ask.Resize(fyne.NewSize(460, 0))
		ask.Show()
	})
	forget := widget.NewButton(d.tr("Forget"), func() {
		name := talk.Selected
		d.attempt(func() error { return d.app.RemoveProfile(name) })
	})
	proxy := &widget.Entry{Text: d.app.Settings().Proxy, PlaceHolder: d.tr("The system's; or one such as 127.0.0.1:7890")}
	proxy.OnSubmitted = func(address string) { d.attempt(func() error { return d.app.SetProxy(address) }) }
	form := widget.NewForm(
		widget.NewFormItem(d.tr("For chat"), container.NewBorder(nil, nil, nil, container.NewHBox(keep, forget), talk)),
		widget.NewFormItem(d.tr("For pictures"), vision),
		widget.NewFormItem(d.tr("For background work"), background),
		widget.NewFormItem(d.tr("Proxy"), container.NewBorder(nil, nil, nil, widget.NewButton(d.tr("Set"), func() { proxy.OnSubmitted(proxy.Text) }), proxy)),
	)
	return form, func() {
		s := d.app.Settings()
		talk.Options, talk.Selected = d.app.Profiles(), ""
		for _, name := range talk.Options {
			if s.Profiles[name] == s.Model {
				talk.Selected = name
			}
		}
		vision.Options, vision.Selected = append([]string{same}, talk.Options...), cmp.Or(s.Vision, same)
		background.Options, background.Selected = vision.Options, cmp.Or(s.Background, same)
		setVisible(forget, talk.Selected != "")
		form.Refresh()
	}
}
