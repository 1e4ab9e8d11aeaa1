// Package openaivoice speaks through the /audio/speech endpoint that OpenAI and many
// other servers have. Of Tomo it may import only pluginapi and the built-ins' internals.
package openaivoice

import (
	"cmp"
	"context"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/speechserver"
)

const endpoint = "/audio/speech"

// A request leaves out what is usual, as some servers refuse what they do not know.
type request struct {
	Model        string  `json:"model"`
	Input        string  `json:"input"`
	Voice        string  `json:"voice"`
	Format       string  `json:"response_format"`
	Speed        float64 `json:"speed,omitempty"`
	Instructions string  `json:"instructions,omitempty"`
}

// Init registers the voice "openai".
func Init(reg *pluginapi.Registry, plugin pluginapi.PluginContext) error {
	client := speechserver.New(plugin, "speech")
	reg.Voice(pluginapi.Voice{Name: "openai", Title: "OpenAI-compatible voice", Speak: func(ctx context.Context, u pluginapi.Utterance) ([]byte, error) {
		server, err := client.Keyed(u.Proxy, endpoint)
		if err != nil {
			return nil, err
		}
		return speechserver.Speech(ctx, server, endpoint, newRequest(plugin.Config(), u))
	}})
	return nil
}

// newRequest lets the character choose the speaker and the manner, and not the model,
// which sets the price.
func newRequest(config pluginapi.Values, u pluginapi.Utterance) request {
	own := u.Profile.Options
	r := request{
		Model: config.Text("model"), Input: u.Text, Format: "wav",
		Voice:        cmp.Or(own.Text("voice"), config.Text("voice")),
		Instructions: cmp.Or(own.Text("instructions"), config.Text("instructions")),
	}
	if u.Speed != 1 {
		r.Speed = u.Speed
	}
	return r
}
