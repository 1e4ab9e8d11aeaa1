package instance

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"tomo/chat"
)

const (
	journalLines   = 200
	linesPerSecond = 100
	maxLine        = 2000 // bytes
)

// A Line is one entry of a plugin's log.
type Line struct {
	Time time.Time `json:"time"`
	Text string    `json:"text"`
	// Fault marks a panic or a missed deadline.
	Fault bool `json:"fault,omitempty"`
}

// A Journal keeps a plugin's latest log lines, and copies them to the app's log.
// It outlives an instance, so the log of a failed plugin can still be read.
type Journal struct {
	log  *slog.Logger
	hide func(string) string

	mu     sync.Mutex
	lines  []Line
	second time.Time
	count  int // lines offered in that second
}

// NewJournal returns the empty journal of a plugin.
func (h Host) NewJournal(plugin string) *Journal {
	return &Journal{log: h.Log.With("plugin", plugin), hide: h.Keys.Hide}
}

// Log adds a line, unless the plugin is flooding the log.
func (j *Journal) Log(message string, keysAndValues ...any) { j.add(false, message, keysAndValues) }

// Fault adds a line for a panic or a missed deadline.
func (j *Journal) Fault(err error) { j.add(true, err.Error(), nil) }

func (j *Journal) add(fault bool, message string, keysAndValues []any) {
	now := time.Now()
	switch count := j.offer(now); {
	case count == linesPerSecond+1:
		message, keysAndValues = fmt.Sprintf("more than %d lines in a second; the rest are dropped", linesPerSecond), nil
	case count > linesPerSecond:
		return
	}
	var record slog.Record
	record.Add(keysAndValues...)
	record.Attrs(func(a slog.Attr) bool {
		message += " " + a.String()
		return len(message) <= maxLine
	})
	message = chat.Shorten(j.hide(message), maxLine)
	j.log.Info(message)

	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines[max(0, len(j.lines)+1-journalLines):], Line{now, message, fault})
}

func (j *Journal) offer(now time.Time) int {
	j.mu.Lock()
	defer j.mu.Unlock()
	if now.Sub(j.second) >= time.Second {
		j.second, j.count = now, 0
	}
	j.count++
	return j.count
}

// Write logs what a plugin prints.
func (j *Journal) Write(printed []byte) (int, error) {
	if text := strings.TrimRight(string(printed[:min(len(printed), maxLine+1)]), "\r\n"); text != "" {
		j.Log(text)
	}
	return len(printed), nil
}

// Lines returns the latest lines, oldest first.
func (j *Journal) Lines() []Line {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.lines)
}
