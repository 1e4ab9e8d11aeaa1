//go:build cgo

package tts

import (
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestNullDeviceNeverStandsInForARealOne(t *testing.T) {
	if audible := backends(false); len(audible) == 0 || slices.Contains(audible, backends(true)[0]) {
		t.Errorf("backends = %v", audible)
	}
}

func TestDeviceThatTakesNoSoundFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clip{samples: make([]float32, testRate), rate: testRate}
		if err := follow(t.Context(), c, new(atomic.Int64), func(float64) {}); err == nil {
			t.Error("no error")
		}
	})
}
