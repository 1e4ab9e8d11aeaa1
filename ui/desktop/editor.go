//go:build cgo

package desktop

import (
	"errors"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/character"
)

// An editor is a window on one character. Each change is saved by itself, so it touches
// nothing that it does not show.
type editor struct {
	*desktop
	window fyne.Window
	saving *autosave
	c      character.Character
	shows  []func() // each brings a part up to date with c
}

func (d *desktop) openEditor(id string) {
	inBackground(d, func() (character.Character, error) { return d.app.Characters().Get(id) }, func(c character.Character, err error) {
		if err != nil {
			d.Warn(err)
			return
		}
		e := &editor{desktop: d, c: c}
		d.openWindow("character "+id, fyne.NewSize(860, 600), e.build)
	})
}

func (e *editor) build(w fyne.Window) page {
	e.window, e.saving, e.shows = w, e.newAutosave(w), nil
	pictures, dropPicture := e.pictures()
	titles := []string{e.tr("Profile"), e.tr("Pictures"), e.tr("Voice"), e.tr("Lorebooks"), e.tr("Advanced")}
	parts := []fyne.CanvasObject{scrolling(e.profile()), container.NewPadded(pictures), scrolling(e.voice()), scrolling(e.lorebooks()), scrolling(e.advanced())}
	body := container.NewStack()
	sidebar := widget.NewList(func() int { return len(titles) }, func() fyne.CanvasObject { return container.NewPadded(widget.NewLabel("")) },
		func(i widget.ListItemID, o fyne.CanvasObject) {
			o.(*fyne.Container).Objects[0].(*widget.Label).SetText(titles[i])
		})
	sidebar.HideSeparators, sidebar.OnSelected = true, func(i widget.ListItemID) {
		body.Objects = parts[i : i+1]
		body.Refresh()
	}
	sidebar.Select(0)
	w.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		for _, item := range dropped {
			if !dropPicture(item.Path()) {
				e.importInto(w, item.Path(), e.c.ID)
			}
		}
	})
	e.show()
	left := container.NewBorder(nil, nil, nil, widget.NewSeparator(), sidebar)
	return page{content: container.New(besideLayout{140}, left, body), close: e.saving.flush, refresh: func() {
		if i := e.roster.index(e.c.ID); i >= 0 && e.roster.characters[i].Err == nil && e.roster.characters[i].Saved.After(e.c.Saved) {
			e.c = e.roster.characters[i].Character
			e.show()
		}
	}}
}

func scrolling(o fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(container.NewPadded(container.NewPadded(o)))
}

func (e *editor) show() {
	e.window.SetTitle(e.tr("Edit %s", e.c.Name))
	for _, show := range e.shows {
		show()
	}
}

// saver returns a way to change the character from off the main thread.
func (e *editor) saver() func(func(*character.Draft) error) error {
	id := e.c.ID
	return func(change func(*character.Draft) error) error {
		_, err := e.app.EditCharacter(id, change)
		return err
	}
}

func (e *editor) change(change func(*character.Draft) error) {
	save := e.saver()
	e.saving.now(func() error { return save(change) })
}

// entry saves its text with set.
func (e *editor) entry(text string, rows int, set func(d *character.Draft, text string)) *fieldEntry {
	save := e.saver()
	return e.saving.entry(text, rows, func(text string) error {
		return save(func(d *character.Draft) error {
			set(d, strings.TrimSpace(text))
			return nil
		})
	})
}

// text is an entry for a field of the character.
func (e *editor) text(label, hint string, rows int, at func(*character.Character) *string) *widget.FormItem {
	return &widget.FormItem{Text: label, HintText: hint, Widget: e.entry(*at(&e.c), rows, func(d *character.Draft, text string) { *at(&d.Character) = text })}
}

func (e *editor) profile() fyne.CanvasObject {
	form := widget.NewForm(
		e.text(e.tr("Name"), "", 1, func(c *character.Character) *string { return &c.Name }),
		e.text(e.tr("Persona"), e.tr("Who they are and how they talk. {{user}} stands for your name."), 13, func(c *character.Character) *string { return &c.Persona }),
		widget.NewFormItem(e.tr("Greeting"), e.greeting()),
		widget.NewFormItem(e.tr("Colour"), e.accent()),
	)
	if e.c.Dir != "" {
		return form
	}
	return container.NewVBox(paragraph(e.tr("Your changes go to a copy. Remove that to get the original back."), widget.LowImportance), form)
}

// greeting edits the one in use, which is chosen above it if there are several.
func (e *editor) greeting() fyne.CanvasObject {
	words := e.entry(e.c.Greetings()[e.c.Opening], 5, func(d *character.Draft, text string) {
		if d.Opening == 0 {
			d.Greeting = text
		} else {
			d.Alternates[d.Opening-1] = text
		}
	})
	if len(e.c.Alternates) == 0 {
		return words
	}
	which, greetings := &widget.Select{}, e.c.Greetings()
	for i := range greetings {
		which.Options = append(which.Options, e.tr("Greeting %d of %d", i+1, len(greetings)))
	}
	shown := e.c.Opening
	which.Selected, which.OnChanged = which.Options[shown], func(string) {
		chosen := which.SelectedIndex()
		greetings[shown], shown = words.Text, chosen
		words.put(greetings[chosen])
		e.change(func(d *character.Draft) error {
			d.Opening = chosen
			return nil
		})
	}
	return container.NewVBox(which, words)
}

func (e *editor) accent() fyne.CanvasObject {
	swatch := &canvas.Rectangle{CornerRadius: 6}
	swatch.SetMinSize(fyne.NewSize(56, 0))
	hex := e.entry(e.c.Colors.Accent, 1, func(d *character.Draft, text string) { d.Colors.Accent = text })
	hex.PlaceHolder, hex.Validator = "#d55b91", func(text string) error {
		if _, ok := character.ParseColor(text); !ok && text != "" {
			return errors.New("a colour is six hex digits")
		}
		return nil
	}
	e.shows = append(e.shows, func() {
		if swatch.FillColor = theme.Color(theme.ColorNameInputBackground); e.c.Colors.Accent != "" {
			swatch.FillColor, _ = character.ParseColor(e.c.Colors.Accent)
		}
		if swatch.Refresh(); e.window.Canvas().Focused() != hex {
			hex.put(e.c.Colors.Accent)
		}
	})
	return container.NewBorder(nil, nil, swatch, widget.NewButton(e.tr("Choose…"), func() {
		picker := dialog.NewColorPicker(e.tr("Colour"), "", func(c color.Color) { hex.SetText(character.FormatColor(c)) }, e.window)
		picker.Advanced = true
		picker.SetColor(swatch.FillColor)
		picker.Show()
	}), hex)
}

func (e *editor) advanced() fyne.CanvasObject {
	return widget.NewForm(
		e.text(e.tr("Personality"), "", 2, func(c *character.Character) *string { return &c.Personality }),
		e.text(e.tr("Scenario"), "", 2, func(c *character.Character) *string { return &c.Scenario }),
		e.text(e.tr("Examples"), e.tr("How they talk. Begin each example with <START>."), 4, func(c *character.Character) *string { return &c.Examples }),
		e.text(e.tr("System prompt"), e.tr("Replaces the first line of the prompt. {{original}} puts that back."), 3, func(c *character.Character) *string { return &c.SystemPrompt }),
		e.text(e.tr("Note"), "", 2, func(c *character.Character) *string { return &c.Note }),
		e.text(e.tr("Last word"), e.tr("The note and these instructions follow the conversation in each request."), 3, func(c *character.Character) *string { return &c.PostHistory }),
	)
}
