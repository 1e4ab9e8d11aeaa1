// Package character reads and changes character folders: a character.yaml and the files
// that it names.
package character

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tomo/app/yamlfile"
	"tomo/pluginapi"
)

// DefaultID names the character that comes with Tomo.
const DefaultID = "tomo"

// FileName is that of the file which makes a folder a character.
const FileName = "character.yaml"

// PortraitRenderer draws a character that names no other renderer.
const PortraitRenderer = "portrait"

const maxSide = 1024

// maxLore bounds the bytes of the lorebooks, which are all read into memory.
const maxLore = 64 << 20

// A Character is who the user talks to. Its texts may hold macros.
type Character struct {
	ID    string    `yaml:"-"` // the name of its folder
	Dir   string    `yaml:"-"` // that folder on disk; empty for the built-in one
	Files fs.FS     `yaml:"-"`
	Saved time.Time `yaml:"-"` // when its file was last written

	Name     string `yaml:"name"`
	Nickname string `yaml:"nickname,omitempty"` // what the prompt calls it

	Persona     string `yaml:"persona,omitempty"`
	Personality string `yaml:"personality,omitempty"`
	Scenario    string `yaml:"scenario,omitempty"`
	Examples    string `yaml:"examples,omitempty"` // of how it talks, each after <START>

	Greeting   string   `yaml:"greeting,omitempty"`
	Alternates []string `yaml:"alternate_greetings,omitempty"`
	Opening    int      `yaml:"opening,omitempty"` // the index in Greetings of the one in use

	SystemPrompt string   `yaml:"system_prompt,omitempty"` // in place of the prompt's first line
	Note         string   `yaml:"note,omitempty"`          // near the end of each request
	PostHistory  string   `yaml:"post_history,omitempty"`  // at the very end of it
	Lorebooks    []string `yaml:"lorebooks,omitempty"`

	Renderer  string              `yaml:"renderer"`
	Options   pluginapi.Values    `yaml:"renderer_options,omitempty"`
	Width     int                 `yaml:"width"`
	Height    int                 `yaml:"height"`
	Portraits map[string]string   `yaml:"portraits"`
	Variants  map[string][]string `yaml:"variants,omitempty"`
	Avatar    string              `yaml:"avatar,omitempty"` // the picture on its card

	Voice  Voice  `yaml:"voice,omitempty"`
	Colors Colors `yaml:"colors,omitempty"`
}

// blank is a character before its file is read.
func blank() Character { return Character{Renderer: PortraitRenderer, Width: 220, Height: 240} }

// Load reads the character in files. Errors call its folder dir, and come with what
// could be read.
func Load(id string, files fs.FS, dir string) (Character, error) {
	c := blank()
	c.ID, c.Files, c.Saved = id, files, savedAt(files)
	doc, err := yamlfile.Read(files, FileName, filepath.Join(dir, FileName))
	if err == nil {
		err = doc.Decode(&c)
	}
	if c.Name = cmp.Or(strings.Join(strings.Fields(c.Name), " "), id); err == nil {
		err = c.check(doc.Errorf)
	}
	return c, err
}

func savedAt(files fs.FS) time.Time {
	if info, err := fs.Stat(files, FileName); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Stale reports that the character's file has been written since it was read.
func (c Character) Stale() bool { return !savedAt(c.Files).Equal(c.Saved) }

// A blame words a fault at a place in the character's file.
type blame func(at []string, format string, args ...any) error

// check finds the first fault, and puts paths and colours in their one spelling.
func (c *Character) check(fault blame) error {
	if min(c.Width, c.Height) < 16 || max(c.Width, c.Height) > maxSide {
		return fault([]string{"width"}, "width and height must be between 16 and %d", maxSide)
	}
	if c.Opening < 0 || c.Opening > len(c.Alternates) {
		return fault([]string{"opening"}, "opening must be 0 for the greeting, or the number of one of its %d alternates", len(c.Alternates))
	}
	// The portrait stands in for any renderer that fails, so there must be one.
	if c.Portraits[pluginapi.ExpressionNeutral] == "" {
		return fault([]string{"portraits"}, "portraits must name a picture for %q", pluginapi.ExpressionNeutral)
	}
	var faults []error
	find := func(name string, at ...string) string {
		clean := CleanPath(name)
		if info, err := fs.Stat(c.Files, clean); err != nil || info.IsDir() {
			faults = append(faults, fault(at, "there is no file %q in the character's folder", name))
		}
		return clean
	}
	for _, expression := range c.Expressions() {
		if expression == "" || ExpressionName(expression) != expression {
			return fault([]string{"portraits", expression}, "an expression's name is 1 to %d lower-case letters, digits, _ or -, not %q", maxExpressionName, expression)
		}
		c.Portraits[expression] = find(c.Portraits[expression], "portraits", expression)
	}
	for _, expression := range slices.Sorted(maps.Keys(c.Variants)) {
		if c.Portraits[expression] == "" {
			return fault([]string{"variants", expression}, "%q has variants, and is not among the portraits", expression)
		}
		for i, name := range c.Variants[expression] {
			c.Variants[expression][i] = find(name, "variants", expression, strconv.Itoa(i))
		}
	}
	room := int64(maxLore)
	for i, name := range c.Lorebooks {
		c.Lorebooks[i] = find(name, "lorebooks", strconv.Itoa(i))
		if info, err := fs.Stat(c.Files, c.Lorebooks[i]); err == nil {
			if room -= info.Size(); room < 0 {
				return fault([]string{"lorebooks", strconv.Itoa(i)}, "a character's lorebooks may hold %d MiB in all, and these hold more", maxLore>>20)
			}
		}
	}
	for i, clip := range c.Voice.Clips {
		c.Voice.Clips[i].File = find(clip.File, "voice", "clips", strconv.Itoa(i))
	}
	if c.Avatar != "" {
		c.Avatar = find(c.Avatar, "avatar")
	}
	return cmp.Or(append(faults, c.Colors.check(fault))...)
}

// CleanPath spells a path as an fs.FS takes it, whichever system it was written on.
func CleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// ForRenderer returns what a renderer is told of the character.
func (c Character) ForRenderer() pluginapi.Character {
	return pluginapi.Character{ID: c.ID, Name: c.Name, Width: c.Width, Height: c.Height, Portraits: c.Portraits, Variants: c.Variants, Options: c.Options}
}
