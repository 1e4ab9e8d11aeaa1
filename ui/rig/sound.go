package rig

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// The devices of a Sound. Speakers is the default.
const (
	Speakers   = "speakers"
	Headphones = "headphones"
	mouth      = "mouth" // what the microphone hears
)

// A Sound is a private PulseAudio server with no hardware behind it.
type Sound struct {
	// Env has a program use it.
	Env []string

	dir    string
	server *Process
	ears   []*Process
}

// StartSound needs pulseaudio, pactl and pacat.
func StartSound() (s *Sound, err error) {
	s = &Sound{}
	if s.dir, err = os.MkdirTemp("", "tomo-sound"); err != nil { // a socket's path must be short
		return nil, err
	}
	socket := filepath.Join(s.dir, "socket")
	s.Env = []string{"TOMO_AUDIO=", "PULSE_SERVER=unix:" + socket, "XDG_RUNTIME_DIR=" + s.dir}
	args := []string{"-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"}
	for _, sink := range []string{Speakers, Headphones, mouth} {
		args = append(args, "-L", "module-null-sink norewinds=1 sink_name="+sink+" sink_properties=device.description="+sink)
	}
	args = append(args, "-L", "module-remap-source source_name=microphone master="+mouth+".monitor source_properties=device.description=microphone",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	if s.server, err = Start(s.command("pulseaudio", args...)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.dir))
	}
	if !Until(func() bool { return s.command("pactl", "set-default-source", "microphone").Run() == nil }) {
		s.Close()
		return nil, errors.New("PulseAudio did not start: " + s.server.Output())
	}
	return s, s.command("pactl", "set-default-sink", Speakers).Run()
}

func (s *Sound) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = slices.Concat(Env(s.dir), s.Env)
	return cmd
}

// Close stops the server.
func (s *Sound) Close() {
	for _, p := range append(s.ears, s.server) {
		p.Stop()
	}
	_ = os.RemoveAll(s.dir)
}

// Synthesize returns espeak-ng's bare samples of a text.
func (s *Sound) Synthesize(text string) ([]byte, error) {
	const header = 44
	wav, err := s.command("espeak-ng", "--stdout", text).Output()
	return wav[min(header, len(wav)):], err
}

// Player returns a command that plays such samples from its input.
func (s *Sound) Player(device string) *exec.Cmd {
	return s.command("pacat", "--device="+device, "--channels=1", "--rate=22050", "--latency-msec=30")
}

// Utter says a text into the microphone, and returns when it has.
func (s *Sound) Utter(text string) error {
	samples, err := s.Synthesize(text)
	if err != nil {
		return err
	}
	player := s.Player(mouth)
	player.Stdin = bytes.NewReader(samples)
	return player.Run()
}

// MicrophoneOpen reports whether any program is recording from it.
func (s *Sound) MicrophoneOpen() bool {
	sources, _ := s.command("pactl", "list", "short", "sources").Output()
	return slices.ContainsFunc(strings.Split(string(sources), "\n"), func(line string) bool {
		return strings.Contains(line, "\tmicrophone\t") && strings.HasSuffix(line, "RUNNING")
	})
}

// An Ear listens to a device.
type Ear struct {
	mu    sync.Mutex
	heard Heard
	awake bool
	odd   []byte // half a sample
}

// Heard is what an Ear has heard.
type Heard struct {
	First, Last time.Time // of any sound; zero if there has been none
	Peak        float64   // from 0 to 1
}

// Listen returns an Ear on a device, once it is listening.
func (s *Sound) Listen(device string) (*Ear, error) {
	e := &Ear{}
	cmd := s.command("pacat", "--record", "--device="+device+".monitor", "--channels=1", "--latency-msec=5")
	cmd.Stdout = e
	p, err := Start(cmd)
	if err != nil {
		return nil, err
	}
	s.ears = append(s.ears, p)
	if !Until(func() bool {
		e.mu.Lock()
		defer e.mu.Unlock()
		return e.awake
	}) {
		return nil, errors.Join(io.ErrNoProgress, errors.New(p.Output()))
	}
	return e, nil
}

func (e *Ear) Write(data []byte) (int, error) {
	const faintest = 0.001
	e.mu.Lock()
	defer e.mu.Unlock()
	now := time.Now()
	for e.awake, e.odd = true, append(e.odd, data...); len(e.odd) >= 2; e.odd = e.odd[2:] {
		sample := float64(int16(binary.NativeEndian.Uint16(e.odd))) / (1 << 15)
		if sample = max(sample, -sample); sample < faintest {
			continue
		} else if e.heard.First.IsZero() {
			e.heard.First = now
		}
		e.heard.Last, e.heard.Peak = now, max(e.heard.Peak, sample)
	}
	return len(data), nil
}

// Heard returns what it has heard since Forget.
func (e *Ear) Heard() Heard {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.heard
}

// Hears reports whether there has been any sound since Forget.
func (e *Ear) Hears() bool { return !e.Heard().First.IsZero() }

// Quiet reports whether there has been none for longer than speech pauses.
func (e *Ear) Quiet() bool { return time.Since(e.Heard().Last) > 700*time.Millisecond }

// Forget starts afresh.
func (e *Ear) Forget() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.heard = Heard{}
}
