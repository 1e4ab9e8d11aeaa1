package chat

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
)

// snapshotFormat changes whenever State or the fold does. A snapshot in another
// format is passed over, since the log can always be folded again.
const snapshotFormat = 4

// A snapshot is taken when this many events, and an eighth of all, have come since the
// last, so that the cost of each is spread over a like number of turns.
const snapshotGap = 256

// A snapshot is stored as two gob values: itself as JSON, which keeps an empty list apart
// from none, and then the entries, which are nearly all of it and too slow to read as JSON.
type snapshot struct {
	Format int
	State  State
}

// restore returns the state in a log's snapshot, or else that of an empty log.
func restore(log Log) (State, error) {
	data, err := log.Snapshot()
	if err != nil {
		return State{}, err
	}
	var s snapshot
	var head []byte
	values := gob.NewDecoder(bytes.NewReader(data))
	if values.Decode(&head) != nil || json.Unmarshal(head, &s) != nil || s.Format != snapshotFormat || values.Decode(&s.State.Entries) != nil {
		return State{}, nil
	}
	return s.State, nil
}

// snapshotIfDue is for the holder of the lease. A failure costs only time.
func (c *Conversation) snapshotIfDue(w Writer) {
	state := c.State()
	if state.Seq-c.snapshotSeq < max(snapshotGap, state.Seq/8) {
		return
	}
	c.snapshotSeq = state.Seq
	entries := state.Entries
	state.Entries = entries[:0]
	head, err := json.Marshal(snapshot{snapshotFormat, state})
	var data bytes.Buffer
	if values := gob.NewEncoder(&data); errors.Join(err, values.Encode(head), values.Encode(entries)) == nil {
		_ = w.SaveSnapshot(data.Bytes())
	}
}
