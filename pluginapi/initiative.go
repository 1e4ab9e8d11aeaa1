package pluginapi

import "image"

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
