//go:build cgo

package desktop

import (
	"image"
	"math"

	"fyne.io/fyne/v2"

	"tomo/ui/desktop/floorplan"
)

// petLayout puts the pet's parts where the floor plan has them, on whole pixels.
type petLayout struct{ *pet }

func (l petLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	if l.window.Floating() {
		return fyne.Size{}
	}
	return fyne.NewSquareSize(petWidth)
}

func (l petLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if l.measured.scale == 0 {
		return
	}
	if !l.window.Floating() {
		room := l.window.Point(size)
		l.fitBody(room)
		l.stance = floorplan.Stance{Window: image.Rectangle{Max: room}, Foot: image.Pt(room.X/2, room.Y)}
	}
	body := l.body
	body.Bar = l.span(petWidth, l.input.height())
	l.plan = body.Arrange(l.stance)
	l.put(l.figure, l.plan.Figure)
	l.put(l.input.panel, l.plan.Bar)
	l.put(l.input.completions.panel, l.plan.Completions(l.span(petWidth, l.input.completions.height()).Y))
	l.sign.placeBy(l.figure, size.Width)
	l.tips.Layer.Resize(size)
	l.layOutSpeech()
}

// layOutSpeech gives a card its room before the bubble.
func (l petLayout) layOutSpeech() {
	least := l.span(0, 50).Y
	card := l.span(petWidth, l.cards.panel.heightAt(petWidth))
	card.Y = min(card.Y, l.plan.Room)
	room := l.plan.Room - card.Y
	setVisible(l.bubble.panel, l.bubble.speaking() && room >= least)
	width := l.bubble.width()
	bubble := l.span(width, l.bubble.panel.heightAt(width))
	bubble.Y = min(bubble.Y, room)
	bubbleAt, cardAt := l.plan.Speech(bubble, card)
	if tail := l.stance.Speech == floorplan.Above; tail != l.bubble.panel.tail {
		l.bubble.panel.tail = tail
		l.bubble.panel.Refresh()
	}
	l.put(l.bubble.panel, bubbleAt)
	l.put(l.cards.panel, cardAt)
}

func (l petLayout) put(o fyne.CanvasObject, at image.Rectangle) {
	size := l.window.Position(at.Size())
	o.Resize(fyne.NewSize(size.X, size.Y))
	o.Move(l.window.Position(at.Min))
}

// span is a size in the screen's coordinates, rounded up so that text keeps its room.
func (p *pet) span(width, height float32) image.Point {
	scale := p.window.Canvas().Scale()
	return image.Pt(int(math.Ceil(float64(width*scale))), int(math.Ceil(float64(height*scale))))
}
