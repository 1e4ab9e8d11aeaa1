package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"tomo/app/install"
	"tomo/app/loader"
)

// CheckPlugin checks a folder's manifest and source, and runs none of it.
func (a *App) CheckPlugin(dir string) loader.Plugin { return a.loader.Check(dir) }

// InstallPlugin copies a plugin from a folder, a zip file or a git address into the
// user's folder. Unless it updates one from the same source, it waits for consent.
func (a *App) InstallPlugin(ctx context.Context, source string, progress io.Writer) (loader.Plugin, error) {
	dir, err := install.Job{
		Source: source, Into: a.home.Plugins(), Progress: progress,
		Check: func(dir string) (string, error) {
			p := a.loader.Check(dir)
			return p.ID(), p.Err
		},
		Replacing: func(dir, previous string) error {
			p, err := a.pluginIn(dir)
			if err != nil {
				return err
			}
			return a.loader.Disown(p, previous)
		},
	}.Run(ctx)
	if err := a.thenReload(err); err != nil {
		return loader.Plugin{}, err
	}
	return a.pluginIn(dir)
}

// pluginIn finds a folder's plugin, or the example that it is a copy of.
func (a *App) pluginIn(dir string) (loader.Plugin, error) {
	plugins := a.loader.Scan()
	for _, p := range plugins {
		if p.Dir == dir {
			return p, nil
		}
	}
	return loader.Find(plugins, filepath.Base(dir), func(p loader.Plugin) bool { return p.Origin == loader.Example })
}

// RemovePlugin takes out an installed plugin, and keeps its data.
func (a *App) RemovePlugin(p loader.Plugin) error {
	dir := cmp.Or(p.Dir, filepath.Join(a.home.Plugins(), p.ID()))
	if p.Dir == "" && !install.Installed(dir) {
		return fmt.Errorf("%s is part of Tomo; disable it instead", p.ID())
	}
	source, err := install.Remove(dir)
	if err == nil {
		err = a.loader.Disown(p, source)
	}
	return a.thenReload(err)
}
