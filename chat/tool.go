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

// A Tool is a plugin's tool, ready to call.
type Tool struct {
	pluginapi.ToolSpec
	Plugin string
	Group  string
	Risk   pluginapi.Risk
	// Check reports how JSON arguments depart from the schema.
	Check func(arguments []byte) error
	Run   func(ctx context.Context, arguments []byte) (string, error)
}

// An Approval is a question to the user: may this tool run with these arguments?
type Approval struct {
	Tool      Tool
	Arguments string
}

// ErrDenied reports that a tool needed approval and did not get it.
var ErrDenied = errors.New("the user did not allow this call")

// CallTool runs a tool at the user's request, outside any conversation.
func (e Engine) CallTool(ctx context.Context, name, arguments string) (string, error) {
	call := pluginapi.ToolCall{Name: name, Arguments: arguments}
	return e.call(ctx, call, pluginapi.SourceUser, func() error { return nil })
}

// runTools answers the pending calls in order. A call that fails is an answer
// like any other: the model reads it and goes on.
func (t turn) runTools(ctx context.Context) error {
	state := t.State()
	for _, call := range state.pending {
		if err := ctx.Err(); err != nil {
			return err
		}
		result, err := t.call(ctx, call, state.Source(), func() error {
			return t.record(eventToolStarted, call)
		})
		if err != nil {
			result = err.Error()
		}
		if err := t.answer(call, result, err != nil); err != nil {
			return err
		}
	}
	return nil
}

// settlePending answers the calls that will not be run, because servers refuse
// a conversation in which a call has no result.
func (t turn) settlePending() error {
	state := t.State()
	for _, call := range state.pending {
		why := "this call was not run"
		if call.ID == state.running {
			why = "this call was interrupted; it may or may not have taken effect"
		}
		if err := t.answer(call, why, true); err != nil {
			return err
		}
	}
	return nil
}

func (t turn) answer(call pluginapi.ToolCall, text string, failed bool) error {
	return t.say(Entry{Message: pluginapi.Message{Role: pluginapi.RoleTool, CallID: call.ID, Text: text, Failed: failed}})
}

// call takes a call through checking, approval, starting and running.
func (e Engine) call(ctx context.Context, call pluginapi.ToolCall, source pluginapi.Source, starting func() error) (result string, err error) {
	defer func() {
		ended := ToolEnded{Name: call.Name, Result: Cut(result)}
		if err != nil {
			ended.Result, ended.Failed = Cut(err.Error()), true
			if len(err.Error()) > MaxResult {
				err = errors.New(ended.Result)
			}
		}
		result = ended.Result
		e.Wiring.Emit(ended)
	}()

	i := slices.IndexFunc(e.Agent.Tools, func(t Tool) bool { return t.Name == call.Name })
	if i < 0 {
		return "", fmt.Errorf("there is no tool named %q", call.Name)
	}
	tool, arguments := e.Agent.Tools[i], cmp.Or(strings.TrimSpace(call.Arguments), "{}")
	if err := tool.Check([]byte(arguments)); err != nil {
		return "", fmt.Errorf("bad arguments for %s: %w", tool.Name, err)
	}
	switch {
	case tool.Risk == pluginapi.RiskLow:
	case source != pluginapi.SourceUser:
		return "", errors.New("only low-risk tools run in a turn that the user did not start")
	case !e.Wiring.Approve(ctx, Approval{Tool: tool, Arguments: arguments}):
		return "", ErrDenied
	}
	if err := starting(); err != nil {
		return "", err
	}
	e.Wiring.Emit(ToolStarted{Tool: tool, Arguments: arguments})
	result, err = tool.Run(ctx, []byte(arguments))
	if err != nil && ctx.Err() != nil {
		err = errors.New("the user stopped this call; it may or may not have taken effect")
	}
	return result, err
}

// Cut keeps a text within MaxResult, with a note if it has to shorten it.
func Cut(text string) string {
	if len(text) <= MaxResult {
		return text
	}
	note := fmt.Sprintf("\n[cut: the whole result is %d bytes]", len(text))
	return strings.ToValidUTF8(text[:MaxResult-len(note)], "") + note
}
