package character

import (
	"errors"
	"fmt"
	"io/fs"

	"tomo/app/character/loose"
	"tomo/app/character/lore"
)

// Lorebook reads one of the character's Lorebooks.
func (c Character) Lorebook(name string) (book loose.Object, err error) {
	data, err := fs.ReadFile(c.Files, name)
	if err == nil {
		book, err = loose.Parse(data)
	}
	if book = lore.Find(book); err == nil {
		_, err = lore.Count(book)
	}
	if err != nil {
		return nil, fmt.Errorf("%s's lorebook %s cannot be used: %w", c.Name, name, err)
	}
	return book, nil
}

// Lore gathers the lorebooks. One that cannot be read is left out, and named in the error.
func (c Character) Lore(user string) (all *lore.Book, failed error) {
	all = new(lore.Book)
	for _, name := range c.Lorebooks {
		if book, err := c.Lorebook(name); err != nil {
			failed = errors.Join(failed, err)
		} else {
			all.Add(book, c.Scope(user, 0))
		}
	}
	return all, failed
}
