// Package tts says replies aloud: it cuts streaming text into utterances, has a
// voice turn them into sound, and plays them in order. Of Tomo it may import
// only pluginapi.
package tts

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"tomo/pluginapi"
)

const (
	// maxQueued is about half an hour of speech.
	maxQueued = 500
	// callbackGrace bounds the wait for callbacks, as the waiter may be one of them.
	callbackGrace = time.Second
)

var errQueueFull = errors.New("too much is waiting to be said; some text is skipped")

// Config connects a [Speaker] to its voice and its listeners. Any func may be
// nil. Started, Finished, Failed and Level are called one at a time, in order,
// on a goroutine of their own, so a slow one never disturbs the sound.
type Config struct {
	// Voice is asked for each utterance. If it reports false, speech is off and
	// the utterance is dropped with no callback.
	Voice func() (pluginapi.Voice, bool)
	// Started is called when an utterance's audio begins.
	Started func(pluginapi.Utterance)
	// Finished follows every Started, when the audio ends or is stopped.
	Finished func(pluginapi.Utterance)
	// Failed is called when the voice or the device fails, and once when the
	// queue overflows. The queue goes on.
	Failed func(pluginapi.Utterance, error)
	// Level is given the loudness, from 0 to 1, about 20 times a second, and 0
	// at the end of each utterance.
	Level func(float64)
	// Silent plays in real time to nowhere.
	Silent bool
	// Mute counts audio as played at once, and needs no audio library.
	Mute bool
}

// A Speaker says text aloud, a sentence at a time. While idle it has no
// goroutine and holds no device. Its methods may be called from any goroutine
// and from its callbacks.
type Speaker struct {
	config    Config
	playback  lane
	callbacks lane

	mu     sync.Mutex
	reply  splitter
	speech *speech
	closed bool
}

// A speech is all that is queued between two stops. Each has its own lane, so a
// voice that is slow to give up does not hold back the next.
type speech struct {
	ctx        context.Context
	cancel     context.CancelFunc
	synthesis  lane
	overflowed bool
}

func newSpeech() *speech {
	ctx, cancel := context.WithCancel(context.Background())
	return &speech{ctx: ctx, cancel: cancel}
}

// NewSpeaker returns an idle Speaker.
func NewSpeaker(config Config) *Speaker {
	return &Speaker{config: config, speech: newSpeech()}
}

// Write takes the next piece of a streaming reply, and queues each sentence that
// it completes. A sentence has the expression that came with its first word.
func (s *Speaker) Write(text, expression string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(s.reply.write(text, expression))
}

// Flush ends the reply, and queues the rest of it.
func (s *Speaker) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(s.reply.flush())
}

// Say queues a whole text, leaving a reply that is mid-sentence as it is.
func (s *Speaker) Say(text string) {
	utterances := Split(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(utterances)
}

// Stop silences the Speaker, cancels the voice, and drops the queue and any
// unfinished text.
func (s *Speaker) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.speech.cancel()
	s.speech, s.reply = newSpeech(), splitter{}
}

// Wait returns when all that is queued has been said or stopped and its
// callbacks have run, or when ctx ends. It gives the callbacks a second.
func (s *Speaker) Wait(ctx context.Context) {
	s.mu.Lock()
	current := s.speech
	s.mu.Unlock()
	select {
	case <-current.synthesis.idle():
	case <-current.ctx.Done():
	case <-ctx.Done():
	}
	s.playback.wait(ctx)

	ctx, cancel := context.WithTimeout(ctx, callbackGrace)
	defer cancel()
	s.callbacks.wait(ctx)
}

// Close stops the Speaker for good, and returns once the device is released.
func (s *Speaker) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.Stop()
	s.Wait(context.Background())
}

// enqueue needs s.mu held.
func (s *Speaker) enqueue(utterances []pluginapi.Utterance) {
	if s.closed || s.config.Voice == nil {
		return
	}
	current := s.speech
	for _, u := range utterances {
		switch backlog := current.synthesis.backlog(); {
		case backlog < maxQueued:
			current.overflowed = current.overflowed && backlog > 0
			current.synthesis.add(func() { s.prepare(current.ctx, u) })
		case !current.overflowed:
			current.overflowed = true
			s.fail(current.ctx, u, errQueueFull)
		}
	}
}

// prepare makes the sound of u and holds it until the previous one has been
// played, which keeps synthesis one utterance ahead and no more.
func (s *Speaker) prepare(ctx context.Context, u pluginapi.Utterance) {
	if ctx.Err() != nil {
		return
	}
	voice, on := s.config.Voice()
	if !on {
		return
	}
	file, err := voice.Speak(ctx, u)
	if err == nil && len(file) == 0 {
		return
	}
	var sound clip
	if err == nil {
		sound, err = decode(file)
	}
	if err != nil {
		s.fail(ctx, u, fmt.Errorf("voice %q: %w", voice.Name, err))
		return
	}
	s.playback.wait(ctx)
	s.playback.add(func() { s.perform(ctx, u, sound) })
}

func (s *Speaker) perform(ctx context.Context, u pluginapi.Utterance, sound clip) {
	if ctx.Err() != nil {
		return
	}
	began := false
	started := func() {
		began = true
		notify(&s.callbacks, s.config.Started, u)
	}
	level := func(loudness float64) {
		// A listener that is behind has no use for stale levels.
		if s.callbacks.backlog() == 0 {
			notify(&s.callbacks, s.config.Level, loudness)
		}
	}
	var err error
	if s.config.Mute {
		started()
	} else {
		err = play(ctx, sound, s.config.Silent, started, level)
	}
	if began {
		notify(&s.callbacks, s.config.Level, 0)
		notify(&s.callbacks, s.config.Finished, u)
	}
	s.fail(ctx, u, err)
}

// fail reports err, if there is one and it is not the result of a stop.
func (s *Speaker) fail(ctx context.Context, u pluginapi.Utterance, err error) {
	if err != nil && ctx.Err() == nil && s.config.Failed != nil {
		s.callbacks.add(func() { s.config.Failed(u, err) })
	}
}

func notify[T any](callbacks *lane, callback func(T), value T) {
	if callback != nil {
		callbacks.add(func() { callback(value) })
	}
}
