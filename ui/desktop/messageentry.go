//go:build cgo

package desktop

import (
	"fyne.io/fyne/v2"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"tomo/ui/desktop/wrapping"
)

// A messageEntry sends on Enter and adds a line on Shift+Enter, which is the
// reverse of Fyne's.
type messageEntry struct {
	wrapping.Entry
	composer *composer
	shift    bool
}

func newMessageEntry(c *composer) *messageEntry {
	e := &messageEntry{composer: c}
	e.Extend(e)
	e.SetMinRowsVisible(1)
	return e
}

func (e *messageEntry) rowHeight() float32 {
	return fyne.MeasureText("M", theme.TextSize(), fyne.TextStyle{}).Height + 2*theme.InnerPadding()
}

func isEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == fynedesktop.KeyShiftLeft || key.Name == fynedesktop.KeyShiftRight
}

func (e *messageEntry) KeyDown(key *fyne.KeyEvent) {
	e.composer.app.Touch()
	e.shift = e.shift || isShift(key)
	e.Entry.KeyDown(key)
}

func (e *messageEntry) KeyUp(key *fyne.KeyEvent) {
	e.shift = e.shift && !isShift(key)
	e.Entry.KeyUp(key)
}

func (e *messageEntry) FocusLost() {
	e.shift = false
	e.Entry.FocusLost()
}

func (e *messageEntry) TypedKey(key *fyne.KeyEvent) {
	switch c := e.composer; {
	case c.completions.typedKey(key.Name):
	case c.host.typedKey != nil && c.host.typedKey(key.Name):
	case isEnter(key.Name) && !e.shift:
		c.submit()
	case key.Name == fyne.KeyEscape:
		c.escape()
	default:
		e.Entry.TypedKey(key)
	}
}

// TypedRune drops a first space, such as the one that has just pressed a card's button.
func (e *messageEntry) TypedRune(r rune) {
	if r != ' ' || e.Text != "" {
		e.Entry.TypedRune(r)
	}
}

// TypedShortcut tells the window too, since Fyne tells only what has the focus.
func (e *messageEntry) TypedShortcut(s fyne.Shortcut) {
	e.Entry.TypedShortcut(s)
	passShortcut(e.composer.host.window, s)
}

func passShortcut(w fyne.Window, s fyne.Shortcut) {
	if window, ok := w.Canvas().(fyne.Shortcutable); ok {
		window.TypedShortcut(s)
	}
}

// AcceptsTab leaves Tab for reaching the buttons, unless there is something to complete.
func (e *messageEntry) AcceptsTab() bool { return len(e.composer.completions.offered) > 0 }
