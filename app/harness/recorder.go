package harness

import (
	"context"
	"sync"

	"tomo/chat"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest/wire"
	"tomo/renderer"
)

// A recorder is the app.Screen of a test.
type recorder struct {
	camera
	parts Parts

	mu      sync.Mutex
	seen    wire.Seen
	script  []wire.Reply
	approve bool
	picture renderer.Picture
}

func (r *recorder) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// Script adds to the model's replies.
func (r *recorder) Script(replies ...wire.Reply) {
	r.locked(func() { r.script = append(r.script, replies...) })
}

// SetApproval sets the user's answer to every approval.
func (r *recorder) SetApproval(allow bool) { r.locked(func() { r.approve = allow }) }

func (r *recorder) Approve(ctx context.Context, a chat.Approval) (answer chat.Answer) {
	r.locked(func() {
		r.seen.Approvals, answer = append(r.seen.Approvals, a.Action), chat.Deny
		if r.approve {
			answer = chat.Once
		}
	})
	if r.parts.Approve != nil {
		return r.parts.Approve(ctx, a)
	}
	return answer
}

// Ask picks the first choice, if the user approves of things.
func (r *recorder) Ask(_ context.Context, q pluginapi.Question) (answer string, err error) {
	r.locked(func() {
		if err = chat.ErrNoAnswer; r.approve && len(q.Choices) > 0 {
			answer, err = q.Choices[0], nil
		}
	})
	return answer, err
}

func (r *recorder) Show(update chat.Update) {
	if ended, ok := update.(chat.TurnEnded); ok && ended.Err == nil {
		r.locked(func() { r.seen.Replies = append(r.seen.Replies, ended.Reply) })
	}
}

func (r *recorder) Warn(err error) {
	r.locked(func() { r.seen.Warnings = append(r.seen.Warnings, err.Error()) })
}

func (r *recorder) ShowBubble(text string, urgent bool) {
	r.locked(func() {
		if r.seen.Bubbles = append(r.seen.Bubbles, text); urgent {
			r.seen.Notified = append(r.seen.Notified, text)
		}
	})
}

func (r *recorder) SetInput(text string)       { r.locked(func() { r.seen.Input = text }) }
func (r *recorder) Present(p renderer.Picture) { r.locked(func() { r.picture = p }) }
func (r *recorder) Changed()                   {}
func (r *recorder) ConversationChanged()       {}
func (r *recorder) Raise()                     {}

func (r *recorder) overhear(e pluginapi.Event) {
	const kept = 1000
	r.locked(func() { r.seen.Events = append(r.seen.Events[max(0, len(r.seen.Events)+1-kept):], e) })
}
