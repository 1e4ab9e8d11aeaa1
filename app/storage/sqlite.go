// Package storage keeps conversations, and each plugin's store, in SQLite.
package storage

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the database/sql driver
)

// migrations has a folder for each kind of database, and in it a file for each
// format version.
//
//go:embed migrations
var migrations embed.FS

// open opens a database of a kind, making it or bringing it up to date. Several
// processes may have it open at once.
func open(file, kind string) (db *sql.DB, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("the database %s cannot be opened: %w", file, err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return nil, err
	}
	// SQLite does not wait for the lock that it needs to set up a new file.
	setup := flock.New(filepath.Join(filepath.Dir(file), ".lock"))
	if err := setup.Lock(); err != nil {
		return nil, err
	}
	defer setup.Close()

	// SQLite would make the file readable by all; its journal copies this mode.
	if f, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = f.Close()
	}
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: url.Values{
		"_pragma": {"busy_timeout(3000)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)"},
		"_txlock": {"immediate"},
	}.Encode()}
	if db, err = sql.Open("sqlite", dsn.String()); err != nil {
		return nil, err
	}
	if err := migrate(db, path.Join("migrations", kind)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func migrate(db *sql.DB, dir string) error {
	steps, err := migrations.ReadDir(dir)
	if err != nil {
		return err
	}
	var version int
	if err := db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	switch {
	case version > len(steps):
		return fmt.Errorf("it has format %d, from a newer Tomo, and this one reads up to %d", version, len(steps))
	case version == 0:
		if _, err := db.Exec("PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	for ; version < len(steps); version++ {
		script, err := migrations.ReadFile(path.Join(dir, steps[version].Name()))
		if err != nil {
			return err
		}
		if err := transact(db, func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", script, version+1))
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func transact(db *sql.DB, f func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}
