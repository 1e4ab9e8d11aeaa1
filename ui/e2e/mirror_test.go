package e2e

import (
	"net/http"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestReplyToTheChatWindowComesToTheBubbleOnceItIsWhole(t *testing.T) {
	d := newDesk(t, true)
	finish := make(chan struct{})
	d.model(func(w http.ResponseWriter, r *http.Request) {
		rig.Cut(strings.Repeat("A line of it.\n\n", 4), "```sh\nbrew\n```")(w, r)
		select {
		case <-finish:
			rig.Say()(w, r)
		case <-r.Context().Done():
		}
	})
	c := d.openChat()
	d.do("getactivewindow", "windowmove", "--", -100, 0) // off the bubble
	c.say("Tell me.")
	c.shows("the reply's code is drawn in the chat window", rig.Button)
	tall := func() bool { return d.panel(1).Dy() > 100 }
	if d.bubble(); tall() {
		t.Error("the reply grew in the bubble too")
	}
	close(finish)
	d.await("the bubble has the reply", tall)
}
