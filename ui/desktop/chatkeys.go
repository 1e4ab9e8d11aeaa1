//go:build cgo

package desktop

import (
	"slices"

	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"

	"tomo/app"
)

func shifted(i *fyne.MenuItem) *fyne.MenuItem {
	i.Shortcut.(*fynedesktop.CustomShortcut).Modifier |= fyne.KeyModifierShift
	return i
}

func (c *chatWindow) menu() []*fyne.MenuItem {
	retry, erase := item(c.tr("Ask for the last reply again"), fyne.KeyR, c.retry), shifted(item(c.tr("Delete…"), fyne.KeyD, c.askToDelete))
	retry.Disabled, erase.Disabled = !c.task.IsConversation(), !c.task.IsConversation()
	return []*fyne.MenuItem{
		item(c.tr("New conversation"), fyne.KeyN, c.startAfresh),
		item(c.tr("Search"), fyne.KeyF, c.sidebar.focus),
		fyne.NewMenuItemSeparator(),
		shifted(item(c.tr("Copy the last reply"), fyne.KeyC, c.copyLastReply)),
		retry,
		fyne.NewMenuItemSeparator(),
		item(c.tr("Export as Markdown…"), fyne.KeyE, func() { c.export(".md", c.app.ExportMarkdown) }),
		shifted(item(c.tr("Export as JSON…"), fyne.KeyE, func() { c.export(".json", c.app.ExportJSON) })),
		shifted(item(c.tr("Check the history for damage"), fyne.KeyK, c.verify)),
		erase,
	}
}

// keyed lists all that has a key. The window's own come before the pet's.
func (c *chatWindow) keyed() []*fyne.MenuItem {
	listen := item("", fyne.KeyM, c.composer.microphone.toggle)
	listen.Disabled = !c.task.IsConversation()
	return slices.Concat(c.menu(), []*fyne.MenuItem{
		listen,
		item("", fyne.KeyB, c.toggleSidebar),
		item("", fyne.KeyL, c.composer.focus),
		item("", fyne.KeyPageUp, func() { c.sidebar.step(-1) }),
		item("", fyne.KeyPageDown, func() { c.sidebar.step(1) }),
		item("", fyne.KeyHome, func() { c.seek(0) }),
		item("", fyne.KeyEnd, func() { c.seek(1) }),
	}, c.pet.menu().Items)
}

func (c *chatWindow) runShortcut(s fyne.Shortcut) {
	for _, item := range c.keyed() {
		if item.Shortcut != nil && item.Shortcut.ShortcutName() == s.ShortcutName() {
			if !item.Disabled && c.window.Canvas().Overlays().Top() == nil {
				item.Action()
			}
			return
		}
	}
}

func (c *chatWindow) addKeys() {
	keys := c.window.Canvas()
	for _, item := range c.keyed() {
		if item.Shortcut != nil {
			keys.AddShortcut(item.Shortcut, c.runShortcut)
		}
	}
	keys.SetOnTypedKey(func(key *fyne.KeyEvent) {
		if !scrollByKey(c.transcript.reel, key.Name) && key.Name == fyne.KeyEscape && c.takeTyping() {
			c.composer.entry.TypedKey(key)
		}
	})
	keys.SetOnTypedRune(func(r rune) {
		if r != ' ' && c.takeTyping() {
			c.composer.entry.TypedRune(r)
		}
	})
	keys.AddShortcut(&fyne.ShortcutPaste{}, func(s fyne.Shortcut) {
		if keys.Focused() != c.sidebar.search && c.takeTyping() {
			c.composer.entry.Entry.TypedShortcut(s)
		}
	})
}

// takeTyping moves the focus to the composer, and reports whether it has.
func (c *chatWindow) takeTyping() bool {
	keys := c.window.Canvas()
	if !c.task.IsConversation() || keys.Overlays().Top() != nil || keys.Focused() == c.composer.entry {
		return false
	}
	c.composer.focus()
	return true
}

func (c *chatWindow) composerKey(key fyne.KeyName) (taken bool) {
	switch {
	case key == fyne.KeyEscape && c.editing != 0:
		c.stopEditing()
		return true
	case key == fyne.KeyUp && c.composer.entry.Text == "":
		line, ok := c.last(app.LineOwn)
		if ok {
			c.edit(line)
		}
		return ok
	}
	return (key == fyne.KeyPageUp || key == fyne.KeyPageDown) && scrollByKey(c.transcript.reel, key)
}
