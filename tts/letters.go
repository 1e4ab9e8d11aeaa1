package tts

import (
	"strings"
	"unicode"
)

func oneOf(set string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(set, r) }
}

func noneOf(set string) func(rune) bool {
	return func(r rune) bool { return !strings.ContainsRune(set, r) }
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isUnspaced reports whether r is of a script that puts no space between words.
func isUnspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// inWord reports whether r joins its neighbours into one word.
func inWord(r rune) bool { return isAlphanumeric(r) && !isUnspaced(r) }

// isPicture reports whether r is an emoji or a like sign, which a voice would
// describe instead of read.
func isPicture(r rune) bool {
	const skinTones, arrows = "🏻🏼🏽🏾🏿", "←→↔⇒⤴⤵"
	unit := strings.ContainsRune("°℃℉№", r) || '㎀' <= r && r <= '㏟'
	return unicode.Is(unicode.So, r) && !unit ||
		strings.ContainsRune(skinTones+arrows+"ℹ◻◼◽◾〰〽•", r)
}

// isInvisible reports whether r only steers how other characters are drawn.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Me, unicode.Variation_Selector)
}
