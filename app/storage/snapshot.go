package storage

import (
	"errors"
	"path/filepath"
)

// Snapshot copies a database as it stands at one moment, while others may write to it.
func Snapshot(file, to string) error {
	db, err := connect(file, "ro")
	if err == nil {
		err = errors.Join(backUp(db, to), db.Close())
	}
	if err != nil {
		return explain(file, "copied", err)
	}
	return nil
}

// AdoptHistory checks a snapshot of the history, and readies it for use.
func AdoptHistory(file string) error {
	if err := adopt(file, "history"); err != nil {
		return err
	}
	d, err := Open(file, Leasing{Dir: filepath.Dir(file)})
	if err != nil {
		return err
	}
	return errors.Join(d.Check(), d.Close())
}

// AdoptStore does the same for a plugin's store.
func AdoptStore(file string) error { return adopt(file, "store") }

func adopt(file, kind string) error {
	db, err := open(file, kind)
	if err != nil {
		return err
	}
	var verdict string
	if err = db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = damage(verdict)
	}
	if err == nil {
		_, err = db.Exec("PRAGMA journal_mode = WAL") // a snapshot has none
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return explain(file, "read", err)
	}
	return removeBackups(file)
}
