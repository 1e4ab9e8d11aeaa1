//go:build interop

package openai_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"tomo/pluginapi"
)

// live returns a request to the llama-server at TOMO_TEST_URL.
func live(t *testing.T, text string) pluginapi.ModelRequest {
	t.Helper()
	address := os.Getenv("TOMO_TEST_URL")
	if address == "" {
		t.Fatal("set TOMO_TEST_URL to the address of a running llama-server")
	}
	return pluginapi.ModelRequest{
		Connection: pluginapi.Connection{BaseURL: address},
		System:     "Answer in one sentence.",
		Messages:   []pluginapi.Message{{Role: pluginapi.RoleUser, Text: text}},
		Tools: []pluginapi.ToolSpec{{
			Name:        "echo",
			Description: "Say the text back.",
			Parameters:  json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}`),
		}},
	}
}

func scripted(t *testing.T, text string) pluginapi.ModelRequest {
	t.Helper()
	req := live(t, text)
	if os.Getenv("TOMO_TEST_SCRIPTED") != "1" {
		t.Skip("depends on the scripted model's exact words; set TOMO_TEST_SCRIPTED=1 if the server runs it")
	}
	return req
}

func TestRealServerListsItsModel(t *testing.T) {
	if names, err := load(t).Models(t.Context(), live(t, "").Connection); err != nil || len(names) == 0 {
		t.Errorf("got %q, %v", names, err)
	}
}

func TestRealServerAnswersARepeatFromItsCache(t *testing.T) {
	p, req := load(t), live(t, "Hello")
	ask(t, p, req)
	if u := ask(t, p, req).Usage; u.Output == 0 || u.Cached <= u.Input/2 || u.Cached > u.Input {
		t.Errorf("got %+v", u)
	}
}

func TestRealServerAcceptsAGarbledCallInTheHistory(t *testing.T) {
	req := live(t, "Hello")
	req.Messages = append(req.Messages,
		pluginapi.Message{Role: pluginapi.RoleAssistant, Calls: []pluginapi.ToolCall{{ID: "x", Name: "echo", Arguments: `{"text":`}}},
		pluginapi.Message{Role: pluginapi.RoleTool, CallID: "x", Text: "the arguments are not JSON", Failed: true},
	)
	if o := ask(t, load(t), req); o.Usage.Output == 0 {
		t.Errorf("got %+v", o)
	}
}

func TestRealServerExplainsAnOverlongConversation(t *testing.T) {
	_, err := try(t, load(t), live(t, strings.Repeat("1 ", 300_000)))
	wantError(t, err, "context size")
}

func TestRealReplyStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := load(t).Stream(ctx, live(t, "Hello"), func(pluginapi.Delta) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

const script = "Greetings from-a real-server. It costs 3.50 dollars; 你好。再见。"

func TestRealReplyArrivesWordForWord(t *testing.T) {
	if o := ask(t, load(t), scripted(t, "Hello")); o.Message.Text != script || o.streamed.Text != script || o.deltas < 3 {
		t.Errorf("got %+v", o)
	}
}

func TestRealToolCallIsAnsweredAndTheReplyFollows(t *testing.T) {
	p, req := load(t), scripted(t, "#echo")
	m := ask(t, p, req).Message
	if len(m.Calls) != 1 || m.Calls[0].Name != "echo" || m.Calls[0].Arguments != `{"text": "ping"}` {
		t.Fatalf("got %+v", m)
	}
	req.Messages = append(req.Messages, m, pluginapi.Message{Role: pluginapi.RoleTool, CallID: m.Calls[0].ID, Text: "ping"})
	if o := ask(t, p, req); o.Message.Text != script || o.Usage.Cached == 0 {
		t.Errorf("got %+v", o)
	}
}
