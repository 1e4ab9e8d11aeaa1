package tts

import (
	"regexp"
	"strings"
	"unicode"

	"tomo/pluginapi"
)

const (
	wideStops = "。！？｡"
	stops     = ".!?…‼⁉।؟۔" + wideStops
	closers   = `'’”»)）」』】》〉`
)

// A sentence that runs on is cut at ever worse places as it passes these sizes.
// They are in bytes, which track speaking time across scripts better than
// characters do.
const (
	cutAtComma = 200
	cutAtSpace = 400
	cutAnyway  = 800
)

var (
	// abbreviation matches the words whose dot ends no sentence: titles, initials
	// and the likes of "a.m" and "Ph.D".
	abbreviation = regexp.MustCompile(`^((?i:mrs?|ms|mx|dr|prof|st|mt|sr|sra|jr|mme|mlle|hr|fr|gen|lt|sgt|capt|rev|vs|cf|approx|bzw|ca|ggf|vgl)` +
		`|[\p{Lu}\p{Ll}]|(\pL{1,2}\.)+\pL{1,2})$`)
	// maybeAbbreviation matches those whose dot may end a sentence as well.
	maybeAbbreviation = regexp.MustCompile(`(?i)^(etc|usw|al|inc|ltd|co|corp|dept|ave|no|nr|fig|vol|pp|ch|min|max|sec|hrs|ft|oz|lbs?` +
		`|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$`)
	listNumber = regexp.MustCompile(`^\d{1,3}$`)
	// gap is what a silent emoji or URL leaves before punctuation.
	gap = regexp.MustCompile(` ([.,!?]+( |$)|[，` + wideStops + `])`)
)

// A sentence gathers plain text until it is worth saying.
type sentence struct {
	text       []byte
	expression string // that of the first word
	hasWords   bool
	quoted     bool // within straight quotes, which look the same at both ends
}

// next reports how many characters of w to add, and whether they end s.
func (s *sentence) next(w *window) (n int, ends bool) {
	r, size := w.at(0), len(s.text)
	switch {
	case r == '\n', size >= cutAnyway:
		return 1, true
	case strings.ContainsRune(stops, r):
		n = w.skip(0, oneOf(stops+closers))
		if s.quoted && w.at(n) == '"' {
			n = w.skip(n+1, oneOf(stops+closers))
		}
		return n, s.endsAt(w, n)
	case size >= cutAtComma && strings.ContainsRune(",;:，、；：", r):
		return 1, !unicode.IsDigit(w.at(1)) && (r > unicode.MaxASCII || w.at(1) == ' ')
	case size >= cutAtSpace && r == ' ':
		return 1, s.text[size-1] != '.' && !unicode.IsDigit(w.at(1))
	}
	return 1, false
}

// endsAt judges the n stops and closing marks at the start of w. It looks at the
// next word only when in doubt, since that means waiting for the model.
func (s *sentence) endsAt(w *window, n int) bool {
	marks := w.text(0, n)
	if strings.ContainsAny(marks, wideStops) {
		return true
	}
	if w.at(n) != ' ' {
		return isUnspaced(w.at(n)) && strings.ContainsAny(marks, "!?")
	}
	word := s.lastWord()
	switch {
	case marks == "." && (abbreviation.MatchString(word) || listNumber.Match(s.text)):
		return false
	case marks == "." && maybeAbbreviation.MatchString(word):
		first := w.at(w.skip(n, oneOf(" ")))
		return !unicode.IsLower(first) && !unicode.IsDigit(first)
	case n > 1 || marks == "…":
		return !unicode.IsLower(w.at(w.skip(n, oneOf(" "))))
	}
	return true
}

func (s *sentence) lastWord() string {
	text := string(s.text)
	rest := strings.TrimRightFunc(text, func(r rune) bool { return inWord(r) || strings.ContainsRune(".'’°", r) })
	return strings.TrimLeft(text[len(rest):], ".'’")
}

func (s *sentence) add(c char) {
	if c.r == ' ' && (len(s.text) == 0 || s.text[len(s.text)-1] == ' ') {
		return
	}
	if !s.hasWords && isAlphanumeric(c.r) {
		s.hasWords, s.expression = true, c.expression
	}
	s.quoted = c.r != '\n' && s.quoted != (c.r == '"')
	s.text = append(s.text, string(c.r)...)
}

// finish empties s, and reports whether it held anything to say.
func (s *sentence) finish() (pluginapi.Utterance, bool) {
	text := gap.ReplaceAllString(strings.TrimSpace(string(s.text)), "$1")
	u, ok := pluginapi.Utterance{Text: text, Expression: s.expression}, s.hasWords
	*s = sentence{quoted: s.quoted}
	return u, ok
}
