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

// The expressions that mean something to Tomo itself.
const (
	ExpressionNeutral  = "neutral"  // the face at rest
	ExpressionThinking = "thinking" // shown while Scene.Thinking, if the character has it
)

// A Scene is the state of the character on the screen.
type Scene struct {
	Character  Character
	Expression string  // a key of Character.Portraits
	Thinking   bool    // a reply has been asked for and has not begun
	Speech     float64 // the loudness of the voice, from 0 to 1
	Talking    bool    // words are appearing, with no voice to say them
	// GazeX and GazeY point from the character to the pointer, from -1 (left, up)
	// to 1 (right, down).
	GazeX, GazeY float64
	// Pokes counts the clicks on the character. The last was at PokeX and PokeY on
	// the canvas.
	Pokes        int
	PokeX, PokeY float64
	// Held says that the character is being dragged. DragX and DragY are how far
	// it has come since it was picked up, in canvas units.
	Held         bool
	DragX, DragY float64
	// ReducedMotion asks for no movement that is only decoration.
	ReducedMotion bool
	// Scale is the number of screen pixels to a canvas unit. The host applies
	// it; a renderer needs it only to choose sharper art.
	Scale float64
	// Entrance changes whenever a character takes the stage, or takes it again
	// after an edit. A renderer that keeps state starts afresh then.
	Entrance int
	// Elapsed is the time since that entrance.
	Elapsed time.Duration
}

// A Character is what a renderer is told of a character file.
type Character struct {
	ID, Name string
	// Width and Height are the size of the canvas.
	Width, Height int
	// Portraits maps each expression to an image in the character's folder.
	Portraits map[string]string
	// Variants lists further images for an expression, to take its portrait's place at random.
	Variants map[string][]string
	// Options are the character's settings for its renderer.
	Options Values
}

// A Frame is one picture of the character.
type Frame struct {
	Layers []Layer // back to front, 64 at most
	// Next asks for another frame after this long. Zero waits for a change.
	Next time.Duration
	// Fade starts a cross-fade of this length, from what is on the screen to this
	// frame and those after it.
	Fade time.Duration
}

// A Layer is an image placed on the canvas.
type Layer struct {
	// Image is a PNG, JPEG, GIF or WebP file, by its slash-separated path in the
	// character's folder or else the plugin's. An animated one plays in a loop.
	Image string
	// Pixels is drawn when Image is empty. It must not change afterwards.
	Pixels image.Image `json:"-"`
	// Fit starts the image as large as the canvas allows, standing on the middle
	// of its bottom edge, with Margin left free above it and at each side.
	// Otherwise it starts in the top left corner, at Density.
	Fit    bool
	Margin float64
	// Density is the number of the image's pixels to a canvas unit. Zero means 1.
	Density float64
	// Framed gives round corners and a rim to an image that is an opaque rectangle.
	Framed bool
	// X and Y move the image right and down, in canvas units.
	X, Y float64
	// Scale grows the image about its centre. Zero means 1.
	Scale float64
	// Rotation turns the image clockwise about its centre, in degrees.
	Rotation float64
	// Transparency runs from 0, opaque, to 1, invisible.
	Transparency float64
	// Moves then carry the image on, one after another: its own first, and then
	// those of whatever it is attached to. They must not change afterwards.
	Moves []Move
}

// A Move stretches and turns a layer about a point of the canvas, and then shifts it.
// The zero Move does nothing.
type Move struct {
	PivotX, PivotY float64
	// Widen and Heighten are the share of its size that the layer gains, or loses.
	Widen, Heighten float64
	Rotation        float64 // clockwise, in degrees
	X, Y            float64
}
