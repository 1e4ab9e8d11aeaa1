package lane

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/pprof"
	"slices"
	"sync"
	"time"
)

// A call is a job that is running.
type call struct {
	job
	lane      *Lane
	goroutine string // set if the lane Yields
	inTurn    bool   // its goroutine is the lane's worker
	cancel    context.CancelCauseFunc
	alarm     *time.Timer // the deadline of a deaf call; nil for another
	due       time.Time
	returned  chan struct{}
	settled   sync.Once
}

func (l *Lane) run(j job, inTurn bool) {
	if j.ctx.Err() != nil || l.closed.Err() != nil {
		return // nobody is waiting
	}
	if j.run == nil { // Drain's marker
		j.done(nil)
		return
	}
	pprof.SetGoroutineLabels(l.closed)
	start := time.Now()
	c := &call{job: j, lane: l, inTurn: inTurn, due: start.Add(j.limit), returned: make(chan struct{})}
	defer close(c.returned)
	ctx, release := c.supervise()
	defer release()
	l.enter(c)

	normal := false
	var err error
	defer func() {
		if recovered := recover(); !normal {
			if j.discreet && recovered != nil {
				recovered = "(withheld)"
			}
			err = fmt.Errorf("%s: %s", j.what, l.opts.Hide(l.opts.Explain(recovered).Error()))
		} else if l.opts.Returned != nil {
			l.opts.Returned()
		}
		l.leave(c, time.Since(start))
		c.settleIfOverdue(ctx)
		c.settle(err, !normal)
	}()
	err = j.run(ctx)
	normal = true
}

// supervise returns the call's context, and watches that the call ends when that does.
func (c *call) supervise() (ctx context.Context, release func()) {
	l, unwatch := c.lane, func() bool { return true }
	if c.deaf { // it may finish what it is waiting for, but not compute on
		ctx, c.cancel = context.WithCancelCause(context.WithoutCancel(c.ctx))
		c.alarm = time.AfterFunc(c.limit, func() { c.cancel(context.DeadlineExceeded) })
		unwatch = context.AfterFunc(c.ctx, func() {
			if errors.Is(c.ctx.Err(), context.Canceled) && c.outlasts() && l.spinning() {
				l.opts.Stuck(fmt.Errorf("%s went on computing after it was stopped", c.what))
			}
		})
	} else {
		ctx, c.cancel = context.WithCancelCause(c.ctx)
	}
	stopClock := func() { c.alarm.Stop() }
	if !c.deaf {
		ctx, stopClock = context.WithTimeout(ctx, c.limit)
	}
	unlink := context.AfterFunc(l.closed, func() { c.cancel(nil) })
	unhook := context.AfterFunc(ctx, func() {
		if c.settleIfOverdue(ctx); c.outlasts() {
			l.opts.Stuck(fmt.Errorf("%s did not stop when it was told to", c.what))
		}
	})
	return ctx, func() {
		unhook()
		unlink()
		unwatch()
		stopClock()
		c.cancel(nil)
	}
}

// outlasts reports that the call has not returned by the end of its grace.
func (c *call) outlasts() bool {
	select {
	case <-c.returned:
	case <-c.lane.closed.Done():
	case <-time.After(grace):
		return true
	}
	return false
}

func (c *call) settleIfOverdue(ctx context.Context) {
	if (c.deaf || c.ctx.Err() == nil) && errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		c.settle(Abandoned{fmt.Errorf("%s took longer than %v", c.what, c.limit)}, true)
	}
}

// settle gives the call's outcome to whoever waits, unless one has been given.
func (c *call) settle(err error, fault bool) {
	c.settled.Do(func() {
		if fault && c.lane.closed.Err() == nil {
			c.lane.opts.Faulted(err)
		}
		if c.done != nil {
			c.done(err)
		}
	})
}

// Fail ends the calls that are running, with a fault that has been reported already.
func (l *Lane) Fail(cause error) {
	l.mu.Lock()
	calls := slices.Collect(maps.Keys(l.calls))
	l.mu.Unlock()
	for _, c := range calls {
		c.settle(Abandoned{fmt.Errorf("%s: %s", c.what, l.opts.Hide(cause.Error()))}, false)
		c.cancel(nil)
	}
}

func (l *Lane) enter(c *call) {
	if l.opts.Yields {
		c.goroutine = goroutine()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !c.beside {
		l.calls[c] = true
	}
}

func (l *Lane) leave(c *call, spent time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.calls, c)
	l.stats.Calls++
	l.stats.Spent += spent
}
