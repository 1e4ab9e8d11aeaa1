package character

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"tomo/app/yamlfile"
)

// A Shelf is the built-in character and the user's folder of others.
type Shelf struct {
	Builtin fs.FS
	Dir     string
}

// A Listed character comes with the reason that it cannot be used, if there is one.
type Listed struct {
	Character
	Err error
}

// IDs lists the characters, the built-in one first.
func (s Shelf) IDs() ([]string, error) {
	ids, err := folders(s.Dir)
	return append([]string{DefaultID}, slices.DeleteFunc(ids, func(id string) bool { return id == DefaultID })...), err
}

func folders(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if !e.Type().IsRegular() && isID(e.Name()) {
			names = append(names, e.Name())
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return names, err
}

func isID(name string) bool {
	return name == filepath.Base(name) && filepath.IsLocal(name) && name[0] != '.'
}

// List returns every character, the built-in one first. It reads only those that are not
// among the known, or have changed.
func (s Shelf) List(known ...Listed) (list []Listed, err error) {
	ids, err := s.IDs()
	for _, id := range ids {
		own := id != DefaultID || s.has(id)
		if i := slices.IndexFunc(known, func(c Listed) bool { return c.ID == id && c.Err == nil && own == (c.Dir != "") && !c.Stale() }); i >= 0 {
			list = append(list, known[i])
		} else {
			c, err := s.load(id, own)
			list = append(list, Listed{c, err})
		}
	}
	return list, err
}

// has reports whether the user has a folder of that name, in that letter case. History is
// kept by id, so two spellings must not lead to one folder.
func (s Shelf) has(id string) bool {
	names, _ := folders(s.Dir)
	return slices.Contains(names, id)
}

// Get loads a character. A user's folder named like the built-in one replaces it.
func (s Shelf) Get(id string) (Character, error) {
	if own := s.has(id); own || id == DefaultID {
		return s.load(id, own)
	}
	return Character{}, s.missing(id)
}

func (s Shelf) load(id string, own bool) (Character, error) {
	if !own {
		return s.Default()
	}
	dir := filepath.Join(s.Dir, id)
	c, err := Load(id, os.DirFS(dir), dir)
	c.Dir = dir
	return c, err
}

func (s Shelf) missing(id string) error {
	ids, _ := s.IDs()
	return fmt.Errorf("there is no character %q in %s; %s", id, s.Dir, yamlfile.Suggest(id, ids))
}

// Default loads the built-in character.
func (s Shelf) Default() (Character, error) { return Load(DefaultID, s.Builtin, "builtin") }

// freeID makes an id of a name. That of a removed character stays taken, since its
// history and memory are no newcomer's.
func (s Shelf) freeID(name string) string {
	base := cmp.Or(slug(name, "-", 40, func(r rune) bool { return r == '_' }), "character")
	return freeName(base, "", func(id string) bool {
		return id == DefaultID || !isID(id) || exists(filepath.Join(s.Dir, id)) || exists(filepath.Join(s.bin(), id))
	})
}

// freeName numbers a name until it is not taken.
func freeName(base, extension string, taken func(string) bool) string {
	name := base + extension
	for n := 2; taken(name); n++ {
		name = base + "-" + strconv.Itoa(n) + extension
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// bin is where removed characters wait.
func (s Shelf) bin() string { return filepath.Join(s.Dir, ".removed") }

// Removed lists the ids that Restore takes.
func (s Shelf) Removed() ([]string, error) { return folders(s.bin()) }

// Remove puts a character's folder out of sight, and deletes nothing.
func (s Shelf) Remove(id string) error {
	switch {
	case !s.has(id) && id == DefaultID:
		return errors.New("the built-in character cannot be removed")
	case !s.has(id):
		return s.missing(id)
	}
	binned := filepath.Join(s.bin(), id)
	err := os.MkdirAll(s.bin(), 0o700)
	if err == nil && exists(binned) {
		err = os.Rename(binned, filepath.Join(s.bin(), s.freeID(id)))
	}
	if err != nil {
		return err
	}
	return os.Rename(filepath.Join(s.Dir, id), binned)
}

// Restore brings back a character that was removed.
func (s Shelf) Restore(id string) error {
	removed, err := s.Removed()
	switch {
	case err != nil:
		return err
	case !slices.Contains(removed, id):
		return fmt.Errorf("no character %q has been removed; %s", id, yamlfile.Suggest(id, removed))
	case s.has(id):
		return fmt.Errorf("there is another character %q now; remove that one first", id)
	}
	return os.Rename(filepath.Join(s.bin(), id), filepath.Join(s.Dir, id))
}
