//go:build unix

package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func withLlama(t *testing.T, manner string) (h *host, model string) {
	h = newHost(t)
	h.putLlamaOnPath()
	return h, h.modelFile(manner)
}

func (h *host) launch(model string) (at pluginapi.Endpoint, process self) {
	h.Helper()
	at, err := h.provider.Launch(h.Context(), model)
	h.must(err)
	server := loopback{key: at.APIKey}
	_, err = fmt.Sscanf(at.BaseURL, "http://127.0.0.1:%d/v1", &server.port)
	h.must(err)
	h.must(server.get(h.Context(), "/self", &process))
	return at, process
}

func (h *host) assertGone(process self) {
	h.Helper()
	if syscall.Kill(process.PID, 0) == nil {
		h.Errorf("the server %d still runs", process.PID)
	}
}

func TestServerHasASecretKeyAndNoneOfTomos(t *testing.T) {
	h, model := withLlama(t, "")
	t.Setenv("OPENAI_API_KEY", "sk-planted")
	t.Setenv("LLAMA_ARG_TOOLS", "planted")
	t.Setenv("CUDA_VISIBLE_DEVICES", "1")
	at, process := h.launch(model)
	args, env := strings.Join(process.Args, " "), strings.Join(process.Env, "\n")
	expect.Contains(h.T, args, "--host 127.0.0.1", "--jinja", "--no-webui", "--ctx-size 16384")
	expect.Contains(h.T, env, "CUDA_VISIBLE_DEVICES=1", "LLAMA_ARG_REASONING=off")
	if len(at.APIKey) < 20 || strings.Contains(args, at.APIKey) || strings.Contains(env, "planted") || at.Provider != "openai" || at.Window != 16384 {
		t.Errorf("launched %+v with %s and\n%s", at, args, env)
	}
}

func TestCallersShareOneServer(t *testing.T) {
	h, model := withLlama(t, "")
	endpoints := make([]pluginapi.Endpoint, 8)
	var calls sync.WaitGroup
	for i := range endpoints {
		calls.Go(func() { endpoints[i], _ = h.provider.Launch(t.Context(), model) })
	}
	calls.Wait()
	if len(slices.Compact(endpoints)) != 1 || endpoints[0].BaseURL == "" {
		t.Errorf("got %+v", endpoints)
	}
}

func TestServerIsStartedAgainWhenNeeded(t *testing.T) {
	h, model := withLlama(t, "")
	for name, end := range map[string]func(self){
		"it has died": func(process self) {
			h.must(syscall.Kill(process.PID, syscall.SIGKILL))
			h.await("that is noticed", func() bool { return h.plugin.launcher.running() == "" })
		},
		"it was stopped":        func(self) { h.says("stop", "stopped") },
		"a setting has changed": func(self) { h.config["reasoning"] = true },
		"the model has changed": func(self) { model = h.modelFile("") },
	} {
		before, old := h.launch(model)
		end(old)
		if after, _ := h.launch(model); after.APIKey == before.APIKey {
			t.Errorf("the server is the same though %s", name)
		}
		h.assertGone(old)
	}
}

func TestShutdownEndsTheServerForGood(t *testing.T) {
	h, model := withLlama(t, "")
	_, process := h.launch(model)
	h.shutdown()
	h.assertGone(process)
	_, err := h.provider.Launch(t.Context(), model)
	h.refused(err, "has been stopped")
}

func TestModelThatCannotStartIsQuotedAndNotChosen(t *testing.T) {
	h, model := withLlama(t, "broken")
	_, err := h.finish("file " + model)
	h.refused(err, "could not run 我的 model.gguf (exit status 1)", "loading the model\nerror: unknown architecture")
	if len(err.Error()) > 500 {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
	h.assertChosen()
}

func TestServerThatNeverLoadsIsGivenUp(t *testing.T) {
	h, model := withLlama(t, "slow")
	h.plugin.launcher.patience = 200 * time.Millisecond
	_, err := h.provider.Launch(t.Context(), model)
	h.refused(err, "has not loaded 我的 model.gguf in 200ms")
	if h.plugin.launcher.running() != "" {
		t.Error("it still runs")
	}
}

func TestLoadingGoesOnWhenAReplyIsStopped(t *testing.T) {
	h, model := withLlama(t, "slow")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := h.provider.Launch(ctx, model); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatal(err)
	}
	key := h.plugin.launcher.current.at.key
	h.must(os.WriteFile(model, []byte("GGUF"), 0o600))
	if at, _ := h.launch(model); at.APIKey != key {
		t.Error("the server was started again")
	}
}

func TestCancellingAStartEndsTheServer(t *testing.T) {
	h, model := withLlama(t, "slow")
	h.must(h.plugin.useFile(model))
	h.await("it starts", func() bool { return h.plugin.launcher.running() != "" })
	if h.says("cancel", "Cancelled."); h.plugin.launcher.running() != "" {
		t.Error("it still runs")
	}
}

func TestWindowIsWhatTheServerReports(t *testing.T) {
	h, model := withLlama(t, "short")
	h.says("file "+model, "only 2048 tokens")
	h.assertChosen(pluginapi.Endpoint{Provider: "local", Model: model, Window: 2048})
}
