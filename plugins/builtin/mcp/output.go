package mcp

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"golang.org/x/time/rate"

	"tomo/plugins/builtin/internal/tail"
)

const (
	allowance = 32 << 20  // bytes, after each request
	trickle   = 256 << 10 // bytes a second, for ever
	lineCost  = 512       // since a message takes more memory than its text

	shownOutput = 1000
)

var errFlood = errors.New("it sent more than 32 MiB or 65,000 lines at once, and was cut off")

// A meter ends a link whose server floods it. It is a writer that is shown all that the
// server sends.
type meter struct {
	limiter atomic.Pointer[rate.Limiter]
	end     func(cause error)
}

func (m *meter) renew() { m.limiter.Store(rate.NewLimiter(trickle, allowance)) }

func (m *meter) Write(p []byte) (int, error) {
	if !m.limiter.Load().AllowN(time.Now(), len(p)+lineCost*bytes.Count(p, []byte("\n"))) {
		m.end(errFlood)
		return 0, errFlood
	}
	return len(p), nil
}

// lastWords hides the secrets before it cuts, so that none shows in part.
func (l *link) lastWords() string {
	text := l.output.Last(tail.Kept)
	if _, whole, ok := strings.Cut(text, "\n"); ok && len(text) == tail.Kept && whole != "" {
		text = whole
	}
	if text = strings.TrimSpace(l.secrets.Replace(text)); len(text) > shownOutput {
		text = "…" + text[len(text)-shownOutput:]
	}
	return strings.ToValidUTF8(text, "")
}

// A sieve parts a program's messages from its other lines. Many servers log to standard
// output, and one such line would end the SDK's session.
type sieve struct {
	messages, rest io.Writer
	line           []byte
}

func (s *sieve) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		if s.line = append(s.line, part...); part[len(part)-1] == '\n' {
			if err := s.flush(); err != nil {
				return 0, err
			}
		}
	}
	return len(p), nil
}

func (s *sieve) flush() error {
	line, to := bytes.TrimSpace(bytes.TrimPrefix(s.line, []byte("\ufeff"))), s.rest
	if s.line = nil; len(line) == 0 {
		return nil
	}
	if line[0] == '{' {
		if _, err := jsonrpc.DecodeMessage(line); err == nil {
			to = s.messages
		}
	}
	_, err := to.Write(append(line, '\n'))
	return err
}
