package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestEveryWindowHasTheDesktopEntrysClass(t *testing.T) {
	const id = "app.tomo.companion"
	entry, err := os.ReadFile("../../.packaging/" + id + ".desktop")
	d := newDesk(t, true)
	d.must(err)
	contains(t, string(entry), "\nStartupWMClass="+id+"\n")
	d.open()
	d.focusInput()
	d.do("key", "ctrl+comma")
	d.window("Tomo settings")
	if windows, _ := d.Xdotool("search", "--onlyvisible", "--class", "^"+id+"$"); len(strings.Fields(windows)) != 2 {
		t.Errorf("the windows of that class are %q, want the character's and the settings", windows)
	}
}
