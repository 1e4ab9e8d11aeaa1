package openai

import (
	"encoding/json"
	"strings"

	"tomo/pluginapi"
)

// A request is built of structs alone, so the same conversation always gives
// the same bytes and the server's prompt cache hits.
type request struct {
	Model         string        `json:"model,omitempty"`
	Stream        bool          `json:"stream"`
	StreamOptions streamOptions `json:"stream_options,omitzero"`
	Tools         []tool        `json:"tools,omitempty"`
	Messages      []message     `json:"messages"`
}

type streamOptions struct {
	IncludeUsage bool `json:"include_usage"`
}

type tool struct {
	Type     string             `json:"type"`
	Function pluginapi.ToolSpec `json:"function"`
}

type message struct {
	Role      string            `json:"role"`
	Content   string            `json:"content"`
	Reasoning *string           `json:"reasoning_content,omitempty"`
	Details   []json.RawMessage `json:"reasoning_details,omitempty"`
	Calls     []toolCall        `json:"tool_calls,omitempty"`
	CallID    string            `json:"tool_call_id,omitempty"`
}

// A toolCall is a call in a request, or a fragment of one in a reply.
type toolCall struct {
	Index    *int            `json:"index,omitempty"` // nil is not 0: some servers send none
	ID       string          `json:"id"`
	Type     string          `json:"type"`
	Function function        `json:"function"`
	Extra    json.RawMessage `json:"extra_content,omitempty"`
}

type function struct {
	Name      string    `json:"name"`
	Arguments arguments `json:"arguments"`
}

func newRequest(req pluginapi.ModelRequest, to source, q quirks) request {
	r := request{Model: to.Model, Stream: true, StreamOptions: streamOptions{IncludeUsage: !q.noStreamOptions}}
	for _, spec := range req.Tools {
		if len(spec.Parameters) == 0 {
			spec.Parameters = json.RawMessage(`{"type":"object","properties":{}}`)
		}
		r.Tools = append(r.Tools, tool{Type: "function", Function: spec})
	}
	if req.System != "" {
		r.Messages = append(r.Messages, message{Role: "system", Content: req.System})
	}
	for _, m := range req.Messages {
		r.Messages = append(r.Messages, newMessage(m, to, q))
	}
	return r
}

func newMessage(m pluginapi.Message, to source, q quirks) message {
	kept := keepsakeFor(to, m.Opaque)
	out := message{Role: string(m.Role), Content: m.Text, Reasoning: kept.Reasoning, Details: kept.Details, CallID: m.CallID}
	if m.Failed {
		// The protocol has no other way to mark a failure.
		out.Content = "Error: " + m.Text
	}
	if q.needsReasoning && m.Role == pluginapi.RoleAssistant && out.Reasoning == nil {
		out.Reasoning = new("")
	}
	for i, c := range m.Calls {
		out.Calls = append(out.Calls, toolCall{ID: c.ID, Type: "function", Function: wellFormed(c), Extra: kept.Extras[i]})
	}
	return out
}

// Servers validate past calls too, so one that the model garbled would fail
// every later request. Its result already tells the model what was wrong.
func wellFormed(c pluginapi.ToolCall) function {
	name := strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' {
			return r
		}
		return '_'
	}, c.Name)
	if !isObject(c.Arguments) {
		c.Arguments = "{}"
	}
	return function{Name: name[:min(len(name), 64)], Arguments: arguments(c.Arguments)}
}

func isObject(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}
