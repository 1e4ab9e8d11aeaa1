package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/ui/rig"
)

// openGallery starts the desktop with the plugin that notes all that happens to it.
func (d *desk) openGallery() {
	dir, err := filepath.Abs("testdata/gallery")
	d.must(err)
	d.disable("memory", "planner") // whose tabs would come before its own
	d.open("--plugins", dir)
	d.await("the widget appears", func() bool { return d.sees(rig.Primary) })
}

func (d *desk) notes() string { return d.read(dataDir + "plugin-data/gallery/notes") }

func (d *desk) awaitNote(text string) {
	d.Helper()
	if !rig.Until(func() bool { return strings.Contains(d.notes(), text) }) {
		d.Fatalf("want %q in:\n%s", text, d.notes())
	}
}

// seesRedText allows for small text, in which no pixel has the full colour.
func (d *desk) seesRedText() bool {
	shot := d.Capture(d.window(settingsWindow).Inset(30))
	for i := 0; i < len(shot.Pix); i += 4 {
		if r, g, b := int(shot.Pix[i]), int(shot.Pix[i+1]), int(shot.Pix[i+2]); r > g+100 && g < b+15 && i/shot.Stride > 60 { // below the icon
			return true
		}
	}
	return false
}

func TestPetEventsComeFromTheRealWindow(t *testing.T) {
	d := newDesk(t, true)
	d.write(settingsFile, "idle_after: 1")
	d.model(rig.Say())
	d.openGallery()
	d.awaitNote("user.idle")
	at := d.face()
	d.click(at)
	d.awaitNote("user.returned")
	d.awaitNote("pet.clicked map[x:110 y:9")
	d.do("mousedown", 1, "sleep", 0.1, "mousemove", at.X-20, at.Y, "sleep", 0.2, "mousemove", at.X-100, at.Y, "sleep", 0.2, "mouseup", 1)
	d.awaitNote("pet.dragged")

	d.do("key", "ctrl+h")
	d.awaitNote("pet.hidden")
	d.await("the character goes", func() bool { return !d.sees(rig.Fur) })
	if second := d.start(d.command(desktopBuild)); second.Wait() != 0 {
		t.Errorf("a second launch printed %s", second.Output())
	}
	d.awaitNote("pet.reopened")
	d.await("the character is back", func() bool { return d.sees(rig.Fur) })
	d.quit()
	d.awaitNote("app.closing")
}

func TestRendererIsToldOfExpressionSpeechGazeAndScale(t *testing.T) {
	d := newDesk(t, true)
	d.must(os.CopyFS(filepath.Join(d.home, dataDir, "characters/spy"), os.DirFS("../../assets/character")))
	file := dataDir + "characters/spy/character.yaml"
	d.write(file, strings.Replace(d.read(file), "renderer: layered", "renderer: spy", 1))
	d.write(settingsFile, "voice: {enabled: true}")
	d.user.tomo("character", "use", "spy").prints()
	d.user.tomo("character", "list").prints("spy", "in use")
	d.setenv("FYNE_SCALE", "1.1")
	d.model(rig.Say("[happy] Good morning to you."), rig.Say("[angry] No."))
	d.openGallery()
	d.awaitNote("character.loaded map[character_id:spy")
	d.do("mousemove", 0, 400)
	d.awaitNote("left=true scale=1.1")
	d.send("hello")
	d.awaitNote("scene happy speaking=true")
	d.awaitNote("tts.finished")
	d.snap("spy")

	small := rig.Count(d.Capture(rig.Screen()), rig.Fur)
	d.send("again")
	d.await("the portrait stands in", func() bool { return rig.Count(d.Capture(rig.Screen()), rig.Fur) > 5*small+100 })
	d.snap("fallback")
}

func TestChatWidgetAndCommandsWorkWhileAPluginHangs(t *testing.T) {
	d := newDesk(t, false)
	d.model(rig.Say("Fine."))
	d.openGallery()
	suggest := rig.Patches(d.Capture(d.window("Tomo")), rig.Primary)[0]
	above := image.Rect(suggest.Min.X, suggest.Max.Y, suggest.Max.X+100, suggest.Max.Y+40)
	d.do("mousemove", rig.Middle(suggest).X, rig.Middle(suggest).Y)
	d.await("the tooltip appears", func() bool { return rig.Count(d.Capture(above), rig.Ink) > 150 })
	d.snap("tooltip")

	d.focusInput()
	d.do("type", "/pa")
	d.await("completions appear", func() bool { return len(d.panels()) == 3 })
	d.snap("completions")
	d.do("key", "Tab", "sleep", 0.5, "key", "Down", "Down", "Return", "sleep", 0.3, "key", "Return")
	d.awaitNote("painted red")

	d.do("type", "mine")
	d.press("Tomo", rig.Primary, 0)
	d.press("Tomo", rig.Button, 0)
	d.awaitNote("hanging")
	d.snap("suggested")
	d.focusInput()
	d.do("key", "Return")
	d.awaitHistory("You: mine a suggestion\nTomo: Fine.")
}

func TestToolsTabKeepsFocusAndTextWhileATimerRedrawsIt(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.openGallery()
	d.focusInput()
	d.settings("Tools")
	d.click(d.in(40, 47))
	d.await("the validation message appears", func() bool { return d.seesRedText() })
	d.snap("empty")
	d.click(d.in(300, 64))
	const text = "typed slowly, under a timer"
	d.do("type", "--delay", 40, text)
	d.await("the validation message goes", func() bool { return !d.seesRedText() })
	d.click(d.in(725, 64))
	d.awaitNote("kept " + text + "\n")
	d.do("mousemove", d.in(300, 299).X, d.in(300, 299).Y, "click", "--repeat", 20, "--delay", 20, 5, "sleep", 0.3, "click", 1)
	d.awaitNote("selected 1")
	d.snap("filled")
}

func TestPluginsPageConfiguresAndSwitchesAPlugin(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.openGallery()
	d.focusInput()
	d.do("key", "ctrl+p")
	d.click(d.in(500, 186))
	d.do("key", "BackSpace", "BackSpace", "type", "0")
	d.await("the field says what is wrong", func() bool { return d.seesRedText() })
	d.snap("invalid")
	d.do("key", "BackSpace", "type", "40")
	d.click(d.in(400, 244))
	d.do("type", "s3cret")
	d.do("key", "Return")
	d.awaitNote("config.changed map[key:token]")
	contains(t, d.read(".config/tomo/plugin-config/gallery.yaml"), "minutes: 40")
	contains(t, d.read(keysFile), "s3cret")
	d.press(settingsWindow, rig.Primary, 0)
	d.awaitNote("panel clicked")

	d.click(d.in(215, 102))
	d.await("the widget goes", func() bool { return d.panel(0).Dy() < 60 })
	d.snap("disabled")
	dir, _ := filepath.Abs("testdata/gallery")
	d.user.tomo("plugin", "list", "--json", "--plugins", dir).prints(`to a file.","state":"disabled"`)
}

func TestFailedRequiredPluginStillGivesAWindowThatSaysWhy(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say())
	d.plugin("p/", "vital", "", `panic("boom")`)
	d.write("p/vital/plugin.yaml", d.read("p/vital/plugin.yaml")+"required: true")
	d.open("--plugins", "p")
	d.await("the card appears", func() bool { return len(d.panels()) == 3 })
	d.snap("card")
	d.press("Tomo", rig.Button, 1)
	d.await("the plugin is disabled", func() bool { return strings.Contains(d.read(settingsFile), "enabled: false") })
}

func TestExamplesWorkInTheWindow(t *testing.T) {
	d := newDesk(t, true)
	for _, id := range []string{"blob", "greeter", "mood", "pomodoro", "quickreplies", "usage"} {
		d.user.tomo("plugin", "enable", id).prints()
	}
	d.disable("memory", "planner")
	d.must(os.CopyFS(filepath.Join(d.home, dataDir, "characters/blob"), os.DirFS("../../plugins/blob/character")))
	d.user.tomo("character", "use", "blob").prints()
	model := d.model(rig.Say("[happy] Glad to hear it."))
	d.open()
	d.await("the widgets appear", func() bool { return d.panel(0).Dy() > 100 })
	d.send("/pomodoro 5")
	time.Sleep(500 * time.Millisecond)
	var buttons []image.Rectangle
	d.await("the buttons appear", func() bool {
		buttons = rig.Patches(d.Capture(d.panel(0)), rig.Button)
		return len(buttons) > 0
	})
	d.click(rig.Middle(buttons[len(buttons)-1]))
	d.do("sleep", 0.5, "key", "Return")
	d.awaitHistory("Glad to hear it.")
	contains(t, model.Requests()[0].Body, "Last heard: Thanks!", "mood", "pomodoro")
	d.snap("chat")
	d.settings("Tools")
	d.snap("tools")
	d.click(d.in(40, 47))
	d.snap("usage")
	d.quit()
	lacks(t, d.user.tomo("plugin", "list", "--json").prints().stdout, `"error"`, `"fault"`)
}
