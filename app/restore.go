package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"tomo/app/backup"
)

// tenancy is a process's hold on the home: shared while it runs, and sole for a restore.
type tenancy struct {
	mu    sync.Mutex
	lock  *flock.Flock
	aside string // set once a restore awaits Close
}

func (a *App) homeLock() *flock.Flock {
	if a.tenancy.lock == nil {
		_ = os.MkdirAll(a.home.Locks(), 0o700) // locking reports it
		a.tenancy.lock = flock.New(filepath.Join(a.home.Locks(), "home.lock"))
	}
	return a.tenancy.lock
}

func (a *App) moveIn() {
	a.tenancy.mu.Lock()
	defer a.tenancy.mu.Unlock()
	_, _ = a.homeLock().TryRLock() // a home that cannot be locked can still be used
}

func (a *App) moveOut() (err error) {
	t := &a.tenancy
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.aside != "" {
		err = a.backupHome().Swap(t.aside)
	}
	if t.lock != nil {
		err = errors.Join(err, t.lock.Close())
	}
	return err
}

func (a *App) backupHome() backup.Home {
	h := backup.Home{Dirs: a.home}
	plugins := a.Plugins()
	if len(plugins) == 0 {
		plugins = a.ListPlugins()
	}
	for _, p := range plugins {
		if p.Manifest.ID != "" && !p.Manifest.Backup {
			h.Local = append(h.Local, p.Manifest.ID)
		}
	}
	return h
}

// BackupName is a name for a backup that is made now.
func (a *App) BackupName() string { return a.now().Format("tomo-backup-2006-01-02-150405.zip") }

// BackUp writes all the user's data but their keys to a new file.
func (a *App) BackUp(ctx context.Context, file string) error {
	return a.backupHome().Write(ctx, file, a.opts.Program.Version, a.now())
}

// Restore checks a backup, and has Close put it in place of the user's data. It returns
// the folders in which that data will then be.
func (a *App) Restore(ctx context.Context, file string) (aside []string, err error) {
	t := &a.tenancy
	t.mu.Lock()
	defer t.mu.Unlock()
	t.aside = ""
	lock, sole := a.homeLock(), false
	if err = lock.Unlock(); err == nil {
		sole, err = lock.TryLock()
	}
	if err == nil && !sole {
		err = errors.New("another Tomo, in a window or a terminal, is using the data; quit it first")
	}
	if err == nil {
		err = a.backupHome().Stage(ctx, file)
	}
	if err != nil {
		_ = lock.Unlock()
		_, _ = lock.TryRLock()
		return nil, err
	}
	t.aside = backup.Aside(a.now())
	return slices.Compact([]string{filepath.Join(a.home.Data, t.aside), filepath.Join(a.home.Config, t.aside)}), nil
}
