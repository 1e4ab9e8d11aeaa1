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
	early          []func()
}

func (m *mainThread) do(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.ended:
	case m.running:
		// Fyne ends its loop by itself on a signal, and from then on runs f on the spot.
		var queued atomic.Bool
		fyne.Do(func() {
			if queued.Load() || onMainThread() {
				f()
			}
		})
		queued.Store(true)
	default:
		m.early = append(m.early, f)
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
		for _, f := range m.early {
			fyne.Do(f)
		}
		m.running, m.early = true, nil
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
