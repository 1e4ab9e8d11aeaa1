package chat

import (
	"context"
	"slices"
	"strings"

	"tomo/pluginapi"
)

// A Request is what the model is about to be sent, in three segments that run
// from least to most changeable, so that a server's prompt cache keeps hitting.
type Request struct {
	// The stable prefix.
	Prompt []Part
	Tools  []Offered
	// The semi-stable residents.
	Residents []Part
	// The dynamic suffix: what a summary has replaced, the rest of the conversation,
	// and what is true only now.
	Compaction Compaction
	Entries    []Entry
	Context    []Part
	// Blind leaves out the pictures, which another model looks at.
	Blind bool
	// Glimpsed is the Seq from which fleeting pictures are sent, or 0 if none is.
	Glimpsed int
}

// Offered is a tool as the model sees it, with who contributed it.
type Offered struct {
	pluginapi.ToolSpec
	Plugin string
}

// Preview composes the request that would be sent now, and records nothing.
func (e Engine) Preview(ctx context.Context, c *Conversation) Request {
	e.Task.ID = c.ID()
	t := turn{Engine: e, state: c.State()}
	t.refreshResidents(ctx)
	return t.compose(t.gatherContext(ctx))
}

func (t *turn) compose(context []Part) Request {
	return Request{
		Prompt: t.Agent.Identity.Prompt, Tools: t.Agent.offered(), Residents: t.state.Residents,
		Compaction: t.state.compaction(), Entries: t.state.Entries, Context: context, Glimpsed: t.glimpsed,
	}
}

// offered lists the tools whose schemas go in a request.
func (a Agent) offered() (tools []Offered) {
	for _, t := range a.Tools {
		if !t.Deferred {
			tools = append(tools, Offered{t.ToolSpec, t.Plugin})
		}
	}
	for _, t := range a.Controls {
		tools = append(tools, Offered{t.ToolSpec, t.Plugin})
	}
	if a.defers() {
		tools = append(tools, deferredTools()...)
	}
	return tools
}

// ForModel flattens the request into one system prompt and alternating
// messages, which is all that some chat templates accept.
func (r Request) ForModel() pluginapi.ModelRequest {
	req := pluginapi.ModelRequest{
		System:   joinTexts(joinParts(r.Prompt), joinParts(r.Residents)),
		Messages: make([]pluginapi.Message, 0, len(r.Entries)-r.Compaction.Before+2),
	}
	for _, t := range r.Tools {
		t.Parameters = slices.Clone(t.Parameters)
		req.Tools = append(req.Tools, t.ToolSpec)
	}
	r.eachMessage(func(_ *Entry, m pluginapi.Message) { req.Messages = appendMerged(req.Messages, m) })
	// The context rides on a tool's result too: several servers refuse a user
	// message straight after one.
	block := contextBlock(joinParts(r.Context))
	if last := len(req.Messages) - 1; last >= 0 && req.Messages[last].Role != pluginapi.RoleAssistant {
		req.Messages[last].Text = joinTexts(req.Messages[last].Text, block)
	} else {
		req.Messages = append(req.Messages, pluginapi.Message{Role: pluginapi.RoleUser, Text: block})
	}
	return req
}

// eachMessage visits the conversation as the model sees it. The summary has no entry.
func (r Request) eachMessage(visit func(*Entry, pluginapi.Message)) {
	c, shown := r.Compaction, r.firstShown()
	if c.Summary != "" {
		visit(nil, c.message())
	}
	for i := c.Before; i < len(r.Entries); i++ {
		if e := &r.Entries[i]; e.sent() {
			m := e.forModel()
			if len(m.Pictures) > 0 {
				m = r.withPictures(e, m, shown)
			}
			if c.clips(e) {
				m.Text = cutToTokens(m.Text, c.Clip) + "\n[cut to fit the model's window]"
			}
			visit(e, m)
		}
	}
}

// estimate counts the tokens of the conversation, and of all else in the request.
func (r Request) estimate() (history, rest int) {
	for _, p := range slices.Concat(r.Prompt, r.Residents, r.Context) {
		rest += Tokens(p.Text)
	}
	for _, t := range r.Tools {
		rest += (len(t.Name) + len(t.Description) + len(t.Parameters)) / 4
	}
	c := r.Compaction
	history = Tokens(c.Summary) + Tokens(c.Goal)
	for i := c.Before; i < len(r.Entries); i++ {
		if e := &r.Entries[i]; c.clips(e) {
			history += c.Clip
		} else if e.sent() {
			history += e.Tokens
		}
	}
	return history, rest
}

// appendMerged joins a message to one before it from the same side, as notes are and
// as a failed turn leaves behind.
func appendMerged(list []pluginapi.Message, m pluginapi.Message) []pluginapi.Message {
	last := len(list) - 1
	if last < 0 || list[last].Role != m.Role || m.Role == pluginapi.RoleTool {
		return append(list, m)
	}
	m.Text, m.Pictures = joinTexts(list[last].Text, m.Text), append(list[last].Pictures, m.Pictures...)
	list[last] = m
	return list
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
