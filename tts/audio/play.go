//go:build cgo

package audio

import (
	"context"
	"math"
	"sync/atomic"
	"time"
)

const (
	// Three periods are what still sounds after a stop, so they are short.
	playPeriod = 10 * time.Millisecond
	// tail is silence that pushes the last syllable out before the device closes.
	tail = 100 * time.Millisecond
)

// A player is a clip on its way to a device.
type player struct {
	Playback
	clip     Clip
	position atomic.Int64
	gain     atomic.Uint32 // a float32
}

// Play sounds c until it or ctx ends.
func (p Port) Play(ctx context.Context, c Clip, playback Playback) error {
	pl := &player{Playback: playback, clip: c}
	pl.adjust()
	return p.run(stream{Output, c.Rate, playPeriod, func(out []float32) {
		if ctx.Err() == nil { // out arrives silent
			pl.fill(out)
		}
	}}, func() error {
		playback.Started()
		return pl.follow(ctx)
	})
}

// Check reports why nothing can be played, if so. It makes no sound.
func (p Port) Check() error {
	return p.run(stream{Output, CaptureRate, playPeriod, func([]float32) {}}, func() error { return nil })
}

// adjust squares the volume, as the ear hears ratios.
func (p *player) adjust() {
	volume := p.Volume()
	p.gain.Store(math.Float32bits(float32(volume * volume)))
}

func (p *player) fill(out []float32) {
	from, gain := int(p.position.Add(int64(len(out))))-len(out), math.Float32frombits(p.gain.Load())
	for i, sample := range p.clip.span(from, len(out)) {
		out[i] = sample * gain
	}
}

// follow reports the loudness at the device's position until the clip has been played.
func (p *player) follow(ctx context.Context) error {
	tick := time.NewTicker(levelInterval)
	defer tick.Stop()
	stall := time.NewTimer(stallLimit)
	defer stall.Stop()
	for at := 0; at < len(p.clip.Samples)+p.clip.Count(tail); {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-stall.C:
			return errStalled
		case <-tick.C:
			if now := int(p.position.Load()); now > at {
				at = now
				stall.Reset(stallLimit)
				p.Level(p.clip.level(at))
				p.adjust()
			}
		}
	}
	return nil
}
