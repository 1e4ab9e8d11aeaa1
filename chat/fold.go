package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tomo/pluginapi"
)

const recentCalls = 32

// fold applies the next event. It only ever appends to or replaces what s points to,
// so a copy of the earlier State stays valid.
func (s *State) fold(e Event) error {
	if err := s.apply(e); err != nil {
		return fmt.Errorf("event %d of the conversation cannot be read: %w", e.Seq, err)
	}
	s.Seq = e.Seq
	return nil
}

func (s *State) apply(e Event) error {
	switch e.Kind {
	case eventIdentity:
		return decoded(e, func(id Identity) { s.Identity, s.IdentityHash = id, id.Hash() })
	case eventResidents:
		return decoded(e, func(parts []Part) { s.Residents = parts })
	case eventMessage, eventNote:
		return decoded(e, func(entry Entry) {
			entry.Seq, entry.Time, entry.Tokens = e.Seq, e.Time.UTC(), entryTokens(&entry)
			s.add(entry)
		})
	case eventRequest:
		return decoded(e, s.requested)
	case eventAsked:
		return decoded(e, func(w Waiting) { s.Turn.Waiting = &w })
	case eventAnswered:
		s.Turn.Waiting = nil
	case eventToolStarted:
		return decoded(e, s.Turn.started)
	case eventSpawned:
		return decoded(e, s.spawned)
	case eventCompacted:
		return s.compacted(e)
	case eventTurnEnded:
		return decoded(e, func(end turnRecord) {
			s.Failure, s.Unfinished = end.Error, end.Error != "" || end.Stopped
			s.Turn.Open, s.Turn.Waiting = false, nil
		})
	case eventRetry:
		s.Turn.Open, s.Turn.Resumes, s.Turn.Used, s.Turn.Recent = true, 0, pluginapi.Counters{}, nil
		s.Unfinished, s.Failure = true, ""
		s.discardReply(true)
	case eventResumed:
		if s.discardReply(false); s.Turn.Waiting == nil && !s.Turn.delegating() { // waiting ends no process, and children count their own
			s.Turn.Resumes++
		}
	case eventSuspended:
		s.Turn.Resumes = 0
	case eventRewound:
		return s.rewound(e)
	default:
		return fmt.Errorf("unknown kind %q", e.Kind)
	}
	return nil
}

func decoded[T any](e Event, apply func(T)) error {
	var body T
	err := json.Unmarshal(e.Body, &body)
	if err == nil {
		apply(body)
	}
	return err
}

func (s *State) add(entry Entry) {
	turn := &s.Turn
	switch {
	case entry.Note:
		s.Background = without(s.Background, func(c Child) bool { return c.Task == entry.Child })
	case entry.Role == pluginapi.RoleUser:
		s.Turn, s.Unfinished, s.Failure = Progress{Start: len(s.Entries), Open: true}, true, ""
	case entry.Role == pluginapi.RoleAssistant:
		turn.Pending, turn.Children = entry.Calls, nil
		turn.Used.Tokens += entry.Usage.Input - entry.Usage.Cached + entry.Usage.Output
		if entry.Usage.Input > 0 && s.Estimate > 0 {
			s.Scale = float64(entry.Usage.Input) / float64(s.Estimate)
		}
	case entry.Role == pluginapi.RoleTool:
		turn.answered(entry)
	}
	s.keepPluginState(entry)
	s.Entries = append(s.Entries, entry)
}

func (s *State) keepPluginState(entry Entry) {
	if entry.State != nil {
		states := map[string]json.RawMessage{}
		maps.Copy(states, s.Plugins)
		states[entry.Plugin], s.Plugins = entry.State, states
	}
}

func (s *State) requested(r requestRecord) {
	if !r.Summary {
		s.Turn.Used.Steps++
		s.Plan, s.Estimate = r.Plan, r.Estimate
	}
}

func (p *Progress) started(call pluginapi.ToolCall) {
	p.Used.Calls++
	p.Running = call
	p.attempted(call)
}

func (p *Progress) attempted(call pluginapi.ToolCall) {
	p.Recent = append(slices.Clip(p.Recent[max(0, len(p.Recent)+1-recentCalls):]), call)
}

func (p *Progress) answered(result Entry) {
	if result.Interrupted {
		p.Interrupted = append(slices.Clip(p.Interrupted), p.Running.Name)
	}
	i := slices.IndexFunc(p.Pending, func(c pluginapi.ToolCall) bool { return c.ID == result.CallID })
	if i >= 0 && result.Failed && p.Running.Name == "" { // it was refused
		call := Unwrap(p.Pending[i])
		call.Arguments = orEmptyObject(call.Arguments)
		p.attempted(call)
	}
	if i == 0 {
		p.Pending = p.Pending[1:]
	} else if i > 0 {
		p.Pending = slices.Delete(slices.Clone(p.Pending), i, i+1)
	}
	p.Running, p.Waiting = pluginapi.ToolCall{}, nil
}

func (p *Progress) delegating() bool {
	return slices.ContainsFunc(p.Children, func(c Child) bool { return p.Awaits(c.CallID) })
}

func (s *State) spawned(c Child) {
	s.Turn.Used.Spawns++
	s.Turn.Children = append(slices.Clip(s.Turn.Children), c)
	if c.Background {
		s.Background = append(slices.Clip(s.Background), c)
	}
}

func (s *State) compacted(e Event) error {
	var c Compaction
	if err := json.Unmarshal(e.Body, &c); err != nil {
		return err
	}
	if c.Before < 0 || c.Before > len(s.Entries) {
		return errors.New("it summarises messages that do not exist")
	}
	s.Compactions = append(slices.Clip(s.Compactions), c)
	return nil
}

// discardReply takes the last entry away from the model if it is a partial reply or,
// given whole, any reply.
func (s *State) discardReply(whole bool) {
	last := len(s.Entries) - 1
	if last >= 0 && s.Entries[last].Role == pluginapi.RoleAssistant && len(s.Entries[last].Calls) == 0 && (whole || s.Entries[last].Partial) {
		s.Entries = slices.Clone(s.Entries)
		s.Entries[last].Retried = true
	}
}

func (s *State) rewound(e Event) error {
	var r rewindRecord
	if err := json.Unmarshal(e.Body, &r); err != nil {
		return err
	}
	i := s.turnAt(r.Before)
	if i < 0 {
		return errors.New("it goes back to a message that does not exist")
	}
	for _, cut := range s.Entries[i:] { // the model still expects the report of a child that it knows of
		if cut.Reports != nil && slices.ContainsFunc(s.Entries[:i], func(e Entry) bool { return e.Child == cut.Child }) {
			s.Background = append(slices.Clip(s.Background), *cut.Reports)
		}
	}
	s.Entries, s.Turn, s.Plugins = slices.Clip(s.Entries[:i]), Progress{}, nil
	s.Compactions = without(s.Compactions, func(c Compaction) bool { return c.Before > i })
	s.Unfinished, s.Failure = false, ""
	for at, entry := range s.Entries {
		if s.keepPluginState(entry); entry.Source != "" {
			s.Turn.Start = at
		}
	}
	return nil
}

// turnAt returns the index of the entry with that Seq if it starts a turn, and else -1.
func (s *State) turnAt(seq int) int {
	return slices.IndexFunc(s.Entries, func(e Entry) bool { return e.Seq == seq && e.Source != "" })
}

// without leaves the list that it is given as it is.
func without[T any](list []T, drop func(T) bool) (rest []T) {
	for _, item := range list {
		if !drop(item) {
			rest = append(rest, item)
		}
	}
	return rest
}
