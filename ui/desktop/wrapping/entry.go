// Package wrapping mends Fyne's entry for text that wraps at words.
package wrapping

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// An Entry keeps the order of what is typed. Fyne leaves a space at the very edge out of
// every row, and then loses the caret, so that the next word joins another.
type Entry struct {
	widget.Entry
	// While the text and the caret are as the last edit left them, the caret is shown
	// before a space that it belongs after.
	lagging bool
	text    string
	caret   int
}

// Extend sets the entry up as a part of a widget, which may be itself.
func (e *Entry) Extend(whole fyne.Widget) {
	e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	e.ExtendBaseWidget(whole)
}

// edit makes a change before the caret, and sees that as much follows the caret as did.
func (e *Entry) edit(change func()) {
	if e.SelectedText() != "" {
		change()
		return
	}
	if e.lagging && e.Text == e.text && e.CursorTextOffset() == e.caret {
		e.CursorColumn++
	}
	after := utf8.RuneCountInString(e.Text) - e.CursorTextOffset()
	change()
	wanted := utf8.RuneCountInString(e.Text) - after
	if e.lagging = wanted > 0 && e.CursorTextOffset() != wanted; e.lagging {
		e.text, e.caret = e.Text, wanted-1
		e.moveTo(e.caret)
	}
}

func (e *Entry) moveTo(offset int) {
	row, start := 0, 0
	for e.CursorRow, e.CursorColumn = 1, 0; e.CursorTextOffset() > start && e.CursorTextOffset() <= offset; e.CursorRow++ {
		row, start = e.CursorRow, e.CursorTextOffset()
	}
	e.CursorRow, e.CursorColumn = row, offset-start
	e.Refresh()
}

// TypedRune is for Fyne.
func (e *Entry) TypedRune(r rune) { e.edit(func() { e.Entry.TypedRune(r) }) }

// TypedKey is for Fyne.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyBackspace || key.Name == fyne.KeyReturn {
		e.edit(func() { e.Entry.TypedKey(key) })
	} else {
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut is for Fyne.
func (e *Entry) TypedShortcut(s fyne.Shortcut) {
	if _, pastes := s.(*fyne.ShortcutPaste); pastes {
		e.edit(func() { e.Entry.TypedShortcut(s) })
	} else {
		e.Entry.TypedShortcut(s)
	}
}
