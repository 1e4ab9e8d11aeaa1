// Package storage keeps conversations in SQLite. It implements chat.Log.
package storage

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the database/sql driver
)

// migrations holds one file for each format version, named by it.
//
//go:embed migrations/*.sql
var migrations embed.FS

// A Database may be open in several processes at once.
type Database struct {
	db    *sql.DB
	path  string
	locks string
}

// Open opens the database at path, making it if need be. Lock files go in locks.
func Open(path, locks string) (*Database, error) {
	d := &Database{path: path, locks: locks}
	if err := d.open(); err != nil {
		return nil, fmt.Errorf("the database %s cannot be opened: %w", path, err)
	}
	return d, nil
}

func (d *Database) open() error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(d.path), 0o700), os.MkdirAll(d.locks, 0o700)); err != nil {
		return err
	}
	// SQLite does not wait for the lock that it needs to set up a new file.
	setup := flock.New(filepath.Join(d.locks, "database.lock"))
	if err := setup.Lock(); err != nil {
		return err
	}
	defer setup.Close()

	// SQLite would make the file readable by all; its journal copies this mode.
	if f, err := os.OpenFile(d.path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = f.Close()
	}
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(d.path), "/"), RawQuery: url.Values{
		"_pragma": {"busy_timeout(5000)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)"},
		"_txlock": {"immediate"},
	}.Encode()}
	var err error
	if d.db, err = sql.Open("sqlite", dsn.String()); err != nil {
		return err
	}
	d.db.SetMaxOpenConns(1)
	if err := d.migrate(); err != nil {
		return errors.Join(err, d.db.Close())
	}
	return nil
}

func (d *Database) migrate() error {
	steps, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var version int
	if err := d.db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	switch {
	case version > len(steps):
		return fmt.Errorf("it has format %d, from a newer Tomo, and this one reads up to %d", version, len(steps))
	case version == 0:
		if _, err := d.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	for ; version < len(steps); version++ {
		script, err := migrations.ReadFile("migrations/" + steps[version].Name())
		if err != nil {
			return err
		}
		if err := d.transact(func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", script, version+1))
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// Check looks for damage.
func (d *Database) Check() error {
	var verdict string
	if err := d.db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("the database %s is damaged: %s", d.path, verdict)
	}
	return nil
}

// Close closes the database.
func (d *Database) Close() error { return d.db.Close() }

func (d *Database) transact(f func(*sql.Tx) error) error {
	tx, err := d.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}
