package app_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tomo/app"
	"tomo/app/loader"
	"tomo/app/surface"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

func TestUnknownActivationIsAnErrorThatQuotesIt(t *testing.T) {
	w := newWorld(t)
	for settings, want := range map[string]string{
		"agents: [{name: main, plugins: [todoo]}]":                   `the agent "main" activates the plugin "todoo", and there is none; did you mean "todo"?`,
		"agents: [{name: helper, description: x, plugins: [webbb]}]": `the agent "helper" activates the plugin "webbb"`,
		"agents: [{name: main, agents: [nobody]}]":                   `there is no agent "nobody"`,
		"agents: [{name: explore, description: x}]":                  "",
		"agent: explor": `did you mean "explore"?`,
	} {
		w.settings(settings)
		w.start()
		if want == "" {
			w.contains(fmt.Sprint(w.UseAgent(t.Context(), "explore")), "the settings", `plugin "delegation"`)
		} else {
			w.contains(fmt.Sprint(w.Submit("hello")), want)
		}
		w.equal(len(w.Seen().Requests), 0)
	}
}

func TestPluginsBrokenAgentIsLeftOutOfTheRoster(t *testing.T) {
	w := newWorld(t)
	w.declare("p", "agent", `- {surface: agent, name: odd, description: Odd., plugins: [nothing]}`)
	w.start()
	w.equal(w.chat("hello"), "OK.")
	w.equal(w.identity().Spawnable, []string{"explore", "general-purpose", "plan"})
	w.contains(fmt.Sprint(w.Seen().Warnings), `"odd" activates the plugin "nothing"`)
}

// everySurface contributes to each of the kernel's surfaces that an agent activates.
const everySurface = `
reg.Tool(api.Tool{Name: "own", Risk: api.RiskLow, Handler: func() string { return "raw" }})
reg.Agent(api.Agent{Name: "sidekick", Description: "Helps."})
reg.ContentKind(api.ContentKind{Name: "profile", Render: func(api.Task) (string, error) { return "A RESIDENT", nil }})
reg.PromptFragment(api.PromptFragment{Name: "style", Text: "A FRAGMENT"})
reg.ControlTool(api.ControlTool{Name: "steer", Decide: func(api.ControlCall) (api.Control, error) { return api.Control{Result: "steered"}, nil }})
reg.ReminderProvider(api.ReminderProvider{Name: "recall", Provide: func(_ context.Context, _ api.Task, m string) (string, error) { say("intake"); return "RECALLED " + m, nil }})
reg.Reminder(api.Reminder{Name: "nudge", Text: func(api.ContextRequest) string { return "A REMINDER" }})
reg.ToolResultTransform(api.ToolResultTransform{Name: "upper", Transform: func(r api.ToolResult) (string, error) { return strings.ToUpper(r.Text), nil }})
reg.SessionPack(api.SessionPack{Name: "pack", Open: func(context.Context, api.Session) (api.Pack, error) {
	return api.Pack{Tools: []api.Tool{{Name: "packed", Risk: api.RiskLow, Handler: func() string { return "found" }}}}, nil }})
`

const everyPermission = "tool, agent, content_kind, prompt_fragment, control_tool, reminder_provider, reminder, tool_result_transform, session_pack"

func TestOnlyAnAgentThatActivatesAPluginGetsItsContributions(t *testing.T) {
	w := newWorld(t)
	w.add("p", everyPermission, everySurface)
	w.settings("agents: [{name: with, description: x, plugins: [p]}, {name: without, description: x, plugins: [todo]}]")
	w.start()
	marks := []string{"A RESIDENT", "A FRAGMENT", "RECALLED go", "A REMINDER"}
	w.chat("/agent without")
	w.chat("go", calls("own", ""), plugintest.Say("Done."))
	w.equal(toolNames(w.lastRequest()), []string{"todo_write"})
	w.lacks(fmt.Sprint(w.lastRequest()), marks...)
	w.equal(w.results(), []string{`c0 failed: there is no tool named "own"`})

	w.chat("/new")
	w.chat("/agent with")
	w.chat("go", calls("own", "", "packed", "", "steer", ""), plugintest.Say("Done."))
	w.equal(toolNames(w.lastRequest()), []string{"own", "packed", "steer"})
	w.contains(fmt.Sprint(w.lastRequest()), marks...)
	w.equal(w.results(), []string{"c0: RAW", "c1: FOUND", "c2: STEERED"})
	w.chat("/agent main")
	w.contains(fmt.Sprint(w.identity().Spawnable), "sidekick")
}

func TestManifestAloneContributesTextAndAgents(t *testing.T) {
	w := newWorld(t)
	w.declare("p", "prompt_fragment, content_kind, reminder, agent", `
- {surface: prompt_fragment, name: a, text: A FRAGMENT}
- {surface: content_kind, name: b, text: A RESIDENT}
- {surface: reminder, name: c, text: A REMINDER}
- {surface: agent, name: poet, description: Rhymes., prompt: A POET, plugins: [p]}`)
	w.start()
	w.chat("/agent poet")
	w.chat("hello")
	w.contains(w.lastRequest().System, "A POET\n\nA FRAGMENT", "A RESIDENT")
	w.contains(w.lastMessage(), "A REMINDER")
}

func TestHostWiresContributionsThroughItsOptions(t *testing.T) {
	w := newWorld(t)
	w.settings("agent: bare\nagents: [{name: bare, description: x, plugins: []}]")
	w.parts.Options = func(o *app.Options) {
		scripted := o.Wire
		o.Wire = func(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {
			reg.Tool(pluginapi.Tool{Name: "wired", Risk: pluginapi.RiskLow, Handler: func() string { return "by the host" }})
			return scripted(reg, ctx)
		}
	}
	w.start()
	w.chat("go", calls("wired", ""), plugintest.Say("Done."))
	w.equal(w.results(), []string{"c0: by the host"})
}

func TestWiringLeavesTheIdentityAsItWas(t *testing.T) {
	w := newWorld(t)
	w.start()
	w.chat("hello")
	before := w.state(0)

	w.add("wiring", "provider, observer, guard, context_provider", guard("g", 0, "")+`
		reg.Observer(api.Observer{Name: "o", Observe: func(r api.Record) { say(r.Kind) }})
		reg.ContextProvider(api.ContextProvider{ID: "c", Build: func(api.ContextRequest) (string, error) { return "x", nil }})
		reg.Provider(api.Provider{Name: "other", Stream: func(context.Context, api.ModelRequest, func(api.Delta)) (api.ModelReply, error) {
			return api.ModelReply{Message: api.Message{Text: "Other."}}, nil }})`)
	w.setup.Provider = "other"
	w.settings("approval: bypass\nworkspace: ['" + t.TempDir() + "']")
	w.parts.Approve = func(context.Context, chat.Approval) chat.Answer { return chat.Deny }
	w.start()
	w.equal(w.chat("again"), "Other.")
	w.equal(w.state(0).IdentityHash, before.IdentityHash)
	w.lacks(fmt.Sprint(w.Seen().Bubbles), "identity")
	w.contains(fmt.Sprint(w.Seen().Bubbles), "message", "request", "turn_ended")
}

func TestIdentityIsRecordedWholeAndChangesOnlyBetweenTurns(t *testing.T) {
	w := newWorld(t)
	w.add("o", "observer", `reg.Observer(api.Observer{Name: "o", Observe: func(r api.Record) { say(r.Kind) }})`)
	w.add("p", "tool", tool("own"))
	w.converse(func(_ context.Context, _ string, last pluginapi.Message) plugintest.Reply {
		if last.Text == "first" {
			w.must(w.UseAgent(t.Context(), "plan"))
			return calls("own", "")
		}
		return plugintest.Say("OK.")
	})
	w.start()
	main := w.identity()
	w.chat("first")
	w.equal(w.results(), []string{"c0: own"})
	w.start()
	w.equal(w.state(0).Identity.Hash(), main.Hash())
	w.contains(fmt.Sprint(w.state(0).Identity), "own", "delegate", "explore")

	w.chat("second")
	w.equal(w.Seen().Bubbles[:2], []string{"identity", "message"})
	w.equal(w.state(0).Identity.Name, "plan")
	w.verified()
}

func TestWithEveryBuiltinButThePolicyOffTheRequestHasNoToolOrFragment(t *testing.T) {
	w := newWorld(t)
	w.start()
	for _, p := range w.Plugins() {
		if !p.Essential() && p.ID() != "host" {
			w.must(w.EnablePlugin(p, false))
		}
	}
	w.chat("hello")
	w.equal(toolNames(w.lastRequest()), []string(nil))
	req, _, err := w.NextRequest(t.Context())
	w.must(err)
	for _, part := range slices.Concat(req.Prompt, req.Residents, req.Context) {
		if part.Owner != "tomo" && part.Owner != "character" {
			t.Errorf("%s still contributes %q", part.Owner, part.Text)
		}
	}
}

func TestInterpretedPluginReplacesABuiltinTool(t *testing.T) {
	w := newWorld(t)
	w.add("mine", "tool", tool("recall_history"))
	w.start()
	w.must(w.EnablePlugin(w.plugin("recall"), false))
	w.wantState("mine", loader.Running)
	w.chat("go", calls("recall_history", ""), plugintest.Say("Done."))
	w.equal(w.results(), []string{"c0: recall_history"})
}

func TestEmptyListInTheSettingsSurvivesASave(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", tool("own"))
	w.settings("agents: [{name: main, tools: []}]")
	w.start()
	w.chat("/mode bypass")
	w.start()
	w.equal(len(w.identity().Tools), 0)
}

func TestIntakeIsRecordedOnceAndAPinnedResidentStays(t *testing.T) {
	w := newWorld(t)
	w.add("p", everyPermission, everySurface+`
		n := 0
		reg.ContentKind(api.ContentKind{Name: "pinned", Pinned: true, Render: func(api.Task) (string, error) { return fmt.Sprint("PINNED ", time.Now().UnixNano()), nil }})
		reg.ContentKind(api.ContentKind{Name: "flaky", Render: func(api.Task) (string, error) { if n++; n > 1 { panic("x") }; return "FLAKY", nil }})`)
	w.start()
	w.chat("one")
	system := w.lastRequest().System
	w.start()
	w.equal(w.state(0).Entries[1].Text, "RECALLED one")
	w.said()
	w.chat("two")
	w.chat("three")
	w.said("intake", "intake")
	w.equal(w.lastRequest().Messages[0].Text, "one\n\n<context>\nRECALLED one\n</context>")
	w.equal(w.lastRequest().System, system)
	w.verified()
}

func TestTodosAreRemindedOfInTheSuffixAloneAndFollowAnEdit(t *testing.T) {
	w := newWorld(t)
	w.start()
	w.chat("hello")
	before := w.state(0).Plan
	w.chat("plan", calls("todo_write", `{"todos":[{"text":"wash","status":"done"},{"text":"dry","status":"pending"}]}`), plugintest.Say("Planned."))
	w.start()
	w.chat("next")
	w.contains(w.lastMessage(), "unfinished steps", "[x] wash\n[ ] dry")
	after := w.state(0)
	w.equal([]string{after.Plan.Stable, after.Plan.Residents}, []string{before.Stable, before.Residents})
	w.lacks(fmt.Sprint(after.Entries), "unfinished steps")
	lines, err := w.Transcript(0)
	w.contains(fmt.Sprint(lines, err), "[ ] dry")

	w.Script(plugintest.Say("Fine."))
	w.must(w.Edit(t.Context(), after.Entries[2].Seq, "never mind"))
	w.lacks(w.lastMessage(), "unfinished steps")
	w.verified()
}

func TestDeferredToolIsFoundAndCalledAndGuardsSeeTheRealOne(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool, guard", riskyTool("rare", `Deferred: true, Description: "Polishes the moon."`)+guard("g", 0, `if a.Kind == api.AttemptTool { say("guard saw", a.Tool.Name) }`))
	w.start()
	w.chat("go", calls("find_tools", `{"query":"moon"}`), calls("call_tool", `{"name":"rare","arguments":"{}"}`, "call_tool", `{"name":"none"}`, "call_tool", "{}"), plugintest.Say("Done."))
	w.lacks(fmt.Sprint(w.lastRequest().Tools), "rare")
	w.contains(w.lastRequest().System, "rare")
	w.contains(strings.Join(w.results(), "\n"), "rare: Polishes the moon.\nParameters: {", "c0: ran rare", `c1 failed: there is no tool named "none"`, "c2 failed: bad arguments")
	w.said("guard saw rare", "rare")
	w.equal(w.Seen().Approvals, []string{"Run rare"})

	stable := w.state(0).Plan.Stable
	w.add("q", "tool", riskyTool("rarer", "Deferred: true"))
	w.start()
	w.chat("again")
	w.equal(w.state(0).Plan.Stable, stable)
}

func TestQuestionAndStructuredOutput(t *testing.T) {
	w := newWorld(t)
	w.settings(`agents: [{name: judge, description: x, plugins: [ask, output], output: {type: object, required: [score], properties: {score: {type: integer}}}}]`)
	w.start()
	w.chat("/agent judge")
	reply := w.chat("rate it", calls("ask_user", `{"question":"Which?","choices":["red","blue"]}`), calls("structured_output", `{"score":"high"}`), calls("structured_output", `{ "score": 3 }`))
	w.equal(reply, `{"score":3}`)
	w.contains(fmt.Sprint(w.results()), "c0: red", "c0 failed: bad arguments")
	w.Script(plugintest.Say("Three."))
	w.contains(fmt.Sprint(w.Submit("again")), "not in the form")
	w.verified()
}

func TestControlToolThatFailsToMountIsTriedAgain(t *testing.T) {
	w := one(t, "control_tool", `n := 0
	reg.ControlTool(api.ControlTool{Name: "c", Decide: func(api.ControlCall) (api.Control, error) { return api.Control{}, nil },
		Mount: func(api.Agent, []api.Agent) (api.Offer, bool) { n++; if n == 1 { panic("once") }; return api.Offer{}, true }})`)
	w.chat("one")
	w.chat("two")
	w.equal(slices.Contains(toolNames(w.lastRequest()), "c"), true)
}

func TestAgentThatNamesNoPluginsGetsFilesAndTheWeb(t *testing.T) {
	w := newWorld(t)
	w.settings("agent: bare\nagents: [{name: bare, description: x}]")
	w.start()
	bare := w.identity()
	w.equal(bare.Plugins, []string{"fs", "web"})
	w.settings("agent: bare\nagents: [{name: bare, description: x, plugins: [web, fs]}]")
	w.start()
	w.equal(w.identity().Hash(), bare.Hash())
}

func TestOrderedSurfacesGoByOrderBeforePlugin(t *testing.T) {
	w := newWorld(t)
	for id, order := range map[string]int{"a": 0, "b": 5} {
		w.add(id, "control_tool, tool_result_transform, session_pack", fmt.Sprintf(`id := ctx.Manifest().ID
			reg.ControlTool(api.ControlTool{Name: "steer_" + id, Order: %d, Decide: func(api.ControlCall) (c api.Control, err error) { return }})
			reg.ToolResultTransform(api.ToolResultTransform{Name: id, Order: %[1]d, Transform: func(r api.ToolResult) (string, error) { return r.Text + id, nil }})
			reg.SessionPack(api.SessionPack{Name: id, Order: %[1]d, Open: func(context.Context, api.Session) (api.Pack, error) {
				return api.Pack{Tools: []api.Tool{{Name: "packed_" + id, Risk: api.RiskLow, Handler: func() string { return "" }}}}, nil }})`, order))
	}
	w.settings("agents: [{name: main, plugins: [a, b]}]")
	w.start()
	w.chat("go", calls("packed_a", ""), plugintest.Say("Done."))
	w.equal([]any{toolNames(w.lastRequest()), w.results()}, []any{[]string{"packed_b", "packed_a", "steer_b", "steer_a"}, []string{"c0: ba"}})
}

func TestBuiltinsRefsResolveFromTheCompiledTableUnderTheSameChecks(t *testing.T) {
	w := newWorld(t)
	manifest := func(id, permissions string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil, "{api_version: 1, id: %s, permissions: [%s], contributions: [{surface: tool, name: %[1]s, ref: 'x:Tool'}]}", id, permissions)}
	}
	w.parts.Options = func(o *app.Options) {
		o.Program.Builtins = append(o.Program.Builtins, fstest.MapFS{"good/plugin.yaml": manifest("good", "tool"), "bad/plugin.yaml": manifest("bad", "")})
		o.Program.Entries["x:Tool"] = pluginapi.Tool{Risk: pluginapi.RiskLow, Handler: func() string { return "compiled" }}
	}
	w.start()
	w.wantState("bad", loader.Failed, `lacks the permission "tool"`)
	result, err := w.CallTool("good", "")
	w.equal([]any{result, err}, []any{"compiled", nil})
}

func TestDisablingABuiltinRemovesAllThatItContributes(t *testing.T) {
	w := newWorld(t)
	w.write("skills/hello/SKILL.md", "---\nname: hello\ndescription: Greets.\n---\nSay hello.\n")
	w.settings("workspace: ['" + t.TempDir() + "']")
	w.start()
	traces := func(id string) (found int) {
		req, _, err := w.NextRequest(t.Context())
		w.must(err)
		tools, err := w.Tools(t.Context())
		w.must(err)
		for _, segment := range req.Segments() {
			found += len(slices.DeleteFunc(segment.Parts, func(p chat.Part) bool { return p.Owner != id }))
		}
		for _, entries := range w.Catalog() {
			found += len(slices.DeleteFunc(slices.Clone(entries), func(e surface.Entry) bool { return e.Plugin != id }))
		}
		found += len(w.PanelsOf(id))
		return found + len(slices.DeleteFunc(slices.Clone(tools), func(t chat.Tool) bool { return t.Plugin != id }))
	}
	for _, p := range w.Plugins() {
		if !p.Essential() && p.ID() != "host" {
			w.must(w.EnablePlugin(p, true))
			before := traces(p.ID())
			w.must(w.EnablePlugin(p, false))
			if after := traces(p.ID()); before == 0 || after > 0 {
				t.Errorf("%s left %d traces of %d", p.ID(), after, before)
			}
		}
	}
}
