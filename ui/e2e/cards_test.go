package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const (
	charactersDir = dataDir + "characters/"
	mikaCard      = `{"spec": "chara_card_v2", "data": {"name": "Mika", "creator_notes": "NOTES", "odd": "kept",
		"description": "{{char}} keeps books for {{user}}. She rolled {{roll:999999}} at {{time}}. She likes {{pick:tea,rain,owls}}.",
		"system_prompt": "{{original}} Whisper.", "post_history_instructions": "{{original}}End with a sigh, {{char}}.", "mes_example": "<START>\n<BOT>: Hush.",
		"first_mes": "Yes, {{user}}?", "alternate_greetings": ["Back again?"], "extensions": {"depth_prompt": {"prompt": "It is dusk.", "depth": 4}},
		"character_book": {"entries": [{"keys": ["vault"], "content": "The vault hides {{user}}'s fines."}]}}}`
)

// sent returns the system message and the last message of the latest request.
func sent(u *user, m *rig.Model) (system, last string) {
	u.Helper()
	var body struct{ Messages []struct{ Content string } }
	requests := m.Requests()
	u.must(json.Unmarshal([]byte(requests[len(requests)-1].Body), &body))
	return body.Messages[0].Content, body.Messages[len(body.Messages)-1].Content
}

func (u *user) importMika() {
	u.Helper()
	u.write("mika.json", mikaCard)
	u.tomo("character", "import", "mika.json").prints("mika", "Yes, ")
}

func TestCardsLoreAndMacrosLeaveTheSystemMessageStill(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	m := u.model(rig.Say("Mm."))
	u.tomo("character", "user", "Ana").prints()
	u.importMika()
	u.tomo("chat", "-m", "hello").prints()
	first, opening := sent(u, m)
	contains(t, first, "You are Mika, talking with Ana.", "Whisper.\n\nMika keeps books for Ana. She likes ", "Mika: Hush.", "You opened this conversation with:\nYes, Ana?")
	lacks(t, first+opening, "{{", "NOTES", "fines")
	contains(t, opening, "She rolled ", "It is dusk.\n\nEnd with a sigh, Mika.\n</context>")

	rolls := map[string]bool{}
	for _, turn := range [][]string{{"-m", "What is in the VAULT?"}, {"-m", "never mind"}, {"--new", "-m", "the vault"}} {
		u.tomo(append([]string{"chat"}, turn...)...).prints()
		system, last := sent(u, m)
		if system != first {
			t.Errorf("the system message has become:\n%s", system)
		}
		if lore := strings.Contains(last, "The vault hides Ana's fines."); lore == (turn[1] == "never mind") {
			t.Errorf("%q ends with:\n%s", turn, last)
		}
		_, roll, _ := strings.Cut(last, "She rolled ")
		rolls[strings.Fields(roll)[0]] = true
	}
	if len(rolls) < 3 {
		t.Errorf("the dice gave %v", rolls)
	}
	u.tomo("prompt").prints("## persona, from character", "## greeting, from character", "## lore, from character", "## macros, from character", "## direction, from character")
	u.tomo("history", "verify").prints("All match")

	u.tomo("character", "set", "mika", "opening", "1").prints()
	u.tomo("prompt").prints("Yes, Ana?")
	u.tomo("chat", "--new", "-m", "hello").prints()
	system, _ := sent(u, m)
	contains(t, system, "with:\nBack again?")
}

func TestCharactersKeepTheirOwnHistoryAndMemoryThroughRemoval(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	m := u.model(rig.Say("Mm."))
	request := func() string {
		u.tomo("chat", "-m", "What is my pet's name?").prints()
		return m.Requests()[len(m.Requests())-1].Body
	}
	u.importMika()
	u.tomo("chat", "-m", "I lost a book").prints()
	u.tomo("tool", "call", "memory_remember", `{"topic": "pet", "text": "The user's pet is named Biscuit."}`, "--yes").prints()
	contains(t, request(), "lost a book", "Biscuit")

	u.tomo("character", "remove", "mika").prints("restore mika")
	lacks(t, request(), "lost a book", "Biscuit", "Mika")
	u.importMika()
	lacks(t, request(), "lost a book", "Biscuit")
	u.tomo("character", "list").prints("mika-2").warns("brings back: mika")

	u.tomo("character", "restore", "mika").prints()
	contains(t, request(), "lost a book", "Biscuit")
}

func TestTerminalEditsAndExportsACharacter(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.importMika()
	u.tomo("character", "new", "Rin").prints("rin")
	u.write("Town.json", `{"entries": {"0": {"key": ["inn"], "content": "It is full."}}}`)
	u.tomo("character", "import", "Town.json", "--into", "mika").prints("lorebook to Mika")
	u.tomo("character", "set", "mika", "greeting", "Hm?").prints()
	u.tomo("character", "set", "mika", "color", "pink").fails("six hex digits")
	u.tomo("character", "set", "mika", "greting", "x").fails(`did you mean "greeting"`)
	u.tomo("character", "picture", "mika", "neutral", "Town.json").fails("not a PNG")
	u.tomo("character", "picture", "mika", "Very glad", charactersDir+"rin/stand-in/happy.png").prints()
	u.tomo("character", "drop", "mika", "neutral").fails("must name a picture")
	u.tomo("character", "show", "mika").prints("very_glad", "lorebooks/town.json", "Hm?")
	u.tomo("character", "export", "mika", "out.json").prints()
	contains(t, u.read("out.json"), `"odd":"kept"`, `"first_mes":"Hm?"`, "It is full.", "NOTES")

	u.write(charactersDir+"rin/character.yaml", "name: [")
	u.tomo("character", "list").prints("Mika", "not valid YAML")
	u.tomo("character", "remove", "rin").prints()
	if list := u.tomo("character", "list").prints("in use"); strings.Contains(list.stderr, "YAML") {
		t.Error(list.stderr)
	}
}
