package markdown

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	east "github.com/yuin/goldmark/extension/ast"
)

const (
	blockGap   = 9
	listIndent = 24
	quoteInset = 14
	boxPadding = 10
	boxRadius  = 8
	boxHeader  = 28
	cellMargin = 4 // above and below
)

// A sheet is a block that has been laid out, from the top of the gap above it.
type sheet struct {
	block
	words  []byte // what selecting all of it copies
	runs   []run
	shapes []shape
	button area // copies the code
	used   fyne.Size

	// These place it among the others.
	top float32
	at  int
}

// A shape is drawn under the text.
type shape struct {
	area
	fill, stroke fyne.ThemeColorName
	radius       float32
}

func (w *wrapper) layOut(b block, first bool, size, width float32) *sheet {
	s := &sheet{block: b}
	var gap, left float32
	if !first && !b.tight {
		gap = blockGap
	}
	var bars []shape
	for i, margin := range b.margins {
		indent := float32(listIndent)
		if string(margin) == inQuote {
			bar := shape{area: area{left, gap, 3, 0}, fill: theme.ColorNameSeparator}
			if i < b.shared {
				bar.y = 0
			}
			bars, indent = append(bars, bar), quoteInset
		}
		left = min(left+indent, round(width/2))
	}
	if b.marker != "" {
		left = s.mark(size, left, gap)
	}
	s.used = fyne.NewSize(left, gap)
	w.fill(s, size, area{left, gap, width - left, 0})
	for _, bar := range bars {
		bar.height = s.used.Height - bar.y
		s.shapes = append(s.shapes, bar)
	}
	s.words = append(s.words, '\n')
	return s
}

// mark puts a list item's marker before left, and returns where its words then start.
func (s *sheet) mark(size, left, top float32) float32 {
	s.words = []byte(s.marker + " ")
	if s.marker == ticked || s.marker == unticked {
		side := round(size)
		box := area{left - side - 6, top + round((lineHeight(size)-side)/2), side, side}
		if s.shapes = append(s.shapes, shape{area: box, stroke: theme.ColorNamePlaceHolder, radius: 3}); s.marker == ticked {
			s.shapes = append(s.shapes, shape{area: area{box.x + 3, box.y + 3, side - 6, side - 6}, fill: theme.ColorNameHyperlink, radius: 2})
		}
		return left
	}
	marker := run{span: span{text: s.marker}, size: size, at: -1}
	wide := marker.measure(s.marker + "  ")
	left = max(left, round(wide))
	marker.area = area{left - wide, top, wide, lineHeight(size)}
	s.runs = append(s.runs, marker)
	return left
}

func (w *wrapper) fill(s *sheet, size float32, room area) {
	switch s.kind {
	case paragraph:
		scales := [...]float32{1, 1.4, 1.25, 1.1, 1, 1, 1}
		w.write(s, s.cells[0], round(size*scales[s.level]), room, east.AlignNone)
	case rule:
		s.shapes = append(s.shapes, shape{area: area{room.x, room.y + blockGap/2, room.width, 1}, fill: theme.ColorNameSeparator})
		s.used.Height += blockGap
	case codeBox:
		w.box(s, size, room)
	case table:
		w.table(s, size, room)
	}
}

// write adds wrapped spans to a sheet.
func (w *wrapper) write(s *sheet, spans []span, size float32, room area, align east.Alignment) {
	runs, words, used := w.wrap(spans, size, room.width)
	var shift float32
	for i := len(runs) - 1; i >= 0; i-- {
		r := &runs[i]
		if endsLine := i == len(runs)-1 || runs[i+1].y != r.y+room.y; endsLine && align == east.AlignRight {
			shift = max(0, room.width-r.x-r.width)
		} else if endsLine && align == east.AlignCenter {
			shift = max(0, room.width-r.x-r.width) / 2
		}
		r.x, r.y, r.at, r.dim = r.x+room.x+shift, r.y+room.y, r.at+len(s.words), strings.Contains(s.margins, inQuote)
	}
	s.runs, s.words = append(s.runs, runs...), append(s.words, words...)
	s.used = s.used.Max(used.AddWidthHeight(room.x, room.y))
}

func (w *wrapper) box(s *sheet, size float32, room area) {
	label := run{span: span{text: s.language}, size: round(size * 0.85), at: -1, dim: true}
	if width := label.measure(label.text); width > 0 && width < room.width-boxPadding-boxHeader {
		label.area = area{room.x + boxPadding, room.y, width, boxHeader}
		s.runs = append(s.runs, label)
	}
	s.button = area{room.x + room.width - boxHeader - 2, room.y, boxHeader, boxHeader}
	w.write(s, s.cells[0], size, area{room.x + boxPadding, room.y + boxHeader + boxPadding/2, room.width - 2*boxPadding, 0}, east.AlignNone)
	s.used = fyne.NewSize(room.x+room.width, s.used.Height+boxPadding/2)
	room.height = s.used.Height - room.y
	s.shapes = append(s.shapes,
		shape{room, theme.ColorNameInputBackground, theme.ColorNameSeparator, boxRadius},
		shape{area: area{room.x, room.y + boxHeader, room.width, 1}, fill: theme.ColorNameSeparator})
}

func (w *wrapper) table(s *sheet, size float32, room area) {
	widths, whole := w.columns(s.block, size, room.width)
	y := room.y
	for row := range slices.Chunk(s.cells, len(widths)) {
		x := room.x
		for i, cell := range row {
			w.write(s, cell, size, area{x + boxPadding, y + cellMargin, widths[i] - 2*boxPadding, 0}, s.aligns[i])
			s.words, x = append(s.words, '\t'), x+widths[i]
		}
		s.words[len(s.words)-1] = '\n'
		bottom := s.used.Height + cellMargin
		if y == room.y {
			s.shapes = append(s.shapes, shape{area: area{room.x, y, whole, bottom - y}, fill: theme.ColorNameButton, radius: boxRadius / 2})
		} else {
			s.shapes = append(s.shapes, shape{area: area{room.x, bottom - 1, whole, 1}, fill: theme.ColorNameSeparator})
		}
		y = bottom
	}
	s.words, s.used = s.words[:len(s.words)-1], fyne.NewSize(room.x+whole, y)
}

// columns gives the narrow columns all that they need, and the rest equal shares.
func (w *wrapper) columns(b block, size, room float32) (widths []float32, whole float32) {
	widths = make([]float32, len(b.aligns))
	for i, cell := range b.cells {
		_, _, used := w.wrap(cell, size, math.MaxFloat32)
		widths[i%len(widths)] = max(widths[i%len(widths)], round(used.Width)+1+2*boxPadding)
	}
	narrowest := make([]*float32, len(widths))
	for i := range widths {
		narrowest[i] = &widths[i]
	}
	slices.SortFunc(narrowest, func(a, b *float32) int { return cmp.Compare(*a, *b) })
	for i, width := range narrowest {
		*width = min(*width, (room-whole)/float32(len(widths)-i))
		whole += *width
	}
	return widths, whole
}
