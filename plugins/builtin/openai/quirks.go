package openai

import (
	"sync"

	"tomo/plugins/builtin/internal/modelhttp"
)

// quirks are the ways in which a source has shown that it departs from the
// protocol. They are learnt from its answers, since no list of names keeps up.
type quirks struct {
	noStreamOptions bool // it rejects the request for token counts
	needsReasoning  bool // it wants the field even on messages that had none
	startsThinking  bool // its template writes the opening think tag
}

// learn reports whether err shows a new quirk, so that another try may succeed.
func (q *quirks) learn(err error) bool {
	switch {
	case !q.noStreamOptions && modelhttp.Objects(err, "stream_options"):
		q.noStreamOptions = true
	case !q.needsReasoning && modelhttp.Objects(err, "reasoning_content"):
		q.needsReasoning = true
	default:
		return false
	}
	return true
}

// A quirkBook remembers quirks while the plugin is loaded.
type quirkBook struct {
	mu       sync.Mutex
	bySource map[source]quirks
}

func (b *quirkBook) get(src source) quirks {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.bySource[src]
}

func (b *quirkBook) set(src source, q quirks) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bySource == nil {
		b.bySource = map[source]quirks{}
	}
	b.bySource[src] = q
}
