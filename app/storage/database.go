package storage

import (
	"database/sql"
	"fmt"
	"os"
)

// A Database holds the conversations.
type Database struct {
	db    *sql.DB
	path  string
	locks string
}

// Open opens the database at path, making it if need be. Leases go in locks.
func Open(path, locks string) (*Database, error) {
	if err := os.MkdirAll(locks, 0o700); err != nil {
		return nil, err
	}
	db, err := open(path, "history")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &Database{db: db, path: path, locks: locks}, nil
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
