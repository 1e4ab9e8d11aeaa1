// Package thinktag separates the thoughts that some models write between
// <think> tags from their answer, as the text streams in. Of Tomo it imports
// only pluginapi.
package thinktag

import (
	"strings"
	"unicode"

	"tomo/pluginapi"
)

const (
	openTag  = "<think>"
	closeTag = "</think>"
)

// A Splitter takes one reply: call Write with each piece, then Flush, then
// Result. A tag straight after a backtick is quoted code, and stays as text.
type Splitter struct {
	answer, thought         strings.Builder
	answerSent, thoughtSent int // how much of each has gone out in deltas

	held     string // may be the start of a tag
	last     byte   // the byte before held
	thinking bool
	start    int  // where in thought the open block began
	tagged   bool // a tag has been seen
	unopened bool // the first tag closed a thought
	spoken   bool // that thought had gone out as the answer
}

// New returns a Splitter. Some chat templates write the opening tag themselves;
// thinking says to expect that, so that no thought goes out as the answer.
func New(thinking bool) *Splitter { return &Splitter{thinking: thinking} }

// Write returns the part of the reply that piece settles.
func (s *Splitter) Write(piece string) pluginapi.Delta {
	rest := s.held + piece
	s.held = ""
	for {
		i := strings.IndexByte(rest, '<')
		if i < 0 {
			s.add(rest)
			return s.unsent()
		}
		s.add(rest[:i])
		rest = rest[i:]

		quoted := s.last == '`' && !s.thinking
		switch {
		case !quoted && strings.HasPrefix(rest, openTag):
			s.open()
			rest = rest[len(openTag):]
		case !quoted && strings.HasPrefix(rest, closeTag):
			s.close()
			rest = rest[len(closeTag):]
		case strings.HasPrefix(openTag, rest), strings.HasPrefix(closeTag, rest):
			s.held = rest
			return s.unsent()
		default:
			s.add("<")
			rest = rest[1:]
		}
	}
}

// Flush returns what was held back. If an answer is due, a thought with only
// one of its tags is taken to be that answer; none is due from a model that
// called a tool or ran out of room.
func (s *Splitter) Flush(answerDue bool) pluginapi.Delta {
	s.add(s.held)
	s.held = ""
	nothingFollowed := s.unopened && s.answer.Len() == 0
	if !answerDue || !s.thinking && !nothingFollowed {
		return s.unsent()
	}
	d := s.unsent()
	thought := s.thought.String()
	s.thought.Reset()
	s.thought.WriteString(thought[:s.start])
	repeats := s.spoken && !s.thinking
	s.thinking, s.unopened = false, false
	s.add(thought[s.start:])
	if !repeats {
		d.Text += s.answer.String()[s.answerSent:]
	}
	return d
}

// Result returns the whole reply. It corrects the deltas where a missing tag
// misled them.
func (s *Splitter) Result() (answer, thought string) {
	return s.answer.String(), strings.TrimSpace(s.thought.String())
}

// Unopened reports whether the reply began in a thought that had no opening tag.
func (s *Splitter) Unopened() bool { return s.unopened }

func (s *Splitter) open() {
	if !s.thinking {
		s.start = s.thought.Len()
	}
	s.thinking, s.tagged = true, true
}

func (s *Splitter) close() {
	if !s.tagged {
		s.spoken = s.answerSent > 0
		s.thought.WriteString(s.answer.String())
		s.answer.Reset()
		s.answerSent = 0
		s.unopened = strings.TrimSpace(s.thought.String()) != ""
	}
	s.thinking, s.tagged, s.last = false, true, '>'
}

func (s *Splitter) add(text string) {
	if text == "" {
		return
	}
	s.last = text[len(text)-1]
	if s.thinking {
		s.thought.WriteString(text)
		return
	}
	if s.answer.Len() == 0 {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	s.answer.WriteString(text)
}

func (s *Splitter) unsent() pluginapi.Delta {
	d := pluginapi.Delta{Text: s.answer.String()[s.answerSent:], Reasoning: s.thought.String()[s.thoughtSent:]}
	s.answerSent, s.thoughtSent = s.answer.Len(), s.thought.Len()
	return d
}
