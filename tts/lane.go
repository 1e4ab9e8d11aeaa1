package tts

import (
	"context"
	"sync"
)

// A lane runs jobs one at a time, in order. It has a goroutine only while it has
// jobs, and its zero value is ready for use.
type lane struct {
	mu   sync.Mutex
	jobs []func()      // the first is running
	done chan struct{} // closed when they run out
}

func (l *lane) add(job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs = append(l.jobs, job)
	if len(l.jobs) == 1 {
		l.done = make(chan struct{})
		go l.run(job)
	}
}

func (l *lane) run(job func()) {
	for job != nil {
		job()
		job = l.advance()
	}
}

func (l *lane) advance() func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.jobs) == 1 {
		l.jobs = nil
		close(l.done)
		return nil
	}
	l.jobs[0], l.jobs = nil, l.jobs[1:]
	return l.jobs[0]
}

func (l *lane) backlog() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.jobs)
}

// idle returns a channel that closes when l has no jobs.
func (l *lane) idle() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.done == nil {
		l.done = make(chan struct{})
		close(l.done)
	}
	return l.done
}

// wait returns when l is idle or ctx ends.
func (l *lane) wait(ctx context.Context) {
	select {
	case <-l.idle():
	case <-ctx.Done():
	}
}
