package openai_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/openai"
)

// host offers Init only what it should need.
type host struct {
	pluginapi.PluginContext
	t *testing.T
}

func (h host) OnShutdown(f func()) { h.t.Cleanup(f) }

func load(t *testing.T) pluginapi.Provider {
	t.Helper()
	var p pluginapi.Provider
	reg := pluginapi.NewRegistry(func(_ pluginapi.Surface, v any) { p = v.(pluginapi.Provider) })
	if err := openai.Init(reg, host{t: t}); err != nil || p.Name != "openai" {
		t.Fatalf("Init registered %q, error %v", p.Name, err)
	}
	return p
}

// A fake is a model server that records the requests that it answers.
type fake struct {
	url    string
	mu     sync.Mutex
	bodies []string
}

func serveFunc(t *testing.T, answer func(request string) (status int, body string)) *fake {
	t.Helper()
	f := &fake{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		f.mu.Lock()
		defer f.mu.Unlock()
		f.bodies = append(f.bodies, string(request))
		status, body := answer(string(request))
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

// serve answers with each body in turn, and then keeps to the last.
func serve(t *testing.T, bodies ...string) *fake {
	t.Helper()
	n := 0
	return serveFunc(t, func(string) (int, string) {
		n++
		return http.StatusOK, bodies[min(n, len(bodies))-1]
	})
}

func (f *fake) requests() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.bodies
}

func (f *fake) request(messages ...pluginapi.Message) pluginapi.ModelRequest {
	return pluginapi.ModelRequest{Connection: pluginapi.Connection{BaseURL: f.url, Model: "m"}, Messages: messages}
}

const done = "data: [DONE]\n\n"

func event(data string) string { return "data: " + data + "\n\n" }
func delta(d string) string    { return event(`{"choices":[{"delta":` + d + `}]}`) }
func say(text string) string   { return delta(`{"content":"` + text + `"}`) }
func finish(why string) string { return event(`{"choices":[{"finish_reason":"` + why + `"}]}`) }

// An outcome is a reply with what was emitted on the way.
type outcome struct {
	pluginapi.ModelReply
	streamed pluginapi.Delta
	deltas   int
}

func try(t *testing.T, p pluginapi.Provider, req pluginapi.ModelRequest) (o outcome, err error) {
	t.Helper()
	o.ModelReply, err = p.Stream(t.Context(), req, func(d pluginapi.Delta) {
		o.streamed.Text += d.Text
		o.streamed.Reasoning += d.Reasoning
		o.deltas++
	})
	return o, err
}

func ask(t *testing.T, p pluginapi.Provider, req pluginapi.ModelRequest) outcome {
	t.Helper()
	o, err := try(t, p, req)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("error %v, want one with %q", err, part)
	}
}
