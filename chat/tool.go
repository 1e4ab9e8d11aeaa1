package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tomo/pluginapi"
)

// MaxResult is the size in bytes past which a tool's result is cut.
const MaxResult = 64_000

// A ToolDeclaration is the part of a tool that is part of an Identity.
type ToolDeclaration struct {
	pluginapi.ToolSpec
	Plugin   string           `json:"plugin"`
	Group    string           `json:"group"`
	Risk     pluginapi.Risk   `json:"risk"`
	Effect   pluginapi.Effect `json:"effect,omitempty"`
	Deferred bool             `json:"deferred,omitempty"`
}

func (d ToolDeclaration) info() pluginapi.ToolInfo {
	return pluginapi.ToolInfo{Name: d.Name, Plugin: d.Plugin, Risk: d.Risk, Effect: d.Effect}
}

// A Tool is a plugin's tool, ready to call.
type Tool struct {
	ToolDeclaration
	// Check reports how JSON arguments depart from the schema.
	Check  func(arguments []byte) error
	Review func(ctx context.Context, arguments []byte) (pluginapi.Review, error) // may be nil
	Run    func(ctx context.Context, arguments []byte) (string, error)
}

// Unfinished is the error of a tool that was given up on, and may have gone on.
type Unfinished struct{ Cause error }

func (u Unfinished) Error() string { return u.Cause.Error() }

// A Transform is a plugin's, ready to call.
type Transform struct {
	Plugin, Name string
	Apply        func(context.Context, pluginapi.ToolResult) (string, error)
}

// CallTool runs a tool outside any conversation, with the same checks as the model's calls.
func (e Engine) CallTool(ctx context.Context, name, arguments string) (string, error) {
	t := e.aside(ctx)
	call := pluginapi.ToolCall{Name: name, Arguments: orEmptyObject(arguments)}
	result, err := t.callTool(ctx, call)
	t.answer(call, result)
	if err = cmp.Or(err, t.commit()); err == nil && result.Failed {
		return "", errors.New(result.Text)
	}
	return result.Text, err
}

// runTools answers the pending calls in order. A call that fails is an answer
// like any other: the model reads it and goes on.
func (t *turn) runTools(ctx context.Context) error {
	last := ""
	for _, call := range t.state.Turn.Pending {
		if err := ctx.Err(); err != nil {
			return err
		}
		result, done := t.results[call.ID]
		var err error
		if call = t.Agent.unwrap(call); !done {
			result, err = t.perform(ctx, call, &last)
		}
		if result.Role != "" {
			t.answer(call, result)
		}
		if err != nil {
			return err
		}
	}
	if last != "" {
		t.say(Entry{Message: pluginapi.Message{Role: pluginapi.RoleAssistant, Text: last}})
		t.Wiring.Emit(Streamed{Text: last})
	}
	return nil
}

// perform returns a call's result, if it has come to one, and what ends the turn, if
// anything does. A control tool may set the agent's last word.
func (t *turn) perform(ctx context.Context, call pluginapi.ToolCall, last *string) (Entry, error) {
	if i := slices.IndexFunc(t.Agent.Controls, func(c ControlTool) bool { return c.Name == call.Name }); i >= 0 {
		return t.control(ctx, t.Agent.Controls[i], call, last)
	}
	if t.Agent.defers() && (call.Name == FindTools || call.Name == CallDeferred) {
		return t.Agent.serveDeferred(call), nil
	}
	return t.callTool(ctx, call)
}

// callTool takes a call through checking, the guards, approval, running and the transforms.
func (t *turn) callTool(ctx context.Context, call pluginapi.ToolCall) (Entry, error) {
	i := slices.IndexFunc(t.Agent.Tools, func(t Tool) bool { return t.Name == call.Name })
	if i < 0 && slices.ContainsFunc(t.Agent.Controls, func(c ControlTool) bool { return c.Name == call.Name }) {
		return failure("%s is a control tool, which only the model can call, in a turn", call.Name), nil
	} else if i < 0 {
		return failure("there is no tool named %q", call.Name), nil
	}
	tool, arguments := t.Agent.Tools[i], []byte(call.Arguments)
	if err := tool.Check(arguments); err != nil {
		return failure("bad arguments for %s: %v", tool.Name, err), nil
	}
	ctx = t.acting(ctx)
	var review pluginapi.Review
	if tool.Review != nil {
		var err error
		if review, err = tool.Review(ctx, arguments); err != nil {
			return t.transformed(ctx, tool.info(), call, failure("%v", err)), nil
		}
	}
	if err := t.clearTool(ctx, tool, call, review); err != nil {
		return refused(err)
	}

	t.record(eventToolStarted, call)
	if err := t.commit(); err != nil {
		return Entry{}, err
	}
	t.Wiring.Emit(ToolStarted{Tool: tool, Arguments: call.Arguments})
	attached := album{unseen: t.conversation == nil}
	text, err := tool.Run(attached.open(ctx), arguments)
	switch {
	case err == nil:
		result := success(text)
		result.Pictures = attached.list()
		return t.transformed(ctx, tool.info(), call, result), nil
	case ctx.Err() != nil:
		return interrupted("the user stopped this call"), nil
	case errors.As(err, new(Unfinished)):
		return t.transformed(ctx, tool.info(), call, interrupted(err.Error())), nil
	}
	return t.transformed(ctx, tool.info(), call, failure("%v", err)), nil
}

// transformed passes a result through the transforms, which a stop does not skip.
func (t *turn) transformed(ctx context.Context, tool pluginapi.ToolInfo, call pluginapi.ToolCall, result Entry) Entry {
	for _, transform := range t.Agent.Transforms {
		given := pluginapi.ToolResult{Task: t.task(), Tool: tool, Arguments: call.Arguments, Text: result.Text, Failed: result.Failed}
		var err error
		if result.Text, err = transform.Apply(context.WithoutCancel(ctx), given); err != nil {
			result.Message = failure("the result was discarded, because the transform %q of the plugin %s failed", transform.Name, transform.Plugin).Message
			break
		}
	}
	result.Text = Cut(result.Text)
	return result
}

func (t *turn) answer(call pluginapi.ToolCall, result Entry) {
	result.CallID, result.Text = call.ID, Cut(result.Text)
	delete(t.results, call.ID)
	t.say(result)
	t.Wiring.Emit(ToolEnded{Name: call.Name, Arguments: call.Arguments, Result: result.Text, Failed: result.Failed, Show: result.Show})
}

// settleRunning answers the call whose tool was running when a process ended.
func (t *turn) settleRunning() {
	if call := t.state.Turn.Running; call.Name != "" {
		t.settle(call, interrupted("this call was interrupted"))
	}
}

// settlePending answers the calls that will not be run, because servers refuse
// a conversation in which a call has no result.
func (t *turn) settlePending(ctx context.Context) {
	t.settleRunning()
	for _, call := range t.state.Turn.Pending {
		result, done := t.results[call.ID]
		if child := t.state.childOf(call.ID); child != nil && !done {
			result = t.settleChild(ctx, *child)
		} else if !done {
			result = failure("this call was not run")
		}
		t.settle(call, result)
	}
	t.results = nil
}

func (t *turn) settle(call pluginapi.ToolCall, result Entry) {
	result.CallID = call.ID
	t.say(result)
}

func success(text string) Entry {
	return Entry{Message: pluginapi.Message{Role: pluginapi.RoleTool, Text: text}}
}

func failure(format string, args ...any) Entry {
	return Entry{Message: pluginapi.Message{Role: pluginapi.RoleTool, Text: fmt.Sprintf(format, args...), Failed: true}}
}

func interrupted(how string) Entry {
	result := failure("%s; it may or may not have taken effect", how)
	result.Interrupted = true
	return result
}

func orEmptyObject(arguments string) string { return cmp.Or(strings.TrimSpace(arguments), "{}") }

// Cut keeps a text within MaxResult, with a note if it has to shorten it.
func Cut(text string) string {
	if len(text) <= MaxResult {
		return text
	}
	note := fmt.Sprintf("\n[cut: the whole result is %d bytes]", len(text))
	return strings.ToValidUTF8(text[:MaxResult-len(note)], "") + note
}
