// Package sovits speaks through GPT-SoVITS's api_v2 server, which imitates a character's
// recordings. Of Tomo it may import only pluginapi and the built-ins' internals.
package sovits

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modelhttp"
	"tomo/plugins/builtin/internal/speechserver"
)

type request struct {
	Text         string  `json:"text"`
	Language     string  `json:"text_lang"`
	Clip         string  `json:"ref_audio_path"`
	ClipText     string  `json:"prompt_text"`
	ClipLanguage string  `json:"prompt_lang"`
	Speed        float64 `json:"speed_factor"`
	Split        string  `json:"text_split_method"`
	Media        string  `json:"media_type"`
}

// A voice takes one request at a time, as the server has one set of weights.
type voice struct {
	plugin pluginapi.PluginContext
	client *speechserver.Client

	turn   chan struct{}     // guards what follows
	loaded map[string]string // the weights that the server has, by its origin and their endpoint
	clips  rotation
}

// Init registers the voice "gpt-sovits".
func Init(reg *pluginapi.Registry, plugin pluginapi.PluginContext) error {
	v := &voice{plugin: plugin, client: speechserver.New(plugin, "GPT-SoVITS"), turn: make(chan struct{}, 1), loaded: map[string]string{}, clips: rotation{}}
	reg.Voice(pluginapi.Voice{Name: "gpt-sovits", Title: "GPT-SoVITS", Speak: v.speak})
	return nil
}

func (v *voice) speak(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
	language, ok := languageOf(u)
	if !ok {
		return nil, pluginapi.ErrLanguage
	} else if len(u.Profile.Clips) == 0 {
		return nil, errors.New("it imitates recordings, and this character has none; import a .voice file, or choose another voice")
	}
	server, err := v.client.Keyless(v.plugin.Config().Text("address"), u.Proxy, "/v1", "/tts")
	if err != nil {
		return nil, err
	}
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	clip := v.clips.next(u.Profile.Clips, u.Expression)
	file, err := locate(u.Profile, clip.File)
	if err == nil {
		err = v.load(ctx, server, u.Profile)
	}
	if err != nil {
		return nil, err
	}
	wav, err := speechserver.Speech(ctx, server, "tts", request{
		Text: u.Text, Language: language, Speed: u.Speed, Media: "wav",
		Split: "cut0", // the host has cut the text already
		Clip:  file, ClipText: clip.Text, ClipLanguage: cmp.Or(strings.ToLower(clip.Language), "auto"),
	})
	if err != nil && ctx.Err() == nil {
		clear(v.loaded) // the server may be about to restart
	}
	return wav, err
}

// load has the server take the character's weights, unless it has them. The host names
// only those that the user has agreed to.
func (v *voice) load(ctx context.Context, server *modelhttp.Server, profile pluginapi.VoiceProfile) error {
	for _, kind := range []string{"gpt", "sovits"} {
		name := profile.Options.Text(kind + "_model")
		if name == "" {
			continue
		}
		file, err := locate(profile, name)
		if err != nil {
			return err
		}
		slot := server.Origin() + " " + kind
		if v.loaded[slot] == file {
			continue
		}
		delete(v.loaded, slot) // a request that is cut off may still take effect
		if _, err := server.Exchange(ctx, http.MethodGet, "set_"+kind+"_weights?weights_path="+url.QueryEscape(file), "", nil); err != nil {
			clear(v.loaded)
			return err
		}
		v.loaded[slot] = file
	}
	return nil
}

// languageOf returns the server's name for the language of u. Each of them allows English
// words among its own.
func languageOf(u pluginapi.Utterance) (string, bool) {
	if u.Language != "" {
		return u.Language, slices.Contains([]string{"en", "zh", "ja", "ko", "yue"}, u.Language)
	}
	return "auto", !strings.ContainsFunc(u.Text, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Common)
	})
}
