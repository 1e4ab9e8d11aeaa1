// Package grab copies pixels from the screen, into memory only. It imports nothing of Tomo.
package grab

import (
	"fmt"
	"image"
)

// Area returns what a part of the desktop shows, with its corner at the origin. It may be
// called from any goroutine.
func Area(area image.Rectangle) (*image.RGBA, error) {
	picture, err := read(area)
	if err != nil {
		return nil, fmt.Errorf("the screen cannot be captured: %w", err)
	}
	return picture, nil
}
