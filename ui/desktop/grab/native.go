//go:build windows || darwin

package grab

import (
	"image"

	"github.com/kbinani/screenshot"
)

func read(area image.Rectangle) (*image.RGBA, error) { return screenshot.CaptureRect(area) }
