//go:build cgo

package desktop

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/chat"
	"tomo/ui/desktop/flow"
)

const (
	listWidth = 240
	// In a window narrower than this, the sidebar shows only when it is asked for.
	narrowChat   = 680
	headerHeight = 46
	hintHeight   = 24
	chatGap      = 4
)

// A chatFrame is what surrounds the chat window's transcript.
type chatFrame struct {
	root           *fyne.Container
	header         *flow.Box
	title, hints   *flow.Caption
	back, more     *iconButton
	rule           *widget.Separator
	toEnd, banner  *flow.Box
	cardPlace      *fyne.Container
	bar            *panel // holds the composer
	sidebarToggled bool
}

func (c *chatWindow) frame() {
	c.title = flow.NewCaption("", theme.ColorNameForeground, 1, fyne.TextStyle{Bold: true})
	c.hints = flow.NewCaption("", theme.ColorNamePlaceHolder, 0.85, fyne.TextStyle{})
	c.back = c.hinted(newIconButton(theme.NavigateBackIcon(), func() { c.choose(destination{task: c.task.Parent}) }), c.tr("Back"))
	c.more = c.hinted(newIconButton(theme.MoreHorizontalIcon(), func() {
		popUpMenu(c.menu(), c.window.Canvas()).ShowAtRelativePosition(fyne.NewPos(0, c.more.Size().Height), c.more)
	}), c.tr("Export, delete and more"))
	c.header = flow.NewBox(flow.Style{Across: true, Gap: 4, Padding: fyne.NewSquareSize(6)},
		c.hinted(newIconButton(theme.ListIcon(), c.toggleSidebar), c.tr("Show or hide the conversations")), c.back, flow.NewBox(flow.Style{Wide: true}, c.title), c.more)
	c.toEnd = flow.NewBox(flow.Style{Fill: colorPanel, Stroke: colorOutline, Radius: 10, Padding: fyne.NewSquareSize(1)},
		c.hinted(newIconButton(theme.MoveDownIcon(), func() { c.seek(1) }), c.tr("Go to the latest message")))
	c.banner = flow.NewBox(flow.Style{Across: true, Gap: 4},
		c.hinted(newQuietButton(theme.CancelIcon(), c.stopEditing), c.tr("Cancel")),
		smallCaption(c.tr("Editing: the conversation goes on from this message, without what came after."), theme.ColorNameHyperlink))
	c.rule, c.cardPlace, c.bar = widget.NewSeparator(), container.NewStack(), newPanel(container.NewWithoutLayout(), nil, c.composer.object)
	c.back.Hidden, c.toEnd.Hidden = true, true
	c.hinted(c.composer.attachments.button, c.tr("Attach a picture or a text file"))
	c.transcript.reel.OnMoved = func() { c.toEnd.Hidden = c.transcript.reel.Following() }
	c.root = container.New(chatLayout{c}, c.sidebar.object, c.header, c.rule, c.transcript.reel, c.toEnd, c.cardPlace, c.banner, c.bar, c.composer.completions.panel, c.hints)
	c.hint("")
}

// showTask fits the frame to the task in view.
func (c *chatWindow) showTask() {
	c.title.SetText(cmp.Or(c.task.Title, c.tr("New conversation")))
	if own := c.task.IsConversation(); own == c.bar.Hidden {
		c.back.Hidden, c.bar.Hidden = own, !own
		if c.hint(""); own {
			c.composer.focus()
		} else {
			c.composer.microphone.cancel() // its button has gone with the bar
			c.window.Canvas().Focus(c.back)
		}
	}
	c.relayout()
}

// hint says, under the composer, what the user is pointing at.
func (c *chatWindow) hint(text string) {
	if text == "" && c.task.IsConversation() {
		text = c.tr("Enter sends, Shift+Enter adds a line, and / lists the commands")
	}
	c.hints.SetText(chat.Clip(text, 200))
}

func (c *chatWindow) hinted(button *iconButton, hint string) *iconButton {
	button.noticed = func(on bool) {
		if on {
			c.hint(hint)
		} else {
			c.hint("")
		}
	}
	return button
}

func (c *chatWindow) toggleSidebar() {
	c.sidebarToggled = !c.sidebarToggled
	c.relayout()
}

func (c *chatWindow) relayout() {
	if c.root != nil {
		chatLayout{c}.Layout(nil, c.root.Size())
		canvas.Refresh(c.rule) // so that Fyne paints, without redoing every picture
	}
}

// chatLayout gives the transcript what the header leaves, and all that is stacked under it.
type chatLayout struct{ *chatWindow }

func (chatLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(420, 360) }

func (l chatLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	put := func(o fyne.CanvasObject, x, y, width, height float32) {
		o.Move(fyne.NewPos(x, y))
		o.Resize(fyne.NewSize(width, height))
	}
	var left float32
	if l.sidebar.object.Hidden = size.Width < narrowChat != l.sidebarToggled; !l.sidebar.object.Hidden {
		left = min(listWidth, size.Width/2)
		put(l.sidebar.object, 0, 0, left, size.Height)
	}
	width := size.Width - left
	put(l.header, left, 0, l.header.SizeAt(width).Width, headerHeight)
	put(l.rule, left, headerHeight, width, 1)

	x, wide := l.transcript.reel.Column(width)
	x += left
	bottom := size.Height - hintHeight
	l.hints.SizeAt(wide - panelRadius)
	put(l.hints, x+panelRadius, bottom, wide-panelRadius, hintHeight)
	stack := func(o fyne.CanvasObject, height float32) {
		if o.Visible() {
			bottom -= float32(int(height)) + chatGap
			put(o, x, bottom+chatGap, wide, height)
		}
	}
	stack(l.bar, l.bar.heightAt(wide))
	offers := l.composer.completions
	put(offers.panel, x, bottom-offers.height(), wide, offers.height()) // they cover the transcript
	l.banner.Hidden = l.editing == 0
	stack(l.banner, l.banner.SizeAt(wide).Height)
	l.cardPlace.Objects = nil
	if card := l.chatting.card; card != nil && card.Visible() {
		l.cardPlace.Objects = []fyne.CanvasObject{card}
		stack(l.cardPlace, min(card.heightAt(wide), size.Height/2))
		card.Resize(l.cardPlace.Size())
	}
	put(l.transcript.reel, left, headerHeight+1, width, bottom-headerHeight-1-chatGap)
	button := l.toEnd.SizeAt(wide)
	put(l.toEnd, x+float32(int(wide-button.Width)/2), bottom-button.Height-chatGap, button.Width, button.Height)
}
