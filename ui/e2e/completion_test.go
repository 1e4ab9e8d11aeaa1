package e2e

import (
	"os"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func (u *user) complete(line string) string {
	u.Helper()
	return u.tomo(strings.Split("__complete "+line, " ")...).prints().stdout
}

func TestShellCompletesTheUsersOwnThings(t *testing.T) {
	u := newUser(t)
	model := rig.StartModel(rig.Say("Hello."))
	defer model.Close()
	u.write(settingsFile, "agents: [{name: tutor, description: Teaches.}]")
	u.plugin(pluginsDir, "fresh", "", "")
	u.tomo("model", "connect", model.URL).prints()
	u.tomo("model", "save", "nearby").prints()
	u.tomo("character", "new", "Mika").prints()
	u.tomo("chat", "-m", "tea or coffee").prints()
	u.disable("web")

	contains(t, u.complete("model use "), "nearby\n")
	contains(t, u.complete("character use "), "mika\n", "tomo\n")
	contains(t, u.complete("chat --agent "), "main\n", "tutor\tTeaches.\n", "explore\t")
	contains(t, u.complete("history show "), "\ttea or coffee\n")
	contains(t, u.complete("plugin allow "), "fresh\t")
	contains(t, u.complete("plugin enable "), "web\t")
	lacks(t, u.complete("plugin disable "), "\nweb\t")
	lacks(t, u.complete("character export mika "), "mika")
}

func TestCompletingRunsNoPlugin(t *testing.T) {
	u := newUser(t)
	u.plugin("mine/", "noisy", "", `os.WriteFile("ran", nil, 0o600)`, "os")
	contains(t, u.complete("--plugins mine plugin disable "), "noisy\t")
	u.complete("--plugins mine agent use ")
	if _, err := os.Stat(u.home + "/ran"); err == nil {
		t.Error("the plugin ran")
	}
}
