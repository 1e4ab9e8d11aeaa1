package lore

import (
	"regexp"
	"strings"
)

// A key is a word, a phrase or a pattern that calls up an entry.
type key struct {
	text    string
	exact   bool // letter case counts
	word    bool // it may not be part of a longer word
	pattern *regexp.Regexp
}

// A passage is text that keys are sought in.
type passage struct{ text, lower string }

func newPassage(text string) passage {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	return passage{text, strings.ToLower(text)}
}

var (
	slashed    = regexp.MustCompile(`^/(?s:(.+))/([gimsuy]*)$`)
	codeEscape = regexp.MustCompile(`\\u\{?([[:xdigit:]]{4,6}\}|[[:xdigit:]]{4})`)
)

// parseKey reports false for an empty key, and for a pattern that Go's syntax lacks.
func parseKey(text string, exact, wholeWords bool) (k key, ok bool) {
	const maxPattern = 500
	text = strings.TrimSpace(text)
	if parts := slashed.FindStringSubmatch(text); parts != nil {
		source := codeEscape.ReplaceAllStringFunc(parts[1], func(escape string) string { return `\x{` + strings.Trim(escape[2:], "{}") + "}" })
		for _, flag := range "ims" {
			if strings.ContainsRune(parts[2], flag) {
				source = "(?" + string(flag) + ")" + source
			}
		}
		if len(text) <= maxPattern {
			k.pattern, _ = regexp.Compile(source)
		}
		return k, k.pattern != nil
	}
	if plain := newPassage(text); exact {
		text = plain.text
	} else {
		text = plain.lower
	}
	return key{text: text, exact: exact, word: wholeWords && !strings.Contains(text, " ")}, text != ""
}

func (k key) in(passages ...passage) bool {
	for _, p := range passages {
		switch {
		case k.pattern != nil:
			if k.pattern.MatchString(p.text) {
				return true
			}
		case k.exact && k.occurs(p.text), !k.exact && k.occurs(p.lower):
			return true
		}
	}
	return false
}

func (k key) occurs(text string) bool {
	// Only ASCII joins words, so that a key is found in writing that has no spaces.
	joins := func(text string, i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || '0' <= text[i] && text[i] <= '9' || 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z')
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], k.text)
		if i < 0 {
			return false
		}
		from += i
		last := from + len(k.text) - 1
		if glued := joins(text, from-1) && joins(text, from) || joins(text, last) && joins(text, last+1); !k.word || !glued {
			return true
		}
	}
}
