package character

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// A Draft is a character that is being made or changed. Its files are only ever added
// to, and its character.yaml is replaced last, so a change happens whole or not at all.
type Draft struct {
	Character
	added []string // the paths of new files
}

// Create adds a character under an id that no other has had.
func (s Shelf) Create(fill func(*Draft) error) (Character, error) {
	return s.stage(nil, fill, func(c Character) string { return s.freeID(c.Name) })
}

// Edit changes a character. The built-in one is first copied to a folder that takes its
// place, and so keeps its history.
func (s Shelf) Edit(id string, change func(*Draft) error) (Character, error) {
	c, err := s.Get(id)
	switch {
	case err != nil:
		return c, err
	case c.Dir == "":
		return s.stage(s.Builtin, change, func(Character) string { return id })
	}
	if _, err := revise(id, c.Dir, change); err != nil {
		return c, err
	}
	return s.Get(id)
}

// stage prepares a folder out of sight, from a base that may be nil, and moves it onto the shelf.
func (s Shelf) stage(base fs.FS, change func(*Draft) error, idFor func(Character) string) (c Character, err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return c, err
	}
	s.sweep()
	dir, err := os.MkdirTemp(s.Dir, stagePrefix)
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(dir)
	if base != nil {
		if err := os.CopyFS(dir, base); err != nil {
			return c, err
		}
	}
	if c, err = revise("", dir, change); err != nil {
		if strings.Contains(err.Error(), dir) { // which is about to be gone
			err = errors.New(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""))
		}
		return c, err
	}
	id := idFor(c)
	if err := os.Rename(dir, filepath.Join(s.Dir, id)); err != nil {
		return c, err
	}
	return s.Get(id)
}

const stagePrefix = ".making"

// sweep deletes what a process that was killed while staging has left behind.
func (s Shelf) sweep() {
	entries, _ := os.ReadDir(s.Dir)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && strings.HasPrefix(e.Name(), stagePrefix) && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(s.Dir, e.Name())) // or else next time
		}
	}
}

func revise(id, dir string, change func(*Draft) error) (Character, error) {
	d := &Draft{Character: blank()}
	err := yamlfile.Update(filepath.Join(dir, FileName), &d.Character, func() error {
		d.ID, d.Dir, d.Files = id, dir, os.DirFS(dir)
		if err := change(d); err != nil {
			return err
		}
		return d.check(func(_ []string, format string, args ...any) error { return fmt.Errorf(format, args...) })
	})
	if err != nil {
		for _, file := range d.added {
			for file != dir && os.Remove(file) == nil { // and the folders that were made for it
				file = filepath.Dir(file)
			}
		}
	}
	return d.Character, err
}

// FreePath numbers a path in the character's folder until nothing is there.
func (d *Draft) FreePath(name string) string {
	extension := path.Ext(name)
	return freeName(strings.TrimSuffix(name, extension), extension, func(name string) bool {
		return strings.EqualFold(name, FileName) || exists(filepath.Join(d.Dir, filepath.FromSlash(name)))
	})
}

// Add writes a file to the character's folder, and returns its path there: the one that
// was asked for, unless that is taken.
func (d *Draft) Add(name string, content io.Reader) (string, error) {
	name = d.FreePath(name)
	local, err := filepath.Localize(name)
	if err != nil {
		return "", fmt.Errorf("%q cannot be the name of a file", name)
	}
	file := filepath.Join(d.Dir, local)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return "", err
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	d.added = append(d.added, file)
	_, err = io.Copy(f, content)
	return name, errors.Join(err, f.Sync(), f.Close())
}

// Become makes the draft another character, whose files it must be given.
func (d *Draft) Become(c Character) {
	c.ID, c.Dir, c.Files = d.ID, d.Dir, d.Files
	d.Character = c
}

// UsePortraits leaves any other renderer, whose options know nothing of a change to the
// pictures. It reports whether there was one.
func (d *Draft) UsePortraits() (changed bool) {
	if changed = !strings.EqualFold(d.Renderer, PortraitRenderer); changed {
		d.Renderer, d.Options = PortraitRenderer, nil
	}
	return changed
}

// Drop takes away an expression, or a lorebook by its path. Their files stay.
func (d *Draft) Drop(name string) error {
	if _, ok := d.Portraits[name]; !ok && !slices.Contains(d.Lorebooks, name) {
		return fmt.Errorf("%s has no expression or lorebook %q; %s", d.Name, name, yamlfile.Suggest(name, append(d.Expressions(), d.Lorebooks...)))
	}
	if d.Portraits[name] != "" {
		d.UsePortraits()
	}
	delete(d.Portraits, name)
	delete(d.Variants, name)
	d.Lorebooks = slices.DeleteFunc(d.Lorebooks, func(book string) bool { return book == name })
	return nil
}

// speakerOption picks one of the speakers that a voice has.
const speakerOption = "voice"

// Speaker returns who the character is among its voice's speakers, or "" for the usual one.
func (c Character) Speaker() string {
	name, _ := c.Voice.Options[speakerOption].(string)
	return name
}

// SetSpeaker changes that.
func (d *Draft) SetSpeaker(name string) {
	if d.Voice.Options == nil {
		d.Voice.Options = pluginapi.Values{}
	}
	if d.Voice.Options[speakerOption] = name; name == "" {
		delete(d.Voice.Options, speakerOption)
	}
}
