package chat

import (
	"context"
	"errors"
	"time"

	"tomo/pluginapi"
)

// A Store holds the logs of all tasks. It is safe to use from any goroutine. No failure
// to read is ever reported as an empty result.
type Store interface {
	// Create starts an empty log. IDs are never used twice.
	Create(origin Origin, now time.Time) (Log, error)
	// Open returns ErrNoTask for an id that is unknown or has been erased.
	Open(id int64) (Log, error)
	// List describes every log, erased ones too, the last to be used first.
	List() ([]Summary, error)
	// Last returns the conversation with a character that was used last, or ErrNoTask.
	Last(character string) (Log, error)
	// Search returns the messages that hold all of a query's words, the latest first.
	// Case does not matter, and Chinese and Japanese need no spaces.
	Search(Query) ([]pluginapi.Said, error)
	// Erase removes all that a log and its descendants hold, leaving only the count of
	// their events. It returns ErrBusy while one of them is leased.
	Erase(id int64) error
	// Check looks for damage.
	Check() error
	Close() error
}

// An Origin says where a log came from. One with no Parent and no Plugin is a conversation.
type Origin struct {
	Character string
	Parent    int64  // the task that delegated it
	Plugin    string // the plugin that ran it
}

// IsConversation reports whether the user talks in it.
func (o Origin) IsConversation() bool { return o.Parent == 0 && o.Plugin == "" }

// A Summary describes a log.
type Summary struct {
	ID int64
	Origin
	Title            string // TitleOf its first message
	Created, Updated time.Time
	Events           int
	Erased           bool
}

// A Query is a search.
type Query struct {
	// Words is the user's text, in which nothing is an operator.
	Words string
	// Task, if it is set, is the one log to search. Otherwise all conversations are,
	// with Character if that is set.
	Task      int64
	Character string
	Limit     int
}

// A Log is the durable record of one task.
type Log interface {
	Pager
	ID() int64
	// Lease makes the caller the only writer. It returns ErrBusy while a live holder
	// has the lease, and takes over from one that has died or stopped renewing it.
	Lease(context.Context) (Writer, error)
	// Since returns the events after seq, in order, without their Parts.
	Since(seq int) ([]Event, error)
	// Parts returns an event's. It fails if one is missing or does not match its hash,
	// or if the event's own body does not.
	Parts(seq int) (map[string][]byte, error)
	// Snapshot returns what was last given to SaveSnapshot, or nil if there is none or
	// it is damaged.
	Snapshot() ([]byte, error)
}

// A Writer is the holder of a Log's lease, which it renews until Release.
type Writer interface {
	// Append stores all of the events or none, and returns once they are durable. It
	// fails unless the first follows the log's last, and with ErrFenced if the lease
	// has passed to another.
	Append(events ...Event) error
	// SaveSnapshot replaces the log's snapshot. It need not be durable.
	SaveSnapshot(data []byte) error
	Release()
}

var (
	// ErrBusy reports that a conversation is in the middle of another turn.
	ErrBusy = errors.New("another Tomo is replying in this conversation; wait for it, or start a new conversation")
	// ErrFenced reports that a writer has lost its lease.
	ErrFenced = errors.New("another Tomo has taken this conversation over")
	// ErrNoTask reports a log that does not exist.
	ErrNoTask = errors.New("there is no such conversation")
)
