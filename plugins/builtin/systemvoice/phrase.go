package systemvoice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jeandeaual/go-locale"
)

// A phrase is text that one voice can read.
type phrase struct {
	text     string
	language string // an ISO 639-1 code
	usual    bool   // it is, or may be, the user's own language, for which their default voice is best
	speaker  string // one of the engine's, if the user or the character has chosen
	speed    float64
}

// wordsPerMinute is the pace as espeak-ng and say take it.
func (p phrase) wordsPerMinute() string {
	const usual = 175
	return strconv.Itoa(int(usual * p.speed))
}

// A script is a way of writing.
type script struct {
	letters   *unicode.RangeTable
	weight    int    // how many Latin letters one of them is worth
	languages string // those written in it, the likeliest first
}

func scripts() []script {
	return []script{
		{unicode.Latin, 1, "en af ca cs cy da de es et eu fi fr ga hr hu id is it lt lv ms nb nl pl pt ro sk sl sq sv sw tr vi"},
		{unicode.Han, 4, "zh ja"},
		{unicode.Hangul, 3, "ko"},
		{unicode.Cyrillic, 1, "ru uk be bg kk mk sr"},
		{unicode.Greek, 1, "el"},
		{unicode.Arabic, 1, "ar fa ur"},
		{unicode.Hebrew, 1, "he"},
		{unicode.Devanagari, 1, "hi mr ne"},
		{unicode.Bengali, 1, "bn"},
		{unicode.Tamil, 1, "ta"},
		{unicode.Telugu, 1, "te"},
		{unicode.Thai, 1, "th"},
		{unicode.Armenian, 1, "hy"},
		{unicode.Georgian, 1, "ka"},
	}
}

// has counts kana with Han, as Japanese mixes them within a word.
func (s script) has(r rune) bool {
	return unicode.Is(s.letters, r) || s.letters == unicode.Han && (isKana(r) || r == 'ー')
}

func isKana(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }

func (s script) share(text string) (n int) {
	for _, r := range text {
		if s.has(r) {
			n += s.weight
		}
	}
	return n
}

// newPhrase picks a language by the main script of text, preferring the one that
// the host names, and then the user's. It reports false if nothing readable is there.
func newPhrase(text, named, users string) (phrase, bool) {
	main := slices.MaxFunc(scripts(), func(a, b script) int { return cmp.Compare(a.share(text), b.share(text)) })
	// Every voice manages Latin words and a Greek symbol, but would spell out
	// the letters of any other script.
	text = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) && !main.has(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Common) {
			return ' '
		}
		return r
	}, text)

	languages := strings.Fields(main.languages)
	p := phrase{text: text, language: languages[0], usual: main.letters == unicode.Latin}
	switch {
	case strings.ContainsFunc(text, isKana):
		p.language, p.usual = "ja", false
	case slices.Contains(languages, named):
		p.language, p.usual = named, p.usual && named == users
	case slices.Contains(languages, users):
		p.language = users
	}
	return p, strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// userLanguage returns that of the system's locale.
func userLanguage() string {
	language, _ := locale.GetLanguage() // a system may have none set
	return language
}
