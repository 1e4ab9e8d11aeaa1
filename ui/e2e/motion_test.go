package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"tomo/ui/rig"
)

// Colours that the default character has only at certain times.
const (
	sadFlame  = rig.Color(0x7cc4f0)
	question  = rig.Color(0x6fd3c3)
	heart     = rig.Color(0xff8f9a)
	sweat     = rig.Color(0x9ad6f7)
	openMouth = rig.Color(0x96323c)
)

// figure captures the default character's canvas.
func (d *desk) figure() *image.RGBA {
	return d.Capture(image.Rect(-110, -90, 110, 146).Add(d.face()))
}

func (d *desk) has(c rig.Color) bool { return rig.Count(d.figure(), c) > 8 }

// rested returns the character once two looks at it are alike, with its eyes open.
func (d *desk) rested() (shot *image.RGBA) {
	d.Helper()
	d.await("the character rests", func() bool {
		shot = d.still(func() image.Rectangle { return d.figure().Rect })
		return rig.Count(shot, 0xffffff) > 20
	})
	return shot
}

func TestCharacterLooksReactsThinksAndSpeaks(t *testing.T) {
	d := newDesk(t, false)
	d.write(settingsFile, "voice: {enabled: true}")
	d.model(rig.Stall(), rig.Say("[disappointed] Oh, what a long and sorry story that is, and how I wish that it had ended well."))
	d.open()
	d.do("mousemove", 0, 0)
	away := d.rested()
	d.snap("rest")
	at := d.face()
	d.do("mousemove", at.X+160, at.Y+120)
	d.await("the head turns", func() bool { return rig.Differing(away, d.rested()) > 5000 })
	d.snap("gaze")

	d.await("a click pleases", func() bool {
		d.click(at)
		return d.has(heart)
	})
	d.snap("poke")
	d.do("mousedown", 1, "sleep", 0.1, "mousemove", at.X-20, at.Y, "sleep", 0.1, "mousemove", at.X-80, at.Y-40)
	d.await("a drag alarms", func() bool { return d.has(sweat) })
	d.snap("held")
	d.do("mouseup", 1)
	d.await("it lands", func() bool { return !d.has(sweat) })

	d.send("think")
	d.await("it thinks", func() bool { return d.has(question) })
	d.snap("thinking")
	d.send("tell me")
	d.await("the tag changes the face", func() bool { return d.has(sadFlame) })
	d.await("the mouth opens", func() bool { return d.has(openMouth) })
	d.snap("speaking")
	d.await("the mouth closes", func() bool { return !d.has(openMouth) })
}

func TestAnimatedPortraitPlaysInAFrameAndStandsInForBadLayers(t *testing.T) {
	colors := []rig.Color{0x2060c0, 0x20a060}
	animation := &gif.GIF{Delay: []int{30, 30}}
	for _, c := range colors {
		animation.Image = append(animation.Image, image.NewPaletted(image.Rect(0, 0, 400, 600), color.Palette{color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}}))
	}
	var file bytes.Buffer
	d := newDesk(t, true)
	d.must(gif.EncodeAll(&file, animation))
	d.write(dataDir+"characters/card/card.gif", file.String())
	d.write(dataDir+"characters/card/character.yaml", "greeting: Hi\nportraits: {neutral: card.gif}\nrenderer: layered\nrenderer_options: {parts: 3}")
	d.write(settingsFile, "character: card")
	d.model(rig.Say())
	d.open()
	for _, c := range append(colors, colors...) {
		d.await(fmt.Sprintf("the frame of %06x shows", c), func() bool { return rig.Count(d.Capture(rig.Screen()), c) > 30_000 })
	}
	d.snap("card")
}
