package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tomo/app/settings"
	"tomo/pluginapi"
)

// Folders lists those that agents may work in.
func (a *App) Folders() (folders []string) {
	chosen := a.opts.Workspace
	if len(chosen) == 0 {
		chosen = a.settings.Get().Workspace
	}
	for _, dir := range chosen {
		if dir = expand(dir); filepath.IsAbs(dir) {
			folders = append(folders, dir)
		} else {
			err := fmt.Errorf("the workspace folder %q in the settings is left out, because it is not a full path", dir)
			a.warnOnce(err.Error(), err)
		}
	}
	return folders
}

func expand(dir string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(dir)+"/", "~/") {
		dir = home + dir[1:]
	}
	return filepath.Clean(dir)
}

// workspace looks at the disk each time, since a link or a restore adds to what is private.
func (a *App) workspace() pluginapi.Workspace {
	return pluginapi.Workspace{Folders: a.Folders(), Private: append(a.home.Private(), a.loader.Dirs()...)}
}

// checkWorkspace makes the folders of the options absolute.
func (a *App) checkWorkspace() (err error) {
	a.opts.Workspace = slices.Clone(a.opts.Workspace)
	for i, dir := range a.opts.Workspace {
		if a.opts.Workspace[i], err = existingFolder(dir); err != nil {
			return fmt.Errorf("--workspace %w", err)
		}
	}
	return nil
}

func existingFolder(dir string) (string, error) {
	if info, err := os.Stat(expand(dir)); err != nil || !info.IsDir() || dir == "" {
		return "", fmt.Errorf("%s: there is no such folder", dir)
	}
	return filepath.Abs(expand(dir))
}

// AddFolder lets agents work in a folder.
func (a *App) AddFolder(dir string) error {
	dir, err := existingFolder(dir)
	if err != nil || slices.Contains(a.settings.Get().Workspace, dir) {
		return err
	}
	return a.change(func(s *settings.Settings) { s.Workspace = append(s.Workspace, dir) })
}

// RemoveFolder takes a folder out of the workspace.
func (a *App) RemoveFolder(dir string) error {
	dir, _ = filepath.Abs(expand(dir))
	same := func(chosen string) bool { return expand(chosen) == dir }
	if !slices.ContainsFunc(a.settings.Get().Workspace, same) {
		return fmt.Errorf("%s is not among the folders in the settings", dir)
	}
	return a.change(func(s *settings.Settings) { s.Workspace = slices.DeleteFunc(s.Workspace, same) })
}
