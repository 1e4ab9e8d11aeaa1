package modelhttp

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"tomo/plugins/builtin/internal/baseurl"
)

// A Server is one address and the key that goes with it.
type Server struct {
	client *Client
	base   *url.URL
	key    string
	proxy  *url.URL // nil for the environment's
	role   string   // what errors call it, if not a model server
	media  string   // the type of a request's body, if not JSON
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

// Post sends JSON. The caller must range over the events of the reply, which
// releases the connection.
func (s *Server) Post(ctx context.Context, endpoint string, data []byte) (Events, error) {
	resp, err := s.send(ctx, http.MethodPost, endpoint, data) //nolint:bodyclose // events closes it
	if err != nil {
		return nil, err
	}
	return s.events(ctx, resp), nil
}

// send returns a successful response, trying again while the server is busy.
func (s *Server) send(ctx context.Context, method, endpoint string, body []byte) (*http.Response, error) {
	var tries Retries
	for {
		resp, err := s.sendAlive(ctx, method, endpoint, body)
		if err != nil {
			return nil, s.unreachable(ctx, err)
		}
		if resp.StatusCode/100 == 2 {
			return resp, nil
		}
		// The status says enough if the explanation breaks off.
		explanation, _ := io.ReadAll(io.LimitReader(resp.Body, maxExplanation))
		_ = resp.Body.Close()

		wait, again := tries.after(resp)
		if !again {
			return nil, s.refused(resp, explanation)
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// sendAlive sends a request again if it has met a kept-alive connection that was dead, as
// llama-server's is after a stream. That shows at once. A server that hangs up later may have
// done the work and charged for it, so then it is for the user to retry.
func (s *Server) sendAlive(ctx context.Context, method, endpoint string, body []byte) (*http.Response, error) {
	const atOnce = time.Second
	var reused atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(conn httptrace.GotConnInfo) { reused.Store(conn.Reused) }})
	began := time.Now()
	resp, err := s.sendOnce(traced, method, endpoint, body)
	if err != nil && reused.Load() && time.Since(began) < atOnce {
		s.client.Close() // the others are as old
		return s.sendOnce(ctx, method, endpoint, body)
	}
	return resp, err
}

func (s *Server) sendOnce(ctx context.Context, method, endpoint string, body []byte) (*http.Response, error) {
	path, query, _ := strings.Cut(endpoint, "?")
	address := s.base.JoinPath(path)
	address.RawQuery = strings.Trim(address.RawQuery+"&"+query, "&")
	ctx = context.WithValue(ctx, proxyKey{}, s.proxy)
	req, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "Tomo")
	if body != nil {
		req.Header.Set("Content-Type", cmp.Or(s.media, "application/json"))
	}
	s.client.auth(req.Header, s.key)
	return s.client.http.Do(req)
}
