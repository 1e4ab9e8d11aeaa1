package tts

import (
	"unicode/utf8"

	"tomo/pluginapi"
)

// Split returns the utterances that a [Speaker] makes of a whole text.
func Split(text string) []pluginapi.Utterance {
	var s splitter
	return append(s.write(text, ""), s.flush()...)
}

// A splitter turns a stream of Markdown into utterances.
type splitter struct {
	partial  string // the first bytes of a character
	raw      window
	markup   markup
	plain    window
	sentence sentence
}

// write returns the utterances that text completes.
func (s *splitter) write(text, expression string) []pluginapi.Utterance {
	for text = s.partial + text; utf8.FullRuneInString(text); {
		r, size := utf8.DecodeRuneInString(text)
		s.raw.chars = append(s.raw.chars, char{r, expression})
		text = text[size:]
	}
	s.partial = text
	s.clean()
	return s.cut()
}

// flush returns the remaining utterances, and readies s for another stream.
func (s *splitter) flush() []pluginapi.Utterance {
	s.partial, s.raw.ended, s.plain.ended = "", true, true
	rest := s.write("\n", "")
	*s = splitter{}
	return rest
}

func (s *splitter) clean() {
	for s.raw.ready() {
		attempt := s.markup
		n, said := attempt.next(&s.raw)
		if s.raw.starved {
			return
		}
		s.markup = attempt
		expression := s.raw.take(n)[0].expression
		for _, r := range said {
			s.plain.chars = append(s.plain.chars, char{r, expression})
		}
	}
}

func (s *splitter) cut() (done []pluginapi.Utterance) {
	for s.plain.ready() {
		n, ends := s.sentence.next(&s.plain)
		if s.plain.starved {
			break
		}
		for _, c := range s.plain.take(n) {
			s.sentence.add(c)
		}
		if !ends {
			continue
		}
		if u, ok := s.sentence.finish(); ok {
			done = append(done, u)
		}
	}
	return done
}
