// Package audio is sound itself: clips, WAV files, loudspeakers and microphones.
// It imports nothing of Tomo.
package audio

import (
	"math"
	"time"
)

// levelInterval is how often loudness is reported, and over how long.
const levelInterval = 50 * time.Millisecond

// A Clip is sound in mono.
type Clip struct {
	Samples []float32 // from -1 to 1
	Rate    int       // samples a second
}

// Count returns how many samples last for d.
func (c Clip) Count(d time.Duration) int { return int(d.Seconds() * float64(c.Rate)) }

// Duration returns how long c lasts.
func (c Clip) Duration() time.Duration {
	return time.Duration(len(c.Samples)) * time.Second / time.Duration(c.Rate)
}

// span returns the n samples from position, or as many as there are.
func (c Clip) span(position, n int) []float32 {
	return c.Samples[min(position, len(c.Samples)):min(position+n, len(c.Samples))]
}

// level returns the loudness at position, from 0 to 1.
func (c Clip) level(position int) float64 {
	const loudSpeech = 0.25
	return min(1, Power(c.span(position, c.Count(levelInterval)))/loudSpeech)
}

// Power returns the root mean square of samples about their mean, since cheap
// microphones add a constant.
func Power(samples []float32) float64 {
	var sum, squares float64
	for _, sample := range samples {
		sum += float64(sample)
		squares += float64(sample) * float64(sample)
	}
	n := float64(max(1, len(samples)))
	return math.Sqrt(max(0, squares/n-sum*sum/n/n))
}

// At returns c at another rate. Each sample is the mean of those that it stands
// for, which is enough for speech.
func (c Clip) At(rate int) Clip {
	if rate == c.Rate {
		return c
	}
	step := float64(c.Rate) / float64(rate)
	other := Clip{Samples: make([]float32, int(float64(len(c.Samples))/step)), Rate: rate}
	for i := range other.Samples {
		covered := c.span(int(float64(i)*step), int(math.Ceil(step)))
		for _, sample := range covered {
			other.Samples[i] += sample / float32(len(covered))
		}
	}
	return other
}
