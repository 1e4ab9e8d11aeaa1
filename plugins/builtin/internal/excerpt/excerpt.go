// Package excerpt shortens text, and never splits a character. It imports only the
// standard library.
package excerpt

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Start returns at most limit bytes of a text, which need not be UTF-8.
func Start(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := limit
	for end > 0 && end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// Part returns the bounds of at most length bytes of a text from an offset. It ends at a
// line's end if one is near.
func Part(text string, offset, length int) (start, end int) {
	start = len(Start(text, offset))
	end = len(Start(text, start+length))
	if line := strings.LastIndexByte(text[start:end], '\n'); end < len(text) && line > length*3/4 {
		end = start + line + 1
	}
	return start, end
}

// Words returns a text as valid UTF-8 on one line, with a single space for each run of
// spaces and control characters.
func Words(text string) string {
	gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), gap), " ")
}

// sparseness is how many bytes of a text are read for each character that is wanted.
const sparseness = 64

// Line is [Words] in at most so many characters, of which the last is "…" if any are left out.
func Line(text string, most int) string {
	text = Words(Start(text, sparseness*most))
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most-1]) + "…"
}
