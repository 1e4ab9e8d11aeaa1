//go:build cgo

package audio

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

func TestNullDeviceNeverStandsInForARealOne(t *testing.T) {
	if audible := (Port{}).backends(); len(audible) == 0 || slices.Contains(audible, Port{Null: true}.backends()[0]) {
		t.Errorf("backends = %v", audible)
	}
}

func TestDeviceThatTakesNoSoundFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if err := (&player{clip: tone()}).follow(t.Context()); !errors.Is(err, errStalled) {
			t.Errorf("err = %v", err)
		}
	})
}

func TestHalfTheVolumeIsAQuarterOfTheAmplitude(t *testing.T) {
	p, out := &player{clip: tone(), Playback: Playback{Volume: func() float64 { return 0.5 }}}, make([]float32, 1)
	p.adjust()
	if p.fill(out); out[0] != 0.125/4 {
		t.Errorf("got %v", out[0])
	}
}

func TestChosenOrUnpluggedMicrophoneRecordsUntilToldToStop(t *testing.T) {
	names, err := Port{Null: true}.Devices(Input)
	if err != nil || len(names) == 0 {
		t.Fatalf("devices = %q, %v", names, err)
	}
	for _, device := range []string{names[0], "unplugged"} {
		ctx, cancel := context.WithCancel(t.Context())
		heard := 0
		err := Port{Device: device, Null: true}.Capture(ctx, func(samples []float32) bool {
			if heard += len(samples); heard > 1000 {
				cancel()
			}
			return true
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %d samples, %v", device, heard, err)
		}
	}
}
