package dialect

import (
	"cmp"
	"encoding/json"
	"slices"
)

// A source is one model on one server. A gateway has many vendors behind one
// origin, and each rejects what the others need.
type source struct {
	Provider string `json:"provider"`
	Origin   string `json:"origin"`
	Model    string `json:"model"`
}

func (s source) String() string { return cmp.Or(s.Model, "The model") + " at " + s.Origin }

// A Keepsake is what a source wants back with one of its messages, unchanged.
type Keepsake struct {
	// Message goes with the message as a whole.
	Message  json.RawMessage `json:"message,omitempty"`
	Thoughts []thought       `json:"thoughts,omitempty"`
	// Context is the block that the Thoughts followed, if they are bound to it.
	Context string `json:"context,omitempty"`
	// Extras go by the call's position, since its id may change.
	Extras map[int]json.RawMessage `json:"extras,omitempty"`
}

// A thought is a block of reasoning in the protocol's own form, and where it stood.
type thought struct {
	Block      json.RawMessage `json:"block"`
	AfterText  bool            `json:"after_text,omitempty"`
	AfterCalls int             `json:"after_calls,omitempty"`
}

// An envelope is a message's Opaque.
type envelope struct {
	Source source `json:"source"`
	Keepsake
}

func (s source) opaque(k Keepsake) (json.RawMessage, error) {
	if len(k.Message) == 0 && len(k.Thoughts) == 0 && len(k.Extras) == 0 {
		return nil, nil
	}
	return json.Marshal(envelope{s, k})
}

// keepsake returns an empty one unless s wrote the stored one.
func (s source) keepsake(opaque json.RawMessage) Keepsake {
	var e envelope
	if len(opaque) == 0 || json.Unmarshal(opaque, &e) != nil || e.Source != s {
		return Keepsake{}
	}
	return e.Keepsake
}

// Weave puts a message's thoughts back among its parts, which are its text, if it has
// any, and then its calls. No thought comes last, which servers refuse.
func Weave[Part any](m Message, parts []Part) []Part {
	texts, limit := len(parts)-len(m.Calls), len(parts)-1
	for _, t := range slices.Backward(m.Kept.Thoughts) {
		at := t.AfterCalls
		if t.AfterText || at > 0 {
			at += texts
		}
		var part Part
		if json.Unmarshal(t.Block, &part) == nil {
			limit = max(min(at, limit), 0)
			parts = slices.Insert(parts, limit, part)
		}
	}
	return parts
}
