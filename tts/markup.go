package tts

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

var htmlTag = regexp.MustCompile(`^(</?[a-zA-Z][\w-]*(\s+[\w-]+=.*)?\s*/?|<!--.*--)>$`)

// markup tells the words of a Markdown stream from its marks. A parser would
// need each paragraph whole, and speech cannot wait for that.
type markup struct {
	block
	midLine bool   // past the line's indentation and block marks
	silent  bool   // for the rest of the line
	last    rune   // the character before the window
	word    string // the end of the last word that was said
	target  int    // the brackets open in a link's target
	inURL   bool
	inCode  bool // between single backticks
}

// next reads n characters from w, and returns what is said in their place.
func (m *markup) next(w *window) (n int, said string) {
	r := w.at(0)
	switch {
	case r == '\n':
		*m = markup{block: m.block.next(m.midLine && !m.silent)}
		return 1, "\n"
	case m.silent:
		return 1, ""
	case m.thinking:
		if m.thinking = !w.has(0, endOfThought); m.thinking {
			return 1, ""
		}
		return len(endOfThought), "\n"
	case !m.begun && m.fence == 0:
		m.silent = m.begin(w)
		return 0, ""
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
	m.remember(w.at(n - 1))
	return n, said
}

func (m *markup) remember(r rune) {
	const longest = 12
	switch letter := func(r rune) bool { return inWord(r) || r == '\'' || r == '’' }; {
	case r == ' ':
	case !letter(r):
		m.word = ""
	case !letter(m.last):
		m.word = string(r)
	case len(m.word) < longest:
		m.word += string(r)
	}
	m.midLine, m.last = true, r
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
	case '＊':
		if end := w.skip(1, noneOf("＊")); w.at(end) == '＊' {
			return end + 1, " "
		}
		return 1, ""
	case '(', '（':
		if n := kaomoji(w); n > 0 {
			return n, " "
		}
	case '^':
		if n := w.skip(0, oneOf("^_")); n > 1 {
			return n, " "
		}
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
		if inWord(m.last) || w.at(1) != '[' {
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
		if w.at(1) == '[' {
			return w.skip(2, noneOf("]")), "" // the name of a link's target
		}
		return 1, ""
	case '<':
		if m.thinking = w.has(0, startOfThought); m.thinking {
			return len(startOfThought), "\n"
		}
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

// kaomoji returns the length of a face such as (^_^) at the start of w, or 0.
func kaomoji(w *window) int {
	const features = "^_´`・･ω∀▽≧≦°◕‿ДдツзεΦ＾；;><"
	end := w.skip(1, func(r rune) bool {
		return strings.ContainsRune(features+"oOTノﾉっ", r) || !isAlphanumeric(r) && r != ')' && r != '）'
	})
	if end > 3 && strings.ContainsRune(")）", w.at(end)) && strings.ContainsAny(w.text(1, end), features) {
		return end + 1
	}
	return 0
}
