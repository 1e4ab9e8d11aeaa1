//go:build cgo

package tts

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/gen2brain/malgo"
)

const (
	// The device's buffer is what still sounds after a stop, so it is short.
	periodMilliseconds, periods = 10, 4
	// tail is silence that pushes the last syllable out before the device closes.
	tail = 100 * time.Millisecond
	// stallLimit is how long a device may take no sound before it counts as gone.
	stallLimit = 5 * time.Second
)

// backends names the sound systems to try. Left to choose, the library falls
// back to its null device, and a machine with no sound would seem to speak.
func backends(silent bool) []malgo.Backend {
	if silent {
		return []malgo.Backend{malgo.BackendNull + 1} // the Go constant is one short of the C one
	}
	return []malgo.Backend{
		malgo.BackendWasapi, malgo.BackendDsound, malgo.BackendCoreaudio,
		malgo.BackendPulseaudio, malgo.BackendAlsa, malgo.BackendSndio, malgo.BackendOss,
	}
}

// play sounds c until it or ctx ends. It opens the device for this clip alone,
// so speech follows the default output and an idle Tomo holds none.
func play(ctx context.Context, c clip, silent bool, started func(), level func(float64)) error {
	system, err := malgo.InitContext(backends(silent), malgo.ContextConfig{}, nil)
	if err != nil {
		return fmt.Errorf("no sound device: %w", err)
	}
	defer system.Free()
	defer func() { _ = system.Uninit() }()

	config := malgo.DefaultDeviceConfig(malgo.Playback)
	config.Playback.Format, config.Playback.Channels = malgo.FormatF32, 1
	config.SampleRate = uint32(c.rate)
	config.PeriodSizeInMilliseconds, config.Periods = periodMilliseconds, periods

	var position atomic.Int64
	fill := func(out, _ []byte, frames uint32) {
		if ctx.Err() == nil {
			from := int(position.Add(int64(frames))) - int(frames)
			// out arrives silent, and has room for the frames that it asks for.
			_, _ = binary.Encode(out, binary.NativeEndian, c.span(from, int(frames)))
		}
	}
	device, err := malgo.InitDevice(system.Context, config, malgo.DeviceCallbacks{Data: fill})
	if err != nil {
		return fmt.Errorf("no sound device: %w", err)
	}
	defer device.Uninit()
	if err := device.Start(); err != nil {
		return fmt.Errorf("starting the sound device: %w", err)
	}
	started()
	return follow(ctx, c, &position, level)
}

// follow reports the loudness at the device's position until c has been played.
func follow(ctx context.Context, c clip, position *atomic.Int64, level func(float64)) error {
	tick := time.NewTicker(levelInterval)
	defer tick.Stop()
	stall := time.NewTimer(stallLimit)
	defer stall.Stop()
	for at := 0; at < len(c.samples)+c.count(tail); {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-stall.C:
			return errors.New("the sound device has stopped playing")
		case <-tick.C:
			if now := int(position.Load()); now > at {
				at = now
				stall.Reset(stallLimit)
				level(c.level(at))
			}
		}
	}
	return nil
}
