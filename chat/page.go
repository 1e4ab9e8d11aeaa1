package chat

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"tomo/pluginapi"
)

// EventRewound is the kind of the events that Rewinds returns.
const EventRewound = eventRewound

// A Pager is the side of a Log that reads a part of it, at a cost that does not grow with
// the whole. The events that it returns are in order, and without their Parts.
type Pager interface {
	// Len counts the events.
	Len() (int, error)
	// Between returns the events after one Seq, up to and with another.
	Between(after, last int) ([]Event, error)
	// Rewinds returns the events that take back earlier ones.
	Rewinds() ([]Event, error)
}

// A Page is some whole turns of a task.
type Page struct {
	// State is what those turns alone add up to. Their Entries are as the whole log has
	// them, and on the last page so is all that tells of the last turn.
	State
	// It stands for the events from First to Last, out of Len.
	First, Last, Len int
}

// ReadPage returns the turns within about reach events of a Seq or, for 0, of the end.
func ReadPage(log Pager, seq, reach int) (Page, error) {
	r := pageReader{log: log}
	if r.length, r.err = log.Len(); seq <= 0 || seq > r.length {
		seq = r.length
	}
	r.findCuts()
	p := Page{First: 1, Last: r.length, Len: r.length}
	var events []Event
	for e := range r.walk(seq, -1) {
		if events = append(events, e); len(events) > reach && startsTurn(e) {
			p.First = e.Seq
			break
		}
	}
	slices.Reverse(events)
	before := len(events)
	for e := range r.walk(seq+1, 1) {
		if len(events)-before >= reach && startsTurn(e) {
			p.Last = e.Seq - 1
			break
		}
		events = append(events, e)
	}
	if r.err != nil {
		return Page{}, fmt.Errorf("the conversation cannot be read: %w", r.err)
	}
	for _, e := range events {
		if e.Kind == eventCompacted || e.Kind == eventRequest { // they count entries from the log's start
			continue
		} else if err := p.fold(e); err != nil {
			return Page{}, err
		}
	}
	return p, nil
}

func startsTurn(e Event) bool {
	var entry Entry
	return e.Kind == eventMessage && json.Unmarshal(e.Body, &entry) == nil && entry.Role == pluginapi.RoleUser && !entry.Note
}

// A pageReader reads the events that no edit has taken back. Its first error sticks.
type pageReader struct {
	log    Pager
	length int
	cuts   []cut
	err    error
}

// A cut is the events that a rewind takes back, with the rewind.
type cut struct{ first, last int }

func (r *pageReader) findCuts() {
	if r.err != nil {
		return
	}
	var rewinds []Event
	rewinds, r.err = r.log.Rewinds()
	for i := 0; i < len(rewinds) && r.err == nil && rewinds[i].Seq <= r.length; i++ {
		e := rewinds[i]
		r.err = decoded(e, func(back rewindRecord) { r.cuts = append(r.cuts, cut{back.Before, e.Seq}) })
	}
}

// kept returns the first Seq, from seq on in steps of 1 or -1, that is in no cut.
func (r *pageReader) kept(seq, step int) int {
	for {
		i := slices.IndexFunc(r.cuts, func(c cut) bool { return c.first <= seq && seq <= c.last })
		switch {
		case i < 0:
			return seq
		case step > 0:
			seq = r.cuts[i].last + 1
		default:
			seq = r.cuts[i].first - 1
		}
	}
}

func (r *pageReader) walk(from, step int) iter.Seq[Event] {
	const batch = 64
	return func(yield func(Event) bool) {
		var read []Event
		for seq := r.kept(from, step); seq >= 1 && seq <= r.length && r.err == nil; seq = r.kept(seq+step, step) {
			if len(read) == 0 || seq < read[0].Seq || seq > read[len(read)-1].Seq {
				far := seq + step*batch
				read, r.err = r.log.Between(min(seq, far)-1, max(seq, far))
			}
			if r.err != nil || !yield(read[seq-read[0].Seq]) {
				return
			}
		}
	}
}
