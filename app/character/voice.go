package character

import "tomo/pluginapi"

// A Voice is how a character sounds.
type Voice struct {
	// Name is the voice's, in place of the one in the settings.
	Name string `yaml:"name,omitempty"`
	// Language is spoken, under subtitles, to a user who writes in another.
	Language string `yaml:"language,omitempty"`
	// Options are the character's settings for that voice.
	Options pluginapi.Values `yaml:"options,omitempty"`
	Clips   []Clip           `yaml:"clips,omitempty"`
}

// ProfileFor returns what the voice of that name is told of the character. Options that
// were written for another voice would mean nothing to it.
func (c Character) ProfileFor(voice string) pluginapi.VoiceProfile {
	if c.Voice.Name != "" && c.Voice.Name != voice {
		return pluginapi.VoiceProfile{}
	}
	profile := pluginapi.VoiceProfile{Dir: c.Dir, Options: c.Voice.Options}
	for _, clip := range c.Voice.Clips {
		profile.Clips = append(profile.Clips, pluginapi.VoiceClip(clip))
	}
	return profile
}

// A Clip is a recording for a voice to imitate.
type Clip struct {
	Tone     string `yaml:"tone"` // an expression's name
	File     string `yaml:"file"` // in the character's folder
	Language string `yaml:"language"`
	Text     string `yaml:"text"`
}
