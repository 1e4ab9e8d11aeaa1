//go:build cgo

package desktop

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/ui/desktop/float"
)

// frame is the least time between two layouts of a streaming reply.
const frame = time.Second / 60

// readingTime is how long a reply is safe from what plugins have to say.
const readingTime = 30 * time.Second

// A talk follows the conversation in the bubble.
type talk struct {
	pet      *pet
	begun    bool // something has been said since the window opened
	restarts int

	passive  bool // a plugin started the last
	mirrored bool // the user started it from the chat window, and reads it there
	finished time.Time
	children map[int64]string // what each is doing

	reply    strings.Builder
	remark   string // what a plugin or a command said last
	settled  int    // how much of reply earlier requests of this turn wrote
	cooling  bool   // the bubble was laid out less than a frame ago
	outdated bool

	earlier []string // replies, oldest first
	back    int      // how many of them the user has turned back
	urgent  bool     // the remark stays until the user has moved on
	hideAt  time.Time
	waiting bool // for that time
}

// aside shows words that are no part of the conversation, under a reply that the
// user may still be reading.
func (t *talk) aside(text string, urgent bool) {
	if urgent || t.pet.hidden {
		t.pet.notify(text)
	}
	if !t.fresh() {
		t.keep(t.reply.String())
		t.reply.Reset()
	}
	if !t.pet.input.busy && t.pet.bubble.retry == nil {
		t.pet.bubble.note("", widget.LowImportance, nil)
	}
	t.remark, t.urgent, t.back = text, urgent, 0
	t.draw()
}

// fresh reports that the reply in the bubble is too new to be taken away.
func (t *talk) fresh() bool { return t.pet.input.busy || time.Since(t.finished) < readingTime }

func (t *talk) retry() {
	turns := t.pet.chatting.turns
	go func() {
		err := t.pet.app.Retry(t.pet.life)
		t.pet.do(func() {
			if turns == t.pet.chatting.turns { // it did not start
				t.ended(err, !errors.Is(err, chat.ErrNothingToRetry))
			}
		})
	}()
}

func (t *talk) show(update chat.Update) {
	bubble := t.pet.bubble
	switch u := update.(type) {
	case chat.TurnStarted:
		kept := ""
		if t.passive = u.Source != pluginapi.SourceUser; t.passive && t.fresh() {
			kept = t.reply.String()
		} else {
			t.keep(t.reply.String())
			t.remark, t.urgent = "", false
		}
		t.mirrored = !t.passive && t.pet.chatting.window != nil && float.Focused(t.pet.chatting.window.window)
		t.begin(kept)
		bubble.note("…", widget.LowImportance, nil)
	case chat.RequestStarted:
		if t.reply.Len() > 0 {
			t.reply.WriteString("\n")
		}
		t.settled = t.reply.Len()
	case chat.Streamed:
		t.stream(u)
	case chat.RequestEnded:
		// The provider may have found that some of what it streamed was reasoning.
		whole := t.reply.String()[:t.settled] + u.Reply.Text
		t.reply.Reset()
		t.reply.WriteString(strings.TrimSpace(whole))
		t.draw()
	case chat.ToolStarted:
		bubble.note(t.pet.tr("Using %s…", u.Tool.Name), widget.LowImportance, nil)
	case chat.ToolEnded:
		if bubble.note("…", widget.LowImportance, nil); u.Show != "" {
			t.remark = u.Show
			t.draw()
		}
	case chat.Compacting:
		bubble.note(t.pet.tr("Summarising earlier messages…"), widget.LowImportance, nil)
	case chat.Delegated:
		t.follow(u)
	case chat.TurnEnded:
		t.draw()
		t.finished = time.Now()
		t.ended(u.Err, !t.passive)
		if t.passive && t.pet.hidden && u.Err == nil {
			t.pet.notify(u.Reply)
		}
		t.pet.Changed()
	}
}

// follow keeps a line in the bubble for each child that is at work.
func (t *talk) follow(child chat.Delegated) {
	if _, ended := child.Update.(chat.TurnEnded); ended {
		delete(t.children, child.Task)
	} else if step := app.DescribeStep(child); step != "" {
		t.children[child.Task] = chat.Clip(child.Agent+": "+step, 36)
	}
	var lines []string
	for _, task := range slices.Sorted(maps.Keys(t.children)) {
		lines = append(lines, t.children[task])
	}
	t.pet.bubble.watch(lines)
}

// stream leaves a reply that grows in the chat window until it is whole, since painting it
// twice costs twice.
func (t *talk) stream(piece chat.Streamed) {
	if t.reply.WriteString(piece.Text); t.mirrored && t.pet.chatting.window != nil {
		return
	}
	status := ""
	if piece.Text == "" {
		status = t.pet.tr("Thinking…")
	}
	if t.pet.bubble.status.Text != status {
		t.pet.bubble.note(status, widget.LowImportance, nil)
	}
	if piece.Text != "" {
		t.draw()
	}
}

// draw shows the reply at once, and then no more than once a frame.
func (t *talk) draw() {
	if t.outdated = t.cooling; t.cooling {
		return
	}
	t.paint()
	t.cooling = true
	t.pet.later(frame, func() {
		if t.cooling = false; t.outdated {
			t.draw()
		}
	})
}

// begin starts the bubble afresh.
func (t *talk) begin(text string) {
	t.begun, t.settled, t.back = true, 0, 0
	t.reply.Reset()
	t.reply.WriteString(text)
	t.pet.bubble.note("", widget.LowImportance, nil)
	t.paint()
}

func (t *talk) ended(err error, canRetry bool) {
	var retry func()
	if canRetry {
		retry = t.retry
	}
	switch {
	case err == nil:
		t.pet.bubble.note("", widget.LowImportance, nil)
	case errors.Is(err, context.Canceled):
		t.pet.bubble.note(t.pet.tr("Stopped."), widget.LowImportance, retry)
	default:
		t.pet.bubble.note(sentence(err.Error()), widget.DangerImportance, retry)
	}
	if errors.Is(err, app.ErrNoModel) {
		t.pet.cards.add(t.pet.connectCard())
	}
}

// resume shows where a conversation stands, unless the user has already moved on.
func (t *talk) resume(state chat.State, err error) {
	if err != nil {
		t.pet.Warn(err)
	}
	if t.begun {
		return
	}
	last := ""
	for _, e := range state.Entries {
		if e.Role == pluginapi.RoleUser || e.Role == pluginapi.RoleAssistant && e.Text != "" {
			t.keep(last)
			if last = ""; e.Role == pluginapi.RoleAssistant {
				last = e.Text
			}
		}
	}
	if last == "" && !state.Unfinished {
		last = t.pet.app.Shown(t.pet.app.Greeting())
	}
	t.begin(last)
	t.pet.bubble.rewind()
	if state.Unfinished && state.Source() == pluginapi.SourceUser {
		t.pet.bubble.note(t.pet.tr("Your last message has no finished reply."), widget.LowImportance, t.retry)
	}
}

// greet opens with where the conversation left off, or else the greeting.
func (t *talk) greet() {
	restarts := t.restarts
	inBackground(t.pet.desktop, t.pet.app.Recent, func(state chat.State, err error) {
		if restarts == t.restarts { // else it is a conversation that has been left since
			t.resume(state, err)
		}
	})
}

// restart shows the current conversation, whatever was there before.
func (t *talk) restart() {
	t.begun, t.remark, t.urgent, t.earlier = false, "", false, nil
	t.reply.Reset()
	t.settled, t.back, t.restarts = 0, 0, t.restarts+1
	t.greet()
}

// sentence turns an error's text into a sentence of a length that fits.
func sentence(text string) string {
	text = chat.Shorten(text, 600)
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && !strings.ContainsAny(word, `/\.:`) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if last, _ := utf8.DecodeLastRuneInString(text); !strings.ContainsRune(".!?…。", last) {
		text += "."
	}
	return text
}
