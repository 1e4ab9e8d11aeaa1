//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	fynedesktop "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const maxInputRows = 5

// An inputBar is where the user types, with the menu and the send or stop button.
type inputBar struct {
	pet    *pet
	panel  *panel
	entry  *messageEntry
	action *iconButton
	busy   bool
	rows   int
}

func newInputBar(p *pet) *inputBar {
	b := &inputBar{pet: p, rows: 1}
	b.entry = &messageEntry{bar: b}
	b.entry.MultiLine, b.entry.Wrapping, b.entry.PlaceHolder = true, fyne.TextWrapWord, "Say something…"
	b.entry.ExtendBaseWidget(b.entry)
	b.entry.SetMinRowsVisible(1)
	b.entry.OnChanged = b.grow
	b.action = newIconButton(theme.MailSendIcon(), func() {
		if b.busy {
			p.app.Stop()
		} else {
			b.submit()
		}
		b.focus()
	})
	menu := newIconButton(theme.MenuIcon(), func() { p.showMenu(b.panel.Position()) })
	atFoot := func(o fyne.CanvasObject) fyne.CanvasObject { return container.NewVBox(layout.NewSpacer(), o) }
	row := container.NewBorder(nil, nil, atFoot(menu), atFoot(b.action), b.entry)
	b.panel = newPanel(row, row, nil)
	return b
}

func (b *inputBar) restingHeight() float32 { return b.entry.MinSize().Height + 2*panelPadding }

func (b *inputBar) focus() { b.pet.window.Canvas().Focus(b.entry) }

func (b *inputBar) submit() {
	if text := strings.TrimSpace(b.entry.Text); text != "" {
		b.pet.talk.send(text)
		b.entry.SetText("")
	}
}

// restore puts text back, ahead of whatever has been typed since.
func (b *inputBar) restore(text string) {
	b.entry.SetText(strings.TrimSpace(text + "\n" + b.entry.Text))
	b.entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
}

func (b *inputBar) setBusy(busy bool) {
	icon := theme.MailSendIcon()
	if b.busy = busy; busy {
		icon = theme.NewErrorThemedResource(theme.MediaStopIcon())
	}
	b.action.icon.SetResource(icon)
}

// grow gives the entry a row for each line of its text.
func (b *inputBar) grow(text string) {
	width := b.entry.Size().Width - 3*theme.InnerPadding()
	rows := 0
	for line := range strings.SplitSeq(text, "\n") {
		if rows >= maxInputRows || len(line) > 1000 {
			rows = maxInputRows
			break
		}
		rows += 1 + int(fyne.MeasureText(line, theme.TextSize(), fyne.TextStyle{}).Width/max(width, 1))
	}
	if rows = min(rows, maxInputRows); rows != b.rows {
		b.rows = rows
		b.entry.SetMinRowsVisible(rows)
		b.pet.relayout()
	}
}

// A messageEntry sends on Enter and adds a line on Shift+Enter, which is the
// reverse of Fyne's.
type messageEntry struct {
	widget.Entry
	bar   *inputBar
	shift bool
}

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == fynedesktop.KeyShiftLeft || key.Name == fynedesktop.KeyShiftRight
}

func (e *messageEntry) KeyDown(key *fyne.KeyEvent) {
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
	switch {
	case (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && !e.shift:
		e.bar.submit()
	case key.Name == fyne.KeyEscape:
		e.bar.pet.app.Stop()
	default:
		e.Entry.TypedKey(key)
	}
}

func (e *messageEntry) TypedShortcut(s fyne.Shortcut) {
	if !e.bar.pet.runShortcut(s) {
		e.Entry.TypedShortcut(s)
	}
}

// AcceptsTab leaves Tab for reaching the buttons.
func (e *messageEntry) AcceptsTab() bool { return false }
