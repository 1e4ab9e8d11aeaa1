package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"tomo/app/character"
	"tomo/app/settings"
	"tomo/app/surface"
	"tomo/pluginapi"
	"tomo/tts"
	"tomo/tts/audio"
)

// voiceTopic begins the topic of each warning that a change of voice lets be told again.
const voiceTopic = "voice: "

// speech is what the app knows of sound, beside the speaker.
type speech struct {
	listening   atomic.Bool // the microphone is open, and must not hear the character
	unspeakable sync.Map    // its keys are the languages that the voice has refused
	tried       atomic.Bool // considerSpeech has run
	works       atomic.Bool // it found that the user could hear the character
	models      character.Fingerprints
}

func (a *App) openVoice() {
	a.speaker = tts.NewSpeaker(tts.Config{
		Voice: a.voice,
		Mute:  a.opts.Mute,
		Output: func() (audio.Port, float64) {
			chosen := a.settings.Get().Voice
			return a.port(chosen.Device), float64(chosen.Volume) / 100
		},
		Started: func(u pluginapi.Utterance) {
			a.face.answer(u.Expression)
			a.Publish(pluginapi.EventTTSStarted, a.aboutUtterance(u))
		},
		Finished: func(u pluginapi.Utterance) {
			a.face.relax()
			a.Publish(pluginapi.EventTTSFinished, a.aboutUtterance(u))
		},
		Failed: a.speechFailed,
		Level: func(level float64) {
			if a.stage != nil {
				a.stage.SetSpeech(level)
			}
		},
	})
}

func (a *App) closeVoice() { a.speaker.Close() }

func (a *App) port(device string) audio.Port {
	return audio.Port{Device: device, Null: a.variable("TOMO_AUDIO") == "null"}
}

// Devices lists the loudspeakers or the microphones.
func (a *App) Devices(d audio.Direction) ([]string, error) { return a.port("").Devices(d) }

func (a *App) aboutUtterance(u pluginapi.Utterance) pluginapi.Values {
	return pluginapi.Values{"text": u.Text, "expression": u.Expression, "character_id": a.Character().ID}
}

func (a *App) speechFailed(u pluginapi.Utterance, err error) {
	a.face.answer(u.Expression)
	a.face.relax()
	if errors.Is(err, pluginapi.ErrLanguage) {
		a.speech.unspeakable.Store(u.Language, true)
		a.warnOnce(voiceTopic+"language", Notice("some of the reply is not spoken: "+err.Error()))
	} else {
		a.warnOnce(voiceTopic+"failure", fmt.Errorf("the reply cannot be spoken: %w", err))
	}
	payload := a.aboutUtterance(u)
	payload["error"] = err.Error()
	a.Publish(pluginapi.EventTTSFailed, payload)
}

// audible reports whether the character is to be heard now.
func (a *App) audible() bool { return a.settings.Get().Voice.Audible() && !a.speech.listening.Load() }

// voice returns the one that speaks replies, if they are to be heard. That is the
// character's own, and the settings' stands in where it is missing or fails.
func (a *App) voice() (pluginapi.Voice, bool) {
	voice := a.namedVoice(a.settings.Get().Voice.Name)
	loading := !a.hasStarted() && a.PluginOf(pluginapi.SurfaceVoice, a.VoiceName()) == ""
	if own := a.VoiceName(); own != voice.Name {
		voice = a.backed(a.namedVoice(own), voice)
	}
	return voice, a.audible() && !loading
}

// backed returns own, with usual to speak whatever it fails to.
func (a *App) backed(own, usual pluginapi.Voice) pluginapi.Voice {
	return pluginapi.Voice{Name: usual.Name, Speak: func(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
		wav, err := own.Speak(ctx, u)
		if err == nil || ctx.Err() != nil {
			return wav, err
		}
		a.warnOnce(voiceTopic+own.Name, Notice(fmt.Sprintf("the voice %q stands in for %s's own, %q: %v", usual.Name, a.Character().Name, own.Name, err)))
		return usual.Speak(ctx, u)
	}}
}

// VoiceName is that of the character's own voice, or else the settings'.
func (a *App) VoiceName() string {
	return cmp.Or(a.Character().Voice.Name, a.settings.Get().Voice.Name)
}

// namedVoice returns a voice that speaks as the user and the character would have it.
func (a *App) namedVoice(name string) pluginapi.Voice {
	return pluginapi.Voice{Name: name, Speak: func(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
		voice, err := provided[pluginapi.Voice](a, pluginapi.SurfaceVoice, name)
		if err != nil {
			return nil, err
		}
		s := a.settings.Get()
		u.Speed, u.Proxy, u.Profile = s.Voice.Speed, s.Proxy, a.profileFor(name)
		return voice.Speak(ctx, u)
	}}
}

// Voices lists the voices on offer.
func (a *App) Voices() []pluginapi.Voice {
	return surface.All[pluginapi.Voice](a.loader.Catalog(), pluginapi.SurfaceVoice)
}

// PluginOf returns the id of the plugin that provides a voice or a recognizer, or "".
func (a *App) PluginOf(kind pluginapi.Surface, name string) string {
	for _, e := range a.loader.Catalog()[kind] {
		if e.Name == name {
			return e.Plugin
		}
	}
	return ""
}

// ChangeVoice changes how replies are spoken. Volume applies at once, and speed and
// device from the next sentence.
func (a *App) ChangeVoice(change func(*settings.Voice)) error {
	var before, after settings.Voice
	if err := a.change(func(s *settings.Settings) {
		before = s.Voice
		change(&s.Voice)
		s.Voice.Decided = s.Voice.Decided || s.Voice.Enabled || before.Enabled
		after = s.Voice
	}); err != nil {
		return err
	}
	if after.Audible() != before.Audible() || after.Name != before.Name {
		a.speaker.Hush()
		a.speech.unspeakable.Clear()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.warned, func(topic string, _ bool) bool { return strings.HasPrefix(topic, voiceTopic) })
	return nil
}

// Speaking reports whether the character or the user is speaking.
func (a *App) Speaking() bool { return a.speaker.Busy() || a.speech.listening.Load() }

// AwaitSpeech returns when all that is queued has been said, or ctx ends.
func (a *App) AwaitSpeech(ctx context.Context) { a.speaker.Wait(ctx) }
