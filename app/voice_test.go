package app_test

import (
	"errors"
	"testing"

	"tomo/app/settings"
	"tomo/pluginapi"
	"tomo/tts/audio"
)

func TestInterpretedVoiceAndRecognizerGetTheUsersChoices(t *testing.T) {
	w := one(t, "voice, recognizer", `reg.Voice(api.Voice{Name: "mine", Speak: func(c context.Context, u api.Utterance) ([]byte, error) {
		say(fmt.Sprint(u.Text, u.Language, u.Speed))
		return nil, fmt.Errorf("%w at all", api.ErrLanguage)
	}})
	reg.Recognizer(api.Recognizer{Name: "ears", Transcribe: func(c context.Context, r api.Recording) (string, error) {
		return fmt.Sprintf(" %d bytes\nof %s ", len(r.WAV), r.Language), nil
	}})`)
	w.must(w.ChangeVoice(func(v *settings.Voice) { v.Speed = 1.5 }))
	w.must(w.ChangeListening(func(l *settings.Listening) { l.Language = "ja-JP" }))
	if _, err := w.Voice("mine", "Wie geht es dir?"); !errors.Is(err, pluginapi.ErrLanguage) {
		t.Errorf("err = %v", err)
	}
	w.said("Wie geht es dir?de1.5")
	words, err := w.Dictate("ears", audio.Clip{Samples: make([]float32, 48_000), Rate: 48_000}.WAV())
	w.must(err)
	w.equal(words, "32044 bytes of ja")
}
