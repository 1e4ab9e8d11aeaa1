//go:build cgo

package desktop

import (
	"fmt"
	"slices"

	"tomo/app/character"
)

// A roster is the shelf as it was last read, for the menus and pages that may not wait for the disk.
type roster struct {
	characters        []character.Listed
	removed           []string
	reading, outdated bool
}

// refresh reads the shelf in the background, and tells the desktop if it has changed.
func (r *roster) refresh(d *desktop) {
	if r.outdated = r.reading; r.reading {
		return
	}
	r.reading = true
	known := append(slices.Clip(r.characters), character.Listed{Character: d.app.Character()})
	inBackground(d, func() (fresh roster, err error) {
		fresh.removed, _ = d.app.Characters().Removed() // they are only not offered
		fresh.characters, err = d.app.Characters().List(known...)
		return fresh, err
	}, func(fresh roster, err error) {
		changed := !slices.Equal(r.removed, fresh.removed) || !slices.EqualFunc(r.characters, fresh.characters, func(a, b character.Listed) bool {
			return a.ID == b.ID && a.Dir == b.Dir && a.Saved.Equal(b.Saved) && fmt.Sprint(a.Err) == fmt.Sprint(b.Err)
		})
		if changed && err != nil {
			d.Warn(err)
		}
		again := changed || r.outdated
		if *r = fresh; again {
			d.Changed()
		}
	})
}

func (r *roster) index(id string) int {
	return slices.IndexFunc(r.characters, func(c character.Listed) bool { return c.ID == id })
}

// label is a character's name, with its id if another has the same.
func (r *roster) label(c character.Listed) string {
	if slices.ContainsFunc(r.characters, func(other character.Listed) bool { return other.Name == c.Name && other.ID < c.ID }) {
		return c.Name + " (" + c.ID + ")"
	}
	return c.Name
}
