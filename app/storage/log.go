package storage

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math"
	"time"

	"tomo/chat"
)

// withBody joins events to their bodies. The data of one that is missing is null.
const withBody = "LEFT JOIN bodies ON bodies.id = body_id AND hash = body"

type log struct {
	d  *Database
	id int64
}

func (l log) ID() int64 { return l.id }

func (l log) Since(seq int) ([]chat.Event, error) { return l.Between(seq, math.MaxInt) }

func (l log) Len() (int, error) {
	n, err := l.length()
	return n, l.d.unreadable(err)
}

func (l log) Rewinds() (rewinds []chat.Event, err error) {
	var millis int64
	e := chat.Event{Kind: chat.EventRewound}
	// SQLite uses a partial index only for a query that spells out its condition.
	err = l.d.reader.query(`SELECT seq, time, data FROM events INDEXED BY rewinds `+withBody+`
		WHERE conversation = ? AND kind = 'rewound' ORDER BY seq`, l.id).each(func() bool {
		e.Time = time.UnixMilli(millis)
		rewinds = append(rewinds, e)
		return e.Body != nil
	}, &e.Seq, &millis, &e.Body)
	if err == nil && rewinds != nil && e.Body == nil {
		err = missingBody(l.id, e.Seq)
	}
	return rewinds, l.d.unreadable(err)
}

func (l log) Between(seq, last int) ([]chat.Event, error) {
	seq = max(seq, 0)
	length, err := l.length()
	if length = min(length, last); err != nil || seq >= length {
		return nil, l.d.unreadable(err)
	}
	var (
		// A damaged length must not exhaust memory.
		events = make([]chat.Event, 0, min(length-seq, 1<<16))
		e      chat.Event
		millis int64
		kind   string
	)
	err = l.d.reader.query(`SELECT seq, time, kind, data FROM events `+withBody+`
		WHERE conversation = ? AND seq > ? ORDER BY seq`, l.id, seq).each(func() bool {
		if e.Seq != seq+1 || e.Body == nil {
			return false
		}
		e.Time, e.Kind = time.UnixMilli(millis), chat.EventKind(kind)
		events, seq = append(events, e), e.Seq
		return seq < length
	}, &e.Seq, &millis, &kind, &e.Body)
	switch {
	case err == nil && seq == length:
		return events, nil
	case err == nil && e.Seq == seq+1:
		err = missingBody(l.id, e.Seq)
	case err == nil:
		err = l.absent(seq + 1)
	}
	return nil, l.d.unreadable(err)
}

// length returns how many events the log should have.
func (l log) length() (n int, err error) {
	err = l.d.reader.query("SELECT "+eventCount+" FROM conversations WHERE id = ? AND erased IS NULL", l.id).first(chat.ErrNoTask, &n)
	return n, err
}

// absent says why an event was not found.
func (l log) absent(seq int) error {
	switch length, err := l.length(); {
	case err != nil:
		return err
	case seq < 1 || seq > length:
		return fmt.Errorf("conversation %d has no event %d", l.id, seq)
	}
	return missingEvent(l.id, seq)
}

func (l log) Parts(seq int) (map[string][]byte, error) {
	var (
		parts        = map[string][]byte{}
		name         string
		isOwn, found bool
		hash, data   []byte
		fault        error
	)
	err := l.d.reader.query(`SELECT true, '', body, data FROM events `+withBody+` WHERE conversation = ?1 AND seq = ?2
		UNION ALL SELECT false, name, body, data FROM parts LEFT JOIN bodies ON hash = body WHERE conversation = ?1 AND seq = ?2`, l.id, seq).each(func() bool {
		what := "the body"
		if found = found || isOwn; !isOwn {
			what, parts[name] = fmt.Sprintf("the part %q", name), data
		}
		if sum := sha256.Sum256(data); data == nil {
			fault = damage(fmt.Sprintf("%s of event %d of conversation %d is missing", what, seq, l.id))
		} else if !bytes.Equal(sum[:], hash) {
			fault = damage(fmt.Sprintf("%s of event %d of conversation %d does not match its hash", what, seq, l.id))
		}
		return fault == nil
	}, &isOwn, &name, &hash, &data)
	if !found {
		fault = l.absent(seq)
	}
	if err := cmp.Or(err, fault); err != nil {
		return nil, l.d.unreadable(err)
	}
	return parts, nil
}

func (l log) Snapshot() (data []byte, err error) {
	var checksum int64
	err = l.d.reader.query("SELECT checksum, data FROM snapshots WHERE conversation = ?", l.id).first(nil, &checksum, &data)
	if err != nil || checksum != int64(crc32.ChecksumIEEE(data)) {
		return nil, l.d.unreadable(err)
	}
	return data, nil
}
