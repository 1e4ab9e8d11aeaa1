package app_test

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"strings"
	"testing"
	"time"

	"tomo/app"
	"tomo/app/loader"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

// choosing starts a world, at 09:00, in which the user has set these for a plugin.
func choosing(t *testing.T, plugin, config string, replies ...string) *world {
	w := newWorld(t)
	w.write("plugin-config/"+plugin+".yaml", config)
	w.start()
	w.willSay(replies...)
	return w
}

func (w *world) willSay(replies ...string) {
	for _, reply := range replies {
		w.Script(plugintest.Say(reply))
	}
}

// after moves the clock on, and asserts how many requests there have been since the start.
func (w *world) after(d time.Duration, requests int) {
	w.Helper()
	w.Advance(d)
	w.equal(len(w.Seen().Requests), requests)
}

func (w *world) showScreen(white int) {
	picture := image.NewRGBA(image.Rect(0, 0, 640, 360))
	draw.Draw(picture, image.Rect(0, 0, white, 360), image.White, image.Point{}, draw.Src)
	w.SetScreen(pluginapi.Capture{Image: picture})
}

func (w *world) wantSigns(captures int, watching bool) {
	w.Helper()
	w.Settle()
	gotCaptures, gotWatching := w.Signs()
	w.equal([]any{gotCaptures, gotWatching}, []any{captures, watching})
}

func TestNothingSpeaksUpOrLooksUntilChosen(t *testing.T) {
	w := choosing(t, "screen", "")
	w.after(48*time.Hour, 0)
	w.Touch()
	w.after(time.Hour, 0)
	w.wantSigns(0, false)
	next := func() pluginapi.ModelRequest {
		req, _, err := w.NextRequest(t.Context())
		w.must(err)
		return req.ForModel()
	}
	with := next()
	w.must(w.EnablePlugin(w.plugin("screen"), false))
	w.must(w.EnablePlugin(w.plugin("checkin"), false))
	w.equal(with, next())
}

func TestGreetingsComeAtTheStartAndAfterTimeAway(t *testing.T) {
	w := choosing(t, "checkin", "{greet_start: true, greet_return: true}", "Good morning!", "Welcome back!")
	w.after(5*time.Second, 1)
	w.after(10*time.Minute, 1)
	w.Touch()
	w.after(3*time.Hour, 1)
	w.Touch()
	w.Settle()
	w.after(5*time.Second, 2)
	w.contains(w.lastMessage(), "back after 3 hours")
	w.equal(w.Seen().Replies, []string{"Good morning!", "Welcome back!"})
	w.equal(w.Seen().Speech, w.Seen().Replies)
}

func TestGreetingGivesWayToAUserWhoIsWriting(t *testing.T) {
	w := choosing(t, "checkin", "greet_start: true")
	w.Drafting("hel")
	w.after(30*time.Second, 0)
	w.chat("hello")
	w.after(time.Hour, 1)
}

func TestCheckInsBackOffUntilAnswered(t *testing.T) {
	w := choosing(t, "checkin", "{check_in: true, silence_minutes: 10}", "One?", "Two?", "Three?", "Four?")
	for i, wait := range []time.Duration{10, 20, 40, 80} {
		w.after((wait-1)*time.Minute, i)
		w.after(time.Minute, i+1)
	}
	w.chat("Here I am.")
	w.willSay("Five?")
	w.after(10*time.Minute, 6)
}

func TestCheckInWaitsOutTheQuietHours(t *testing.T) {
	w := choosing(t, "checkin", "{check_in: true, silence_minutes: 840}", "Morning?") // due at 23:00
	w.after(22*time.Hour+59*time.Minute, 0)
	w.after(time.Minute, 1)
}

func TestDailyCapSurvivesARestartAndEndsWithTheDay(t *testing.T) {
	w := choosing(t, "checkin", "{greet_start: true, daily_cap: 1}", "Hello!")
	w.after(time.Minute, 1)
	w.start()
	w.after(time.Minute, 0)
	w.setup.Now = w.Clock.Now().Add(24 * time.Hour)
	w.start()
	w.after(time.Minute, 1)
}

func TestStartingToWriteWithdrawsARemarkUnseen(t *testing.T) {
	w := newWorld(t)
	w.write("plugin-config/checkin.yaml", "greet_start: true")
	w.parts.Model = func(ctx context.Context, _ pluginapi.ModelRequest) (pluginapi.ModelReply, error) {
		w.Drafting("h")
		<-ctx.Done()
		return pluginapi.ModelReply{}, ctx.Err()
	}
	w.start()
	w.after(time.Minute, 1)
	state, err := w.History(0)
	w.must(err)
	w.equal(fmt.Sprint(state.Entries, w.Seen().Replies, w.Seen().Warnings), "[] [] []")
}

func TestLookingAsksEveryTimeInEveryMode(t *testing.T) {
	w := newWorld(t)
	w.write("plugin-config/screen.yaml", "on_request: true")
	answers := []chat.Answer{chat.Always, chat.Deny}
	w.parts.Approve = func(_ context.Context, a chat.Approval) (answer chat.Answer) {
		if answer, answers = answers[0], answers[1:]; a.Grant != nil {
			t.Error("Always is on offer")
		}
		return answer
	}
	w.start()
	w.must(w.SetMode(chat.ModeBypass))
	look := plugintest.Call("look_at_screen", "{}")
	w.chat("What is this?", look, plugintest.Say("A desktop."))
	w.chat("And now?", look, plugintest.Say("I may not."))
	w.contains(w.lastMessage(), "did not allow")
	w.wantSigns(1, false)
}

func TestScheduleSkipsAnUnchangedScreenAndLetsTheModelPass(t *testing.T) {
	w := choosing(t, "screen", "{scheduled: true, daily_cap: 3}", "[pass]", "That is bright!", "[pass]")
	w.wantSigns(0, true)
	w.after(45*time.Minute, 1)
	w.wantSigns(3, true)
	w.equal(len(w.Seen().Replies)+len(w.Seen().Speech), 0)
	for i, requests := range []int{2, 3, 3} {
		w.showScreen(100 * (i + 1))
		w.after(15*time.Minute, requests)
	}
	w.equal(w.Seen().Replies, []string{"That is bright!"})
	w.wantSigns(5, true) // none is taken past the cap
	w.must(w.EnablePlugin(w.plugin("screen"), false))
	w.wantSigns(5, false)
}

func TestSwitchingTheScheduleOffTakesEffectAtOnce(t *testing.T) {
	w := choosing(t, "screen", "scheduled: true")
	w.must(w.ConfigurePlugin("screen", "scheduled", "false"))
	w.wantSigns(0, false)
	w.after(time.Hour, 0)
	w.must(w.ConfigurePlugin("screen", "scheduled", "true"))
	w.wantSigns(0, true)
	w.write("plugin-config/screen.yaml", "# as another process leaves it\n")
	w.after(time.Hour, 0)
	w.wantSigns(0, false)
}

func TestFailingLooksAreToldOnce(t *testing.T) {
	w := choosing(t, "screen", "scheduled: true")
	w.after(45*time.Minute, 3)
	w.equal(len(w.Seen().Bubbles), 1)
	w.contains(w.Seen().Bubbles[0], "could not look at your screen")
}

func TestCaptureNeedsItsPermission(t *testing.T) {
	const body = `ctx.Events().On(api.EventAppStarted, func(api.Event) {
		capture, err := ctx.CaptureScreen(context.Background())
		_, watchErr := ctx.WatchScreen()
		say(capture.Image != nil, errors.Is(err, api.ErrNotPermitted), errors.Is(watchErr, api.ErrNotPermitted))
	})`
	w := newWorld(t)
	w.add("a", "", body)
	w.start()
	w.said("false true true")
	w.wantSigns(0, false)
	w.add("a", "screen", body)
	w.setup.Dirs = w.setup.Dirs[:1]
	w.start()
	w.wantState("a", loader.Running)
	w.said("true false false")
	w.wantSigns(1, true)
}

func TestTextThatCannotFitTheModelIsRefusedUnsaved(t *testing.T) {
	w := newWorld(t)
	w.write("settings.yaml", "model: {window: 4000}")
	w.write("long.txt", strings.Repeat("word ", 4000))
	w.start()
	file, err := app.ReadAttachment(w.home + "/long.txt")
	w.must(err)
	if _, err = w.App.Submit(t.Context(), "Read this.", file); err == nil || !strings.Contains(err.Error(), "holds 4000") {
		t.Errorf("got %v", err)
	}
	w.after(0, 0)
}

func TestAttachTakesAPathAsATerminalDropsIt(t *testing.T) {
	w := choosing(t, "screen", "")
	w.write("my notes.txt", "milk")
	for _, line := range []string{`/attach "my notes.txt"`, `/Attach 'my notes.txt' `, `/attach my notes.txt`} {
		path, ok := app.AttachRequest(line)
		w.equal([]any{path, ok}, []any{"my notes.txt", true})
	}
	offered := w.Complete(t.Context(), "/attach "+w.home+"/my")
	w.equal(len(offered), 1)
	w.chat(offered[0].Line, plugintest.Say("A list."))
	w.contains(w.lastMessage(), "milk")
}

func TestInterpretedPluginRemarksOnACaptureButNeverDuringAReply(t *testing.T) {
	w := one(t, "screen, model, tool", `remark := func(c context.Context) string {
		capture, _ := ctx.CaptureScreen(c)
		spoke, err := ctx.Remark(c, api.Remark{Reason: "Look.", Picture: capture.Image})
		return fmt.Sprint(spoke, errors.Is(err, api.ErrUnavailable))
	}
	reg.Tool(api.Tool{Name: "remark", Risk: api.RiskLow, Handler: remark})`)
	w.chat("Go on.", plugintest.Call("remark", "{}"), plugintest.Say("Done."))
	w.contains(w.lastMessage(), "false true")
	w.willSay("So dark!")
	result, err := w.CallTool("remark", "{}")
	w.must(err)
	w.equal(result, "true false")
	w.equal(w.Seen().Replies, []string{"Done.", "So dark!"})
}
