//go:build interop

package e2e

import (
	"path/filepath"
	"testing"

	"tomo/ui/rig"
)

func TestRealCardsImportTalkAndComeBackFromAnExport(t *testing.T) {
	samples, err := filepath.Abs("../../../shared/samples")
	if err != nil {
		t.Fatal(err)
	}
	for _, card := range []string{"seraphina-v2.png", "seraphina-v3.png", "seraphina.json"} {
		u := newUser(t)
		m := u.model(rig.Say("Mm."))
		u.tomo("character", "import", filepath.Join(samples, "cards", card)).prints("Seraphina")
		u.tomo("character", "export", "seraphina", "out.charx").prints()
		u.tomo("character", "import", "out.charx").prints("seraphina-2")
		u.tomo("chat", "-m", "What is a shadowfang?").prints()
		system, last := sent(u, m)
		contains(t, system, "You are Seraphina", "pink hair", "You wake with a start")
		contains(t, last, "The Shadowfangs are beasts")
		lacks(t, system+last, "{{", "contest winner")
	}
	u := newUser(t)
	m := u.model(rig.Say("Mm."))
	u.tomo("character", "import", filepath.Join(samples, "cards", "mini.char")).prints("Hi, I am Mini.")
	u.tomo("character", "import", filepath.Join(samples, "lorebooks", "eldoria.json")).prints("entries: 4")
	u.tomo("chat", "-m", "Where is the glade?").prints()
	system, last := sent(u, m)
	contains(t, system, "a small green helper", "[happy]")
	contains(t, last, "This is my forest glade")
}
