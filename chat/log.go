package chat

import (
	"errors"
	"time"

	"tomo/pluginapi"
)

// A Log is the durable record of one conversation.
type Log interface {
	// Lease makes the caller the only writer until it calls release. It returns
	// ErrBusy while another process holds the lease.
	Lease() (release func(), err error)
	// Append returns once the event is durable. It fails if the log already has
	// an event with that Seq.
	Append(Event) error
	// Since returns the events after seq, in order, without their Parts.
	Since(seq int) ([]Event, error)
}

// ErrBusy reports that a conversation is in the middle of another turn.
var ErrBusy = errors.New("another Tomo is replying in this conversation; wait for it, or start a new conversation")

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
	eventMessage     EventKind = "message"      // Entry
	eventRequest     EventKind = "request"      // requestRecord
	eventToolStarted EventKind = "tool_started" // pluginapi.ToolCall
	eventTurnEnded   EventKind = "turn_ended"   // turnRecord
	eventRetry       EventKind = "retry"        // struct{}
)

// An Entry is a message with what the kernel knows about it.
type Entry struct {
	pluginapi.Message
	// Source is set on a message that starts a turn.
	Source pluginapi.Source `json:"source,omitempty"`
	// Partial marks a reply that was stopped or cut off.
	Partial bool            `json:"partial,omitempty"`
	Usage   pluginapi.Usage `json:"usage,omitzero"`

	Time time.Time `json:"-"`
	// Retried marks a partial reply that a retry has replaced. It stays in the
	// history and is no longer sent to the model.
	Retried bool `json:"-"`
}

type requestRecord struct {
	Model string `json:"model"`
	Hash  string `json:"hash"`
}

type turnRecord struct {
	Error   string `json:"error,omitempty"`
	Stopped bool   `json:"stopped,omitempty"`
}
