package e2e

import (
	"encoding/json"
	"errors"
	"image"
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

func TestWindowSearchesContinuesEditsVerifiesExportsAndDeletes(t *testing.T) {
	const title = "Tomo conversations"
	d := newDesk(t, true)
	d.model(rig.Follow(func(said string, _ []string) rig.Reply { return rig.Say("Heard " + said + ".") }))
	d.user.tomo("chat", "-m", "about xyzzyplugh").prints()
	d.user.tomo("chat", "--new", "-m", "about dogs").prints()
	d.open()
	d.focusInput()
	d.do("key", "ctrl+l")
	at := func(x, y int) image.Point { return d.window(title).Min.Add(image.Pt(x, y)) }
	settle := func(name string) {
		d.still(func() image.Rectangle { return d.window(title).Inset(45) })
		d.snap(name)
	}
	settle("opened")
	d.click(at(100, 20))
	d.do("type", "xyzzy")
	settle("typed")
	d.click(at(100, 70))
	settle("found")
	d.press(title, rig.Primary, 0)
	settle("continued")

	d.click(at(830, 22))
	settle("editing")
	d.do("key", "ctrl+a", "type", "about owls")
	d.press(title, rig.Primary, 0)
	d.awaitHistory("You: about owls\nTomo: Heard about owls.")
	lacks(t, d.user.tomo("history", "show", "1").prints("owls").stdout, "xyzzy")

	d.press(title, rig.Button, 1)
	settle("verified")
	d.click(at(430, 340))
	d.press(title, rig.Button, 3)
	settle("exporting")
	d.press(title, rig.Primary, 0)
	d.await("the file is written", func() bool { return strings.Contains(d.read("conversation-1.md"), "Heard about owls.") })

	d.press(title, rig.Button, 5)
	settle("deleting")
	d.press(title, rig.Primary, 0)
	d.awaitHistory("about dogs")
	settle("deleted")
	d.user.tomo("history", "show", "1").fails("no such conversation")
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
