package e2e

import (
	"path/filepath"
	"testing"

	"tomo/ui/rig"
)

func TestChatWindowKeepsADraftsAttachments(t *testing.T) {
	d := newDesk(t, true)
	d.write("tea.txt", "sencha\n")
	model := d.model(rig.Say("Green."))
	c := d.openChat()
	d.must(d.Drop(chatTitle, filepath.Join(d.home, "tea.txt")))
	c.shows("the chip appears", rig.Button)
	c.settle("attached")
	d.do("key", "ctrl+w")
	d.await("the window closes", func() bool {
		_, open := d.Window(chatTitle)
		return !open
	})
	c.reopen()
	c.say("What is this?")
	d.await("it is sent", func() bool { return len(model.Requests()) == 1 })
	contains(t, model.Requests()[0].Body, "sencha")
}
