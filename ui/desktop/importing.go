//go:build cgo

package desktop

import (
	"context"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"

	"tomo/app/character/exchange"
	"tomo/chat"
)

// slowImport is how long an import goes on before it is shown.
const slowImport = time.Second

// characterItems are the menu's ways to another character.
func (d *desktop) characterItems() []*fyne.MenuItem {
	const most = 12 // the gallery has the rest
	current := d.app.Character()
	var items []*fyne.MenuItem
	for _, c := range d.roster.characters {
		if c.Err == nil && (len(items) < most || c.ID == current.ID) {
			items = append(items, &fyne.MenuItem{Label: chat.Clip(d.roster.label(c), 24), Checked: c.ID == current.ID, Action: func() {
				d.attempt(func() error { return d.app.UseCharacter(c.ID) })
			}})
		}
	}
	items = append(items, fyne.NewMenuItemSeparator())
	if len(current.Alternates) > 0 {
		items = append(items, fyne.NewMenuItem(d.tr("Another greeting"), func() { d.attempt(d.app.GreetAnew) }))
	}
	return []*fyne.MenuItem{
		{Label: d.tr("Character"), ChildMenu: fyne.NewMenu("", append(items,
			fyne.NewMenuItem(d.tr("Edit…"), func() { d.openEditor(current.ID) }),
			fyne.NewMenuItem(d.tr("Characters…"), func() { d.openSettings(pageCharacter) }))...)},
		item(d.tr("Import a character…"), fyne.KeyO, func() { d.askToImport(d.pet.window.Window) }),
	}
}

func (d *desktop) askToImport(w fyne.Window) {
	d.chooseFile(d.tr("Import a character"), func(path string) { d.importCharacter(w, path) })
}

// importCharacter takes a file that was chosen in a window, or dropped on it.
func (d *desktop) importCharacter(w fyne.Window, path string) { d.importInto(w, path, "") }

func (d *desktop) importInto(w fyne.Window, path, id string) {
	ctx, cancel := context.WithCancel(d.life)
	waiting := &card{key: "importing " + path, rank: rankWarning, title: d.tr("Importing…"), lines: []string{filepath.Base(path)}, choices: []choice{{d.tr("Cancel"), cancel}}}
	d.later(slowImport, func() {
		if ctx.Err() == nil {
			d.pet.cards.add(waiting)
		}
	})
	inBackground(d, func() (exchange.Imported, error) { return d.app.ImportCharacter(ctx, path, id) }, func(done exchange.Imported, err error) {
		cancel()
		d.pet.cards.remove(waiting.key)
		if err != nil {
			d.complain(w, err)
			return
		}
		if lines := d.describeImport(done); len(lines) > 0 {
			d.tell(w, d.tr("Imported"), lines...)
		}
		if done.Kind == exchange.Character && d.app.Settings().Voice.Audible() && d.app.Greeting() != "" {
			go func() { _ = d.app.TestVoice(d.life, "") }() // a voice that fails is reported with the first reply
		}
	})
}

// describeImport has nothing to say of a new character who is whole, since they greet.
func (d *desktop) describeImport(done exchange.Imported) (lines []string) {
	switch name := done.Character.Name; done.Kind {
	case exchange.Lorebook:
		lines = append(lines, d.tr("%s has a new lorebook. Entries: %d.", name, done.Count))
	case exchange.Sprites:
		lines = append(lines, d.tr("%s has new pictures: %d.", name, done.Count))
	case exchange.Voice:
		lines = append(lines, d.tr("%s has a new voice, which needs a GPT-SoVITS server.", name))
	}
	for _, note := range done.Notes {
		lines = append(lines, d.app.Translate(note))
	}
	return lines
}
