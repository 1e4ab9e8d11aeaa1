// Package transcribe turns speech into text, through OpenAI's /audio/transcriptions or
// whisper.cpp's /inference. Of Tomo it may import only pluginapi and the built-ins' internals.
package transcribe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"regexp"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modelhttp"
	"tomo/plugins/builtin/internal/speechserver"
)

const (
	openAIEndpoint  = "/audio/transcriptions"
	whisperEndpoint = "/inference"

	// noise matches what Whisper writes for sounds that are not words.
	noise = `\[[^\]]*\]|(?m:^\s*[(（*♪].*[)）*♪]\s*$)`
)

// Init registers the recognizers "openai" and "whisper".
func Init(reg *pluginapi.Registry, plugin pluginapi.PluginContext) error {
	client := speechserver.New(plugin, "transcription")
	reg.Recognizer(pluginapi.Recognizer{Name: "openai", Title: "OpenAI-compatible", Transcribe: func(ctx context.Context, r pluginapi.Recording) (string, error) {
		server, err := client.Keyed(r.Proxy, openAIEndpoint)
		if err != nil {
			return "", err
		}
		return transcribe(ctx, server, openAIEndpoint, r.WAV, field{"model", plugin.Config().Text("model")}, field{"language", r.Language})
	}})
	reg.Recognizer(pluginapi.Recognizer{Name: "whisper", Title: "whisper.cpp", Transcribe: func(ctx context.Context, r pluginapi.Recording) (string, error) {
		server, err := client.Keyless(plugin.Config().Text("whisper_address"), r.Proxy, "/v1", whisperEndpoint)
		if err != nil {
			return "", err
		}
		// Told nothing, it takes all speech for English.
		return transcribe(ctx, server, whisperEndpoint, r.WAV, field{"language", cmp.Or(r.Language, "auto")})
	}})
	return nil
}

// A field of the form is left out if its value is empty.
type field struct{ name, value string }

func transcribe(ctx context.Context, server *modelhttp.Server, endpoint string, wav []byte, fields ...field) (string, error) {
	media, body := form(wav, append(fields, field{"response_format", "json"}))
	reply, err := server.Exchange(ctx, http.MethodPost, endpoint, media, body)
	if err != nil {
		return "", err
	}
	// whisper.cpp reports some of its errors as successes with no text.
	var result struct{ Text *string }
	if json.Unmarshal(reply, &result) != nil || result.Text == nil {
		return "", server.Unexpected("transcript", reply)
	}
	return regexp.MustCompile(noise).ReplaceAllString(*result.Text, ""), nil
}

// form ignores errors, as writing to memory has none.
func form(wav []byte, fields []field) (media string, body []byte) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	for _, f := range fields {
		if f.value != "" {
			_ = w.WriteField(f.name, f.value)
		}
	}
	file, _ := w.CreatePart(textproto.MIMEHeader{"Content-Disposition": {multipart.FileContentDisposition("file", "speech.wav")}, "Content-Type": {"audio/wav"}})
	_, _ = file.Write(wav)
	_ = w.Close()
	return w.FormDataContentType(), buffer.Bytes()
}
