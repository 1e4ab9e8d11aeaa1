package pluginapi

import (
	"context"
	"errors"
)

// A Voice turns text into sound. The host cuts replies into sentences and owns
// the audio device.
type Voice struct {
	// Name is what the settings and a character's file call it.
	Name  string
	Title string
	// Speak returns a WAV file. If it returns nothing, the text is passed over. For a
	// language that it would only mangle, it returns [ErrLanguage].
	Speak func(ctx context.Context, u Utterance) (wav []byte, err error)
}

// ErrLanguage has the host stay silent, and tell the user why once. It may be wrapped.
var ErrLanguage = errors.New("it cannot speak this language")

// An Utterance is about a sentence of plain text.
type Utterance struct {
	Text       string
	Expression string // the character's face while it is said
	// Language is an ISO 639-1 code, or empty where the host cannot tell.
	Language string
	// Speed is from 0.5 to 2, and 1 is the voice's own pace.
	Speed float64
	// Profile is empty unless the character has one for this voice.
	Profile VoiceProfile
	// Proxy is as in a [Connection].
	Proxy string
}

// A VoiceProfile is how a character wants to sound. Anyone may have written it, so
// a voice takes no address from it, and no file outside Dir.
type VoiceProfile struct {
	Dir     string // the character's folder; empty for the built-in one
	Options Values
	Clips   []VoiceClip
}

// A VoiceClip is a recording for a voice to imitate.
type VoiceClip struct {
	Tone     string // an expression's name
	File     string // relative to the profile's Dir
	Language string
	Text     string // what is said in it
}

// A Recognizer turns the user's speech into text. The host owns the microphone,
// and hands over a recording only when the user has made one.
type Recognizer struct {
	// Name is what the settings call it.
	Name  string
	Title string
	// Transcribe returns the words, or "" if there are none.
	Transcribe func(ctx context.Context, r Recording) (text string, err error)
}

// A Recording is something that the user has said.
type Recording struct {
	// WAV is a file of 16-bit mono samples at 16 kHz.
	WAV []byte
	// Language is an ISO 639-1 code, or empty for the recognizer to find out.
	Language string
	// Proxy is as in a [Connection].
	Proxy string
}
