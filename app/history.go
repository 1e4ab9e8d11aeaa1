package app

import (
	"context"
	"slices"
	"sync"

	"tomo/app/storage"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/renderer"
)

// history is the database and the current conversation, each opened when first
// needed. A failure is returned every time, and never taken for "empty".
type history struct {
	mu        sync.Mutex
	db        *storage.Database
	current   *chat.Conversation
	character string // whom current is with
}

func (h *history) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.db == nil {
		return nil
	}
	return h.db.Close()
}

func (a *App) database() (db *storage.Database, err error) {
	h := &a.history
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.db == nil {
		h.db, err = storage.Open(a.home.Database(), a.home.Locks())
	}
	return h.db, err
}

// conversation returns the current conversation with the current character.
func (a *App) conversation() (*chat.Conversation, error) { return a.openConversation(false) }

func (a *App) openConversation(fresh bool) (*chat.Conversation, error) {
	db, err := a.database()
	if err != nil {
		return nil, err
	}
	h, who, find := &a.history, a.Character().ID, db.LastConversation
	h.mu.Lock()
	defer h.mu.Unlock()
	if fresh {
		find = db.NewConversation
	} else if h.current != nil && h.character == who {
		return h.current, nil
	}
	log, err := find(who, a.now())
	if err != nil {
		return nil, err
	}
	c, err := chat.Open(log)
	if err == nil {
		h.current, h.character = c, who
	}
	return c, err
}

// NewConversation stops any reply, and leaves the conversation for an empty one.
func (a *App) NewConversation() error {
	return a.turns.take(a.life, context.Background(), func(context.Context) error {
		a.speaker.Stop()
		defer a.front.ConversationChanged()
		_, err := a.openConversation(true)
		return err
	})
}

// History returns the current conversation, without emotion tags.
func (a *App) History() (chat.State, error) {
	c, err := a.conversation()
	if err != nil {
		return chat.State{}, err
	}
	state, faces := c.State(), a.Character().Expressions()
	state.Entries = slices.Clone(state.Entries)
	for i, e := range state.Entries {
		if e.Role == pluginapi.RoleAssistant {
			state.Entries[i].Text = renderer.StripTags(e.Text, faces)
		}
	}
	return state, nil
}
