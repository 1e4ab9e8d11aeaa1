package tts

import (
	"regexp"
	"strings"
)

// site matches a host with no scheme, which counts as an address if a path follows.
var site = regexp.MustCompile(`(?i)^[\w.-]+\.(com|org|net|edu|gov|io|dev|app|ai|co|me|be|cn|jp|de|uk)$`)

// isURL reports whether an address starts at i.
func isURL(w *window, i int) bool {
	if !isHostLetter(w.at(i)) {
		return false
	}
	scheme := w.skip(i, func(r rune) bool { return isHostLetter(r) && r != '.' && r != '-' })
	switch name := strings.ToLower(w.text(i, scheme)); {
	case name == "":
		return false
	case w.has(scheme, "://"), name == "www" && w.at(scheme) == '.', name == "mailto" && w.at(scheme) == ':':
		return true
	}
	host := w.skip(scheme, isHostLetter)
	return w.at(host) == '/' && site.MatchString(w.text(i, host))
}

func isHostLetter(r rune) bool { return r < 0x80 && (isAlphanumeric(r) || r == '.' || r == '-') }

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
