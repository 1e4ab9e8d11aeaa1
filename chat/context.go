package chat

import (
	"context"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"tomo/pluginapi"
)

const (
	contextWait    = 500 * time.Millisecond
	contextBudget  = 4096 // tokens, for all sources together
	recentMessages = 8
)

// A ContextSource is a context provider, ready to call.
type ContextSource struct {
	Plugin, ID string
	Budget     int // tokens
	// Build returns as soon as ctx ends.
	Build func(context.Context, pluginapi.ContextRequest) (string, error)
}

// gatherContext asks every source at once, so the slowest sets the wait.
func gatherContext(ctx context.Context, agent Agent, state State, now time.Time) []Part {
	ctx, cancel := context.WithTimeout(ctx, contextWait)
	defer cancel()

	texts := make([]string, len(agent.Context))
	var wg sync.WaitGroup
	for i, source := range agent.Context {
		wg.Go(func() {
			if text, err := source.Build(ctx, contextRequest(agent, state, now)); err == nil {
				texts[i] = strings.TrimSpace(text)
			}
		})
	}
	wg.Wait()

	var parts []Part
	left := contextBudget
	for i, source := range agent.Context {
		if text, tokens := cutToTokens(texts[i], min(source.Budget, left)); tokens > 0 {
			parts = append(parts, Part{Owner: source.Plugin, Name: source.ID, Text: text})
			left -= tokens
		}
	}
	return parts
}

func contextRequest(agent Agent, state State, now time.Time) pluginapi.ContextRequest {
	req := pluginapi.ContextRequest{Source: pluginapi.SourceUser, Step: state.requests, Time: now}
	if n := len(state.Entries); n > 0 {
		first := state.Entries[state.turnStart]
		req.Input, req.Source = first.Text, first.Source
		req.Recent = messages(state.Entries[max(0, n-recentMessages):])
	}
	for _, tool := range agent.Tools {
		req.Tools = append(req.Tools, tool.Name)
	}
	return req
}

// cutToTokens estimates a token as four ASCII characters or one of any other.
func cutToTokens(text string, budget int) (cut string, tokens int) {
	quarters := 0
	for i, r := range text {
		cost := 4
		if r < utf8.RuneSelf {
			cost = 1
		}
		if quarters+cost > 4*budget {
			text = text[:i] + "…"
			break
		}
		quarters += cost
	}
	return text, (quarters + 3) / 4
}
