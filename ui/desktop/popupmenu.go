//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// popUpMenu writes the items' keys in a column after their labels, since Fyne draws them
// at a fifth of the text's strength, whatever the theme.
func popUpMenu(items []*fyne.MenuItem, c fyne.Canvas) *widget.PopUpMenu {
	width := func(text string) float32 { return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width }
	var column float32
	for _, item := range items {
		column = max(column, width(item.Label)+theme.InnerPadding())
	}
	menu := fyne.NewMenu("")
	for _, item := range items {
		shown := *item
		if keys, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
			for width(shown.Label) < column {
				shown.Label += "\t"
			}
			shown.Label, shown.Shortcut = shown.Label+spell(keys), nil
		}
		menu.Items = append(menu.Items, &shown)
	}
	return widget.NewPopUpMenu(menu, c)
}

// spell is for keys that item makes, shifted or not.
func spell(keys fyne.KeyboardShortcut) string {
	held := "Ctrl+"
	if keys.Mod()&fyne.KeyModifierSuper != 0 {
		held = "Cmd+"
	}
	if keys.Mod()&fyne.KeyModifierShift != 0 {
		held += "Shift+"
	}
	return held + string(keys.Key())
}
