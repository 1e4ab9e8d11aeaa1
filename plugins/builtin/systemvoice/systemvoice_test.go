//go:build unix

package systemvoice

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
)

func mustSpeak(t *testing.T, e engine, text string) []byte {
	t.Helper()
	wav, err := e.speak(t.Context(), pluginapi.Utterance{Text: text}, "", "en")
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return wav
}

func needEspeak(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("espeak-ng"); err != nil {
		t.Skip("espeak-ng is not installed")
	}
}

// fake puts a shell script first on PATH under the given name.
func fake(t *testing.T, name, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func TestInitRegistersTheVoiceWithNoEngineInstalled(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var voice pluginapi.Voice
	err := Init(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) { voice, _ = value.(pluginapi.Voice) }), nil)
	if err != nil || voice.Name != "system" || voice.Speak == nil {
		t.Errorf("registered %+v, %v", voice, err)
	}
}

func TestEspeakReadsEachScript(t *testing.T) {
	needEspeak(t)
	for _, text := range []string{"Hello.", "--version", "你好。", "こんにちは。", "안녕하세요.", "Привет."} {
		if wav := mustSpeak(t, espeak, text); !bytes.HasPrefix(wav, []byte("RIFF")) || len(wav) < 10_000 {
			t.Errorf("%q gives %d bytes that are not speech", text, len(wav))
		}
	}
}

func TestEspeakHasEveryVoiceThatCanBeChosen(t *testing.T) {
	needEspeak(t)
	for _, s := range scripts() {
		for language := range strings.FieldsSeq(s.languages) {
			if _, err := espeak(t.Context(), phrase{text: "1", language: language, speed: 1}); err != nil && !errors.Is(err, pluginapi.ErrLanguage) {
				t.Errorf("%s: %v", language, err)
			}
		}
	}
}

func TestEspeakIsNotAskedForWhatItCannotRead(t *testing.T) {
	fake(t, "espeak-ng", "echo spelled")
	for _, text := range []string{"今日は晴れ。", "สวัสดี", "ᠮᠣᠩᠭᠣᠯ"} {
		if _, err := engine(espeak).speak(t.Context(), pluginapi.Utterance{Text: text}, "", "en"); !errors.Is(err, pluginapi.ErrLanguage) {
			t.Errorf("%q: err = %v", text, err)
		}
	}
}

func TestEspeakTakesSpeedAndSpeaker(t *testing.T) {
	needEspeak(t)
	sound := func(speed float64, own string) []byte {
		u := pluginapi.Utterance{Text: "A sentence of some length.", Speed: speed, Profile: pluginapi.VoiceProfile{Options: pluginapi.Values{"voice": own}}}
		wav, err := engine(espeak).speak(t.Context(), u, "", "en")
		if err != nil {
			t.Fatal(err)
		}
		return wav
	}
	usual := sound(1, "")
	if len(sound(2, "")) > len(usual)*2/3 || len(sound(0.5, "")) < len(usual)*3/2 {
		t.Error("speed changes too little")
	}
	if bytes.Equal(sound(1, "m3"), usual) || !bytes.Equal(sound(1, "../gmw/de"), usual) {
		t.Error("a speaker should count, and a path should not")
	}
}

func TestEspeakReadsItsOwnEscapesAsText(t *testing.T) {
	needEspeak(t)
	for escape, plain := range map[string]string{"a [[hello]] b": "a hello b", "a\x0150S b": "a 50S b"} {
		if !bytes.Equal(mustSpeak(t, espeak, escape), mustSpeak(t, espeak, plain)) {
			t.Errorf("%q does not sound like %q", escape, plain)
		}
	}
}

func TestEngineSeesNoAPIKey(t *testing.T) {
	t.Setenv("TOMO_API_KEY", "secret-value")
	fake(t, "espeak-ng", "env")
	if env := string(mustSpeak(t, espeak, "Hi")); strings.Contains(env, "secret-value") || !strings.Contains(env, "PATH=") {
		t.Error("the engine should see PATH and no key")
	}
}

func TestMissingEngineSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := espeak(t.Context(), phrase{text: "Hi", language: "en"})
	if err == nil || !strings.Contains(err.Error(), "install the espeak-ng package") {
		t.Errorf("err = %v", err)
	}
}

func TestFailureQuotesTheEngine(t *testing.T) {
	fake(t, "espeak-ng", "echo no such voice >&2; exit 1")
	_, err := espeak(t.Context(), phrase{text: "Hi", language: "en"})
	if err == nil || !strings.Contains(err.Error(), "no such voice") {
		t.Errorf("err = %v", err)
	}
}

func TestCancellingEndsTheEngine(t *testing.T) {
	fake(t, "espeak-ng", "exec sleep 3600")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := espeak(ctx, phrase{text: "Hi", language: "en"}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("err = %v", err)
	}
}

func TestSayUsesAnInstalledVoiceOfTheLanguageOrNone(t *testing.T) {
	temp := filepath.Join(t.TempDir(), "临时 Папка")
	if err := os.Mkdir(temp, 0o700); err != nil {
		t.Fatal(err)
	}
	fake(t, "say", `if [ "$2" = "?" ]; then
	echo 'Eddy (Japanese (Japan)) ja_JP    # sample'
	echo 'Kyoko               ja_JP    # sample'
	exit
fi
while [ "$1" != -o ]; do [ "$1" = -v ] && voice=$2; shift; done
{ printf '%s:' "$voice"; cat; } >"$2"`)
	t.Setenv("TMPDIR", temp)
	for text, want := range map[string]string{"-o Hi": ":-o Hi", "今日は。": "Kyoko:今日は。"} {
		if got := string(mustSpeak(t, engineFor("darwin"), text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	if _, err := engine(say).speak(t.Context(), pluginapi.Utterance{Text: "Привет."}, "Kyoko", "en"); !errors.Is(err, pluginapi.ErrLanguage) {
		t.Errorf("err = %v", err)
	}
	if wav, err := engine(say).speak(t.Context(), pluginapi.Utterance{Text: "はい"}, "eddy", "en"); string(wav) != "Eddy (Japanese (Japan)):はい" {
		t.Errorf("got %q, %v", wav, err)
	}
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestPowerShellGetsLanguageAndTextAsInput(t *testing.T) {
	fake(t, "powershell", "cat")
	for text, want := range map[string]string{"It's $(five)\nnow": "\n\n0\nIt's $(five) now", "你好。": "zh\n\n0\n你好。"} {
		if got := string(mustSpeak(t, engineFor("windows"), text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
