//go:build unix

package local

import (
	"os"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func all[V pluginapi.View](view pluginapi.View) (found []V) {
	var children []pluginapi.View
	switch v := view.(type) {
	case V:
		return []V{v}
	case pluginapi.Row:
		children = v
	case pluginapi.Column:
		children = v
	}
	for _, child := range children {
		found = append(found, all[V](child)...)
	}
	return found
}

func (h *host) click(start string) {
	h.Helper()
	for _, b := range all[pluginapi.Button](h.panel.Build()) {
		if strings.HasPrefix(b.Text, start) && !b.Disabled {
			b.OnClick()
			return
		}
	}
	h.Fatalf("no button %q in %+v", start, h.panel.Build())
}

// shows waits for the job, and reads the labels.
func (h *host) shows(texts ...string) {
	h.Helper()
	h.working.Wait()
	var shown strings.Builder
	for _, label := range all[pluginapi.Label](h.panel.Build()) {
		shown.WriteString(label.Text + "\n")
	}
	expect.Contains(h.T, shown.String(), texts...)
}

func TestPanelTouchesNothingUntilItIsPressed(t *testing.T) {
	h := newHost(t)
	server := h.ollama()
	h.panel.Build()
	h.command.Complete("pick ")
	if _, err := os.Stat(h.dir); err == nil || server.asked.Load() > 0 {
		t.Error("a folder was made, or a server asked")
	}
	h.click("Find")
	h.shows("Click the model")
	all[pluginapi.List](h.panel.Build())[0].OnSelect(1)
	h.shows("Tomo now uses qwen:latest")
	h.assertChosen(server.model("qwen:latest", 4096))
}

func TestPanelDownloadsCancelsAndResumes(t *testing.T) {
	h := newHost(t)
	p := h.publisher()
	p.stallAfter(250_000)
	h.click("Set up")
	h.shows("tiny.gguf: 1.0 MB")
	h.click("Download 1.0 MB")
	h.await("the bar shows a quarter", func() bool {
		bars := all[pluginapi.Progress](h.panel.Build())
		return len(bars) == 1 && bars[0].Value == 0.25
	})
	h.click("Cancel")
	h.shows("Cancelled.")
	p.override(modelPath, nil)
	h.click("Resume, with 750 kB left")
	h.shows("Tomo now uses tiny.gguf", "tiny.gguf is running")
	h.assertFetched(p, "build, model, model bytes=250000-")
	if h.click("Stop"); h.plugin.launcher.running() != "" {
		t.Error("the server still runs")
	}
}

func TestPanelTakesThePathOfAFile(t *testing.T) {
	h, model := withLlama(t, "")
	h.click("Use a GGUF")
	entry := all[pluginapi.Entry](h.panel.Build())[0]
	entry.OnSubmit(model + "x")
	h.shows("cannot be read")
	entry.OnChange(model)
	h.click("Use this file")
	h.shows("Tomo now uses 我的 model.gguf")
}
