package tts

import (
	"context"
	"errors"
	"fmt"

	"tomo/pluginapi"
	"tomo/tts/audio"
)

// synthesize returns a clip with no samples if the voice passes u over.
func synthesize(ctx context.Context, voice pluginapi.Voice, u pluginapi.Utterance) (sound audio.Clip, err error) {
	file, err := voice.Speak(ctx, u)
	if err == nil && len(file) > 0 {
		sound, err = audio.Decode(file)
	}
	if err != nil {
		return sound, fmt.Errorf("voice %q: %w", voice.Name, err)
	}
	return sound, nil
}

// checkLength refuses a whole text that is empty or far too long.
func checkLength(utterances []pluginapi.Utterance) error {
	if len(utterances) == 0 {
		return errors.New("there is nothing in that to say aloud")
	} else if len(utterances) > maxQueued {
		return fmt.Errorf("the text has %d sentences, and at most %d can be said at once", len(utterances), maxQueued)
	}
	return nil
}

// Render has a voice say utterances into one clip, with no device.
func Render(ctx context.Context, voice pluginapi.Voice, utterances []pluginapi.Utterance) (whole audio.Clip, err error) {
	if err := checkLength(utterances); err != nil {
		return whole, err
	}
	for _, u := range utterances {
		sound, err := synthesize(ctx, voice, u)
		switch {
		case err != nil:
			return audio.Clip{}, err
		case len(whole.Samples) == 0:
			whole = sound
		case len(sound.Samples) > 0:
			whole.Samples = append(whole.Samples, sound.At(whole.Rate).Samples...)
		}
	}
	if len(whole.Samples) == 0 {
		return whole, errors.New("the voice has made no sound of that")
	}
	return whole, nil
}
