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

	"tomo/app"
	"tomo/pluginapi"
	"tomo/ui/desktop/viewer"
)

const (
	maxInputRows = 5
	// Past this height, plugins' widgets scroll.
	maxWidgets = 120
)

// An inputBar is where the user types, with the menu and the send or stop button.
type inputBar struct {
	pet         *pet
	panel       *panel
	entry       *messageEntry
	action      *iconButton
	completions *completions
	widgets     *fyne.Container // the plugins'
	views       viewer.Set

	offered string // what a plugin last put in the entry
	busy    bool
	rows    int
}

func newInputBar(p *pet) *inputBar {
	b := &inputBar{pet: p, rows: 1}
	b.entry = &messageEntry{bar: b}
	b.entry.MultiLine, b.entry.Wrapping, b.entry.PlaceHolder = true, fyne.TextWrapWord, "Say something…"
	b.entry.ExtendBaseWidget(b.entry)
	b.entry.SetMinRowsVisible(1)
	b.completions = newCompletions(b)
	b.entry.OnChanged = func(text string) {
		b.grow(text)
		b.completions.follow(text)
	}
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
	b.widgets = container.NewVBox()
	b.panel = newPanel(container.NewVScroll(b.widgets), nil, row)
	b.views.Host = viewer.Host{Do: p.do, Tips: p.tips, Touched: p.app.Touch, Resized: p.relayout}
	return b
}

func (b *inputBar) height() float32 {
	widgets := min(wrappedHeight(b.widgets, petWidth-2*panelPadding), maxWidgets)
	if widgets > 0 {
		widgets += theme.Padding()
	}
	return b.panel.heightAt(petWidth) + widgets
}

func (b *inputBar) showWidgets() {
	if b.views.Show(b.pet.app.Panels(pluginapi.SurfaceChatUI)) {
		b.widgets.Objects = nil
		for _, v := range b.views.Viewers {
			b.widgets.Objects = append(b.widgets.Objects, v.Object)
		}
		b.pet.relayout()
		b.widgets.Refresh()
	}
}

// offer puts a plugin's text in the entry.
func (b *inputBar) offer(text string) {
	b.setText(app.Offer(b.entry.Text, b.offered, text))
	b.offered = text
	b.focus()
}

func (b *inputBar) setText(text string) {
	b.entry.SetText(text)
	b.entry.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // moves the caret to the end
}

func (b *inputBar) restingHeight() float32 { return b.entry.rowHeight() + 2*panelPadding }

func (b *inputBar) focus() { b.pet.window.Canvas().Focus(b.entry) }

func (b *inputBar) submit() {
	if text := strings.TrimSpace(b.entry.Text); text != "" {
		b.pet.talk.send(text)
		b.entry.SetText("")
		b.offered = ""
	}
}

// restore puts text back, ahead of whatever has been typed since.
func (b *inputBar) restore(text string) { b.setText(strings.TrimSpace(text + "\n" + b.entry.Text)) }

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

func (e *messageEntry) rowHeight() float32 {
	return fyne.MeasureText("M", theme.TextSize(), fyne.TextStyle{}).Height + 2*theme.InnerPadding()
}

func isEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

func isShift(key *fyne.KeyEvent) bool {
	return key.Name == fynedesktop.KeyShiftLeft || key.Name == fynedesktop.KeyShiftRight
}

func (e *messageEntry) KeyDown(key *fyne.KeyEvent) {
	e.bar.pet.app.Touch()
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
	case e.bar.completions.typedKey(key.Name):
	case isEnter(key.Name) && !e.shift:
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

// AcceptsTab leaves Tab for reaching the buttons, unless there is something to complete.
func (e *messageEntry) AcceptsTab() bool { return len(e.bar.completions.offered) > 0 }
