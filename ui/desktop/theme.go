//go:build cgo

package desktop

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tomo/app/character"
	"tomo/app/settings"
	"tomo/ui/desktop/palette"
)

const (
	colorPanel   fyne.ThemeColorName = "tomoPanel"
	colorOutline fyne.ThemeColorName = "tomoOutline"
)

// A look is all that decides the colours.
type look struct {
	theme  string
	colors character.Colors
}

// tomoTheme is Fyne's theme in a look's colours.
type tomoTheme struct {
	fyne.Theme
	look
	light, dark palette.Palette
	// clearing reports that the pet's window is being painted.
	clearing func() bool
}

// dress gives the windows the look that the settings and the character now ask for.
func (d *desktop) dress(clearing func() bool) {
	chosen := d.app.Settings().Appearance
	wanted := look{theme: chosen.Theme}
	if chosen.CharacterColors {
		wanted.colors = d.app.Character().Colors
	}
	if worn, ok := d.fyne.Settings().Theme().(*tomoTheme); !ok || worn.look != wanted {
		d.fyne.Settings().SetTheme(&tomoTheme{theme.DefaultTheme(), wanted, palette.Of(wanted.colors, false), palette.Of(wanted.colors, true), clearing})
	}
}

func (t *tomoTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	p := &t.light
	if t.theme == settings.ThemeDark || t.theme == settings.System && variant == theme.VariantDark {
		p, variant = &t.dark, theme.VariantDark
	} else {
		variant = theme.VariantLight
	}
	switch name {
	case theme.ColorNameBackground:
		if t.clearing() {
			return color.Transparent
		}
		return p.Page
	case colorPanel, theme.ColorNameMenuBackground, theme.ColorNameOverlayBackground:
		return p.Panel
	case colorOutline:
		return p.Outline
	case theme.ColorNameForeground:
		return p.Text
	case theme.ColorNamePlaceHolder, theme.ColorNameDisabled:
		return p.Muted
	case theme.ColorNameButton, theme.ColorNameHeaderBackground:
		return p.Button
	case theme.ColorNameDisabledButton:
		return p.Page
	case theme.ColorNameInputBackground:
		return p.Input
	case theme.ColorNameInputBorder:
		return color.NRGBA{R: p.Outline.R, G: p.Outline.G, B: p.Outline.B, A: 0xa0}
	case theme.ColorNameSeparator:
		return p.Line
	case theme.ColorNamePrimary:
		return p.Primary
	case theme.ColorNameHyperlink:
		return p.Link
	case theme.ColorNameForegroundOnPrimary:
		return color.White
	case theme.ColorNameFocus: // the accent would not show on a button that has its colour
		return color.NRGBA{R: p.Text.R, G: p.Text.G, B: p.Text.B, A: 0x48}
	case theme.ColorNameSelection:
		return color.NRGBA{R: p.Link.R, G: p.Link.G, B: p.Link.B, A: 0x40}
	case theme.ColorNameError:
		return p.Danger
	}
	return t.Theme.Color(name, variant)
}

func (t *tomoTheme) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameInputRadius || name == theme.SizeNameSelectionRadius {
		return 9
	}
	return t.Theme.Size(name)
}
