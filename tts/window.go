package tts

import "strings"

// reach is how many characters any rule may look ahead. Bounding it keeps the
// cost linear, and keeps a mark that never closes from holding up speech.
const reach = 500

// A char is one character of a reply, with the cue that it came in.
type char struct {
	r   rune
	cue *Cue
}

// A window is the unread part of a stream. A rule that looks past its end
// starves it, and is tried again when there is more. No decision then depends on
// where the stream was cut into pieces.
type window struct {
	chars   []char
	ended   bool
	starved bool
}

// ready begins an attempt, and reports whether there is anything to read.
func (w *window) ready() bool {
	w.starved = false
	return len(w.chars) > 0
}

// at returns character i, or a line break where there is none to see.
func (w *window) at(i int) rune {
	switch {
	case i >= reach:
		return '\n'
	case i >= len(w.chars):
		w.starved = !w.ended
		return '\n'
	}
	return w.chars[i].r
}

// skip returns the first place from i that fails match or ends the line.
func (w *window) skip(i int, match func(rune) bool) int {
	for w.at(i) != '\n' && match(w.at(i)) {
		i++
	}
	return i
}

// has reports whether the ASCII text s stands at i.
func (w *window) has(i int, s string) bool {
	for j, r := range s {
		if w.at(i+j) != r {
			return false
		}
	}
	return true
}

func (w *window) text(from, to int) string {
	var b strings.Builder
	for i := from; i < to; i++ {
		b.WriteRune(w.at(i))
	}
	return b.String()
}

// take removes the first n characters and returns them.
func (w *window) take(n int) []char {
	taken := w.chars[:n]
	w.chars = w.chars[n:]
	return taken
}
