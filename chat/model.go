package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tomo/pluginapi"
)

// askModel makes one request and records its reply, whole or not.
func (t turn) askModel(ctx context.Context) error {
	if err := t.settlePending(); err != nil {
		return err
	}
	model, err := t.Wiring.Model()
	if err != nil {
		return err
	}
	req, err := t.prepareRequest(ctx, model.Connection)
	if err != nil {
		return err
	}

	t.Wiring.Emit(RequestStarted{Model: model.Connection.Model})
	reply, err := model.Ask(ctx, req, func(d pluginapi.Delta) { t.Wiring.Emit(Streamed(d)) })
	if reply.Text != "" || reply.Reasoning != "" || len(reply.Calls) > 0 {
		nameCalls(reply.Calls, t.State().seq)
		err = errors.Join(err, t.say(reply))
	}
	t.Wiring.Emit(RequestEnded{Model: model.Connection.Model, Reply: reply, Err: err})
	return err
}

// prepareRequest composes the next request and accounts for it in the log.
func (t turn) prepareRequest(ctx context.Context, conn pluginapi.Connection) (pluginapi.ModelRequest, error) {
	now := t.Wiring.Now()
	composed := Compose(ctx, t.Agent, t.State(), now)
	req := composed.ForModel()
	parts, err := composed.parts()
	if err != nil {
		return req, err
	}
	hash, err := hashRequest(req)
	if err != nil {
		return req, err
	}
	return req, t.Conversation.record(now, eventRequest, requestRecord{Model: conn.Model, Hash: hash}, parts)
}

// nameCalls gives every call an ID that no other in the message has.
func nameCalls(calls []pluginapi.ToolCall, seq int) {
	seen := map[string]bool{"": true}
	for i := range calls {
		if seen[calls[i].ID] {
			calls[i].ID = fmt.Sprintf("call_%d_%d", seq, i)
		}
		seen[calls[i].ID] = true
	}
}

// Ask makes one request, and passes on its pieces as they come. With an error
// it returns, as a partial reply, whatever had arrived.
func (m Model) Ask(ctx context.Context, req pluginapi.ModelRequest, emit func(pluginapi.Delta)) (Entry, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := &stream{emit: emit, patience: m.Patience}
	s.silence = time.AfterFunc(m.Patience, func() {
		cancel(fmt.Errorf("the model server has sent nothing for %v; check that it is still running, and retry", m.Patience))
	})
	defer s.silence.Stop()

	req.Connection = m.Connection
	reply, err := m.Provider.Stream(ctx, req, s.add)
	got := s.close()
	whole := reply.Message
	switch {
	case err != nil && ctx.Err() != nil:
		return got, context.Cause(ctx)
	case err != nil:
		return got, err
	}

	// A provider need not stream, but listeners hear only what is streamed.
	if got.Text == "" && whole.Text != "" {
		emit(pluginapi.Delta{Text: whole.Text})
		got.Text = whole.Text
	}
	switch {
	case reply.Truncated:
		return got, errors.New("the model ran out of room before it had finished; start a new conversation, or give the server a larger context")
	case strings.TrimSpace(whole.Text) == "" && len(whole.Calls) == 0:
		return got, errors.New("the model's reply was empty")
	case len(whole.Opaque) > 0 && !json.Valid(whole.Opaque):
		return got, fmt.Errorf("the provider %q returned Opaque data that is not JSON", m.Provider.Name)
	}
	whole.Role, whole.Calls = pluginapi.RoleAssistant, slices.Clone(whole.Calls)
	return Entry{Message: whole, Usage: reply.Usage}, nil
}

// A stream gathers a reply's pieces. A provider that has been given up on may
// go on calling add, so close shuts it out.
type stream struct {
	emit     func(pluginapi.Delta)
	silence  *time.Timer
	patience time.Duration

	mu              sync.Mutex
	text, reasoning strings.Builder
	closed          bool
}

func (s *stream) add(d pluginapi.Delta) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.silence.Reset(s.patience)
	if d != (pluginapi.Delta{}) {
		s.text.WriteString(d.Text)
		s.reasoning.WriteString(d.Reasoning)
		s.emit(d)
	}
}

func (s *stream) close() Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	return Entry{
		Message: pluginapi.Message{Role: pluginapi.RoleAssistant, Text: s.text.String(), Reasoning: s.reasoning.String()},
		Partial: true,
	}
}
