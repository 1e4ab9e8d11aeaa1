package chat

import (
	"cmp"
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

var (
	errTruncated = errors.New("the model ran out of room before it had finished; send /compact, or give the server a larger context")
	errEmpty     = errors.New("the model's reply was empty")
)

// maxShrinks is how often one request is shortened for a server that finds it too long.
const maxShrinks = 4

// askModel records the model's next reply, whole or not, having made room for it.
func (t *turn) askModel(ctx context.Context) error {
	t.settlePending(ctx)
	model, err := t.Wiring.Model(ctx, t.purpose())
	if err != nil {
		return err
	}
	current, room := t.gatherContext(ctx), t.room(model)
	var refusal error
	for range maxShrinks + 1 {
		req := t.compose(current)
		history, rest := req.estimate()
		if history+rest > room {
			shrunk, err := t.compact(ctx, model, room)
			if err != nil || refusal != nil && !shrunk {
				return cmp.Or(err, refusal)
			}
			req = t.compose(current)
			history, rest = req.estimate()
		}
		if refusal = t.request(ctx, model, req, history+rest); !errors.Is(refusal, pluginapi.ErrOverflow) {
			break
		}
		room = min(room, rest+history/2)
	}
	return refusal
}

func (t *turn) purpose() Purpose {
	switch {
	case t.state.seesPictures():
		return ForVision
	case t.Agent.Owner != "":
		return ForBackground
	}
	return ForChat
}

// request accounts for a request in the log, makes it, and records what comes back.
func (t *turn) request(ctx context.Context, model Model, req Request, estimate int) error {
	req.Blind = model.Blind
	sent, name := req.ForModel(), model.Connection.Model
	plan := req.Plan(sent)
	t.recordWith(eventRequest, requestRecord{Model: name, Plan: plan, Estimate: estimate, Blind: req.Blind, Glimpsed: req.Glimpsed}, req.parts(plan, t.state.Plan))
	if err := t.commit(); err != nil {
		return err
	} else if err := t.loadPictures(sent); err != nil {
		return err
	}
	t.Wiring.Emit(RequestStarted{Model: name, Seq: t.state.Seq + 1})
	reply, err := model.Ask(ctx, sent, func(d pluginapi.Delta) { t.Wiring.Emit(Streamed(d)) })
	if err == nil {
		t.fleeting, t.glimpsed = nil, 0
	}
	if reply.Text != "" || reply.Reasoning != "" || len(reply.Calls) > 0 {
		nameCalls(reply.Calls, t.state.Seq)
		t.say(reply)
	}
	t.Wiring.Emit(RequestEnded{Model: name, Reply: reply, Err: err})
	return err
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
	if reply.Notice != "" && m.Notify != nil {
		m.Notify(reply.Notice)
	}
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
		return got, errTruncated
	case strings.TrimSpace(whole.Text) == "" && len(whole.Calls) == 0:
		return got, errEmpty
	case len(whole.Opaque) > 0 && !json.Valid(whole.Opaque):
		return got, fmt.Errorf("the provider %q returned Opaque data that is not JSON", m.Provider.Name)
	}
	whole.Role, whole.Calls, whole.Pictures = pluginapi.RoleAssistant, slices.Clone(whole.Calls), nil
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
