//go:build cgo

package desktop

import "fyne.io/fyne/v2"

// importCharacter takes a file that was dropped on a window.
func (d *desktop) importCharacter(w fyne.Window, path string) { d.install(w, path) }

// characterItems are the menu's ways to another character.
func (d *desktop) characterItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{fyne.NewMenuItem(d.tr("Characters…"), func() { d.openSettings(pageCharacter) })}
}
