//go:build cgo

package desktop

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
)

const shownCompletions = 6

// completions offers slash commands over a composer, as the user types one.
type completions struct {
	composer *composer
	panel    *panel
	list     *widget.List
	offered  []app.Completion
	current  int // -1 until the user moves to one
	moving   bool
}

func newCompletions(owner *composer) *completions {
	c := &completions{composer: owner}
	c.list = widget.NewList(
		func() int { return len(c.offered) },
		func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} },
		func(i widget.ListItemID, o fyne.CanvasObject) {
			o.(*widget.Label).SetText(chat.Clip(c.offered[i].Label, 200))
		},
	)
	c.list.HideSeparators = true
	c.list.OnSelected = func(i widget.ListItemID) {
		if !c.moving {
			c.accept(i)
		}
	}
	c.panel = newPanel(c.list, nil, nil)
	c.panel.Hide()
	return c
}

func (c *completions) height() float32 {
	row := c.composer.entry.rowHeight() + theme.Padding()
	return float32(min(len(c.offered), shownCompletions))*row + 2*panelPadding
}

// follow asks what fits the text, off the main thread because a plugin may answer.
func (c *completions) follow(text string) {
	d := c.composer.desktop
	if !strings.HasPrefix(text, "/") {
		c.show(nil)
		return
	}
	go func() {
		found := d.app.Complete(d.life, text)
		d.do(func() {
			if c.composer.entry.Text == text {
				c.show(found)
			}
		})
	}()
}

func (c *completions) show(offered []app.Completion) {
	if len(offered)+len(c.offered) == 0 {
		return
	}
	c.list.UnselectAll()
	c.offered, c.current = offered, -1
	setVisible(c.panel, len(offered) > 0)
	c.composer.host.resized()
	c.list.Refresh()
	c.list.ScrollToTop()
}

func (c *completions) accept(i int) {
	c.composer.setText(c.offered[i].Line)
	c.composer.do(c.composer.focus) // after the list has taken it for the click
}

// typedKey reports whether the key was for the list.
func (c *completions) typedKey(key fyne.KeyName) bool {
	n := len(c.offered)
	switch {
	case n == 0:
		return false
	case key == fyne.KeyDown:
		c.moveTo((c.current + 1) % n)
	case key == fyne.KeyUp:
		c.moveTo((max(c.current, 0) + n - 1) % n)
	case key == fyne.KeyTab, isEnter(key) && c.current >= 0:
		c.accept(max(c.current, 0))
	case key == fyne.KeyEscape:
		c.show(nil)
	default:
		return false
	}
	return true
}

func (c *completions) moveTo(i int) {
	c.current, c.moving = i, true
	c.list.Select(i)
	c.moving = false
}
