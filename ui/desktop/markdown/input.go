package markdown

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// handling is what the user is doing to a Text.
type handling struct {
	anchor, caret int // the ends of the selection
	pointed       spot
	copied        bool // the code that is pointed at
	tabbedTo      bool // the keyboard brought the focus here
	pressed       time.Time
}

// A spot is a link, or the button that copies some code.
type spot struct {
	area
	link, code string
}

func (s *sheet) copier() spot {
	button := s.button
	button.y += s.top
	return spot{area: button, code: s.code}
}

// spots lists those in view.
func (t *Text) spots() (spots []spot) {
	for _, s := range t.sheets {
		if s.kind == codeBox {
			spots = append(spots, s.copier())
		}
		for _, r := range s.runs {
			if r.link != "" {
				r.y += s.top
				spots = append(spots, spot{area: r.area, link: r.link})
			}
		}
	}
	return slices.DeleteFunc(spots, func(s spot) bool { return s.y+s.height <= t.top || s.y >= t.bottom })
}

func (t *Text) pointAt(p fyne.Position) {
	var under spot
	for _, s := range t.spots() {
		if s.holds(p) {
			under = s
		}
	}
	t.point(under)
}

func (t *Text) point(s spot) {
	if s == t.pointed {
		return
	}
	t.pointed, t.copied = s, false
	if t.redraw(); t.OnLink != nil {
		t.OnLink(s.link)
	}
}

func (t *Text) act() {
	if address, err := url.Parse(t.pointed.link); t.pointed.link != "" && err == nil {
		go open(address)
	} else if t.pointed.code != "" {
		fyne.CurrentApp().Clipboard().SetContent(t.pointed.code)
		t.copied = true
		t.redraw()
	}
}

func open(address *url.URL) {
	if err := fyne.CurrentApp().OpenURL(address); err != nil {
		fyne.LogError(address.Redacted(), err)
	}
}

func (t *Text) canvas() fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(t) }

// MouseDown starts a selection. With Shift it extends one, and a second time it takes a word.
func (t *Text) MouseDown(e *desktop.MouseEvent) {
	if e.Button != desktop.MouseButtonPrimary {
		return
	}
	if c := t.canvas(); c != nil {
		c.Focus(t)
	}
	switch offset := t.offsetAt(e.Position); {
	case e.Modifier == fyne.KeyModifierShift:
		t.selectRange(t.anchor, offset)
	case offset == t.anchor && time.Since(t.pressed) < fyne.CurrentApp().Driver().DoubleTapDelay():
		t.selectWordAt(offset)
	default:
		t.selectRange(offset, offset)
	}
	t.pressed, t.tabbedTo = time.Now(), false
}

// Tapped opens a link, or copies code.
func (t *Text) Tapped(e *fyne.PointEvent) {
	t.pointAt(e.Position)
	t.act()
}

// TappedSecondary is for Fyne.
func (t *Text) TappedSecondary(e *fyne.PointEvent) {
	if t.OnMenu != nil {
		t.OnMenu(t.pointed.link, e.AbsolutePosition)
	}
}

// Cursor is a hand over what can be clicked.
func (t *Text) Cursor() desktop.Cursor {
	if t.pointed != (spot{}) {
		return desktop.PointerCursor
	}
	return desktop.TextCursor
}

// TypedKey steps through the links and the code with Left and Right, and acts on one
// with Enter. Other keys are the window's.
func (t *Text) TypedKey(key *fyne.KeyEvent) {
	spots := t.spots()
	i, n := slices.Index(spots, t.pointed), len(spots)
	switch c := t.canvas(); {
	case key.Name == fyne.KeyRight && n > 0:
		t.point(spots[(i+1)%n])
	case key.Name == fyne.KeyLeft && n > 0:
		t.point(spots[(max(i, 0)+n-1)%n])
	case (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && i >= 0:
		t.act()
	case c != nil && c.OnTypedKey() != nil:
		c.OnTypedKey()(key)
	}
}

// TypedRune leaves typing to the window.
func (t *Text) TypedRune(r rune) {
	if c := t.canvas(); c != nil && c.OnTypedRune() != nil {
		c.OnTypedRune()(r)
	}
}

// TypedShortcut selects all, or copies the selection or else the source. Other shortcuts
// are the window's.
func (t *Text) TypedShortcut(s fyne.Shortcut) {
	switch s := s.(type) {
	case *fyne.ShortcutCopy:
		s.Clipboard.SetContent(cmp.Or(t.Selected(), t.source))
	case *fyne.ShortcutSelectAll:
		t.selectRange(0, len(t.words()))
	default:
		if window, ok := t.canvas().(fyne.Shortcutable); ok {
			window.TypedShortcut(s)
		}
	}
}

// FocusGained draws a ring, unless a click follows.
func (t *Text) FocusGained() {
	t.tabbedTo = true
	t.redraw()
}

// FocusLost drops the selection.
func (t *Text) FocusLost() {
	t.tabbedTo = false
	t.point(spot{})
	t.selectRange(0, 0)
}

func (t *Text) Dragged(e *fyne.DragEvent)        { t.selectRange(t.anchor, t.offsetAt(e.Position)) }
func (t *Text) DragEnd()                         {}
func (t *Text) MouseUp(*desktop.MouseEvent)      {}
func (t *Text) MouseIn(e *desktop.MouseEvent)    { t.pointAt(e.Position) }
func (t *Text) MouseMoved(e *desktop.MouseEvent) { t.pointAt(e.Position) }
func (t *Text) MouseOut()                        { t.point(spot{}) }
