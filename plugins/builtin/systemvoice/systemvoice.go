// Package systemvoice gives Tomo the voice of the operating system's speech
// engine. Of Tomo it may import only pluginapi.
package systemvoice

import (
	"context"
	"runtime"
	"strings"
	"unicode"

	"tomo/pluginapi"
)

// An engine returns a WAV file of a phrase, or nothing if it has no voice for it.
type engine func(context.Context, phrase) ([]byte, error)

// Init registers the voice "system".
func Init(reg *pluginapi.Registry, _ pluginapi.PluginContext) error {
	reg.Voice(pluginapi.Voice{Name: "system", Title: "System voice", Speak: engineFor(runtime.GOOS).speak})
	return nil
}

func engineFor(goos string) engine {
	switch goos {
	case "darwin":
		return say
	case "windows":
		return sapi
	}
	return espeak
}

func (e engine) speak(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
	p, ok := newPhrase(strings.Map(defuse, u.Text), userLanguage())
	if !ok {
		return nil, nil
	}
	return e(ctx, p)
}

// defuse removes what an engine would obey: espeak-ng and say read "[[...]]" as
// phonemes or commands, and espeak-ng takes commands after a control character.
func defuse(r rune) rune {
	if r == '[' || r == ']' || unicode.IsControl(r) {
		return ' '
	}
	return r
}
