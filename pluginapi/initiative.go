package pluginapi

import (
	"errors"
	"image"
)

// Why the screen cannot be captured: the user would see no sign of it.
var (
	ErrNoWindow = errors.New("the screen can be seen only from Tomo's window, which shows a sign when it looks")
	ErrHidden   = errors.New("the screen cannot be seen while the character is hidden, since it shows a sign when it looks")
)

// Pass is the reply by which the model declines to make a [Remark].
const Pass = "[pass]"

// A Remark is an occasion for the character to speak unprompted.
type Remark struct {
	// Reason tells the model what the occasion is. Mention [Pass] if it may say nothing.
	Reason string
	// Picture, which may be nil, is shown to the model as by [Glimpse].
	Picture image.Image
}

// A Capture is the display that the character is on.
type Capture struct {
	Image *image.RGBA
	// Own are the parts of Image that Tomo's windows cover.
	Own []image.Rectangle
}
