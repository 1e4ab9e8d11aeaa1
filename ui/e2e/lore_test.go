package e2e

import (
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestCharacterWhoLivesInConstantLoreIsSentWhole(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	m := u.model(rig.Say("Mm."))
	life := strings.Repeat("主角的设定。", 900)
	u.write("a.json", `{"name": "Lin", "first_mes": "", "character_book": {"entries": [{"constant": true, "content": "`+life+`"},
		{"constant": true, "content": "{{char}} is shy. It is {{isotime}}."}, {"keys": ["vault"], "content": "It is locked."}]}}`)
	u.tomo("character", "import", "a.json").prints()
	u.tomo("chat", "-m", "the vault").prints()
	system, last := sent(u, m)
	contains(t, system, life, "Lin is shy.")
	contains(t, last, "It is locked.")
	lacks(t, system, "is shy. It is")
	lacks(t, last, "主角", "is shy")
}
