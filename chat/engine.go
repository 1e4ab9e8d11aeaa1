package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/pluginapi"
)

// MaxMessage is the size in bytes of the longest message that starts a turn.
const MaxMessage = 1 << 20

// maxSteps ends a turn whose policy never does.
const maxSteps = 1000

// ErrNothingToRetry reports that the last turn ended well, or that there is none.
var ErrNothingToRetry = errors.New("there is no failed or stopped reply to retry")

// An Engine runs turns. It decides nothing itself: it asks the agent's policy
// for each step, carries the step out and records it.
type Engine struct {
	Agent  Agent
	Wiring Wiring
}

// Send answers a message, and returns when the turn has ended. Cancelling ctx
// stops the turn. If TurnStarted was not emitted, the message was not saved.
func (e Engine) Send(ctx context.Context, c *Conversation, text string, source pluginapi.Source) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the message is empty")
	case len(text) > MaxMessage:
		return fmt.Errorf("the message is %d bytes long, and the limit is %d", len(text), MaxMessage)
	}
	t := turn{e, c}
	return t.run(ctx, false, func() error {
		return t.say(Entry{Message: pluginapi.Message{Role: pluginapi.RoleUser, Text: text}, Source: source})
	})
}

// Retry takes up the last turn where it broke off. Tools that have run are not
// run again.
func (e Engine) Retry(ctx context.Context, c *Conversation) error {
	t := turn{e, c}
	return t.run(ctx, true, func() error {
		if !c.State().Unfinished {
			return ErrNothingToRetry
		}
		return t.record(eventRetry, struct{}{})
	})
}

// A turn is an Engine at work on a Conversation.
type turn struct {
	Engine
	*Conversation
}

func (t turn) run(ctx context.Context, retry bool, begin func() error) error {
	release, err := t.log.Lease()
	if err != nil {
		return err
	}
	defer release()
	for _, prepare := range []func() error{t.catchUp, t.settlePending, begin} {
		if err := prepare(); err != nil {
			return err
		}
	}
	state := t.State()
	first := state.Entries[state.turnStart]
	t.Wiring.Emit(TurnStarted{Text: first.Text, Source: first.Source, Retry: retry})

	err = t.follow(ctx)
	var end turnRecord
	if err != nil && ctx.Err() != nil {
		end.Stopped, err = true, context.Canceled
	} else if err != nil {
		end.Error = err.Error()
	}
	if saving := errors.Join(t.settlePending(), t.record(eventTurnEnded, end)); err == nil {
		err = saving
	}
	t.Wiring.Emit(TurnEnded{Reply: t.lastReply(), Err: err})
	return err
}

// follow carries out the policy's decisions until one ends the turn.
func (t turn) follow(ctx context.Context) error {
	for range maxSteps {
		if err := ctx.Err(); err != nil {
			return err
		}
		state := t.State()
		decision, err := t.Agent.Policy.Decide(state.turn())
		if err != nil {
			return fmt.Errorf("the policy %q failed: %w", t.Agent.Policy.Name, err)
		}
		switch decision.Action {
		case pluginapi.ActionAskModel:
			err = t.askModel(ctx)
		case pluginapi.ActionRunTools:
			err = t.runTools(ctx)
		case pluginapi.ActionFinish:
			return nil
		case pluginapi.ActionFail:
			err = errors.New(cmp.Or(decision.Reason, "the policy gave up"))
		default:
			err = fmt.Errorf("the policy %q chose the unknown action %q", t.Agent.Policy.Name, decision.Action)
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("the policy %q took %d steps without ending the turn", t.Agent.Policy.Name, maxSteps)
}

func (t turn) lastReply() string {
	state := t.State()
	for _, entry := range slices.Backward(state.Entries[state.turnStart:]) {
		if entry.Role == pluginapi.RoleAssistant && entry.Text != "" && !entry.Retried {
			return entry.Text
		}
	}
	return ""
}

func (t turn) say(entry Entry) error { return t.record(eventMessage, entry) }

func (t turn) record(kind EventKind, body any) error {
	return t.Conversation.record(t.Wiring.Now(), kind, body, nil)
}
