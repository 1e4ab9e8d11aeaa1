//go:build !cgo

package audio

import (
	"context"
	"errors"
)

var errNoAudio = errors.New("this build of Tomo has no audio; build it with CGO_ENABLED=1")

// Devices fails, as do the other methods, in a build without audio.
func (Port) Devices(Direction) ([]string, error) { return nil, errNoAudio }

// Check fails.
func (Port) Check() error { return errNoAudio }

// Play fails.
func (Port) Play(context.Context, Clip, Playback) error { return errNoAudio }

// Capture fails.
func (Port) Capture(context.Context, func([]float32) bool) error { return errNoAudio }
