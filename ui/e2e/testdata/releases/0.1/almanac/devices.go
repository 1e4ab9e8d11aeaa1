package almanac

import (
	"context"
	"encoding/binary"
	"fmt"

	"tomo/pluginapi"
)

func addDevices(reg *pluginapi.Registry) {
	reg.Provider(pluginapi.Provider{Name: "parrot", Title: "Parrot", Stream: func(_ context.Context, r pluginapi.ModelRequest, emit func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
		text := "Squawk from " + r.Connection.Model
		emit(pluginapi.Delta{Text: text})
		return pluginapi.ModelReply{Message: pluginapi.Message{Role: pluginapi.RoleAssistant, Text: text}, Usage: pluginapi.Usage{Input: 1, Output: 3}}, nil
	}})
	reg.Voice(pluginapi.Voice{Name: "chirp", Title: "Chirp", Speak: func(_ context.Context, u pluginapi.Utterance) ([]byte, error) {
		return buzz(uint32(100 * len(u.Text))), nil
	}})
	reg.Recognizer(pluginapi.Recognizer{Name: "ear", Title: "Ear", Transcribe: func(_ context.Context, r pluginapi.Recording) (string, error) {
		return fmt.Sprintf("It begins %s", r.WAV[:4]), nil
	}})
	reg.Renderer(pluginapi.Renderer{Name: "perch", Title: "Perch", Draw: func(s pluginapi.Scene) (pluginapi.Frame, error) {
		return pluginapi.Frame{Layers: []pluginapi.Layer{{Image: s.Character.Portraits[s.Expression], Fit: true, Rotation: 10 * s.Speech}}}, nil
	}})
}

// buzz is a WAV file of 16-bit mono at 16 kHz.
func buzz(samples uint32) []byte {
	le := binary.LittleEndian
	wav := le.AppendUint32([]byte("RIFF"), 36+2*samples)
	wav = append(wav, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00data"...)
	wav = le.AppendUint32(wav, 2*samples)
	for i := range samples {
		wav = le.AppendUint16(wav, uint16(i%40)*400)
	}
	return wav
}
