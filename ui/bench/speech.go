package main

import (
	"bytes"
	"errors"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"tomo/ui/rig"
)

// sentence begins with a vowel and has no pause, so that sound starts and stops sharply.
const sentence = "All along a narrow lane an owl was roaming in a lonely way all morning and all evening long. "

// speech listens to a real sound server while the desktop speaks, and is interrupted.
func (l *lab) speech() ([]row, error) {
	sound, err := rig.StartSound()
	if err != nil {
		return nil, err
	}
	defer sound.Close()
	ear, err := sound.Listen(rig.Speakers)
	if err != nil {
		return nil, err
	}
	sent := make(chan time.Time, 1)
	model := rig.StartModel(rig.Follow(func(said string, _ []string) rig.Reply {
		if said != "say" {
			return rig.Say("🤐")
		}
		return func(w http.ResponseWriter, r *http.Request) {
			sent <- time.Now()
			rig.Stall(sentence)(w, r)
		}
	}))
	defer model.Close()

	home := filepath.Join(l.dir, "speech")
	env := slices.Concat([]string{"env", "TOMO_HOME=" + home, "TOMO_BASE_URL=" + model.URL}, sound.Env, []string{l.tomo})
	if err := l.command(env[0], append(env[1:], "voice", "on")...).Run(); err != nil {
		return nil, err
	}
	p, window, err := l.open("Tomo", env[0], env[1:]...)
	if err != nil {
		return nil, err
	}
	defer p.Stop()

	var floor *exec.Cmd
	ms, err := medians(11, func() (time.Duration, error) {
		ear.Forget()
		if _, err := l.Xdotool("mousemove", window.Min.X+window.Dx()/2, window.Max.Y-20, "click", 1, "key", "s", "a", "y", "Return"); err != nil {
			return 0, err
		} else if !rig.Until(ear.Hears) {
			return 0, errors.New("nothing was spoken: " + p.Output())
		}
		return ear.Heard().First.Sub(<-sent), nil
	}, func() (time.Duration, error) {
		if _, err := l.Xdotool("type", "hush"); err != nil {
			return 0, err
		}
		return untilSilence(ear, offBeat(l.PressEnter))
	}, func() (took time.Duration, err error) {
		ear.Forget()
		floor, took, err = speakBare(sound, ear)
		return took, err
	}, func() (time.Duration, error) {
		defer func() { _, _ = floor.Process.Kill(), floor.Wait() }()
		const freeze = syscall.Signal(19) // Linux's SIGSTOP
		return untilSilence(ear, offBeat(func() { _ = floor.Process.Signal(freeze) }))
	})
	if err != nil {
		return nil, err
	}
	return []row{
		{"First sentence complete to first audio, system voice", "ms", ms[0], ms[2], "espeak-ng, then pacat", "100 ms"},
		{"Enter to silence, in mid-sentence", "ms", ms[1], ms[3], "pacat's buffer running out", "50 ms"},
	}, nil
}

// speakBare returns the player while it is still playing.
func speakBare(sound *rig.Sound, ear *rig.Ear) (*exec.Cmd, time.Duration, error) {
	start := time.Now()
	samples, err := sound.Synthesize(sentence)
	if err != nil {
		return nil, 0, err
	}
	player := sound.Player(rig.Speakers)
	player.Stdin = bytes.NewReader(samples)
	if err := player.Start(); err != nil {
		return nil, 0, err
	} else if !rig.Until(ear.Hears) {
		return nil, 0, errors.Join(errors.New("pacat played nothing"), player.Wait())
	}
	return player, ear.Heard().First.Sub(start), nil
}

func untilSilence(ear *rig.Ear, since time.Time) (time.Duration, error) {
	if !rig.Until(ear.Quiet) {
		return 0, errors.New("the sound did not stop")
	}
	return ear.Heard().Last.Sub(since), nil
}
