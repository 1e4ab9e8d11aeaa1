// Package lane is the one way into a plugin's code. A Lane runs calls one at a
// time and in order, each under a recover and a deadline, and never on the
// caller's goroutine. It imports nothing of Tomo.
package lane

import (
	"context"
	"errors"
	"math"
	"runtime/pprof"
	"strings"
	"sync"
	"time"
)

const (
	// QueueCap is the length of queue past which posts are dropped.
	QueueCap = 1024
	// Brief is the deadline of a call that has no reason to take long.
	Brief = 5 * time.Second
	// Patient is the deadline of a call that may wait on a disk or a network.
	Patient = 30 * time.Second
	// grace is how long a call has to return once its context has ended.
	grace = time.Second
)

// ErrClosed reports a call into a plugin that has been unloaded.
var ErrClosed = errors.New("the plugin is no longer running")

// Abandoned is the error of a call that had not returned when its caller stopped waiting.
type Abandoned struct{ error }

// Options describe a lane's plugin.
type Options struct {
	// Plugin labels the lane's goroutines, and those that they start.
	Plugin string
	// Concurrent lets calls run side by side. Posts still run in order.
	Concurrent bool
	// Yields must be set for Yield to know its caller. It costs each call some microseconds.
	Yields bool
	// Explain words a recovered panic.
	Explain func(recovered any) error
	// Hide, which may be nil, takes secrets out of what a call fails with.
	Hide func(string) string
	// Returned, which may be nil, runs between a call's return and its success.
	Returned func()
	// Faulted hears of each panic and missed deadline.
	Faulted func(error)
	// Stuck hears of a call that goes on after it should have ended. It holds the
	// lane for as long as it does.
	Stuck func(error)
}

// Stats count a lane's work.
type Stats struct {
	Calls   int           `json:"calls"`
	Spent   time.Duration `json:"spent"`
	Dropped int           `json:"dropped"` // posts refused because the queue was full
}

// A Lane has a goroutine only while it has work.
type Lane struct {
	opts   Options
	closed context.Context
	close  context.CancelFunc

	mu      sync.Mutex
	queue   []job
	working bool
	stats   Stats
	calls   map[*call]bool // those that are running, background work aside
}

type job struct {
	ctx   context.Context
	what  string
	limit time.Duration
	run   func(context.Context) error
	deaf  bool        // run takes no notice of its context
	done  func(error) // may be nil

	expendable bool
	beside     bool          // it is background work
	discreet   bool          // what it panics with must not be repeated
	resume     chan struct{} // it is the return of a call that has given up its turn
}

// New returns an idle Lane.
func New(opts Options) *Lane {
	if opts.Hide == nil {
		opts.Hide = strings.Clone
	}
	l := &Lane{opts: opts, calls: map[*call]bool{}}
	l.closed, l.close = context.WithCancel(pprof.WithLabels(context.Background(), pprof.Labels("plugin", opts.Plugin)))
	return l
}

// Call runs f in its turn and waits for the result. The limit counts from when f
// starts. Call returns as soon as the limit passes or ctx ends, and cancels f's
// context; what names f in errors.
func Call[T any](ctx context.Context, l *Lane, what string, limit time.Duration, f func(context.Context) (T, error)) (T, error) {
	return await(l, job{ctx: ctx, what: what, limit: limit}, f)
}

// Ask is Call for a brief function that cannot be told to stop. When ctx ends,
// the caller stops waiting and f keeps the rest of its time.
func Ask[T any](ctx context.Context, l *Lane, what string, f func() (T, error)) (T, error) {
	return AskWithin(ctx, l, what, Brief, f)
}

// AskWithin is Ask with a limit of the caller's choice.
func AskWithin[T any](ctx context.Context, l *Lane, what string, limit time.Duration, f func() (T, error)) (T, error) {
	return await(l, job{ctx: ctx, what: what, limit: limit, deaf: true}, func(context.Context) (T, error) { return f() })
}

// Confide is Ask for a function that handles secrets. The value of its panic is withheld.
func Confide[T any](ctx context.Context, l *Lane, what string, f func() (T, error)) (T, error) {
	return await(l, job{ctx: ctx, what: what, limit: Brief, deaf: true, discreet: true}, func(context.Context) (T, error) { return f() })
}

func await[T any](l *Lane, j job, f func(context.Context) (T, error)) (T, error) {
	var result, zero T
	done := make(chan error, 1)
	j.done = func(err error) { done <- err }
	j.run = func(ctx context.Context) (err error) {
		if result, err = f(ctx); err != nil {
			return errors.New(l.opts.Hide(err.Error())) // its methods are the plugin's code, which runs only here
		}
		return nil
	}
	if l.opts.Concurrent {
		go l.run(j, false)
	} else {
		l.enqueue(j)
	}
	select {
	case err := <-done:
		if err != nil {
			return zero, err // f may still be running, so result is not ours to read
		}
		return result, nil
	case <-j.ctx.Done():
		return zero, context.Cause(j.ctx)
	case <-l.closed.Done():
		return zero, ErrClosed
	}
}

// Do is Ask for a function that takes and returns nothing.
func (l *Lane) Do(ctx context.Context, what string, f func()) error {
	_, err := Ask(ctx, l, what, func() (struct{}, error) {
		f()
		return struct{}{}, nil
	})
	return err
}

// Post queues f and returns at once. If the queue is full, f is dropped and
// counted.
func (l *Lane) Post(what string, f func()) {
	j := brief(what, f)
	j.expendable = true
	l.enqueue(j)
}

// Then queues f, which is never dropped, and returns at once. done, which may be
// nil, is told how f ended.
func (l *Lane) Then(what string, f func(), done func(error)) {
	j := brief(what, f)
	j.done = done
	l.enqueue(j)
}

func brief(what string, f func()) job {
	return job{ctx: context.Background(), what: what, limit: Brief, deaf: true, run: func(context.Context) error {
		f()
		return nil
	}}
}

// Beside runs f out of turn and with no deadline, and then done.
func (l *Lane) Beside(f func() error, done func(error)) {
	go l.run(job{
		ctx: context.Background(), what: "background work", limit: math.MaxInt64, beside: true,
		run: func(context.Context) error { return f() }, done: done,
	}, false)
}

// Drain waits until what is queued now has run, or ctx ends.
func (l *Lane) Drain(ctx context.Context) {
	l.mu.Lock()
	idle := !l.working
	l.mu.Unlock()
	if idle {
		return
	}
	reached := make(chan struct{})
	l.enqueue(job{ctx: ctx, done: func(error) { close(reached) }})
	select {
	case <-reached:
	case <-ctx.Done():
	case <-l.closed.Done():
	}
}

// Close drops what is queued, cancels what is running and refuses the rest.
func (l *Lane) Close() { l.close() }

// Life returns a context that ends on Close.
func (l *Lane) Life() context.Context { return l.closed }

// Stats returns the counts so far.
func (l *Lane) Stats() Stats {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.stats
}

func (l *Lane) enqueue(j job) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if j.expendable && len(l.queue) >= QueueCap {
		l.stats.Dropped++
		return
	}
	l.queue = append(l.queue, j)
	if !l.working {
		l.working = true
		go l.work()
	}
}

func (l *Lane) work() {
	drained := false
	defer func() {
		if !drained { // the plugin called runtime.Goexit
			go l.work()
		}
	}()
	for j, ok := l.next(); ok; j, ok = l.next() {
		if j.resume != nil { // that call's goroutine is the worker again
			close(j.resume)
			break
		}
		l.run(j, true)
	}
	drained = true
}

func (l *Lane) next() (j job, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 {
		l.queue, l.working = nil, false
		return job{}, false
	}
	j, l.queue[0] = l.queue[0], job{}
	l.queue = l.queue[1:]
	return j, true
}
