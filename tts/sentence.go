package tts

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	wideStops = "。！？｡"
	stops     = ".!?…‼⁉।؟۔" + wideStops
	closers   = `'’”»)）」』】》〉〕］`
	// The marks that open a quotation or an aside, and those that close each. Some do both.
	opening, closing = `"“„‚«»(（「『【《〈`, `"”“‘»«)）」』】》〉`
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
	abbreviation = regexp.MustCompile(`^((?i:mrs?|ms|mx|dr|prof|st|mt|sr|sra|jr|mme|mlle|hr|fr|gen|lt|sgt|capt|rev|vs|cf|approx|bzw|ca|ggf|vgl|mio|mrd|evtl|inkl|exkl|zzgl|bspw|sog|bzgl|geb|dipl|ing|gov|sen|col|hon|pres|messrs|dra|ste|ee|mmes|avda|ул|проф)` +
		`|[\p{Lu}\p{Ll}]|(\pL{1,2}\.)+\pL{1,2})$`)
	// maybeAbbreviation matches those whose dot may end a sentence as well.
	maybeAbbreviation = regexp.MustCompile(`(?i)^(etc|usw|al|inc|ltd|co|corp|dept|ave|no|nr|fig|vol|ch|min|max|sec|hrs|ft|oz|lbs?|tbsp|tsp|sq|rd|blvd|apt|est|ed|pp|tel|str|abs|abb|kap|std|jh|chr|mon|tues?|thurs?|fri` +
		`|jan|feb|mar|apr|jun|jul|aug|sept?|o[ck]t|nov|de[cz]` +
		`|ex|chap|env|av|bd|ecc|pag|uds?|uu|pág|núm|aprox|avg|esp|incl|misc|qty|yrs?|pkg|gal|doz|см|рис|табл|стр|руб|тыс|др|гг)$`)
	listNumber = regexp.MustCompile(`^\d{1,3}$`)
	// ordinal matches the end of a German "am 3" or "ihr 18", whose dot makes it "third".
	ordinal = regexp.MustCompile(`(?i)(^|\PL)(am|im|vom|zum|zur|beim|ab|bis|seit|de[mnrs]|die|das|(jede|[dms]eine?|ihre?|unsere?)[mnrs]?) \d{1,3}$`)
	month   = regexp.MustCompile(`^(Januar|Jänner|Februar|März|April|Mai|Ju[nl]i|August|September|Oktober|November|Dezember)$`)
	// gap is what a silent emoji or URL leaves before punctuation.
	gap = regexp.MustCompile(` ([.,!?]+( |$)|[，` + wideStops + `])`)
)

// A sentence gathers plain text until it is worth saying.
type sentence struct {
	text    []byte
	cue     *Cue   // that of the first word; nil until there is one
	awaited []rune // what closes the quotations that are open on this line, innermost last
}

// next reports how many characters of w to add, and whether they end s.
func (s *sentence) next(w *window) (n int, ends bool) {
	r, size := w.at(0), len(s.text)
	switch {
	case r == '\n', size >= cutAnyway:
		return 1, true
	case strings.ContainsRune(stops, r):
		n = s.marks(w)
		return n, s.endsAt(w, n)
	case r == '．':
		return 1, size > 0 && isUnspaced(s.last())
	case size >= cutAtComma && strings.ContainsRune(",;:，、；：", r):
		return 1, !unicode.IsDigit(w.at(1)) && (r > unicode.MaxASCII || w.at(1) == ' ')
	case size >= cutAtSpace && r == ' ':
		return 1, s.text[size-1] != '.' && !unicode.IsDigit(w.at(1))
	}
	return 1, false
}

// marks counts the stops and closing marks at the start of w.
func (s *sentence) marks(w *window) (n int) {
	for open := s.awaited; ; n++ {
		switch r := w.at(n); {
		case len(open) > 0 && r == open[len(open)-1]:
			open = open[:len(open)-1]
		case len(open) > 0 && r == ' ' && open[len(open)-1] == '»' && w.at(n+1) == '»': // as the French space it
		case !strings.ContainsRune(stops+closers, r):
			return n
		}
	}
}

// surelyEndsWith reports whether chars are stops that end s whatever follows them.
func (s *sentence) surelyEndsWith(chars []char) bool {
	return len(chars) > 0 && len(s.awaited) == 0 && isAlphanumeric(s.last()) &&
		!slices.ContainsFunc(chars, func(c char) bool { return !strings.ContainsRune("!?"+wideStops, c.r) })
}

// endsAt judges the n stops and closing marks at the start of w. It looks at the
// next word only when in doubt, since that means waiting for the model.
func (s *sentence) endsAt(w *window, n int) bool {
	marks := w.text(0, n)
	if strings.ContainsAny(marks, wideStops) {
		return true
	}
	if w.at(n) != ' ' {
		return isUnspaced(w.at(n)) && (strings.ContainsAny(marks, "!?") || marks == "." && isUnspaced(s.last()))
	}
	following := func() int { return w.skip(n, oneOf(" ")) }
	switch word := s.lastWord(); {
	case marks != ".":
		return n == 1 && marks != "…" || !unicode.IsLower(w.at(following()))
	case abbreviation.MatchString(word), listNumber.Match(s.text), ordinal.Match(s.text) && !bytes.HasSuffix(s.text, []byte("I am "+word)):
		return false
	case maybeAbbreviation.MatchString(word):
		first := w.at(following())
		return !unicode.IsLower(first) && !unicode.IsDigit(first)
	case listNumber.MatchString(word):
		next := following()
		return !unicode.IsLower(w.at(next)) && !month.MatchString(w.text(next, w.skip(next, inWord)))
	}
	return true
}

func (s *sentence) last() rune {
	r, _ := utf8.DecodeLastRune(s.text)
	return r
}

func (s *sentence) lastWord() string {
	text := string(s.text)
	rest := strings.TrimRightFunc(text, func(r rune) bool { return inWord(r) || strings.ContainsRune(".'’°", r) })
	return strings.TrimLeft(text[len(rest):], ".'’")
}

func (s *sentence) add(c char) {
	s.nest(c.r)
	// Stops at the start are left over from the sentence before.
	if len(s.text) == 0 && strings.ContainsRune(" !?”）」』"+wideStops, c.r) || c.r == ' ' && s.last() == ' ' {
		return
	}
	if s.cue == nil && isAlphanumeric(c.r) {
		s.cue = c.cue
	}
	s.text = utf8.AppendRune(s.text, c.r)
}

// nest keeps track of the open quotations.
func (s *sentence) nest(r rune) {
	const deepest = 8
	switch depth := len(s.awaited); {
	case r == '\n':
		s.awaited = nil
	case depth > 0 && r == s.awaited[depth-1]:
		s.awaited = s.awaited[:depth-1]
	case depth < deepest && strings.ContainsRune(opening, r) && (r != '"' || !unicode.IsDigit(s.last())): // 27" is inches
		s.awaited = append(s.awaited, []rune(closing)[slices.Index([]rune(opening), r)])
	}
}

// finish empties s, and returns its text and its cue.
func (s *sentence) finish() (string, *Cue) {
	text, cue := gap.ReplaceAllString(strings.TrimSpace(string(s.text)), "$1"), s.cue
	*s = sentence{awaited: s.awaited}
	return text, cue
}
