//go:build interop

package e2e

import (
	"os"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const scriptedReply = "Greetings from-a real-server. It costs 3.50 dollars; 你好。再见。"

// useRealServer connects the llama-server that make interop has started.
func (u *user) useRealServer(needsScript bool) {
	if os.Getenv("TOMO_TEST_URL") == "" {
		u.Fatal("TOMO_TEST_URL is not set; run make interop")
	}
	if needsScript && os.Getenv("TOMO_TEST_SCRIPTED") != "1" {
		u.Skip("this case needs the scripted model's exact replies")
	}
	u.setenv("TOMO_BASE_URL", os.Getenv("TOMO_TEST_URL"))
}

func (u *user) assertEchoedTwice() {
	if history := u.tomo("history", "show").prints(scriptedReply).stdout; strings.Count(history, "Tool echo") != 2 {
		u.Errorf("want two calls of echo in:\n%s", history)
	}
}

func TestInteropChatAnswers(t *testing.T) {
	u := newUser(t)
	u.useRealServer(false)
	u.tomo("doctor").prints("answers")
	reply := strings.TrimSpace(u.tomo("chat", "-m", "Say hello.").prints().stdout)
	if u.tomo("history", "show").prints(reply); reply == "" {
		t.Error("the reply is empty")
	}
}

func TestInteropTerminalCallsADroppedPluginsTool(t *testing.T) {
	u := newUser(t)
	u.useRealServer(true)
	u.copyExample("greeter", "my plugins")
	u.tomo("chat", "-m", "hi #echo", "--plugins", "my plugins").prints(scriptedReply)
	u.assertEchoedTwice()
}

func TestInteropWindowCallsADroppedPluginsTool(t *testing.T) {
	d := newDesk(t, true)
	d.useRealServer(true)
	d.copyExample("greeter", pluginsDir)
	d.open()
	d.press("Tomo", rig.Primary, 0)
	d.await("the plugin starts", func() bool { return strings.Contains(d.read(settingsFile), "settled") })
	d.send("hi #echo")
	d.assertKeptAcrossRestart(scriptedReply)
	d.assertEchoedTwice()
}
