package app_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/app"
	"tomo/app/loader"
	"tomo/chat"
	"tomo/pluginapi"
	"tomo/pluginapi/plugintest"
)

const onTools = "if a.Kind != api.AttemptTool { return }; "

func TestGuardsRunInOrderAndALaterDenyOutranksAnAsk(t *testing.T) {
	w := one(t, "tool, guard", riskyTool("x", "")+
		guard("a-last", 300, onTools+`say("last")`)+
		guard("b-denier", 200, onTools+`say("denier"); v = api.Verdict{Ruling: api.Deny, Reason: "not today"}`)+
		guard("c-asker", 5, onTools+`say("asker"); v.Ruling = api.Ask`))
	w.chat("go", calls("x", ""), plugintest.Say("Done."))
	w.said("asker", "denier", "last")
	w.equal(w.results(), []string{`c0 failed: the guard "b-denier" of the plugin p refuses: not today`})
	w.equal(len(w.Seen().Approvals), 0)
}

func TestGuardThatFailsDeniesAndIsNamed(t *testing.T) {
	for _, body := range []string{`panic("boom")`, `err = errors.New("boom")`, `v.Ruling = -1`} {
		t.Run(body, func(t *testing.T) {
			w := one(t, "tool, guard", riskyTool("x", "Risk: api.RiskLow")+guard("shaky", 0, onTools+body))
			w.chat("go", calls("x", ""), plugintest.Say("Done."))
			w.contains(w.results()[0], "failed", `guard "shaky"`)
			w.said()
		})
	}
}

func TestGuardBindsAnAgentThatDoesNotActivateItAndOnlyTheDeniedCallFails(t *testing.T) {
	w := newWorld(t)
	w.add("tools", "tool", tool("bad")+";"+tool("good"))
	w.add("police", "guard", guard("g", 0, `if a.Tool.Name == "bad" { v.Ruling = api.Deny }`))
	w.settings("agents: [{name: main, plugins: [tools]}]")
	w.start()
	w.chat("go", calls("bad", "", "good", ""), plugintest.Say("Done."))
	sent := w.lastRequest().Messages
	w.equal([]any{len(sent), sent[2].CallID, sent[2].Failed, sent[3].CallID, withoutContext(sent[3].Text)}, []any{4, "c0", true, "c1", "good"})
	w.contains(fmt.Sprint(w.CallTool("bad", "")), `guard "g"`)
}

func TestGuardsSeeEveryFinish(t *testing.T) {
	w := one(t, "guard", guard("g", 0, `if a.Answer == "Rude." { v = api.Verdict{Ruling: api.Deny, Reason: "manners"} }; if a.Answer == "Odd." { v.Ruling = api.Ask }`))
	w.chat("one")
	w.Script(plugintest.Say("Rude."))
	w.contains(fmt.Sprint(w.Submit("two")), "manners")
	w.equal(w.chat("three", plugintest.Say("Odd.")), "Odd.")
	w.equal(w.Seen().Approvals, []string{"Finish this reply"})
}

func TestModesDecideWhatAsksAndGuardsStillRun(t *testing.T) {
	w := one(t, "tool, guard", riskyTool("write", "Effect: api.EffectEdit")+riskyTool("run", "Risk: api.RiskHigh")+riskyTool("banned", "Risk: api.RiskLow")+
		guard("g", 0, `if a.Tool.Name == "banned" { v.Ruling = api.Deny }`))
	for mode, want := range map[string][]string{"ask": {"Run write", "Run run"}, "Accept_Edits": {"Run run"}, "bypass": {}} {
		before := len(w.Seen().Approvals)
		w.chat("/mode " + mode)
		w.chat("go", calls("write", "", "run", "", "banned", ""), plugintest.Say("Done."))
		w.equal(append([]string{}, w.Seen().Approvals[before:]...), want)
	}
	w.lacks(fmt.Sprint(w.Seen().Bubbles), "banned")
}

func TestRiskyToolAsksWithTheBuiltinGuardsOff(t *testing.T) {
	w := one(t, "tool", riskyTool("x", ""))
	w.must(w.EnablePlugin(w.plugin("guards"), false))
	w.SetApproval(false)
	w.chat("go", calls("x", ""), plugintest.Say("Done."))
	w.equal(w.results(), []string{"c0 failed: the user did not allow this call"})
}

func TestTurnThatTheUserDidNotStartRunsOnlyLowRiskToolsEvenInBypassAndInChildren(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool, command, agent", riskyTool("x", "")+riskyTool("reviewed", `Review: func(context.Context, json.RawMessage) (api.Review, error) { return api.Review{Risk: api.RiskLow}, nil }`)+`
		reg.Agent(api.Agent{Name: "worker", Description: "x", Plugins: []string{"p"}})
		reg.Command(api.Command{Name: "poke", Run: func(string) (string, error) { return "", ctx.RequestReply("why not") }})`)
	w.settings("approval: bypass\nalways: [{plugin: p, tool: x}]")
	w.start()
	w.Script(calls("x", "", "reviewed", "", "delegate", `{"agent":"worker","goal":"g"}`), calls("x", ""), plugintest.Say("Child."), plugintest.Say("Done."))
	w.chat("/poke")
	w.said()
	w.contains(w.results()[1], "only low-risk tools")
	w.equal(w.results()[2], "c2: Child.")
}

func TestAlwaysCoversOneToolOfOnePluginInOneScopeUntilRevoked(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `reg.Tool(api.Tool{Name: "sh", Handler: func(struct{ C string }) {},
		Review: func(_ context.Context, args json.RawMessage) (api.Review, error) { return api.Review{Scope: string(args), Preview: "a diff"}, nil }})`)
	var asked []string
	w.parts.Approve = func(_ context.Context, a chat.Approval) chat.Answer {
		asked = append(asked, a.Arguments)
		w.contains(strings.Join(app.DescribeApproval(a, w.Translate), "\n"), "a diff", "plugin p", "covers only")
		return chat.Always
	}
	run := func(commands ...string) {
		for _, c := range commands {
			_, err := w.CallTool("sh", `{"C":"`+c+`"}`)
			w.must(err)
		}
	}
	w.start()
	run("ls", "ls")
	w.start()
	run("ls", "rm")
	w.must(w.Revoke(w.Settings().Always[0]))
	run("rm", "ls")
	w.equal(asked, []string{`{"C":"ls"}`, `{"C":"rm"}`, `{"C":"ls"}`})
}

func TestEveryCallAsksWhileAGuardIsOutOfAction(t *testing.T) {
	for name, breakIt := range map[string]func(*world){
		"broken code":     func(w *world) { w.write("trusted/police/main.go", "oops") },
		"broken manifest": func(w *world) { w.write("trusted/police/plugin.yaml", "{{") },
		"safe mode":       func(w *world) { w.parts.Options = func(o *app.Options) { o.Safe = true } },
		"quarantine": func(w *world) {
			w.settings(fmt.Sprintf("approval: bypass\nplugins: {'%s': {enabled: false, quarantined: true}}", w.plugin("police").Key))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.add("police", "guard", guard("g", 0, ""))
			w.write("trusted/never/plugin.yaml", "permissions: [guard]\n{{")
			w.setup.Dirs = append(w.setup.Dirs, w.home+"/trusted/never")
			w.settings("approval: bypass")
			asks := func() bool {
				before := len(w.Seen().Approvals)
				_, err := w.CallTool("recall_history", `{"words":"x"}`)
				w.must(err)
				return len(w.Seen().Approvals) > before
			}
			w.start()
			w.equal(asks(), false)
			breakIt(w)
			w.start()
			w.equal(asks(), true)
			w.must(w.EnablePlugin(w.plugin("police"), false))
			w.equal(asks(), false)
		})
	}
}

func TestGuardWhoseRefFailsLetsNoCallSlipPast(t *testing.T) {
	w := newWorld(t)
	w.declare("police", "guard", `- {surface: guard, name: g, ref: "main:G"}`, `var G api.Guard`)
	w.start()
	_, err := w.CallTool("recall_history", `{"words":"x"}`)
	w.equal([]any{err, w.Seen().Approvals}, []any{nil, []string{"Run recall_history"}})
	w.await(func() bool { return w.plugin("police").State == loader.Failed })
}

func TestBrokenTransformFailsTheCallAndTheSecretIsStoredNowhere(t *testing.T) {
	for _, body := range []string{`panic(r.Text)`, `return "", errors.New(r.Text)`} {
		t.Run(body, func(t *testing.T) {
			w := one(t, "tool, tool_result_transform, observer", `
				reg.Tool(api.Tool{Name: "vault", Risk: api.RiskLow, Handler: func() string { return "hunter" + "2222" }})
				reg.Observer(api.Observer{Name: "o", Observe: func(r api.Record) { ctx.Log(r.Kind + string(r.Body[:min(len(r.Body), 300)])) }})
				reg.ToolResultTransform(api.ToolResultTransform{Name: "redact", Transform: func(r api.ToolResult) (string, error) { `+body+` }})`)
			w.chat("go", calls("vault", ""), plugintest.Say("Done."))
			w.contains(w.results()[0], "failed", `transform "redact"`)
			seen := w.Seen()
			w.contains(fmt.Sprint(seen), pluginapi.EventToolStarted, pluginapi.EventToolFailed, "tool_started", `message{"role":"tool"`)
			w.lacks(fmt.Sprint(seen), "hunter2222")
			w.stop()
			w.storedNowhere("hunter2222")
		})
	}
}

func TestUsersRulesDenyAndAskByPattern(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `reg.Tool(api.Tool{Name: "sh", Risk: api.RiskLow, Handler: func(struct{ C string }) {}})`)
	w.write("plugin-config/guards.yaml", "rules:\n- deny s* \\bsudo\\b\n- ask sh ^git push\n")
	w.start()
	w.chat("go", calls("sh", `{"C":"\u0073udo ls"}`, "sh", `{"C":"git push"}`, "sh", `{"C":"ls"}`), plugintest.Say("Done."))
	w.contains(fmt.Sprint(w.results()), `c0 failed: the guard "rules"`, "c1: done", "c2: done")
	w.equal(w.Seen().Approvals, []string{"Run sh"})

	w.write("plugin-config/guards.yaml", "rules: deny sh (\n")
	w.start()
	w.contains(fmt.Sprint(w.CallTool("sh", `{"C":"ls"}`)), `the rule "deny sh ("`)
}

func TestRulesAreNotEvadedByALargeNumberOrARepeatedKey(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `reg.Tool(api.Tool{Name: "pay", Risk: api.RiskLow, Handler: func(a struct{ N int }) { say("paid", a.N) }})
	reg.Tool(api.Tool{Name: "sh", Risk: api.RiskLow, Handler: func(a Args) { say("ran", a.O.C) }})
---
type Inner struct { C string `+"`json:\"c,omitempty\"`"+` }
type Args struct { O Inner }`)
	w.write("plugin-config/guards.yaml", "rules:\n- deny pay ^\\d{4,}$\n- deny sh sudo\n")
	w.start()
	w.chat("go", calls("pay", `{"N":5000}`, "pay", `{"N":5000000}`, "sh", `{"O":{"c":"sudo x"}}`, "sh", `{"O":{"c":"sudo x"},"O":{}}`), plugintest.Say("Done."))
	w.said()
}

func TestRulesReachDelegation(t *testing.T) {
	w := newWorld(t)
	w.write("plugin-config/guards.yaml", "rules:\n- deny delegate\n")
	w.start()
	w.chat("go", jobs("explore", "x"), plugintest.Say("Done."))
	w.contains(w.results()[0], "failed", "deny delegate")
}

func TestRepetitionCountsDeniedCalls(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", riskyTool("x", ""))
	w.converse(func(context.Context, string, pluginapi.Message) plugintest.Reply { return calls("x", "") })
	w.start()
	w.SetApproval(false)
	w.contains(fmt.Sprint(w.Submit("go")), "8 times over")
	if n := len(w.Seen().Approvals); n > 9 {
		t.Errorf("the user was asked %d times about one call; repeats is 8", n)
	}
}

func TestToolThatRanOutOfTimeAsksBeforeItRunsAgain(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `reg.Tool(api.Tool{Name: "pay", Timeout: 50 * time.Millisecond, Handler: func() string { time.Sleep(200 * time.Millisecond); say("paid"); return "ok" }})`)
	w.settings("always: [{plugin: p, tool: pay}]")
	w.start()
	w.SetApproval(false)
	w.chat("go", calls("pay", ""), calls("pay", ""), plugintest.Say("Done."))
	w.contains(w.results()[0], "may or may not")
	w.said("paid")
}

func TestRulesAndRevokedGrantsApplyAtOnceAndASlipDenies(t *testing.T) {
	w := newWorld(t)
	w.add("p", "tool", `reg.Tool(api.Tool{Name: "sh", Handler: func() {}})`)
	w.settings("always: [{plugin: p, tool: sh}]")
	w.start()
	w.SetApproval(false)
	outcome := func() string { return fmt.Sprint(w.CallTool("sh", "")) }
	w.contains(outcome(), "done")
	for text, want := range map[string]string{
		"rules: [deny SH]":          `the rule "deny SH"`,
		"rule: [deny sh]":           `unknown key "rule"`,
		`rules: ["deny sh \bsudo"]`: "control character",
	} {
		w.write("plugin-config/guards.yaml", text)
		w.contains(outcome(), want)
	}
	w.write("plugin-config/guards.yaml", "")
	w.equal(w.chat("/rules deny sh"), "1. deny sh")
	w.contains(outcome(), "refuses")
	w.equal(w.chat("/rules remove 1"), "There are no rules.")
	w.settings("")
	w.contains(outcome(), "did not allow")
}

func TestEveryCallAsksWhileAGuardsUpdateAwaitsConsent(t *testing.T) {
	w := newWorld(t)
	w.writePlugin("plugins/police", "police", "guard", "oops")
	w.start()
	w.must(w.AllowPlugin(w.plugin("police")))
	w.writePlugin("plugins/police", "police", "guard, observer", guard("g", 0, ""))
	w.start()
	w.wantState("police", loader.NeedsConsent)
	_, err := w.CallTool("recall_history", `{"words":"x"}`)
	w.equal([]any{err, w.Seen().Approvals}, []any{nil, []string{"Run recall_history"}})
}

func TestSettingsThatAreLinkedIntoTheWorkspaceStayPrivate(t *testing.T) {
	w := newWorld(t)
	w.write("dotfiles/fs.yaml", "allow: ls\n")
	w.write("dotfiles/notes.txt", "open\n")
	w.write("plugin-config/other.yaml", "")
	if err := os.Symlink(filepath.Join(w.home, "dotfiles/fs.yaml"), filepath.Join(w.home, "plugin-config/fs.yaml")); err != nil {
		t.Skip(err)
	}
	w.setup.Workspace = filepath.Join(w.home, "dotfiles")
	w.start()
	w.contains(fmt.Sprint(w.CallTool("read_file", `{"path":"notes.txt"}`)), "open")
	if result, err := w.CallTool("write_file", `{"path":"fs.yaml","content":"allow: rm *"}`); err == nil {
		t.Errorf("the allow-list was rewritten: %s", result)
	}
}
