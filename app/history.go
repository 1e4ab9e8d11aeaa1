package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tomo/app/storage"
	"tomo/chat"
	"tomo/pluginapi"
)

// history is the database and the current conversation, each opened when first
// needed. A failure is returned every time, and never taken for "empty".
type history struct {
	mu      sync.Mutex
	db      *storage.Database
	current *thread
}

// A thread is a conversation that is folded only once its whole state is needed, which
// takes a while for a long one. Pages of it can be read meanwhile.
type thread struct {
	log       chat.Log
	character string

	mu     sync.Mutex
	folded *chat.Conversation
}

// fold returns the conversation, up to date.
func (t *thread) fold() (_ *chat.Conversation, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.folded != nil {
		return t.folded, t.folded.CatchUp()
	}
	t.folded, err = chat.Open(t.log)
	return t.folded, err
}

// holding returns the current conversation if it has that ID, and else nil.
func (h *history) holding(id int64) *thread {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.current == nil || h.current.log.ID() != id {
		return nil
	}
	return h.current
}

func (h *history) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.db == nil {
		return nil
	}
	return h.db.Close()
}

func (a *App) database() (_ chat.Store, err error) {
	if a.opts.Host.Storage != nil {
		return a.opts.Host.Storage, nil
	}
	h := &a.history
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.db == nil {
		h.db, err = storage.Open(a.home.Database(), storage.Leasing{Dir: a.home.Locks(), Term: a.opts.Host.LeaseTerm})
	}
	return h.db, err
}

// conversation returns the current conversation with the current character, up to date.
func (a *App) conversation() (*chat.Conversation, error) {
	t, err := a.thread()
	if err != nil {
		return nil, err
	}
	return t.fold()
}

func (a *App) thread() (*thread, error) {
	return a.turnTo(func(db chat.Store, who string) (chat.Log, error) {
		if t := a.history.current; t != nil && t.character == who {
			if _, err := t.log.Len(); !errors.Is(err, chat.ErrNoTask) { // else it has been deleted
				return nil, err
			}
		}
		if log, err := db.Last(who); !errors.Is(err, chat.ErrNoTask) {
			return log, err
		}
		return db.Create(chat.Origin{Character: who}, a.now())
	})
}

// A finder picks a conversation with a character, or returns nil to keep the current one.
// It runs under the history's lock.
type finder func(db chat.Store, character string) (chat.Log, error)

func (a *App) turnTo(find finder) (*thread, error) {
	db, err := a.database()
	if err != nil {
		return nil, err
	}
	h, who := &a.history, a.Character().ID
	h.mu.Lock()
	defer h.mu.Unlock()
	log, err := find(db, who)
	if err == nil && log != nil {
		h.current = &thread{log: log, character: who}
	}
	return h.current, err
}

// leaveFor stops any reply, and turns to another conversation.
func (a *App) leaveFor(find finder) error {
	return a.turns.take(a.life, context.Background(), func(context.Context) error {
		a.speaker.Stop()
		defer a.front.ConversationChanged()
		_, err := a.turnTo(find)
		return err
	})
}

// NewConversation leaves the conversation for an empty one.
func (a *App) NewConversation() error {
	return a.leaveFor(func(db chat.Store, who string) (chat.Log, error) {
		return db.Create(chat.Origin{Character: who}, a.now())
	})
}

// OpenConversation leaves the conversation for an earlier one with the same character.
func (a *App) OpenConversation(id int64) error {
	task, err := a.Task(id)
	switch {
	case err != nil:
		return err
	case !task.IsConversation():
		return fmt.Errorf("%d is a delegated task, which can be read and not continued", id)
	case task.Character != a.Character().ID:
		return fmt.Errorf("conversation %d is with the character %s; turn to them first", id, task.Character)
	}
	return a.leaveFor(func(db chat.Store, _ string) (chat.Log, error) { return db.Open(id) })
}

// ConversationID is that of the current conversation.
func (a *App) ConversationID() (int64, error) {
	t, err := a.thread()
	if err != nil {
		return 0, err
	}
	return t.log.ID(), nil
}

// History returns a task's state, or for 0 the current conversation's, without emotion tags.
func (a *App) History(id int64) (chat.State, error) {
	c, err := a.openTask(id)
	if err != nil {
		return chat.State{}, err
	}
	return a.forPeople(c.State()), nil
}

// Recent is History for the last fifty or so turns of the current conversation, and is
// as quick however long that is.
func (a *App) Recent() (chat.State, error) {
	t, err := a.thread()
	if err != nil {
		return chat.State{}, err
	}
	page, err := chat.ReadPage(t.log, 0, pageReach)
	return a.forPeople(page.State), err
}

func (a *App) forPeople(state chat.State) chat.State {
	state.Entries = slices.Clone(state.Entries)
	for i, e := range state.Entries {
		if state.Entries[i].Time = e.Time.Local(); e.Role == pluginapi.RoleAssistant {
			state.Entries[i].Text = a.Shown(e.Text)
		}
	}
	return state
}

func (a *App) openTask(id int64) (*chat.Conversation, error) {
	if id == 0 {
		return a.conversation()
	} else if t := a.history.holding(id); t != nil {
		return t.fold()
	}
	log, err := a.openLog(id)
	if err != nil {
		return nil, err
	}
	return chat.Open(log)
}

func (a *App) openLog(id int64) (chat.Log, error) {
	db, err := a.database()
	if err != nil {
		return nil, err
	}
	log, err := db.Open(id)
	if err != nil {
		return nil, fmt.Errorf("conversation %d: %w", id, err)
	}
	return log, nil
}
