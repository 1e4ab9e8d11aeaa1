package e2e

import (
	"image"
	"net/http"
	"os"
	"strings"
	"testing"

	"tomo/ui/rig"
)

// missionModel asks a question, keeps a list, fans out, and then launches. Its children
// answer once released is closed.
func missionModel(released chan struct{}) rig.Reply {
	return rig.Follow(func(said string, results []string) rig.Reply {
		if said != "mission" {
			return func(w http.ResponseWriter, r *http.Request) {
				select {
				case <-released:
					rig.Say("Scouted "+said+".")(w, r)
				case <-r.Context().Done():
				}
			}
		}
		switch len(results) {
		case 0:
			return rig.Call("ask_user", `{"question":"Where shall we go?","choices":["The Moon","Mars, which is a good deal further away, and colder"]}`)
		case 1:
			return rig.Call("todo_write", `{"todos":[{"text":"Choose","status":"done"},{"text":"Scout","status":"doing"},{"text":"Launch","status":"pending"}]}`,
				"delegate", `{"agent":"explore","goal":"the north"}`, "delegate", `{"agent":"explore","goal":"the south"}`)
		case 4:
			return rig.Call("launch", "{}")
		}
		return rig.Say("Report: " + strings.Join(results, " "))
	})
}

const missionReport = "Report: The Moon The list has 3 steps. Scouted the north. Scouted the south. launched"

func TestTerminalAsksFansOutAndResumesAnApprovalAfterAKill(t *testing.T) {
	u, released := newUser(t), make(chan struct{})
	u.plugin("p/", "rocket", "tool", riskyTool)
	u.model(missionModel(released))
	k := u.sitDown("chat", "--plugins", "p")
	k.expect("", "> ")
	k.expect("mission\r", "Where shall we go?", "2. Mars", "own words")
	k.expect("1\r", "[>] Scout", "explore: the")
	close(released)
	k.expect("", "explore: done", "explore: done", "Run launch?", "[y/N/a")
	k.kill()
	u.tomo("history", "show").prints("Waiting for your approval: launch {}")

	k = u.sitDown("chat", "--plugins", "p")
	k.expect("", "Run launch?", "[y/N/a")
	k.expect("a\r", missionReport, "> ")
	u.tomo("tool", "call", "launch", "--plugins", "p").prints("launched")
	u.tomo("tool", "grants").prints("launch")
	u.tomo("tool", "revoke", "1").prints()
	u.tomo("tool", "call", "launch", "--plugins", "p").fails("--yes")
	u.tomo("history", "list", "--all").prints("child of 1", "the south")
	u.tomo("history", "show", "2").prints("explore: Scouted the north.")
	u.tomo("history", "verify").prints("All match")
}

func TestTerminalAnswersABackgroundTaskAtTheChatPrompt(t *testing.T) {
	u, released := newUser(t), make(chan struct{})
	u.plugin("p/", "rocket", "tool, agent", riskyTool+`; reg.Agent(pluginapi.Agent{Name: "pilot", Description: "Flies.", Plugins: []string{"rocket"}})`)
	u.model(rig.Follow(func(said string, results []string) rig.Reply {
		switch {
		case len(results) > 0:
			return rig.Say("So: " + results[0])
		case said == "go":
			return rig.Call("delegate", `{"agent":"pilot","goal":"fly","background":true}`)
		case said == "fly":
			<-released
			return rig.Call("launch", "{}")
		}
		return rig.Say("Noted.")
	}))
	k := u.sitDown("chat", "--plugins", "p")
	k.expect("", "> ")
	k.expect("go\r", "running in the background", "> ")
	close(released)
	k.expect("", "Run launch?", "agent pilot", "[y/N/a")
	k.expect("y\r", "pilot: done", "Noted.")
	u.tomo("history", "show").prints("Task 2 (fly) has ended:\nSo: launched")
}

func TestWindowAsksFansOutAndResumesAfterAKill(t *testing.T) {
	d, released := newDesk(t, true), make(chan struct{})
	d.plugin("p/", "rocket", "tool", riskyTool)
	model := d.model(missionModel(released))
	d.setenv("TOMO_MAX_SUBTASK_CONCURRENCY", "2")
	killAndOpen := func() {
		d.tomo.Signal(os.Kill)
		d.tomo.Wait()
		d.await("the window goes", func() bool { return len(d.panels()) == 0 })
		d.open("--plugins", "p")
	}
	d.open("--plugins", "p")
	d.send("mission")
	d.awaitHistory("Waiting for your answer")
	d.bubble()
	d.snap("question")
	d.press("Tomo", rig.Button, 0)
	d.await("both children are at work", func() bool { return len(model.Requests()) == 4 })
	d.bubble()
	d.snap("fan-out")
	d.press("Tomo", rig.Button, 0)
	d.still(func() image.Rectangle { return d.window(chatTitle) })
	d.snap("watching")

	killAndOpen()
	d.await("both children resume", func() bool { return len(model.Requests()) == 6 })
	close(released)
	d.awaitHistory("Waiting for your approval")
	killAndOpen()
	d.await("the card is back", func() bool { return d.sees(rig.Primary) })
	d.snap("approval")
	d.press("Tomo", rig.Button, 1)
	d.awaitHistory(missionReport)
	contains(t, d.read(settingsFile), "tool: launch")
	d.bubble()
	d.snap("done")

	d.focusInput()
	d.do("key", "ctrl+i")
	d.still(func() image.Rectangle { return d.window("Tomo's next request") })
	d.snap("request")
	d.do("key", "alt+F4")
	d.focusInput()
	d.settings("Agent")
	d.still(func() image.Rectangle { return d.window("Tomo settings") })
	d.snap("agent")
	d.user.tomo("history", "verify").prints("All match")
}

func TestAgentIsPickedForARunOrForGood(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("Noted."))
	u.tomo("agent", "list").prints("main", "explore", "general-purpose", "plan")
	u.tomo("chat", "--agent", "explor", "-m", "hi").fails(`"explor"`, `did you mean "explore"`)
	u.tomo("chat", "--agent", "explore", "-m", "hello").prints()
	u.tomo("chat", "--new", "-m", "hello").prints()
	lacks(t, model.Requests()[0].Body, "write_file")
	contains(t, model.Requests()[1].Body, "write_file")
	if size := len(model.Requests()[1].Body); size >= 7000 {
		t.Errorf("the request for hello has %d bytes", size)
	}
	u.tomo("agent", "use", "plan").prints()
	u.tomo("prompt").prints("Agent plan", "# Stable prefix", "agent plan, from delegation", "tool read_file, from fs")
}

func TestTerminalConnectsAModelAndConfiguresAPlugin(t *testing.T) {
	u := newUser(t)
	first, second := rig.StartModel(rig.Say("First.")), rig.StartModel(rig.Say("Second."))
	defer first.Close()
	defer second.Close()
	u.pipe("sk-planted\n", "model", "connect", first.URL, "one", "--key").prints("one at 127")
	u.tomo("model", "save", "home").prints()
	u.tomo("model", "connect", second.URL, "two").prints()
	u.tomo("chat", "-m", "hello").prints("Second.")
	u.tomo("model", "use", "home").prints()
	u.tomo("chat", "-m", "again").prints("First.")
	if a, b := first.Requests()[0].Authorization, second.Requests()[0].Authorization; a != "Bearer sk-planted" || b != "" {
		t.Errorf("the servers were sent %q and %q", a, b)
	}
	u.tomo("model", "list").prints("In use: one at", "home — ", "two at")
	u.tomo("model", "connect", "opnai").fails("neither an address nor a service")
	u.tomo("model", "proxy", "me:secret@proxy:1").fails("no password")

	u.tomo("plugin", "config", "guards", "depth", "99").fails("depth must be")
	u.tomo("plugin", "config", "guards", "depth", "2").prints()
	u.tomo("plugin", "config", "guards", "depth").prints("depth  2")
}

func TestCtrlCAtThePromptCancelsABackgroundTaskAndStays(t *testing.T) {
	u := newUser(t)
	u.model(rig.Follow(func(said string, results []string) rig.Reply {
		if said == "slow" {
			return rig.Stall()
		} else if said == "go" && len(results) == 0 {
			return rig.Call("delegate", `{"agent":"explore","goal":"slow","background":true}`)
		}
		return rig.Say("Carry on.")
	}))
	k := u.sitDown("chat")
	k.expect("", "> ")
	k.expect("go\r", "Carry on.", "> ")
	k.expect("\x03", "explore: stopped")
	k.expect("still there?\r", "Carry on.")
	u.tomo("history", "show").prints("was interrupted")
}
