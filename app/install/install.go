// Package install copies plugins into the user's folder, and takes them out again.
package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const receiptName = ".installed.json"

// A receipt says what was copied into a folder, and from where.
type receipt struct {
	Source string   `json:"source"`
	Files  []string `json:"files"`
}

func readReceipt(dir string) (r receipt, err error) {
	data, err := os.ReadFile(filepath.Join(dir, receiptName))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return r, fmt.Errorf("%s was not put there by installing, so Tomo leaves it alone; move or delete it yourself", dir)
	}
	return r, nil
}

func writeReceipt(dir string, r receipt) error {
	data, _ := json.Marshal(r) // it holds only text
	return os.WriteFile(filepath.Join(dir, receiptName), data, 0o644)
}

// Installed reports whether Remove can take a folder out.
func Installed(dir string) bool {
	_, err := readReceipt(dir)
	return dir != "" && err == nil
}

// A Job is one installation.
type Job struct {
	Source   string // a folder, a zip file or a git address
	Into     string // the user's plugins folder
	Progress io.Writer
	// Check returns the id of the plugin in a folder, or what is wrong with it.
	Check func(dir string) (id string, err error)
	// Replacing is called before a plugin from another source is replaced.
	Replacing func(dir, previousSource string) error
}

// Run installs or updates a plugin, and returns its folder. All of it is prepared out
// of sight, so a failure changes nothing.
func (j Job) Run(ctx context.Context) (dir string, err error) {
	if abs, err := filepath.Abs(j.Source); err == nil && !gitAddress.MatchString(j.Source) {
		j.Source = abs
	}
	if err := os.MkdirAll(j.Into, 0o700); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(j.Into, ".installing")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	fresh, r := filepath.Join(scratch, "plugin"), receipt{Source: withoutPassword(j.Source)}
	if r.Files, err = fetch(ctx, j.Source, filepath.Join(scratch, "clone"), fresh, j.Progress); err != nil {
		return "", err
	}
	id, err := j.Check(fresh)
	if err != nil {
		return "", errors.New(strings.ReplaceAll(err.Error(), fresh, r.Source))
	}
	if err := writeReceipt(fresh, r); err != nil {
		return "", err
	}
	dir = filepath.Join(j.Into, id)
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return dir, os.Rename(fresh, dir)
	}
	return dir, j.update(dir, fresh, filepath.Join(scratch, "old"), r.Source)
}

func withoutPassword(source string) string {
	if address, err := url.Parse(source); err == nil && address.User != nil && address.Scheme != "ssh" {
		address.User = nil
		return address.String()
	}
	return source
}

func (j Job) update(dir, fresh, aside, source string) error {
	before, err := readReceipt(dir)
	if err == nil && before.Source != source && len(before.Files) > 0 {
		err = j.Replacing(dir, before.Source)
	}
	if err == nil { // what the user has added stays
		err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || name == receiptName || slices.Contains(before.Files, name) {
				return err
			}
			if _, err := os.Lstat(filepath.Join(fresh, name)); err == nil {
				return fmt.Errorf("the new version has a file %s, and so have you in %s; move yours away first", name, dir)
			}
			return copyFile(os.DirFS(dir), name, filepath.Join(fresh, filepath.FromSlash(name)))
		})
	}
	if err == nil {
		err = os.Rename(dir, aside)
	}
	if err != nil {
		return err
	}
	if err := os.Rename(fresh, dir); err != nil {
		return errors.Join(err, os.Rename(aside, dir))
	}
	return nil
}

// Remove deletes what was copied into a folder, and the folder if nothing else is in
// it. It returns where the plugin had come from.
func Remove(dir string) (source string, err error) {
	r, err := readReceipt(dir)
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	for _, name := range append(r.Files, receiptName) {
		if failed := root.Remove(name); !errors.Is(failed, fs.ErrNotExist) {
			err = errors.Join(err, failed)
		}
		for parent := filepath.Dir(name); parent != "." && root.Remove(parent) == nil; {
			parent = filepath.Dir(parent)
		}
	}
	err = errors.Join(err, root.Close())
	if os.Remove(dir) != nil { // the user has put something in it, and may install again
		err = errors.Join(err, writeReceipt(dir, receipt{Source: r.Source}))
	}
	return r.Source, err
}
