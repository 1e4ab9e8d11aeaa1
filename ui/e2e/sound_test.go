package e2e

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func needPrograms(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil && os.Getenv("TOMO_TEST_WINDOW") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skipf("this needs %s, which make test installs", name)
		}
	}
}

// sound gives the user a real sound server.
func (u *user) sound() *rig.Sound {
	needPrograms(u.T, "pulseaudio", "pacat", "espeak-ng")
	sound, err := rig.StartSound()
	u.must(err)
	u.Cleanup(sound.Close)
	u.env = append(u.env, sound.Env...)
	return sound
}

func (u *user) ear(sound *rig.Sound, device string) *rig.Ear {
	ear, err := sound.Listen(device)
	u.must(err)
	return ear
}

// withAudio is tomo for the build that has audio.
func (u *user) withAudio(args ...string) result {
	u.Helper()
	p := u.start(u.command(desktopBuild, args...))
	code := p.Wait()
	return result{u.T, code, p.Output(), p.Output()}
}

// dictating sets up a recognizer, which takes whatever it hears for "What time is it?"
func (u *user) dictating() *speechServer {
	server := u.speechServer()
	u.tomo("plugin", "config", "transcribe", "whisper_address", server.URL).prints()
	u.tomo("voice", "set", "recognizer", "whisper").prints()
	return server
}

func TestSpeechComesFromTheChosenDeviceAtTheChosenVolume(t *testing.T) {
	u := newUser(t)
	sound := u.sound()
	speakers, headphones := u.ear(sound, rig.Speakers), u.ear(sound, rig.Headphones)
	u.withAudio("say", "Hi.").prints()
	u.await("the speakers have played", func() bool { return speakers.Hears() && speakers.Quiet() })
	usual := speakers.Heard().Peak
	speakers.Forget()

	u.withAudio("voice", "list").prints(rig.Headphones, "microphone")
	u.withAudio("voice", "set", "output", rig.Headphones).prints()
	u.withAudio("voice", "set", "volume", "40").prints()
	u.withAudio("say", "Hi.").prints()
	u.await("the headphones have played", func() bool { return headphones.Hears() && headphones.Quiet() })
	if ratio := headphones.Heard().Peak / usual; speakers.Hears() || ratio < 0.2 || ratio > 0.3 {
		t.Errorf("at half the volume the peak is %.2f of the usual; the speakers gave %v", ratio, speakers.Heard())
	}
}

func TestLanguageThatTheVoiceLacksIsSilentAndToldOnce(t *testing.T) {
	u := newUser(t)
	ear := u.ear(u.sound(), rig.Speakers)
	u.model(rig.Say("今日は晴れ。明日は雨。"))
	u.tomo("voice", "on").prints()
	if r := u.withAudio("chat", "-m", "hi").prints("今日は晴れ。"); ear.Hears() || strings.Count(r.stderr, "is not spoken") != 1 {
		t.Errorf("heard %v, and told %q", ear.Heard(), r.stderr)
	}
}

func TestWithNoSoundDeviceChatGoesOnAndTheUserIsToldOnce(t *testing.T) {
	needPrograms(t, "espeak-ng")
	u := newUser(t)
	u.env = append(u.env, "TOMO_AUDIO=", "PULSE_SERVER=unix:"+filepath.Join(u.home, "none"), "ALSA_CONFIG_PATH="+os.DevNull, "AUDIODEVICE=none")
	u.model(rig.Say("One. Two. Three."))
	u.dictating()
	u.tomo("voice", "on").prints()
	if r := u.withAudio("chat", "-m", "hi").prints("One. Two. Three."); strings.Count(r.stderr, "no sound device") != 1 || strings.Contains(r.stderr, "ALSA") {
		t.Errorf("told %q", r.stderr)
	}
	u.withAudio("say", "Hello.").fails("no sound device")
	u.withAudio("listen").fails("no microphone")
}

func TestTerminalListensUntilAPause(t *testing.T) {
	u := newUser(t)
	sound := u.sound()
	u.dictating()
	u.tomo("voice", "set", "pause", "0.5").prints()
	for _, command := range []string{"listen", "chat"} {
		cmd := u.command(desktopBuild, command)
		if command == "chat" {
			cmd.Stdin = strings.NewReader("/listen\n")
		}
		p := u.start(cmd)
		u.await("the microphone opens", sound.MicrophoneOpen)
		u.must(sound.Utter("What time is it?"))
		if code := p.Wait(); code != 0 || !strings.Contains(p.Output(), "What time is it?") {
			t.Errorf("%s: exit code %d: %s", command, code, p.Output())
		}
	}
}

func TestNewUserIsOfferedSpeechAndAMessageCutsItShort(t *testing.T) {
	d := newDesk(t, true)
	ear := d.ear(d.sound(), rig.Speakers)
	model := d.model(rig.Say("Hello there."), rig.Say(strings.Repeat("This goes on and on. ", 100)), rig.Say("🤐"))
	d.open()
	d.send("hello")
	d.await("speech is offered", func() bool { return len(d.panels()) > 2 })
	if d.snap("offer"); ear.Hears() {
		t.Fatal("it spoke unasked")
	}
	d.press("Tomo", rig.Primary, 0)
	d.await("the greeting is spoken", ear.Hears)

	d.send("go on")
	d.await("the reply is spoken", func() bool { return len(model.Requests()) == 2 && !ear.Quiet() })
	d.send("hush")
	d.await("it falls silent", func() bool { return len(model.Requests()) == 3 && ear.Quiet() })
	d.quit()
}

func TestDictationWaitsInTheInputAndTheMicrophoneIsOpenOnlyWhileShown(t *testing.T) {
	d := newDesk(t, true)
	sound, server, model := d.sound(), d.dictating(), d.model(rig.Say("Noon."))
	shown := func() bool { return rig.Count(d.Capture(d.panel(0)), rig.Danger) > 100 }
	d.user.tomo("voice", "set", "pause", "0").prints()
	d.open()
	d.focusInput()
	for _, end := range [][]any{{"key", "Escape"}, {"key", "ctrl+h"}} {
		d.do("key", "ctrl+m")
		d.await("it listens", func() bool { return sound.MicrophoneOpen() && shown() })
		d.must(sound.Utter("No."))
		d.do(end...)
		d.await("the microphone closes", func() bool { return !sound.MicrophoneOpen() })
	}
	server.wantAsked(t)

	d.start(d.command(desktopBuild)).Wait()
	d.await("it is back", func() bool { return len(d.panels()) > 0 })
	d.focusInput()
	d.do("key", "ctrl+m")
	d.await("it listens", func() bool { return sound.MicrophoneOpen() && shown() })
	d.snap("listening")
	d.must(sound.Utter("What time is it?"))
	d.do("key", "ctrl+m")
	d.await("it ends", func() bool { return !sound.MicrophoneOpen() && !shown() && len(server.asked()) > 0 })
	if d.still(func() image.Rectangle { return d.panel(0) }); len(model.Requests()) > 0 {
		t.Fatal("the words were sent unasked")
	}
	d.snap("words")
	d.await("the user can send the words", func() bool {
		d.do("key", "Return")
		return len(model.Requests()) > 0
	})
	contains(t, model.Requests()[0].Body, "What time is it?")
}

func TestVoicePageTriesTheVoiceAndSetsUpListening(t *testing.T) {
	d := newDesk(t, true)
	ear := d.ear(d.sound(), rig.Speakers)
	d.model(rig.Say())
	d.user.tomo("plugin", "config", "sovits", "address", d.speechServer().URL).prints()
	d.open()
	d.focusInput()
	d.do("key", "ctrl+m")
	d.in(0, 0)
	d.snap("nothing-yet")
	d.pick(d.in(400, 130), 2)
	d.await("a recognizer is chosen", func() bool { return strings.Contains(d.read(settingsFile), "recognizer: whisper") })
	d.still(func() image.Rectangle { return d.window(settingsWindow) })
	d.snap("listening")
	d.click(d.in(40, 20))
	d.click(d.in(710, 65))
	d.await("the test is heard", ear.Hears)
	d.snap("speaking")
	lacks(t, d.read(settingsFile), "enabled: true")

	d.pick(d.in(400, 105), 1) // GPT-SoVITS, for which the character has no recordings
	d.await("it is chosen", func() bool { return strings.Contains(d.read(settingsFile), "name: gpt-sovits") })
	d.click(d.in(710, 65))
	d.await("the page says why it fails", func() bool { return d.sees(rig.Danger) })
	d.snap("failing")
}
