//go:build !cgo

package tts

import (
	"context"
	"errors"
)

func play(context.Context, clip, bool, func(), func(float64)) error {
	return errors.New("this build of Tomo has no audio; build it with CGO_ENABLED=1")
}
