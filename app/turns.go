package app

import (
	"context"
	"sync"

	"tomo/chat"
	"tomo/pluginapi"
)

// turns lets one turn run at a time.
type turns struct {
	floor sync.Mutex // held for the length of a turn

	mu     sync.Mutex
	latest context.CancelFunc // stops the turn that was asked for last
	asked  int                // turns that are running or waiting to
}

// take stops the turn before, waits for it to end and runs f. f's context ends
// with ctx, with life, and on stop.
func (t *turns) take(life, ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(life, cancel)()
	t.mu.Lock()
	if t.latest != nil {
		t.latest()
	}
	t.latest = cancel
	t.asked++
	t.mu.Unlock()

	t.floor.Lock()
	defer func() {
		t.mu.Lock()
		t.asked--
		t.mu.Unlock()
		t.floor.Unlock()
	}()
	if err := life.Err(); err != nil {
		return err
	}
	return f(ctx)
}

func (t *turns) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.latest != nil {
		t.latest()
	}
}

func (t *turns) running() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.asked > 0
}

// wait returns once the running turn has ended.
func (t *turns) wait() {
	t.floor.Lock()
	defer t.floor.Unlock()
}

// Send answers the user's message, and returns when the turn has ended. It
// interrupts any reply or speech that is under way. The message is saved if, and
// only if, the front end is shown TurnStarted.
func (a *App) Send(ctx context.Context, text string) error {
	return a.converse(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		return e.Send(ctx, c, text, pluginapi.SourceUser)
	})
}

// Retry takes up a turn that failed or was stopped.
func (a *App) Retry(ctx context.Context) error {
	return a.converse(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		return e.Retry(ctx, c)
	})
}

func (a *App) converse(ctx context.Context, f func(context.Context, chat.Engine, *chat.Conversation) error) error {
	return a.turns.take(a.life, ctx, func(ctx context.Context) error {
		a.speaker.Stop()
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
	})
}

// Stop ends the reply and the speech that are under way.
func (a *App) Stop() {
	a.turns.stop()
	a.speaker.Stop()
}
