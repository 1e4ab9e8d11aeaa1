package chat

import (
	"fmt"
	"slices"
)

// A Segment is one of a request's three, laid out for people to read.
type Segment struct {
	Name  string
	Parts []Part
}

// Size is the length of the segment's text, in bytes.
func (s Segment) Size() (size int) {
	for _, p := range s.Parts {
		size += len(p.Text)
	}
	return size
}

// Segments lays the request out with who contributed what.
func (r Request) Segments() []Segment {
	stable := slices.Clone(r.Prompt)
	for _, t := range r.Tools {
		stable = append(stable, Part{Owner: t.Plugin, Name: "tool " + t.Name, Text: t.Description + "\n" + string(t.Parameters)})
	}
	var dynamic []Part
	for _, m := range r.History {
		text := m.Text
		for _, call := range m.Calls {
			text = joinTexts(text, fmt.Sprintf("%s %s", call.Name, call.Arguments))
		}
		dynamic = append(dynamic, Part{Owner: "the conversation", Name: string(m.Role), Text: text})
	}
	return []Segment{
		{"Stable prefix", stable},
		{"Residents", r.Residents},
		{"Dynamic suffix", append(dynamic, r.Context...)},
	}
}
