package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tomo/ui/rig"
)

// animating measures the default character while it moves without a pause.
func (l *lab) animating() ([]row, error) {
	const work, goal, floorIs = "Animating: ", "5%", bareWindow + ", still"
	bare, err := l.rest("Bare", l.bare)
	if err != nil {
		return nil, err
	}
	thinking, err := l.animate("", rig.Stall())
	if err != nil {
		return nil, err
	}
	speaking, err := l.animate("voice: {enabled: true}", rig.Say(strings.Repeat("This sentence is here to be read aloud, at an easy pace. ", 12)))
	return []row{
		{work + "thinking", "%", thinking, bare.cpu, floorIs, goal},
		{work + "speaking, with the audio", "%", speaking, bare.cpu, floorIs, goal},
	}, err
}

// animate returns the share of a core that Tomo takes during a reply, in a home of its own.
func (l *lab) animate(settings string, reply rig.Reply) (percent float64, err error) {
	const span = 10 * time.Second
	home, err := os.MkdirTemp(l.dir, "home")
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "settings.yaml"), []byte(settings), 0o600)
	}
	if err != nil {
		return 0, err
	}
	model := rig.StartModel(reply)
	defer model.Close()
	p, window, err := l.open("Tomo", "env", "TOMO_HOME="+home, "TOMO_BASE_URL="+model.URL, l.tomo)
	if err != nil {
		return 0, err
	}
	defer p.Stop()
	// The pointer leaves, so that only the reply keeps the character moving.
	if _, err := l.Xdotool("mousemove", window.Max.X-120, window.Max.Y-20, "click", 1, "sleep", 0.3, "key", "h", "i", "Return", "mousemove", 0, 0); err != nil {
		return 0, err
	}
	time.Sleep(4 * time.Second)
	before := cpuTime(p.PID())
	time.Sleep(span)
	percent = 100 * float64(cpuTime(p.PID())-before) / float64(span)
	last := l.Capture(forehead(window))
	if time.Sleep(time.Second / 2); rig.Differing(last, l.Capture(forehead(window))) == 0 {
		return 0, errors.New("the character had stopped moving: " + p.Output())
	}
	return percent, nil
}
