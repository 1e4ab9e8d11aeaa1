package modelhttp

import (
	"context"
	"io"
	"strings"
)

// maxFile is some ten minutes of speech.
const maxFile = 64 << 20

// As returns s as a server that is not a language model's. Errors call it "the
// role server". Each of the suffixes in turn is cut off its address, as people
// paste an endpoint with it.
func (s *Server) As(role string, suffixes ...string) *Server {
	other, base := *s, *s.base
	for _, suffix := range suffixes {
		base.Path = strings.TrimSuffix(base.Path, suffix)
	}
	base.Path = "/" + strings.TrimPrefix(base.Path, "/")
	other.role, other.base = role, &base
	return &other
}

// Exchange sends a body of any media type, or none, and returns the whole reply.
func (s *Server) Exchange(ctx context.Context, method, endpoint, media string, body []byte) ([]byte, error) {
	typed := *s
	typed.media = media
	resp, err := typed.send(ctx, method, endpoint, body)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(resp.Body, maxFile+1))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, s.CutOff()
	case len(reply) > maxFile:
		return nil, s.fail("sent more than 64 MB", "Check its address.", "")
	}
	return reply, nil
}

// Unexpected is the error for a successful reply that is not what was asked for.
func (s *Server) Unexpected(wanted string, reply []byte) error {
	return s.fail("sent no "+wanted, "Check its address and its settings.", explain(reply[:min(len(reply), maxExplanation)]))
}
