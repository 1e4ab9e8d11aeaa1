package dictation

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tomo/tts/audio"
)

// record plays a scene to a take, a tenth of a second to a letter: "w" is a word, "k" a knock,
// "0" a microphone that gives nothing and " " the room, which goes on after the scene.
func record(take *Take, scene string, voice, room float64) time.Duration {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sound := range scene + strings.Repeat(" ", 1000) {
		samples := make([]float32, audio.CaptureRate/10)
		for i := range samples {
			value := 0.05 + room*random.NormFloat64()
			if sound == 'w' || sound == 'k' && i < len(samples)/3 {
				value += voice * math.Sin(float64(i)/10)
			}
			if sound != '0' {
				samples[i] = float32(value)
			}
		}
		if !take.Add(samples) {
			break
		}
	}
	return take.Clip().Duration()
}

func TestTakeEndsAtAPauseAfterSpeech(t *testing.T) {
	for _, c := range []struct {
		name, scene string
		voice, room float64
		tenths      int
		speech      bool
	}{
		{"a short pause is not the end", "     www     www", 0.2, 0.001, 26, true},
		{"speech from the first moment", "wwwwwwww ww", 0.2, 0.001, 21, true},
		{"a faint voice", "  wwww", 0.01, 0.0005, 16, true},
		{"a loud fan", "000  wwww", 0.3, 0.03, 19, true},
		{"a microphone that mutes itself between words", "00000www0000000000000", 0.2, 0.001, 18, true},
		{"only the fan", "000", 0, 0.03, 80, false},
		{"only knocks", "  k  k", 0.5, 0.001, 80, false},
		{"no end to it", strings.Repeat("www ", 100), 0.2, 0.001, 200, true},
	} {
		take := Take{Pause: time.Second, Longest: 20 * time.Second}
		if length := record(&take, c.scene, c.voice, c.room); length != time.Duration(c.tenths)*time.Second/10 || take.HasSpeech() != c.speech {
			t.Errorf("%s: ends after %v; speech: %v", c.name, length, take.HasSpeech())
		}
	}
}

func TestWithNoPauseOnlyTheLimitEndsIt(t *testing.T) {
	if length := record(&Take{Longest: 12 * time.Second}, " www", 0.2, 0.001); length != 12*time.Second {
		t.Errorf("ends after %v", length)
	}
}
