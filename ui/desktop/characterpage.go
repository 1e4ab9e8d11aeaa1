//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/character"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

// A characterPage is a gallery of the characters, over what can be done with the chosen one.
type characterPage struct {
	*desktop
	window  fyne.Window
	saving  *autosave
	gallery *gallery
	inUse   string // as last shown

	name, about                        *widget.Label
	use, edit, export, remove, restore *widget.Button
	details                            *fyne.Container
}

func (d *desktop) characterPage(_ viewer.Host, w fyne.Window) page {
	p := &characterPage{desktop: d, window: w, saving: d.newAutosave(w), about: paragraph("", widget.LowImportance)}
	p.name = &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
	p.gallery = d.newGallery(p.showChosen)
	onChosen := func(label string, act func(character.Character)) *widget.Button {
		return widget.NewButton(label, func() {
			if i := d.roster.index(p.gallery.chosen); i >= 0 {
				act(d.roster.characters[i].Character)
			}
		})
	}
	p.use = onChosen(d.tr("Talk to them"), func(c character.Character) { p.saving.now(func() error { return d.app.UseCharacter(c.ID) }) })
	p.edit = onChosen(d.tr("Edit…"), func(c character.Character) { d.openEditor(c.ID) })
	p.export = onChosen(d.tr("Export…"), func(c character.Character) { d.askToExport(w, c) })
	p.remove = onChosen(d.tr("Remove…"), p.askToRemove)
	p.restore = widget.NewButton(d.tr("Restore…"), p.askToRestore)
	importing := widget.NewButtonWithIcon(d.tr("Import…"), theme.DownloadIcon(), func() { d.askToImport(w) })
	p.use.Importance, importing.Importance = widget.HighImportance, widget.HighImportance
	user := p.saving.entry(d.app.Settings().UserName, 1, func(name string) error { return d.app.SetUserName(strings.TrimSpace(name)) })
	user.PlaceHolder = character.DefaultUser

	adding := container.NewHBox(importing, widget.NewButtonWithIcon(d.tr("New…"), theme.ContentAddIcon(), p.askToMake), p.restore,
		d.folderButton(d.tr("Open folder"), d.app.Home().Characters()))
	top := container.NewVBox(
		container.NewHBox(adding, layout.NewSpacer(), widget.NewLabel(d.tr("Your name")), container.NewGridWrap(fyne.NewSize(150, user.MinSize().Height), user)),
		paragraph(d.tr("Drop a character card here, or on your companion. Lorebooks, sprite packs and voices work too."), widget.LowImportance))
	p.details = container.NewVBox(widget.NewSeparator(), container.NewBorder(nil, nil, nil, container.NewHBox(p.remove, p.export, p.edit, p.use), p.name), p.about)
	p.refresh()
	d.roster.refresh(d)
	return page{content: container.NewPadded(container.NewBorder(top, p.details, nil, nil, p.gallery.grid)), refresh: p.refresh, close: p.saving.flush}
}

func (p *characterPage) refresh() {
	current := p.app.Character().ID
	var tiles []tile
	for _, c := range p.roster.characters {
		t := tile{id: c.ID, caption: p.roster.label(c), inUse: c.ID == current, files: c.Files, folder: c.Dir, file: c.Portraits[pluginapi.ExpressionNeutral]}
		if c.Err != nil {
			t.file = ""
		}
		tiles = append(tiles, t)
	}
	if current != p.inUse && p.roster.index(current) >= 0 {
		p.gallery.chosen, p.inUse = current, current
	}
	p.gallery.show(tiles, current)
	setVisible(p.restore, len(p.roster.removed) > 0)
	p.showChosen()
}

func (p *characterPage) showChosen() {
	i := p.roster.index(p.gallery.chosen)
	if i < 0 {
		return
	}
	c := p.roster.characters[i]
	about := p.tr("Expressions: %d. Lorebooks: %d. Each character has their own conversations and memory.", len(c.Portraits), len(c.Lorebooks))
	if p.about.Importance = widget.LowImportance; c.Err != nil {
		about, p.about.Importance = sentence(c.Err.Error()), widget.DangerImportance
	}
	setText(p.name, p.roster.label(c))
	setText(p.about, about)
	for button, usable := range map[*widget.Button]bool{p.use: c.Err == nil && c.ID != p.inUse, p.edit: c.Err == nil, p.export: c.Err == nil, p.remove: c.Dir != ""} {
		if usable {
			button.Enable()
		} else {
			button.Disable()
		}
	}
	p.details.Refresh()
}

func (p *characterPage) askToMake() {
	p.askForText(p.window, p.tr("What is the new character's name?"), "", func(name string) {
		p.saving.now(func() error {
			c, err := p.app.NewCharacter(name)
			if err == nil {
				p.do(func() { p.openEditor(c.ID) })
			}
			return err
		})
	})
}

func (p *characterPage) askToRemove(c character.Character) {
	text := p.tr("Nothing is deleted. Restore brings them back, with their conversations and memory.")
	if c.ID == character.DefaultID {
		text = p.tr("The original comes back, with the same conversations and memory. Restore brings back your changes.")
	}
	p.ask(p.window, p.tr("Remove %s?", chat.Clip(c.Name, 30)), paragraph(text, widget.MediumImportance), choice{label: p.tr("Cancel")}, choice{p.tr("Remove"), func() {
		p.saving.now(func() error { return p.app.RemoveCharacter(c.ID) })
	}})
}

func (p *characterPage) askToRestore() {
	removed := widget.NewSelect(p.roster.removed, nil)
	removed.SetSelectedIndex(0)
	p.ask(p.window, p.tr("Restore a character"), removed, choice{label: p.tr("Cancel")}, choice{p.tr("Restore"), func() {
		id := removed.Selected
		p.saving.now(func() error { return p.app.RestoreCharacter(id) })
	}})
}
