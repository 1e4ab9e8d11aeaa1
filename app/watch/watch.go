// Package watch tells when something in a set of folders has changed and come to rest.
// It imports nothing of Tomo.
package watch

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long nothing must happen. An editor saves in several steps, and a
	// copy in many.
	quiet      = 80 * time.Millisecond
	maxFolders = 2000
)

// Run calls changed after each change to one of files, or anywhere under the folders
// that trees returns, until ctx ends.
func Run(ctx context.Context, trees func() []string, files []string, changed func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	var settled <-chan time.Time
	for watched, _ := follow(watcher, trees(), files); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-watcher.Errors: // events were lost
			settled = time.After(quiet)
		case e := <-watcher.Events:
			if e.Op != fsnotify.Chmod && (watched[filepath.Dir(e.Name)] || watched[e.Name] || slices.Contains(files, e.Name)) {
				settled = time.After(quiet)
			}
		case <-settled:
			var grown bool
			if watched, grown = follow(watcher, trees(), files); grown { // a new folder may still be filling
				settled = time.After(quiet)
			} else {
				changed()
			}
		}
	}
}

// follow watches what there is now. A folder that cannot be watched is only missed.
func follow(watcher *fsnotify.Watcher, trees, files []string) (watched map[string]bool, grown bool) {
	before := len(watcher.WatchList())
	watched = map[string]bool{}
	for _, tree := range trees {
		_ = fs.WalkDir(os.DirFS(tree), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			if base := entry.Name(); len(watched) > maxFolders || name != "." && (base[0] == '.' || base == "node_modules" || base == "builtin") {
				return fs.SkipDir
			}
			dir := filepath.Join(tree, name)
			watched[dir], _ = true, watcher.Add(dir)
			return nil
		})
	}
	for _, file := range files { // saving by rename would end a watch on the file itself
		_ = watcher.Add(filepath.Dir(file))
	}
	return watched, len(watcher.WatchList()) > before
}
