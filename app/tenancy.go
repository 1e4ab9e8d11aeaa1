package app

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tomo/app/backup"
	"tomo/app/home"
)

// A tenancy is a process's hold on the home: shared while it runs, and sole for a restore.
type tenancy struct {
	home backup.Home

	mu   sync.Mutex
	lock *flock.Flock
	last func() error // what leave does while the hold is still sole
}

// moveIn takes a share of the home, before anything in it is read. A home that has never
// been run in has no locks, and gains none from a command that only looks.
func moveIn(dirs home.Dirs) (*tenancy, error) {
	t := &tenancy{home: backup.Home{Dirs: dirs}, lock: flock.New(filepath.Join(dirs.Locks(), "home.lock"))}
	if _, err := os.Stat(dirs.Locks()); err != nil && !t.home.Swapping() {
		return t, nil
	}
	return t, t.share()
}

// share waits a while for another process's restore, and finishes one that has broken off.
func (t *tenancy) share() error {
	const patience, pause = 3 * time.Second, 20 * time.Millisecond
	t.mu.Lock()
	defer t.mu.Unlock()
	for range patience / pause {
		if t.home.Swapping() && t.try(t.lock.TryLock) {
			if err := errors.Join(t.home.Finish(), t.lock.Unlock()); err != nil {
				return err
			}
		}
		if t.try(t.lock.TryRLock) && !t.home.Swapping() {
			return nil
		}
		_ = t.lock.Unlock() // the next try reports it
		time.Sleep(pause)
	}
	return errors.New("another Tomo is restoring a backup; try again when it has finished")
}

// try reports false only if another process is in the way. A home that cannot be locked can still be used.
func (t *tenancy) try(lock func() (bool, error)) bool {
	_ = os.MkdirAll(t.home.Locks(), 0o700) // locking fails too
	held, err := lock()
	return held || err != nil
}

// takeOver runs prepare with the home to itself, and keeps it so until leave has run last.
func (t *tenancy) takeOver(prepare, last func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = nil
	err := t.lock.Unlock()
	if err == nil && !t.try(t.lock.TryLock) {
		err = errors.New("another Tomo, in a window or a terminal, is using the data; quit it first")
	}
	if err == nil {
		err = prepare()
	}
	if err != nil {
		defer t.try(t.lock.TryRLock)
		return errors.Join(err, t.lock.Unlock())
	}
	t.last = last
	return nil
}

func (t *tenancy) leave() (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last != nil {
		err, t.last = t.last(), nil
	}
	return errors.Join(err, t.lock.Unlock())
}
