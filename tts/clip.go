package tts

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gopxl/beep/v2/wav"
)

// levelInterval is how often loudness is reported, and over how long.
const levelInterval = 50 * time.Millisecond

// A clip is the sound of one utterance, in mono.
type clip struct {
	samples []float32
	rate    int
}

func decode(file []byte) (c clip, err error) {
	// The decoder trusts the sizes in the header, and panics on absurd ones.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("wav: bad header: %v", cause)
		}
	}()
	stream, format, err := wav.Decode(bytes.NewReader(file))
	if err != nil {
		return clip{}, err
	}
	c.rate = int(format.SampleRate)
	// A WAV written to a pipe overstates its length, so only an empty read ends it.
	var frames [1024][2]float64
	for n := len(frames); n > 0; {
		n, _ = stream.Stream(frames[:])
		for _, frame := range frames[:n] {
			c.samples = append(c.samples, float32(frame[0]+frame[1])/2)
		}
	}
	if len(c.samples) == 0 || c.rate <= 0 {
		return clip{}, errors.New("wav: the header declares no sound")
	}
	return c, nil
}

// count returns how many samples last for d.
func (c clip) count(d time.Duration) int { return int(d.Seconds() * float64(c.rate)) }

// span returns the n samples from position, or as many as there are.
func (c clip) span(position, n int) []float32 {
	return c.samples[min(position, len(c.samples)):min(position+n, len(c.samples))]
}

// level returns the loudness at position, from 0 to 1.
func (c clip) level(position int) float64 {
	const loudSpeech = 0.25 // as a root mean square of full scale
	n := max(1, c.count(levelInterval))
	var energy float64
	for _, sample := range c.span(position, n) {
		energy += float64(sample * sample)
	}
	return min(1, math.Sqrt(energy/float64(n))/loudSpeech)
}
