package e2e

import (
	"image"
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
	d.dismiss(chatTitle)
	c.reopen()
	c.say("What is this?")
	d.await("it is sent", func() bool { return len(model.Requests()) == 1 })
	contains(t, model.Requests()[0].Body, "sencha")
}

func TestChosenFileGoesToTheWindowThatAskedLast(t *testing.T) {
	const chooser = "Attach a picture or a text file"
	d := newDesk(t, true)
	model := d.model(rig.Say("Noted."))
	d.write("a list.txt", "oat milk")
	listed := func() {
		d.await("the files are listed", func() bool { return rig.Count(d.Capture(d.window(chooser)), rig.Ink) > 1000 })
		d.still(func() image.Rectangle { return d.window(chooser) })
	}
	d.open()
	d.send("/attach")
	listed()
	c := chatter{d}
	c.reopen()
	c.say("/attach")
	c.settle("asked")
	listed()
	d.do("key", "Down", "Return", "Return")
	d.await("the chooser closes", func() bool {
		_, open := d.Window(chooser)
		return !open
	})
	c.settle("attached")
	d.click(image.Pt(rig.Middle(c.area()).X, c.area().Max.Y-48)) // its composer
	c.say("Buy these.")
	d.await("it is sent", func() bool { return len(model.Requests()) == 1 })
	contains(t, model.Requests()[0].Body, "oat milk")
}
