package app_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"tomo/app"
	"tomo/app/duty"
	"tomo/app/settings"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func TestServicesWorkFromInitAndFromAnyGoroutine(t *testing.T) {
	w := newWorld(t)
	w.add("p", "", `
		ctx.ShowBubble("[happy] From Init.")
		ctx.Speak("Aloud. And more.", false)
		done := make(chan bool)
		go func() { ctx.SetInput("From a goroutine."); done <- true }()
		<-done`)
	w.start()
	w.said("From Init.")
	w.equal(w.Seen().Speech, []string{"Aloud.", "And more."})
	w.equal(w.Seen().Input, "From a goroutine.")
}

func TestInterruptDropsTheSpeechThatIsWaiting(t *testing.T) {
	w := newWorld(t)
	w.add("p", "voice", `reg.Voice(api.Voice{Name: "slow", Speak: func(c context.Context, u api.Utterance) ([]byte, error) {
		if say(u.Text); u.Text == "First." {
			ctx.Speak("Urgent.", true)
			<-c.Done()
		}
		return nil, nil
	}})
	ctx.Events().On("go", func(e api.Event) { ctx.Speak("First. Second. Third.", false) })`)
	w.start()
	w.must(w.ChangeVoice(func(v *settings.Voice) { v.Name = "slow" }))
	w.Emit("go", nil)
	w.said("First.", "Urgent.")
}

func TestOfferedTextNeverReplacesWhatTheUserTyped(t *testing.T) {
	for _, c := range [][4]string{
		{"", "", "new", "new"},
		{"old", "old", "new", "new"},
		{"mine", "", "new", "mine new"},
		{"mine old", "old", "new", "mine new"},
		{"old, edited", "old", "new", "old, edited new"},
		{"mine old", "old", "", "mine"},
	} {
		if got := app.Offer(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("Offer%q = %q", c[:3], got)
		}
	}
}

const asker = `ctx.Events().On("ask", func(e api.Event) { say(ctx.RequestReply("it is late")) });`

func TestPassiveReplyIsRateLimitedAndRunsOnlyLowRiskTools(t *testing.T) {
	w := one(t, "tool, context_provider", asker+provider(`ID: "c"`, `return "source " + string(r.Source), nil`)+
		`reg.Tool(api.Tool{Name: "risky", Handler: func() { say("ran") }})`)
	w.Script(plugintest.Call("risky", "{}"), plugintest.Say("Go to bed."), plugintest.Say("Really."))
	w.Emit("ask", nil)
	w.contains(w.Seen().Requests[0].Messages[0].Text, "it is late", "source plugin")
	w.contains(w.lastMessage(), "only low-risk tools")
	w.Emit("ask", nil)
	w.Advance(time.Minute)
	w.Emit("ask", nil)
	w.said("<nil>", pluginapi.ErrTooSoon.Error(), "<nil>")
	w.equal(w.Seen().Replies, []string{"Go to bed.", "Really."})
}

func TestPassiveReplyWaitsForTheUsersTurn(t *testing.T) {
	w := one(t, "tool", `reg.Tool(api.Tool{Name: "x", Risk: api.RiskLow, Handler: func() error {
		defer time.Sleep(50 * time.Millisecond)
		return ctx.RequestReply("meanwhile")
	}})`)
	w.chat("hi", plugintest.Call("x", "{}"), plugintest.Say("Yours."), plugintest.Say("Mine."))
	w.equal(w.Seen().Replies, []string{"Yours.", "Mine."})
}

func TestPassiveReplyLeavesTheUsersRetry(t *testing.T) {
	w := one(t, "tool", asker+`reg.Tool(api.Tool{Name: "x", Risk: api.RiskLow, Handler: func() error { return ctx.RequestReply("meanwhile") }})`)
	w.Script(plugintest.Call("x", "{}")) // the script runs out, which fails the turn
	if _, err := w.Submit("hi"); err == nil {
		t.Fatal("the turn did not fail")
	}
	w.Settle()
	w.Emit("ask", nil)
	w.said(pluginapi.ErrUnavailable.Error())
	w.Script(plugintest.Say("Yours."))
	w.must(w.Retry(t.Context()))
	w.lacks(w.lastMessage(), "meanwhile")
}

func TestUsersMessageEndsAPassiveReply(t *testing.T) {
	w := one(t, "tool", asker+`reg.Tool(api.Tool{Name: "wait", Risk: api.RiskLow, Handler: func(c context.Context) error {
		ctx.SetInput("waiting")
		<-c.Done()
		return c.Err()
	}})`)
	w.Script(plugintest.Call("wait", "{}"))
	for w.Publish("ask", nil); w.Seen().Input == ""; {
		time.Sleep(time.Millisecond)
	}
	w.equal(w.chat("hi", plugintest.Say("Yours.")), "Yours.")
	w.equal(w.Seen().Replies, []string{"Yours."})
}

func TestTimersFireOnTheClockAndEndWithThePlugin(t *testing.T) {
	w := one(t, "", `
		at := func(what string) func() { return func() { say(what, ctx.Now().Format("04:05")) } }
		stop := ctx.Every(time.Minute, at("tick"))
		ctx.After(90*time.Second, at("once"))
		ctx.After(150*time.Second, func() { stop(); ctx.After(time.Second, at("nested")) })
		ctx.After(time.Second, at("never"))()
		ctx.After(time.Hour, at("too late"))`)
	w.Advance(10 * time.Minute)
	w.must(w.EnablePlugin(w.plugin("p"), false))
	w.Advance(2 * time.Hour)
	w.said("tick 01:00", "once 01:30", "tick 02:00", "nested 02:31")
}

func TestTimersRunInTheDesktopAndThenInOneTerminal(t *testing.T) {
	dir := t.TempDir()
	first, second, desktop := duty.New(dir), duty.New(dir), duty.New(dir)
	check := func(want string) {
		t.Helper()
		if got := fmt.Sprint(first.OnDuty(), second.OnDuty()); got != want {
			t.Errorf("the terminals' duty is %s, want %s", got, want)
		}
	}
	check("true false")
	if err := desktop.ClaimDesktop(func() {}); err != nil || !desktop.OnDuty() {
		t.Fatal(err)
	}
	check("false false")
	_, _ = desktop.Close(), first.Close()
	check("false true")
	_ = second.Close()
}

func TestGoRunsBesideOtherCallsAndReportsInTurn(t *testing.T) {
	w := one(t, "tool", `
		release := make(chan bool)
		reg.Tool(api.Tool{Name: "begin", Risk: api.RiskLow, Handler: func() {
			ctx.Go(func(c context.Context) error { <-release; panic("boom") }, func(err error) { say(err) })
		}})
		reg.Tool(api.Tool{Name: "release", Risk: api.RiskLow, Handler: func() { say("not held up"); release <- true }})`)
	for _, name := range []string{"begin", "release"} {
		_, err := w.App.CallTool(context.Background(), name, "")
		w.must(err)
	}
	w.Settle()
	w.contains(strings.Join(w.Seen().Bubbles, "|"), "not held up|background work: ", "boom")
}

func TestFloodOfServiceCallsAndLogLinesIsBounded(t *testing.T) {
	w := one(t, "", `for i := 0; i < 5000; i++ { ctx.ShowBubble("x"); fmt.Println("y") }`)
	if seen := w.Seen(); len(seen.Bubbles) != 200 || len(seen.Log) > 200 {
		t.Errorf("%d bubbles and %d lines", len(seen.Bubbles), len(seen.Log))
	}
}
