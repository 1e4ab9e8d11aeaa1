package lore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/app/character/loose"
	"tomo/app/character/macro"
	"tomo/chat"
)

// Limits that keep the work for a request in proportion to the number of entries.
const (
	MaxEntries = 20_000       // in one book
	MaxDepth   = 100          // messages scanned
	MaxRecent  = 3 * MaxDepth // messages that a Talk needs, for entries that cool down
	MaxBudget  = 2500         // tokens sent
	maxScanned = 32 << 10     // bytes of those messages
	maxRounds  = 6            // of entries calling up others
)

const defaultDepth = 2

// A Book is the entries of any number of lorebooks. Its zero value is empty.
type Book struct {
	entries  []entry // in the order that they claim the budget
	budget   int
	standing string
}

// Count returns how many entries a book has, or why it cannot be used.
func Count(book loose.Object) (int, error) {
	n := len(book.Objects("entries"))
	switch {
	case book == nil:
		return 0, errors.New("it holds no lorebook")
	case n > MaxEntries:
		return 0, fmt.Errorf("its lorebook has %d entries, and the limit is %d", n, MaxEntries)
	}
	return n, nil
}

// Add takes in a book. The scope is for macros in its keys.
func (b *Book) Add(book loose.Object, scope *macro.Scope) {
	for _, o := range Entries(book) {
		if e, usable := parseEntry(o, book, scope.Expand); usable {
			b.entries = append(b.entries, e)
		}
	}
	slices.SortStableFunc(b.entries, func(x, y entry) int {
		return cmp.Or(trueLast(!x.constant, !y.constant), cmp.Compare(y.priority, x.priority))
	})
	b.budget += cmp.Or(max(0, book.Int(0, "token_budget")), MaxBudget)
}

func trueLast(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return 1
	}
	return -1
}

// A Talk is a conversation as a book sees it.
type Talk struct {
	Recent   []Message // the last messages, the latest first
	Messages int       // how many there are in all
}

// A Message is scanned with its speaker's name before it.
type Message struct{ Speaker, Text string }

// A recall is one search of a book.
type recall struct {
	Talk
	scope   *macro.Scope
	windows map[span]passage
	settled map[*entry]bool // it has been chosen, or has had its chance
	groups  map[string]bool
	left    int // tokens
	chosen  []entry
}

// Recall returns the entries that a conversation calls up, as far as they fit the budget.
func (b *Book) Recall(talk Talk, scope *macro.Scope) string {
	r := recall{talk, scope, map[span]passage{}, map[*entry]bool{}, map[string]bool{}, min(b.budget, MaxBudget), nil}
	told := r.round(b.entries, func(e *entry) bool {
		return !e.onlyRecalled && (e.constant || e.matches(r.window(0, e.depth+e.sticky)))
	})
	for round, earlier := 0, ""; round < maxRounds && told != ""; round++ {
		fresh, before := newPassage(told), newPassage(earlier)
		earlier += told
		told = r.round(b.entries, func(e *entry) bool {
			return e.recalled && (e.constant || e.matches(fresh, before, r.window(0, e.depth+e.sticky)))
		})
	}
	return inOrder(r.chosen)
}

// inOrder joins entries as their book would have them read.
func inOrder(entries []entry) string {
	slices.SortStableFunc(entries, func(x, y entry) int { return cmp.Or(trueLast(x.late, y.late), cmp.Compare(x.order, y.order)) })
	var texts []string
	for _, e := range entries {
		if e.content != "" {
			texts = append(texts, e.content)
		}
	}
	return strings.Join(texts, "\n\n")
}

// round chooses the entries that are called up, and returns what may call up others.
func (r *recall) round(entries []entry, called func(*entry) bool) string {
	var told strings.Builder
	for i := range entries {
		e := &entries[i]
		if r.left <= 0 || !e.due(r.Messages) || r.settled[e] || r.groups[e.group] || !called(e) {
			continue
		}
		if r.settled[e] = true; r.rests(e) || e.chance < 100 && r.scope.Chance.IntN(100) >= e.chance {
			continue
		}
		if e.stands {
			told.WriteString(e.tells(r.scope.Expand(e.content)))
			continue
		}
		chosen := *e
		chosen.content = r.scope.Expand(e.content)
		if chosen.content != "" && slices.ContainsFunc(r.chosen, func(other entry) bool { return other.content == chosen.content }) {
			continue // a card's book is often handed round as a file too
		}
		// The first is sent whatever its size, or a small budget would silence the book.
		if cost := chat.Tokens(chosen.content) + 1; cost <= r.left || len(r.chosen) == 0 {
			r.chosen, r.left, r.groups[e.group] = append(r.chosen, chosen), r.left-cost, e.group != ""
			told.WriteString(e.tells(chosen.content))
		}
	}
	return told.String()
}

// A span is some of the recent messages.
type span struct{ from, to int }

// window is the text of the last so many messages, as it was some messages ago.
func (r *recall) window(ago, depth int) passage {
	s := span{min(ago, len(r.Recent)), min(ago+max(0, min(depth, MaxDepth)), len(r.Recent))}
	p, ok := r.windows[s]
	if !ok {
		var text strings.Builder
		for _, message := range r.Recent[s.from:s.to] {
			if room := maxScanned - text.Len(); room > 0 {
				text.WriteString(message.Speaker + ": " + message.Text[:min(len(message.Text), room)] + "\n")
			}
		}
		p = newPassage(text.String())
		r.windows[s] = p
	}
	return p
}
