package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"tomo/chat"
)

// An input reads lines, and lets a reader give up waiting for one.
type input struct {
	// interactive reports that a person is typing.
	interactive bool
	start       func()
	lines       chan string
	err         error // set before lines is closed
}

func newInput(r io.Reader) *input {
	in := &input{lines: make(chan string)}
	if file, ok := r.(*os.File); ok {
		in.interactive = term.IsTerminal(int(file.Fd()))
	}
	// A command that asks nothing leaves its input for whoever reads it next.
	in.start = sync.OnceFunc(func() { go in.scan(r) })
	return in
}

func (in *input) scan(r io.Reader) {
	defer close(in.lines)
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, chat.MaxMessage+len("\r\n"))
	for scanner.Scan() {
		in.lines <- strings.TrimPrefix(scanner.Text(), "\ufeff")
	}
	if in.err = scanner.Err(); in.err == nil {
		in.err = io.EOF
	} else if errors.Is(in.err, bufio.ErrTooLong) {
		in.err = fmt.Errorf("a line is longer than the limit of %d bytes", chat.MaxMessage)
	}
}

// line returns io.EOF after the last one.
func (in *input) line(ctx context.Context) (string, error) {
	in.start()
	select {
	case line, ok := <-in.lines:
		if !ok {
			return "", in.err
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
