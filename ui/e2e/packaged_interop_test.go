//go:build interop

package e2e

import (
	"os"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// The try-packages script runs this on each way of installing Tomo.
func TestInstalledProgramShowsTheCharacterAndChatsThroughADroppedPlugin(t *testing.T) {
	if os.Getenv("TOMO_TEST_PROGRAM") == "" {
		t.Skip("TOMO_TEST_PROGRAM is not set; run make try-packages")
	}
	d := newDesk(t, true)
	d.useRealServer(true)
	d.open()
	d.await("the character shows", func() bool { return d.sees(rig.Fur) })
	d.plugin("made/", "parrot", "tool", `reg.Tool(pluginapi.Tool{Name: "echo", Description: "Say it back.", Risk: pluginapi.RiskLow,
		Handler: func(args map[string]any) (string, error) { return "squawk", nil }, Parameters: map[string]any{"type": "object"}})`)
	d.must(os.MkdirAll(d.home+"/"+pluginsDir, 0o700))
	d.must(os.Rename(d.home+"/made/parrot", d.home+"/"+pluginsDir+"parrot"))
	d.press("Tomo", rig.Primary, 0)
	d.await("the plugin starts", func() bool { return strings.Contains(d.read(settingsFile), "settled") })
	d.send("hi #echo")
	d.awaitHistory(scriptedReply)
	d.user.tomo("history", "show").prints("squawk")
	d.bubble()
	d.snap("replied")
	t.Log("\n" + d.user.tomo("doctor").prints().stdout)
	d.quit()
}
