package storage

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"tomo/chat"
)

// A Log is one conversation's events.
type Log struct {
	d  *Database
	ID int64
}

// NewConversation starts an empty conversation with a character.
func (d *Database) NewConversation(character string, now time.Time) (Log, error) {
	log := Log{d: d}
	err := d.db.QueryRow("INSERT INTO conversations (character, created) VALUES (?, ?) RETURNING id", character, now.UnixMilli()).Scan(&log.ID)
	return log, err
}

// LastConversation returns the conversation with a character that was used last,
// starting one if there is none.
func (d *Database) LastConversation(character string, now time.Time) (Log, error) {
	log := Log{d: d}
	err := d.db.QueryRow(`SELECT id FROM conversations WHERE character = ?
		ORDER BY coalesce((SELECT time FROM events WHERE conversation = id ORDER BY seq DESC LIMIT 1), created) DESC, id DESC
		LIMIT 1`, character).Scan(&log.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return d.NewConversation(character, now)
	}
	return log, err
}

// Lease takes a file lock, which the system frees when a process dies.
func (l Log) Lease() (release func(), err error) {
	lock := flock.New(filepath.Join(l.d.locks, fmt.Sprintf("conversation-%d.lock", l.ID)))
	switch held, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !held:
		return nil, chat.ErrBusy
	}
	return func() { _ = lock.Close() }, nil
}

// Append writes an event and its texts in one transaction.
func (l Log) Append(e chat.Event) error {
	return transact(l.d.db, func(tx *sql.Tx) error {
		hash, err := putBody(tx, e.Body)
		if err != nil {
			return err
		}
		if _, err := tx.Exec("INSERT INTO events VALUES (?, ?, ?, ?, ?)", l.ID, e.Seq, e.Time.UnixMilli(), e.Kind, hash); err != nil {
			return err
		}
		for name, body := range e.Parts {
			if hash, err = putBody(tx, body); err != nil {
				return err
			}
			if _, err := tx.Exec("INSERT INTO parts VALUES (?, ?, ?, ?)", l.ID, e.Seq, name, hash); err != nil {
				return err
			}
		}
		return nil
	})
}

func putBody(tx *sql.Tx, data []byte) ([]byte, error) {
	hash := sha256.Sum256(data)
	_, err := tx.Exec("INSERT INTO bodies VALUES (?, coalesce(?, x'')) ON CONFLICT DO NOTHING", hash[:], data)
	return hash[:], err
}

// Since returns the events after seq. One whose body is missing comes back with
// none, for the fold to refuse.
func (l Log) Since(seq int) ([]chat.Event, error) {
	rows, err := l.d.db.Query(`SELECT seq, time, kind, data FROM events LEFT JOIN bodies ON hash = body
		WHERE conversation = ? AND seq > ? ORDER BY seq`, l.ID, seq)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var events []chat.Event
	for rows.Next() {
		var e chat.Event
		var millis int64
		if err := rows.Scan(&e.Seq, &millis, &e.Kind, &e.Body); err != nil {
			return nil, err
		}
		e.Time = time.UnixMilli(millis)
		events = append(events, e)
	}
	return events, rows.Err()
}
