// Package tts says replies aloud: it cuts streaming text into utterances, has a
// voice turn them into sound, and plays them in order. Of Tomo it may import
// only pluginapi.
package tts

import (
	"context"

	"tomo/pluginapi"
)

// Config connects a Speaker to its voice and its listeners. Any func may be nil.
type Config struct {
	Voice    func() (pluginapi.Voice, bool)
	Started  func(pluginapi.Utterance)
	Finished func(pluginapi.Utterance)
	Failed   func(pluginapi.Utterance, error)
	Level    func(float64)
	Silent   bool
}

// A Speaker says text aloud, a sentence at a time.
type Speaker struct{}

// NewSpeaker returns an idle Speaker.
func NewSpeaker(Config) *Speaker { return &Speaker{} }

// Write takes the next piece of a streaming reply.
func (*Speaker) Write(text, expression string) {}

// Flush ends the reply.
func (*Speaker) Flush() {}

// Say queues a whole text.
func (*Speaker) Say(text string) {}

// Stop silences the Speaker.
func (*Speaker) Stop() {}

// Wait returns when everything queued has been said.
func (*Speaker) Wait(ctx context.Context) {}

// Close stops the Speaker for good.
func (*Speaker) Close() {}
