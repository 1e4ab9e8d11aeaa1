//go:build cgo

package desktop

import (
	"bytes"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

// A mainThread runs functions on Fyne's thread, always later and in order.
// fyne.Do alone runs them on the spot before its loop starts and after it ends,
// when the windows are not there.
type mainThread struct {
	mu             sync.Mutex
	running, ended bool
	waiting        []func()
}

func (m *mainThread) do(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended {
		return
	}
	if m.waiting = append(m.waiting, f); !m.running || len(m.waiting) > 1 {
		return
	}
	// Fyne ends its loop by itself on a signal, and from then on runs a function on the spot.
	var queued atomic.Bool
	fyne.Do(func() {
		if queued.Load() || onMainThread() {
			m.catchUp()
		}
	})
	queued.Store(true)
}

// catchUp runs all that waits as one. Where a frame takes longer than its sixtieth of a second,
// Fyne draws one for each function that it is given, and would fall ever further behind.
func (m *mainThread) catchUp() {
	m.mu.Lock()
	batch := m.waiting
	m.waiting = nil
	m.mu.Unlock()
	for _, f := range batch {
		if !m.ended { // which only this thread sets
			f()
		}
	}
}

// onMainThread is slow, since it walks the whole stack.
func onMainThread() bool {
	var header [16]byte
	runtime.Stack(header[:], false)
	return bytes.HasPrefix(header[:], []byte("goroutine 1 "))
}

// run is Fyne's loop. It returns when Fyne quits.
func (m *mainThread) run(app fyne.App) {
	app.Lifecycle().SetOnStarted(func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.running = true
		fyne.Do(m.catchUp)
	})
	app.Run()
	m.end()
}

// end drops all that comes from now on.
func (m *mainThread) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ended = true
}

// later is do, after a wait.
func (m *mainThread) later(wait time.Duration, f func()) { time.AfterFunc(wait, func() { m.do(f) }) }
