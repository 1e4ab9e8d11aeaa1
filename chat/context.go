package chat

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"tomo/pluginapi"
)

const (
	contextWait    = 500 * time.Millisecond // before each request
	turnWait       = 2 * time.Second        // before each turn
	contextBudget  = 4096                   // tokens, for all sources together
	recentMessages = 8
)

// The sources of text that plugins add to requests, ready to call. Each function returns
// as soon as its context ends.
type (
	// A ContextSource is a context provider or a reminder.
	ContextSource struct {
		Plugin, ID string
		Budget     int // tokens
		Build      func(context.Context, pluginapi.ContextRequest) (string, error)
	}
	// A Resident is a content kind.
	Resident struct {
		Plugin, Name string
		Pinned       bool
		Render       func(context.Context, pluginapi.Task) (string, error)
	}
	// An IntakeSource is a reminder provider.
	IntakeSource struct {
		Plugin  string
		Provide func(context.Context, pluginapi.Task, string) (string, error)
	}
)

// gather asks every source at once, so the slowest sets the wait. One that fails gives "".
func gather[S any](ctx context.Context, wait time.Duration, sources []S, ask func(context.Context, S) (string, error)) []string {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	texts := make([]string, len(sources))
	var wg sync.WaitGroup
	for i, source := range sources {
		wg.Go(func() {
			if text, err := ask(ctx, source); err == nil {
				texts[i] = strings.TrimSpace(text)
			}
		})
	}
	wg.Wait()
	return texts
}

// gatherContext returns what goes at the very end of a request.
func (t *turn) gatherContext(ctx context.Context) []Part {
	now, left := t.Wiring.Now(), contextBudget
	texts := gather(ctx, contextWait, t.Agent.Context, func(ctx context.Context, source ContextSource) (string, error) {
		return source.Build(ctx, t.contextRequest(source.Plugin, now))
	})
	parts := []Part{{Owner: "tomo", Name: "time", Text: now.Format("It is Monday, 2 January 2006, 15:04 (UTC-07:00).")}}
	for i, source := range t.Agent.Context {
		if texts[i] != "" && left > 0 {
			text := cutToTokens(texts[i], min(source.Budget, left))
			parts, left = append(parts, Part{Owner: source.Plugin, Name: source.ID, Text: text}), left-Tokens(text)
		}
	}
	return parts
}

func (t *turn) contextRequest(plugin string, now time.Time) pluginapi.ContextRequest {
	s := &t.state
	req := pluginapi.ContextRequest{
		Source: s.Source(), Step: s.Turn.Used.Steps, Time: now, Task: t.task(),
		State: slices.Clone(s.Plugins[plugin]), Compacted: len(s.Compactions) > 0,
	}
	if n := len(s.Entries); n > 0 {
		req.Input, req.Recent = s.Entries[s.Turn.Start].Text, messages(s.Entries[max(0, n-recentMessages):])
	}
	for _, tool := range t.Agent.Tools {
		req.Tools = append(req.Tools, tool.Name)
	}
	return req
}

// refreshResidents records the residents if they have changed.
func (t *turn) refreshResidents(ctx context.Context) {
	task := t.task()
	texts := gather(ctx, turnWait, t.Agent.Residents, func(ctx context.Context, r Resident) (string, error) {
		last := ""
		for _, p := range t.state.Residents {
			if p.Owner == r.Plugin && p.Name == r.Name {
				last = p.Text
			}
		}
		if r.Pinned && last != "" {
			return last, nil
		}
		if text, err := r.Render(ctx, task); err == nil {
			return Cut(strings.ToValidUTF8(text, "\uFFFD")), nil
		}
		return last, nil
	})
	var parts []Part
	for i, r := range t.Agent.Residents {
		if texts[i] != "" {
			parts = append(parts, Part{Owner: r.Plugin, Name: r.Name, Text: texts[i]})
		}
	}
	if parts = append(parts, t.Agent.deferredIndex()...); !slices.Equal(parts, t.state.Residents) {
		t.record(eventResidents, parts)
	}
}

// takeIn records what plugins recall on hearing a message.
func (t *turn) takeIn(ctx context.Context, message string) {
	task := t.task()
	texts := gather(t.acting(ctx), turnWait, t.Agent.Intake, func(ctx context.Context, source IntakeSource) (string, error) {
		return source.Provide(ctx, task, message)
	})
	for i, text := range texts {
		if text != "" {
			message := pluginapi.Message{Role: pluginapi.RoleUser, Text: cutToTokens(text, contextBudget)}
			t.record(eventNote, Entry{Message: message, Note: true, Plugin: t.Agent.Intake[i].Plugin})
		}
	}
}

func contextBlock(text string) string {
	return "<context>\n" + strings.ReplaceAll(text, "</context", "&lt;/context") + "\n</context>"
}
