package app

import (
	"context"
	"sync"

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
func (t *turns) takeWhenFree(life, ctx context.Context, f func(context.Context) error) error {
	for {
		t.mu.Lock()
		if t.last == nil {
			return t.join(life, ctx, f)
		}
		t.mu.Unlock()
		t.wait()
	}
}

// takeIfFree runs f unless another turn is running or waiting.
func (t *turns) takeIfFree(life, ctx context.Context, f func(context.Context) error) error {
	if t.mu.Lock(); t.last != nil {
		t.mu.Unlock()
		return pluginapi.ErrUnavailable
	}
	return t.join(life, ctx, f)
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
