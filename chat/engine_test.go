package chat_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"tomo/chat"
	"tomo/pluginapi"
)

// A memoryLog keeps events in a slice, and fails from a given append on.
type memoryLog struct {
	events []chat.Event
	room   int
}

func (l *memoryLog) Lease() (func(), error)              { return func() {}, nil }
func (l *memoryLog) Since(seq int) ([]chat.Event, error) { return l.events[seq:], nil }

func (l *memoryLog) Append(e chat.Event) error {
	if len(l.events) >= l.room {
		return errors.New("the disk is full")
	}
	l.events = append(l.events, e)
	return nil
}

// A bench is an engine whose model calls the tool twice for "work", and else answers.
type bench struct {
	chat.Engine
	log      *memoryLog
	requests []pluginapi.ModelRequest
	runs     int
}

func newBench() *bench {
	b := &bench{log: &memoryLog{room: 1000}}
	b.Agent = chat.Agent{
		Prompt:    []chat.Part{{Text: "Persona."}, {Text: "Protocol."}},
		Residents: []chat.Part{{Text: "Resident."}},
		Policy:    pluginapi.Policy{Decide: decide},
		Tools: []chat.Tool{{
			ToolSpec: pluginapi.ToolSpec{Name: "t", Parameters: []byte("{}")}, Risk: pluginapi.RiskLow,
			Check: func([]byte) error { return nil },
			Run: func(context.Context, []byte) (string, error) {
				b.runs++
				return "result", nil
			},
		}},
	}
	now := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
	b.Wiring = chat.Wiring{
		Emit: func(chat.Update) {},
		Now:  func() time.Time { return now.Add(time.Duration(len(b.requests)) * time.Minute) },
		Model: func() (chat.Model, error) {
			return chat.Model{Provider: pluginapi.Provider{Stream: b.answer}, Patience: time.Minute}, nil
		},
	}
	return b
}

func decide(t pluginapi.Turn) (pluginapi.Decision, error) {
	switch {
	case len(t.Pending) > 0:
		return pluginapi.Decision{Action: pluginapi.ActionRunTools}, nil
	case t.Messages[len(t.Messages)-1].Role == pluginapi.RoleAssistant:
		return pluginapi.Decision{Action: pluginapi.ActionFinish}, nil
	}
	return pluginapi.Decision{Action: pluginapi.ActionAskModel}, nil
}

func (b *bench) answer(_ context.Context, req pluginapi.ModelRequest, _ func(pluginapi.Delta)) (pluginapi.ModelReply, error) {
	b.requests = append(b.requests, req)
	if strings.HasPrefix(req.Messages[len(req.Messages)-1].Text, "work") {
		return pluginapi.ModelReply{Message: pluginapi.Message{Calls: []pluginapi.ToolCall{{Name: "t"}, {Name: "t"}}}}, nil
	}
	return pluginapi.ModelReply{Message: pluginapi.Message{Text: "Done."}}, nil
}

// send reopens the conversation first, as a restart would.
func (b *bench) send(t *testing.T, text string) error {
	c, err := chat.Open(b.log)
	if err != nil {
		t.Fatal(err)
	}
	return b.Send(t.Context(), c, text, pluginapi.SourceUser)
}

func TestRequestHasOneSystemPromptAndEndsWithTheContext(t *testing.T) {
	b := newBench()
	if err := b.send(t, "hello"); err != nil {
		t.Fatal(err)
	}
	want := pluginapi.ModelRequest{
		System: "Persona.\n\nProtocol.\n\nResident.",
		Tools:  []pluginapi.ToolSpec{{Name: "t", Parameters: []byte("{}")}},
		Messages: []pluginapi.Message{
			{Role: "user", Text: "hello\n\n<context>\nIt is Monday, 4 January 2027, 09:00 (UTC+00:00).\n</context>"},
		},
	}
	if !reflect.DeepEqual(b.requests[0], want) {
		t.Errorf("request = %+v", b.requests[0])
	}
}

func TestEachRequestRepeatsTheLastButForItsFinalMessage(t *testing.T) {
	b := newBench()
	for _, text := range []string{"hello", "work", "thanks"} {
		if err := b.send(t, text); err != nil {
			t.Fatal(err)
		}
	}
	for i, next := range b.requests[1:] {
		last := b.requests[i]
		kept := len(last.Messages) - 1
		if next.System != last.System || !reflect.DeepEqual(next.Messages[:kept], last.Messages[:kept]) {
			t.Errorf("request %d does not start as the one before it", i+1)
		}
	}
}

func TestLogThatFailsAtAnyPointLosesNothingAndRepeatsNoTool(t *testing.T) {
	for room := range 11 {
		t.Run(fmt.Sprint(room), func(t *testing.T) {
			b := newBench()
			b.log.room = room
			if err := b.send(t, "work"); (err == nil) != (room == 10) {
				t.Fatalf("err = %v", err)
			}
			started := 0
			for _, e := range b.log.events {
				if e.Kind == "tool_started" {
					started++
				}
			}
			if b.runs != started || room == 0 && len(b.requests) > 0 {
				t.Errorf("%d runs for %d recorded starts, and %d requests", b.runs, started, len(b.requests))
			}

			b.log.room = 1000
			b.Agent.Tools = nil
			if err := b.send(t, "next"); err != nil {
				t.Fatal(err)
			}
			checkShape(t, b.requests[len(b.requests)-1].Messages)
		})
	}
}

// checkShape checks what servers insist on.
func checkShape(t *testing.T, messages []pluginapi.Message) {
	open := map[string]bool{}
	for i, m := range messages {
		if m.Role == pluginapi.RoleTool != (len(open) > 0) || m.Role == pluginapi.RoleTool && !open[m.CallID] {
			t.Fatalf("message %d parts a call from its result: %+v", i, messages)
		}
		if i > 0 && m.Role == messages[i-1].Role && m.Role != pluginapi.RoleTool {
			t.Errorf("message %d repeats a role: %+v", i, messages)
		}
		delete(open, m.CallID)
		for _, call := range m.Calls {
			open[call.ID] = true
		}
	}
}

func TestPolicyThatNeverEndsTheTurnIsStopped(t *testing.T) {
	b := newBench()
	b.Agent.Policy.Decide = func(pluginapi.Turn) (pluginapi.Decision, error) {
		return pluginapi.Decision{Action: pluginapi.ActionRunTools}, nil
	}
	if err := b.send(t, "hello"); !strings.Contains(fmt.Sprint(err), "without ending the turn") {
		t.Errorf("err = %v", err)
	}
}

func TestEmptyOrHugeMessageIsRefusedUnsaved(t *testing.T) {
	b := newBench()
	for _, text := range []string{" \n", strings.Repeat("x", chat.MaxMessage+1)} {
		if err := b.send(t, text); err == nil || len(b.log.events) > 0 {
			t.Errorf("a message of %d bytes gave %v", len(text), err)
		}
	}
}

func TestUnreadableEventIsAnErrorAndNotAnEmptyConversation(t *testing.T) {
	for _, e := range []chat.Event{{Seq: 1, Kind: "message"}, {Seq: 1, Kind: "from_the_future", Body: []byte("{}")}} {
		if _, err := chat.Open(&memoryLog{events: []chat.Event{e}}); err == nil {
			t.Errorf("%+v was read", e)
		}
	}
}
