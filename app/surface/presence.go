package surface

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tomo/app/bus"
	"tomo/app/lane"
	"tomo/pluginapi"
	"tomo/renderer"
)

const (
	speakLimit      = time.Minute
	transcribeLimit = 3 * time.Minute
)

func admitRenderer(r pluginapi.Renderer, owner Owner) (Entry, error) {
	e, err := named(strings.ToLower(r.Name), r.Draw != nil, "Draw")
	guarded := renderer.Source{Renderer: r, Files: owner.Files}
	guarded.Draw = func(scene pluginapi.Scene) (pluginapi.Frame, error) {
		scene.Character.Portraits = maps.Clone(scene.Character.Portraits)
		scene.Character.Variants = maps.Clone(scene.Character.Variants)
		scene.Character.Options = bus.Clone(scene.Character.Options)
		return lane.Ask(context.Background(), owner.Lane, "the renderer "+r.Name, func() (pluginapi.Frame, error) {
			frame, err := r.Draw(scene)
			frame.Layers = slices.Clone(frame.Layers)
			return frame, err
		})
	}
	e.Value = &guarded
	return e, err
}

func admitVoice(v pluginapi.Voice, owner Owner) (Entry, error) {
	e, err := named(v.Name, v.Speak != nil, "Speak")
	guarded := v
	guarded.Speak = func(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
		u.Profile.Options, u.Profile.Clips = bus.Clone(u.Profile.Options), slices.Clone(u.Profile.Clips)
		var unspeakable atomic.Bool // the lane lets only an error's text out
		wav, err := lane.Call(ctx, owner.Lane, "the voice "+v.Name, speakLimit, func(ctx context.Context) ([]byte, error) {
			wav, err := v.Speak(ctx, u)
			unspeakable.Store(errors.Is(err, pluginapi.ErrLanguage))
			return wav, err
		})
		if unspeakable.Load() {
			err = marked{err, pluginapi.ErrLanguage}
		}
		return wav, err
	}
	e.Value = guarded
	return e, err
}

func admitRecognizer(r pluginapi.Recognizer, owner Owner) (Entry, error) {
	e, err := named(r.Name, r.Transcribe != nil, "Transcribe")
	guarded := r
	guarded.Transcribe = func(ctx context.Context, recording pluginapi.Recording) (string, error) {
		return lane.Call(ctx, owner.Lane, "the recognizer "+r.Name, transcribeLimit, func(ctx context.Context) (string, error) {
			return r.Transcribe(ctx, recording)
		})
	}
	e.Value = guarded
	return e, err
}
