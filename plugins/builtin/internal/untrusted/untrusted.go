// Package untrusted marks and bounds text from the web.
package untrusted

import (
	"strings"
	"unicode/utf8"

	"tomo/pluginapi"
)

// Mark marks text from the web.
func Mark(text string) string { return pluginapi.Untrusted("the web", text) }

// Visible is [pluginapi.Visible].
func Visible(text string) string { return pluginapi.Visible(text) }

// OneLine joins the words of a text, and cuts it after limit bytes.
func OneLine(text string, limit int) string {
	text = strings.Join(strings.Fields(text[:RuneStart(text, 64*limit)]), " ")
	if len(text) > limit {
		return text[:RuneStart(text, limit)] + "…"
	}
	return text
}

// Part returns the bounds of at most length bytes of a text from an offset. It ends at a
// line's end if one is near.
func Part(text string, offset, length int) (start, end int) {
	start = RuneStart(text, offset)
	end = RuneStart(text, start+length)
	if line := strings.LastIndexByte(text[start:end], '\n'); end < len(text) && line > length*3/4 {
		end = start + line + 1
	}
	return start, end
}

// RuneStart returns the last place at or before i where text can be cut.
func RuneStart(text string, i int) int {
	if i >= len(text) {
		return len(text)
	}
	for i > 0 && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}
