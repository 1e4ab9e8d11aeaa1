package bridge

import (
	"context"
	"errors"
	"sync"
	"time"
)

const errUnlocked = runtimeError("sync: unlock of unlocked mutex")

// locks is what a plugin holds that package sync or time does not tell.
type locks struct {
	mu     sync.Mutex
	held   tally[*sync.RWMutex] // readers, or -1 for a writer
	work   tally[*sync.WaitGroup]
	timers map[*time.Timer]func() bool
}

// A tally counts by key, and forgets a key at zero so that it can be collected.
type tally[K comparable] map[K]int

func (t *tally[K]) add(key K, n int) {
	if *t == nil {
		*t = tally[K]{}
	}
	if (*t)[key] += n; (*t)[key] == 0 {
		delete(*t, key)
	}
}

// Misusing a lock is fatal to a Go program, and waiting for one cannot be cancelled.
// These stand in for the methods that do either.
func (r *Runtime) lockShims() map[string]any {
	return map[string]any{
		"*sync.Mutex.Lock":   r.lock,
		"*sync.Mutex.Unlock": r.unlock,

		"*sync.RWMutex.Lock":     func(m *sync.RWMutex) { r.acquire(m, -1, m.TryLock, m.Lock) },
		"*sync.RWMutex.RLock":    func(m *sync.RWMutex) { r.acquire(m, 1, m.TryRLock, m.RLock) },
		"*sync.RWMutex.TryLock":  func(m *sync.RWMutex) bool { return m.TryLock() && r.count(m, -1, true) },
		"*sync.RWMutex.TryRLock": func(m *sync.RWMutex) bool { return m.TryRLock() && r.count(m, 1, true) },
		"*sync.RWMutex.Unlock":   func(m *sync.RWMutex) { r.release(m, -1, "Unlock", m.Unlock) },
		"*sync.RWMutex.RUnlock":  func(m *sync.RWMutex) { r.release(m, 1, "RUnlock", m.RUnlock) },
		"*sync.RWMutex.RLocker":  func(m *sync.RWMutex) sync.Locker { return readLocker{r, m} },

		"*sync.Cond.Wait":      r.waitCond,
		"*sync.WaitGroup.Add":  r.addWork,
		"*sync.WaitGroup.Done": func(wg *sync.WaitGroup) { r.addWork(wg, -1) },
		"*sync.WaitGroup.Wait": func(wg *sync.WaitGroup) { r.block(wg.Wait, func() { r.dropWork(wg) }) },
		"*sync.WaitGroup.Go": func(wg *sync.WaitGroup, f func()) {
			r.addWork(wg, 1)
			go func() {
				defer r.addWork(wg, -1)
				_ = r.contain(f) // it has reported any fault
			}()
		},

		"time.Sleep": func(d time.Duration) {
			select {
			case <-time.After(d):
			case <-r.life.Done():
			}
			r.checkLife()
		},
		"time.AfterFunc": r.afterFunc,
		"*time.Timer.Stop": func(t *time.Timer) bool {
			r.forget(t)
			return t.Stop()
		},
	}
}

// block runs wait. If the plugin stops meanwhile, free ends the wait, by any means
// since nothing will use the lock again.
func (r *Runtime) block(wait, free func()) {
	r.checkLife()
	defer func() {
		if r.life.Err() != nil {
			_ = recover()
			r.checkLife()
		}
	}()
	defer context.AfterFunc(r.life, func() {
		defer func() { _ = recover() }()
		free()
	})()
	wait()
}

func (r *Runtime) addWork(wg *sync.WaitGroup, n int) {
	l := &r.locks
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.life.Err() != nil {
		return
	}
	l.work.add(wg, n)
	wg.Add(n)
}

func (r *Runtime) dropWork(wg *sync.WaitGroup) {
	l := &r.locks
	l.mu.Lock()
	defer l.mu.Unlock()
	wg.Add(-l.work[wg])
	delete(l.work, wg)
}

func (r *Runtime) lock(m *sync.Mutex) {
	if !m.TryLock() {
		r.block(func() {
			if m.Lock(); r.life.Err() != nil { // others may be waiting behind this one
				r.forceUnlock(m)
			}
		}, func() { r.forceUnlock(m) })
	}
}

func (r *Runtime) forceUnlock(m *sync.Mutex) (wasLocked bool) {
	r.locks.mu.Lock() // two at once could both find it locked
	defer r.locks.mu.Unlock()
	wasLocked = !m.TryLock()
	m.Unlock()
	return wasLocked
}

func (r *Runtime) unlock(m *sync.Mutex) {
	if !r.forceUnlock(m) {
		r.abort(errUnlocked)
	}
}

func (r *Runtime) acquire(m *sync.RWMutex, share int, try func() bool, wait func()) {
	if try() {
		r.count(m, share, true)
		return
	}
	free := func() {
		for r.count(m, 1, false) {
			m.RUnlock()
		}
		if r.count(m, -1, false) {
			m.Unlock()
		}
	}
	r.block(func() {
		wait()
		if r.count(m, share, true); r.life.Err() != nil {
			free()
		}
	}, free)
}

func (r *Runtime) release(m *sync.RWMutex, share int, name string, unlock func()) {
	if !r.count(m, share, false) {
		r.abort(errors.New("sync: " + name + " of unlocked RWMutex"))
	}
	unlock()
}

// count notes that a share of a lock is taken or given up, if it can be.
func (r *Runtime) count(m *sync.RWMutex, share int, taken bool) bool {
	l := &r.locks
	l.mu.Lock()
	defer l.mu.Unlock()
	if !taken && l.held[m]*share <= 0 {
		return false
	} else if !taken {
		share = -share
	}
	l.held.add(m, share)
	return true
}

type readLocker struct {
	r *Runtime
	m *sync.RWMutex
}

func (l readLocker) Lock()   { l.r.acquire(l.m, 1, l.m.TryRLock, l.m.RLock) }
func (l readLocker) Unlock() { l.r.release(l.m, 1, "RUnlock", l.m.RUnlock) }

func (r *Runtime) waitCond(c *sync.Cond) {
	switch m := c.L.(type) {
	case *sync.Mutex:
		if m.TryLock() {
			m.Unlock()
			r.abort(errUnlocked)
		}
		r.block(c.Wait, func() {
			c.Broadcast()
			time.Sleep(time.Millisecond) // the waiter takes the lock again
			r.forceUnlock(m)
		})
	case *sync.RWMutex:
		r.release(m, -1, "Unlock", func() {})
		r.block(c.Wait, c.Broadcast)
		r.count(m, -1, true)
	default:
		r.block(c.Wait, c.Broadcast)
	}
}

// afterFunc is time.AfterFunc, for a timer that ends with the plugin.
func (r *Runtime) afterFunc(d time.Duration, f func()) (timer *time.Timer) {
	l := &r.locks
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timers == nil {
		l.timers = map[*time.Timer]func() bool{}
	}
	var self [1]*time.Timer
	timer = time.AfterFunc(d, func() {
		l.mu.Lock()
		own := self[0]
		l.mu.Unlock()
		r.forget(own)
		_ = r.contain(f) // it has reported any fault
	})
	self[0], l.timers[timer] = timer, context.AfterFunc(r.life, func() { timer.Stop() })
	return timer
}

func (r *Runtime) forget(timer *time.Timer) {
	l := &r.locks
	l.mu.Lock()
	defer l.mu.Unlock()
	if stop := l.timers[timer]; stop != nil {
		stop()
		delete(l.timers, timer)
	}
}
