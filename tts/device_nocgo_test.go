//go:build !cgo

package tts

import (
	"context"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/tts/audio"
)

func TestBuildWithoutAudioSaysSo(t *testing.T) {
	voice := pluginapi.Voice{Speak: func(context.Context, pluginapi.Utterance) ([]byte, error) { return tone(time.Second), nil }}
	var failure error
	s := NewSpeaker(Config{
		Voice:   func() (pluginapi.Voice, bool) { return voice, true },
		Output:  func() (audio.Port, float64) { return audio.Port{}, 1 },
		Started: func(pluginapi.Utterance) { t.Error("audio started") },
		Failed:  func(_ pluginapi.Utterance, err error) { failure = err },
	})
	s.Say("Hello.")
	s.Wait(t.Context())
	if failure == nil || !strings.Contains(failure.Error(), "has no audio") {
		t.Errorf("failure = %v", failure)
	}
}
