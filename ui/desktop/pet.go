//go:build cgo

package desktop

import (
	"image"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/settings"
	"tomo/ui/desktop/float"
	"tomo/ui/desktop/tray"
	"tomo/ui/desktop/viewer"
)

// petWidth is that of the input bar, a card and the widest bubble.
const petWidth = 340

// A pet is the character's window, which is mostly transparent. From the bottom up it
// holds the input bar, the character, the bubble and a card.
type pet struct {
	*desktop
	footing
	window *float.Window
	tray   *tray.Tray
	root   *fyne.Container
	figure *figure
	bubble *bubble
	cards  *cards
	input  *inputBar
	sign   *screenSign
	talk   *talk
	tips   *viewer.Tips

	outline   outline
	hidden    bool
	following bool // the pointer is being polled
}

func newPet(d *desktop) (*pet, error) {
	window, err := float.New(d.fyne, "Tomo", d.do)
	if err != nil {
		return nil, err
	}
	p := &pet{desktop: d, window: window, tips: viewer.NewTips(d.do)}
	p.outline.pet, p.wanted = p, d.app.Settings().Place
	window.Hooks = float.Hooks{OnDesktop: p.refit, OnHidden: p.setHidden, OnBlur: p.closeMenu, OnDrop: p.drop}
	d.dress(p.clearing)
	if err := p.open(); err != nil {
		return nil, err
	}
	p.talk = &talk{pet: p, children: map[int64]string{}}
	p.figure, p.bubble, p.cards, p.input = newFigure(p), newBubble(p), newCards(p), newInputBar(p)
	p.sign = newScreenSign(p)
	p.root = container.New(petLayout{p}, p.figure, p.bubble.panel, p.sign, p.cards.panel, p.input.panel, p.input.completions.panel, p.tips.Layer)
	window.SetContent(p.root)
	window.SetCloseIntercept(d.quit)
	p.addShortcuts()
	p.startTray()
	p.fit()
	window.Canvas().Focus(p.input.entry)
	return p, nil
}

// open loads the fonts while it waits for OpenGL: the two are most of a start, and an
// empty window has no use for text.
func (p *pet) open() error {
	var fonts sync.WaitGroup
	defer fonts.Wait()
	fonts.Go(func() { fyne.MeasureText("M", theme.TextSize(), fyne.TextStyle{}) })
	return p.window.Open(p.floats())
}

// floats says whether the window should, given the desktop and the user's choice.
func (p *pet) floats() bool {
	chosen, desktop := p.app.Settings().Appearance.Window, p.window.Desktop
	return desktop.Floats && (chosen == settings.WindowFloating || chosen == settings.System && !desktop.Tiles)
}

// fit brings the window into line with the settings, the character and the desktop.
func (p *pet) fit() {
	if floats := p.floats(); floats != p.window.Floating() {
		p.window.SetFloating(floats)
	}
	p.app.Stage().SetComposited(p.window.Desktop.Composited || !p.window.Floating())
	p.place()
	p.giveWay()
	p.fitTray()
}

// refit is fit, even if only the screens have changed. An ordinary window is the window
// manager's to keep on them.
func (p *pet) refit() {
	if p.window.Floating() {
		p.measured = measures{}
	}
	p.fit()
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
func (p *pet) clearing() (transparent bool) {
	if !p.window.Painting() {
		return false
	}
	if p.root != nil {
		p.outline.painting()
	}
	return p.window.Floating()
}

// closeMenu does what a click outside the menu would, had the window heard of it.
func (p *pet) closeMenu() {
	for _, overlay := range p.window.Canvas().Overlays().List() {
		if menu, ok := overlayContent(overlay).(*widget.PopUpMenu); ok {
			menu.Dismiss()
		}
	}
}

// drop takes files that land on the character for characters, and any others for the
// next message.
func (p *pet) drop(at fyne.Position, paths []string) {
	onFigure := p.window.Point(at.Subtract(p.root.Position())).In(p.plan.Figure)
	for _, path := range paths {
		if onFigure {
			p.importCharacter(p.window.Window, path)
		} else {
			p.input.attach(path)
		}
	}
}
