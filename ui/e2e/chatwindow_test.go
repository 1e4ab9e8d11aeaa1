package e2e

import (
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tomo/assets"
	"tomo/ui/rig"
)

const chatTitle = "Tomo chat"

const teaReply = "## Green tea\n\nBrew it **cool**, and _never_ boil `sencha`. See [the guide](https://example.com/tea) or ![a photo](IMAGE).\n\n" +
	"1. Warm the pot\n2. Pour\n   - slowly\n\n> OK 水温**很重要：**太烫的话，茶就会发苦。「ぬるめのお湯で、ゆっくり淹れてください」と店の人は言いました。Temperature 比时间更要紧。\n\n" +
	"| Tea | Water | Minutes |\n|---|---|--:|\n| Sencha | 70 °C | 1 |\n| 龙井 | 80 °C | 2.5 |\n\n```sh\nbrew --gently\n```"

// A chatter is a user at the chat window.
type chatter struct{ *desk }

func (d *desk) openChat() chatter {
	d.Helper()
	d.open()
	c := chatter{d}
	c.reopen()
	return c
}

func (c chatter) reopen() {
	c.Helper()
	c.focusInput()
	c.do("key", "ctrl+l")
	c.shows("the composer is drawn", rig.Panel)
	c.settle("opened")
}

// area is the window without its sidebar, or the corner that the pet may cover.
func (c chatter) area() image.Rectangle {
	area := c.window(chatTitle)
	area.Min.X += 250
	area.Max.X -= 200
	return area
}

func (c chatter) settle(name string) *image.RGBA {
	c.Helper()
	defer c.snap(name)
	return c.still(c.area)
}

func (c chatter) say(text string) {
	c.Helper()
	c.do("type", text)
	c.do("key", "Return")
}

func (c chatter) shows(what string, color rig.Color) {
	c.Helper()
	c.await(what, func() bool { return rig.Count(c.Capture(c.area()), color) > 0 })
}

func think(thought string, then rig.Reply) rig.Reply {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"reasoning_content\":%q}}]}\n\n", thought)
		then(w, r)
	}
}

func TestChatWindowStreamsMarkdownIsInterruptedAndCopiesCode(t *testing.T) {
	images := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("an image was fetched") }))
	defer images.Close()
	d := newDesk(t, true)
	d.write("work/tea.txt", "sencha\nlongjing\n")
	d.write("cup.png", string(assets.Icon()))
	d.user.tomo("agent", "folder", "add", "work").prints()
	reply := strings.ReplaceAll(teaReply, "IMAGE", images.URL)
	model := d.model(rig.Call("read_file", `{"path":"tea.txt"}`), think("They want tea.", rig.Stall(strings.SplitAfter(reply, " ")...)), rig.Say("Very well."))
	c := d.openChat()
	d.must(d.Drop(chatTitle, filepath.Join(d.home, "cup.png"), filepath.Join(d.home, "work/tea.txt")))
	c.shows("the chips appear", rig.Button)
	c.settle("attached")
	c.say("How do I brew these?")
	d.await("the reply begins", func() bool { return len(model.Requests()) == 2 })
	contains(t, model.Requests()[0].Body, "image/png", "longjing")
	c.shows("its table is drawn before it has ended", rig.Button)
	atEnd := c.settle("streaming")

	d.do("key", "Prior")
	d.await("it scrolls back", func() bool { return string(d.Capture(c.area()).Pix) != string(atEnd.Pix) })
	c.settle("scrolled")
	d.do("key", "ctrl+End")
	c.settle("returned")
	// Back past the paper clip to the reply, whose last spot is its code.
	d.do("key", "shift+Tab", "shift+Tab", "Left", "Return")
	c.settle("copied")
	d.do("type", "run ")
	d.do("key", "ctrl+v", "Return")
	d.awaitHistory("You: run brew --gently\nTomo: Very well.")
	d.user.tomo("history", "show").prints("(attached: cup.png, tea.txt)", "Tomo (unfinished): ## Green tea")
	c.settle("interrupted")
}

func TestChatWindowSearchesEditsRetriesExportsAndDeletesByKeyboard(t *testing.T) {
	d := newDesk(t, true)
	model := d.model(rig.Follow(func(said string, _ []string) rig.Reply {
		if said == "break" {
			return rig.Refuse(http.StatusBadRequest, "the kettle is cold")
		}
		return rig.Say("Heard " + said + ".")
	}))
	d.pipe("about xyzzyplugh\n"+strings.Repeat("more\n", 70), "chat").prints()
	d.user.tomo("chat", "--new", "-m", "about dogs").prints()
	c := d.openChat()
	d.do("key", "ctrl+f", "type", "heard xyzzy")
	d.still(func() image.Rectangle { return d.window(chatTitle) })
	d.do("key", "Return")
	c.settle("found")
	d.do("key", "Escape", "ctrl+End")
	c.settle("at-end")
	d.do("key", "Up", "ctrl+a", "type", "about owls")
	c.settle("editing")
	d.do("key", "Return")
	d.awaitHistory("You: more\nTomo: Heard more.\nYou: about owls\nTomo: Heard about owls.")
	c.settle("edited")

	d.do("key", "ctrl+r")
	d.awaitHistory("Tomo (replaced): Heard about owls.\nTomo: Heard about owls.")
	c.say("break")
	c.shows("the error appears", rig.Danger)
	c.settle("failed")
	if n := len(model.Requests()); n != 75 {
		t.Errorf("the model was asked %d times", n)
	}

	d.do("key", "ctrl+shift+k")
	c.settle("verified")
	d.do("key", "ctrl+e")
	d.press(chatTitle, rig.Primary, 0)
	d.await("the file is written", func() bool { return strings.Contains(d.read("conversation-1.md"), "Heard about owls.") })
	if info, err := os.Stat(filepath.Join(d.home, "conversation-1.md")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the export is %v, %v", info, err)
	}
	d.do("key", "ctrl+shift+d")
	c.settle("deleting")
	d.do("key", "Tab", "space")
	d.awaitHistory("about dogs")
	c.settle("deleted")
	d.user.tomo("history", "show", "1").fails("no such conversation")
}

func TestChatWindowOpensADelegatedTaskAndKeepsADraft(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Call("delegate", `{"agent":"explore","goal":"find the kettle"}`), rig.Say("It is on the stove."), rig.Say("Found it."))
	d.user.tomo("chat", "-m", "where is it", "--yes").prints("Found it.")
	c := d.openChat()
	hasComposer := func() bool {
		foot := c.area()
		foot.Min.Y = foot.Max.Y - 80
		return rig.Count(d.Capture(foot), rig.Panel) > 0
	}
	d.do("type", "put it")
	// Back past the paper clip, and the reply with its two buttons.
	d.do("key", "--repeat", 5, "shift+Tab")
	d.do("key", "Return")
	d.await("the task is shown, which cannot be written in", func() bool { return !hasComposer() })
	c.settle("task")
	d.do("key", "Return")
	d.await("the conversation is back", hasComposer)

	d.dismiss(chatTitle)
	c.reopen()
	c.say(" on")
	d.awaitHistory("You: put it on")
}

func TestChatWindowKeepsUpWithPiecesThatOutrunItsFrames(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Stall(append(slices.Repeat([]string{"la ", "la\n\n"}, 2000), "| The | end |\n|---|---|\n| a | b |\n")...))
	c := d.openChat()
	c.say("sing")
	c.shows("the table at the end is drawn", rig.Button)
}
