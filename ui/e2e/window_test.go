package e2e

import (
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestCharacterFloatsWithOrWithoutACompositor(t *testing.T) {
	for name, composited := range map[string]bool{"composited": true, "plain": false} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, composited)
			d.model(rig.Say())
			d.open()
			d.await("the character appears", func() bool { return d.sees(rig.Fur) })
			d.snap("open")
			pet := d.window("Tomo")
			beside := image.Pt(pet.Min.X+10, d.face().Y)
			for _, empty := range []image.Point{pet.Min.Add(image.Pt(20, 20)), beside} {
				if rig.Count(d.Capture(image.Rectangle{empty, empty.Add(image.Pt(8, 8))}), rig.Backdrop) != 64 {
					t.Errorf("the window is not transparent at %v", empty)
				}
			}

			d.click(d.face())
			d.click(beside)
			d.await("a click beside the character falls through", func() bool { return d.BackdropClicks() > 0 })
			if d.BackdropClicks() != 1 {
				t.Error("a click on the character fell through")
			}

			from := d.face()
			d.drag(from, from.Sub(image.Pt(300, 50)))
			moved := pet.Sub(image.Pt(300, 50))
			d.await("the window follows the drag", func() bool { return d.window("Tomo") == moved })
			d.await("the place is saved", func() bool { return strings.Contains(d.read(settingsFile), "place") })
			d.quit()
			d.open()
			if again := d.window("Tomo"); again != moved {
				t.Errorf("the window came back at %v, want %v", again, moved)
			}
		})
	}
}

// connect fills in the first-run form, and lists and tests the model.
func (d *desk) connect(model *rig.Model) {
	d.press("Tomo", rig.Primary, 0)
	d.still(func() image.Rectangle { return d.window("Tomo settings").Inset(150) })
	d.do("type", model.URL+"\tsk-planted")
	d.press("Tomo settings", rig.Button, 0)
	d.press("Tomo settings", rig.Button, 1)
	d.await("the model is tested", func() bool { return len(model.Requests()) == 1 })
	d.snap("form")
	d.press("Tomo settings", rig.Primary, 0)
	d.await("the form closes", func() bool {
		_, open := d.Window("Tomo settings")
		return !open
	})
}

func TestFirstRunConnectsAModelAndKeepsItsKey(t *testing.T) {
	for name, keyring := range map[string]bool{"in the keyring": true, "in a file": false} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, true)
			if keyring {
				d.startKeyring()
			}
			model := rig.StartModel(rig.Say("Hello."))
			defer model.Close()
			d.open()
			d.connect(model)
			d.send("hi")
			d.awaitHistory("Tomo: Hello.")
			d.user.tomo("chat", "-m", "again").prints("Hello.")
			for _, r := range model.Requests() {
				contains(t, r.Authorization+r.Body, "Bearer sk-planted", `"scripted"`)
			}
			if inFile := strings.Contains(d.read(keysFile), "sk-planted"); inFile == keyring {
				t.Errorf("the keys file holds:\n%s", d.read(keysFile))
			}
			if keyring {
				d.assertPrivate("sk-planted")
			}

			other := d.model(rig.Say("Who?"))
			d.user.tomo("chat", "-m", "hello").prints()
			if sent := other.Requests()[0].Authorization; sent != "" {
				t.Errorf("another server was sent %q", sent)
			}
		})
	}
}

func (d *desk) startKeyring() {
	sockets, err := os.MkdirTemp("", "keyring") // the home's path is too long for a socket
	d.must(err)
	d.Cleanup(func() { d.must(os.RemoveAll(sockets)) })
	cmd := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets", "--control-directory", sockets)
	cmd.Env, cmd.Stdin = d.env, strings.NewReader("password")
	d.start(cmd)
	d.await("the keyring starts", func() bool {
		ask := exec.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets", "/", "org.freedesktop.DBus.Peer.Ping")
		ask.Env = d.env
		return ask.Run() == nil
	})
}

func TestEnterSendsAndShiftEnterAddsALine(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say("你好，世界！こんにちは。", "Hello 🎉🦊"))
	d.open()
	d.focusInput()
	d.do("type", "one")
	d.do("key", "shift+Return")
	d.do("type", "two")
	d.snap("typing")
	d.do("key", "Return")
	d.awaitHistory("You: one\ntwo\nTomo: 你好")
	colours := map[[3]byte]bool{}
	shot := d.bubble()
	for i := 0; i < len(shot.Pix); i += 4 {
		if p := [3]byte(shot.Pix[i:]); int(p[2]) > int(p[0])+60 {
			colours[p] = true
		}
	}
	if d.snap("reply"); len(colours) == 0 {
		t.Error("the emoji's blue is not in the bubble")
	}
}

func TestReplyStreamsAndCanBeStoppedAndRetried(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Stall("A first few words"), rig.Cut("Half"), rig.Say("Whole."))
	d.open()
	greeting := d.bubble()
	d.send("hello")
	d.await("the stop button appears", func() bool { return d.sees(rig.Danger) })
	if partial := d.bubble(); partial.Rect == greeting.Rect || partial.Rect.Dx() < 100 {
		t.Errorf("the bubble is at %v while the reply streams", partial.Rect)
	}
	d.snap("streaming")
	d.click(d.panel(0).Max.Sub(image.Pt(22, 22)))
	d.awaitHistory("(unfinished): A first few words")
	d.press("Tomo", rig.Primary, 0)
	d.awaitHistory("Error: ")
	d.snap("failed")
	d.press("Tomo", rig.Primary, 0)
	d.awaitHistory("Tomo: Whole.")
}

func TestCardsAskForConsentAndApproval(t *testing.T) {
	d := newDesk(t, false)
	d.plugin(pluginsDir, "rocket", "tool", riskyTool)
	d.model(rig.Call("launch", "{}"), rig.Say("Denied."), rig.Call("launch", "{}"), rig.Say("Allowed."))
	d.open()
	d.press("Tomo", rig.Primary, 0)
	d.await("the plugin starts", func() bool { return strings.Contains(d.read(settingsFile), "settled") })
	d.send("go")
	d.press("Tomo", rig.Button, 0)
	d.awaitHistory("did not allow this call\nTomo: Denied.")
	d.send("go on")
	d.await("the card appears", func() bool { return len(d.panels()) == 3 })
	d.snap("approval")
	d.press("Tomo", rig.Primary, 0)
	d.awaitHistory("launched\nTomo: Allowed.")
}

func TestReplyIsStillThereAfterARestart(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say("Something ", "worth keeping."))
	d.open()
	d.send("hello")
	d.assertKeptAcrossRestart("worth keeping.")
}

func (d *desk) assertKeptAcrossRestart(reply string) {
	d.awaitHistory(reply)
	before := rig.Count(d.bubble(), rig.Ink)
	d.snap("replied")
	if code := d.tomo.Stop(); code != 0 {
		d.Errorf("SIGTERM gave exit code %d: %s", code, d.tomo.Output())
	}
	d.open()
	// The arrow to earlier pages may come or go, and the words then wrap anew.
	if after := rig.Count(d.bubble(), rig.Ink); 10*max(before, after) > 11*min(before, after) {
		d.Errorf("the bubble had %d pixels of ink, and has %d after a restart", before, after)
	}
}

func TestMessageThatCannotBeSavedReturnsToTheInput(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Stall("Busy"), rig.Say("Free."))
	d.open()
	terminal := d.start(d.command(terminalBuild, "chat", "-m", "first"))
	d.await("the terminal has the floor", func() bool { return strings.Contains(terminal.Output(), "Busy") })
	d.send("precious words")
	d.await("the bubble says why", func() bool { return d.sees(rig.Danger) })
	terminal.Stop()
	d.do("key", "Return")
	d.awaitHistory("You: precious words\nTomo: Free.")
}
