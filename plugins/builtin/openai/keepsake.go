package openai

import "encoding/json"

// A keepsake is what a source wants back with one of its messages, unchanged.
// It is stored as the message's Opaque.
type keepsake struct {
	Source source `json:"chat_completions"`
	// Reasoning is DeepSeek's reasoning_content, which matters even when empty.
	Reasoning *string `json:"reasoning_content,omitempty"`
	// Details is where OpenRouter puts thought signatures.
	Details []json.RawMessage `json:"reasoning_details,omitempty"`
	// Extras is where Gemini puts them. They go by the call's position, since
	// the host may change its id.
	Extras map[int]json.RawMessage `json:"extra_content,omitempty"`
}

// keepsakeFor returns an empty keepsake unless src wrote the stored one.
func keepsakeFor(src source, opaque json.RawMessage) keepsake {
	var k keepsake
	if json.Unmarshal(opaque, &k) != nil || k.Source != src {
		return keepsake{}
	}
	return k
}

func (k keepsake) opaque() (json.RawMessage, error) {
	if k.Reasoning == nil && len(k.Details) == 0 && len(k.Extras) == 0 {
		return nil, nil
	}
	return json.Marshal(k)
}
