package almanac

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func has(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("want %q in %v", part, got)
		}
	}
}

func call(h *plugintest.Host, tool, arguments string) string {
	result, err := h.CallTool(tool, arguments)
	return fmt.Sprintln(result, err)
}

func TestTurnHasThePromptsToolsAndEvents(t *testing.T) {
	h := plugintest.LoadWith(t, ".", plugintest.Options{Config: pluginapi.Values{"place": "the weir"}})
	h.Script(plugintest.Call("sight", `{"bird": "heron", "count": 2}`), plugintest.Call("which_hide", "{}"), plugintest.Say("Lovely."))
	has(t, h.Chat("A heron"), "Lovely.")
	has(t, h.Requests()[2], "You love birds.", "Whistle first.", "Name each bird in full.", "A guide for main", "when waders feed",
		"Echo: A heron", `{"bird":"heron","count":2}`, "north hide")
	has(t, h.Prompt(), "At the weir, the user said A heron.", "Keep still.")
	has(t, h.Log(), "app.start", "character.loaded", "message.user", "Lovely.", "a turn has ended")
	has(t, h.Bubbles(), "A heron!")
	has(t, h.Chat("/birds recall"), "A heron")
	h.Emit(pluginapi.EventPetClicked, pluginapi.Values{"x": 7})
	has(t, h.Input(), "poked at 7")
}

func TestToolsAreCheckedGuardedAndTransformed(t *testing.T) {
	h := plugintest.Load(t, ".")
	has(t, call(h, "sight", `{"bird": ""}`), "which bird?")
	has(t, call(h, "sight", `{"bird": 3}`), "bird", "string")
	has(t, call(h, "sight", `{"bird": "dodo"}`), "it is extinct")
	has(t, call(h, "sight", `{"bird": "osprey"}`), "(rare)")
	has(t, call(h, "wind", "{}")+call(h, "mcp__sky__moon", "{}"), "westerly", "full")
	call(h, "strike", `{"bird": "osprey"}`)
	has(t, h.Approvals(), "strike")
	has(t, h.Chat("/birds")+"$", "saw: $")
}

func TestStoreIsForEachCharacterAndOutlivesARestart(t *testing.T) {
	h := plugintest.Load(t, ".")
	call(h, "sight", `{"bird": "wren"}`)
	h.Restart()
	has(t, h.Chat("/birds"), "tomo saw: wren")
	closed, _ := os.ReadFile(filepath.Join(h.DataDir(), "closed.txt"))
	has(t, string(closed), "1.0.0")
	h.Become("other")
	has(t, h.Chat("/birds")+"$", "other saw: $")
}

func TestViewsFollowWhatIsDone(t *testing.T) {
	h := plugintest.Load(t, ".")
	tab, options, progress := h.View("birds"), h.View("options"), h.View("progress")
	tab.Type("bird", "rook")
	tab.Click("Add")
	tab.Type("bird", "teal")
	tab.Submit("bird")
	tab.Choose("list", "teal")
	tab.Find("Picked teal")
	options.Click("quiet")
	options.Choose("Units", "imperial")
	options.Slide("Goal", 4)
	options.Type("Token", "0123456789")
	has(t, h.Config(), "goal:4", "quiet:true", "units:imperial")
	has(t, progress.Text(), "2 of 4")
	has(t, h.Chat("/birds token"), "10 characters")
}

func TestTimersAndServices(t *testing.T) {
	h := plugintest.Load(t, ".")
	has(t, h.Complete("/birds w"), "/birds watch")
	h.Script(plugintest.Say("A wren."), plugintest.Say("Nine geese."), plugintest.Say("Home time."))
	has(t, h.Chat("/birds guess")+h.Chat("/birds ask")+h.Chat("/birds season"), "A wren.Nine geese.spring")
	has(t, h.Prompt(), "You count birds.", "Count the geese.")
	h.Chat("/birds watch")
	h.Advance(time.Hour)
	has(t, h.Speech(), "Still watching.")
	has(t, h.Notified(), "Dusk")
	has(t, h.Replies(), "Home time.")
}

func TestVoiceRecognizerAndRenderer(t *testing.T) {
	h := plugintest.LoadWith(t, ".", plugintest.Options{Renderer: "perch"})
	wav, err := h.Voice("chirp", "A sentence that is long enough to be heard as speech by anyone who listens.")
	if err != nil {
		t.Fatal(err)
	}
	has(t, fmt.Sprint(h.Dictate("ear", wav)), "It begins RIFF")
	has(t, h.Pose(pluginapi.Scene{Expression: pluginapi.ExpressionNeutral, Speech: 0.5}).Layers[0].Rotation, "5")
}
