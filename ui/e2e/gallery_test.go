package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const violet = rig.Color(0x8020e0)

// violetPicture writes a PNG, and returns its path.
func (u *user) violetPicture() string {
	var file bytes.Buffer
	u.must(png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 200, 300), color.Palette{color.NRGBA{R: 0x80, G: 0x20, B: 0xe0, A: 255}})))
	u.write("violet.png", file.String())
	return filepath.Join(u.home, "violet.png")
}

func (d *desk) awaitFile(name, text string) {
	d.Helper()
	d.await(name+" holds "+text, func() bool { return strings.Contains(d.read(name), text) })
}

func TestCardDroppedOnTheCompanionAppearsAndTalks(t *testing.T) {
	d := newDesk(t, true)
	m, plain := d.model(rig.Say("Hush.")), d.violetPicture()
	maker := newUser(t)
	maker.importMika()
	maker.tomo("character", "picture", "mika", "neutral", plain).prints()
	maker.tomo("character", "export", "mika", "mika.png").prints()
	d.write(settingsFile, "appearance: {character_colors: false}")
	d.open()

	d.must(d.DropAt("Tomo", d.face(), plain))
	d.await("a card says why not", func() bool { return len(d.panels()) == 3 })
	d.snap("refused")
	d.press("Tomo", rig.Primary, 0)

	d.must(d.DropAt("Tomo", d.face(), filepath.Join(maker.home, "mika.png")))
	d.await("she takes the stage", func() bool { return d.sees(violet) && !d.sees(rig.Fur) })
	d.bubble()
	d.snap("imported")
	d.send("the vault?")
	d.await("she is asked", func() bool { return len(m.Requests()) == 1 })
	contains(t, m.Requests()[0].Body, "You are Mika", "Yes, User?", "The vault hides")
	d.quit()
}

func TestCharacterIsMadeEditedExportedAndRemovedInTheWindow(t *testing.T) {
	const file, editor = charactersDir + "rin/character.yaml", "Edit Rin"
	d := newDesk(t, true)
	d.model(rig.Say())
	d.write(settingsFile, "appearance: {character_colors: false}")
	d.open()
	d.settings("Character")
	d.click(d.in(680, 25))
	d.do("type", "Ana")
	d.awaitFile(settingsFile, "Ana")

	// A dialog takes the focus, and dims the sidebar.
	dialog := func(open bool) {
		t.Helper()
		sidebar := image.Rectangle{d.in(-150, 60), d.in(-10, 440)}
		d.await("a dialog comes or goes", func() bool { return rig.Count(d.Capture(sidebar), rig.Ink) == 0 == open })
	}
	d.do("key", "shift+Tab", "shift+Tab", "space")
	dialog(true)
	d.do("type", "Rin")
	d.do("key", "Return")
	d.await("the editor is drawn", func() bool { return rig.Count(d.Capture(d.window(editor)), rig.Ink) > 0 })
	d.click(d.window(editor).Min.Add(image.Pt(500, 150)))
	d.do("type", "A potter.\tMorning, {{user}}.\t")
	d.do("key", "ctrl+a")
	d.do("type", "0a5")
	for _, saved := range []string{"persona: A potter.\n", "greeting: Morning, {{user}}.\n", "#00aa55"} {
		d.awaitFile(file, saved)
	}
	d.await("the swatch follows", func() bool { return d.sees(0x00aa55) })
	d.snap("editor")
	d.must(d.Drop(editor, d.violetPicture()))
	d.awaitFile(file, "chosen/neutral.png")
	d.do("key", "ctrl+w")
	d.await("the gallery shows her picture", func() bool { return rig.Count(d.Capture(image.Rectangle{d.in(0, 80), d.in(400, 250)}), violet) > 1000 })
	d.snap("gallery")

	corner := d.window(settingsWindow).Max
	d.click(corner.Sub(image.Pt(212, 68))) // Export
	dialog(true)
	d.do("key", "space")
	d.awaitFile("rin.charx", "character.yaml")
	dialog(true)
	d.still(func() image.Rectangle { return d.window(settingsWindow) })
	d.snap("saved")
	d.do("key", "space")
	dialog(false)

	d.click(corner.Sub(image.Pt(295, 68))) // Remove
	dialog(true)
	d.do("key", "space")
	d.awaitFile(settingsFile, "character: tomo")
	d.awaitFile(charactersDir+".removed/rin/character.yaml", "A potter.")
	d.await("she is gone from the screen", func() bool { return !d.sees(violet) })
}
