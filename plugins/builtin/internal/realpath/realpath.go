// Package realpath says where a path leads, and whether that is inside a folder.
package realpath

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Resolve follows every symbolic link in an absolute path. Unlike
// [filepath.EvalSymlinks], it takes a path whose end does not exist yet, and a
// link to such a path.
func Resolve(path string) (string, error) {
	path, missing := filepath.Clean(path), ""
	for links := 0; links < 40; {
		found, err := filepath.EvalSymlinks(path)
		if err == nil {
			return filepath.Join(found, missing), nil
		}
		parent := filepath.Dir(path)
		if !errors.Is(err, fs.ErrNotExist) || parent == path {
			return "", err
		}
		target, err := os.Readlink(path)
		if err != nil {
			path, missing = parent, filepath.Join(filepath.Base(path), missing)
			continue
		}
		if parent, err = filepath.EvalSymlinks(parent); err != nil {
			return "", err
		}
		if path = filepath.Clean(target); !filepath.IsAbs(target) {
			path = filepath.Join(parent, target)
		}
		links++
	}
	return "", errors.New("too many links")
}

// Of is [Resolve] for a caller that can make do with the path as it is given.
func Of(path string) string {
	found, _ := Resolve(path)
	return cmp.Or(found, path)
}

// Expand puts the user's home folder in place of a path's leading ~.
func Expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// Within reports whether a clean path is the folder or lies below it. It compares
// only their names.
func Within(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && rel != ".." && !strings.HasPrefix(rel, ".."+string(filepath.Separator))
}

// Holds is Within for what exists. It compares files and not names, which may differ in
// case or by a link.
func Holds(dir, name string) bool {
	there, err := os.Stat(dir)
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	for ; err == nil; name = filepath.Dir(name) {
		if here, _ := os.Stat(name); os.SameFile(here, there) {
			return true
		} else if name == filepath.Dir(name) {
			break
		}
	}
	return false
}

// Fold gives one spelling to the names that this system's usual file system takes
// for the same.
func Fold(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(strings.ToUpper(path))
	}
	return path
}
