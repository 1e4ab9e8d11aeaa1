package tts

import (
	"fmt"
	"strings"
	"unicode"
)

const (
	openTag, closeTag = "<say>", "</say>"
	// untaggedTrial is how many bytes of a reply may show that it needs no subtitles.
	untaggedTrial = 400
)

// Undetermined is the Language of [Subtitles] whose spoken lines may be in any.
const Undetermined = "und"

// SubtitleProtocol tells a model how to speak a language under subtitles. It is
// empty if the language is.
func SubtitleProtocol(language string) string {
	if language = LanguageCode(language); language == "" {
		return ""
	}
	return fmt.Sprintf("You speak %[1]s aloud, under subtitles. Write each sentence twice: first in %[1]s between %[2]s and %[3]s, "+
		"which is heard and not shown, then in the user's language, which is shown and not heard. "+
		"Like this: %[2]sthe sentence in %[1]s%[3]s its translation. Write code, tables and links once, outside the tags. "+
		"If the user writes in %[1]s, use no such tags.", languageName(language), openTag, closeTag)
}

// HasSubtitles reports whether a whole reply has a spoken line.
func HasSubtitles(reply string) bool { return strings.Contains(reply, closeTag) }

// A Cue is a piece of a reply: what is seen of it, and what is heard.
type Cue struct {
	Shown, Spoken string
	Expression    string
	Language      string // of what is spoken, if that is known
}

// Subtitles parts a streaming reply into its spoken lines and the text under them.
// A reply with no spoken line is both shown and spoken, and so is one with nothing
// else, so a model that ignores the protocol loses nothing.
type Subtitles struct {
	// Language is that of the spoken lines. If it is empty, all text passes as it is.
	Language string

	cues       []Cue
	expression string
	held       string // what may yet become a tag
	inCode     bool
	inLine     bool // between the tags
	afterTag   bool
	last       rune // the last that was shown
	lastSpoken rune

	tagged   bool            // there has been a spoken line
	plain    bool            // the reply is in Language itself, and is spoken as it comes
	unspoken []Cue           // text that is spoken in the end, unless it proves to be a subtitle
	unshown  strings.Builder // the spoken lines, while there is nothing else to show
}

// Write returns the cues that the next piece of the reply completes.
func (s *Subtitles) Write(text, expression string) []Cue {
	if s.Language == "" {
		return []Cue{{Shown: text, Spoken: text, Expression: expression}}
	}
	s.cues, s.expression = []Cue{{Expression: expression}}, expression
	for _, r := range text {
		s.read(r)
	}
	if !s.tagged && !s.plain && s.needsNone() {
		s.plain, s.cues, s.unspoken = true, append(s.cues, s.unspoken...), nil
	}
	return s.cues
}

// Flush ends the reply, and returns what was held back.
func (s *Subtitles) Flush() []Cue {
	s.cues = nil
	if len(s.held) < len("<sa") { // a longer one is a tag that was cut off
		s.pass(s.held)
	}
	cues := append(s.cues, s.unspoken...)
	if s.last == 0 && s.unshown.Len() > 0 {
		cues = append(cues, Cue{Shown: strings.TrimSpace(s.unshown.String()), Expression: s.expression})
	}
	*s = Subtitles{Language: s.Language}
	return cues
}

func (s *Subtitles) read(r rune) {
	if s.held == "" && (r != '<' || s.inCode) {
		s.pass(string(r))
		return
	}
	switch candidate := strings.ToLower(s.held + string(r)); {
	case candidate == openTag, candidate == closeTag:
		s.endLine()
		s.held, s.afterTag, s.inLine = "", true, candidate == openTag
		s.tagged, s.plain, s.unspoken = true, false, nil
	case strings.HasPrefix(openTag, candidate), strings.HasPrefix(closeTag, candidate):
		s.held += string(r)
	default:
		text := s.held
		s.held = ""
		s.pass(text)
		s.read(r)
	}
}

func (s *Subtitles) pass(text string) {
	for _, r := range text {
		switch {
		case s.inLine && r == '\n' && s.lastSpoken == '\n':
			s.endLine() // a line that is never closed ends with its paragraph
			s.afterTag = true
		case s.inLine:
			s.speak(r)
		case s.afterTag && unicode.IsSpace(r) && (s.last == 0 || unicode.IsSpace(s.last)):
		default:
			s.show(r)
		}
	}
}

func (s *Subtitles) endLine() {
	if s.inLine {
		s.speak('\n')
	}
	s.inLine, s.lastSpoken = false, 0
}

func (s *Subtitles) speak(r rune) {
	cue := Cue{Spoken: string(r), Expression: s.expression}
	if s.Language != Undetermined {
		cue.Language = s.Language
	}
	s.cues = extend(s.cues, cue)
	if s.lastSpoken = r; s.last == 0 {
		s.unshown.WriteRune(r)
	}
}

func (s *Subtitles) show(r rune) {
	s.last, s.afterTag, s.inCode = r, false, s.inCode != (r == '`')
	cue := Cue{Shown: string(r), Expression: s.expression}
	if s.plain {
		cue.Spoken = cue.Shown
	} else if !s.tagged {
		s.unspoken = extend(s.unspoken, Cue{Spoken: cue.Shown, Expression: s.expression})
	}
	s.cues = extend(s.cues, cue)
}

// needsNone reports whether the reply has begun in the spoken language.
func (s *Subtitles) needsNone() bool {
	var opening splitter
	size := 0
	for _, cue := range s.unspoken {
		if size += len(cue.Spoken); size > untaggedTrial {
			break
		}
		for _, u := range opening.write(cue) {
			if u.Language != "" {
				return u.Language == s.Language
			}
		}
	}
	return false
}

// extend adds a cue, to the last one if they are alike and that is short.
func extend(cues []Cue, next Cue) []Cue {
	const short = 256 // so that joining costs little
	if len(cues) > 0 {
		if last := &cues[len(cues)-1]; last.Expression == next.Expression && last.Language == next.Language && len(last.Shown)+len(last.Spoken) < short {
			last.Shown, last.Spoken = last.Shown+next.Shown, last.Spoken+next.Spoken
			return cues
		}
	}
	return append(cues, next)
}
