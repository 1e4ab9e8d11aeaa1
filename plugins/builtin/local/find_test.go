//go:build unix

package local

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

// A neighbour is a server on this computer, whose port is added to the settings.
type neighbour struct {
	*httptest.Server
	port  string
	asked atomic.Int32
}

// neighbour answers by path, or by path and model. An answer that is a number is a status.
func (h *host) neighbour(answers map[string]string) *neighbour {
	n := &neighbour{}
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.asked.Add(1)
		var about struct{ Model string }
		_ = json.NewDecoder(r.Body).Decode(&about)
		text, ok := answers[strings.TrimSpace(r.URL.Path+" "+about.Model)]
		if status, err := strconv.Atoi(text); err == nil {
			answer(status, "no")(w, r)
		} else if ok {
			answer(http.StatusOK, text)(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	h.Cleanup(n.Close)
	n.port = strconv.Itoa(n.Listener.Addr().(*net.TCPAddr).Port)
	h.config["ports"] = strings.TrimSpace(h.config.Text("ports") + " " + n.port)
	return n
}

func (n *neighbour) model(name string, window int) pluginapi.Endpoint {
	return pluginapi.Endpoint{Provider: "openai", BaseURL: n.URL + "/v1", Model: name, Window: window}
}

func (h *host) ollama() *neighbour {
	return h.neighbour(map[string]string{
		"/v1/models":                `{"object":"list","data":[{"id":"qwen:latest","owned_by":"library"}]}`,
		"/api/tags":                 `{"models":[{"name":"qwen:latest"},{"name":"embed"},{"name":"big:cloud","remote_host":"elsewhere"},{"name":"old"}]}`,
		"/api/show qwen:latest":     `{"capabilities":["completion","tools"]}`,
		"/api/show old":             `{"capabilities":["completion"]}`,
		"/api/show embed":           `{"capabilities":["embedding"]}`,
		"/api/generate qwen:latest": `{"done":true}`,
		"/api/generate old":         "500",
		"/api/ps":                   `{"models":[{"name":"other","context_length":1},{"name":"qwen:latest","context_length":4096}]}`,
	})
}

func (h *host) llama(props string) *neighbour {
	return h.neighbour(map[string]string{"/v1/models": `{"data":[{"id":"a.gguf","owned_by":"llamacpp"}]}`, "/props": props})
}

func TestFindListsEachServersModelsForChat(t *testing.T) {
	h := newHost(t)
	ollama, llama := h.ollama(), h.llama(`{"default_generation_settings":{"n_ctx":32768}}`)
	studio := h.neighbour(map[string]string{
		"/v1/models": `{"data":[{"id":"gemma"},{"id":"nomic"},{"id":"idle"}]}`,
		"/api/v0/models": `{"data":[{"id":"gemma","type":"vlm","max_context_length":131072,"loaded_context_length":9000},
			{"id":"nomic","type":"embeddings"},{"id":"idle","type":"llm","max_context_length":131072}]}`,
	})
	other := h.neighbour(map[string]string{"/v1/models": `{"data":[{"id":"gemma"}]}`})
	h.neighbour(map[string]string{"/v1/models": "<html>somebody's web site"})

	h.says("find", "1. old (Ollama, port "+ollama.port+", no tools)\n2. qwen:latest (Ollama, port "+ollama.port+")\n3. a.gguf (llama.cpp",
		"4. gemma (LM Studio", "5. idle (LM Studio", "6. gemma (OpenAI-compatible, port "+other.port+")\nTo use one")
	expect.Contains(h.T, strings.Join(h.command.Complete("pick q"), "\n"), "pick qwen:latest")
	h.fails("pick gemma", "more than one server")
	h.fails("pick 7", `no server here offers "7"`)
	h.fails("pick old", "Ollama cannot load old: status 500")
	h.assertChosen()

	h.says("pick qwen", "Tomo now uses qwen:latest", "only 4096 tokens")
	h.says("pick a.gguf")
	h.says("pick 4")
	h.says("pick idle")
	h.assertChosen(ollama.model("qwen:latest", 4096), llama.model("a.gguf", 32768), studio.model("gemma", 9000), studio.model("idle", 0))
}

func TestFindSaysWhyAServerCannotBeUsed(t *testing.T) {
	h := newHost(t)
	h.neighbour(nil)
	h.fails("find", "No model server answers")
	h.llama("401")
	h.neighbour(map[string]string{"/v1/models": "503"})
	h.neighbour(map[string]string{"/v1/models": `{"object":"list","data":null}`, "/api/tags": `{"models":[]}`})
	h.fails("find", "needs a key", "is not ready", "(Ollama) has no model")
	h.ollama()
	h.says("find", "needs a key", "2. qwen")
}

func TestProbeFollowsNoRedirect(t *testing.T) {
	h := newHost(t)
	target := h.ollama()
	redirector := httptest.NewServer(http.RedirectHandler(target.URL+"/v1/models", http.StatusFound))
	defer redirector.Close()
	h.config["ports"] = redirector.Listener.Addr().(*net.TCPAddr).Port
	if h.fails("find", "No model server"); target.asked.Load() > 0 {
		t.Error("the redirect was followed")
	}
}

func TestBadPortsAreNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"":        "at least one",
		"1, http": `"http"`,
		"70000":   "1 to 65535",
		"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17": "16 at most",
	} {
		if _, err := parsePorts(setting); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", setting, err, want)
		}
	}
}
