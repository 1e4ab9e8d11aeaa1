// Package character reads character folders: a character.yaml and its pictures.
package character

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// DefaultID names the character that comes with Tomo.
const DefaultID = "tomo"

const (
	fileName = "character.yaml"
	maxSide  = 1024
)

// A Character is who the user talks to.
type Character struct {
	ID    string `yaml:"-"` // the name of its folder
	Dir   string `yaml:"-"` // that folder on disk; empty for the built-in one
	Files fs.FS  `yaml:"-"`

	Name     string `yaml:"name"`
	Persona  string `yaml:"persona"`
	Greeting string `yaml:"greeting"`

	Renderer  string            `yaml:"renderer"`
	Options   pluginapi.Values  `yaml:"renderer_options"`
	Width     int               `yaml:"width"`
	Height    int               `yaml:"height"`
	Portraits map[string]string `yaml:"portraits"`

	Voice  Voice  `yaml:"voice"`
	Colors Colors `yaml:"colors"`
}

// Load reads the character in files. Errors call its folder dir.
func Load(id string, files fs.FS, dir string) (Character, error) {
	c := Character{ID: id, Files: files, Renderer: "portrait", Width: 220, Height: 240}
	doc, err := yamlfile.Read(files, fileName, filepath.Join(dir, fileName))
	if err == nil {
		err = doc.Decode(&c)
	}
	if err != nil {
		return c, err
	}
	c.Name = cmp.Or(strings.TrimSpace(c.Name), id)
	if min(c.Width, c.Height) < 16 || max(c.Width, c.Height) > maxSide {
		return c, doc.Errorf([]string{"width"}, "width and height must be between 16 and %d", maxSide)
	}
	// The portrait stands in for any renderer that fails, so there must be one.
	if c.Portraits[pluginapi.ExpressionNeutral] == "" {
		return c, doc.Errorf([]string{"portraits"}, "portraits must name a picture for %q", pluginapi.ExpressionNeutral)
	}
	for _, expression := range c.Expressions() {
		at := []string{"portraits", expression}
		if !isExpressionName(expression) {
			return c, doc.Errorf(at, "an expression's name is 1 to 24 lower-case letters, digits, _ or -, not %q", expression)
		}
		picture := path.Clean(strings.ReplaceAll(c.Portraits[expression], `\`, "/"))
		if _, err := fs.Stat(files, picture); err != nil {
			return c, doc.Errorf(at, "there is no file %q in the character's folder", c.Portraits[expression])
		}
		c.Portraits[expression] = picture
	}
	return c, nil
}

func isExpressionName(name string) bool {
	return name != "" && utf8.RuneCountInString(name) <= 24 && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Ll, unicode.Lo, unicode.Lm, unicode.Nd) && r != '_' && r != '-'
	})
}

// Expressions lists the faces that the character has, sorted.
func (c Character) Expressions() []string { return slices.Sorted(maps.Keys(c.Portraits)) }

// ForRenderer returns what a renderer is told of the character.
func (c Character) ForRenderer() pluginapi.Character {
	return pluginapi.Character{ID: c.ID, Name: c.Name, Width: c.Width, Height: c.Height, Portraits: c.Portraits, Options: c.Options}
}

// A Shelf is the built-in character and the user's folder of others.
type Shelf struct {
	Builtin fs.FS
	Dir     string
}

// IDs lists the characters, the built-in one first.
func (s Shelf) IDs() ([]string, error) {
	ids := []string{DefaultID}
	entries, err := os.ReadDir(s.Dir)
	for _, e := range entries {
		if name := e.Name(); !e.Type().IsRegular() && name != DefaultID && !strings.HasPrefix(name, ".") {
			ids = append(ids, name)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return ids, err
}

// Get loads a character. A user's folder named like the built-in one replaces it.
func (s Shelf) Get(id string) (Character, error) {
	dir := filepath.Join(s.Dir, id)
	if _, err := os.Stat(dir); err == nil && id == filepath.Base(dir) {
		c, err := Load(id, os.DirFS(dir), dir)
		c.Dir = dir
		return c, err
	}
	if id == DefaultID {
		return s.Default()
	}
	ids, _ := s.IDs()
	return Character{}, fmt.Errorf("there is no character %q in %s; %s", id, s.Dir, yamlfile.Suggest(id, ids))
}

// Default loads the built-in character.
func (s Shelf) Default() (Character, error) { return Load(DefaultID, s.Builtin, "builtin") }
