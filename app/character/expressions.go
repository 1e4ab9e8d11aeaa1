package character

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxExpressions is how many an import may bring, since the model is told of them all.
const MaxExpressions = 128

const maxExpressionName = 24

// Expressions lists the faces that the character has, sorted.
func (c Character) Expressions() []string { return slices.Sorted(maps.Keys(c.Portraits)) }

// ExpressionName turns a label into a name that a tag can hold, or "" if it has no letter or digit.
func ExpressionName(label string) string {
	return slug(label, "_", maxExpressionName, func(r rune) bool { return r == '_' || r == '-' })
}

// slug is a text's lower-case letters and digits, with joint in place of all else that is not kept.
func slug(text, joint string, most int, kept func(rune) bool) string {
	words := strings.FieldsFunc(norm.NFC.String(strings.ToLower(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Ll, unicode.Lo, unicode.Lm, unicode.Nd, unicode.Mc, unicode.Mn) && !kept(r) || unicode.Is(unicode.Variation_Selector, r)
	})
	runes := []rune(strings.Join(words, joint))
	if len(runes) > most {
		return strings.TrimRight(string(runes[:most]), joint)
	}
	return string(runes)
}
