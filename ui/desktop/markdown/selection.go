package markdown

import (
	"math"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/segmenter"
)

// words is the text without its marks. A selection is two offsets in it.
func (t *Text) words() string {
	var all strings.Builder
	for _, s := range t.sheets {
		all.Write(s.words)
	}
	return strings.TrimSuffix(all.String(), "\n")
}

func (t *Text) selection() (from, to int) { return min(t.anchor, t.caret), max(t.anchor, t.caret) }

// Selected returns the words that the user has selected.
func (t *Text) Selected() string {
	words := t.words()
	from, to := t.selection()
	return strings.ToValidUTF8(words[min(from, len(words)):min(to, len(words))], "")
}

func (t *Text) selectRange(anchor, caret int) {
	t.anchor, t.caret = anchor, caret
	t.redraw()
}

// Find selects the first place that has a phrase, in any case, and returns how far down that is.
func (t *Text) Find(phrase string) (y float32, found bool) {
	at := strings.Index(strings.ToLower(t.words()), strings.ToLower(phrase))
	if at < 0 || phrase == "" {
		return 0, false
	}
	t.selectRange(at, at+len(phrase))
	for _, s := range t.sheets {
		for _, r := range s.runs {
			if r.at >= 0 && s.at+r.at <= at {
				y = s.top + r.y
			}
		}
	}
	return y, true
}

func (t *Text) selectWordAt(offset int) {
	var words segmenter.Segmenter
	text := t.words()
	all, at := []rune(text), utf8.RuneCountInString(text[:min(offset, len(text))])
	words.Init(all)
	for each := words.WordIterator(); each.Next(); {
		if word := each.Word(); word.Offset <= at && at <= word.Offset+len(word.Text) {
			start := byteLength(all[:word.Offset])
			t.selectRange(start, start+byteLength(word.Text))
			return
		}
	}
}

// offsetAt returns the place in the words that is nearest to a point.
func (t *Text) offsetAt(p fyne.Position) (offset int) {
	if p.Y < 0 {
		return 0
	} else if p.Y > t.extent.Height {
		return len(t.words())
	}
	var nearest run
	least := float32(math.MaxFloat32)
	for _, s := range t.sheets {
		for _, r := range s.runs {
			// A run on the same line is nearer than any other.
			distance := 1000*max(0, s.top+r.y-p.Y, p.Y-s.top-r.y-r.height) + max(0, r.x-p.X, p.X-r.x-r.width)
			if r.at >= 0 && distance < least {
				nearest, least, offset = r, distance, s.at+r.at
			}
		}
	}
	return offset + nearest.offsetAt(p.X)
}

func (r run) offsetAt(x float32) int {
	left := r.x
	for start, end := range letters(r.text) {
		right := r.x + r.measure(r.text[:end])
		if x < (left+right)/2 {
			return start
		}
		left = right
	}
	return len(r.text)
}
