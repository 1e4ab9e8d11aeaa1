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

// An input gives a line at a time. It returns io.EOF after the last, and
// context.Canceled on Ctrl-C or when ctx ends.
type input interface {
	line(ctx context.Context, prompt string) (string, error)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A pipe is input with no editing. It prompts only if it has somewhere to.
type pipe struct {
	prompt func(string)
	start  func()
	lines  chan string
	err    error // set before lines is closed
}

func newPipe(r io.Reader, prompt func(string)) *pipe {
	p := &pipe{prompt: prompt, lines: make(chan string)}
	// A command that asks nothing leaves its input for whoever reads it next.
	p.start = sync.OnceFunc(func() { go p.scan(r) })
	return p
}

func (p *pipe) scan(r io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, chat.MaxMessage+len("\r\n"))
	for scanner.Scan() {
		p.lines <- strings.TrimPrefix(scanner.Text(), "\ufeff")
	}
	if p.err = scanner.Err(); p.err == nil {
		p.err = io.EOF
	} else if errors.Is(p.err, bufio.ErrTooLong) {
		p.err = fmt.Errorf("a line is longer than the limit of %d bytes", chat.MaxMessage)
	}
}

func (p *pipe) line(ctx context.Context, prompt string) (string, error) {
	p.start()
	p.prompt(prompt)
	select {
	case line, ok := <-p.lines:
		if !ok {
			return "", p.err
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
