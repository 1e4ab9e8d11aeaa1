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
	const width = 520
	box := dialog.NewCustomWithoutButtons(title, container.NewPadded(body), w)
	var buttons []fyne.CanvasObject
	var main *widget.Button
	for _, c := range choices {
		main = widget.NewButton(c.label, func() {
			box.Hide()
			call(c.act)
		})
		buttons = append(buttons, main)
	}
	main.Importance = widget.HighImportance
	box.SetButtons(buttons)
	box.Show()
	for range 2 { // text is wrapped by the first, and given its height by the second
		box.Resize(fyne.NewSize(width, 0))
	}
	w.Canvas().Focus(main)
	return main.OnTapped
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
