// Package palette chooses the desktop's colours: Tomo's own or a character's, light or
// dark, and always legible.
package palette

import (
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"tomo/app/character"
)

// A Palette is every colour that the desktop paints with.
type Palette struct {
	Page, Panel, Input, Button color.NRGBA // backgrounds
	Outline, Line              color.NRGBA // around a panel, and between things
	Text, Muted, Link, Danger  color.NRGBA
	Primary                    color.NRGBA // under white text
}

// Own returns Tomo's colours.
func Own(dark bool) Palette {
	pick := func(light, night uint32) color.NRGBA {
		if dark {
			light = night
		}
		return color.NRGBA{R: uint8(light >> 16), G: uint8(light >> 8), B: uint8(light), A: 0xff}
	}
	return Palette{
		Page: pick(0xf9f5ef, 0x221d1c), Panel: pick(0xfffaf0, 0x2e2726), Input: pick(0xffffff, 0x1c1817), Button: pick(0xf3e7d6, 0x453a38),
		Outline: pick(0x8a5a48, 0xb98f78), Line: pick(0xe2d2bd, 0x554846),
		Text: pick(0x3b2422, 0xf6ede4), Muted: pick(0x7d6761, 0xa8978f), Link: pick(0x1a7471, 0x5cc8c2), Danger: pick(0xb3261e, 0xff8a80),
		Primary: pick(0x1f7f7c, 0x1f827f),
	}
}

// legible is the contrast that WCAG asks of body text.
const legible = 4.5

// Of returns a character's colours, or Tomo's if it has no accent. What the character leaves
// out is a shade of its accent, as is all that it made for the other of light and dark.
func Of(c character.Colors, dark bool) Palette {
	accent, err := colorful.Hex(c.Accent)
	if err != nil {
		return Own(dark)
	}
	hue, chroma, lightness := accent.Hcl()
	shade := func(most, light, night float64) colorful.Color {
		if dark {
			light = night
		}
		return colorful.Hcl(hue, min(chroma, most), light).Clamped()
	}
	background := func(given string, derived colorful.Color) colorful.Color {
		own, err := colorful.Hex(given)
		if l, _, _ := own.Lab(); err == nil && (dark && l < 0.25 || !dark && l > 0.85) {
			return own
		}
		return derived
	}
	page, panel := background(c.Page, shade(0.03, 0.97, 0.11)), background(c.Bubble, shade(0.04, 0.98, 0.16))
	input, button := background(c.Input, shade(0, 1, 0.08)), shade(0.1, 0.91, 0.25)
	ink := func(given string, least float64, derived colorful.Color) colorful.Color {
		if own, err := colorful.Hex(given); err == nil && min(Contrast(own, page), Contrast(own, panel), Contrast(own, input), Contrast(own, button)) >= least {
			return own
		}
		return derived
	}
	primary := accent
	for ; Contrast(primary, color.White) < legible; lightness -= 0.01 {
		primary = colorful.Hcl(hue, chroma, lightness).Clamped()
	}
	if l, _, _ := primary.Lab(); dark && l < 0.4 { // a checked box must show on the page
		primary = shade(chroma/2, 0, 0.42)
	}
	return Palette{
		Page: solid(page), Panel: solid(panel), Input: solid(input), Button: solid(button),
		Outline: solid(ink(c.Border, 1.3, shade(0.3, 0.55, 0.6))), Line: solid(shade(0.1, 0.85, 0.32)),
		Text: solid(ink(c.Text, legible, shade(0.1, 0.18, 0.94))), Muted: solid(ink(c.Muted, legible, shade(0.12, 0.38, 0.7))),
		Link: solid(shade(0.45, 0.38, 0.75)), Danger: Own(dark).Danger, Primary: solid(primary),
	}
}

// Contrast is WCAG's ratio between two opaque colours, from 1 to 21.
func Contrast(a, b color.Color) float64 {
	luminance := func(c color.Color) float64 {
		opaque, _ := colorful.MakeColor(c)
		_, y, _ := opaque.Xyz()
		return y + 0.05
	}
	x, y := luminance(a), luminance(b)
	return max(x, y) / min(x, y)
}

func solid(c colorful.Color) color.NRGBA {
	r, g, b := c.RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: 0xff}
}
