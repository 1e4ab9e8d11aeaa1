package systemvoice

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"unicode"
)

// A phrase is text that one voice can read.
type phrase struct {
	text     string
	language string // an ISO 639-1 code
	latin    bool   // the script says little about the language, so the user's default voice is best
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

// newPhrase picks a language by the main script of text, preferring the user's.
// It reports false if nothing readable is there.
func newPhrase(text, preferred string) (phrase, bool) {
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
	p := phrase{text: text, language: languages[0], latin: main.letters == unicode.Latin}
	switch {
	case strings.ContainsFunc(text, isKana):
		p.language = "ja"
	case slices.Contains(languages, preferred):
		p.language = preferred
	}
	return p, strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// userLanguage returns the language of the locale, where the environment has one.
func userLanguage() string {
	language, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), "_")
	return language
}
