package flow

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

func block(width float32) *canvas.Rectangle {
	r := &canvas.Rectangle{}
	r.SetMinSize(fyne.NewSize(width, 30))
	return r
}

// rowsOf returns rows that are 30 high, and guessed to be 100.
func rowsOf(n int) (rows []*Row) {
	for range n {
		row := &Row{}
		row.Set(100, func() Piece { return NewBox(Style{}, block(10)) })
		rows = append(rows, row)
	}
	return rows
}

func newTestReel(t *testing.T) *Reel {
	test.NewTempApp(t)
	r := NewReel(500)
	r.Resize(fyne.NewSize(400, 300))
	return r
}

func top(row *Row) float32 { return row.piece.Position().Y }

func TestOnlyTheRowsInViewAreMade(t *testing.T) {
	r, rows := newTestReel(t), rowsOf(10_000)
	r.SetRows(rows, 0, 1)
	made := slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.piece == nil })
	if len(made) != 10 || top(rows[9999]) != 270 {
		t.Errorf("%d rows were made, and the last is at %v", len(made), top(rows[9999]))
	}
}

func TestTheEndIsFollowedUntilTheUserScrollsBack(t *testing.T) {
	r, rows := newTestReel(t), rowsOf(60)
	r.SetRows(rows[20:22], 0, 1)
	if top(rows[20]) != 0 {
		t.Errorf("a few rows start at %v", top(rows[20]))
	}
	r.SetRows(rows[20:40], 0, 1)
	r.Scroll(-45)
	r.SetRows(rows[:50], 0, 1)
	if r.Following() || top(rows[29]) != 15 {
		t.Errorf("with more rows at both ends, the view has moved by %v", top(rows[29])-15)
	}
	r.Scroll(5000)
	r.SetRows(rows, 0, 1)
	if !r.Following() || top(rows[59]) != 270 {
		t.Error("the end is not followed again")
	}
}

func TestMoreIsAskedForNearAnEdgeAndWhereTheBarIsPulled(t *testing.T) {
	r := newTestReel(t)
	var near []bool
	var sought float64
	r.OnNear, r.OnSeek = func(first bool) { near = append(near, first) }, func(share float64) { sought = share }
	r.SetRows(rowsOf(100), 0.80, 0.81)
	r.GoTo(50, 0)
	for _, distance := range []float32{-30, 30, -5000, 5000} {
		r.Scroll(distance)
	}
	if !slices.Equal(near, []bool{true, false}) || r.Following() {
		t.Errorf("it asked for %v", near)
	}
	r.bar.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(5, 150)}})
	if sought != 0.5 {
		t.Errorf("a click on the bar's middle sought %v", sought)
	}
}

func TestACaptionGivesWayToWhatCannotShrinkAndTheRestWraps(t *testing.T) {
	test.NewTempApp(t)
	caption, button := NewCaption(strings.Repeat("长 long ", 30), theme.ColorNameForeground, 1, fyne.TextStyle{}), block(40)
	size := NewBox(Style{Across: true}, caption, button).SizeAt(200)
	if size.Width > 200 || size.Height != 30 || !strings.HasSuffix(caption.text.Text, "…") || caption.text.MinSize().Width > 160 {
		t.Errorf("%q and a button take %v", caption.text.Text, size)
	}
	last := block(80)
	NewBox(Style{Across: true, Trailing: true, Gap: 5}, block(80), block(80), last).SizeAt(200)
	if last.Position() != fyne.NewPos(120, 35) {
		t.Errorf("the third of three is at %v", last.Position())
	}
}
