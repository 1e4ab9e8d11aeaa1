package app

import (
	"context"
	"sync"

	"tomo/chat"
	"tomo/pluginapi"
)

// turns lets one turn run at a time, in the order that they were asked for.
type turns struct {
	mu   sync.Mutex
	last *ticket // nil when no turn is running or waiting
}

type ticket struct {
	stop  context.CancelFunc
	ended chan struct{}
}

// take stops the turn before, waits for it to end and runs f. f's context ends
// with ctx, with life, and on stop.
func (t *turns) take(life, ctx context.Context, f func(context.Context) error) error {
	t.mu.Lock()
	return t.join(life, ctx, f)
}

// takeWhenFree runs f once no other turn is running or waiting.
func (t *turns) takeWhenFree(life context.Context, f func(context.Context) error) error {
	for {
		t.mu.Lock()
		if t.last == nil {
			return t.join(life, life, f)
		}
		t.mu.Unlock()
		t.wait()
	}
}

// join is called with t.mu held, and releases it.
func (t *turns) join(life, ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(life, cancel)()
	before, own := t.last, &ticket{cancel, make(chan struct{})}
	t.last = own
	t.mu.Unlock()
	defer func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if close(own.ended); t.last == own {
			t.last = nil
		}
	}()

	if before != nil {
		before.stop()
		<-before.ended
	}
	if err := life.Err(); err != nil {
		return err
	}
	return f(ctx)
}

func (t *turns) latest() *ticket {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.last
}

func (t *turns) running() bool { return t.latest() != nil }

func (t *turns) stop() {
	if last := t.latest(); last != nil {
		last.stop()
	}
}

// wait returns once the turns that have been asked for have ended.
func (t *turns) wait() {
	if last := t.latest(); last != nil {
		<-last.ended
	}
}

// Send answers the user's message, and returns when the turn has ended. It
// interrupts any reply or speech that is under way. The message is saved if, and
// only if, the front end is shown TurnStarted.
func (a *App) Send(ctx context.Context, text string) error {
	return a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		return e.Send(ctx, c, text, pluginapi.SourceUser)
	})
}

// Retry takes up a turn that failed or was stopped.
func (a *App) Retry(ctx context.Context) error {
	return a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		return e.Retry(ctx, c)
	})
}

// A turnFunc is the work of one turn.
type turnFunc func(context.Context, chat.Engine, *chat.Conversation) error

func (a *App) interrupt(ctx context.Context, f turnFunc) error {
	a.speaker.Stop()
	return a.turns.take(a.life, ctx, a.inConversation(f))
}

func (a *App) inConversation(f turnFunc) func(context.Context) error {
	return func(ctx context.Context) error {
		// A message that is stopped while plugins load is still saved.
		e, err := a.engine(a.life)
		if err != nil {
			return err
		}
		c, err := a.conversation()
		if err != nil {
			return err
		}
		return f(ctx, e, c)
	}
}

// Stop ends the reply and the speech that are under way.
func (a *App) Stop() {
	a.turns.stop()
	a.speaker.Stop()
}
