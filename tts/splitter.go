package tts

import (
	"cmp"
	"unicode/utf8"

	"tomo/pluginapi"
)

// Split returns the utterances that a [Speaker] makes of a whole reply.
func Split(cues ...Cue) (utterances []pluginapi.Utterance) {
	var s splitter
	for _, cue := range cues {
		utterances = append(utterances, s.write(cue)...)
	}
	return append(utterances, s.flush()...)
}

// A splitter turns a stream of Markdown into utterances.
type splitter struct {
	partial  string // the first bytes of a character
	raw      window
	markup   markup
	plain    window
	sentence sentence
	language string // that of the last utterance
}

// write returns the utterances that a cue completes.
func (s *splitter) write(cue Cue) []pluginapi.Utterance {
	text := s.partial + cue.Spoken
	for utf8.FullRuneInString(text) {
		r, size := utf8.DecodeRuneInString(text)
		s.raw.chars = append(s.raw.chars, char{r, &cue})
		text = text[size:]
	}
	s.partial = text
	s.clean()
	return s.cut()
}

// pause returns a sentence that is waiting only to see whether more stops follow.
// They would not be heard, and the model may be slow to go on.
func (s *splitter) pause() []pluginapi.Utterance {
	if len(s.raw.chars) > 0 || !s.sentence.surelyEndsWith(s.plain.chars) {
		return nil
	}
	s.plain.ended = true
	defer func() { s.plain.ended = false }()
	return s.finish(s.cut())
}

// flush returns the remaining utterances, and readies s for another stream.
func (s *splitter) flush() []pluginapi.Utterance {
	s.partial, s.raw.ended, s.plain.ended = "", true, true
	rest := s.write(Cue{Spoken: "\n"})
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
		cue := s.raw.chars[0].cue
		s.raw.take(n)
		for _, r := range said {
			s.plain.chars = append(s.plain.chars, char{r, cue})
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
		if ends {
			done = s.finish(done)
		}
	}
	return done
}

// finish adds the sentence to done, if it holds anything to say.
func (s *splitter) finish(done []pluginapi.Utterance) []pluginapi.Utterance {
	text, cue := s.sentence.finish()
	if cue == nil {
		return done
	}
	s.language = cmp.Or(cue.Language, guessLanguage(text, s.language))
	return append(done, pluginapi.Utterance{Text: text, Expression: cue.Expression, Language: s.language})
}
