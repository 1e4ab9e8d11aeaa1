package chat

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"tomo/pluginapi"
)

// A turn is an Engine at work on a Conversation. Its state runs ahead of the log by the
// events that are unsaved, and commit makes them durable before anything depends on them.
type turn struct {
	Engine
	conversation *Conversation // nil for a call outside any
	writer       Writer
	state        State
	unsaved      []Event
	err          error // of the first record that failed since the last commit

	// results are those of a group's members, until their calls' turn comes.
	results map[string]Entry
	// fleeting holds, by hash, the pictures that await their one request. They belong to
	// the entries from the Seq glimpsed on.
	fleeting map[string][]byte
	glimpsed int
}

// holding runs f with a conversation's lease, on its latest state.
func (e Engine) holding(ctx context.Context, c *Conversation, f func(*turn) error) error {
	writer, err := c.log.Lease(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	defer writer.Release()
	if err := c.CatchUp(); err != nil {
		return err
	}
	defer c.snapshotIfDue(writer)
	e.Task.ID = c.ID()
	return f(&turn{Engine: e, conversation: c, writer: writer, state: c.State()})
}

// task describes the turn to plugins.
func (t *turn) task() pluginapi.Task {
	task := t.Task
	task.Agent, task.ReadOnly = t.Agent.Identity.Name, task.ReadOnly || t.Agent.Identity.ReadOnly
	task.Workspace.Folders, task.Workspace.Private = slices.Clone(task.Workspace.Folders), slices.Clone(task.Workspace.Private)
	if task.Source == "" {
		task.Source = t.state.Source()
	}
	return task
}

func (t *turn) say(entry Entry) {
	parts := t.detachPictures(&entry)
	t.recordWith(eventMessage, entry, parts)
	if t.fleeting != nil && t.glimpsed == 0 {
		t.glimpsed = t.state.Seq
	}
}

func (t *turn) record(kind EventKind, body any) { t.recordWith(kind, body, nil) }

func (t *turn) recordWith(kind EventKind, body any, parts map[string][]byte) {
	if t.err != nil {
		return
	}
	e := Event{Seq: t.state.Seq + 1, Time: time.UnixMilli(t.Wiring.Now().UnixMilli()), Kind: kind, Parts: parts}
	if e.Body, t.err = json.Marshal(body); t.err == nil {
		t.err = t.state.fold(e)
		t.unsaved = append(t.unsaved, e)
	}
}

// commit stores what has been recorded, or else forgets it.
func (t *turn) commit() error {
	events, err := t.unsaved, t.err
	t.unsaved, t.err = nil, nil
	if t.conversation != nil {
		if err == nil && len(events) > 0 {
			err = t.writer.Append(events...)
		}
		if err != nil {
			t.state = t.conversation.State()
			return fmt.Errorf("the conversation cannot be saved: %w", err)
		}
		t.conversation.advance(t.state)
	}
	task := t.task()
	for _, e := range events {
		t.Wiring.Observe(pluginapi.Record{Task: task, Seq: e.Seq, Time: e.Time, Kind: string(e.Kind), Body: e.Body})
	}
	return err
}

// A caller is the task on whose behalf a plugin is running.
type caller struct {
	task       pluginapi.Task
	transforms []Transform
}

type callerKey struct{}

func (c caller) mark(ctx context.Context) context.Context {
	return context.WithValue(pluginapi.WithTask(ctx, c.task), callerKey{}, c)
}

func (t *turn) acting(ctx context.Context) context.Context {
	return caller{t.task(), t.Agent.Transforms}.mark(ctx)
}

// WithCaller marks a context as acting for a task. Unlike pluginapi.WithTask, it is
// out of plugins' reach.
func WithCaller(ctx context.Context, task pluginapi.Task) context.Context {
	return caller{task: task}.mark(ctx)
}

// WithCallerOf passes one context's caller, if it has one, on to another.
func WithCallerOf(ctx, other context.Context) context.Context {
	if c, ok := other.Value(callerKey{}).(caller); ok {
		return c.mark(ctx)
	}
	return ctx
}

// CallerOf returns the task that a context acts for, if any.
func CallerOf(ctx context.Context) pluginapi.Task {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c.task
}

// aside returns a turn outside any conversation, under its caller's transforms too.
func (e Engine) aside(ctx context.Context) *turn {
	c, _ := ctx.Value(callerKey{}).(caller)
	e.Agent.inherit(c.transforms)
	return &turn{Engine: e}
}
