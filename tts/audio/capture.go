//go:build cgo

package audio

import (
	"context"
	"slices"
	"time"
)

const capturePeriod = 20 * time.Millisecond

// Capture gives hear the microphone's samples, at [CaptureRate], until it returns
// false or ctx ends. The microphone is closed when Capture returns.
func (p Port) Capture(ctx context.Context, hear func(samples []float32) (more bool)) error {
	heard := make(chan []float32, stallLimit/capturePeriod)
	return p.run(stream{Input, CaptureRate, capturePeriod, func(in []float32) {
		select {
		case heard <- slices.Clone(in):
		default: // the device's thread must never wait
		}
	}}, func() error {
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(stallLimit):
				return errStalled
			case samples := <-heard:
				if !hear(samples) {
					return nil
				}
			}
		}
	})
}
