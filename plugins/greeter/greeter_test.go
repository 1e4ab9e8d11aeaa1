package greeter

import (
	"strings"
	"testing"

	"tomo/pluginapi/plugintest"
)

func TestEchoSaysTheTextBack(t *testing.T) {
	h := plugintest.Load(t, ".")
	if got, err := h.CallTool("echo", `{"text": "hi"}`); got != "hi" || err != nil {
		t.Errorf("echo gave %q, %v", got, err)
	}
}

func TestModelIsToldToBeBriefAndWhatWasLastHeard(t *testing.T) {
	h := plugintest.Load(t, ".")
	h.Script(plugintest.Say("Hello."))
	h.Chat("Good morning")
	for _, want := range []string{"Keep it short.", "Last heard: Good morning"} {
		if !strings.Contains(h.Prompt(), want) {
			t.Errorf("the request lacks %q:\n%s", want, h.Prompt())
		}
	}
}
