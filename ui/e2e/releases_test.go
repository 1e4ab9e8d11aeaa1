package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// firstRelease holds what Tomo 0.1 wrote, and a plugin that was written for it. Neither they
// nor these tests may change: if one fails, so would a user's data or plugin.
const firstRelease = "testdata/releases/0.1"

func (u *user) inherit(folder string) {
	u.must(os.CopyFS(filepath.Join(u.home, folder), os.DirFS(filepath.Join(firstRelease, folder))))
}

func TestPluginForTheFirstReleaseStillRuns(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.inherit("almanac")
	u.tomo("plugin", "check", "almanac").prints()
	u.tomo("plugin", "test", "almanac").prints()
	u.model(rig.Refuse(400, "not this one"))
	u.setenv("TOMO_PROVIDER", "parrot")
	u.setenv("TOMO_MODEL", "polly")
	u.tomo("chat", "-m", "hello", "--plugins", "almanac").prints("Squawk from polly")
}

func TestDataOfTheFirstReleaseStillOpens(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.inherit("home")
	u.setenv("TOMO_HOME", filepath.Join(u.home, "home"))
	u.hasTheFirstReleasesData()
}

func TestBackupOfTheFirstReleaseIsStillRestored(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	backup, err := filepath.Abs(filepath.Join(firstRelease, "backup.zip"))
	u.must(err)
	u.tomo("restore", backup).prints()
	u.hasTheFirstReleasesData()
}

func (u *user) hasTheFirstReleasesData() {
	u.inherit("almanac")
	u.tomo("history", "verify").prints()
	u.tomo("history", "show", "1").prints("I saw a heron, 苍鹭", "map.png", "field.txt", "sight", "All noted, Ana.")
	u.tomo("history", "search", "苍鹭").prints("I saw a heron")
	u.tomo("character", "list").prints("Wren")
	u.tomo("agent", "mode").prints("accept-edits")
	u.tomo("model", "list").prints("scripted")
	u.tomo("plugin", "config", "almanac", "place", "--plugins", "almanac").prints("the weir")
	u.pipe("/remind\n/todo\n/birds\n", "chat", "--plugins", "almanac").prints("fill the feeder", "buy seed", "wren saw: heron")
	u.tomo("tool", "call", "read_note", `{"name": "hides"}`).prints("The north one leaks.")
	u.tomo("tool", "call", "memory_search", `{"query": "binoculars"}`).prints("Ana's binoculars are green.")

	model := u.model(rig.Say("Welcome back."))
	if r := u.tomo("chat", "-m", "Is the reedbed dry?").prints("Welcome back."); strings.TrimSpace(r.stderr) != "" {
		u.Errorf("it warned: %s", r.stderr)
	}
	contains(u.T, model.Requests()[0].Body, "Wren watches birds with Ana.", "Bitterns boom there.",
		"I saw a heron", "data:image/png", "Grey, on one leg.", `\"count\":2`, "All noted, Ana.")
	u.tomo("history", "verify").prints()
}
