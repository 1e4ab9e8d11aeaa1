package chat

import (
	"encoding/json"
	"time"

	"tomo/pluginapi"
)

// An Event is one entry of a Log.
type Event struct {
	Seq  int // counts from 1
	Time time.Time
	Kind EventKind
	Body []byte // JSON, of the type that Kind names
	// Parts are texts that the event accounts for and the fold does not need.
	Parts map[string][]byte
}

// An EventKind says what an Event records. The values are stored.
type EventKind string

const (
	eventIdentity    EventKind = "identity"     // Identity
	eventResidents   EventKind = "residents"    // []Part
	eventMessage     EventKind = "message"      // Entry
	eventNote        EventKind = "note"         // Entry
	eventRequest     EventKind = "request"      // requestRecord
	eventAsked       EventKind = "asked"        // Waiting
	eventAnswered    EventKind = "answered"     // answerRecord
	eventToolStarted EventKind = "tool_started" // pluginapi.ToolCall, of the real tool
	eventSpawned     EventKind = "spawned"      // Child
	eventCompacted   EventKind = "compacted"    // Compaction
	eventTurnEnded   EventKind = "turn_ended"   // turnRecord
	eventRetry       EventKind = "retry"        // struct{}
	eventResumed     EventKind = "resumed"      // struct{}
	eventSuspended   EventKind = "suspended"    // struct{}
	eventRewound     EventKind = "rewound"      // rewindRecord
)

// An Entry is a message with what the kernel knows about it.
type Entry struct {
	pluginapi.Message
	// Source is set on a message that starts a turn.
	Source pluginapi.Source `json:"source,omitempty"`
	// Files are the texts that the user has attached.
	Files []File `json:"files,omitempty"`
	// Partial marks a reply that was stopped or cut off.
	Partial bool            `json:"partial,omitempty"`
	Usage   pluginapi.Usage `json:"usage,omitzero"`

	// Note marks text for the model that follows the message which starts a turn.
	Note bool `json:"note,omitempty"`
	// Plugin wrote the note, or owns the control tool whose result this is.
	Plugin string          `json:"plugin,omitempty"`
	State  json.RawMessage `json:"state,omitempty"` // that plugin's, from here on
	Show   string          `json:"show,omitempty"`
	// Child is the task that a result or a note comes from.
	Child int64 `json:"child,omitempty"`
	// Reports is set on the note that tells of a child's end in the background.
	Reports *Child `json:"reports,omitempty"`
	// Interrupted marks the result of a tool that started and did not finish.
	Interrupted bool `json:"interrupted,omitempty"`

	// The fold sets the rest.
	Seq    int       `json:"seq,omitempty"`
	Time   time.Time `json:"time,omitzero"`
	Tokens int       `json:"tokens,omitempty"` // estimated
	// Retried marks a reply that a retry has replaced. It stays in the history and is
	// no longer sent to the model.
	Retried bool `json:"retried,omitempty"`
}

// Waiting is what the user has been asked, and has not answered.
type Waiting struct {
	CallID    string              `json:"call_id,omitempty"`
	Tool      string              `json:"tool,omitempty"`
	Arguments string              `json:"arguments,omitempty"`
	Question  *pluginapi.Question `json:"question,omitempty"`
}

// A Child is a task that a call has delegated.
type Child struct {
	CallID string `json:"call_id"`
	Task   int64  `json:"task"`
	// Tool is the control tool that was called, and Plugin its owner.
	Tool   string `json:"tool,omitempty"`
	Plugin string `json:"plugin,omitempty"`
	pluginapi.Spawn
}

func (c Child) info() pluginapi.ToolInfo { return pluginapi.ToolInfo{Name: c.Tool, Plugin: c.Plugin} }

func (c Child) call() pluginapi.ToolCall {
	arguments, _ := json.Marshal(c.Spawn)
	return pluginapi.ToolCall{ID: c.CallID, Name: c.Tool, Arguments: string(arguments)}
}

type requestRecord struct {
	Model string `json:"model"`
	Plan
	Estimate int  `json:"estimate,omitempty"` // tokens
	Blind    bool `json:"blind,omitempty"`
	Glimpsed int  `json:"glimpsed,omitempty"`
	// Summary marks a request for one, which is no step of the conversation.
	Summary bool `json:"summary,omitempty"`
}

type answerRecord struct {
	CallID string `json:"call_id,omitempty"`
	Answer Answer `json:"answer"`
}

type turnRecord struct {
	Error   string `json:"error,omitempty"`
	Stopped bool   `json:"stopped,omitempty"`
}

type rewindRecord struct {
	Before int `json:"before"` // the Seq of a message that starts a turn
}
