//go:build cgo

package desktop

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2/widget"

	"tomo/app"
	"tomo/chat"
	"tomo/pluginapi"
)

// frame is the least time between two layouts of a streaming reply.
const frame = time.Second / 60

// A talk follows the conversation in the bubble.
type talk struct {
	pet   *pet
	begun bool // something has been said since the window opened
	// unsaved holds what the user has sent and the log does not have yet.
	unsaved []*string

	reply    strings.Builder
	settled  int  // how much of reply earlier requests of this turn wrote
	cooling  bool // the bubble was laid out less than a frame ago
	outdated bool
}

// send takes a message from the input bar, and gives it back if it is not saved.
func (t *talk) send(text string) {
	t.unsaved = append(t.unsaved, &text)
	t.run(func(ctx context.Context) error { return t.pet.app.Send(ctx, text) }, func(err error) {
		if i := slices.Index(t.unsaved, &text); i >= 0 {
			t.unsaved = slices.Delete(t.unsaved, i, i+1)
			t.pet.input.restore(text)
			t.ended(err, false)
		}
	})
}

func (t *talk) retry() {
	t.run(t.pet.app.Retry, func(err error) {
		if errors.Is(err, chat.ErrBusy) || errors.Is(err, chat.ErrNothingToRetry) {
			t.ended(err, errors.Is(err, chat.ErrBusy))
		}
	})
}

func (t *talk) run(turn func(context.Context) error, done func(error)) {
	go func() {
		err := turn(t.pet.life)
		t.pet.do(func() { done(err) })
	}()
}

func (t *talk) show(update chat.Update) {
	bubble := t.pet.bubble
	switch u := update.(type) {
	case chat.TurnStarted:
		if i := slices.IndexFunc(t.unsaved, func(text *string) bool { return *text == u.Text }); i >= 0 {
			t.unsaved = slices.Delete(t.unsaved, i, i+1)
		}
		t.begin("")
		t.pet.input.setBusy(true)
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
		bubble.note("Using "+u.Tool.Name+"…", widget.LowImportance, nil)
	case chat.TurnEnded:
		t.pet.input.setBusy(false)
		t.ended(u.Err, true)
		t.pet.Changed()
	}
}

func (t *talk) stream(piece chat.Streamed) {
	status := ""
	if piece.Text == "" {
		status = "Thinking…"
	}
	if t.pet.bubble.status.Text != status {
		t.pet.bubble.note(status, widget.LowImportance, nil)
	}
	if piece.Text != "" {
		t.reply.WriteString(piece.Text)
		t.draw()
	}
}

// draw shows the reply at once, and then no more than once a frame.
func (t *talk) draw() {
	if t.outdated = t.cooling; t.cooling {
		return
	}
	t.pet.bubble.say(t.reply.String())
	t.cooling = true
	time.AfterFunc(frame, func() {
		t.pet.do(func() {
			if t.cooling = false; t.outdated {
				t.draw()
			}
		})
	})
}

// begin starts the bubble afresh.
func (t *talk) begin(text string) {
	t.begun, t.settled = true, 0
	t.reply.Reset()
	t.reply.WriteString(text)
	t.pet.bubble.note("", widget.LowImportance, nil)
	t.pet.bubble.say(text)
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
		t.pet.bubble.note("Stopped.", widget.LowImportance, retry)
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
	for _, e := range slices.Backward(state.Entries) {
		if e.Role == pluginapi.RoleAssistant {
			last = e.Text
		}
		if last != "" || e.Role == pluginapi.RoleUser {
			break
		}
	}
	if last == "" && !state.Unfinished {
		last = t.pet.app.Character().Greeting
	}
	t.begin(last)
	if state.Unfinished {
		t.pet.bubble.note("Your last message has no finished reply.", widget.LowImportance, t.retry)
	}
}

// restart shows the current conversation, whatever was there before.
func (t *talk) restart() {
	t.begun = false
	t.pet.greet()
}

// sentence turns an error's text into a sentence of a length that fits.
func sentence(text string) string {
	const most = 600
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && !strings.ContainsAny(word, `/\.:`) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if last, _ := utf8.DecodeLastRuneInString(text); !strings.ContainsRune(".!?…。", last) {
		text += "."
	}
	return text
}
