package app

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// shownLog is how many bytes at the end of the log are read back.
const shownLog = 256 << 10

// A LogLine is something that Tomo or a plugin has noted.
type LogLine struct {
	Time  time.Time
	Level slog.Level
	Text  string
}

func (l LogLine) String() string {
	return fmt.Sprintf("%s %-5s %s", l.Time.Local().Format(time.DateTime), l.Level, l.Text)
}

// Log returns the latest lines of the log, oldest first.
func (a *App) Log() (lines []LogLine, err error) {
	data, err := os.ReadFile(a.logFile.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	record := regexp.MustCompile(`(?m)^time=(\S+) level=(\S+) msg=(.*)`)
	for _, parts := range record.FindAllStringSubmatch(string(data[max(0, len(data)-shownLog):]), -1) {
		line := LogLine{Text: parts[3]}
		if quoted, err := strconv.QuotedPrefix(line.Text); err == nil {
			message, _ := strconv.Unquote(quoted)
			line.Text = visible(message) + strings.TrimPrefix(line.Text, quoted)
		}
		if line.Time.UnmarshalText([]byte(parts[1])) == nil && line.Level.UnmarshalText([]byte(parts[2])) == nil {
			lines = append(lines, line)
		}
	}
	return lines, err
}
