package dialect

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"tomo/pluginapi"
)

// The JSON that marks a [Message.Breakpoint].
const (
	ClaudeMark = `{"type":"ephemeral"}` // as cache_control
	GPTMark    = `{"mode":"explicit"}`  // as prompt_cache_breakpoint
)

// A Request is a conversation that any server accepts, whoever wrote it. It begins
// with the user, and no side speaks twice running. Each call is well formed, has an id
// of its own and is followed by its result. Text is blank only beside calls or pictures.
type Request struct {
	Model, System string
	Tools         []pluginapi.ToolSpec
	Messages      []Message

	MaxTokens int    // 0 if the user has set no limit
	Effort    string // "none", "low", "medium" or "high"; empty leaves it to the model

	quirks []string
}

// A Message is one entry of a [Request].
type Message struct {
	pluginapi.Message
	// Kept is empty unless the model that is being asked wrote the message.
	Kept Keepsake
	// Breakpoint marks the end of what a prompt cache should hold. At most two messages have it.
	Breakpoint bool
}

// Has reports whether the server has shown the quirk of that name.
func (r Request) Has(quirk string) bool { return slices.Contains(r.quirks, quirk) }

// Caches reports whether the server lets a request mark what to cache.
func (r Request) Caches() bool { return !r.Has(noBreakpoints) }

// ForGPT reports whether the model is one that OpenAI serves, directly or not.
func (r Request) ForGPT() bool {
	return strings.Contains(r.Model, "gpt-") && !strings.Contains(r.Model, "gpt-oss")
}

// Outcome is the text, for a protocol that has no other way to mark a tool's failure.
func (m Message) Outcome() string {
	if m.Failed {
		return "Error: " + m.Text
	}
	return m.Text
}

// DataURL is a picture as OpenAI's protocols take it.
func DataURL(p pluginapi.Picture) string {
	return "data:" + p.MediaType + ";base64," + base64.StdEncoding.EncodeToString(p.Data)
}

func (x *exchange) request(quirks []string) Request {
	r := Request{Model: x.source.Model, System: x.asked.System, MaxTokens: x.maxTokens, quirks: quirks}
	if !r.Has(noEffort + x.effort) {
		r.Effort = x.effort
	}
	if !r.Has(noTools) {
		r.Tools = slices.Clone(x.asked.Tools)
	}
	for i, spec := range r.Tools {
		if len(spec.Parameters) == 0 {
			r.Tools[i].Parameters = json.RawMessage(`{"type":"object","properties":{}}`)
		}
	}

	h := make(history, 0, len(x.asked.Messages)+1)
	if r.Has(noSystem) && r.System != "" {
		h, r.System = append(h, from(pluginapi.RoleUser, r.System)), ""
	}
	for _, stored := range x.asked.Messages {
		m := Message{Message: stored}
		if !r.Has(staleThoughts) {
			m.Kept = x.source.keepsake(stored.Opaque)
		}
		if r.Has(noPictures) && len(m.Pictures) > 0 {
			m.Text, m.Pictures = joinTexts("[a picture is left out here, since you cannot see it]", m.Text), nil
		}
		h = append(h, m)
	}
	if r.Has(BoundThoughts) {
		h = h.rebound()
	}
	if len(r.Tools) == 0 {
		h = h.narrated()
	}
	h = h.paired(&idBook{marks: x.IDMarks, short: r.Has(shortIDs)}).alternating()
	if r.Caches() {
		h.markBreakpoints(x.MarksReplies)
	}
	if x.TextResults || r.Has(textResults) {
		h = h.picturesAfterResults().alternating()
	}
	if r.Has(noUserAfterTool) {
		h = h.bridged()
	}
	r.Messages = h
	return r
}
