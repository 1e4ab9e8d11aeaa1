//go:build cgo

package desktop

import (
	"slices"
	"strings"

	"tomo/app"
	"tomo/ui/desktop/flow"
)

// A transcript shows some lines of a task in the chat window, and keeps the row of each
// for as long as it is the same.
type transcript struct {
	*desktop
	window *chatWindow
	reel   *flow.Reel

	rows     []*lineRow
	byKey    map[lineKey]*lineRow
	unfolded map[lineKey]bool
}

// A shownLine is a line with all else that decides how it looks.
type shownLine struct {
	app.Line
	lineRole
}

type lineRole struct {
	live      bool // it is a reply that is still arriving
	named     bool // it is the first after a message to the model
	greets    bool // it is the character's greeting, which the log does not hold
	editable  bool
	retryable bool
}

type lineKey struct {
	seq  int
	kind app.LineKind
	name string // tells apart those with no Seq
}

func (l shownLine) key() lineKey {
	if l.Seq == 0 && l.Call.ID == "" {
		return lineKey{0, l.Kind, l.Text}
	}
	return lineKey{l.Seq, l.Kind, l.Call.ID}
}

// looksLike is for lines with one key.
func (l shownLine) looksLike(other shownLine) bool {
	return l.lineRole == other.lineRole && l.Retried == other.Retried && l.Speaker == other.Speaker && (l.live || l.Text == other.Text)
}

func newTranscript(w *chatWindow) *transcript {
	return &transcript{desktop: w.desktop, window: w, reel: flow.NewReel(readingWidth), unfolded: map[lineKey]bool{}}
}

// reset prepares for another task.
func (t *transcript) reset() {
	t.unfolded = map[lineKey]bool{}
	t.show(nil, app.Page{})
}

// show replaces the lines, which are a page's and perhaps a few more.
func (t *transcript) show(lines []shownLine, page app.Page) {
	kept := t.byKey
	t.rows, t.byKey = nil, make(map[lineKey]*lineRow, len(lines))
	var rows []*flow.Row
	for _, line := range lines {
		row := kept[line.key()]
		if row == nil {
			row = &lineRow{transcript: t}
			row.set(line)
		} else if !row.line.looksLike(line) {
			row.set(line)
		} else if line.live {
			row.grow(line)
		}
		t.rows, t.byKey[line.key()], rows = append(t.rows, row), row, append(rows, &row.Row)
	}
	from, to := 0.0, 1.0
	if page.Len > 0 {
		from, to = float64(page.First-1)/float64(page.Len), float64(page.Last)/float64(page.Len)
	}
	t.reel.SetRows(rows, from, to)
}

// place is the Seq of the first line in view, or 0 while the view follows the end.
func (t *transcript) place() int {
	if first := t.reel.First(); !t.reel.Following() && first < len(t.rows) {
		return t.rows[first].line.Seq
	}
	return 0
}

// goTo brings the line with a Seq, or else the next, into view, and marks some words
// in it, or else the first of them.
func (t *transcript) goTo(seq int, words string) {
	i := slices.IndexFunc(t.rows, func(r *lineRow) bool { return r.line.Seq >= seq })
	if i < 0 {
		t.reel.Follow()
		return
	}
	row, first := t.rows[i], strings.Fields(words)
	if len(first) > 0 {
		t.unfolded[row.line.key()], row.whole = true, true
		row.set(row.line)
	}
	if t.reel.GoTo(i, 0); len(first) == 0 || row.words == nil {
		return
	}
	y, found := row.words.text.Find(words)
	if !found {
		y, _ = row.words.text.Find(first[0])
	}
	t.reel.GoTo(i, float32(int(y-t.reel.Size().Height/4)))
}
