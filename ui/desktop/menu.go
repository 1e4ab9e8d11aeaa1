//go:build cgo

package desktop

import (
	"slices"

	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

func (p *pet) menu() *fyne.Menu {
	item := func(label string, key fyne.KeyName, act func()) *fyne.MenuItem {
		i := fyne.NewMenuItem(label, act)
		if key != "" {
			i.Shortcut = &fynedesktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
		}
		return i
	}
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
	widget.ShowPopUpMenuAtPosition(p.menu(), p.window.Canvas(), at)
}

// runShortcut reports whether s belongs to the menu.
func (p *pet) runShortcut(s fyne.Shortcut) bool {
	for _, item := range p.menu().Items {
		if item.Shortcut != nil && item.Shortcut.ShortcutName() == s.ShortcutName() {
			item.Action()
			return true
		}
	}
	return false
}

// addShortcuts makes the menu's keys work when the entry does not have the focus.
func (p *pet) addShortcuts() {
	for _, item := range p.menu().Items {
		if item.Shortcut != nil {
			p.window.Canvas().AddShortcut(item.Shortcut, func(s fyne.Shortcut) { p.runShortcut(s) })
		}
	}
}
