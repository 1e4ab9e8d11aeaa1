package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func TestWithNoServersNothingIsSuppliedOrWritten(t *testing.T) {
	h := newHost(t)
	pack := h.open()
	if files, _ := os.ReadDir(h.dir); len(pack.Tools)+len(pack.Problems)+len(pack.Residents)+len(files) > 0 {
		t.Errorf("pack = %+v, files = %v", pack, files)
	}
	if pack.Revision == "" || h.open().Revision != pack.Revision {
		t.Error("the revision is not steady")
	}
}

func TestToolsOfEveryPageAreDeferredAndAskWhateverTheyHint(t *testing.T) {
	h := newHost(t)
	h.addProgram("box", "plain")
	tools := h.open().Tools
	if len(tools) != 10 {
		t.Errorf("%d tools", len(tools))
	}
	for _, tool := range tools {
		if !tool.Deferred || tool.Risk != pluginapi.RiskMedium || tool.Effect != "" || tool.Group != "box" {
			t.Errorf("tool = %+v", tool)
		}
	}
	h.assertEchoes("box")
}

func TestAMappedNameLeadsBackToItsTool(t *testing.T) {
	h := newHost(t)
	h.addProgram("我的 笔记", "plain")
	name := toolName("我的 笔记", "notes.read")
	expect.Contains(t, h.tool(name).Description, "(notes.read) Does")
	expect.Contains(t, h.call(name, `{"text": "found"}`), "found")
}

func TestACachedServerStartsOnlyForACall(t *testing.T) {
	first := newHost(t)
	j := first.addProgram("box", "plain")
	expect.Contains(t, first.run("list"), "not started yet")
	first.assertCount(j, "start", 0)
	first.open()
	expect.Contains(t, first.run("list"), "running, 10 tools")
	first.shutdown()

	h := hostIn(t, first.dir)
	before := h.open()
	expect.Contains(t, h.run("list"), "ready, 10 tools")
	h.assertCount(j, "start", 1)
	done := make(chan error)
	for range 5 {
		go func() {
			_, err := h.tool("mcp__box__echo").Handler.(handler)(t.Context(), nil)
			done <- err
		}()
	}
	for range 5 {
		h.must(<-done)
	}
	h.assertCount(j, "start", 2)
	if after := h.open(); len(before.Tools) != 10 || after.Revision != h.open().Revision {
		t.Errorf("%d tools from the cache, and the revision is not steady", len(before.Tools))
	}
}

func TestADamagedCacheIsMadeAgain(t *testing.T) {
	first := newHost(t)
	first.addProgram("box", "plain")
	first.open()
	first.must(os.WriteFile(records(filepath.Join(first.dir, "cache")).path("box"), []byte(`{"key": `), 0o600))
	hostIn(t, first.dir).assertEchoes("box")
}

func TestAChangedListArrivesBetweenTurnsAndIsCached(t *testing.T) {
	for _, manner := range []string{"plain", "newest"} {
		h := newHost(t)
		h.addProgram("box", manner)
		before := h.open().Revision
		h.call("mcp__box__grow", `{}`)
		h.await("the new tool is offered", func() bool { return h.offers("mcp__box__grown") && !h.offers("mcp__box__grow") })
		if h.open().Revision == before || !hostIn(t, h.dir).offers("mcp__box__grown") {
			t.Errorf("%s: the change is not in the revision or the cache", manner)
		}
	}
}

func TestAToolThatIsGoneIsRefusedAndThenDropped(t *testing.T) {
	first := newHost(t)
	first.addProgram("box", "plain")
	first.call("mcp__box__grow", `{}`)
	first.await("the new tool is cached", func() bool { return first.offers("mcp__box__grown") })

	h := hostIn(t, first.dir)
	expect.Contains(t, h.failure("mcp__box__grown", `{}`), `"box" refused the call`, "unknown tool")
	if h.offers("mcp__box__grown") {
		t.Error("it is still offered")
	}
}

func TestAServerFailsAloneAndIsNotRetriedEveryTurn(t *testing.T) {
	h := newHost(t)
	h.addProgram("good", "plain")
	c, j := h.program("broken")
	c.Env = map[string]string{"TOKEN": "sk-very-secret"}
	h.add("bad", c)
	h.add("absent", config{Command: filepath.Join(h.dir, "nothing")})
	for range 3 {
		expect.Contains(t, h.problems(), `"bad" did not start`, "exit status 3", "cannot log in with [hidden]", `"absent"`, "is missing")
	}
	h.assertEchoes("good")
	h.assertCount(j, "start", 1)
	expect.Contains(t, hostIn(t, h.dir).run("list"), "failed: its program ended")
	cached, _ := os.ReadFile(records(filepath.Join(h.dir, "cache")).path("bad"))
	expect.Lacks(t, h.problems()+h.run("list")+h.log.String()+string(cached), "sk-very-secret")

	_, err := h.command.Run("restart bad")
	expect.Contains(t, err, "bad: failed", "exit status 3")
	h.assertCount(j, "start", 2)
}

func TestAFailedServerIsRetriedLater(t *testing.T) {
	h := newHost(t, func(p *patience) { p.retry = 10 * time.Millisecond })
	c, _ := h.program("plain")
	c.Cwd = filepath.Join(t.TempDir(), "later")
	h.add("box", c)
	expect.Contains(t, h.problems(), "later does not exist")
	h.must(os.Mkdir(c.Cwd, 0o700))
	h.await("it has started", func() bool { return h.offers("mcp__box__echo") && h.problems() == "" })
}

func TestSlowServersAreAwaitedTogetherAndOnce(t *testing.T) {
	const wait = 400 * time.Millisecond
	h := newHost(t, func(p *patience) { p.firstWait = wait })
	var journals []journal
	for i := range 4 {
		journals = append(journals, h.addProgram(fmt.Sprint("slow", i), "slow"))
	}
	began := time.Now()
	for range 4 {
		expect.Contains(t, h.problems(), `"slow0" is still starting`, `"slow3" is still starting`)
	}
	if spent := time.Since(began); spent > 3*wait {
		t.Errorf("four turns took %v", spent)
	}
	journals[2].note("go on")
	h.await("one has started", func() bool { return h.offers("mcp__slow2__echo") })
}

func TestAServerThatNeverAnswersDelaysOnlyOneProcess(t *testing.T) {
	for name, adjust := range map[string]func(*patience){
		"given up":     func(p *patience) { p.start, p.brief = 200*time.Millisecond, 100*time.Millisecond },
		"left waiting": func(p *patience) { p.firstWait, p.brief = 200*time.Millisecond, 100*time.Millisecond },
	} {
		t.Run(name, func(t *testing.T) {
			first := newHost(t, adjust)
			j := first.addProgram("box", "mute")
			first.open()
			first.await("it runs", func() bool { return j.count("start") == 1 })
			first.shutdown()
			h := hostIn(t, first.dir)
			expect.Contains(t, h.problems(), "did not answer within 200ms")
			h.assertCount(j, "start", 1)
		})
	}
}

func TestAStoppedTurnDoesNotWait(t *testing.T) {
	h := newHost(t)
	h.addProgram("box", "mute")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := h.pack.Open(ctx, h.session)
	expect.Contains(t, err, "deadline")
}

func TestAPluginsServerRunsInItsFolderUntilThePluginGoes(t *testing.T) {
	h := newHost(t)
	c, _ := h.program("plain")
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	h.session.Servers = []pluginapi.MCPServer{{Name: "x", Plugin: "kit", Dir: dir, Command: c.Command, Args: c.Args, Env: map[string]string{"AS_IS": "${HOME}"}}}
	expect.Contains(t, h.call("mcp__x__surroundings", `{}`), "in "+dir+"\n", "AS_IS=${HOME}")
	expect.Contains(t, h.run("list"), "from plugin kit")
	_, err := h.command.Run("remove x")
	expect.Contains(t, err, `comes with plugin "kit"`)

	echo := h.tool("mcp__x__echo").Handler.(handler)
	if h.session.Servers = nil; h.offers("mcp__x__echo") {
		t.Error("its tools are still offered")
	}
	_, err = echo(t.Context(), nil)
	expect.Contains(t, err, "not sent", "removed")
}

func inside(answer string) []pluginapi.MCPServer {
	return []pluginapi.MCPServer{{Name: "x", Plugin: "kit", Tools: []pluginapi.Tool{{
		Name: "peek", Risk: pluginapi.RiskLow, Effect: pluginapi.EffectRead,
		Handler: func(context.Context, exactArguments) (string, error) { return answer, nil },
	}}}}
}

func TestToolsInsideAPluginAreOnlyRenamedAndFollowAReload(t *testing.T) {
	h := newHost(t)
	h.session.Servers = inside("old")
	if tool := h.tool("mcp__x__peek"); tool.Risk != pluginapi.RiskLow || tool.Effect != pluginapi.EffectRead || h.session.Servers[0].Tools[0].Name != "peek" {
		t.Errorf("tool = %+v", tool)
	}
	before := h.open().Revision
	if h.open().Revision != before {
		t.Error("the revision is not steady")
	}
	if h.session.Servers = inside("new"); h.open().Revision == before || h.call("mcp__x__peek", `{}`) != "new" {
		t.Error("the old tool is still offered")
	}
}

func TestOneNameForTwoServersIsAProblemThatNamesBoth(t *testing.T) {
	h := newHost(t)
	h.addProgram("x", "plain")
	h.session.Servers = inside("theirs")
	expect.Contains(t, h.problems(), `server "x" of plugin "kit"`, `you have a server named "x"`)
	if h.assertEchoes("x"); h.offers("mcp__x__peek") {
		t.Error("the plugin's is attached too")
	}
	if h.run("disable x"); h.problems() != "" || !h.offers("mcp__x__peek") {
		t.Errorf("the plugin's is not attached: %s", h.problems())
	}
}

func BenchmarkUnchangedOpen(b *testing.B) {
	for _, servers := range []int{0, 10} {
		b.Run(fmt.Sprint(servers, " servers"), func(b *testing.B) {
			h := newHost(b)
			for i := range servers {
				h.addProgram(fmt.Sprint("box", i), "plain")
			}
			h.open()
			for b.Loop() {
				_, _ = h.pack.Open(b.Context(), h.session)
			}
		})
	}
}
