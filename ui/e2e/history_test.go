package e2e

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestHistoryCommands(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("Noted."))
	u.tomo("chat", "-m", "明天的天气怎么样").prints()
	u.tomo("chat", "--new", "-m", "my password is xyzzyplugh").prints()
	u.tomo("history", "list").prints("明天的天气", "my password")
	lacks(t, u.tomo("history", "search", "天气").prints("明天的天气怎么样").stdout, "password")
	u.tomo("history", "export", "1").prints("**You:**\n\n明天")
	if out := u.tomo("history", "export", "--json").prints("xyzzyplugh").stdout; !json.Valid([]byte(out)) {
		t.Errorf("not JSON: %s", out)
	}
	u.tomo("history", "delete", "2").prints()
	u.assertPrivate("xyzzyplugh")
	u.tomo("history", "show", "2").fails("no such conversation")
	u.tomo("history", "delete", "two").fails("not a conversation's ID")
	u.tomo("chat", "-m", "/edit 后天呢").prints("Noted.")
	lacks(t, model.Requests()[2].Body, "明天")
	u.tomo("history", "verify").prints("2 requests", "Conversation 2 has been erased")

	db := u.database()
	_, err := db.Exec("UPDATE bodies SET data = replace(data, 'Noted', 'Never')")
	u.must(errors.Join(err, db.Close()))
	u.tomo("history", "verify").fails("conversation 1")
}

func TestWindowShowsAWritesDiffAndRevokesAGrant(t *testing.T) {
	d := newDesk(t, true)
	d.write("work/notes.txt", "milk\neggs\nbread\n")
	d.user.tomo("agent", "folder", "add", "work").prints()
	d.model(rig.Call("edit_file", `{"path":"notes.txt","old":"eggs","new":"tea"}`), rig.Say("Changed."))
	d.open()
	d.send("swap the eggs for tea")
	d.awaitHistory("Waiting for your approval")
	d.await("the card appears", func() bool { return d.sees(rig.Primary) })
	d.snap("diff")
	d.press("Tomo", rig.Button, 1)
	d.awaitHistory("Changed.")
	contains(t, d.read("work/notes.txt")+d.read(settingsFile), "tea", "edit_file")

	d.settings("Agent")
	d.press("Tomo settings", rig.Button, 2)
	d.await("the grant goes", func() bool { return !strings.Contains(d.read(settingsFile), "edit_file") })
	d.snap("revoked")
}
