package memory

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
)

// An author is who wrote or archived a fact, as the file names them.
type author string

const (
	byUser    author = "you"
	byCurator author = "the daily tidy-up"
	byTool    author = "a tool call"
	byEditor  author = "an editor"

	conversation = "conversation %d"
)

func authorOf(task pluginapi.Task) author {
	switch {
	case task.Agent == curatorName:
		return byCurator
	case task.Parent != 0:
		return author(fmt.Sprintf(conversation, task.Parent))
	case task.ID != 0:
		return author(fmt.Sprintf(conversation, task.ID))
	}
	return byTool
}

// A provenance is what the comment after a fact holds.
type provenance struct {
	author  author
	written time.Time
	id      string // of the fact as it was written, which tells an edit by hand

	archiver  author
	archived  time.Time
	successor string // the id of what replaced it; empty if it was forgotten
}

func (f fact) provenance() provenance {
	if f.note == "" {
		return provenance{author: byEditor, id: f.id()}
	}
	var fields [6]string
	copy(fields[:], strings.Split(f.note, "; "))
	when := func(field string) time.Time {
		t, _ := time.Parse(time.RFC3339, field) // a damaged time is an unknown one
		return t
	}
	return provenance{author(fields[0]), when(fields[1]), fields[2], author(fields[3]), when(fields[4]), fields[5]}
}

func (f fact) from(p provenance) fact {
	when := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.Format(time.RFC3339)
	}
	fields := []string{string(p.author), when(p.written), p.id, string(p.archiver), when(p.archived), p.successor}
	f.note = strings.TrimRight(strings.Join(fields, "; "), "; ")
	return f
}

// origin tells the user where a fact came from, and why it is in the archive if it is.
func origin(h host, f fact) string {
	who := func(a author, t time.Time) string {
		text := excerpt.Line(string(a), maxTopic)
		var task int64
		if _, err := fmt.Sscanf(text, conversation, &task); err == nil {
			all, _ := h.Conversations(context.Background()) // the number will do
			for _, c := range all {
				if c.ID == task {
					text += " (“" + excerpt.Line(c.Title, maxTopic) + "”)"
				}
			}
		}
		if !t.IsZero() {
			text += t.In(h.Now().Location()).Format(", 2 January 2006, 15:04")
		}
		return text
	}
	p := f.provenance()
	text := "From " + who(p.author, p.written)
	if p.id != f.id() {
		text += ", and since changed in an editor"
	}
	if p.successor != "" {
		text += ". Replaced by " + who(p.archiver, p.archived)
	} else if p.archiver != "" {
		text += ". Forgotten by " + who(p.archiver, p.archived)
	}
	return text + "."
}
