package plugintest_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tomo/pluginapi/plugintest"
)

// parrot says every sentence as one sample, and hears how many bytes a recording has.
const parrot = `package parrot

import ("context"; "fmt"; "tomo/pluginapi")

func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	reg.Voice(pluginapi.Voice{Name: "parrot", Speak: func(context.Context, pluginapi.Utterance) ([]byte, error) {
		return []byte("RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00data\x02\x00\x00\x00ab"), nil
	}})
	reg.Recognizer(pluginapi.Recognizer{Name: "parrot", Transcribe: func(_ context.Context, r pluginapi.Recording) (string, error) {
		return fmt.Sprint(len(r.WAV)), nil
	}})
	return nil
}`

func TestSoundTravelsToAndFromTheHost(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"parrot.go": parrot, "plugin.yaml": "api_version: 1\nid: parrot\nentry: parrot:Init\npermissions: [voice, recognizer]\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	h := plugintest.Load(t, dir)
	wav, err := h.Voice("parrot", "One. Two.")
	if err != nil || !bytes.HasSuffix(wav, []byte("abab")) {
		t.Fatalf("got %q, %v", wav, err)
	}
	if words, err := h.Dictate("parrot", wav); words != "48" {
		t.Errorf("got %q, %v", words, err)
	}
}
