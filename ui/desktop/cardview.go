//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// A cardView is a place where cards appear: above the character, or in the chat window.
type cardView struct {
	panel         *panel
	scroll        *container.Scroll
	body, buttons *fyne.Container
	// refocus gives the keyboard back to the window's input.
	refocus func()
}

func newCardView(refocus func()) *cardView {
	v := &cardView{body: container.New(layout.NewCustomPaddedVBoxLayout(-10)), buttons: container.NewHBox(), refocus: refocus}
	v.scroll = container.NewVScroll(v.body)
	v.panel = newPanel(v.scroll, v.body, v.buttons)
	v.panel.Hide()
	return v
}

// show takes nil for no card. place makes room for the panel, once it is filled.
func (v *cardView) show(shown *card, choose func(act func()), place func()) {
	v.body.Objects, v.buttons.Objects = nil, nil
	if shown != nil {
		v.fill(shown, choose)
	}
	setVisible(v.panel, shown != nil)
	place()
	v.body.Refresh()
	v.buttons.Refresh()
	v.panel.Refresh()
	v.scroll.ScrollToTop()
}

func (v *cardView) fill(shown *card, dismiss func(act func())) {
	choose := func(act func()) {
		v.refocus()
		dismiss(act)
	}
	title := paragraph(shown.title, widget.MediumImportance)
	title.TextStyle.Bold = true
	v.body.Objects = []fyne.CanvasObject{title}
	for _, line := range shown.lines {
		v.body.Objects = append(v.body.Objects, paragraph(line, widget.MediumImportance))
	}
	if shown.extra != nil {
		v.body.Objects = append(v.body.Objects, shown.extra(choose))
	}
	v.buttons.Objects = []fyne.CanvasObject{layout.NewSpacer()}
	for i, pick := range shown.choices {
		button := widget.NewButton(pick.label, func() { choose(pick.act) })
		if i == len(shown.choices)-1 {
			button.Importance = widget.HighImportance
		}
		v.buttons.Objects = append(v.buttons.Objects, button)
	}
}
