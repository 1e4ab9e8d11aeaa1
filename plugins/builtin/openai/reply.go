package openai

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/modelhttp"
	"tomo/plugins/builtin/internal/thinktag"
)

// These stop a model that is stuck in a loop.
const (
	maxReplyBytes = 4 << 20 // of text, reasoning and arguments together
	maxCalls      = 128
)

// A reply gathers chunks into a message, and passes their text on as it comes.
type reply struct {
	server *modelhttp.Server
	emit   func(pluginapi.Delta)

	content   *thinktag.Splitter
	reasoning strings.Builder
	drafts    drafts
	kept      keepsake
	usage     pluginapi.Usage
	size      int
	reason    string // why the model stopped; empty until it has
}

func newReply(server *modelhttp.Server, from source, thinking bool, emit func(pluginapi.Delta)) *reply {
	return &reply{server: server, emit: emit, content: thinktag.New(thinking), kept: keepsake{Source: from}}
}

// read goes on past the finish reason, because the token counts follow it.
func (r *reply) read(events modelhttp.Events) error {
	for event, err := range events {
		if err != nil {
			if r.reason == "" || errors.Is(err, context.Canceled) {
				return err
			}
			break
		}
		data := strings.TrimSpace(string(event.Data))
		if data == "[DONE]" {
			r.reason = cmp.Or(r.reason, "stop")
			break
		}
		if data == "" || event.Type == "ping" {
			r.emit(pluginapi.Delta{})
			continue
		}
		if err := r.addEvent(event); err != nil {
			return err
		}
	}
	switch r.reason {
	case "", "error", "abort", "insufficient_system_resource":
		return r.server.CutOff()
	case "content_filter":
		return r.server.Filtered()
	}
	return nil
}

func (r *reply) addEvent(event modelhttp.Event) error {
	var c chunk
	if err := r.server.Decode(event, &c); err != nil {
		return err
	}
	if c.Usage != nil {
		r.usage = c.Usage.tokens()
	}
	var first choice
	if len(c.Choices) > 0 {
		first = c.Choices[0]
	}
	r.reason = cmp.Or(first.FinishReason, r.reason)
	if event.Whole {
		if first.Message == nil {
			return r.server.Unreadable()
		}
		r.reason = cmp.Or(r.reason, "stop")
	}
	// After deltas, a message only repeats them.
	if first.Message != nil && (event.Whole || first.Delta == nil && r.size == 0) {
		first.Delta = first.Message
		for i := range first.Delta.Calls {
			first.Delta.Calls[i].Index = &i
		}
	}
	return r.add(cmp.Or(first.Delta, &delta{}))
}

func (r *reply) add(d *delta) error {
	text, thought := string(d.Content)+d.Refusal, d.Reasoning
	if d.ReasoningContent != nil {
		// A server that sends both fields says the same in each.
		thought = cmp.Or(*d.ReasoningContent, thought)
	}
	r.size += len(text) + len(thought)
	for _, fragment := range d.Calls {
		r.size += len(fragment.Function.Name) + len(fragment.Function.Arguments) + len(fragment.Extra)
		r.drafts.add(fragment)
		if len(r.drafts) > maxCalls {
			return r.server.TooLong()
		}
	}
	if r.size > maxReplyBytes {
		return r.server.TooLong()
	}

	r.reasoning.WriteString(thought)
	if d.ReasoningContent != nil {
		r.kept.Reasoning = new(r.reasoning.String())
	}
	r.kept.Details = append(r.kept.Details, d.Details...)

	out := r.content.Write(text)
	out.Reasoning = thought + out.Reasoning
	r.emit(out)
	return nil
}

func (r *reply) finish() (pluginapi.ModelReply, error) {
	truncated := r.reason == "length" || r.reason == "model_length"
	calls, extras := r.drafts.calls()
	if len(calls) > maxCalls {
		return pluginapi.ModelReply{}, r.server.TooLong()
	}
	if rest := r.content.Flush(len(calls) == 0 && !truncated); rest != (pluginapi.Delta{}) {
		r.emit(rest)
	}
	text, thought := r.content.Result()

	r.kept.Extras = extras
	if len(calls) == 0 {
		r.kept.Details = nil // bulky, and needed only to carry on after a call
	}
	opaque, err := r.kept.opaque()
	return pluginapi.ModelReply{
		Message: pluginapi.Message{
			Role:      pluginapi.RoleAssistant,
			Text:      text,
			Reasoning: r.reasoning.String() + thought,
			Calls:     calls,
			Opaque:    opaque,
		},
		Truncated: truncated,
		Usage:     r.usage,
	}, err
}
