//go:build !windows

package login

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Enabled reports whether the system will run this very command.
func (i Item) Enabled() bool {
	path, err := i.path()
	if err != nil {
		return false
	}
	entry, err := os.ReadFile(path)
	return err == nil && i.startedBy(string(entry))
}

func (i Item) add() error {
	path, err := i.path()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(i.entry()))
}

func (i Item) remove() error {
	path, err := i.path()
	if err != nil {
		return err
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
