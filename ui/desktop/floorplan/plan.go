package floorplan

import "image"

// A Plan has the places of the parts, measured from the window's corner.
type Plan struct {
	Figure, Bar image.Rectangle
	// Room is the height that the bubble and the card may take between them.
	Room int

	window    image.Rectangle
	side      Side
	gap, tail int
}

// Arrange places the body in its window. A bar that has grown since the stance was
// taken lifts the figure, as far as the window allows.
func (b Body) Arrange(s Stance) Plan {
	p := Plan{window: image.Rectangle{Max: s.Window.Size()}, side: s.Speech, gap: b.scaled(gap), tail: b.scaled(tail)}
	foot := image.Pt(s.Foot.X, within(standing(s.Foot, b.size()), p.window).Max.Y)
	p.Bar = within(standing(foot, b.Bar), p.window)
	p.Figure = standing(image.Pt(foot.X, p.Bar.Min.Y-p.gap), b.Figure)
	switch p.side {
	case Above: // where it is better to cover the character than to be too small to read
		p.Room = max(p.Figure.Min.Y, min(b.scaled(leastRoom), p.Bar.Min.Y)) - p.gap - p.tail
	case Below:
		p.Room = min(b.scaled(headroom), p.window.Max.Y-p.Bar.Max.Y) - 2*p.gap
	default:
		p.Room = min(b.scaled(headroom), p.window.Dy()) - p.gap
	}
	return p
}

// Speech places a bubble and a card, either of which may have no height. The bubble is
// the nearer to the character's head.
func (p Plan) Speech(bubble, card image.Point) (bubbleAt, cardAt image.Rectangle) {
	height := bubble.Y + card.Y
	if bubble.Y > 0 && card.Y > 0 {
		height += p.gap
	}
	switch p.side {
	case Above:
		top := max(0, p.Figure.Min.Y-p.tail-height)
		return p.inLine(top+height-bubble.Y, bubble), p.inLine(top, card)
	case Below:
		top := p.Bar.Max.Y + p.gap
		return p.inLine(top, bubble), p.inLine(top+height-card.Y, card)
	default:
		top := max(0, min(p.Figure.Min.Y+p.Figure.Dy()/8, p.window.Max.Y-height))
		return p.beside(top, bubble), p.beside(top+height-card.Y, card)
	}
}

func (p Plan) inLine(top int, size image.Point) image.Rectangle {
	return within(standing(image.Pt(p.Figure.Min.X+p.Figure.Dx()/2, top+size.Y), size), p.window)
}

// beside keeps close to the figure, unless the bar is in the way.
func (p Plan) beside(top int, size image.Point) image.Rectangle {
	body := p.Figure
	if top+size.Y+p.gap > p.Bar.Min.Y {
		body = body.Union(p.Bar)
	}
	x := body.Max.X + p.gap
	if p.side == Left {
		x = body.Min.X - p.gap - size.X
	}
	return image.Rectangle{Max: size}.Add(image.Pt(x, top))
}

// Completions places a list over the bar, where it covers the figure, or else under it.
func (p Plan) Completions(height int) image.Rectangle {
	top := p.Bar.Min.Y - p.gap - height
	if top < 0 {
		top = p.Bar.Max.Y + p.gap
	}
	return within(image.Rect(p.Bar.Min.X, top, p.Bar.Max.X, top+height), p.window)
}
