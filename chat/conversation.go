package chat

import (
	"fmt"
	"slices"
	"sync"
)

// A Conversation is a task's Log and its State, kept in step.
type Conversation struct {
	log Log

	mu          sync.Mutex
	state       State
	snapshotSeq int
}

// Open reads a conversation from its log.
func Open(log Log) (*Conversation, error) {
	c := &Conversation{log: log}
	state, err := restore(log)
	if err != nil {
		return nil, fmt.Errorf("the conversation cannot be read: %w", err)
	}
	c.state, c.snapshotSeq = state, state.Seq
	if err := c.CatchUp(); err != nil {
		return nil, err
	}
	return c, nil
}

// ID is that of the log.
func (c *Conversation) ID() int64 { return c.log.ID() }

// State returns what has been stored. Callers must not change it.
func (c *Conversation) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// CatchUp folds in whatever another process has appended.
func (c *Conversation) CatchUp() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	events, err := c.log.Since(c.state.Seq)
	if err != nil {
		return fmt.Errorf("the conversation cannot be read: %w", err)
	}
	if len(events) > 0 { // a turn may be appending to the same array
		c.state.Entries = slices.Clip(c.state.Entries)
	}
	for _, e := range events {
		if err := c.state.fold(e); err != nil {
			return err
		}
	}
	return nil
}

func (c *Conversation) advance(to State) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.state = to
}
