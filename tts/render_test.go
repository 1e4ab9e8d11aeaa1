package tts

import (
	"context"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/tts/audio"
)

// toneAt returns a WAV file of a square wave at an eighth of full scale.
func toneAt(rate int, d time.Duration) []byte {
	c := audio.Clip{Rate: rate}
	for i := range c.Count(d) {
		c.Samples = append(c.Samples, []float32{0.125, -0.125}[i/10%2])
	}
	return c.WAV()
}

func tone(d time.Duration) []byte { return toneAt(8000, d) }

func TestRenderJoinsSentencesOfAnyRate(t *testing.T) {
	sounds := map[string][]byte{"Low.": tone(time.Second), "High.": toneAt(24_000, time.Second)}
	voice := pluginapi.Voice{Speak: func(_ context.Context, u pluginapi.Utterance) ([]byte, error) { return sounds[u.Text], nil }}
	whole, err := Render(t.Context(), voice, split("Skipped. Low. Skipped. High."))
	if err != nil || whole.Duration() != 2*time.Second {
		t.Errorf("%d samples at %d Hz, %v", len(whole.Samples), whole.Rate, err)
	}
	if _, err := Render(t.Context(), voice, split("Skipped.")); err == nil {
		t.Error("silence is taken for speech")
	}
}
