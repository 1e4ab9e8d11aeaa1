package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"tomo/plugins/builtin/internal/expect"
)

func (h *host) listen(handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	h.Cleanup(func() {
		h.shutdown()
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

func (h *host) journal() journal { return journal(filepath.Join(h.TempDir(), "journal")) }

func streamable(s *sdk.Server, options *sdk.StreamableHTTPOptions) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s }, options)
}

func isCall(r *http.Request) bool {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return bytes.Contains(body, []byte("tools/call"))
}

func TestEveryKindOfRemoteServerAnswersAndChanges(t *testing.T) {
	sse := func(s *sdk.Server) http.Handler {
		return sdk.NewSSEHandler(func(*http.Request) *sdk.Server { return s }, nil)
	}
	with := func(options sdk.StreamableHTTPOptions) func(*sdk.Server) http.Handler {
		return func(s *sdk.Server) http.Handler { return streamable(s, &options) }
	}
	for name, kind := range map[string]struct {
		spelling string
		handler  func(*sdk.Server) http.Handler
		versions []string
		silent   bool
	}{
		"streamable":      {spelling: "streamableHttp", handler: with(sdk.StreamableHTTPOptions{})},
		"stateless JSON":  {handler: with(sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true}), silent: true},
		"newest protocol": {handler: with(sdk.StreamableHTTPOptions{Stateless: true}), versions: []string{"2026-07-28"}},
		"SSE":             {spelling: "sse", handler: sse},
		"SSE, unsaid":     {handler: sse},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, func(p *patience) {
				if kind.silent {
					p.fresh = 0
				}
			})
			handler := kind.handler(sampleServer(h.journal(), sdk.ServerOptions{SupportedProtocolVersions: kind.versions}))
			server := h.listen(func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "Bearer token-1234" {
					t.Errorf("%s came without the header", r.Method)
				}
				handler.ServeHTTP(w, r)
			})
			h.add("web", config{Type: kind.spelling, URL: server.URL, Headers: map[string]string{"Authorization": "Bearer token-1234"}})
			h.assertEchoes("web")
			h.call("mcp__web__grow", `{}`)
			h.await("the new tool is offered", func() bool { return h.offers("mcp__web__grown") })
		})
	}
}

func TestAForgottenSessionIsRenewedBeforeTheCall(t *testing.T) {
	h := newHost(t)
	j := h.journal()
	var handler atomic.Value
	var calls, goodbyes atomic.Int32
	server := h.listen(func(w http.ResponseWriter, r *http.Request) {
		if isCall(r) {
			calls.Add(1)
		} else if r.Method == http.MethodDelete {
			goodbyes.Add(1)
		}
		handler.Load().(http.Handler).ServeHTTP(w, r)
	})
	h.add("web", config{URL: server.URL})
	for range 2 {
		handler.Store(streamable(sampleServer(j, sdk.ServerOptions{}), nil))
		h.assertEchoes("web")
	}
	if h.shutdown(); calls.Load() != 2 || goodbyes.Load() != 1 {
		t.Errorf("%d calls were sent, and %d sessions ended", calls.Load(), goodbyes.Load())
	}
}

func TestARemoteCallThatGoesWrongIsSentOnce(t *testing.T) {
	flood := func(contentType, text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			for chunk, err := strings.Repeat(text, 10_000), error(nil); err == nil; {
				_, err = io.WriteString(w, chunk)
			}
		}
	}
	for name, fault := range map[string]struct {
		answer http.HandlerFunc
		want   string
	}{
		"hang-up":      {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "the connection failed"},
		"overload":     {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }, "HTTP 503"},
		"lost session": {http.NotFound, "HTTP 404"},
		"silence":      {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "did not answer within 2s"},
		"JSON flood":   {flood("application/json", "[1, 2, 3],"), "more than 32 MiB"},
		"event flood":  {flood("text/event-stream", "id: 1\n\n"), "more than 32 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			handler := streamable(sampleServer(h.journal(), sdk.ServerOptions{}), nil)
			var calls atomic.Int32
			server := h.listen(func(w http.ResponseWriter, r *http.Request) {
				if isCall(r) && calls.Add(1) == 1 {
					fault.answer(w, r)
				} else {
					handler.ServeHTTP(w, r)
				}
			})
			h.add("web", config{URL: server.URL + "/?key=in-the-address", Timeout: map[string]int{"silence": 2}[name]})
			got := h.failure("mcp__web__echo", `{}`)
			expect.Contains(t, got, fault.want, "not sent again")
			if expect.Lacks(t, got, "in-the-address"); calls.Load() != 1 {
				t.Errorf("it was sent %d times", calls.Load())
			}
			h.assertEchoes("web")
		})
	}
}

func TestAStreamThatNeverOpensIsDoneWithout(t *testing.T) {
	h := newHost(t, func(p *patience) { p.brief = 100 * time.Millisecond })
	handler := streamable(sampleServer(h.journal(), sdk.ServerOptions{}), nil)
	h.add("web", config{URL: h.listen(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			<-r.Context().Done()
		} else {
			handler.ServeHTTP(w, r)
		}
	}).URL})
	h.assertEchoes("web")
}

func TestRemoteFailuresNameTheCauseAndKeepTheSecrets(t *testing.T) {
	h := newHost(t)
	elsewhere := h.listen(func(http.ResponseWriter, *http.Request) { t.Error("a request went to another origin") })
	server := h.listen(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/locked":
			w.WriteHeader(http.StatusUnauthorized)
		case "/moved":
			http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
		case "/sse":
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", elsewhere.URL)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		case "/tells":
			w.Header().Set("Content-Type", "application/json")
			var request struct{ ID int }
			_ = json.NewDecoder(r.Body).Decode(&request)
			_, _ = fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %d, "error": {"code": 1, "message": "token-1234 and in-the-address have expired"}}`, request.ID)
		case "/page":
			_, _ = io.WriteString(w, "<html>Welcome</html>")
		default:
			http.NotFound(w, r)
		}
	})
	for path, want := range map[string]string{
		"locked": "refused access (HTTP 401)", "moved": "it points to " + elsewhere.URL, "sse": "it points to " + elsewhere.URL,
		"tells": "[hidden] and [hidden] have expired", "page": "text/html", "nothing": "HTTP 404",
	} {
		h.add("web", config{Type: map[string]string{"sse": "sse"}[path], URL: server.URL + "/" + path + "?key=in-the-address", Headers: map[string]string{"Authorization": "Bearer token-1234"}})
		expect.Contains(t, h.problems(), want)
		expect.Lacks(t, h.problems()+h.run("list")+h.log.String(), "token-1234", "in-the-address")
	}
}

func TestAListWithoutEndIsRefused(t *testing.T) {
	h := newHost(t)
	s := sdk.NewServer(&sdk.Implementation{Name: "many"}, nil)
	for i := range mostTools + 1 {
		addTool(s, fmt.Sprint("t", i), nil)
	}
	h.add("web", config{URL: h.listen(streamable(s, nil).ServeHTTP).URL})
	expect.Contains(t, h.problems(), "more than 1000 tools")
}

func TestALongNumberReachesTheServerWithEveryDigit(t *testing.T) {
	h := newHost(t)
	s := sdk.NewServer(&sdk.Implementation{Name: "raw"}, nil)
	s.AddTool(&sdk.Tool{Name: "show", InputSchema: schema{"type": "object"}}, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(req.Params.Arguments)}}}, nil
	})
	h.add("a", config{URL: h.listen(streamable(s, nil).ServeHTTP).URL})
	expect.Contains(t, h.call("mcp__a__show", `{"id": 1234567890123456789}`), "1234567890123456789")
}
