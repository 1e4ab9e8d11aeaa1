// Package tts says replies aloud: it cuts streaming text into utterances, has a
// voice turn them into sound, and plays them in order. Of Tomo it may import
// only pluginapi and its own audio.
package tts

import (
	"context"
	"errors"
	"sync"
	"time"

	"tomo/pluginapi"
	"tomo/tts/audio"
)

const (
	// maxQueued is about half an hour of speech.
	maxQueued = 500
	// callbackGrace bounds the wait for callbacks, as the waiter may be one of them.
	callbackGrace = time.Second
)

var errQueueFull = errors.New("too much is waiting to be said; some text is skipped")

// Config connects a [Speaker] to its voice and its listeners. A listener may be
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
	// Output says where to play, and at what volume from 0 to 1. It is asked all the
	// while.
	Output func() (port audio.Port, volume float64)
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
func (s *Speaker) Write(cue Cue) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(s.usual(), append(s.reply.write(cue), s.reply.pause()...))
}

// Flush ends the reply, and queues the rest of it.
func (s *Speaker) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(s.usual(), s.reply.flush())
}

// Say queues a whole text, leaving a reply that is mid-sentence as it is.
func (s *Speaker) Say(text string) { s.Queue(Split(Cue{Spoken: text})) }

// Queue is Say for a text that has been cut already.
func (s *Speaker) Queue(utterances []pluginapi.Utterance) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(s.usual(), utterances)
}

// Recite hushes the Speaker and says utterances in a given voice, even if speech is
// off. It returns when they have been said or stopped, or with the first failure,
// which Config.Failed is not told of.
func (s *Speaker) Recite(ctx context.Context, voice pluginapi.Voice, utterances []pluginapi.Utterance) error {
	if err := checkLength(utterances); err != nil {
		return err
	}
	recital, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s.Hush()
	s.mu.Lock()
	defer context.AfterFunc(s.speech.ctx, func() { fail(nil) })()
	s.enqueue(order{
		ctx:    recital,
		voice:  func() (pluginapi.Voice, bool) { return voice, true },
		failed: func(_ pluginapi.Utterance, err error) { fail(err) },
	}, utterances)
	s.mu.Unlock()
	s.Wait(recital)
	return context.Cause(recital)
}

// Hush silences the Speaker, cancels the voice and drops the queue. A reply that is
// streaming keeps its place, so the rest of a code block is not taken for words.
func (s *Speaker) Hush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hush()
}

// Stop is Hush, and drops the unfinished reply too.
func (s *Speaker) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hush()
	s.reply = splitter{}
}

func (s *Speaker) hush() {
	s.speech.cancel()
	s.speech = newSpeech()
}

// Busy reports whether anything is being said, or is waiting to be.
func (s *Speaker) Busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.speech.synthesis.backlog() > 0 || s.playback.backlog() > 0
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

// An order says how utterances are to be said.
type order struct {
	ctx    context.Context
	voice  func() (pluginapi.Voice, bool)
	failed func(pluginapi.Utterance, error)
}

// fail reports err, if there is one and it is not the result of a stop.
func (o order) fail(u pluginapi.Utterance, err error) {
	if err != nil && o.ctx.Err() == nil {
		o.failed(u, err)
	}
}

// usual needs s.mu held.
func (s *Speaker) usual() order {
	return order{s.speech.ctx, s.config.Voice, func(u pluginapi.Utterance, err error) {
		if s.config.Failed != nil {
			s.callbacks.add(func() { s.config.Failed(u, err) })
		}
	}}
}

// enqueue needs s.mu held.
func (s *Speaker) enqueue(o order, utterances []pluginapi.Utterance) {
	if s.closed || o.voice == nil {
		return
	}
	current := s.speech
	for _, u := range utterances {
		switch backlog := current.synthesis.backlog(); {
		case backlog < maxQueued:
			current.overflowed = current.overflowed && backlog > 0
			current.synthesis.add(func() { s.prepare(o, u) })
		case !current.overflowed:
			current.overflowed = true
			o.fail(u, errQueueFull)
		}
	}
}

// prepare makes the sound of u and holds it until the previous one has been
// played, which keeps synthesis one utterance ahead and no more.
func (s *Speaker) prepare(o order, u pluginapi.Utterance) {
	if o.ctx.Err() != nil {
		return
	}
	voice, on := o.voice()
	if !on {
		return
	}
	sound, err := synthesize(o.ctx, voice, u)
	if o.fail(u, err); len(sound.Samples) > 0 {
		s.playback.wait(o.ctx)
		s.playback.add(func() { o.fail(u, s.perform(o.ctx, u, sound)) })
	}
}

func (s *Speaker) perform(ctx context.Context, u pluginapi.Utterance, sound audio.Clip) error {
	if ctx.Err() != nil {
		return nil
	}
	began := false
	started := func() {
		began = true
		notify(&s.callbacks, s.config.Started, u)
	}
	defer func() {
		if began {
			notify(&s.callbacks, s.config.Level, 0)
			notify(&s.callbacks, s.config.Finished, u)
		}
	}()
	if s.config.Mute {
		started()
		return nil
	}
	port, _ := s.config.Output()
	return port.Play(ctx, sound, audio.Playback{Started: started, Level: s.level, Volume: func() float64 {
		_, volume := s.config.Output()
		return volume
	}})
}

func (s *Speaker) level(loudness float64) {
	// A listener that is behind has no use for stale levels.
	if s.callbacks.backlog() == 0 {
		notify(&s.callbacks, s.config.Level, loudness)
	}
}

func notify[T any](callbacks *lane, callback func(T), value T) {
	if callback != nil {
		callbacks.add(func() { callback(value) })
	}
}
