package pluginapi

import (
	"context"
	"errors"
	"image"
)

// ErrBlind is wrapped by a provider's error when the model takes no pictures, and one is Needed.
var ErrBlind = errors.New("the model cannot see pictures")

// A Picture is an image for the model to look at. The host has made it a PNG or a JPEG
// of at most 1,568 pixels a side and 3 MB.
type Picture struct {
	MediaType string `json:"media_type"`
	Hash      string `json:"hash"` // the SHA-256 of Data, in hex
	Data      []byte `json:"data,omitempty"`
	// Name is what the user knows it by, if they attached it. The model is not told.
	Name string `json:"name,omitempty"`
	// Fleeting marks one that goes with a single request. Only its Hash is stored.
	Fleeting bool `json:"fleeting,omitempty"`
	// Needed marks one of the message that is being answered. Any other may be left out
	// for a model that cannot see.
	Needed bool `json:"-"`
}

type (
	attachKey  struct{}
	glimpseKey struct{}
)

var errNoCall = errors.New("only a tool's handler can attach a picture, with the context that it is given")

// Attach adds a PNG, JPEG, GIF or WebP file to the result of the tool that was given ctx.
// A result holds eight at most.
func Attach(ctx context.Context, image []byte) error {
	attach, ok := ctx.Value(attachKey{}).(func([]byte) error)
	if !ok {
		return errNoCall
	}
	return attach(image)
}

// WithAttach returns a context for [Attach]. It is for hosts and tests.
func WithAttach(ctx context.Context, attach func(image []byte) error) context.Context {
	return context.WithValue(ctx, attachKey{}, attach)
}

// Glimpse is [Attach] for what must not be kept, such as a [Capture]. The model sees the
// picture in the next request only, and the history holds just its hash.
func Glimpse(ctx context.Context, picture image.Image) error {
	glimpse, ok := ctx.Value(glimpseKey{}).(func(image.Image) error)
	if !ok {
		return errNoCall
	}
	return glimpse(picture)
}

// WithGlimpse returns a context for [Glimpse]. It is for hosts and tests.
func WithGlimpse(ctx context.Context, glimpse func(image.Image) error) context.Context {
	return context.WithValue(ctx, glimpseKey{}, glimpse)
}
