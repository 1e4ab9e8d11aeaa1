package renderer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	openers    = "[【"
	longestTag = 40 // runes
)

// A Run is text that is said with one face.
type Run struct {
	Text       string
	Expression string // empty before the first tag
}

// A TagReader takes emotion tags, such as [happy], out of a streaming reply.
// An emotion that the character lacks counts as its nearest. Brackets around anything
// else are text, as are an index such as moods[happy], a link such as [happy](url), and
// anything in code.
type TagReader struct {
	Expressions []string

	expression string
	held       string // what may yet become a tag
	named      string // the expression, once held is a whole tag
	code       codeReader
	last       rune // the last rune passed on
	afterTag   bool
}

// Write returns the runs that the next piece of the reply completes. A tag
// starts a run as soon as the next rune shows that it is no link, even a run with
// no text yet.
func (t *TagReader) Write(piece string) []Run {
	var runs []Run
	var text strings.Builder
	tagged := false
	endRun := func() {
		if text.Len() > 0 || tagged {
			runs = append(runs, Run{text.String(), t.expression})
		}
		text.Reset()
	}
	pass := func(s string) {
		text.WriteString(s)
		t.last, _ = utf8.DecodeLastRuneInString(s)
		t.afterTag = false
	}
	for _, r := range piece {
		inCode := t.code.read(r)
		if t.named != "" && r != '(' {
			endRun()
			t.expression, t.held, t.afterTag, tagged = t.named, "", true, true
		}
		if t.named = ""; t.held != "" {
			if name, begun := t.match(r); begun {
				t.held, t.named = t.held+string(r), name
				continue
			}
			pass(t.held)
			t.held = ""
		}
		switch {
		case strings.ContainsRune(openers, r) && !inCode && (t.afterTag || !isIdentifier(t.last)):
			t.held = string(r)
		case t.afterTag && unicode.IsSpace(r) && (t.last == 0 || r == ' ' && unicode.IsSpace(t.last)):
		default:
			pass(string(r))
		}
	}
	endRun()
	return runs
}

// Flush ends the reply, and returns what was held back.
func (t *TagReader) Flush() []Run {
	held := Run{t.held, t.expression}
	if t.named != "" {
		held = Run{Expression: t.named}
	}
	holding := t.held != ""
	*t = TagReader{Expressions: t.Expressions, expression: held.Expression}
	if !holding {
		return nil
	}
	return []Run{held}
}

// match returns the expression that held and r are the tag of, or else whether they may
// yet become a tag.
func (t *TagReader) match(r rune) (name string, begun bool) {
	if r != ']' && r != '】' {
		inName := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-:/ ", r)
		return "", inName && utf8.RuneCountInString(t.held) < longestTag
	}
	word := strings.ToLower(strings.TrimLeft(t.held, openers+"/")) // some models close their tags
	if label, rest, _ := strings.Cut(word, ":"); label == "emotion" || label == "expression" || label == "face" {
		word = rest
	}
	// A character with one face is not offered tags, and a card's own, such as [Love], are text.
	if len(t.Expressions) < 2 && t.held != "["+word {
		return "", false
	}
	name = expressionFor(strings.TrimSpace(word), t.Expressions)
	return name, name != ""
}

func isIdentifier(r rune) bool {
	return r < utf8.RuneSelf && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}

// StripTags returns a whole reply without its emotion tags.
func StripTags(reply string, expressions []string) string {
	t := TagReader{Expressions: expressions}
	var text strings.Builder
	for _, run := range append(t.Write(reply), t.Flush()...) {
		text.WriteString(run.Text)
	}
	return strings.TrimRightFunc(text.String(), unicode.IsSpace)
}
