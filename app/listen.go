package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tomo/app/dictation"
	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/pluginapi"
	"tomo/tts"
	"tomo/tts/audio"
)

var (
	// ErrNoRecognizer reports that the user has not set up listening yet.
	ErrNoRecognizer = errors.New("listening is not set up; choose a recognizer on the Voice page, or with tomo voice set recognizer NAME")
	// ErrNothingHeard reports a recording with no words in it.
	ErrNothingHeard = errors.New("no speech was heard; check the microphone")
)

// A Listener shows the user that the microphone is open. Its funcs may be nil, and must
// return at once.
type Listener struct {
	// Finish ends the recording early, and keeps it. It may be nil too.
	Finish <-chan struct{}
	// Level is given the loudness, from 0 to 1, some 50 times a second.
	Level func(float64)
	// Closed says that the microphone is, and that the words are on their way.
	Closed func()
}

// Recognizers lists those on offer.
func (a *App) Recognizers() []pluginapi.Recognizer {
	return surface.All[pluginapi.Recognizer](a.loader.Catalog(), pluginapi.SurfaceRecognizer)
}

// ChangeListening changes how the user's speech becomes text.
func (a *App) ChangeListening(change func(*settings.Listening)) error {
	return a.change(func(s *settings.Settings) { change(&s.Listening) })
}

// Listen silences the character, records until the user has finished, and returns their
// words. If ctx ends first, the recording is dropped. It is never stored.
func (a *App) Listen(ctx context.Context, l Listener) (string, error) {
	recognizer, err := a.recognizer(ctx)
	if err != nil {
		return "", err
	}
	take, err := a.recordTake(ctx, l)
	if err != nil {
		return "", err
	} else if !take.HasSpeech() {
		return "", ErrNothingHeard
	}
	if l.Closed != nil {
		l.Closed()
	}
	return a.transcribe(ctx, recognizer, take.Clip())
}

func (a *App) recordTake(ctx context.Context, l Listener) (*dictation.Take, error) {
	if a.speech.listening.Swap(true) {
		return nil, errors.New("the microphone is already open")
	}
	defer a.speech.listening.Store(false)
	a.speaker.Hush()
	chosen := a.settings.Get().Listening
	take := &dictation.Take{Pause: seconds(chosen.Pause), Longest: seconds(chosen.Longest)}
	return take, a.port(chosen.Device).Capture(ctx, func(samples []float32) bool {
		more := take.Add(samples)
		if l.Level != nil {
			l.Level(take.Level())
		}
		select {
		case <-l.Finish:
			return false
		default:
			return more
		}
	})
}

// Transcribe is Listen for a WAV file.
func (a *App) Transcribe(ctx context.Context, wav []byte) (string, error) {
	recognizer, err := a.recognizer(ctx)
	if err != nil {
		return "", err
	}
	clip, err := audio.Decode(wav)
	if err != nil {
		return "", err
	} else if clip.Duration() > seconds(settings.MaxLongest) {
		return "", fmt.Errorf("the recording is longer than %d seconds", settings.MaxLongest)
	}
	return a.transcribe(ctx, recognizer, clip.At(audio.CaptureRate))
}

func (a *App) recognizer(ctx context.Context) (pluginapi.Recognizer, error) {
	name := a.settings.Get().Listening.Recognizer
	if name == "" {
		return pluginapi.Recognizer{}, ErrNoRecognizer
	} else if err := a.awaitStart(ctx); err != nil {
		return pluginapi.Recognizer{}, err
	}
	return provided[pluginapi.Recognizer](a, pluginapi.SurfaceRecognizer, name)
}

func (a *App) transcribe(ctx context.Context, recognizer pluginapi.Recognizer, clip audio.Clip) (string, error) {
	s := a.settings.Get()
	text, err := recognizer.Transcribe(ctx, pluginapi.Recording{WAV: clip.WAV(), Language: tts.LanguageCode(s.Listening.Language), Proxy: s.Proxy})
	if text = strings.Join(strings.Fields(text), " "); err == nil && text == "" {
		err = ErrNothingHeard
	}
	return text, err
}

// listenCommand is push to talk in a terminal.
func (a *App) listenCommand() surface.Command {
	return surface.Command{Name: "listen", Description: "Speak your next message", Run: func(ctx context.Context, _ string) (string, error) {
		if a.stage != nil { // a window's sign of an open microphone is its button
			return a.Translate("Press the microphone button, or Ctrl+M, and speak."), nil
		} else if _, err := a.recognizer(ctx); err != nil {
			return "", err
		}
		a.front.ShowBubble("Listening… pause when you have finished, or press Ctrl-C to cancel.", false)
		text, err := a.Listen(ctx, Listener{Closed: func() { a.front.ShowBubble("The microphone is off.", false) }})
		if err == nil {
			a.front.SetInput(text)
		}
		return "", err
	}}
}
