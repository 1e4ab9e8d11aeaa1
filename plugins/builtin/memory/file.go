package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tomo/plugins/builtin/internal/realpath"
)

const maxFile = 16 << 20

var errEdited = errors.New("the file keeps being changed by another program; try again")

// A file is a Markdown file as it was read. One that does not exist is empty.
type file struct {
	path string
	raw  string
	text string // as UTF-8, with line feeds
}

func readFile(path string) (f file, err error) {
	f.path = path
	if f.raw, err = readRaw(path); err != nil {
		return f, err
	}
	f.text = strings.TrimPrefix(f.raw, "\uFEFF")
	if !utf8.ValidString(f.text) {
		f.text, _, err = transform.String(unicode.BOMOverride(transform.Nop), f.text)
		if err != nil || !utf8.ValidString(f.text) {
			return f, fmt.Errorf("%s is not UTF-8 text; save it again in that encoding", path)
		}
	}
	if strings.Contains(f.text, "\x00") {
		return f, fmt.Errorf("%s has NUL characters; remove them, and save it as UTF-8 text", path)
	}
	f.text = strings.ReplaceAll(strings.ReplaceAll(f.text, "\r\n", "\n"), "\r", "\n")
	return f, nil
}

func readRaw(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", path)
	case info.Size() > maxFile:
		return "", tooLarge(path)
	}
	in, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer in.Close()
	var raw strings.Builder
	raw.Grow(int(info.Size()))
	_, err = io.Copy(&raw, in)
	return raw.String(), err
}

func tooLarge(path string) error {
	return fmt.Errorf("%s may hold %d MiB at most; delete some of it in an editor", path, maxFile>>20)
}

// write replaces the file at a stroke, and needs the shelf's lock. Editors take no lock,
// so at the last moment it checks that the file is still as it was read.
func (f *file) write(text string) error {
	if text == f.text {
		return nil
	}
	raw := text
	if strings.Contains(f.raw, "\r") {
		raw = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if len(raw) > maxFile {
		return tooLarge(f.path)
	}
	target, draft := f.places()
	defer os.RemoveAll(draft)
	out, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = out.WriteString(raw)
	if err = cmp.Or(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	if now, err := readRaw(target); err != nil || now != f.raw {
		return cmp.Or(err, errEdited)
	}
	if err = atomic.ReplaceFile(draft, target); err == nil {
		f.raw, f.text = raw, text
	}
	return err
}

// places follows a link, such as one into the user's notes. The draft has a fixed name,
// so that one left by a crash can be found and erased.
func (f *file) places() (target, draft string) {
	target = realpath.Of(f.path)
	return target, filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".new")
}
