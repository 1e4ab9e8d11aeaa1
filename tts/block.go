package tts

import "unicode"

// Providers take a model's reasoning out of its reply, but a text may come from elsewhere.
const startOfThought, endOfThought = "<think>", "</think>"

// A block is what markup carries from one line to the next.
type block struct {
	begun     bool // the start of the line has been judged
	fence     int  // the length of the fence around the current code block
	thinking  bool
	inList    bool
	paragraph bool // the line before had text, so an indented one goes on with it
}

func (b block) next(hadText bool) block {
	b.begun, b.paragraph = false, hadText
	return b
}

// begin judges the start of a line, and reports whether all of it is silent: indented
// code, or the target of a link.
func (b *block) begin(w *window) (silent bool) {
	b.begun = true
	switch r := w.at(0); {
	case r == '\t' || w.has(0, "    "):
		return !b.paragraph && !b.inList
	case r == '[':
		end := w.skip(1, noneOf("]"))
		return w.has(end, "]: ") && isURL(w, end+len("]: "))
	case unicode.IsDigit(r):
		b.inList = oneOf(".)")(w.at(w.skip(0, unicode.IsDigit)))
	case r != ' ':
		b.inList = isBlockMark(w) && r != '#'
	}
	return false
}

// isBlockMark reports whether w starts with the mark of a quote, a heading or a
// bullet. A list's numbers are not marks: they are worth hearing.
func isBlockMark(w *window) bool {
	switch w.at(0) {
	case '>':
		return true
	case '#':
		return w.at(w.skip(0, oneOf("#"))) == ' '
	case '-', '+', '*':
		return w.at(1) == ' '
	}
	return false
}
