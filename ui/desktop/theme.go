//go:build cgo

package desktop

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

const (
	colorPanel   fyne.ThemeColorName = "tomoPanel"
	colorOutline fyne.ThemeColorName = "tomoOutline"
)

// tomoTheme is Fyne's theme in the character's colours.
type tomoTheme struct {
	fyne.Theme
	// clearing reports that the pet's window is being painted.
	clearing func() bool
}

func (t tomoTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	pick := func(light, dark uint32) color.Color {
		if variant == theme.VariantDark {
			light = dark
		}
		return color.NRGBA{R: uint8(light >> 16), G: uint8(light >> 8), B: uint8(light), A: 0xff}
	}
	switch name {
	case theme.ColorNameBackground:
		if t.clearing() {
			return color.Transparent
		}
		return pick(0xf9f5ef, 0x221d1c)
	case colorPanel, theme.ColorNameMenuBackground, theme.ColorNameOverlayBackground:
		return pick(0xfffaf0, 0x2e2726)
	case colorOutline:
		return pick(0x8a5a48, 0xb98f78)
	case theme.ColorNameForeground:
		return pick(0x3b2422, 0xf6ede4)
	case theme.ColorNamePlaceHolder, theme.ColorNameDisabled:
		return pick(0x86706a, 0xa8978f)
	case theme.ColorNameButton:
		return pick(0xf3e7d6, 0x453a38)
	case theme.ColorNameInputBackground:
		return pick(0xffffff, 0x1c1817)
	case theme.ColorNameInputBorder, theme.ColorNameSeparator:
		return pick(0xe2d2bd, 0x554846)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return pick(0x1f7f7c, 0x1f8f8c)
	case theme.ColorNameForegroundOnPrimary:
		return color.White
	case theme.ColorNameFocus, theme.ColorNameSelection:
		return color.NRGBA{R: 0x3f, G: 0xb5, B: 0xa8, A: 0x60}
	case theme.ColorNameError:
		return pick(0xb3261e, 0xff8a80)
	}
	return t.Theme.Color(name, variant)
}

func (t tomoTheme) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameInputRadius {
		return 9
	}
	return t.Theme.Size(name)
}
