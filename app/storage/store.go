package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	codes "modernc.org/sqlite/lib"

	"tomo/pluginapi"
)

const (
	maxKey   = 1024
	maxValue = 1 << 20
)

// A StoreFile is one plugin's database. Each plugin has its own, so that one which
// holds a transaction open delays nobody else. It is made at the first write.
type StoreFile struct {
	Path string
	// Character returns the id of the current character.
	Character func() string

	mu     sync.Mutex
	db     *sql.DB
	closed bool
}

// Store returns the plugin's view of the file.
func (f *StoreFile) Store() pluginapi.Store { return store{file: f} }

// Close refuses all further use.
func (f *StoreFile) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed = true; f.db == nil {
		return nil
	}
	return f.db.Close()
}

// open returns nil for a file that does not exist and need not.
func (f *StoreFile) open(create bool) (db *sql.DB, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, errors.New("the plugin's store is closed")
	}
	if f.db == nil {
		if _, err := os.Stat(f.Path); !create && errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		f.db, err = open(f.Path, "store")
	}
	return f.db, err
}

type store struct {
	file         *StoreFile
	tx           *sql.Tx // nil outside Update
	perCharacter bool
}

func (s store) ForCharacter() pluginapi.Store { return store{s.file, s.tx, true} }

func (s store) character() string {
	if s.perCharacter {
		return s.file.Character()
	}
	return ""
}

func (s store) Update(f func(pluginapi.Store) error) error {
	return s.write(func(tx *sql.Tx) error { return f(store{s.file, tx, s.perCharacter}) })
}

func (s store) write(f func(*sql.Tx) error) error {
	if s.tx != nil {
		return f(s.tx)
	}
	db, err := s.file.open(true)
	if err != nil {
		return err
	}
	if err = transact(db, f); codeOf(err) == codes.SQLITE_BUSY {
		return errors.New("the store is locked by a transaction; inside Update, write through its tx")
	}
	return err
}

func (s store) Set(key string, value any) error {
	data, err := json.Marshal(value)
	switch {
	case err != nil:
		return fmt.Errorf("the value of %q cannot be stored as JSON: %w", key, err)
	case len(key) > maxKey || len(data) > maxValue:
		return fmt.Errorf("a key may be %d bytes and its value %d, and these are %d and %d", maxKey, maxValue, len(key), len(data))
	}
	return s.exec("REPLACE INTO items VALUES (?, ?, ?)", s.character(), key, string(data))
}

func (s store) Delete(key string) error {
	return s.exec("DELETE FROM items WHERE character = ? AND key = ?", s.character(), key)
}

func (s store) exec(statement string, args ...any) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}

func (s store) Get(key string, into any) (bool, error) {
	values, err := s.column("SELECT value FROM items WHERE character = ? AND key = ?", s.character(), key)
	if err != nil || len(values) == 0 {
		return false, err
	}
	if err := json.Unmarshal([]byte(values[0]), into); err != nil {
		return true, fmt.Errorf("the value of %q: %w", key, err)
	}
	return true, nil
}

func (s store) Keys(prefix string) ([]string, error) {
	// No text holds the byte 0xff, so that bounds all that start with the prefix.
	return s.column("SELECT key FROM items WHERE character = ? AND key >= ? AND key < ? ORDER BY key", s.character(), prefix, prefix+"\xff")
}

func (s store) column(statement string, args ...any) (values []string, err error) {
	query := s.tx.Query
	if s.tx == nil {
		db, err := s.file.open(false)
		if db == nil {
			return nil, err
		}
		query = db.Query
	}
	rows, err := query(statement, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
