package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestEscapeCancelsADialogAndEnterPressesItsButton(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Say("Noted."))
	d.user.tomo("chat", "-m", "a secret").prints("Noted.")
	c := d.openChat()
	asks := func() bool { return rig.Count(d.Capture(d.window(chatTitle)), rig.Danger) > 500 }
	d.do("key", "ctrl+shift+d")
	d.await("it asks", asks)
	d.do("key", "Escape")
	d.await("it asks no more", func() bool { return !asks() })
	c.settle("cancelled")
	d.user.tomo("history", "list").prints("a secret")

	d.do("key", "ctrl+shift+d")
	d.await("it asks again", asks)
	d.do("key", "Tab", "Return")
	d.await("it is gone", func() bool { return !strings.Contains(d.user.tomo("history", "list").stdout, "a secret") })
}

func TestFailedReplyIsRetriedAndANoticePutAwayByKey(t *testing.T) {
	d := newDesk(t, true)
	model := d.model(rig.Refuse(400, "no"), rig.Say("Yes."))
	d.open()
	d.send("hello")
	d.await("Retry is offered", func() bool { return rig.Count(d.Capture(d.panel(1)), rig.Danger) > 0 })
	d.do("key", "ctrl+r")
	d.await("it asks again", func() bool { return len(model.Requests()) == 2 })

	d.bubble()
	d.must(d.DropAt("Tomo", d.face(), filepath.Join(d.home, "missing.png")))
	d.await("the fault is told", func() bool { return len(d.panels()) == 3 })
	d.focusInput()
	d.await("the notice goes", func() bool {
		d.do("key", "Escape")
		return len(d.panels()) < 3
	})
}

func TestMinimizingTheChatWindowClosesTheMicrophone(t *testing.T) {
	d := newDesk(t, true)
	sound, server := d.sound(), d.dictating()
	d.user.tomo("voice", "set", "pause", "0").prints()
	d.openChat()
	d.do("key", "ctrl+m")
	d.await("it listens", sound.MicrophoneOpen)
	d.do("getactivewindow", "windowminimize")
	d.await("the microphone closes", func() bool { return !sound.MicrophoneOpen() })
	server.wantAsked(t)
}
