//go:build cgo

package desktop

import (
	"errors"
	"slices"

	"tomo/app"
	"tomo/chat"
)

// follow hears of each update, and draws once for all that come together.
func (c *chatWindow) follow() {
	c.noteReply()
	if c.composer.setBusy(c.chatting.busy); !c.drawing {
		c.drawing = true
		c.do(func() {
			c.drawing = false
			c.draw()
		})
	}
}

// noteReply keeps a reply in view until a page is sure to have it.
func (c *chatWindow) noteReply() {
	if reply := c.chatting.reply; reply != nil && !slices.Contains(c.live, reply) {
		c.live = append(c.live, reply)
	}
}

func (c *chatWindow) draw() {
	own, atEnd := c.task.IsConversation(), c.page.Last == c.page.Len
	lines := make([]shownLine, 0, len(c.page.Lines)+2)
	for _, line := range c.page.Lines {
		if step := c.chatting.children[line.Child]; line.Kind == app.LineRunning && step != "" {
			line.Text = chat.Clip(line.Agent+": "+step, 200)
		} else if line.Kind == app.LineStatus {
			line.Text = sentence(line.Text)
		}
		lines = append(lines, shownLine{line, lineRole{editable: own && line.Kind == app.LineOwn}})
	}
	if atEnd {
		lines = c.withEnd(lines)
	}
	answered := false
	for i, line := range lines {
		if line.Kind == app.LineOwn || line.Kind == app.LinePrompt {
			answered = false
		} else if line.Kind != app.LineNote && line.Kind != app.LineStatus {
			lines[i].named, answered = !answered, true
		}
	}
	if own && c.page.First == 1 {
		greeting := shownLine{app.Line{Kind: app.LineReply, Speaker: c.app.Character().Name}, lineRole{greets: true, named: true}}
		greeting.Seq, greeting.Text = 1, c.greeting
		lines = slices.Insert(lines, 0, greeting)
	}
	c.transcript.show(lines, c.page)
}

// withEnd adds what follows the log's last line.
func (c *chatWindow) withEnd(lines []shownLine) []shownLine {
	who, current := c.app.Character(), c.task.ID == c.current
	busy := current && c.chatting.busy
	for _, reply := range c.live {
		if current && reply.seq > c.page.Len {
			lines = append(lines, shownLine{reply.line(who.Name), lineRole{live: true}})
		}
	}
	if busy && c.chatting.compacting {
		lines = append(lines, shownLine{Line: app.Status(c.tr("Summarising earlier messages…"), false)})
	} else if c.page.Stopped && !busy {
		lines = append(lines, shownLine{Line: app.Status(c.tr("Stopped."), false)})
	}
	if n := len(lines); c.fault != nil && !errors.Is(c.fault, chat.ErrNoTask) {
		lines = append(lines, shownLine{Line: app.Status(sentence(c.fault.Error()), true)})
	} else if n > 0 {
		lines[n-1].retryable = c.task.IsConversation() && !busy && !lines[n-1].live
	}
	if c.aside.Text != "" && c.asideTurn == c.chatting.turns {
		lines = append(lines, shownLine{Line: c.aside})
	}
	return lines
}
