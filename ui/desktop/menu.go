//go:build cgo

package desktop

import (
	"slices"

	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
)

// item is run by Ctrl, or Command, and a key.
func item(label string, key fyne.KeyName, act func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Action: act, Shortcut: &fynedesktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}}
}

func (p *pet) menu() *fyne.Menu {
	hide, toggle := p.hideItem()
	quit := item(p.tr("Quit"), fyne.KeyQ, p.quit)
	quit.IsQuit = true
	return fyne.NewMenu("Tomo", slices.Concat([]*fyne.MenuItem{
		item(p.tr("Chat window…"), fyne.KeyL, p.openHistory),
		item(p.tr("New conversation"), fyne.KeyN, func() { p.attempt(p.app.NewConversation) }),
		p.speechItem(),
		fyne.NewMenuItemSeparator(),
	}, p.characterItems(), []*fyne.MenuItem{
		item(p.tr("Settings…"), fyne.KeyComma, func() { p.openSettings(pageCharacter) }),
		item(p.tr("Plugins…"), fyne.KeyP, func() { p.openSettings(pagePlugins) }),
		item(p.tr("Next request…"), fyne.KeyI, p.openRequest),
		fyne.NewMenuItemSeparator(),
		item(hide, fyne.KeyH, toggle),
		quit,
	})...)
}

func (p *pet) showMenu(at fyne.Position) {
	popUpMenu(p.menu().Items, p.window.Canvas()).ShowAtPosition(at)
}

// keyed lists all that has a key: the menu, and the bubble's Retry and pages.
func (p *pet) keyed() []*fyne.MenuItem {
	retry := func() {
		if p.bubble.retry != nil {
			p.talk.retry()
		}
	}
	return append(p.menu().Items, item("", fyne.KeyR, retry), item("", fyne.KeyPageUp, func() { p.talk.turnPage(1) }), item("", fyne.KeyPageDown, func() { p.talk.turnPage(-1) }))
}

// runShortcut reports whether s is one of those keys.
func (p *pet) runShortcut(s fyne.Shortcut) bool {
	for _, item := range p.keyed() {
		if item.Shortcut != nil && item.Shortcut.ShortcutName() == s.ShortcutName() {
			item.Action()
			return true
		}
	}
	return false
}

// addShortcuts makes the menu's keys work when the entry does not have the focus.
func (p *pet) addShortcuts() {
	pressWithEnter(p.window.Window)
	p.window.Canvas().SetOnTypedRune(func(r rune) { // a click in the bubble takes the focus
		p.input.focus()
		p.input.entry.TypedRune(r)
	})
	p.window.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) {
		if key.Name == fyne.KeyEscape {
			p.input.focus()
			p.input.escape()
		}
	})
	for _, item := range p.keyed() {
		if item.Shortcut != nil {
			p.window.Canvas().AddShortcut(item.Shortcut, func(s fyne.Shortcut) { p.runShortcut(s) })
		}
	}
}
