// Package dictation decides when the user has finished speaking. Of Tomo it may import
// only tts/audio.
package dictation

import (
	"math"
	"slices"
	"time"

	"tomo/tts/audio"
)

const (
	frame = 20 * time.Millisecond
	// shortestWord is more than a click or a knock lasts.
	shortestWord = 120 * time.Millisecond
	// patience is how long the user may take to begin.
	patience = 8 * time.Second

	// Speech is this many times as loud as the room, and no quieter than faintest.
	overRoom = 3
	faintest = 0.003
)

// A Take is one recording. Its zero value ends at once.
type Take struct {
	// Pause is the silence that ends it, or 0 if none does. It ends at Longest anyway.
	Pause, Longest time.Duration

	samples []float32
	powers  []float64 // of each whole frame
	sorted  []float64 // the same, but for those of a microphone that was still waking
}

// Clip returns what has been recorded.
func (t *Take) Clip() audio.Clip { return audio.Clip{Samples: t.samples, Rate: audio.CaptureRate} }

// Add records samples, and reports whether the take goes on.
func (t *Take) Add(samples []float32) (more bool) {
	t.samples = append(t.samples, samples...)
	size := t.Clip().Count(frame)
	for at := len(t.powers) * size; at+size <= len(t.samples); at += size {
		power := audio.Power(t.samples[at : at+size])
		if t.powers = append(t.powers, power); power > 0 || len(t.sorted) > 0 {
			i, _ := slices.BinarySearch(t.sorted, power)
			t.sorted = slices.Insert(t.sorted, i, power)
		}
	}
	length := t.Clip().Duration()
	switch spoken := t.spokenUntil(); {
	case length >= t.Longest:
		return false
	case t.Pause == 0:
		return true
	case spoken == 0:
		return length < patience
	default:
		return length-spoken < t.Pause
	}
}

// HasSpeech reports whether anything has been said. Recognizers invent words for a
// recording that has none.
func (t *Take) HasSpeech() bool { return t.spokenUntil() > 0 }

// Level returns the latest loudness, from 0 to 1, on a scale for the eye.
func (t *Take) Level() float64 {
	const loudest = 0.2
	if len(t.powers) == 0 {
		return 0
	}
	return max(0, min(1, math.Log(t.powers[len(t.powers)-1]/faintest)/math.Log(loudest/faintest)))
}

// spokenUntil returns when the last word ended, or 0. The room is the quietest tenth of
// the take, judged afresh each time, so the user may begin at once and a fan may hum.
func (t *Take) spokenUntil() time.Duration {
	if len(t.sorted) == 0 {
		return 0
	}
	threshold := max(faintest, overRoom*t.sorted[len(t.sorted)/10])
	var run time.Duration
	for i, power := range slices.Backward(t.powers) {
		if run += frame; power < threshold {
			run = 0
		} else if run >= shortestWord {
			return time.Duration(i)*frame + run
		}
	}
	return 0
}
