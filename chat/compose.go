package chat

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"tomo/pluginapi"
)

// A Request is what the model is about to be sent, in three segments that run
// from least to most changeable, so that a server's prompt cache keeps hitting.
type Request struct {
	// The stable prefix.
	Prompt []Part
	Tools  []Tool
	// The semi-stable residents.
	Residents []Part
	// The dynamic suffix.
	History []pluginapi.Message
	Context []Part
}

// Compose builds the next request of a conversation.
func Compose(ctx context.Context, agent Agent, state State, now time.Time) Request {
	history := messages(state.Entries)
	clock := Part{Owner: "tomo", Name: "time", Text: now.Format("It is Monday, 2 January 2006, 15:04 (UTC-07:00).")}
	return Request{
		Prompt:    agent.Prompt,
		Tools:     agent.Tools,
		Residents: agent.Residents,
		History:   history,
		Context:   append([]Part{clock}, gatherContext(ctx, agent, state, now)...),
	}
}

// ForModel flattens the request into one system prompt and alternating
// messages, which is all that some chat templates accept.
func (r Request) ForModel() pluginapi.ModelRequest {
	req := pluginapi.ModelRequest{
		System:   joinTexts(joinParts(r.Prompt), joinParts(r.Residents)),
		Tools:    r.toolSpecs(),
		Messages: make([]pluginapi.Message, 0, len(r.History)+1),
	}
	for _, m := range r.History {
		req.Messages = appendMerged(req.Messages, m)
	}
	// The context rides on a tool's result too: several servers refuse a user
	// message straight after one.
	if last := len(req.Messages) - 1; last >= 0 && req.Messages[last].Role != pluginapi.RoleAssistant {
		req.Messages[last].Text = joinTexts(req.Messages[last].Text, r.contextBlock())
	} else {
		req.Messages = append(req.Messages, pluginapi.Message{Role: pluginapi.RoleUser, Text: r.contextBlock()})
	}
	return req
}

// appendMerged joins a message to one before it from the same side, as a failed
// turn leaves behind.
func appendMerged(list []pluginapi.Message, m pluginapi.Message) []pluginapi.Message {
	last := len(list) - 1
	if last < 0 || list[last].Role != m.Role || m.Role == pluginapi.RoleTool {
		return append(list, m)
	}
	m.Text = joinTexts(list[last].Text, m.Text)
	list[last] = m
	return list
}

func (r Request) contextBlock() string {
	text := strings.ReplaceAll(joinParts(r.Context), "</context", "&lt;/context")
	return "<context>\n" + text + "\n</context>"
}

func (r Request) toolSpecs() []pluginapi.ToolSpec {
	var specs []pluginapi.ToolSpec
	for _, t := range r.Tools {
		specs = append(specs, t.ToolSpec)
	}
	return specs
}

// parts returns what the log needs, beside the messages, to rebuild the request.
func (r Request) parts() (map[string][]byte, error) {
	tools, err := json.Marshal(r.toolSpecs())
	return map[string][]byte{
		"prompt":    []byte(joinParts(r.Prompt)),
		"tools":     tools,
		"residents": []byte(joinParts(r.Residents)),
		"context":   []byte(joinParts(r.Context)),
	}, err
}

// hashRequest covers all that the model is told, and nothing of the connection.
func hashRequest(req pluginapi.ModelRequest) (string, error) {
	h := sha256.New()
	err := json.NewEncoder(h).Encode([]any{req.System, req.Tools, req.Messages})
	return fmt.Sprintf("%x", h.Sum(nil)), err
}

func joinParts(parts []Part) string {
	texts := make([]string, len(parts))
	for i, p := range parts {
		texts[i] = p.Text
	}
	return strings.Join(texts, "\n\n")
}

func joinTexts(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n\n" + b
}
