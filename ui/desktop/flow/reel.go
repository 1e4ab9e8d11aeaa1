package flow

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

const (
	// Margin is the room at each side of a Reel's rows.
	Margin = 20
	// nearRows is how close to the end of its rows the view comes before a Reel asks for more.
	nearRows = 8
)

// A Row is made only once it comes into view.
type Row struct {
	make   func() Piece
	piece  Piece
	height float32
}

// Set gives a row its content, and a guess at its height.
func (r *Row) Set(guess float32, make func() Piece) { r.make, r.piece, r.height = make, nil, guess }

// A Reel scrolls rows of any heights, which may be a stretch of a far longer whole. It
// keeps its place by a row and not by a distance, so nothing moves as rows out of view
// are measured, added or taken away.
type Reel struct {
	widget.BaseWidget
	// OnNear hears that scrolling has come close to the first row, or else the last, and
	// that the whole has more there.
	OnNear func(first bool)
	// OnSeek hears that the bar has been moved to a share of the whole that the rows lack.
	OnSeek func(share float64)
	// OnMoved hears that the view may have changed.
	OnMoved func()

	widest   float32 // that a row may be
	rows     []*Row
	from, to float64 // the shares of the whole at which they start and end

	first, end int     // the rows in view
	hidden     float32 // how much of the first is above the view
	following  bool
	bar        *bar
	objects    []fyne.CanvasObject
}

// NewReel returns an empty one, whose rows are centred once it is wider than they may be.
func NewReel(widest float32) *Reel {
	r := &Reel{widest: widest, to: 1, following: true, OnNear: func(bool) {}, OnSeek: func(float64) {}, OnMoved: func() {}}
	r.bar = newBar(r)
	r.ExtendBaseWidget(r)
	return r
}

// SetRows replaces the rows, which stand for the whole between two shares of it.
func (r *Reel) SetRows(rows []*Row, from, to float64) {
	for _, row := range r.rows[r.first:r.end] {
		if i := slices.Index(rows, row); i >= 0 {
			r.first = i
			break
		}
		r.hidden -= row.height
	}
	r.rows, r.from, r.to, r.first = rows, from, to, min(r.first, len(rows))
	r.Place()
}

// Following reports that the view is at the end of the whole, and stays there as that grows.
func (r *Reel) Following() bool { return r.following }

// First is the index of the first row in view.
func (r *Reel) First() int { return r.first }

// Follow goes to the end of the rows.
func (r *Reel) Follow() {
	r.following = true
	r.Place()
}

// GoTo brings a height of a row to the top of the view.
func (r *Reel) GoTo(row int, y float32) {
	r.first, r.hidden, r.following = row, y, false
	r.Place()
}

// Scroll moves the view down, or for a negative distance up.
func (r *Reel) Scroll(distance float32) {
	r.GoTo(r.first, r.hidden+distance)
	if distance < 0 && r.from > 0 && r.first < nearRows || distance > 0 && r.to < 1 && r.end > len(r.rows)-nearRows {
		r.OnNear(distance < 0)
	}
}

// Scrolled is for Fyne.
func (r *Reel) Scrolled(e *fyne.ScrollEvent) {
	if runtime.GOOS == "darwin" { // which speeds the wheel up by itself
		r.Scroll(-e.Scrolled.DY)
	} else {
		r.Scroll(-e.Scrolled.DY * 2.5) // three lines a notch
	}
}

// Column returns where rows start, and how wide they are, in a reel of some width.
func (r *Reel) Column(width float32) (left, wide float32) {
	wide = min(width-2*Margin, r.widest)
	return float32(int(width-wide) / 2), wide
}

func (r *Reel) measure(i int) float32 {
	row := r.rows[i]
	if row.piece == nil {
		row.piece = row.make()
	}
	_, wide := r.Column(r.Size().Width)
	row.height = row.piece.SizeAt(wide).Height
	return row.height
}

// Place lays out the rows in view, as it must after one of them has changed its height.
func (r *Reel) Place() {
	size := r.Size()
	if r.end = r.first; size.Width <= 2*Margin {
		return
	}
	r.settle(size.Height)
	left, wide := r.Column(size.Width)
	r.objects = nil
	y := -r.hidden
	for r.end = r.first; r.end < len(r.rows) && y < size.Height; r.end++ {
		height, piece := r.measure(r.end), r.rows[r.end].piece
		piece.Move(fyne.NewPos(left, y))
		piece.Resize(fyne.NewSize(wide, height))
		if s, ok := piece.(sparing); ok {
			s.DrawOnly(-y, size.Height-y)
		}
		r.objects, y = append(r.objects, piece), y+height
	}
	r.objects = append(r.objects, r.bar)
	r.bar.place()
	canvas.Refresh(r.bar) // Fyne would redo every picture within the reel
	r.OnMoved()
}

// settle finds the first row in view, leaving no room before the rows nor, if it can be
// helped, after them.
func (r *Reel) settle(height float32) {
	if r.following {
		r.first, r.hidden = len(r.rows), 0
	}
	r.climb()
	for r.first < len(r.rows) && r.hidden >= r.measure(r.first) {
		r.hidden -= r.rows[r.first].height
		r.first++
	}
	bottom := -r.hidden
	for i := r.first; i < len(r.rows) && bottom <= height; i++ {
		bottom += r.measure(i)
	}
	if r.following = bottom <= height && r.to == 1; bottom < height {
		r.hidden -= height - bottom
		r.climb()
	}
}

func (r *Reel) climb() {
	for r.hidden < 0 && r.first > 0 {
		r.first--
		r.hidden += r.measure(r.first)
	}
	r.hidden = max(0, r.hidden)
}

// CreateRenderer is for Fyne.
func (r *Reel) CreateRenderer() fyne.WidgetRenderer { return reelRenderer{r} }

type reelRenderer struct{ reel *Reel }

func (r reelRenderer) Refresh() {
	for _, row := range r.reel.rows {
		if row.piece != nil {
			row.piece.Refresh()
		}
	}
	r.reel.Place()
}

func (r reelRenderer) Layout(fyne.Size)             { r.reel.Place() }
func (r reelRenderer) Objects() []fyne.CanvasObject { return r.reel.objects }
func (r reelRenderer) MinSize() fyne.Size           { return fyne.Size{} }
func (r reelRenderer) Destroy()                     {}
