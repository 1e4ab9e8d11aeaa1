//go:build interop && unix

package mcp

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tomo/plugins/builtin/internal/environ"
	"tomo/plugins/builtin/internal/expect"
)

// reference returns the path of one of the protocol's reference servers.
func (h *host) reference(name string) string {
	path, err := filepath.Abs("../../../.tools/mcp/node_modules/.bin/mcp-server-" + name)
	h.must(err)
	if _, err := os.Stat(path); err != nil {
		h.Fatal("the reference servers are missing; run .scripts/mcp-servers")
	}
	return path
}

// serveEverything returns the server's address. It would listen on every interface, so it
// is given a socket in place of a port, behind a proxy on loopback.
func (h *host) serveEverything(transport string) string {
	dir, err := os.MkdirTemp("", "mcp") // a test's own folder has too long a name for a socket
	h.must(err)
	socket := filepath.Join(dir, "socket")
	cmd := exec.CommandContext(h.Context(), h.reference("everything"), transport)
	cmd.Env = append(environ.Only(inherited), "PORT="+socket)
	h.must(cmd.Start())
	h.Cleanup(func() {
		_ = cmd.Wait()
		os.RemoveAll(dir)
	})
	h.await("it listens", func() bool { _, err := os.Stat(socket); return err == nil })
	return h.listen((&httputil.ReverseProxy{
		ErrorLog: log.New(io.Discard, "", 0), // of streams that are cut at the end
		Rewrite:  func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", "localhost" },
		Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("unix", socket)
		}},
	}).ServeHTTP).URL
}

func (h *host) assertSchemasSurvive(least int) {
	pack := h.open()
	if len(pack.Tools) < least || len(pack.Problems) > 0 {
		h.Fatalf("%d tools; problems: %q", len(pack.Tools), pack.Problems)
	}
	for _, tool := range pack.Tools {
		checker(h.TB, tool.Parameters)
	}
}

func TestRealEverythingServerOverEachTransport(t *testing.T) {
	for name, reach := range map[string]func(*host) config{
		"stdio":       func(h *host) config { return config{Command: h.reference("everything")} },
		"streamable":  func(h *host) config { return config{URL: h.serveEverything("streamableHttp") + "/mcp"} },
		"SSE":         func(h *host) config { return config{Type: "sse", URL: h.serveEverything("sse") + "/sse"} },
		"SSE, unsaid": func(h *host) config { return config{URL: h.serveEverything("sse") + "/sse"} },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			c := reach(h)
			c.Timeout = 2
			h.add("all", c)
			h.assertSchemasSurvive(12)
			if checker(t, h.tool("mcp__all__get-sum").Parameters).Validate(decode(`{"a": "one", "b": 2}`)) == nil {
				t.Error("the schema has lost its types")
			}
			expect.Contains(t, h.call("mcp__all__echo", `{"message": "你好"}`), "Echo: 你好")
			expect.Contains(t, h.call("mcp__all__get-sum", `{"a": 2, "b": 3}`), "is 5")
			expect.Contains(t, h.call("mcp__all__get-resource-links", `{"count": 2}`), "[Link ", "demo://")
			expect.Contains(t, h.call("mcp__all__get-resource-reference", `{}`), "[Resource demo://")
			if weather := h.call("mcp__all__get-structured-content", `{"location": "Chicago"}`); strings.Count(weather, "temperature") != 1 {
				t.Errorf("weather = %s", weather)
			}
			_, path, _ := strings.Cut(h.call("mcp__all__get-tiny-image", `{}`), "saved as ")
			path, _, _ = strings.Cut(path, "]")
			picture, err := os.ReadFile(path)
			h.must(err)
			expect.Contains(t, string(picture[:4]), "PNG")
			expect.Contains(t, h.failure("mcp__all__trigger-long-running-operation", `{"duration": 30, "steps": 1}`), "did not answer within 2s")
			expect.Contains(t, h.run("list"), "running")
		})
	}
}

func TestRealFilesystemServerWorksInTheWorkspace(t *testing.T) {
	h := newHost(t)
	dir := filepath.Join(t.TempDir(), "我的 文件")
	h.must(os.Mkdir(dir, 0o700))
	h.session.Workspace.Folders = []string{dir}
	h.add("files", config{Command: h.reference("filesystem"), Args: []string{"${workspaceFolder}"}})
	h.assertSchemasSurvive(13)
	at := func(name string) string { return fmt.Sprintf(`{"path": %q`, filepath.Join(dir, name)) }
	h.call("mcp__files__write_file", at("note.png")+`, "content": "hello"}`)
	if got := h.call("mcp__files__read_text_file", at("note.png")+`}`); got != "hello" {
		t.Errorf("the file holds %q", got)
	}
	picture := h.call("mcp__files__read_media_file", at("note.png")+`}`)
	expect.Contains(t, picture, "Image (image/png, 5 bytes) saved as")
	expect.Lacks(t, picture, "aGVsbG8")
	expect.Contains(t, h.failure("mcp__files__read_text_file", at("none")+`}`), "ENOENT")
}

// Importing and listing start no server.
func TestRealFileOfAnotherAppIsImported(t *testing.T) {
	h := newHost(t)
	expect.Contains(t, h.run("import ../../../../shared/samples/mcp/open-llm-vtuber-mcp_servers.json"), "Added ddg-search (uvx).", "Added time (uvx).")
	expect.Contains(t, h.saved(), `"args":["mcp-server-time","--local-timezone=Asia/Shanghai"]`)
	expect.Contains(t, h.run("list"), "time (uvx): not started yet")
}
