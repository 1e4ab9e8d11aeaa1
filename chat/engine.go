package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"tomo/pluginapi"
)

const (
	// MaxMessage is the size in bytes of the longest message that starts a turn.
	MaxMessage = 1 << 20
	// maxSteps ends a turn whose policy never does.
	maxSteps = 1000
	// maxResumes parks a turn that may be what keeps ending the process.
	maxResumes = 3
)

var (
	// ErrNothingToRetry reports that there has been no turn.
	ErrNothingToRetry = errors.New("there is no reply to retry")
	// ErrNothingToResume reports that the last turn has ended.
	ErrNothingToResume = errors.New("there is no unfinished turn to resume")
	// ErrSuspended ends a turn that is left for the next start. It is a cancellation.
	ErrSuspended = fmt.Errorf("the turn will be resumed at the next start: %w", context.Canceled)

	errParked = fmt.Errorf("Tomo has ended %d times while resuming this reply, so it is left as it is; retry to try again", maxResumes)
)

// An Engine runs turns. It decides nothing itself: it asks the agent's policy for each
// step, carries the step out and records it. Each method returns when its turn has
// ended, and cancelling its context stops the turn.
type Engine struct {
	Agent  Agent
	Wiring Wiring
	// Task is where the agent stands. The engine fills in its ID and Agent and, at
	// the root, its Source.
	Task pluginapi.Task

	pooled bool // it waits for a slot, with its log leased, before its first step
}

// Send answers a message. If TurnStarted was not emitted, the message was not saved.
func (e Engine) Send(ctx context.Context, c *Conversation, text string, source pluginapi.Source, attachments ...Attachment) error {
	first, err := opening(text, source, attachments)
	if err != nil {
		return err
	}
	return e.holding(ctx, c, func(t *turn) error {
		t.abandon(ctx)
		return t.begin(ctx, first)
	})
}

// Edit answers a message in place of the one with that Seq, and with its attachments.
// That one and all after it stay in the log, and leave the conversation.
func (e Engine) Edit(ctx context.Context, c *Conversation, seq int, text string) error {
	return e.holding(ctx, c, func(t *turn) error {
		at := t.state.turnAt(seq)
		if at < 0 {
			return errors.New("that message is no longer in the conversation")
		}
		attachments, err := c.loadAttachments(&t.state.Entries[at])
		if err != nil {
			return err
		}
		first, err := opening(text, pluginapi.SourceUser, attachments)
		if err != nil {
			return err
		}
		t.abandon(ctx)
		t.record(eventRewound, rewindRecord{Before: seq})
		return t.begin(ctx, first)
	})
}

// Retry takes up the last turn where it broke off or, if it finished, asks for its last
// reply again. Tools that have run are not run again.
func (e Engine) Retry(ctx context.Context, c *Conversation) error {
	return e.holding(ctx, c, func(t *turn) error {
		switch {
		case len(t.state.Entries) == 0:
			return ErrNothingToRetry
		case t.state.Turn.Open:
			return t.takeUp(ctx, eventResumed)
		}
		return t.takeUp(ctx, eventRetry)
	})
}

// Resume goes on with a turn that the end of a process left open. What the user was
// being asked, they are asked again.
func (e Engine) Resume(ctx context.Context, c *Conversation) error {
	return e.holding(ctx, c, func(t *turn) error {
		switch {
		case !t.state.Turn.Open:
			return ErrNothingToResume
		case t.state.Turn.Resumes >= maxResumes:
			t.announce(true)
			return t.end(ctx, errParked)
		}
		return t.takeUp(ctx, eventResumed)
	})
}

func checkMessage(text string, attachments ...Attachment) error {
	switch {
	case strings.TrimSpace(text) == "" && len(attachments) == 0:
		return errors.New("the message is empty")
	case len(text) > MaxMessage:
		return fmt.Errorf("the message is %d bytes long, and the limit is %d", len(text), MaxMessage)
	case len(attachments) > MaxAttachments:
		return ErrTooManyAttachments
	}
	return nil
}

func (t *turn) begin(ctx context.Context, first Entry) error {
	t.recordIdentity()
	t.say(first)
	if err := t.commit(); err != nil {
		return err
	}
	t.announce(false)
	t.collectReports(ctx)
	t.takeIn(ctx, first.Text)
	return t.end(ctx, t.follow(ctx))
}

func (t *turn) takeUp(ctx context.Context, how EventKind) error {
	t.settleRunning()
	t.recordIdentity()
	t.record(how, struct{}{})
	if err := t.commit(); err != nil {
		return err
	}
	t.announce(true)
	return t.end(ctx, t.follow(ctx))
}

func (t *turn) recordIdentity() {
	if t.Agent.Hash != t.state.IdentityHash {
		t.record(eventIdentity, t.Agent.Identity)
	}
}

func (t *turn) announce(again bool) {
	first := t.state.Entries[t.state.Turn.Start]
	t.Wiring.Emit(TurnStarted{Text: first.Text, Source: first.Source, Retry: again})
}

// follow carries out the policy's decisions until one ends the turn.
func (t *turn) follow(ctx context.Context) error {
	if t.pooled {
		defer t.Wiring.Pool.acquire(ctx)()
	}
	t.refreshResidents(ctx)
	policy := t.Agent.Policy
	for range maxSteps {
		if err := ctx.Err(); err != nil {
			return err
		}
		decision, err := policy.Decide(t.state.forPolicy())
		if err != nil {
			return fmt.Errorf("the policy %q failed: %w", policy.Name, err)
		}
		switch decision.Action {
		case pluginapi.ActionAskModel:
			err = t.askModel(ctx)
		case pluginapi.ActionRunTools:
			err = t.runTools(ctx)
		case pluginapi.ActionCompact:
			_, err = t.compactNow(ctx)
		case pluginapi.ActionFinish:
			return t.finish(ctx)
		case pluginapi.ActionFail:
			err = errors.New(cmp.Or(decision.Reason, "the policy gave up"))
		default:
			err = fmt.Errorf("the policy %q chose the unknown action %q", policy.Name, decision.Action)
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("the policy %q took %d steps without ending the turn", policy.Name, maxSteps)
}

func (t *turn) finish(ctx context.Context) error {
	answer := t.state.Reply()
	if check := t.Agent.CheckAnswer; check != nil {
		if err := check([]byte(answer)); err != nil {
			return fmt.Errorf("the answer is not in the form that the agent requires: %w", err)
		}
	}
	attempt := pluginapi.Attempt{Kind: pluginapi.AttemptFinish, Answer: answer}
	return t.clear(ctx, t.Wiring.Rules(), attempt, "", Approval{Action: "Finish this reply", Preview: answer})
}

// end records how the turn has ended, and returns that.
func (t *turn) end(ctx context.Context, err error) error {
	var how turnRecord
	switch stopped := err != nil && ctx.Err() != nil; {
	case stopped && t.Wiring.Leaving() && (t.state.Turn.Waiting != nil || t.Task.Depth > 0 || errors.Is(err, ErrSuspended)):
		err = ErrSuspended
	case stopped:
		how.Stopped, err = true, context.Canceled
	case err != nil:
		how.Error = err.Error()
	}
	if errors.Is(err, ErrSuspended) {
		t.record(eventSuspended, struct{}{})
	} else {
		t.settlePending(ctx)
		t.record(eventTurnEnded, how)
	}
	err = cmp.Or(t.commit(), err)
	t.Wiring.Emit(TurnEnded{Reply: t.state.Reply(), Err: err})
	return err
}

// abandon closes a turn that the end of a process left open.
func (t *turn) abandon(ctx context.Context) {
	if t.state.Turn.Open {
		t.settlePending(ctx)
		t.record(eventTurnEnded, turnRecord{Stopped: true})
	}
}
