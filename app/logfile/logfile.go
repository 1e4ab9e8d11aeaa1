// Package logfile keeps Tomo's own log, and reads its end back. It imports nothing of Tomo.
package logfile

import (
	"os"
	"path/filepath"
	"sync"
)

// maxSize is the size at which the log is set aside and begun afresh.
const maxSize = 2 << 20

// A File takes the output of a [slog.TextHandler]. It is opened at its first line, so a quiet run leaves none.
type File struct {
	Path string

	mu   sync.Mutex
	file *os.File
}

func (f *File) Write(line []byte) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if info, err := os.Stat(f.Path); err == nil && info.Size() > maxSize {
		_ = f.close()
		_ = os.Rename(f.Path, f.Path+".old") // at worst the log grows on
	}
	if f.file == nil {
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o700); err != nil {
			return 0, err
		}
		if f.file, err = os.OpenFile(f.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err != nil {
			return 0, err
		}
	}
	return f.file.Write(line)
}

func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.close()
}

func (f *File) close() error {
	file := f.file
	if f.file = nil; file == nil {
		return nil
	}
	return file.Close()
}
