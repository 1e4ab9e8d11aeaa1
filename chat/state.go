package chat

import (
	"encoding/json"
	"slices"

	"tomo/pluginapi"
)

// State is what a task's events add up to.
type State struct {
	Seq          int
	Identity     Identity
	IdentityHash string
	Residents    []Part
	Entries      []Entry
	Compactions  []Compaction
	// Plugins holds what each plugin's control tools have left.
	Plugins map[string]json.RawMessage
	// Background are the children whose end has not been reported.
	Background []Child
	Turn       Progress

	// Unfinished reports that the last turn failed, was stopped or was cut short.
	Unfinished bool
	// Failure is the error that ended the last turn, if one did.
	Failure string

	// Plan and Estimate are those of the last request.
	Plan     Plan
	Estimate int
	// Scale is how many tokens the server last counted for each that was estimated.
	Scale float64
}

// Progress is where the last turn stands.
type Progress struct {
	Start int // the index of the entry that started it
	// Open reports that it has not ended. With no writer, it awaits a Resume.
	Open    bool
	Resumes int
	Used    pluginapi.Counters
	Recent  []pluginapi.ToolCall

	Pending  []pluginapi.ToolCall // the calls that have no result
	Running  pluginapi.ToolCall   // the one whose tool has started
	Children []Child              // those that have delegated
	Waiting  *Waiting
	// Interrupted are the tools that started in this turn and did not finish.
	Interrupted []string
}

// Awaits reports whether a call has no result yet.
func (p *Progress) Awaits(callID string) bool {
	return slices.ContainsFunc(p.Pending, func(c pluginapi.ToolCall) bool { return c.ID == callID })
}

// Source says who started the last turn.
func (s *State) Source() pluginapi.Source {
	if len(s.Entries) == 0 {
		return pluginapi.SourceUser
	}
	return s.Entries[s.Turn.Start].Source
}

// Reply is the last thing that the model said in the last turn.
func (s *State) Reply() string {
	for _, entry := range slices.Backward(s.Entries[s.Turn.Start:]) {
		if entry.Role == pluginapi.RoleAssistant && entry.Text != "" && !entry.Retried {
			return entry.Text
		}
	}
	return ""
}

// compaction is the one in force. Its zero value changes nothing.
func (s *State) compaction() Compaction {
	if len(s.Compactions) == 0 {
		return Compaction{}
	}
	return s.Compactions[len(s.Compactions)-1]
}

// childOf returns the task that a pending call has delegated, or nil.
func (s *State) childOf(callID string) *Child {
	if i := slices.IndexFunc(s.Turn.Children, func(c Child) bool { return c.CallID == callID }); i >= 0 {
		return &s.Turn.Children[i]
	}
	return nil
}

// forPolicy is the policy's view of the state.
func (s *State) forPolicy() pluginapi.Turn {
	return pluginapi.Turn{
		Source: s.Source(), Messages: messages(s.Entries[s.Turn.Start:]),
		Pending: slices.Clone(s.Turn.Pending), Requests: s.Turn.Used.Steps,
	}
}

// sent reports whether the model sees the entry.
func (e *Entry) sent() bool {
	return !e.Retried && (e.Role != pluginapi.RoleAssistant || e.Text != "" || len(e.Calls) > 0)
}

// forModel goes to plugins, so it shares no memory that can be changed.
func (e *Entry) forModel() pluginapi.Message {
	m := e.Message
	m.Calls, m.Opaque, m.Pictures = slices.Clone(m.Calls), slices.Clone(m.Opaque), slices.Clone(m.Pictures)
	if m.Text = e.withFiles(); e.Note {
		m.Text = contextBlock(m.Text)
	}
	return m
}

func messages(entries []Entry) []pluginapi.Message {
	out := make([]pluginapi.Message, 0, len(entries))
	for i := range entries {
		if e := &entries[i]; e.sent() {
			out = append(out, e.forModel())
		}
	}
	return out
}
