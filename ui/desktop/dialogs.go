//go:build cgo

package desktop

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

func (d *desktop) complain(w fyne.Window, err error) {
	if !errors.Is(err, context.Canceled) {
		d.tell(w, d.tr("Something went wrong"), sentence(err.Error()))
	}
}

// tell uses a dialog in an ordinary window that is still open, and else a card.
func (d *desktop) tell(w fyne.Window, title string, lines ...string) {
	for _, open := range d.windows {
		if open.window == w {
			d.ask(w, title, paragraph(strings.Join(lines, "\n"), widget.MediumImportance), choice{label: d.tr("OK")})
			return
		}
	}
	d.pet.cards.add(&card{key: strings.Join(lines, "\n"), rank: rankWarning, title: title, lines: lines, choices: []choice{{label: d.tr("OK")}}})
}

// ask shows a dialog whose last choice is the main one, and has the focus. It returns the
// way to make that choice.
func (d *desktop) ask(w fyne.Window, title string, body fyne.CanvasObject, choices ...choice) (submit func()) {
	main := showDialog(w, title, body, widget.HighImportance, choices)[len(choices)-1]
	w.Canvas().Focus(main)
	return main.OnTapped
}

// confirm asks before something that cannot be undone, with the focus on Cancel.
func (d *desktop) confirm(w fyne.Window, title, text, verb string, act func()) {
	buttons := showDialog(w, title, paragraph(text, widget.MediumImportance), widget.DangerImportance, []choice{{label: d.tr("Cancel")}, {verb, act}})
	w.Canvas().Focus(buttons[0])
}

func showDialog(w fyne.Window, title string, body fyne.CanvasObject, last widget.Importance, choices []choice) (buttons []*widget.Button) {
	const width = 520
	box := dialog.NewCustomWithoutButtons(title, container.NewPadded(body), w)
	var row []fyne.CanvasObject
	for _, c := range choices {
		button := widget.NewButton(c.label, func() {
			box.Hide()
			call(c.act)
		})
		buttons, row = append(buttons, button), append(row, button)
	}
	buttons[len(buttons)-1].Importance = last
	box.SetButtons(row)
	box.Show()
	for range 2 { // text is wrapped by the first, and given its height by the second
		box.Resize(fyne.NewSize(width, 0))
	}
	return buttons
}

// askForText asks for a line, and calls done with one that is not blank.
func (d *desktop) askForText(w fyne.Window, title, example string, done func(string)) {
	line := &widget.Entry{PlaceHolder: example}
	submit := d.ask(w, title, line, choice{label: d.tr("Cancel")}, choice{d.tr("OK"), func() {
		if text := strings.TrimSpace(line.Text); text != "" {
			done(text)
		}
	}})
	line.OnSubmitted = func(string) { submit() }
	w.Canvas().Focus(line)
}
