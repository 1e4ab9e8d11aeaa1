package app

import (
	"fmt"

	"tomo/app/character"
	"tomo/app/settings"
	"tomo/pluginapi"
)

// VoiceModelsTrusted reports whether the user has agreed to the very models that the
// character's voice has now. It may have to read them.
func (a *App) VoiceModelsTrusted() bool { return a.trusts(a.Character()) }

func (a *App) trusts(c character.Character) bool {
	agreed := a.settings.Get().TrustedVoices[c.ID]
	if agreed == "" {
		return false
	}
	found, _ := a.speech.models.Of(c) // what cannot be read is not trusted
	return found == agreed
}

// TrustVoiceModels lets a speech server load the models that a character's voice has now,
// or no longer. They can run code there.
func (a *App) TrustVoiceModels(c character.Character, trusted bool) error {
	if !trusted {
		return a.change(func(s *settings.Settings) { delete(s.TrustedVoices, c.ID) })
	} else if len(c.Voice.Models()) == 0 {
		return fmt.Errorf("%s's voice has no trained models", c.Name)
	}
	fingerprint, err := a.speech.models.Of(c)
	if err != nil {
		return err
	}
	return a.change(func(s *settings.Settings) { s.TrustedVoices[c.ID] = fingerprint })
}

// profileFor returns what a voice is told of the character, which is no model that the user has not agreed to.
func (a *App) profileFor(voice string) pluginapi.VoiceProfile {
	c := a.Character()
	profile := c.ProfileFor(voice)
	if len(c.Voice.Models()) == 0 || profile.Options == nil || a.trusts(c) {
		return profile
	}
	if c.Voice.Name != "" { // or else this voice may have no use for them
		a.warnOnce("models of "+c.ID, Notice(c.Name+" speaks without their trained models, which can run programs on the server. "+
			"If you trust their source, allow them on the Voice page, or with tomo voice trust"))
	}
	c.Voice = c.Voice.WithoutModels()
	return c.ProfileFor(voice)
}
