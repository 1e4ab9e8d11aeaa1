package storage

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"tomo/chat"
)

// damage is a fault in what a database holds.
type damage string

func (d damage) Error() string { return "it is damaged: " + string(d) }

func missingEvent(id int64, seq int) error {
	return damage(fmt.Sprintf("event %d of conversation %d is missing", seq, id))
}

func missingBody(id int64, seq int) error {
	return damage(fmt.Sprintf("the body of event %d of conversation %d is missing", seq, id))
}

var errLocked = errors.New("another program has it locked")

// explain says which database failed, at what, and why. The contract's own errors
// are not failures of the database, and pass as they are.
func explain(file, done string, err error) error {
	if err == nil || errors.Is(err, chat.ErrBusy) || errors.Is(err, chat.ErrFenced) || errors.Is(err, chat.ErrNoTask) {
		return err
	}
	if cause := causeOf(err); cause != "" {
		err = fmt.Errorf("%s: %w", cause, err)
	}
	return fmt.Errorf("the database %s cannot be %s: %w", file, done, err)
}

// codeOf returns SQLite's primary result code, which is SQLITE_OK for an error that is not its own.
func codeOf(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func causeOf(err error) string {
	switch codeOf(err) {
	case codes.SQLITE_BUSY:
		return errLocked.Error()
	case codes.SQLITE_FULL:
		return "the disk is full"
	case codes.SQLITE_IOERR: // which is how a quota or a limit on a file's size shows
		return "the disk is full or failing"
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return "it is damaged"
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return "Tomo may not write to it or to its folder"
	}
	return ""
}
