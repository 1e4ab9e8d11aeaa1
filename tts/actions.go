package tts

import (
	"regexp"
	"unicode"
)

// Single asterisks mark an action, but also a word that the sentence cannot do without.
var (
	// stressed matches such words: "I do *not* agree" must keep its "not".
	stressed = regexp.MustCompile(`(?i)^(not|no|never|cannot|\w+n['’]t|really|very|so|too|is|are|do|you|nicht|nie|keine?[mnrs]?|sehr)$`)
	// unfinished matches what comes before the others, as in "That is *wonderful*."
	unfinished = regexp.MustCompile(`(?i)^(an?|the|my|your|is|are|was|were|be|very|of|to|\w+['’](s|re|m)|ist|eine?|sehr)$`)
	// gesture matches what is an action even there: several words, or a verb such as "nods".
	gesture = regexp.MustCompile(`(?i) |[^su]s$|^(sigh|cough|yawn|gasp|sniff|gulp|ahem|seufzt|lacht|grinst|lächelt)$`)
)

// asterisks reads bold marks, a times sign or a whole *action*.
func (m *markup) asterisks(w *window) (n int, said string) {
	if n = w.skip(0, oneOf("*")); n > 1 {
		return n, ""
	}
	after := w.at(1)
	if m.last == ' ' && after == ' ' || unicode.IsDigit(m.last) && unicode.IsDigit(after) {
		return 1, "*"
	}
	if inWord(m.last) || unicode.IsSpace(after) {
		return 1, ""
	}
	// Pairs of asterisks are bold words within the action, and do not close it.
	for end := 1; w.at(end) != '\n'; {
		stars := w.skip(end, noneOf("*"))
		end = w.skip(stars, oneOf("*"))
		if (end-stars)%2 == 1 && w.at(stars-1) != ' ' {
			if words := w.text(1, stars); stressed.MatchString(words) || unfinished.MatchString(m.word) && !gesture.MatchString(words) {
				return end, words
			}
			return end, " "
		}
	}
	return 1, ""
}
