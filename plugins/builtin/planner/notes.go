package planner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tomo/pluginapi"
)

const (
	pageSize    = 12_000 // characters, which fit a tool's result in any script
	mostMatches = 50
)

// notes is what the tools, the command and the tab can do with them. Each method returns
// what to tell the user.
type notes struct{ *planner }

func (p *planner) notes() notes { return notes{p} }

func (ns notes) folder() folder { return folder(filepath.Join(ns.host.BaseDir(), "notes")) }

func explain(n note, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no note “%s”; the list gives their names", n.name())
	}
	return err
}

// change holds the store's lock, which keeps two processes from changing a note at once.
func (ns notes) change(name, report string, makes bool, change func(note) error) (string, error) {
	n, isNew, err := ns.folder().find(name)
	if err != nil {
		return "", err
	}
	if isNew && !makes {
		return "", explain(n, fs.ErrNotExist)
	}
	if err := ns.update(func(pluginapi.Store) error { return change(n) }); err != nil {
		return "", explain(n, err)
	}
	return fmt.Sprintf(report, n.name()), nil
}

func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

func checkContent(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the note's text is missing")
	case strings.ContainsRune(text, 0):
		return errors.New("a note cannot hold a NUL character")
	}
	return nil
}

func (ns notes) replace(name, text string) (string, error) {
	if err := checkContent(text); err != nil {
		return "", err
	}
	return ns.change(name, "Saved the note “%s”.", true, func(n note) error { return n.save([]byte(endLine(text))) })
}

func (ns notes) append(name, text string) (string, error) {
	if err := checkContent(text); err != nil {
		return "", err
	}
	return ns.change(name, "Added to the note “%s”.", true, func(n note) error {
		old, err := n.read()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return n.save([]byte(endLine(old) + endLine(text)))
	})
}

func (ns notes) delete(name string) (string, error) {
	return ns.change(name, "Deleted the note “%s”. /note restore %[1]s brings it back.", false, note.remove)
}

// restore keeps the text that it replaces, so a second one undoes the first.
func (ns notes) restore(name string) (string, error) {
	return ns.change(name, "Restored the previous version of the note “%s”.", false, func(n note) error {
		versions, err := n.versions()
		if len(versions) == 0 {
			return cmp.Or(err, fmt.Errorf("there is no earlier version of the note “%s”", n.name()))
		}
		data, err := versions[len(versions)-1].load()
		if err != nil {
			return err
		}
		return n.save(data)
	})
}

func (ns notes) read(name string) (string, error) {
	n, _, err := ns.folder().find(name)
	if err != nil {
		return "", err
	}
	text, err := n.read()
	if err != nil {
		return "", explain(n, err)
	}
	return cmp.Or(text, "The note is empty."), nil
}

// readPage counts from 1.
func (ns notes) readPage(name string, page int) (string, error) {
	text, err := ns.read(name)
	if err != nil {
		return "", err
	}
	pages := slices.Collect(slices.Chunk([]rune(text), pageSize))
	switch {
	case page < 1 || page > len(pages):
		return "", fmt.Errorf("the note's pages are 1 to %d", len(pages))
	case len(pages) == 1:
		return text, nil
	}
	return fmt.Sprintf("(Page %d of %d)\n%s", page, len(pages), string(pages[page-1])), nil
}

func (ns notes) list() (string, error) {
	present, deleted, err := ns.folder().list()
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(cmp.Or(listing("Notes:", present, note.name), "There are no notes.\n\n") + listing("Deleted, and can be restored:", deleted, note.name)), nil
}

// search lists the notes whose name and text hold all the words, each with a line that has one.
func (ns notes) search(query string) (string, error) {
	words := strings.Fields(fold(query))
	if len(words) == 0 {
		return ns.list()
	}
	present, _, err := ns.folder().list()
	if err != nil {
		return "", err
	}
	var found, unread []string
	for _, n := range present {
		text, err := n.read()
		if err != nil {
			unread = append(unread, "Not searched: "+err.Error())
		}
		whole := fold(n.name() + "\n" + text)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(whole, word) }) {
			continue
		}
		if len(found) == mostMatches {
			found = append(found, "More notes match; add a word.")
			break
		}
		found = append(found, n.name()+lineWith(text, words[0]))
	}
	if len(found) == 0 {
		found = []string{"No note has those words."}
	}
	return strings.Join(append(found, unread...), "\n"), nil
}

func lineWith(text, word string) string {
	for line := range strings.Lines(text) {
		if strings.Contains(fold(line), word) {
			return fmt.Sprintf(": %.160s", strings.TrimSpace(line))
		}
	}
	return ""
}
