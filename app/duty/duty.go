// Package duty picks, among the processes that share a home, the one in which
// timers and passive replies run: the desktop, or else the first terminal. It
// also keeps a home to one desktop. It imports nothing of Tomo.
//
// It uses file locks, which the system frees when a process dies.
package duty

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/gofrs/flock"
)

// ErrDesktopRunning reports that another desktop has the home.
var ErrDesktopRunning = errors.New("Tomo is already running")

// A second launch writes this file, to have the first show itself.
const bell = "raise"

// A Roster is one process's place in the order.
type Roster struct {
	dir string

	mu                sync.Mutex
	desktop, terminal *flock.Flock
	watcher           *fsnotify.Watcher
	closed            bool
}

// New returns the roster whose locks are in dir.
func New(dir string) *Roster {
	return &Roster{dir: dir, desktop: flock.New(filepath.Join(dir, "desktop.lock")), terminal: flock.New(filepath.Join(dir, "terminal.lock"))}
}

// ClaimDesktop makes this process the desktop, which raised is told of later
// launches. If there is one already, that is raised instead.
func (r *Roster) ClaimDesktop(raised func()) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	// A terminal holds the lock for an instant when it looks for a desktop.
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if held, err := r.desktop.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return errors.Join(ErrDesktopRunning, os.WriteFile(filepath.Join(r.dir, bell), []byte("\n"), 0o600))
	} else if !held {
		return err
	}
	var err error
	if r.watcher, err = fsnotify.NewWatcher(); err != nil {
		return err
	}
	go hearBell(r.watcher, raised)
	return r.watcher.Add(r.dir)
}

// hearBell reads the errors too, since a watcher delivers nothing while one is unread.
func hearBell(w *fsnotify.Watcher, raised func()) {
	for {
		select {
		case <-w.Errors:
		case e, open := <-w.Events:
			if !open {
				return
			} else if filepath.Base(e.Name) == bell && e.Has(fsnotify.Write) {
				raised()
			}
		}
	}
}

// OnDuty reports whether this is the process in which timers run now.
func (r *Roster) OnDuty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closed:
		return false
	case r.desktop.Locked(), os.MkdirAll(r.dir, 0o700) != nil:
		return true
	}
	if free, err := r.desktop.TryRLock(); err == nil && !free {
		return false
	}
	_ = r.desktop.Unlock()
	first, err := r.terminal.TryLock()
	return first || err != nil // where locks do not work, a timer twice is better than never
}

// Close leaves the roster.
func (r *Roster) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	if r.watcher != nil {
		_ = r.watcher.Close()
	}
	return errors.Join(r.desktop.Close(), r.terminal.Close())
}
