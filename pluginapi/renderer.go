package pluginapi

import (
	"image"
	"time"
)

// A Renderer draws the characters that name it. If it fails, the character's
// portrait takes its place.
type Renderer struct {
	// Name is what a character file calls it. Letter case is ignored.
	Name  string
	Title string
	// IgnoreGaze spares the host from following the pointer.
	IgnoreGaze bool
	// Draw is called when the scene changes, and when the last frame asked for
	// it. It is not called while the character is hidden.
	Draw func(Scene) (Frame, error)
}

// ExpressionNeutral is a character's face at rest.
const ExpressionNeutral = "neutral"

// A Scene is the state of the character on the screen.
type Scene struct {
	Character  Character
	Expression string  // a key of Character.Portraits
	Thinking   bool    // a reply has been asked for and has not begun
	Speech     float64 // the loudness of the voice, from 0 to 1
	// GazeX and GazeY point from the character to the pointer, from -1 (left, up)
	// to 1 (right, down).
	GazeX, GazeY float64
	// Scale is the number of screen pixels to a canvas unit. The host applies
	// it; a renderer needs it only to choose sharper art.
	Scale float64
	// Elapsed is the time since the renderer took the stage.
	Elapsed time.Duration
}

// A Character is what a renderer is told of a character file.
type Character struct {
	ID, Name string
	// Width and Height are the size of the canvas.
	Width, Height int
	// Portraits maps each expression to an image in the character's folder.
	Portraits map[string]string
	// Options are the character's settings for its renderer.
	Options Values
}

// A Frame is one picture of the character.
type Frame struct {
	Layers []Layer // back to front, 64 at most
	// Next asks for another frame after this long. Zero waits for a change.
	Next time.Duration
}

// A Layer is an image placed on the canvas.
type Layer struct {
	// Image is a PNG, JPEG, GIF or WebP file, by its slash-separated path in the
	// character's folder or else the plugin's.
	Image string
	// Pixels is drawn when Image is empty. It must not change afterwards.
	Pixels image.Image `json:"-"`
	// Fit starts the image as large as the canvas allows, standing on the middle
	// of its bottom edge. Otherwise it starts in the top left corner, at a canvas
	// unit to a pixel.
	Fit bool
	// X and Y move the image right and down, in canvas units.
	X, Y float64
	// Scale grows the image about its centre. Zero means 1.
	Scale float64
	// Rotation turns the image clockwise about its centre, in degrees.
	Rotation float64
	// Transparency runs from 0, opaque, to 1, invisible.
	Transparency float64
}
