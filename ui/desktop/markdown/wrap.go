package markdown

import (
	"iter"
	"math"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/segmenter"
)

const (
	leading     = 1.5  // a line's height, in sizes of its text
	monoScale   = 0.92 // the mono font looks larger than the others
	longestWord = 200  // bytes; anything longer is not measured whole
)

// An area is a rectangle.
type area struct{ x, y, width, height float32 }

func (a area) holds(p fyne.Position) bool {
	return p.X >= a.x && p.X < a.x+a.width && p.Y >= a.y && p.Y < a.y+a.height
}

// A run is as much of a span as is on one line.
type run struct {
	span
	area
	size float32 // of its text
	at   int     // where it starts in its block's words, or -1 if it is no part of them
	dim  bool
}

func (r run) measure(text string) float32 {
	return fyne.MeasureText(text, r.size, r.TextStyle).Width
}

// A wrapper breaks spans into lines by Unicode's rules. It measures a word at a time,
// or in Chinese and Japanese a character, so that Fyne's cache nearly always answers.
type wrapper struct {
	breaks segmenter.Segmenter

	text        string
	spans       []run // each whole, and not yet placed
	size, width float32
	runs        []run
	pieces      []run // of the word in hand
	x, y        float32
}

// wrap returns the runs, the words that they are cut from and the room that they take.
func (w *wrapper) wrap(spans []span, size, width float32) (runs []run, words string, used fyne.Size) {
	w.size, w.width, w.runs, w.x, w.y = size, width, nil, 0, 0
	w.join(spans)
	w.breaks.InitWithString(w.text)
	for words, at := w.breaks.LineIterator(), 0; words.Next(); {
		end := at + byteLength(words.Line().Text)
		w.word(at, end)
		at = end
	}
	for _, r := range w.runs {
		used.Width = max(used.Width, min(r.x+r.width, width))
	}
	used.Height = w.y + lineHeight(size)
	return w.runs, w.text, used
}

func lineHeight(size float32) float32 { return round(size * leading) }

func round(x float32) float32 { return float32(math.Round(float64(x))) }

// join also makes one span of neighbours that look alike.
func (w *wrapper) join(spans []span) {
	var all strings.Builder
	w.spans = nil
	for _, s := range spans {
		if n := len(w.spans); n == 0 || w.spans[n-1].look != s.look {
			w.spans = append(w.spans, run{span: s, size: w.size, at: all.Len()})
		}
		all.WriteString(s.text)
		last := &w.spans[len(w.spans)-1]
		if last.text = all.String()[last.at:]; s.Monospace {
			last.size = round(w.size * monoScale)
		}
	}
	w.text = all.String()
}

func (w *wrapper) word(from, to int) {
	word, endsLine := strings.CutSuffix(w.text[from:to], "\n")
	if len(word) > longestWord || !w.fit(from, from+len(word), false) {
		for start, end := range letters(word) {
			w.fit(from+start, from+end, true)
		}
	}
	if endsLine {
		w.newLine()
	}
}

// letters yields where each thing that a reader takes for one character starts and ends.
func letters(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var s segmenter.Segmenter
		s.InitWithString(text)
		for each, at := s.GraphemeIterator(), 0; each.Next(); {
			end := at + byteLength(each.Grapheme().Text)
			if !yield(at, end) {
				return
			}
			at = end
		}
	}
}

func byteLength(text []rune) (n int) {
	for _, r := range text {
		n += utf8.RuneLen(r)
	}
	return n
}

func (w *wrapper) newLine() { w.x, w.y = 0, w.y+lineHeight(w.size) }

// fit puts a stretch of the text on this line or the next. Unless forced, it refuses
// one that is wider than a whole line.
func (w *wrapper) fit(from, to int, force bool) bool {
	width := w.cut(from, to)
	if w.x+width > w.width && len(w.pieces) > 0 {
		last := w.pieces[len(w.pieces)-1]
		if spaces := last.text[len(strings.TrimRight(last.text, " ")):]; spaces != "" {
			width -= last.measure(spaces) // they may hang over the edge
		}
		if width > w.width && !force {
			return false
		} else if w.x > 0 && w.x+width > w.width {
			w.newLine()
		}
	}
	for _, piece := range w.pieces {
		w.place(piece)
	}
	return true
}

// cut sets pieces to the parts of the spans in a stretch of the text, and returns their width.
func (w *wrapper) cut(from, to int) (width float32) {
	for len(w.spans) > 0 && w.spans[0].at+len(w.spans[0].text) <= from {
		w.spans = w.spans[1:]
	}
	w.pieces = w.pieces[:0]
	for i := 0; i < len(w.spans) && w.spans[i].at < to; i++ {
		piece := w.spans[i]
		piece.at, piece.text = max(from, piece.at), w.text[max(from, piece.at):min(to, piece.at+len(piece.text))]
		piece.width = piece.measure(piece.text)
		w.pieces, width = append(w.pieces, piece), width+piece.width
	}
	return width
}

func (w *wrapper) place(piece run) {
	if n := len(w.runs); n > 0 && w.runs[n-1].y == w.y && w.runs[n-1].look == piece.look {
		last := &w.runs[n-1]
		last.text, last.width = w.text[last.at:piece.at+len(piece.text)], last.width+piece.width
	} else {
		piece.x, piece.y, piece.height = w.x, w.y, lineHeight(w.size)
		w.runs = append(w.runs, piece)
	}
	w.x += piece.width
}
