//go:build cgo

package desktop

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
)

// chatting is what the composers and the chat window know of the turn under way, so that
// a window which opens in the middle of it lacks nothing.
type chatting struct {
	busy  bool
	turns int // how many have started
	steps int // how many updates, other than a reply's pieces, have come
	// unsaved holds what the user has sent and the log does not have yet.
	unsaved []*string

	reply      *liveReply // the turn's latest, if any
	compacting bool
	children   map[int64]string // what each is doing

	bar    *composer        // the pet's
	window *chatWindow      // nil while it is closed
	draft  string           // what was left in it
	files  []app.Attachment // likewise
	card   *panel           // what it shows over its composer, if anything
}

// A liveReply is one that the log may not have yet.
type liveReply struct {
	seq             int
	began           time.Time
	text, reasoning strings.Builder
}

func (r *liveReply) line(speaker string) app.Line {
	message := pluginapi.Message{Role: pluginapi.RoleAssistant, Text: r.text.String(), Reasoning: r.reasoning.String()}
	return app.Line{Kind: app.LineReply, Speaker: speaker, Entry: chat.Entry{Message: message, Seq: r.seq, Time: r.began}}
}

// follow hears every update, before the bubble does.
func (c *chatting) follow(update chat.Update) {
	switch u := update.(type) {
	case chat.Streamed:
		if c.reply != nil {
			c.reply.text.WriteString(u.Text)
			c.reply.reasoning.WriteString(u.Reasoning)
		}
	case chat.Delegated:
		if step := app.DescribeStep(u); step != "" && c.busy {
			c.children[u.Task] = step
		}
	default:
		c.step(update)
		c.bar.setBusy(c.busy)
	}
	if c.window != nil {
		c.window.follow()
	}
}

func (c *chatting) step(update chat.Update) {
	c.steps++
	_, c.compacting = update.(chat.Compacting)
	switch u := update.(type) {
	case chat.TurnStarted:
		if i := slices.IndexFunc(c.unsaved, func(text *string) bool { return *text == u.Text || *text == "/"+u.Text }); i >= 0 && u.Source == pluginapi.SourceUser {
			c.unsaved = slices.Delete(c.unsaved, i, i+1)
		}
		c.busy, c.turns, c.children = true, c.turns+1, map[int64]string{}
	case chat.RequestStarted:
		c.reply = &liveReply{seq: u.Seq, began: time.Now()}
	case chat.TurnEnded:
		c.busy, c.reply = false, nil
	}
}

// minimized closes a window's microphone, which is open only while that is shown.
func (c *chatting) minimized(w fyne.Window) {
	if c.window != nil && c.window.window == w {
		c.window.composer.microphone.cancel()
	}
}

// showCardInChat puts a card over the chat window's composer, whenever that is open.
// Nil takes it away.
func (d *desktop) showCardInChat(card *panel) {
	if d.chatting.card = card; d.chatting.window != nil {
		d.chatting.window.relayout()
	}
}
