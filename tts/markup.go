package tts

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

var (
	htmlTag = regexp.MustCompile(`^</?[a-zA-Z][\w-]*(\s+[\w-]+=.*)?\s*/?>$`)
	// stressed words are emphasis, not actions: "I do *not* agree" must keep its "not".
	stressed = regexp.MustCompile(`(?i)^(not|no|never|cannot|\w+n['’]t|really|very|so|too|is|are|do|you)$`)
)

// markup tells the words of a Markdown stream from its marks. A parser would
// need each paragraph whole, and speech cannot wait for that.
type markup struct {
	midLine bool // past the line's indentation and block marks
	last    rune // the character before the window
	fence   int  // the length of the fence around the current code block
	target  int  // the brackets open in a link's target
	inURL   bool
	inCode  bool // between single backticks
}

// next reads n characters from w, and returns what is said in their place.
func (m *markup) next(w *window) (n int, said string) {
	r := w.at(0)
	switch {
	case r == '\n':
		*m = markup{fence: m.fence}
		return 1, "\n"
	case !m.midLine && (unicode.IsSpace(r) || isBlockMark(w)):
		return w.skip(1, oneOf("#")), ""
	case m.inURL && m.continuesURL(w):
		n = 1
	case r == '`' || r == '~' && !m.midLine:
		n, said = m.code(w)
	case m.fence > 0:
		n = 1
	case m.target > 0:
		n = 1
		m.target += strings.Count(string(r), "(") - strings.Count(string(r), ")")
	default:
		m.inURL = false
		n, said = m.inline(w)
	}
	m.midLine, m.last = true, w.at(n-1)
	return n, said
}

// isBlockMark reports whether w starts with the mark of a quote, a heading or a
// bullet. A list's numbers are not marks: they are worth hearing.
func isBlockMark(w *window) bool {
	switch w.at(0) {
	case '>':
		return true
	case '#':
		return w.at(w.skip(0, oneOf("#"))) == ' '
	case '-', '+', '*':
		return w.at(1) == ' '
	}
	return false
}

// code reads a run of backticks or tildes. Models open and close fences in the
// middle of a line too.
func (m *markup) code(w *window) (n int, said string) {
	m.inURL = false
	n = w.skip(0, oneOf(string(w.at(0))))
	switch {
	case m.fence > 0:
		if n >= m.fence && unicode.IsSpace(w.at(n)) {
			m.fence = 0
		}
	case n >= 3 && (!m.midLine || w.at(n) != ' '):
		m.fence = n
		return n, "\n"
	case n < 3 && w.at(0) == '`':
		m.inCode = !m.inCode
	}
	return n, ""
}

func (m *markup) inline(w *window) (n int, said string) {
	switch r := w.at(0); {
	case !inWord(m.last) && isURL(w, 0), r == '<' && isURL(w, 1):
		m.inURL = true
		return 1, ""
	case unicode.IsSpace(r), isPicture(r), r == '|':
		return 1, " "
	case isInvisible(r):
		return 1, ""
	case r == '_' && inWord(m.last) && inWord(w.at(1)):
		return 1, " "
	case m.inCode:
		return 1, string(r)
	}
	return m.punctuation(w)
}

func (m *markup) punctuation(w *window) (n int, said string) {
	switch w.at(0) {
	case '*':
		return m.asterisks(w)
	case '_':
		return 1, ""
	case '~', '～':
		if m.last == '~' || !unicode.IsDigit(w.at(1)) {
			return 1, ""
		}
	case '\\':
		if strings.ContainsRune("*_`#[]()", w.at(1)) {
			return 2, ""
		}
	case '!':
		if w.at(1) != '[' {
			break
		}
		if end := w.skip(2, noneOf("]")); w.has(end, "](") {
			return end, "" // an image's description
		}
	case '[':
		if w.at(1) == '^' || !m.midLine && (w.has(1, "x]") || w.has(1, " ]")) {
			return w.skip(1, noneOf("]")), "" // a footnote or a tick box
		}
		return 1, ""
	case ']':
		if w.at(1) == '(' {
			m.target = 1
			return 2, ""
		}
		return 1, ""
	case '<':
		if end := w.skip(1, noneOf(">")) + 1; htmlTag.MatchString(w.text(0, end)) {
			return end, " "
		}
	case '&':
		if end := w.skip(1, inWord); w.at(end) == ';' {
			return end + 1, html.UnescapeString(w.text(0, end+1))
		}
	}
	return 1, string(w.at(0))
}

// asterisks reads bold marks, a times sign or a whole *action*.
func (m *markup) asterisks(w *window) (n int, said string) {
	if n = w.skip(0, oneOf("*")); n > 1 {
		return n, ""
	}
	after := w.at(1)
	if m.last == ' ' && after == ' ' || unicode.IsDigit(m.last) && unicode.IsDigit(after) {
		return 1, "*"
	}
	if inWord(m.last) || unicode.IsSpace(after) {
		return 1, ""
	}
	// Pairs of asterisks are bold words within the action, and do not close it.
	for end := 1; w.at(end) != '\n'; {
		stars := w.skip(end, noneOf("*"))
		end = w.skip(stars, oneOf("*"))
		if (end-stars)%2 == 1 && w.at(stars-1) != ' ' {
			if words := w.text(1, stars); stressed.MatchString(words) {
				return end, words
			}
			return end, " "
		}
	}
	return 1, ""
}

func isURL(w *window, i int) bool {
	scheme := w.skip(i, func(r rune) bool { return 'a' <= r && r <= 'z' })
	return scheme > i && w.has(scheme, "://") || w.has(i, "www.")
}

// continuesURL leaves the punctuation after a URL to the sentence, and likewise
// Chinese or Japanese that follows it with no space.
func (m *markup) continuesURL(w *window) bool {
	r := w.at(w.skip(0, oneOf(`.,;:!?)]'"*`+"`")))
	if isUnspaced(r) {
		return r == w.at(0) && (m.last == '/' || m.last == '=' || isUnspaced(m.last))
	}
	if w.has(0, "](") {
		return false
	}
	return isAlphanumeric(r) || r > ' ' && r <= '~'
}
