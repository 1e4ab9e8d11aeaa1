package app

import (
	"context"
	"path/filepath"
	"slices"

	"tomo/app/backup"
)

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
	h := a.backupHome()
	name := h.Aside(a.now())
	if err := a.tenancy.takeOver(func() error { return h.Stage(ctx, file) }, func() error { return h.Swap(name) }); err != nil {
		return nil, err
	}
	return slices.Compact([]string{filepath.Join(a.home.Data, name), filepath.Join(a.home.Config, name)}), nil
}
