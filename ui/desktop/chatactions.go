//go:build cgo

package desktop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/ui/desktop/markdown"
)

// turnTo returns the work of making the conversation in view the current one, and goes to its end.
func (c *chatWindow) turnTo() func() error {
	id := c.chosen
	c.aside, c.edited = app.Line{}, 0
	c.choose(destination{task: id})
	return func() error {
		if id == 0 {
			return nil
		}
		return c.app.OpenConversation(id)
	}
}

// remark shows, until the next turn, words that are no part of the conversation.
func (c *chatWindow) remark(text string, err error) {
	if c.aside, c.asideTurn = app.Status(text, false), c.chatting.turns; err != nil && !errors.Is(err, context.Canceled) {
		c.aside = app.Status(sentence(err.Error()), true)
	}
	c.aside.Call.ID = "aside" // its row is not that of a status with the same words
	c.draw()
}

func (c *chatWindow) route() delivery {
	turn, editing := c.turnTo(), c.editing
	c.edited = editing
	c.do(c.stopEditing) // once the composer is empty
	return func(line string, files []app.Attachment) (string, error) {
		if err := turn(); err != nil {
			return "", err
		} else if editing == 0 || app.IsCommand(line) {
			return c.submitLine(line, files)
		} else if len(files) > 0 {
			return "", errors.New("an edited message keeps its own attachments and takes no more; send these in a new one")
		}
		return "", c.app.Edit(c.life, editing, line)
	}
}

func (c *chatWindow) answered(output string, err error) {
	c.remark(output, err)
	if err != nil && c.edited != 0 { // the composer has the line back, and it is still an edit
		c.editing, c.draft = c.edited, ""
		c.relayout()
	}
	if c.edited = 0; errors.Is(err, app.ErrNoModel) {
		c.pet.cards.add(c.pet.connectCard())
	}
}

func (c *chatWindow) retry() {
	if !c.task.IsConversation() {
		return
	}
	turn, turns := c.turnTo(), c.chatting.turns
	c.composer.focus()
	inBackground(c.desktop, func() (string, error) {
		if err := turn(); err != nil {
			return "", err
		}
		return "", c.app.Retry(c.life)
	}, func(_ string, err error) {
		if turns == c.chatting.turns { // it did not start
			c.answered("", err)
		}
	})
}

// edit puts a message in the composer, to be sent in its place.
func (c *chatWindow) edit(line app.Line) {
	if c.editing == 0 {
		c.draft = c.composer.entry.Text
	}
	c.editing = line.Seq
	c.composer.setText(line.Text)
	c.composer.focus()
	c.relayout()
}

func (c *chatWindow) stopEditing() {
	if c.editing != 0 {
		c.editing = 0
		c.composer.setText(c.draft)
		c.relayout()
	}
}

// last returns the last line of a kind that has words, if the page is the last and has one.
func (c *chatWindow) last(kind app.LineKind) (app.Line, bool) {
	for _, line := range slices.Backward(c.page.Lines) {
		if line.Kind == kind && line.Text != "" {
			return line, c.page.Last == c.page.Len
		}
	}
	return app.Line{}, false
}

func (c *chatWindow) copy(text string) {
	c.fyne.Clipboard().SetContent(text)
	c.hint(c.tr("Copied."))
}

// textMenu is for a right click on a text, and perhaps on a link in it.
func (c *chatWindow) textMenu(text *markdown.Text, link string, at fyne.Position) {
	copier := func(label, text string) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Disabled: text == "", Action: func() { c.copy(text) }}
	}
	items := []*fyne.MenuItem{copier(c.tr("Copy the selection"), text.Selected()), copier(c.tr("Copy this message"), text.Source())}
	if link != "" {
		items = append(items, copier(c.tr("Copy the link's address"), link))
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), c.window.Canvas(), at)
}

func (c *chatWindow) copyLastReply() {
	if reply, ok := c.last(app.LineReply); ok {
		c.copy(reply.Text)
	}
}

func (c *chatWindow) startAfresh() {
	c.choose(destination{})
	c.composer.focus()
	c.attempt(c.app.NewConversation)
}

func (c *chatWindow) askToDelete() {
	id := c.task.ID
	c.confirm(c.window, c.tr("Delete this conversation?"), c.tr("It is erased for good, with the tasks that it delegated."), c.tr("Delete"), func() {
		c.composer.focus()
		c.attempt(func() error { return c.app.DeleteConversation(id) })
	})
}

func (c *chatWindow) export(extension string, write func(io.Writer, int64) error) {
	id := c.task.ID
	save := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		if c.composer.focus(); err != nil {
			c.Warn(err)
		} else if file != nil {
			c.attempt(func() error {
				_ = os.Chmod(file.URI().Path(), 0o600) // Fyne makes it for all to read, and not every disk has modes
				return errors.Join(write(file, id), file.Close())
			})
		}
	}, c.window)
	save.SetFileName(fmt.Sprint("conversation-", id, extension))
	save.SetConfirmText(c.tr("Export"))
	save.SetDismissText(c.tr("Cancel"))
	save.Show()
}

func (c *chatWindow) verify() {
	c.hint(c.tr("Checking the history…"))
	inBackground(c.desktop, c.app.VerifyHistory, func(v app.Verification, err error) {
		c.hint("")
		c.remark(c.tr("The history is sound.")+"\n"+strings.Join(v.Lines(), "\n"), errors.Join(append(v.Faults, err)...))
		c.seek(1)
	})
}
