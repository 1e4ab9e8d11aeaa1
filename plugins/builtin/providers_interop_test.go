//go:build interop

package builtin_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
	"tomo/plugins/builtin/internal/modeltest"
	"tomo/plugins/builtin/openai"
)

// The variables that hold the real servers' addresses.
const (
	llama    = "TOMO_TEST_URL"
	embedder = "TOMO_TEST_EMBED_URL"
	ollama   = "TOMO_TEST_OLLAMA_URL"
)

const script = "Greetings from-a real-server. It costs 3.50 dollars; 你好。再见。"

func live(t *testing.T, server, text string) pluginapi.ModelRequest {
	t.Helper()
	if os.Getenv(server) == "" {
		t.Fatalf("%s is not set; run make interop", server)
	}
	return pluginapi.ModelRequest{
		Connection: pluginapi.Connection{BaseURL: os.Getenv(server), Model: "tomo"},
		System:     "Answer in one sentence.",
		Messages:   []pluginapi.Message{modeltest.User(text)},
		Tools: []pluginapi.ToolSpec{{
			Name:        "echo",
			Description: "Say the text back.",
			Parameters:  json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}`),
		}},
	}
}

func needScript(t *testing.T) {
	if os.Getenv("TOMO_TEST_SCRIPTED") != "1" {
		t.Skip("this case needs the scripted model")
	}
}

func onBothServers(t *testing.T, test func(t *testing.T, p *modeltest.Plugin, server string)) {
	for name, server := range map[string]string{"llama-server": llama, "ollama": ollama} {
		t.Run(name, func(t *testing.T) {
			forEach(t, func(t *testing.T, _ protocol, p *modeltest.Plugin) { test(t, p, server) })
		})
	}
}

func TestInteropServerListsItsModel(t *testing.T) {
	onBothServers(t, func(t *testing.T, p *modeltest.Plugin, server string) {
		if names, err := p.Provider.Models(t.Context(), live(t, server, "").Connection); err != nil || len(names) == 0 {
			t.Errorf("got %q, %v", names, err)
		}
	})
}

func TestInteropToolCallIsAnsweredAndTheReplyFollowsWordForWord(t *testing.T) {
	needScript(t)
	onBothServers(t, func(t *testing.T, p *modeltest.Plugin, server string) {
		req := live(t, server, "#echo")
		m := p.Ask(req).Message
		if len(m.Calls) != 1 || m.Calls[0].Name != "echo" || strings.ReplaceAll(m.Calls[0].Arguments, " ", "") != `{"text":"ping"}` {
			t.Fatalf("got %+v", m)
		}
		req.Messages = append(req.Messages, m, modeltest.Result(m.Calls[0].ID, "ping"))
		if o := p.Ask(req); o.Message.Text != script || o.Streamed.Text != script || o.Deltas < 3 || o.Usage.Input < 100 || o.Notice != "" {
			t.Errorf("got %+v", o)
		}
	})
}

func TestInteropServerAcceptsAGarbledHistoryWithAndWithoutTools(t *testing.T) {
	onBothServers(t, func(t *testing.T, p *modeltest.Plugin, server string) {
		garbled := modeltest.Calls("functions.echo:0", strings.Repeat("长", 50), "unanswered")
		garbled.Calls[0].Arguments, garbled.Opaque = `{"text":`, json.RawMessage(`["another's"]`)
		req := live(t, server, "")
		req.Messages = []pluginapi.Message{
			modeltest.Assistant("Hello"), modeltest.User(""), garbled, modeltest.Result(garbled.Calls[1].ID, ""), modeltest.Result("functions.echo:0", "bad"),
			modeltest.Calls("functions.echo:0"), modeltest.Result("functions.echo:0", "again"), modeltest.Assistant(" "), modeltest.User("So?"),
		}
		for _, req.Tools = range [][]pluginapi.ToolSpec{req.Tools, nil} {
			if o := p.Ask(req); o.Usage.Output == 0 {
				t.Errorf("got %+v", o)
			}
		}
	})
}

func TestInteropReplyAtTheLimitIsTruncatedAndTheSettingIsNamed(t *testing.T) {
	needScript(t)
	onBothServers(t, func(t *testing.T, p *modeltest.Plugin, server string) {
		p.Settings = pluginapi.Values{"max_tokens": 3}
		if o := p.Ask(live(t, server, "Hello")); !o.Truncated || !strings.Contains(o.Notice, "max_tokens") {
			t.Errorf("got %+v", o)
		}
	})
}

func TestInteropReplyStopsWhenCancelled(t *testing.T) {
	onBothServers(t, func(t *testing.T, p *modeltest.Plugin, server string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := p.Provider.Stream(ctx, live(t, server, "Hello"), func(pluginapi.Delta) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestInteropLlamaAnswersARepeatFromItsCache(t *testing.T) {
	forEach(t, func(t *testing.T, _ protocol, p *modeltest.Plugin) {
		p.Ask(live(t, llama, "Hello"))
		if u := p.Ask(live(t, llama, "Hello")).Usage; u.Output == 0 || u.Cached <= u.Input/2 || u.Cached > u.Input {
			t.Errorf("got %+v", u)
		}
	})
}

func TestInteropLlamaReportsAnOverflow(t *testing.T) {
	forEach(t, func(t *testing.T, _ protocol, p *modeltest.Plugin) {
		if _, err := p.Try(live(t, llama, strings.Repeat("1 ", 40_000))); !errors.Is(err, pluginapi.ErrOverflow) {
			t.Errorf("got %v", err)
		}
	})
}

func TestInteropLlamaWithoutVisionAnswersWithoutThePictures(t *testing.T) {
	forEach(t, func(t *testing.T, _ protocol, p *modeltest.Plugin) {
		req := live(t, llama, "Look")
		req.Messages = append(req.Messages, modeltest.Calls("x"), modeltest.Result("x", "A dot"))
		req.Messages[0].Pictures, req.Messages[2].Pictures = modeltest.Pictures(), modeltest.Pictures()
		expect.Contains(t, p.Ask(req).Notice, "does not take pictures")
	})
}

func TestInteropOllamaWithoutToolsOrThinkingAnswersWithout(t *testing.T) {
	needScript(t)
	forEach(t, func(t *testing.T, _ protocol, p *modeltest.Plugin) {
		req := live(t, ollama, "Hello")
		req.Connection.Model, p.Settings = "tomo-plain", pluginapi.Values{"effort": "low"}
		first, second := p.Ask(req), p.Restart().Ask(req)
		if !strings.Contains(first.Notice, "tools") || second.Notice != "" || first.Message.Text != script {
			t.Errorf("got %+v, then %+v", first, second)
		}
	})
}

func TestInteropEachTextGetsItsOwnVector(t *testing.T) {
	for _, server := range []string{embedder, ollama} {
		texts := append(slices.Repeat([]string{"tea"}, 64), "#echo", "tea")
		v, err := modeltest.Load(t, openai.Init).Provider.Embed(t.Context(), live(t, server, "").Connection, texts)
		if err != nil || len(v) != len(texts) {
			t.Fatalf("%s: %d vectors, %v", server, len(v), err)
		}
		if same, other := dot(v[0], v[65]), dot(v[0], v[64]); same < 0.99 || other >= 0.99 {
			t.Errorf("%s: similarity %v to the same text, and %v to another", server, same, other)
		}
	}
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
