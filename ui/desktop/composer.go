//go:build cgo

package desktop

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"tomo/app"
)

// A composerHost is the window that a composer is in.
type composerHost struct {
	window  fyne.Window
	rows    int    // that the entry may grow to
	resized func() // the composer needs another height
	// route is asked, as a line is sent, for the work that delivers it off the main thread.
	route func() delivery
	// answered hears what a command has to say, or why a line came to nothing.
	answered func(output string, err error)
	// typedKey may take a key before the entry does. It may be nil.
	typedKey func(fyne.KeyName) (taken bool)
}

type delivery func(line string, files []app.Attachment) (output string, err error)

// A composer is where the user writes, dictates and attaches, in the pet's bar and in
// the chat window.
type composer struct {
	*desktop
	host        composerHost
	object      *fyne.Container
	entry       *messageEntry
	action      *iconButton // sends, or stops
	completions *completions
	attachments *attachments
	microphone  *microphone

	busy, closed bool
	rows         int
}

// newComposer puts any leading buttons before its own.
func (d *desktop) newComposer(host composerHost, leading ...fyne.CanvasObject) *composer {
	c := &composer{desktop: d, host: host, rows: 1, busy: d.chatting.busy}
	c.entry, c.completions, c.microphone = newMessageEntry(c), newCompletions(c), d.newMicrophone(c.dictated)
	c.microphone.changed = func() {
		c.showPrompt()
		c.showAction()
	}
	c.attachments = d.newAttachments(host.window, func() {
		c.showAction()
		c.resized()
		c.focus()
	})
	c.entry.OnChanged = func(text string) {
		d.app.Drafting(text)
		c.showAction()
		c.grow(text)
		c.completions.follow(text)
	}
	c.action = newIconButton(theme.MailSendIcon(), func() {
		if c.stops() {
			d.app.Stop()
		} else {
			c.submit()
		}
		c.focus()
	})
	atFoot := func(buttons ...fyne.CanvasObject) fyne.CanvasObject {
		return container.NewVBox(layout.NewSpacer(), container.New(layout.NewCustomPaddedHBoxLayout(0), buttons...))
	}
	before, after := atFoot(append(leading, c.attachments.button)...), atFoot(c.microphone.button, c.action)
	// Tab goes by the order of the objects.
	row := container.New(layout.NewBorderLayout(nil, nil, before, after), before, c.entry, after)
	c.object = container.NewVBox(c.attachments.chips, row)
	c.showPrompt()
	c.showAction()
	host.window.Canvas().AddShortcut(item("", fyne.KeyM, nil).Shortcut, func(fyne.Shortcut) { c.microphone.toggle() })
	return c
}

func (c *composer) resized() {
	c.host.resized()
	c.object.Layout.Layout(c.object.Objects, c.object.Size())
}

func (c *composer) empty() bool {
	return strings.TrimSpace(c.entry.Text) == "" && !c.attachments.chips.Visible()
}

func (c *composer) stops() bool { return c.busy && c.empty() }

// showAction gives the one button that fits: stop, send or, with nothing to do, the microphone.
func (c *composer) showAction() {
	icon := theme.NewColoredResource(theme.MailSendIcon(), theme.ColorNameHyperlink)
	if c.stops() {
		icon = theme.NewColoredResource(theme.MediaStopIcon(), theme.ColorNameError)
	}
	if c.action.icon.Resource.Name() != icon.Name() {
		c.action.icon.SetResource(icon)
	}
	speak := c.microphone.active() || c.empty() && !c.busy
	if speak != c.microphone.button.Visible() || speak == c.action.Visible() {
		setVisible(c.microphone.button, speak)
		setVisible(c.action, !speak)
		c.object.Refresh()
	}
}

func (c *composer) setBusy(busy bool) {
	c.busy = busy
	c.showAction()
}

func (c *composer) focus() { c.host.window.Canvas().Focus(c.entry) }

func (c *composer) setText(text string) {
	c.entry.SetText(text)
	c.entry.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // moves the caret to the end
}

// attach takes a file that was dropped on the window.
func (c *composer) attach(path string) {
	c.attachments.add(path)
	c.focus()
}

func (c *composer) showPrompt() {
	if prompt := cmp.Or(c.microphone.hint(), c.tr("Say something…")); prompt != c.entry.PlaceHolder {
		c.entry.SetPlaceHolder(prompt)
	}
}

// dictated adds spoken words to what has been written.
func (c *composer) dictated(words string) {
	c.setText(strings.TrimLeft(strings.TrimRight(c.entry.Text, " ")+" "+words, " "))
	c.focus()
}

// escape ends the listening or, if there is none, the reply, and puts a notice away.
func (c *composer) escape() {
	if !c.microphone.cancel() {
		c.app.Stop()
		c.pet.cards.acknowledge()
	}
}

func (c *composer) submit() {
	line := strings.TrimSpace(c.entry.Text)
	switch {
	case c.attachments.command(line):
	case c.empty() || c.attachments.loading():
		return
	case app.IsCommand(line):
		c.send(line, nil)
	default:
		c.send(line, c.attachments.take())
	}
	c.entry.SetText("")
}

// send gives the line back if it comes to nothing.
func (c *composer) send(line string, files []app.Attachment) {
	chatting := &c.chatting
	if !app.IsCommand(line) {
		chatting.unsaved = append(chatting.unsaved, &line)
	}
	turns, deliver := chatting.turns, c.host.route()
	inBackground(c.desktop, func() (string, error) { return deliver(line, files) }, func(output string, err error) {
		unsaved := slices.Index(chatting.unsaved, &line)
		switch {
		case errors.Is(err, app.ErrQuit):
			c.quit()
		case output != "" && err == nil:
			c.host.answered(output, nil)
		case unsaved >= 0:
			chatting.unsaved = slices.Delete(chatting.unsaved, unsaved, unsaved+1)
			fallthrough
		case err != nil && app.IsCommand(line) && turns == chatting.turns:
			c.giveBack(line, files, err)
		}
	})
}

func (c *composer) giveBack(line string, files []app.Attachment, why error) {
	if c.closed {
		c = c.chatting.bar
	}
	c.restore(line)
	c.attachments.restore(files)
	c.host.answered("", why)
}

// close is for a composer whose window has gone.
func (c *composer) close() {
	c.closed = true
	c.microphone.cancel()
}

// submitLine is the delivery to the current conversation.
func (d *desktop) submitLine(line string, files []app.Attachment) (string, error) {
	return d.app.Submit(d.life, line, files...)
}

// restore puts text back, ahead of whatever has been typed since.
func (c *composer) restore(text string) { c.setText(strings.TrimSpace(text + "\n" + c.entry.Text)) }

// grow gives the entry a row for each line of its text.
func (c *composer) grow(text string) {
	width := c.entry.Size().Width - 3*theme.InnerPadding()
	rows := 0
	for line := range strings.SplitSeq(text, "\n") {
		if rows >= c.host.rows || len(line) > 1000 {
			rows = c.host.rows
			break
		}
		rows += 1 + int(fyne.MeasureText(line, theme.TextSize(), fyne.TextStyle{}).Width/max(width, 1))
	}
	if rows = min(rows, c.host.rows); rows != c.rows {
		c.rows = rows
		c.entry.SetMinRowsVisible(rows)
		c.resized()
	}
}
