package pluginapi

import "context"

// A Voice turns text into sound. The host cuts replies into sentences and owns
// the audio device.
type Voice struct {
	// Name is what the settings call it.
	Name  string
	Title string
	// Speak returns a WAV file, or nothing if the voice cannot speak that text.
	Speak func(ctx context.Context, u Utterance) (wav []byte, err error)
}

// An Utterance is about a sentence of plain text.
type Utterance struct {
	Text       string
	Expression string // the character's face while it is said
}
