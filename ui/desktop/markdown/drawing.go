package markdown

import (
	"cmp"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark/util"
)

const iconSide = 16

// A drawing is a Text's renderer. It keeps its objects from one draw to the next.
type drawing struct {
	text    *Text
	objects []fyne.CanvasObject
	boxes   pool[canvas.Rectangle]
	words   pool[canvas.Text]
	icons   pool[widget.Icon]
}

type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) take() *T {
	if p.used++; p.used > len(p.all) {
		p.all = append(p.all, new(T))
	}
	return p.all[p.used-1]
}

// CreateRenderer is for Fyne.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	t.drawing = &drawing{text: t}
	t.drawing.draw()
	return t.drawing
}

func (d *drawing) Destroy()                     {}
func (d *drawing) Objects() []fyne.CanvasObject { return d.objects }
func (d *drawing) Layout(size fyne.Size)        { d.text.layOutAt(size.Width) }

func (d *drawing) Refresh() {
	d.text.layOutAt(d.text.laidWidth)
	d.draw()
}

func (d *drawing) MinSize() fyne.Size {
	return fyne.NewSize(0, d.text.SizeAt(d.text.Size().Width).Height)
}

func (d *drawing) draw() {
	t := d.text
	defer canvas.Refresh(t)
	d.objects, d.boxes.used, d.words.used, d.icons.used = nil, 0, 0, 0
	for _, s := range t.sheets {
		if d.shows(0, area{y: s.top, height: s.used.Height}) {
			d.sheet(s)
		}
	}
	if t.tabbedTo {
		ring := area{0, 0, t.extent.Width, t.extent.Height}
		if t.pointed.area != (area{}) {
			ring = t.pointed.area
		}
		d.shape(0, shape{area: area{ring.x - 3, ring.y - 1, ring.width + 6, ring.height + 2}, stroke: theme.ColorNamePrimary, radius: 4})
	}
}

func (d *drawing) shows(top float32, a area) bool {
	return top+a.y+a.height > d.text.top && top+a.y < d.text.bottom
}

func (d *drawing) sheet(s *sheet) {
	for _, under := range s.shapes {
		if d.shows(s.top, under.area) {
			d.shape(s.top, under)
		}
	}
	for _, r := range s.runs {
		if d.shows(s.top, r.area) {
			d.run(s, r)
		}
	}
	if s.kind == codeBox && d.shows(s.top, s.button) {
		d.button(s)
	}
}

func (d *drawing) put(o fyne.CanvasObject, top float32, a area) {
	o.Move(fyne.NewPos(a.x, top+a.y))
	o.Resize(fyne.NewSize(a.width, a.height))
	d.objects = append(d.objects, o)
}

func (d *drawing) shape(top float32, s shape) {
	box := d.boxes.take()
	box.FillColor, box.StrokeWidth, box.CornerRadius = color.Transparent, 0, s.radius
	if s.fill != "" {
		box.FillColor = theme.Color(s.fill)
	}
	if s.stroke != "" {
		box.StrokeColor, box.StrokeWidth = theme.Color(s.stroke), 1
	}
	d.put(box, top, s.area)
}

func (d *drawing) run(s *sheet, r run) {
	t := d.text
	if r.chip {
		d.shape(s.top, shape{area: area{r.x - 2, r.y + 1, r.width + 4, r.height - 2}, fill: theme.ColorNameButton, radius: 4})
	}
	from, to := t.selection()
	if from, to = max(0, from-s.at-r.at), min(len(r.text), to-s.at-r.at); r.at >= 0 && from < to {
		left := r.measure(r.text[:from])
		d.shape(s.top, shape{area: area{r.x + left, r.y, r.measure(r.text[:to]) - left, r.height}, fill: theme.ColorNameSelection})
	}
	ink := cmp.Or(t.Color, theme.ColorNameForeground)
	if r.link != "" {
		ink = theme.ColorNameHyperlink
		d.shape(s.top, shape{area: area{r.x, r.y + r.height - 3, r.width, 1}, fill: ink})
	} else if r.dim {
		ink = theme.ColorNamePlaceHolder
	}
	if r.struck {
		d.shape(s.top, shape{area: area{r.x, r.y + round(r.height/2), r.width, 1}, fill: ink})
	}
	// Fyne seldom finds a bold font for Chinese or Japanese, so they are drawn over again.
	strokes := 1
	if r.Bold && strings.ContainsFunc(r.text, util.IsEastAsianWideRune) {
		strokes = 3
	}
	for range strokes {
		words := d.words.take()
		words.Text, words.TextSize, words.TextStyle, words.Color = r.text, r.size, r.TextStyle, theme.Color(ink)
		d.put(words, s.top, r.area)
	}
}

func (d *drawing) button(s *sheet) {
	picture, spot := theme.ContentCopyIcon(), s.copier()
	if spot == d.text.pointed {
		d.shape(0, shape{area: area{spot.x + 2, spot.y + 2, spot.width - 4, spot.height - 4}, fill: theme.ColorNameButton, radius: 6})
		if d.text.copied {
			picture = theme.ConfirmIcon()
		}
	}
	icon := d.icons.take()
	if icon.Resource != picture {
		icon.SetResource(picture)
	}
	const margin = (boxHeader - iconSide) / 2
	d.put(icon, 0, area{spot.x + margin, spot.y + margin, iconSide, iconSide})
}
