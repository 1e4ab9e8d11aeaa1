//go:build cgo

package desktop

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"tomo/chat"
	"tomo/ui/desktop/float"
	"tomo/ui/desktop/viewer"
)

// The pet's window is of a fixed size, and mostly transparent. From the bottom up
// it holds the input bar, the character, the bubble and a card.
const (
	petWidth = 340
	headroom = 380 // for the bubble and the card
	gap      = 4
)

// A pet is the character's window.
type pet struct {
	*desktop
	window *float.Window
	root   *fyne.Container
	figure *figure
	bubble *bubble
	cards  *cards
	input  *inputBar
	talk   *talk

	tips *viewer.Tips

	fitted    fyne.Size // the character that the window is sized for
	hidden    bool
	onTop     bool
	following bool // the pointer is being polled
	painted   bool // an afterPaint is on its way
	pixels    float32
}

func newPet(d *desktop) (*pet, error) {
	window, err := float.New(d.fyne, "Tomo")
	if err != nil {
		return nil, err
	}
	p := &pet{desktop: d, window: window, onTop: true, tips: viewer.NewTips(d.do)}
	d.dress(p.clearing)
	if err := window.Open(); err != nil {
		return nil, err
	}
	p.talk = &talk{pet: p, children: map[int64]string{}}
	p.figure, p.bubble, p.cards, p.input = newFigure(p), newBubble(p), newCards(p), newInputBar(p)
	p.root = container.New(petLayout{p}, p.figure, p.bubble.panel, p.cards.panel, p.input.panel, p.input.completions.panel, p.tips.Layer)
	window.SetContent(p.root)
	window.SetCloseIntercept(d.quit)
	p.addShortcuts()
	window.OnMinimized(func(minimized bool) {
		p.hidden = minimized
		d.app.PetHidden(minimized)
		p.followPointer()
	})
	p.fit()
	window.Canvas().Focus(p.input.entry)
	return p, nil
}

// show brings the character back, and gives it the keyboard.
func (p *pet) show() { p.window.Raise() }

// hideItem is the menu's way to take the character off the screen, or to bring it back.
func (p *pet) hideItem() (label string, act func()) {
	if p.hidden {
		return p.tr("Show"), p.show
	}
	return p.tr("Hide"), p.window.Minimize
}

// greet opens with where the conversation left off, or else the greeting.
func (p *pet) greet() {
	inBackground(p.desktop, func() (chat.State, error) { return p.app.History(0) }, p.talk.resume)
}

func (p *pet) figureSize() fyne.Size {
	who := p.app.Character()
	return fyne.NewSize(float32(who.Width), float32(who.Height))
}

// fit sizes and places the window for the character, if that is of another size.
func (p *pet) fit() {
	figure := p.figureSize()
	if figure == p.fitted {
		return
	}
	p.fitted = figure
	p.window.Resize(fyne.NewSize(max(petWidth, figure.Width), headroom+figure.Height+p.input.restingHeight()+2*gap))
	p.relayout()
	p.rescale()
	p.place()
}

// rescale has the character painted in the pixels of the screen that it is on.
func (p *pet) rescale() {
	x, _ := p.window.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	p.pixels = float32(x) / 1000
	p.app.Stage().SetScale(float64(p.pixels))
}

func (p *pet) present(picture *image.RGBA) {
	p.figure.present(picture)
	p.followPointer()
}

func (p *pet) relayout() {
	petLayout{p}.Layout(nil, p.root.Size())
	canvas.Refresh(p.root) // Fyne does not repaint for a panel that it has never seen
}

// clearing is asked at the start of every paint. That is the one sure sign that
// something may have moved, Fyne's own menus included.
func (p *pet) clearing() bool {
	if !p.window.Painting() {
		return false
	}
	if !p.painted && p.root != nil {
		p.painted = true
		p.do(p.afterPaint)
	}
	return true
}

func (p *pet) afterPaint() {
	p.painted = false
	p.rescale()
	solid := p.figure.solid(p.inPixels(p.figure.Position(), p.figure.Size()).Min)
	for _, island := range []*panel{p.bubble.panel, p.cards.panel, p.input.panel, p.input.completions.panel} {
		if island.Visible() {
			solid = append(solid, float.Rounded(p.inPixels(island.Position(), island.Size()), int(panelRadius*p.pixels))...)
		}
	}
	if tip := p.tips.Tip; tip.Visible() {
		solid = append(solid, p.inPixels(tip.Position(), tip.Size()))
	}
	overlays := p.window.Canvas().Overlays().List()
	for _, overlay := range overlays {
		if w, ok := overlay.(fyne.Widget); ok {
			for _, menu := range w.CreateRenderer().Objects() {
				solid = append(solid, p.inPixels(menu.Position(), menu.Size()))
			}
		}
	}
	p.window.Shape(solid, len(overlays) > 0)
}

func (p *pet) inPixels(at fyne.Position, size fyne.Size) image.Rectangle {
	pixel := p.window.Canvas().PixelCoordinateForPosition
	return image.Rectangle{Min: image.Pt(pixel(at)), Max: image.Pt(pixel(at.Add(size)))}
}

// petLayout stacks the pet's parts from the bottom up. A card gets its room
// before the bubble does.
type petLayout struct{ *pet }

func (petLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l petLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const leastBubble = 50
	top := size.Height
	stack := func(o fyne.CanvasObject, width, height float32) {
		top -= height
		o.Resize(fyne.NewSize(width, height))
		o.Move(fyne.NewPos(float32(int(size.Width-width)/2), float32(int(top))))
		if height > 0 {
			top -= gap
		}
	}
	figure := l.figureSize()
	l.tips.Layer.Resize(size)
	stack(l.input.panel, petWidth, l.input.height())
	aboveInput := top
	stack(l.input.completions.panel, petWidth, l.input.completions.height())
	top = aboveInput // they cover the character
	stack(l.figure, figure.Width, figure.Height)

	card := min(l.cards.panel.heightAt(petWidth), top)
	room := top - card - gap
	setVisible(l.bubble.panel, l.bubble.speaking() && room >= leastBubble)
	width := l.bubble.width()
	stack(l.bubble.panel, width, max(0, min(l.bubble.panel.heightAt(width), room)))
	stack(l.cards.panel, petWidth, card)
}
