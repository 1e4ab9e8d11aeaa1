//go:build cgo

package desktop

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/character"
	"tomo/app/character/exchange"
	"tomo/app/character/picture"
	"tomo/pluginapi"
)

// importButton adds a lorebook, a sprite pack or a voice.
func (e *editor) importButton(label string) *widget.Button {
	return widget.NewButtonWithIcon(label, theme.DownloadIcon(), func() {
		e.chooseFile(strings.TrimSuffix(label, "…"), func(path string) { e.importInto(e.window, path, e.c.ID) })
	})
}

func (e *editor) lorebooks() fyne.CanvasObject {
	list := container.NewVBox()
	e.shows = append(e.shows, func() {
		list.RemoveAll()
		for _, name := range e.c.Lorebooks {
			drop := widget.NewButton(e.tr("Remove"), func() { e.change(func(d *character.Draft) error { return d.Drop(name) }) })
			label := strings.TrimSuffix(path.Base(name), ".json")
			if name == exchange.CardFile {
				label = e.tr("The card's own")
			}
			list.Add(container.NewBorder(nil, nil, widget.NewIcon(theme.DocumentIcon()), drop, widget.NewLabel(label)))
		}
	})
	about := paragraph(e.tr("A lorebook tells the character about people, places and things when they come up in the conversation."), widget.LowImportance)
	return container.NewVBox(about, list, container.NewHBox(e.importButton(e.tr("Import a lorebook…"))))
}

func (e *editor) voice() fyne.CanvasObject {
	voices, recordings := &widget.Select{}, widget.NewLabel("")
	var names []string
	voices.OnChanged = func(string) {
		name := names[voices.SelectedIndex()]
		e.change(func(d *character.Draft) error {
			d.Voice.Name = name
			return nil
		})
	}
	language := e.text(e.tr("Speaks in"), e.tr("A language's code, such as ja. You then read subtitles in your own."), 1, func(c *character.Character) *string { return &c.Voice.Language })
	e.shows = append(e.shows, func() {
		names, voices.Options, voices.Selected = []string{""}, []string{e.tr("The one in the settings")}, e.c.Voice.Name
		for _, v := range e.app.Voices() {
			names, voices.Options = append(names, v.Name), append(voices.Options, e.app.Translate(cmp.Or(v.Title, v.Name)))
		}
		if i := slices.Index(names, e.c.Voice.Name); i >= 0 {
			voices.Selected = voices.Options[i]
		}
		voices.Refresh()
		recordings.SetText(strconv.Itoa(len(e.c.Voice.Clips)))
		if field := language.Widget.(*fieldEntry); e.window.Canvas().Focused() != field {
			field.put(e.c.Voice.Language)
		}
	})
	return widget.NewForm(
		widget.NewFormItem(e.tr("Voice"), voices),
		&widget.FormItem{Text: e.tr("Speaker"), HintText: e.tr("One of that voice's own speakers. Leave it empty for the usual one."), Widget: e.entry(e.c.Speaker(), 1, (*character.Draft).SetSpeaker)},
		language,
		widget.NewFormItem(e.tr("Recordings"), container.NewHBox(recordings, e.importButton(e.tr("Import a Sakura voice…")))),
	)
}

// pictures also returns what takes a dropped file, if that is a picture, for the chosen expression.
func (e *editor) pictures() (_ fyne.CanvasObject, drop func(file string) (taken bool)) {
	remove := widget.NewButton(e.tr("Remove"), nil)
	var faces *gallery
	faces = e.newGallery(func() { setVisible(remove, faces.chosen != pluginapi.ExpressionNeutral) })
	e.shows = append(e.shows, func() {
		var tiles []tile
		for _, expression := range e.c.Expressions() {
			at := len(tiles)
			if expression == pluginapi.ExpressionNeutral { // it is chosen, and the grid opens there
				at = 0
			}
			tiles = slices.Insert(tiles, at, tile{id: expression, caption: expression, files: e.c.Files, folder: e.c.Dir, file: e.c.Portraits[expression]})
		}
		faces.show(tiles, pluginapi.ExpressionNeutral)
	})
	set := func(expression, file string) {
		e.change(func(d *character.Draft) error { return picture.Choose(d, expression, file) })
	}
	pick := func(expression string) {
		e.chooseFile(e.tr("A picture for %s", expression), func(file string) { set(expression, file) })
	}
	remove.OnTapped = func() {
		expression := faces.chosen
		e.change(func(d *character.Draft) error { return d.Drop(expression) })
	}
	add := widget.NewButtonWithIcon(e.tr("Add an expression…"), theme.ContentAddIcon(), func() { e.askForText(e.window, e.tr("What is the expression called?"), "happy", pick) })
	change := &widget.Button{Text: e.tr("Change the picture…"), Importance: widget.HighImportance, OnTapped: func() { pick(faces.chosen) }}
	about := paragraph(e.tr("Choose an expression and drop a picture here. The one called neutral is the face at rest."), widget.LowImportance)
	buttons := container.NewHBox(add, e.importButton(e.tr("Import a sprite pack…")), layout.NewSpacer(), remove, change)
	return container.NewBorder(about, buttons, nil, nil, faces.grid), func(file string) bool {
		taken := slices.Contains(picture.Extensions(), strings.ToLower(filepath.Ext(file)))
		if taken {
			set(faces.chosen, file)
		}
		return taken
	}
}
