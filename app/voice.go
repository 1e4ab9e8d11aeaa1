package app

import (
	"context"
	"fmt"
	"sync/atomic"

	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/pluginapi"
	"tomo/tts"
)

// speech is what the app knows of sound, beside the speaker.
type speech struct {
	listening atomic.Bool // the microphone is open, and must not hear the character
	tried     atomic.Bool // considerSpeech has run
	works     atomic.Bool // it found that the user could hear the character
}

func (a *App) openVoice() {
	a.speaker = tts.NewSpeaker(tts.Config{
		Voice:  a.voice,
		Mute:   a.opts.Mute,
		Silent: a.opts.Getenv("TOMO_AUDIO") == "null",
		Started: func(u pluginapi.Utterance) {
			a.face.answer(u.Expression)
			a.Publish(pluginapi.EventTTSStarted, a.aboutUtterance(u))
		},
		Finished: func(u pluginapi.Utterance) {
			a.face.relax()
			a.Publish(pluginapi.EventTTSFinished, a.aboutUtterance(u))
		},
		Failed: func(u pluginapi.Utterance, err error) {
			a.warnOnce("voice", fmt.Errorf("the reply cannot be spoken: %w", err))
			payload := a.aboutUtterance(u)
			payload["error"] = err.Error()
			a.Publish(pluginapi.EventTTSFailed, payload)
		},
		Level: func(level float64) {
			if a.stage != nil {
				a.stage.SetSpeech(level)
			}
		},
	})
}

func (a *App) closeVoice() { a.speaker.Close() }

func (a *App) aboutUtterance(u pluginapi.Utterance) pluginapi.Values {
	return pluginapi.Values{"text": u.Text, "expression": u.Expression, "character_id": a.Character().ID}
}

// voice returns the chosen voice, if speech is on and its plugin is running.
func (a *App) voice() (pluginapi.Voice, bool) {
	chosen := a.settings.Get().Voice
	if !chosen.Enabled {
		return pluginapi.Voice{}, false
	}
	voice, ok := surface.Find[pluginapi.Voice](a.loader.Catalog(), pluginapi.SurfaceVoice, chosen.Name)
	if !ok && a.hasStarted() {
		a.warnOnce("voice", fmt.Errorf("replies are not spoken, because no running plugin provides the voice %q", chosen.Name))
	}
	return voice, ok
}

// Voices lists the voices on offer.
func (a *App) Voices() []pluginapi.Voice {
	return surface.All[pluginapi.Voice](a.loader.Catalog(), pluginapi.SurfaceVoice)
}

// SetVoice turns speech on or off, and chooses the voice.
func (a *App) SetVoice(voice settings.Voice) error {
	a.speaker.Stop()
	a.mu.Lock()
	delete(a.warned, "voice")
	a.mu.Unlock()
	defer a.changed()
	return a.settings.Update(func(s *settings.Settings) { s.Voice = voice })
}

// AwaitSpeech returns when all that is queued has been said, or ctx ends.
func (a *App) AwaitSpeech(ctx context.Context) { a.speaker.Wait(ctx) }
