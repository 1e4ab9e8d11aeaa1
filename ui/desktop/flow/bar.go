package flow

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	barWidth      = 14
	thumbWidth    = 6
	shortestThumb = 32
)

// A bar is a Reel's scroll bar. It takes the rest of the whole to be like the rows.
type bar struct {
	widget.BaseWidget
	reel  *Reel
	thumb canvas.Rectangle
	grip  float32 // where on the thumb the pointer has it
	held  bool
}

func newBar(r *Reel) *bar {
	b := &bar{reel: r}
	b.thumb.CornerRadius = thumbWidth / 2
	b.ExtendBaseWidget(b)
	return b
}

func (b *bar) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(&b.thumb))
}

func heightOf(rows []*Row) (height float64) {
	for _, row := range rows {
		height += float64(row.height)
	}
	return height
}

// extent estimates the height of the whole, and of what comes before the rows.
func (b *bar) extent() (whole, before float64) {
	r := b.reel
	whole = heightOf(r.rows) / (r.to - r.from)
	return whole, whole * r.from
}

func (b *bar) place() {
	r := b.reel
	height := r.Size().Height
	b.Move(fyne.NewPos(r.Size().Width-barWidth, 0))
	b.Resize(fyne.NewSize(barWidth, height))
	whole, before := b.extent()
	if b.thumb.Hidden = whole <= float64(height); b.thumb.Hidden || b.held {
		return
	}
	share := (before + heightOf(r.rows[:r.first]) + float64(r.hidden)) / (whole - float64(height))
	b.thumb.FillColor = theme.Color(theme.ColorNameSeparator)
	b.thumb.Resize(fyne.NewSize(thumbWidth, max(shortestThumb, height*height/float32(whole))))
	b.moveThumb(float32(share) * b.travel())
}

func (b *bar) travel() float32 { return max(1, b.Size().Height-b.thumb.Size().Height) }

func (b *bar) moveThumb(y float32) {
	b.thumb.Move(fyne.NewPos((barWidth-thumbWidth)/2, min(max(0, y), b.travel())))
}

func (b *bar) MouseDown(e *desktop.MouseEvent) {
	if b.grip = e.Position.Y - b.thumb.Position().Y; b.grip < 0 || b.grip > b.thumb.Size().Height {
		b.grip = b.thumb.Size().Height / 2
		b.pull(e.Position.Y)
	}
}

func (b *bar) Dragged(e *fyne.DragEvent) {
	b.held = true
	b.pull(e.Position.Y)
}

func (b *bar) DragEnd() {
	b.held = false
	b.place()
}

func (b *bar) MouseUp(*desktop.MouseEvent) {}

func (b *bar) pull(pointer float32) {
	if b.thumb.Hidden {
		return
	}
	b.moveThumb(pointer - b.grip)
	r, share := b.reel, float64(b.thumb.Position().Y/b.travel())
	whole, before := b.extent()
	view := float64(r.Size().Height)
	switch y := share*(whole-view) - before; {
	case y < 0 || r.to < 1 && y+view > heightOf(r.rows):
		r.OnSeek(share)
	case share == 1:
		r.Follow()
	default:
		row := 0
		for ; row < len(r.rows) && y >= float64(r.rows[row].height); row++ {
			y -= float64(r.rows[row].height)
		}
		r.GoTo(row, float32(y))
	}
}
