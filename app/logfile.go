package app

import (
	"os"
	"path/filepath"
	"sync"
)

// maxLog is the size at which the log is set aside and begun afresh.
const maxLog = 2 << 20

// A logFile is opened at its first line, so a quiet run leaves none.
type logFile struct {
	path string

	mu   sync.Mutex
	file *os.File
}

func (l *logFile) Write(line []byte) (n int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if info, err := os.Stat(l.path); err == nil && info.Size() > maxLog {
		_ = l.close()
		_ = os.Rename(l.path, l.path+".old") // at worst the log grows on
	}
	if l.file == nil {
		if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
			return 0, err
		}
		if l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err != nil {
			return 0, err
		}
	}
	return l.file.Write(line)
}

func (l *logFile) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.close()
}

func (l *logFile) close() error {
	file := l.file
	if l.file = nil; file == nil {
		return nil
	}
	return file.Close()
}
