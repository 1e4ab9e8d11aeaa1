//go:build unix

package local

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

// A host stands for one process of Tomo with the plugin loaded. Its settings name no
// server but those that the test starts.
type host struct {
	*testing.T
	pluginapi.PluginContext
	plugin *plugin
	dir    string
	config pluginapi.Values

	provider pluginapi.Provider
	command  pluginapi.Command
	panel    pluginapi.Panel
	shutdown func()
	working  sync.WaitGroup

	mu       sync.Mutex
	chosen   []pluginapi.Endpoint
	notified []string
}

func newHost(t *testing.T) *host {
	t.Setenv("PATH", t.TempDir())
	return hostIn(t, filepath.Join(t.TempDir(), "数据 [a]"))
}

func hostIn(t *testing.T, dir string) *host {
	h := &host{T: t, dir: dir, config: pluginapi.Values{"context": 16384}}
	h.plugin = newPlugin(h)
	h.plugin.platform = "linux/amd64"
	h.plugin.register(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) {
		switch v := value.(type) {
		case pluginapi.Provider:
			h.provider = v
		case pluginapi.Command:
			h.command = v
		case pluginapi.Panel:
			h.panel = v
		}
	}))
	t.Cleanup(func() {
		h.shutdown()
		h.working.Wait()
	})
	return h
}

func (h *host) Config() pluginapi.Values                  { return h.config }
func (h *host) Redraw()                                   {}
func (h *host) Translate(text string, args ...any) string { return fmt.Sprintf(text, args...) }
func (h *host) Log(string, ...any)                        {}
func (h *host) OnShutdown(f func())                       { h.shutdown = f }

func (h *host) DataDir() string {
	_ = os.MkdirAll(h.dir, 0o700)
	return h.dir
}

func (h *host) Go(work func(context.Context) error, done func(error)) {
	h.working.Go(func() { done(work(h.Context())) })
}

func (h *host) Notify(text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.notified = append(h.notified, text)
}

func (h *host) ChooseModel(_ context.Context, at pluginapi.Endpoint) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.chosen = append(h.chosen, at)
	return nil
}

func (h *host) assertChosen(want ...pluginapi.Endpoint) {
	h.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.chosen, want) {
		h.Errorf("chose %+v, want %+v", h.chosen, want)
	}
}

func (h *host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// finish runs a command, and waits for its job.
func (h *host) finish(args string) (string, error) {
	text, err := h.command.Run(args)
	for strings.HasSuffix(text, "…") {
		text, err = h.command.Run("wait")
	}
	return text, err
}

func (h *host) says(args string, texts ...string) string {
	h.Helper()
	text, err := h.finish(args)
	h.must(err)
	expect.Contains(h.T, text, texts...)
	return text
}

func (h *host) fails(args string, texts ...string) {
	h.Helper()
	text, err := h.finish(args)
	h.refused(err, texts...)
	if h.Failed() {
		h.Log(text)
	}
}

func (h *host) refused(err error, texts ...string) {
	h.Helper()
	if err == nil {
		h.Fatalf("no error, want one with %q", texts)
	}
	expect.Contains(h.T, err.Error(), texts...)
}

func (h *host) await(what string, condition func() bool) {
	h.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatalf("gave up waiting until %s", what)
		}
	}
}

// assertKept compares the files on the shelf, apart from the lock.
func (h *host) assertKept(want ...string) {
	h.Helper()
	var kept []string
	_ = filepath.WalkDir(h.dir, func(path string, e os.DirEntry, err error) error {
		if err == nil && !e.IsDir() && e.Name() != "lock" {
			kept = append(kept, strings.TrimPrefix(path, h.dir+"/"))
		}
		return nil
	})
	if !slices.Equal(kept, want) {
		h.Errorf("the shelf holds %q, want %q", kept, want)
	}
}
