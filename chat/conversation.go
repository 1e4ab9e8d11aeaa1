package chat

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

// A Conversation is a Log and its State, kept in step.
type Conversation struct {
	log Log

	mu    sync.Mutex
	state State
}

// Open reads a conversation from its log.
func Open(log Log) (*Conversation, error) {
	c := &Conversation{log: log}
	if err := c.catchUp(); err != nil {
		return nil, err
	}
	return c, nil
}

// State returns the conversation as it stands. Callers must not change it.
func (c *Conversation) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// catchUp folds in whatever another process has appended.
func (c *Conversation) catchUp() error {
	events, err := c.log.Since(c.State().seq)
	if err != nil {
		return fmt.Errorf("the conversation cannot be read: %w", err)
	}
	return c.fold(events...)
}

func (c *Conversation) fold(events ...Event) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range events {
		if err := c.state.fold(e); err != nil {
			return err
		}
	}
	return nil
}

// record makes an event durable, and only then lets it change the state.
func (c *Conversation) record(at time.Time, kind EventKind, body any, parts map[string][]byte) error {
	data, err := json.Marshal(body)
	e := Event{Seq: c.State().seq + 1, Time: at, Kind: kind, Body: data, Parts: parts}
	if err == nil {
		err = c.log.Append(e)
	}
	if err != nil {
		return fmt.Errorf("the conversation cannot be saved: %w", err)
	}
	return c.fold(e)
}
