package markdown

import (
	"iter"
	"math"
	"slices"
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
	spans       []run // each whole
	size, width float32
	runs        []run
	starts      []lineStart
	span        int   // the first that is not all placed
	pieces      []run // of the word in hand
	x, y        float32
}

// A lineStart is a line that starts with a word, from which wrapping can be taken up again.
type lineStart struct {
	at, runs int // how much text and how many runs come before it
	y        float32
}

// wrap returns the runs, the words that they are cut from and the room that they take.
// It keeps the lines of its last text that this one starts with, so a paragraph that
// grows costs only its end.
func (w *wrapper) wrap(spans []span, size, width float32) (runs []run, words string, used fyne.Size) {
	text, joined := join(spans, size)
	var from lineStart
	if size == w.size && width == w.width {
		from = w.lastSure(text, joined)
	}
	w.text, w.spans, w.size, w.width = text, joined, size, width
	w.runs, w.span, w.x, w.y = w.runs[:from.runs], 0, 0, from.y
	w.starts = slices.DeleteFunc(w.starts, func(s lineStart) bool { return s.at >= from.at })
	w.breaks.InitWithString(text[from.at:])
	for words, at := w.breaks.LineIterator(), from.at; words.Next(); {
		end, before := at+byteLength(words.Line().Text), len(w.runs)
		if w.word(at, end); before < len(w.runs) && w.runs[before].x == 0 && w.runs[before].at == at {
			w.starts = append(w.starts, lineStart{at, before, w.runs[before].y})
		}
		at = end
	}
	for _, r := range w.runs {
		used.Width = max(used.Width, min(r.x+r.width, width))
	}
	used.Height = w.y + lineHeight(size)
	return slices.Clone(w.runs), text, used
}

// lastSure returns the last line that starts in another text as it does in the one before.
// That takes all of the line, and a little of the next, to be the same.
func (w *wrapper) lastSure(text string, spans []run) (sure lineStart) {
	same := 0
	for same < min(len(text), len(w.text)) && text[same] == w.text[same] {
		same++
	}
	for i := range min(len(spans), len(w.spans)) {
		if now, then := spans[i], w.spans[i]; now.look != then.look {
			same = min(same, now.at)
		} else if len(now.text) != len(then.text) {
			same = min(same, now.at+len(now.text), then.at+len(then.text))
		}
	}
	for i := 1; i < len(w.starts) && w.starts[i].at+utf8.UTFMax < same; i++ {
		sure = w.starts[i-1]
	}
	return sure
}

func lineHeight(size float32) float32 { return round(size * leading) }

func round(x float32) float32 { return float32(math.Round(float64(x))) }

// join returns the spans' text, and a run for each stretch of it that looks alike.
func join(spans []span, size float32) (text string, joined []run) {
	var all strings.Builder
	for _, s := range spans {
		if n := len(joined); n == 0 || joined[n-1].look != s.look {
			joined = append(joined, run{span: s, size: size, at: all.Len()})
		}
		all.WriteString(s.text)
		last := &joined[len(joined)-1]
		if last.text = all.String()[last.at:]; s.Monospace {
			last.size = round(size * monoScale)
		}
	}
	return all.String(), joined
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
	for w.span < len(w.spans) && w.spans[w.span].at+len(w.spans[w.span].text) <= from {
		w.span++
	}
	w.pieces = w.pieces[:0]
	for i := w.span; i < len(w.spans) && w.spans[i].at < to; i++ {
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
