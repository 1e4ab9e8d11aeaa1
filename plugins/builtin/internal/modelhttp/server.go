package modelhttp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"tomo/plugins/builtin/internal/baseurl"
)

// A Server is one address and the key that goes with it.
type Server struct {
	client *Client
	base   *url.URL
	key    string
}

// Origin identifies the server, whatever the spelling of its address.
func (s *Server) Origin() string { return baseurl.Origin(s.base) }

// Get fetches the JSON at an endpoint into v.
func (s *Server) Get(ctx context.Context, endpoint string, v any) error {
	resp, err := s.send(ctx, http.MethodGet, endpoint, nil) //nolint:bodyclose // events closes it
	if err != nil {
		return err
	}
	for event, err := range s.events(ctx, resp) {
		if err != nil {
			return err
		}
		return s.Decode(event, v)
	}
	return s.Unreadable()
}

// Post sends body as JSON. The caller must range over the events of the reply,
// which releases the connection.
func (s *Server) Post(ctx context.Context, endpoint string, body any) (Events, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, fmt.Errorf("writing the request to %s: %w", s.base.Host, err)
	}
	resp, err := s.send(ctx, http.MethodPost, endpoint, data) //nolint:bodyclose // events closes it
	if err != nil {
		return nil, err
	}
	return s.events(ctx, resp), nil
}

// send returns a successful response, trying again while the server is busy.
func (s *Server) send(ctx context.Context, method, endpoint string, body []byte) (*http.Response, error) {
	var tries retries
	for {
		resp, err := s.sendOnce(ctx, method, endpoint, body)
		if err != nil {
			return nil, s.unreachable(ctx, err)
		}
		if resp.StatusCode/100 == 2 {
			return resp, nil
		}
		// The status says enough if the explanation breaks off.
		explanation, _ := io.ReadAll(io.LimitReader(resp.Body, maxExplanation))
		_ = resp.Body.Close()

		wait, again := tries.next(resp)
		if !again {
			return nil, s.refused(resp, explanation)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *Server) sendOnce(ctx context.Context, method, endpoint string, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, s.base.JoinPath(endpoint).String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "Tomo")
	// llama-server closes a kept-alive connection after a stream. This entry, which is
	// not sent, lets net/http repeat a request that a reused connection left unanswered.
	req.Header["Idempotency-Key"] = nil
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	s.client.auth(req.Header, s.key)
	return s.client.http.Do(req)
}
