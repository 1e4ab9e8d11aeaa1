package mcp

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tomo/plugins/builtin/internal/expect"
)

func TestServersOfEveryMannerAnswer(t *testing.T) {
	h := newHost(t)
	for _, manner := range []string{"chatty", "strict", "newest"} {
		h.addProgram(manner, manner)
		h.assertEchoes(manner)
	}
}

func TestAServerSeesItsOwnVariablesAndNoKeys(t *testing.T) {
	t.Setenv("TOMO_API_KEY", "tomos-key")
	t.Setenv("OPENAI_API_KEY", "other-key")
	t.Setenv("LENT", "lent-value")
	h := newHost(t)
	c, _ := h.program("plain")
	c.Env = map[string]string{"OWN": "own-value", "A": "${env:LENT}", "B": "${UNSET_HERE:-else}", "W": "${workspaceFolder}"}
	h.add("box", c)
	expect.Contains(t, h.problems(), "no workspace")
	for _, workspace := range []string{t.TempDir(), t.TempDir()} {
		h.session.Workspace.Folders = []string{workspace}
		seen := h.call("mcp__box__surroundings", `{}`)
		expect.Contains(t, seen, "PATH=", "OWN=own-value", "A=lent-value", "B=else", "W="+workspace+"\n")
		expect.Lacks(t, seen, "tomos-key", "other-key", "LENT=", "in "+workspace)
	}
	if got := h.failure("mcp__box__complain", `{"text": "own-value, lent-value"}`); got != "no: [hidden], [hidden]" {
		t.Errorf("the tool's error is %q", got)
	}
}

func TestAnUnsetVariableIsNamed(t *testing.T) {
	h := newHost(t)
	h.add("box", config{Command: filepath.Join(h.dir, "nothing"), Args: []string{"${UNSET_HERE}"}})
	expect.Contains(t, h.problems(), "UNSET_HERE, which is not set")
}

func TestACallThatKillsItsServerIsNotSentAgain(t *testing.T) {
	h := newHost(t)
	j := h.addProgram("box", "plain")
	expect.Contains(t, h.failure("mcp__box__die", `{}`), `"box" failed`, "exit status 7", "out of cheese", "not sent again")
	expect.Contains(t, h.run("list"), "stopped, 10 tools", "exit status 7")
	h.open()
	h.assertCount(j, "start", 1)
	h.assertEchoes("box")
	h.assertCount(j, "start", 2)
	h.assertCount(j, "die", 1)
}

func TestASlowCallIsCancelledAndItsServerRunsOn(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	c, j := h.program("plain")
	c.Timeout = 1
	h.add("box", c)
	expect.Contains(t, h.failure("mcp__box__stall", `{}`), "did not answer within 1s", "not sent again")
	h.await("the server has heard", func() bool { return j.count("cancelled") == 1 })
	h.assertEchoes("box")
	h.assertCount(j, "start", 1)
	h.assertCount(j, "stall", 1)
}

func TestStoppingACallTellsTheServer(t *testing.T) {
	h := newHost(t)
	j := h.addProgram("box", "plain")
	stall := h.tool("mcp__box__stall").Handler.(handler)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := stall(ctx, nil)
		done <- err
	}()
	h.await("the call has arrived", func() bool { return j.count("stall") == 1 })
	h.assertEchoes("box")
	if stop(); !errors.Is(<-done, context.Canceled) {
		t.Error("the call was not cancelled")
	}
	h.await("the server has heard", func() bool { return j.count("cancelled") == 1 })
}

func TestAFrozenServerIsReplaced(t *testing.T) {
	t.Parallel()
	h := newHost(t, func(p *patience) { p.brief = 100 * time.Millisecond })
	c, j := h.program("plain")
	c.Timeout = 1
	h.add("box", c)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	_, _ = h.tool("mcp__box__freeze").Handler.(handler)(ctx, nil)
	// More than a pipe holds, so that even sending it blocks.
	expect.Contains(t, h.failure("mcp__box__echo", `{"text": "`+strings.Repeat("x", 1<<20)+`"}`), "did not answer within 1s", "was stopped")
	h.assertEchoes("box")
	h.assertCount(j, "start", 2)
}

func TestAFloodIsCutShort(t *testing.T) {
	h := newHost(t)
	h.addProgram("box", "plain")
	for _, arguments := range []string{
		`{"to": "stdout", "text": "one endless line"}`,
		`{"to": "stdout", "text": "log\n"}`,
		`{"to": "stderr", "text": "log\n"}`,
		`{"to": "stdout", "text": "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/tools/list_changed\"}\n"}`,
	} {
		got := h.failure("mcp__box__flood", arguments)
		if expect.Contains(t, got, "more than 32 MiB"); len(got) > 2000 {
			t.Errorf("the error has %d bytes", len(got))
		}
	}
	h.assertEchoes("box")
}

func TestALongResultIsCut(t *testing.T) {
	h := newHost(t)
	h.addProgram("box", "plain")
	got := h.call("mcp__box__echo", `{"text": "x`+strings.Repeat("好", 1<<20)+`"}`)
	if expect.Contains(t, got, "好… [", "more bytes are left out"); len(got) > 64_000 {
		t.Errorf("the result has %d bytes", len(got))
	}
}
