package chat

import (
	"encoding/json"
	"fmt"
	"slices"

	"tomo/pluginapi"
)

// State is what a conversation's events add up to.
type State struct {
	Entries []Entry
	// Unfinished reports that the last turn failed, was stopped or was cut short
	// by a crash, and so can be retried.
	Unfinished bool
	// Failure is the error that ended the last turn, if one did.
	Failure string

	seq       int
	turnStart int // index of the entry that started the last turn
	requests  int
	pending   []pluginapi.ToolCall
	running   string // ID of the pending call whose tool has started
}

// fold applies the next event. It only ever appends to or replaces the slices
// in s, so a copy of the earlier State stays valid.
func (s *State) fold(e Event) error {
	var err error
	switch e.Kind {
	case eventMessage:
		entry := Entry{Time: e.Time}
		if err = json.Unmarshal(e.Body, &entry); err == nil {
			s.add(entry)
		}
	case eventRequest:
		s.requests++
	case eventToolStarted:
		var call pluginapi.ToolCall
		err = json.Unmarshal(e.Body, &call)
		s.running = call.ID
	case eventTurnEnded:
		var end turnRecord
		err = json.Unmarshal(e.Body, &end)
		s.Failure, s.Unfinished = end.Error, end.Error != "" || end.Stopped
	case eventRetry:
		s.retry()
	default:
		err = fmt.Errorf("unknown kind %q", e.Kind)
	}
	if err != nil {
		return fmt.Errorf("event %d of the conversation cannot be read: %w", e.Seq, err)
	}
	s.seq = e.Seq
	return nil
}

func (s *State) add(entry Entry) {
	switch entry.Role {
	case pluginapi.RoleUser:
		s.turnStart, s.requests, s.Unfinished, s.Failure = len(s.Entries), 0, true, ""
	case pluginapi.RoleAssistant:
		s.pending = entry.Calls
	case pluginapi.RoleTool:
		s.pending = slices.DeleteFunc(slices.Clone(s.pending), func(c pluginapi.ToolCall) bool { return c.ID == entry.CallID })
		s.running = ""
	}
	s.Entries = append(s.Entries, entry)
}

func (s *State) retry() {
	s.requests, s.Failure = 0, ""
	if last := len(s.Entries) - 1; last >= 0 && s.Entries[last].Partial {
		s.Entries = slices.Clone(s.Entries)
		s.Entries[last].Retried = true
	}
}

// Source says who started the last turn.
func (s *State) Source() pluginapi.Source {
	if len(s.Entries) == 0 {
		return pluginapi.SourceUser
	}
	return s.Entries[s.turnStart].Source
}

// turn is the policy's view of the state.
func (s *State) turn() pluginapi.Turn {
	t := pluginapi.Turn{Requests: s.requests, Pending: slices.Clone(s.pending)}
	t.Source, t.Messages = s.Source(), messages(s.Entries[s.turnStart:])
	return t
}

// messages returns the entries that the model should see. They go to plugins,
// so they share no memory that can be changed.
func messages(entries []Entry) []pluginapi.Message {
	out := make([]pluginapi.Message, 0, len(entries))
	for _, e := range entries {
		silent := e.Role == pluginapi.RoleAssistant && e.Text == "" && len(e.Calls) == 0
		if !e.Retried && !silent {
			m := e.Message
			m.Calls, m.Opaque = slices.Clone(m.Calls), slices.Clone(m.Opaque)
			out = append(out, m)
		}
	}
	return out
}
