package app_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tomo/app"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

// jobs is a reply that delegates each goal to an agent.
func jobs(agent string, goals ...string) plugintest.Reply {
	var list []string
	for _, goal := range goals {
		list = append(list, "delegate", fmt.Sprintf(`{"agent":%q,"goal":%q}`, agent, goal))
	}
	return calls(list...)
}

func numbered(n int) (goals []string) {
	for i := range n {
		goals = append(goals, fmt.Sprint("job ", i))
	}
	return goals
}

func (w *world) logs() int {
	tasks, err := w.Tasks()
	w.must(err)
	return len(tasks)
}

func TestChildSeesOnlyItsPromptAndGoalAndItsAnswerIsTheResult(t *testing.T) {
	w := one(t, "observer", `reg.Observer(api.Observer{Name: "o", Observe: func(r api.Record) { if r.Kind == "turn_ended" { say(r.Task.Agent, r.Task.Depth, r.Task.Parent) } }})`)
	w.chat("a private remark", jobs("general-purpose", "count the stars"), plugintest.Say("Many."), plugintest.Say("Done."))
	child := w.Seen().Requests[1]
	w.contains(child.System, "Carry the job through")
	w.lacks(fmt.Sprint(child), "private remark", w.Character().Persona[:30], "delegate")
	w.equal(withoutContext(child.Messages[0].Text), "count the stars")
	w.equal(w.results(), []string{"c0: Many."})
	w.said("general-purpose 1 1", "main 0 0")

	own := w.state(w.state(0).Entries[2].Child)
	w.equal([]any{own.Identity.Name, own.Reply()}, []any{"general-purpose", "Many."})
	w.verified()
}

func TestFanOutRunsOnABoundedPoolAndWakesOnceWithResultsInCallOrder(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", tool("between"))
	w.parts.Options = func(o *app.Options) { o.Host.Concurrency = 3 }
	var running, most, wakes atomic.Int32
	w.converse(func(_ context.Context, first string, last pluginapi.Message) plugintest.Reply {
		switch {
		case last.Text == "go":
			reply := jobs("explore", numbered(6)...)
			reply.Calls = slices.Insert(reply.Calls, 1, pluginapi.ToolCall{ID: "t", Name: "between"})
			return reply
		case first == "go":
			wakes.Add(1)
			return plugintest.Say("Done.")
		}
		defer running.Add(-1)
		if running.Add(1) > 3 {
			most.Store(99)
		}
		for start := time.Now(); most.Load() == 0 && time.Since(start) < 10*time.Second; time.Sleep(time.Millisecond) {
			if running.Load() == 3 {
				most.CompareAndSwap(0, 3)
			}
		}
		time.Sleep(time.Duration('6'-first[len(first)-1]) * 3 * time.Millisecond)
		return plugintest.Say("did " + first)
	})
	w.start()
	w.chat("go")
	w.equal(w.results(), []string{"c0: did job 0", "t: between", "c1: did job 1", "c2: did job 2", "c3: did job 3", "c4: did job 4", "c5: did job 5"})
	w.equal([]int32{most.Load(), wakes.Load()}, []int32{3, 1})
	w.verified()
}

func TestGroupIsAdmittedWholeOrNotAtAll(t *testing.T) {
	mixed := jobs("explore", "a", "b")
	mixed.Calls[1].Arguments = `{"agent":"nobody","goal":"b"}`
	for want, reply := range map[string]plugintest.Reply{
		"the limit is 16":     jobs("explore", numbered(17)...),
		"delegate 3 tasks":    jobs("explore", numbered(4)...),
		`no agent "nobody"`:   mixed,
		`no agent "__secret"`: jobs("__secret", "a"),
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t)
			w.declare("p", "agent", `- {surface: agent, name: __secret, description: x}`)
			w.write("plugin-config/guards.yaml", "spawns: 3")
			w.start()
			w.equal(w.chat("go", reply, plugintest.Say("Alone, then.")), "Alone, then.")
			w.equal([]int{len(w.results()), w.logs()}, []int{len(reply.Calls), 1})
			for _, result := range w.results() {
				w.contains(result, "failed", want)
			}
		})
	}
}

func TestChildAtTheDepthLimitThatDelegatesFails(t *testing.T) {
	w := newWorld(t)
	w.settings("agents: [{name: boss, description: x, plugins: [delegation], agents: [boss]}]")
	w.write("plugin-config/guards.yaml", "depth: 2")
	w.parts.Options = func(o *app.Options) { o.Host.Concurrency = 1 }
	w.converse(func(_ context.Context, _ string, last pluginapi.Message) plugintest.Reply {
		if last.Role == pluginapi.RoleUser {
			return jobs("boss", "pass it on")
		}
		return plugintest.Say("Told: " + last.Text)
	})
	w.start()
	w.contains(w.chat("go"), "Told: Told: the agent boss failed", "more than 2 deep")
	w.equal(w.logs(), 3)
	w.verified()
}

func TestSpawnThatAGuardAsksAboutCanBeApproved(t *testing.T) {
	w := one(t, "guard", guard("g", 0, `if a.Kind == api.AttemptSpawn { v.Ruling = api.Ask }`))
	w.chat("go", jobs("plan", "think"), plugintest.Say("Thought."), plugintest.Say("Done."))
	w.equal([]any{w.Seen().Approvals, w.results()}, []any{[]string{"Delegate to plan"}, []string{"c0: Thought."}})
}

func TestReadOnlyAgentIsHeldToItByItsToolsAndAGuardAndSoAreItsChildren(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool, tool.call", riskyTool("change", "Risk: api.RiskLow")+`
		reg.Tool(api.Tool{Name: "look", Risk: api.RiskLow, Effect: api.EffectRead, Handler: func(c context.Context) (string, error) { return ctx.CallTool(c, "change", "") }})`)
	w.settings(`agent: scout
agents:
- {name: scout, description: x, plugins: [p, delegation], agents: [doer], read_only: true}
- {name: doer, description: x, plugins: [p]}`)
	w.start()
	w.chat("go", calls("change", "", "look", ""), jobs("doer", "change it"), plugintest.Say("Cannot."), plugintest.Say("Done."))
	w.contains(fmt.Sprint(w.results()), `no tool named "change"`, "this agent is read-only")
	w.equal(toolNames(w.Seen().Requests[2]), []string{"look"})
	w.said()
}

func TestStandardAgentsAreLeavesAndTwoAreReadOnly(t *testing.T) {
	w := newWorld(t)
	w.start()
	for name, readOnly := range map[string]bool{"general-purpose": false, "explore": true, "plan": true} {
		w.chat("/agent " + name)
		id := w.identity()
		tools := fmt.Sprint(id.Tools)
		w.equal([]any{id.Spawnable, id.ReadOnly, strings.Contains(tools, "{write_file "), strings.Contains(tools, "{shell ")}, []any{[]string(nil), readOnly, !readOnly, !readOnly})
		w.contains(tools, "{read_file ", "{web_fetch ")
		w.lacks(fmt.Sprint(id.Controls), "delegate")
	}
}

func TestChildInheritsItsParentsTransforms(t *testing.T) {
	w := newWorld(t)
	w.add("vault", "tool, agent", `reg.Agent(api.Agent{Name: "clerk", Description: "x", Plugins: []string{"vault"}})
		reg.Tool(api.Tool{Name: "vault", Risk: api.RiskLow, Handler: func() string { return "hunter" + "2222" }})`)
	w.add("redact", "tool_result_transform", `reg.ToolResultTransform(api.ToolResultTransform{Name: "r", Transform: func(r api.ToolResult) (string, error) {
		return strings.ReplaceAll(r.Text, "2222", "****"), nil }})`)
	w.start()
	w.chat("go", jobs("clerk", "look"), calls("vault", ""), plugintest.Say("Seen."), plugintest.Say("Done."))
	w.contains(fmt.Sprint(w.Seen().Requests), "hunter****")
	w.stop()
	w.storedNowhere("hunter2222")
}

// waitingWorld has a model whose children wait to be released, or stopped.
func waitingWorld(t *testing.T, reply plugintest.Reply) (w *world, started, release chan struct{}) {
	w, started, release = newWorld(t), make(chan struct{}, 9), make(chan struct{})
	w.parts.Options = func(o *app.Options) { o.Host.Concurrency = 2 }
	w.converse(func(ctx context.Context, first string, last pluginapi.Message) plugintest.Reply {
		if last.Text == "go" {
			return reply
		} else if first == "go" {
			return plugintest.Say("Heard: " + last.Text)
		}
		started <- struct{}{}
		select {
		case <-release:
		case <-ctx.Done():
		}
		return plugintest.Say("did " + first)
	})
	w.start()
	return w, started, release
}

func TestStopCancelsTheWholeTree(t *testing.T) {
	reply := jobs("explore", numbered(3)...)
	reply.Calls[0].Arguments = `{"agent":"explore","goal":"slow","background":true}`
	w, started, _ := waitingWorld(t, reply)
	ended := make(chan error)
	go func() { ended <- w.Send(t.Context(), "go") }()
	<-started
	<-started
	lines, _ := w.Transcript(0)
	w.contains(fmt.Sprint(lines), "for explore", "job 1")
	w.Stop()
	w.equal(errors.Is(<-ended, context.Canceled), true)
	w.Settle()
	w.contains(fmt.Sprint(w.results()), "c1 failed: the agent explore was interrupted", "c2 failed")
	for task := range int64(4) {
		w.equal(w.state(task+1).Turn.Open, false)
	}
	w.contains(w.chat("and?"), "Task 2 (slow) has ended", "interrupted")
	w.verified()
}

func TestCrashInAFanOutResumesOnlyTheUnfinishedChildren(t *testing.T) {
	w := newWorld(t)
	store, requests := w.mortal(), map[string]int{}
	revive := w.parts.Options
	w.parts.Options = func(o *app.Options) { revive(o); o.Host.Concurrency = 1 }
	w.converse(func(_ context.Context, first string, last pluginapi.Message) plugintest.Reply {
		if requests[first]++; last.Text == "go" {
			return jobs("explore", numbered(3)...)
		}
		return plugintest.Say("did " + first)
	})
	w.start()
	store.dieAfter("turn_ended")
	w.contains(fmt.Sprint(w.Submit("go")), "died")
	w.start()
	w.must(w.Resume(t.Context()))
	w.equal(w.results(), []string{"c0: did job 0", "c1: did job 1", "c2: did job 2"})
	w.equal(requests, map[string]int{"go": 2, "job 0": 1, "job 1": 1, "job 2": 1})
	w.verified()
}
