package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

const mostServers = 100

// A store is the path of the file of the user's servers, which other processes share.
// It keeps an entry that it cannot decode, for the user to mend.
type store string

func (s store) read() (root, servers object, err error) {
	text, err := readDocument(string(s))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		root, err = parseDocument(text)
	}
	if err == nil && root["mcpServers"] != nil && json.Unmarshal(root["mcpServers"], &servers) != nil {
		err = errors.New(`its "mcpServers" is not an object`)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s cannot be read: %w", s, err)
	}
	if root == nil {
		root = object{}
	}
	if servers == nil {
		servers = object{}
	}
	return root, servers, nil
}

// update changes the servers while it locks other processes out.
func (s store) update(change func(servers object) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	lock := flock.New(string(s) + ".lock")
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fmt.Errorf("nothing was saved, because %s cannot be locked: %w", s, err)
	}
	root, servers, err := s.read()
	if err != nil {
		return fmt.Errorf("nothing was saved, because %w", err)
	}
	if err := change(servers); err != nil {
		return err
	}
	root["mcpServers"] = encode(servers)
	text := encode(root)
	if len(servers) > mostServers || len(text) > largestDocument {
		return fmt.Errorf("nothing was saved, because Tomo keeps at most %d servers, of 4 MiB in all", mostServers)
	}
	return writePrivate(string(s), text)
}

// version identifies the file's content, for a single system call. It is nil if there is no file.
func (s store) version() fs.FileInfo {
	info, _ := os.Stat(string(s))
	return info
}

// encode writes, for people to read, a value that came from JSON.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return text.Bytes()
}

// writePrivate replaces a file as a whole with one that only its owner can read.
func writePrivate(path string, data []byte) error {
	_ = os.Chmod(path, 0o600) // the new file takes the mode of the old one, if there is one
	return atomic.WriteFile(path, bytes.NewReader(data))
}
