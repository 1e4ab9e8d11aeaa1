package e2e

import (
	"testing"

	"tomo/ui/rig"
)

func TestChatWindowsMicrophoneClosesWhenItsButtonGoesOutOfSight(t *testing.T) {
	d := newDesk(t, true)
	sound := d.sound()
	d.dictating()
	d.model(rig.Call("delegate", `{"agent":"explore","goal":"find the kettle"}`), rig.Say("It is on the stove."), rig.Say("Found it."))
	d.user.tomo("chat", "-m", "where is it", "--yes").prints("Found it.")
	d.user.tomo("voice", "set", "pause", "0").prints()
	c := d.openChat()
	listen := func() {
		d.do("key", "ctrl+m")
		d.await("it listens", sound.MicrophoneOpen)
	}
	closed := func() bool { return !sound.MicrophoneOpen() }

	listen()
	// Back past the paper clip, and the reply with its two buttons, to the task's.
	d.do("key", "--repeat", 5, "shift+Tab")
	d.do("key", "Return")
	d.await("the microphone closes with the composer", closed)
	d.do("key", "ctrl+m")
	if c.settle("task"); !closed() {
		t.Fatal("the microphone has opened with no composer")
	}

	d.do("key", "Return")
	c.settle("back")
	listen()
	d.do("getactivewindow", "windowminimize")
	d.await("the microphone closes with the window", closed)
}
