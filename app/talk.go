package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tomo/chat"
	"tomo/pluginapi"
)

// Send answers the user's message, and returns when the turn has ended. It
// interrupts any reply or speech that is under way. The message is saved if, and
// only if, the front end is shown TurnStarted.
func (a *App) Send(ctx context.Context, text string, attachments ...Attachment) error {
	if err := a.checkRoom(attachments); err != nil {
		return err
	}
	return a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		return e.Send(ctx, c, text, pluginapi.SourceUser, attachments...)
	})
}

// Retry takes up a turn that failed or was stopped, or else asks for the last reply again.
func (a *App) Retry(ctx context.Context) error {
	return a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) (err error) {
		if state := c.State(); state.Turn.Open {
			if e, err = a.resumer(state); err != nil {
				return err
			}
		}
		return e.Retry(ctx, c)
	})
}

// resumer is the engine of the agent that a conversation was left with.
func (a *App) resumer(state chat.State) (chat.Engine, error) {
	e, err := a.engine(a.life, cmp.Or(state.Identity.Name, a.AgentName()))
	if err == nil && state.Turn.Open && e.Agent.Hash != state.IdentityHash {
		a.warn(Notice(fmt.Sprintf("the prompt or the tools of the agent %s have changed since this reply began; it goes on with the new ones", e.Agent.Identity.Name)))
	}
	return e, err
}

// Edit sends a message in place of the user's with that Seq or, for 0, their last.
// The attachments stay.
func (a *App) Edit(ctx context.Context, seq int, text string) error {
	return a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		for _, entry := range slices.Backward(c.State().Entries) {
			if entry.Source == pluginapi.SourceUser && (seq == 0 || seq == entry.Seq) {
				return e.Edit(ctx, c, entry.Seq, text)
			}
		}
		return errors.New("there is no such message of yours to edit")
	})
}

// Compact has the conversation so far summarised for the model, and says what came of it.
func (a *App) Compact(ctx context.Context) (said string, err error) {
	err = a.interrupt(ctx, func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
		e.Wiring.Emit = func(chat.Update) {} // this is no turn
		shrunk, err := e.Compact(ctx, c)
		said = "There is too little to summarise."
		if shrunk {
			said = "The model now gets a summary of the earlier messages. The history keeps them all."
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return said, nil
}

// Resume goes on with the user's turn, and the tasks in the background, that the end of a
// process left open. It leaves alone what another process is at.
func (a *App) Resume(ctx context.Context) error {
	err := a.turns.takeWhenFree(a.life, ctx, func(ctx context.Context) error {
		c, err := a.conversation()
		if err != nil {
			return err
		}
		state := c.State()
		open := state.Turn.Open && state.Source() == pluginapi.SourceUser
		if !open && len(state.Background) == 0 {
			return nil
		}
		e, err := a.resumer(state)
		if err != nil {
			return err
		}
		if e.ResumeBackground(ctx, c); !open {
			return nil
		}
		return e.Resume(ctx, c)
	})
	if errors.Is(err, chat.ErrBusy) || errors.Is(err, chat.ErrNothingToResume) {
		return nil
	}
	return err
}

// speakUp starts a turn that the user did not, once no other is running, if wanted then
// agrees. It returns at once.
func (a *App) speakUp(note string, source pluginapi.Source, wanted func(*chat.Conversation) bool) {
	a.services.waiting.Add(1)
	go func() {
		defer a.services.waiting.Add(-1)
		err := a.turns.takeWhenFree(a.life, a.life, a.inConversation(func(ctx context.Context, e chat.Engine, c *chat.Conversation) error {
			if awaitsRetry(c.State()) || !wanted(c) {
				return nil
			}
			return e.Send(ctx, c, note, source)
		}))
		if err != nil {
			a.log.Warn("a passive reply failed", "error", err)
		}
	}()
}

// report has the model tell of a task that has ended in the background. If it cannot
// now, the conversation's next turn does.
func (a *App) report(parent int64) {
	a.speakUp("(The user has not said anything. Tell them what a task in the background has come to.)", pluginapi.SourceTask, func(c *chat.Conversation) bool {
		return c.ID() == parent && slices.ContainsFunc(c.State().Background, func(child chat.Child) bool { return !a.pool.Running(child.Task) })
	})
}

// A turnFunc is the work of one turn.
type turnFunc func(context.Context, chat.Engine, *chat.Conversation) error

func (a *App) interrupt(ctx context.Context, f turnFunc) error {
	a.speaker.Stop()
	err := a.turns.take(a.life, ctx, a.inConversation(f))
	if err != nil && !errors.Is(err, context.Canceled) {
		a.log.Warn("a reply failed: " + err.Error())
	}
	return err
}

func (a *App) inConversation(f turnFunc) func(context.Context) error {
	return func(ctx context.Context) error {
		// A message that is stopped while plugins load is still saved.
		e, err := a.engine(a.life, a.AgentName())
		if err != nil {
			return err
		}
		c, err := a.conversation()
		if err != nil {
			return err
		}
		return f(ctx, e, c)
	}
}

// Working reports whether any task is at work in the background.
func (a *App) Working() bool { return a.pool.Busy() > 0 }

// Stop ends the reply, the speech and the delegated tasks that are under way.
func (a *App) Stop() {
	a.turns.stop()
	a.pool.Stop(nil)
	a.speaker.Stop()
}
