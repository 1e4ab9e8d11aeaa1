package app

import (
	"cmp"
	"context"

	"tomo/app/settings"
	"tomo/pluginapi"
	"tomo/tts"
)

// Say speaks a text now, even if speech is off, and returns when it has. An empty voice
// is the one in use.
func (a *App) Say(ctx context.Context, voice, text string) error {
	return a.recite(ctx, voice, a.Utterances(text))
}

func (a *App) recite(ctx context.Context, voice string, utterances []pluginapi.Utterance) error {
	if err := a.awaitStart(ctx); err != nil {
		return err
	}
	return a.speaker.Recite(ctx, a.namedVoice(cmp.Or(voice, a.VoiceName())), utterances)
}

// RenderSpeech is Say into a WAV file, with no sound device.
func (a *App) RenderSpeech(ctx context.Context, voice, text string) ([]byte, error) {
	if err := a.awaitStart(ctx); err != nil {
		return nil, err
	}
	sound, err := tts.Render(ctx, a.namedVoice(cmp.Or(voice, a.VoiceName())), a.Utterances(text))
	if err != nil {
		return nil, err
	}
	return sound.WAV(), nil
}

// TestVoice is Say for the start of the character's greeting.
func (a *App) TestVoice(ctx context.Context, voice string) error {
	return a.recite(ctx, voice, a.hello())
}

// hello is no more than the start of the greeting, as a card's can run to pages.
func (a *App) hello() []pluginapi.Utterance {
	const sentences = 3
	hello := a.Utterances(a.Greeting())
	if len(hello) == 0 {
		hello = a.Utterances(a.Translate("Hello! Can you hear me?"))
	}
	return hello[:min(sentences, len(hello))]
}

// SwitchSpeech turns speech on or off. Turned on, the character says hello, so that the
// user knows at once how that sounds.
func (a *App) SwitchSpeech(on bool) error {
	err := a.ChangeVoice(func(v *settings.Voice) { v.Enabled, v.Muted, v.Decided = on, false, true })
	if err == nil && on {
		a.speaker.Queue(a.hello())
	}
	return err
}

// SpeechOffered reports that the user has not said whether they want speech, and would
// hear it if they did.
func (a *App) SpeechOffered() bool {
	chosen := a.settings.Get().Voice
	return !chosen.Enabled && !chosen.Decided && a.speech.works.Load()
}

// considerSpeech finds out, once and without a sound, whether a reply could have been
// heard. It tries only the system's voice, as another may cost money or send the text away.
func (a *App) considerSpeech(reply string) {
	chosen := a.settings.Get().Voice
	port := a.port(chosen.Device)
	if chosen.Enabled || chosen.Decided || chosen.Name != settings.Defaults().Voice.Name ||
		a.stage == nil || a.opts.Mute || port.Null || reply == "" || a.speech.tried.Swap(true) {
		return
	}
	go func() {
		utterances := a.Utterances(reply)
		if _, err := tts.Render(a.life, a.namedVoice(chosen.Name), utterances[:min(1, len(utterances))]); err == nil && port.Check() == nil {
			a.speech.works.Store(true)
			a.front.Changed()
		}
	}()
}
