package tts

import (
	"regexp"
	"strings"
	"unicode"
)

// Single asterisks mark an action, but also a word that the sentence cannot do without.
var (
	// stressed matches such words: "I do *not* agree" must keep its "not".
	stressed = regexp.MustCompile(`(?i)^(not|no|never|cannot|\w+n['’]t|really|very|so|too|is|are|do|you|nicht|nie|keine?[mnrs]?|sehr)$`)
	// unfinished matches what comes before the others, as in "That is *wonderful*."
	unfinished = regexp.MustCompile(`(?i)^(an?|the|my|your|is|are|was|were|be|very|of|to|\w+['’](s|re|m)|ist|eine?|sehr)$`)
	// gesture matches what is an action even there: several words, or a verb such as "nods".
	gesture = regexp.MustCompile(`(?i) |[^su]s$|^(sigh|cough|yawn|gasp|sniff|gulp|ahem|smile|grin|smirk|laugh|giggle|chuckle|wink|blush|nod|shrug|wave|hug|kiss|pout|sob|hic|pant|pause|purr|seufzt|lacht|grinst|lächelt|zwinkert|nickt|kichert)$`)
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
			if words := w.text(1, stars); stressed.MatchString(words) || !gesture.MatchString(words) && m.needs(w, words, end) {
				return end, words
			}
			return end, " "
		}
	}
	return 1, ""
}

// needs reports whether the sentence has a gap without a word, which ends at end: it is
// unfinished before it, or runs on both sides of it, as in "I *love* it".
func (m *markup) needs(w *window, word string, end int) bool {
	return unfinished.MatchString(m.word) || m.word != "" && !strings.HasSuffix(word, "ing") && w.at(end) == ' ' && unicode.IsLower(w.at(end+1))
}
