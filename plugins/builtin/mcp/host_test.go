package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tomo/pluginapi"
)

// A host stands for one process of Tomo with the plugin loaded.
type host struct {
	testing.TB
	pluginapi.PluginContext
	dir     string
	session pluginapi.Session

	pack     pluginapi.SessionPack
	command  pluginapi.Command
	panel    pluginapi.Panel
	shutdown func()
	life     context.Context
	kill     context.CancelFunc

	mu  sync.Mutex
	log strings.Builder
}

func newHost(t testing.TB, adjust ...func(*patience)) *host { return hostIn(t, t.TempDir(), adjust...) }

// hostIn starts a host on a data folder that another may share.
func hostIn(t testing.TB, dir string, adjust ...func(*patience)) *host {
	h := &host{TB: t, dir: dir}
	h.life, h.kill = context.WithCancel(t.Context())
	p := patience{start: 20 * time.Second, firstWait: 20 * time.Second, brief: 2 * time.Second, retry: time.Hour, fresh: time.Hour}
	for _, f := range adjust {
		f(&p)
	}
	register(pluginapi.NewRegistry(func(_ pluginapi.Surface, value any) {
		switch v := value.(type) {
		case pluginapi.SessionPack:
			h.pack = v
		case pluginapi.Command:
			h.command = v
		case pluginapi.Panel:
			h.panel = v
		}
	}), h, p)
	t.Cleanup(h.shutdown)
	return h
}

func (h *host) DataDir() string          { return h.dir }
func (h *host) Config() pluginapi.Values { return nil }
func (h *host) Redraw()                  {}
func (h *host) OnShutdown(f func())      { h.shutdown = f }

func (h *host) Go(work func(context.Context) error, _ func(error)) { _ = work(h.life) }

func (h *host) Log(message string, keysAndValues ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	fmt.Fprintln(&h.log, message, keysAndValues)
}

func (h *host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// program returns the config of the test binary as a server, and that server's journal.
func (h *host) program(manner string) (config, journal) {
	self, err := os.Executable()
	h.must(err)
	j := filepath.Join(h.TempDir(), "journal")
	return config{Command: self, Args: []string{"serve", manner, j}}, journal(j)
}

func (h *host) importText(text string) (string, error) {
	path := filepath.Join(h.TempDir(), "my servers.json")
	h.must(os.WriteFile(path, []byte(text), 0o600))
	return h.command.Run("import " + path)
}

func (h *host) add(name string, c config) {
	h.Helper()
	text, _ := json.Marshal(map[string]any{"mcpServers": map[string]config{name: c}})
	_, err := h.importText(string(text))
	h.must(err)
}

func (h *host) addProgram(name, manner string) journal {
	h.Helper()
	c, j := h.program(manner)
	h.add(name, c)
	return j
}

func (h *host) run(line string) string {
	h.Helper()
	output, err := h.command.Run(line)
	h.must(err)
	return output
}

func (h *host) open() pluginapi.Pack {
	h.Helper()
	pack, err := h.pack.Open(h.Context(), h.session)
	h.must(err)
	return pack
}

func (h *host) problems() string { return strings.Join(h.open().Problems, "\n") }

func (h *host) offers(name string) bool {
	return slices.ContainsFunc(h.open().Tools, func(t pluginapi.Tool) bool { return t.Name == name })
}

func (h *host) tool(name string) pluginapi.Tool {
	h.Helper()
	pack := h.open()
	i := slices.IndexFunc(pack.Tools, func(t pluginapi.Tool) bool { return t.Name == name })
	if i < 0 {
		h.Fatalf("no tool %s among %d; problems: %q", name, len(pack.Tools), pack.Problems)
	}
	return pack.Tools[i]
}

type handler = func(context.Context, exactArguments) (string, error)

func (h *host) try(name, arguments string) (string, error) {
	h.Helper()
	var args exactArguments
	h.must(json.Unmarshal([]byte(arguments), &args))
	return h.tool(name).Handler.(handler)(h.Context(), args)
}

func (h *host) call(name, arguments string) string {
	h.Helper()
	result, err := h.try(name, arguments)
	h.must(err)
	return result
}

func (h *host) failure(name, arguments string) string {
	h.Helper()
	result, err := h.try(name, arguments)
	if err == nil {
		h.Fatalf("%s answered %.100q", name, result)
	}
	return err.Error()
}

func (h *host) assertEchoes(server string) {
	h.Helper()
	if got := h.call(toolName(server, "echo"), `{"text": "你好"}`); got != "你好" {
		h.Errorf("echo = %q", got)
	}
}

func (h *host) assertCount(j journal, event string, want int) {
	h.Helper()
	if got := j.count(event); got != want {
		h.Errorf("%q happened %d times, want %d", event, got, want)
	}
}

func (h *host) await(what string, condition func() bool) {
	h.Helper()
	for deadline := time.Now().Add(20 * time.Second); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatalf("gave up waiting until %s", what)
		}
	}
}
