package renderer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Run is text that is said with one face.
type Run struct {
	Text       string
	Expression string // empty before the first tag
}

// A TagReader takes emotion tags, such as [happy], out of a streaming reply.
// Brackets around anything else are text, as is an index such as moods[happy].
type TagReader struct {
	Expressions []string

	expression string
	held       string // what may yet become a tag
	last       rune   // the last rune passed on
	afterTag   bool
}

// Write returns the runs that the next piece of the reply completes. A tag
// starts a run at once, even one with no text yet.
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
		if t.held != "" {
			switch name, begun := t.match(t.held + string(r)); {
			case name != "":
				endRun()
				t.expression, t.held, t.afterTag, tagged = name, "", true, true
				continue
			case begun:
				t.held += string(r)
				continue
			}
			pass(t.held)
			t.held = ""
		}
		switch {
		case r == '[' && (t.afterTag || !isIdentifier(t.last)):
			t.held = "["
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
	t.held, t.last, t.afterTag = "", 0, false
	if held.Text == "" {
		return nil
	}
	return []Run{held}
}

// match returns the expression that candidate is the tag of, or else whether it
// is the start of a tag.
func (t *TagReader) match(candidate string) (name string, begun bool) {
	inner := strings.ToLower(candidate[1:])
	if name, closed := strings.CutSuffix(inner, "]"); closed && slices.Contains(t.Expressions, name) {
		return name, true
	}
	return "", slices.ContainsFunc(t.Expressions, func(e string) bool { return strings.HasPrefix(e, inner) })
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
