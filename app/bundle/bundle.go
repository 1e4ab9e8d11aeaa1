// Package bundle opens a folder or a zip file that someone else has made, and vouches
// that it holds only plain files, within limits. It imports nothing of Tomo.
package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// A zip file may unpack to maxRatio times its size, and to roomy bytes whatever its size.
const (
	maxRatio = 200
	roomy    = 256 << 20
)

// ErrNotZip is matched by the error for a file that is no zip file, or only the start of one.
var ErrNotZip = zip.ErrFormat

// Limits say how much a bundle may hold.
type Limits struct {
	Of    string // what it is, such as "a plugin"
	Files int
	Bytes int64
}

// A Bundle is the innermost folder that holds all of the files.
type Bundle struct {
	fs.FS
	Names []string // of the files, without what archivers and file managers leave behind
	Bytes int64
	Close func() error
}

// Open measures a folder or a zip file, and reads none of its files.
func Open(source string, limits Limits) (Bundle, error) {
	info, err := os.Stat(source)
	if err != nil {
		return Bundle{}, err
	}
	if info.IsDir() {
		return List(unwrap(os.DirFS(source)), limits)
	}
	archive, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Bundle{}, err
	}
	var b Bundle
	if err = checkEntries(archive.File, limits); err == nil {
		b, err = List(unwrap(archive), limits)
	}
	if err == nil && b.Bytes > max(roomy, maxRatio*info.Size()) {
		err = fmt.Errorf("it would unpack to more than %d times its size", maxRatio)
	}
	if err != nil {
		return Bundle{}, errors.Join(err, archive.Close())
	}
	b.Close = archive.Close
	return b, nil
}

func checkEntries(entries []*zip.File, limits Limits) error {
	const maxName = 1024
	if len(entries) > 4*limits.Files { // folders and clutter are entries too
		return limits.exceeded()
	}
	for _, f := range entries {
		f.Name = strings.ReplaceAll(f.Name, `\`, "/") // the library lists such a name otherwise than it opens it
		switch name := f.Name; {
		case len(name) > maxName:
			return fmt.Errorf("it has an entry whose name is longer than %d bytes", maxName)
		case !filepath.IsLocal(name) || strings.Index(name, ":") == 1:
			return fmt.Errorf("it has an entry that leaves its folder: %s", f.Name)
		case strings.Contains(name, ":"):
			return fmt.Errorf("it has an entry with a colon in its name, which not every system allows: %s", f.Name)
		case !utf8.ValidString(name):
			return errors.New("its files' names are not UTF-8; unpack it, and give the folder")
		}
	}
	return nil
}

func (l Limits) exceeded() error {
	return fmt.Errorf("%s may hold %d files of %s in all, and this one holds more", l.Of, l.Files, humanize.IBytes(uint64(l.Bytes)))
}

func clutter(name string) bool {
	return slices.Contains([]string{"__MACOSX", ".DS_Store", "Thumbs.db", ".git", ".lock", ".installed.json"}, name) || strings.HasPrefix(name, "._")
}

// unwrap goes into folders that hold nothing but another.
func unwrap(files fs.FS) fs.FS {
	entries, _ := fs.ReadDir(files, ".")
	if entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return clutter(e.Name()) }); len(entries) == 1 && entries[0].IsDir() {
		if inner, err := fs.Sub(files, entries[0].Name()); err == nil {
			return unwrap(inner)
		}
	}
	return files
}

// List measures files that are already open.
func List(files fs.FS, limits Limits) (Bundle, error) {
	b := Bundle{FS: files, Close: func() error { return nil }}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case clutter(path.Base(name)) && entry.IsDir():
			return fs.SkipDir
		case clutter(path.Base(name)) || entry.IsDir():
			return nil
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is a link or a device; %s holds only files", name, limits.Of)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if len(b.Names) == limits.Files || info.Size() < 0 || info.Size() > limits.Bytes-b.Bytes {
			return limits.exceeded()
		}
		b.Names, b.Bytes = append(b.Names, name), b.Bytes+info.Size()
		return nil
	})
	return b, err
}

// Has reports whether a file is among the Names.
func (b Bundle) Has(name string) bool { return slices.Contains(b.Names, name) }
