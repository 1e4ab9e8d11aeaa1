package logfile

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

// shownSize is how many bytes at the end of the log are read back.
const shownSize = 256 << 10

// A Line is something that Tomo or a plugin has noted.
type Line struct {
	Time  time.Time
	Level slog.Level
	Text  string
}

func (l Line) String() string {
	return fmt.Sprintf("%s %-5s %s", l.Time.Local().Format(time.DateTime), l.Level, l.Text)
}

// Lines returns the latest lines of the log, oldest first.
func (f *File) Lines() (lines []Line, err error) {
	data, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	record := regexp.MustCompile(`(?m)^time=(\S+) level=(\S+) msg=(.*)`)
	for _, parts := range record.FindAllStringSubmatch(string(data[max(0, len(data)-shownSize):]), -1) {
		line := Line{Text: parts[3]}
		if quoted, err := strconv.QuotedPrefix(line.Text); err == nil {
			message, _ := strconv.Unquote(quoted)
			line.Text = message + strings.TrimPrefix(line.Text, quoted)
		}
		if line.Time.UnmarshalText([]byte(parts[1])) == nil && line.Level.UnmarshalText([]byte(parts[2])) == nil {
			lines = append(lines, line)
		}
	}
	return lines, err
}
