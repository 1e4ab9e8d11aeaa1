// Package backup writes the user's data to one zip file, and brings it back.
package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"tomo/app/home"
	"tomo/app/settings"
	"tomo/app/storage"
)

const (
	labelName = "tomo-backup.json"
	format    = 1

	maxFiles = 200_000
	maxBytes = 32 << 30
)

var errTooLarge = fmt.Errorf("a backup holds at most %d files, of %d GiB in all", maxFiles, maxBytes>>30)

// A label says what made a backup.
type label struct {
	Format  int       `json:"format"`
	Version string    `json:"version"`
	Created time.Time `json:"created"`
}

// A Home is the data to back up, or to restore over.
type Home struct {
	home.Dirs
	// Local are the plugins whose data folders never go into a backup, and outlast a restore.
	Local []string
}

// A root is one of the user's folders, as a backup has it.
type root struct {
	name, dir string
	entries   []string
}

func (h Home) roots() []root {
	return []root{{"config", h.Config, home.ConfigEntries()}, {"data", h.Data, home.DataEntries()}}
}

var (
	isDatabase = regexp.MustCompile(`^data/(tomo|plugin-data/[^/]+)\.db$`).MatchString
	// isScratch matches what SQLite and Tomo's locks keep beside the real files.
	isScratch = regexp.MustCompile(`^data/plugin-data/(\.lock|[^/]+\.db[-.][^/]+)$`).MatchString
	// isSettings matches all that Tomo reads of the config folder. The rest is locks and editors' copies.
	isSettings = regexp.MustCompile(`^config/(settings|plugin-config/[^/]+)\.yaml$`).MatchString
)

// A writer adds files to a backup.
type writer struct {
	Home
	ctx     context.Context
	zip     *zip.Writer
	scratch string
	files   int
	bytes   int64
}

// Write makes a backup that only the user can read. Other processes may go on working.
func (h Home) Write(ctx context.Context, file, version string, now time.Time) (err error) {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already; choose another name", file)
	}
	if err := settings.Open(h.Settings()).Err(); err != nil {
		return fmt.Errorf("a backup of these settings could not be restored, so mend them first: %w", err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".tomo-backup")
	if err != nil {
		return fmt.Errorf("nothing can be written in %s: %w", filepath.Dir(file), errors.Unwrap(err))
	}
	defer os.RemoveAll(scratch)
	out, err := os.CreateTemp(scratch, "")
	if err != nil {
		return err
	}
	w := &writer{Home: h, ctx: ctx, zip: zip.NewWriter(out), scratch: scratch}
	made, _ := json.Marshal(label{format, version, now})
	err = w.put(labelName, 0, now, bytes.NewReader(made))
	for _, r := range h.roots() {
		for _, entry := range r.entries {
			if err == nil {
				err = w.add(path.Join(r.name, entry), filepath.Join(r.dir, entry))
			}
		}
	}
	if err = errors.Join(err, w.zip.Close(), out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(out.Name(), file)
}

func (w *writer) add(name, file string) error {
	// People link their settings, and the plugins that they are writing. A link
	// further in could lead to keys, or round in a circle.
	stat := os.Lstat
	if strings.Count(name, "/") <= 2 {
		stat = os.Stat
	}
	info, err := stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil || w.ctx.Err() != nil:
		return errors.Join(err, w.ctx.Err())
	case isScratch(name), filepath.Base(file) == filepath.Base(w.scratch), path.Dir(name) == "data/plugin-data" && slices.Contains(w.Local, path.Base(name)):
		return nil
	case info.IsDir():
		entries, err := os.ReadDir(file)
		for _, entry := range entries {
			if err == nil {
				err = w.add(path.Join(name, entry.Name()), filepath.Join(file, entry.Name()))
			}
		}
		return err
	case !info.Mode().IsRegular():
		return nil
	case isSettings(name):
		text, err := keyless(file)
		if err != nil {
			return fmt.Errorf("a file of settings cannot be searched for keys, so mend or delete it first: %w", err)
		}
		return w.put(name, info.Mode(), info.ModTime(), bytes.NewReader(text))
	case strings.HasPrefix(name, "config/"):
		return nil
	case isDatabase(name):
		snapshot := filepath.Join(w.scratch, "snapshot")
		if err := storage.Snapshot(file, snapshot); err != nil {
			return err
		}
		file = snapshot
	}
	content, err := os.Open(file)
	if err != nil {
		return err
	}
	defer content.Close()
	return w.put(name, info.Mode(), info.ModTime(), content)
}

func (w *writer) put(name string, mode fs.FileMode, modified time.Time, content io.Reader) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(private(mode))
	entry, err := w.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	n, err := io.Copy(entry, content)
	if w.files, w.bytes = w.files+1, w.bytes+n; w.files > maxFiles || w.bytes > maxBytes {
		return errTooLarge
	}
	return err
}

// private is a file's mode for its owner alone.
func private(mode fs.FileMode) fs.FileMode { return 0o600 | mode&0o100 }
