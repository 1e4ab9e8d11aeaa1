package planner

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

const (
	mostOpen    = 500 // of each kind
	longestText = 500 // characters
	recent      = 10  // how many closed entries a list shows
	everything  = 1000
)

// An entry is a reminder or a todo.
type entry interface {
	number() int
	isOpen() bool
}

// A ledger keeps numbered entries, and deletes none. Closed ones are kept apart, in the
// order of their closing, so that they cost nothing until they are asked for.
type ledger[E entry] struct {
	store pluginapi.Store
	kind  string
}

// used reports whether there has ever been an entry.
func (l ledger[E]) used() (bool, error) { return l.store.Get(l.kind+"/numbers", new(int)) }

// newNumber never gives one twice.
func (l ledger[E]) newNumber() (int, error) { return l.count("numbers") }

func (l ledger[E]) count(name string) (n int, err error) {
	key := l.kind + "/" + name
	if _, err := l.store.Get(key, &n); err != nil {
		return 0, err
	}
	return n + 1, l.store.Set(key, n+1)
}

// open lists the open entries by number.
func (l ledger[E]) open() ([]E, error) {
	keys, err := l.store.Keys(l.kind + "/open/")
	if err != nil {
		return nil, err
	}
	return l.load(keys)
}

// closed lists the last to be closed first.
func (l ledger[E]) closed(most int) ([]E, error) {
	keys, err := l.store.Keys(l.kind + "/closed/")
	if err != nil {
		return nil, err
	}
	slices.Reverse(keys)
	return l.load(keys[:min(len(keys), most)])
}

// load skips an entry that another process has just moved.
func (l ledger[E]) load(keys []string) (entries []E, err error) {
	for _, key := range keys {
		var e E
		if found, err := l.store.Get(key, &e); err != nil {
			return nil, err
		} else if found {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (l ledger[E]) placeKey(number int) string { return fmt.Sprintf("%s/place/%d", l.kind, number) }

func (l ledger[E]) get(number int) (e E, err error) {
	var key string
	found, err := l.store.Get(l.placeKey(number), &key)
	if found && err == nil {
		found, err = l.store.Get(key, &e)
	}
	if !found && err == nil {
		err = fmt.Errorf("there is no %s %d; the list gives their numbers", l.kind, number)
	}
	return e, err
}

// put files an entry where it now belongs. It needs a transaction.
func (l ledger[E]) put(e E) error {
	var old string
	if _, err := l.store.Get(l.placeKey(e.number()), &old); err != nil {
		return err
	}
	key := fmt.Sprintf("%s/open/%09d", l.kind, e.number())
	if !e.isOpen() {
		turn, err := l.count("closings")
		if err != nil {
			return err
		}
		key = fmt.Sprintf("%s/closed/%09d", l.kind, turn)
	} else if key != old {
		if keys, err := l.store.Keys(l.kind + "/open/"); err != nil {
			return err
		} else if len(keys) >= mostOpen {
			return fmt.Errorf("there are %d open %ss, which is the most; close some first", mostOpen, l.kind)
		}
	}
	return errors.Join(l.store.Delete(old), l.store.Set(key, e), l.store.Set(l.placeKey(e.number()), key))
}

// amend changes an entry in one transaction, and returns it as it then is.
func (l ledger[E]) amend(p *planner, number int, change func(*E) error) (e E, err error) {
	if e, err = l.get(number); err != nil { // a transaction would make the store's file
		return e, err
	}
	err = p.update(func(tx pluginapi.Store) (err error) {
		l.store = tx
		if e, err = l.get(number); err != nil {
			return err
		}
		if err := change(&e); err != nil {
			return err
		}
		return l.put(e)
	})
	return e, err
}

// add files the entry that numbered returns.
func (l ledger[E]) add(p *planner, numbered func(int) E) (e E, err error) {
	err = p.update(func(tx pluginapi.Store) error {
		l.store = tx
		number, err := l.newNumber()
		if err != nil {
			return err
		}
		e = numbered(number)
		return l.put(e)
	})
	return e, err
}

// entryText makes one line of an entry's text.
func entryText(text string) (string, error) {
	text = excerpt.Words(text)
	if text == "" {
		return "", errors.New("the text is missing")
	}
	if n := utf8.RuneCountInString(text); n > longestText {
		return "", fmt.Errorf("the text has %d characters, and the most is %d; a note can hold more", n, longestText)
	}
	return text, nil
}

// listing writes a heading over a line for each entry, or nothing if there are none.
func listing[E any](heading string, entries []E, line func(E) string) string {
	if len(entries) == 0 {
		return ""
	}
	return heading + "\n" + strings.Join(linesOf(entries, line), "\n") + "\n\n"
}

func linesOf[E any](entries []E, line func(E) string) []string {
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = line(e)
	}
	return lines
}

func depth(all bool) int {
	if all {
		return everything
	}
	return recent
}
