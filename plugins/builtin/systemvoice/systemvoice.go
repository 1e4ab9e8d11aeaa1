// Package systemvoice gives Tomo the voice of the operating system's speech
// engine. Of Tomo it may import only pluginapi.
package systemvoice

import (
	"cmp"
	"context"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"tomo/pluginapi"
)

// An engine returns a WAV file of a phrase, or pluginapi.ErrLanguage.
type engine func(context.Context, phrase) ([]byte, error)

// Init registers the voice "system".
func Init(reg *pluginapi.Registry, plugin pluginapi.PluginContext) error {
	users := sync.OnceValue(userLanguage)
	reg.Voice(pluginapi.Voice{Name: "system", Title: "System voice", Speak: func(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
		return engineFor(runtime.GOOS).speak(ctx, u, plugin.Config().Text("voice"), users())
	}})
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

// speak is given the user's speaker and language, for when u names none.
func (e engine) speak(ctx context.Context, u pluginapi.Utterance, speaker, users string) ([]byte, error) {
	p, ok := newPhrase(strings.Map(defuse, u.Text), u.Language, users)
	if !ok && strings.ContainsFunc(u.Text, unicode.IsLetter) {
		return nil, pluginapi.ErrLanguage
	} else if !ok {
		return nil, nil
	}
	p.speaker = strings.TrimSpace(strings.Map(defuse, cmp.Or(u.Profile.Options.Text("voice"), speaker)))
	p.speed = cmp.Or(u.Speed, 1)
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
