package palette

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"tomo/app/character"
)

func TestTextIsLegibleInAnyCharactersColours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hex := func() string { return fmt.Sprintf("#%06x", random.IntN(1<<24)) }
	all := []character.Colors{{}, {Accent: "#ffffff"}, {Accent: "#000000"}, {Accent: "#ffff00"}, {Accent: "#0000ff", Text: "#ffffff", Page: "#ffffff"}}
	for range 2000 {
		all = append(all, character.Colors{Accent: hex(), Text: hex(), Muted: hex(), Page: hex(), Bubble: hex(), Input: hex(), Border: hex()})
	}
	for _, colors := range all {
		for _, dark := range []bool{false, true} {
			p := Of(colors, dark)
			least := Contrast(p.Primary, color.White)
			for _, ink := range []color.Color{p.Text, p.Muted, p.Link} {
				least = min(least, Contrast(ink, p.Page), Contrast(ink, p.Panel), Contrast(ink, p.Input))
			}
			if least = min(least, Contrast(p.Text, p.Button)); least < 4.4 {
				t.Fatalf("%+v, dark %v: a contrast of %.2f in %+v", colors, dark, least, p)
			}
		}
	}
}

func TestColoursMadeForLightAreKeptThereAndLeftOutInTheDark(t *testing.T) {
	colors := character.Colors{Accent: "#b13e73", Bubble: "#ffe8f1", Text: "#3d2b35"}
	bubble, text := color.NRGBA{0xff, 0xe8, 0xf1, 0xff}, color.NRGBA{0x3d, 0x2b, 0x35, 0xff}
	if p := Of(colors, false); p.Panel != bubble || p.Text != text || p.Primary != (color.NRGBA{0xb1, 0x3e, 0x73, 0xff}) {
		t.Errorf("light: %+v", p)
	}
	if p := Of(colors, true); Contrast(p.Panel, color.Black) > 2 || p.Panel.R <= p.Panel.G {
		t.Errorf("dark: the bubble is %v, and should be a dark pink", p.Panel)
	}
}
