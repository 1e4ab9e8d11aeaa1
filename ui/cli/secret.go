package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/term"
)

// readSecret takes a line without showing it.
func (s *session) readSecret(ctx context.Context, prompt string) (string, error) {
	if !s.term.person {
		line, err := s.term.in.line(ctx, "")
		if errors.Is(err, io.EOF) {
			err = errors.New("there is no terminal to ask at, and nothing on standard input")
		}
		return strings.TrimSpace(line), err
	}
	s.term.prompt("%s", prompt)
	defer s.term.prompt("\n")
	return readUnechoed(ctx, int(s.Stdin.(*os.File).Fd()))
}

// readUnechoed outlives Ctrl-C, which would otherwise leave the terminal with its echo off.
func readUnechoed(ctx context.Context, fd int) (string, error) {
	before, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	var secret []byte
	read := make(chan error, 1)
	go func() {
		var err error
		secret, err = term.ReadPassword(fd)
		read <- err
	}()
	select {
	case err := <-read:
		return strings.TrimSpace(string(secret)), err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(fd, before))
	}
}
