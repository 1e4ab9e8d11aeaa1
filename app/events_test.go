package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tomo/app/lane"
	"tomo/app/loader"
	"tomo/app/settings"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

// listen is the source that says each of some events, with its payload.
func listen(names ...string) string {
	return fmt.Sprintf(`for _, name := range %#v { ctx.Events().On(name, func(e api.Event) { say(e.Name, map[string]any(e.Payload)) }) };`, names)
}

func TestTurnsEventsFireInOrderWithTheirPayloads(t *testing.T) {
	w := one(t, "tool", tool("x")+";"+listen("app.started", "app.closing", "chat.message.received", "chat.message.sent",
		"llm.request.started", "llm.request.finished", "llm.request.failed", "tool.started", "tool.finished", "tool.failed"))
	usage := pluginapi.Usage{Input: 9, Cached: 5, Output: 2}
	w.chat("hi", plugintest.Reply{Calls: []pluginapi.ToolCall{{Name: "x"}, {Name: "y"}}}, plugintest.Reply{Text: "[happy] Hello.", Usage: usage})
	w.Script(plugintest.Fail("down"))
	w.contains(fmt.Sprint(w.Submit("again")), "down")
	w.must(w.Close())
	w.equal(w.Seen().Bubbles, []string{
		"app.started map[character_id:tomo character_name:Tomo]",
		"chat.message.received map[character_id:tomo text:hi]",
		"llm.request.started map[model:scripted]",
		"llm.request.finished map[cached_tokens:0 input_tokens:0 model:scripted output_tokens:0]",
		"tool.started map[group:default name:x risk:low]",
		"tool.finished map[name:x]",
		`tool.failed map[error:there is no tool named "y" name:y]`,
		"llm.request.started map[model:scripted]",
		"llm.request.finished map[cached_tokens:5 input_tokens:9 model:scripted output_tokens:2]",
		"chat.message.sent map[character_id:tomo text:Hello.]",
		"chat.message.received map[character_id:tomo text:again]",
		"llm.request.started map[model:scripted]",
		"llm.request.failed map[error:down model:scripted]",
		"app.closing map[interrupted_reply:false]",
	})
	w.Host = nil
}

func TestSpeechEventsFireOnlyWhenThereIsSpeech(t *testing.T) {
	w := one(t, "voice", listen("tts.started", "tts.finished", "tts.failed")+
		`reg.Voice(api.Voice{Name: "hoarse", Speak: func(c context.Context, u api.Utterance) ([]byte, error) { return nil, errors.New("lost") }})`)
	w.chat("hi", plugintest.Say("[sad] Oh."))
	w.must(w.ChangeVoice(func(v *settings.Voice) { v.Name = "hoarse" }))
	w.chat("hi", plugintest.Say("One. Two."))
	w.must(w.SwitchSpeech(false))
	w.chat("hi")
	w.said(
		"tts.started map[character_id:tomo expression:sad text:Oh.]",
		"tts.finished map[character_id:tomo expression:sad text:Oh.]",
		"tts.failed map[character_id:tomo error:voice \"hoarse\": lost expression: text:One.]",
		"tts.failed map[character_id:tomo error:voice \"hoarse\": lost expression: text:Two.]",
	)
	w.equal(len(w.Seen().Warnings), 1)
}

func TestHooksRunAheadOfTheirEvents(t *testing.T) {
	w := one(t, "event.app, event.message, event.tts, event.character", `
		ctx.Events().On(api.EventChatMessageReceived, func(e api.Event) { say("event") })
		for _, hook := range []api.Hook{api.HookAppStart, api.HookUserMessage, api.HookAIMessage, api.HookTTSStart, api.HookTTSEnd, api.HookCharacterLoaded} {
			reg.Hook(hook, func(e api.Event) { say(e.Name + ":" + e.Payload.Text("text") + e.Payload.Text("previous_character_id")) })
		}`)
	w.chat("hi")
	w.must(w.Become("other"))
	said := strings.Join(w.Seen().Bubbles, " ")
	w.contains(said, "character.loaded: app.start: message.user:hi event ", "message.ai:OK.", "tts.start:OK.", "tts.end:OK.", "character.loaded:tomo")
}

func TestPluginThatStartsLateGetsTheOpeningEventsAlone(t *testing.T) {
	w := newWorld(t)
	w.add("early", "", `ctx.Events().On(api.EventAppStarted, func(e api.Event) { say("early") })`)
	w.writePlugin("plugins/late", "late", "", `ctx.Events().On(api.EventAppStarted, func(e api.Event) { say("late") })`)
	w.start()
	w.must(w.AllowPlugin(w.plugin("late")))
	w.said("early", "late")
}

func TestUserIsIdleAfterFiveMinutesAndThenReturns(t *testing.T) {
	w := one(t, "", listen("user.idle", "user.returned"))
	w.Advance(4 * time.Minute)
	w.chat("/help")
	w.Advance(4 * time.Minute)
	w.said()
	w.Advance(time.Hour - 4*time.Minute)
	w.PetClicked(1, 2)
	w.said("user.idle map[seconds:300]", "user.returned map[seconds:3600]")
}

func TestEachSubscriberGetsItsOwnCopy(t *testing.T) {
	w := one(t, "", `for i := 0; i < 2; i++ {
		ctx.Events().On("x", func(e api.Event) {
			list := e.Payload["list"].([]any)
			say(list[0], e.Payload["extra"])
			list[0] = "changed"
			e.Payload["extra"] = true
		})
	}`)
	w.Emit("x", pluginapi.Values{"list": []any{"first"}})
	w.said("first <nil>", "first <nil>")
}

func TestHandlerCanSubscribeUnsubscribeAndPublish(t *testing.T) {
	w := newWorld(t)
	w.add("p", "", `
		var off func()
		off = ctx.Events().On("x", func(e api.Event) {
			off()
			ctx.Events().On("q.pong", func(e api.Event) { say("pong", e.Payload.Int("n")) })
			ctx.Events().Publish("ping", api.Values{"n": 1})
		})`)
	w.add("q", "", `ctx.Events().On("p.ping", func(e api.Event) { ctx.Events().Publish("q.pong", api.Values{"n": e.Payload.Int("n") + 1}) })`)
	w.start()
	w.Publish("x", nil)
	w.Emit("x", nil)
	w.said("pong 2")
}

func TestPluginCannotPassForTheHostOrPublishAnything(t *testing.T) {
	w := newWorld(t)
	w.add("app", "", `say(ctx.Events().Publish("closing", nil))`)
	w.add("p", "", `say(ctx.Events().Publish("x", api.Values{"f": make(chan int)}), ctx.Events().Publish("x", api.Values{"s": strings.Repeat("x", 70000)}))`)
	w.start()
	w.contains(fmt.Sprint(w.Seen().Bubbles), "pass for Tomo's", "as JSON", "the limit is 64000")
}

func TestHungHandlerDelaysNobodyAndItsQueueIsCapped(t *testing.T) {
	w := newWorld(t)
	w.add("hung", "", `ctx.Events().On("x", func(e api.Event) { ctx.SetInput("hanging"); time.Sleep(4 * time.Second) })`)
	w.add("well", "tool", `heard := 0; ctx.Events().On("x", func(e api.Event) { heard++ })
		reg.Tool(api.Tool{Name: "heard", Risk: api.RiskLow, Handler: func() int { return heard }})`)
	w.start()
	for w.Publish("x", nil); w.Seen().Input == ""; {
		time.Sleep(time.Millisecond)
	}
	for i := range lane.QueueCap + 10 {
		w.Publish("x", nil)
		heard, err := w.App.CallTool(t.Context(), "heard", "")
		if heard != fmt.Sprint(i+2) {
			t.Fatalf("after %d events the other plugin has heard %s, %v", i+2, heard, err)
		}
	}
	w.equal(w.plugin("hung").Stats, lane.Stats{Calls: 1, Spent: w.plugin("hung").Stats.Spent, Dropped: 10})
	w.wantState("hung", loader.Running)
}

func TestPluginIsCalledOneAtATime(t *testing.T) {
	w := one(t, "tool, command, context_provider", `
		counts := map[string]int{}
		ctx.Events().On("x", func(e api.Event) { counts["all"]++ })
		ctx.Every(time.Second, func() { counts["ticks"]++ })
		reg.Command(api.Command{Name: "c", Run: func(args string) (string, error) { counts["all"]++; return "", nil }})
		reg.Tool(api.Tool{Name: "t", Risk: api.RiskLow, Handler: func() int {
			ctx.Go(func(c context.Context) error { return nil }, func(err error) { counts["all"]++ })
			return counts["all"]
		}})`)
	done := make(chan bool)
	for _, work := range []func(){
		func() { w.Publish("x", nil) },
		func() { _, _ = w.App.Submit(t.Context(), "/c") },
		func() { _, _ = w.App.CallTool(t.Context(), "t", "") },
		func() { w.Clock.Advance(time.Second, func() {}) },
	} {
		go func() {
			for range 200 {
				work()
			}
			done <- true
		}()
	}
	for range 4 {
		<-done
	}
	w.Settle()
	w.equal(fmt.Sprint(w.CallTool("t", "")), "600<nil>")
}
