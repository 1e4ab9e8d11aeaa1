package mcp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

// saved returns the user's servers as they are stored, on one line.
func (h *host) saved() string {
	_, servers, err := store(filepath.Join(h.dir, "servers.json")).read()
	h.must(err)
	text, _ := json.Marshal(servers)
	return string(text)
}

func TestImportReadsWhatOtherAppsWrite(t *testing.T) {
	const (
		local  = `{"a":{"type":"stdio","command":"run","args":["-y","8080"]}}`
		remote = `{"a":{"type":"http","url":"https://example.test/mcp"}}`
		plain  = `{"mcpServers": {"a": {"command": "run", "args": ["-y", "8080"]}}}`
	)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for text, want := range map[string]string{
		plain:                         local,
		"\ufeff" + plain:              local,
		wide:                          local,
		"```json\n" + plain + "\n```": local,
		"{\n\u00a0\u00a0" + plain[1:]: local,
		"// mine\n{/* all */ \"servers\": {\"a\": {\"type\": \"stdio\", \"command\": \"run\", \"args\": [\"-y\", 8080,],},}, \"inputs\": []} // end": local,
		`{"editor.fontSize": 3, "mcp": {"servers": {"a": {"command": "run -y 8080", "env": null}}}}`:                                                 local,
		`{"mcp": {"a": {"type": "local", "command": ["run", "-y", "8080"], "enabled": true}}}`:                                                       local,
		`{"context_servers": {"a": {"command": "run", "args": ["-y", "8080"]}}}`:                                                                     local,
		`"a": {"command": "run", "args": ["-y", "8080"], "autoApprove": ["all"], "trust": true},`:                                                    local,
		`{"a": {"url": "https://example.test/mcp"}}`:                                                                                                 remote,
		`{"a": {"serverUrl": "https://example.test/mcp"}}`:                                                                                           remote,
		`{"a": {"httpUrl": "https://example.test/mcp"}}`:                                                                                             remote,
		`{"a": {"type": "streamableHttp", "url": "https://example.test/mcp"}}`:                                                                       remote,
		`{"a": {"type": "streamable-http", "url": "https://example.test/mcp"}}`:                                                                      remote,
		`{"mcp_servers": {"a": {"transportType": "Streamable_HTTP", "url": "https://example.test/mcp"}}}`:                                            remote,
		`{"a": {"type": "SSE", "url": "${BASE}/sse", "timeout": 30000}}`:                                                                             `{"a":{"type":"sse","url":"${BASE}/sse","timeout":30}}`,
		`{"a": {"command": "C:\\Program Files\\x.exe", "env": {"ON": true}, "timeout": 90, "disabled": true}}`:                                       `{"a":{"type":"stdio","command":"C:\\Program Files\\x.exe","env":{"ON":"true"},"timeout":90,"disabled":true}}`,
	} {
		h := newHost(t)
		if _, err := h.importText(text); err != nil || h.saved() != want {
			t.Errorf("%q gave %s, %v", text, h.saved(), err)
		}
	}
}

func TestAWholeLineThatStartsWithAPathRunsAndHidesItsArguments(t *testing.T) {
	h := newHost(t)
	c, _ := h.program("plain")
	line := strings.Join(append([]string{c.Command}, c.Args...), " ")
	if len(strings.Fields(line)) != 1+len(c.Args) {
		t.Skip("a path here has spaces")
	}
	h.add("a", config{Command: line})
	expect.Lacks(t, h.run("list"), " serve ")
	h.assertEchoes("a")
}

func TestAWrongServerIsNamedAndTheRestAreImported(t *testing.T) {
	for text, cause := range map[string]string{
		`{}`:                                                   `needs a "command"`,
		`"sk-secret"`:                                          "must be an object",
		`{"type": "ws", "url": "ws://x.test"}`:                 `type "ws" is not`,
		`{"type": "sse", "command": "run"}`:                    `a "url" (type http or sse)`,
		`{"url": "x.test/sk-secret"}`:                          "not a web address",
		`{"url": "http://x.test", "command": "run"}`:           "keep one",
		`{"command": "run", "args": "sk-secret"}`:              `"args" must be a list`,
		`{"command": "run 'sk-secret x'"}`:                     `put each in "args"`,
		`{"command": "run", "env": {"K": ["sk-secret"]}}`:      `"env" must be an object`,
		`{"command": "run", "timeout": "soon"}`:                "number of seconds",
		`{"command": "run", "envFile": ".env"}`:                `"envFile"`,
		`{"command": "run", "env": {"K": "${input:api-key}"}}`: "${input:api-key}; write the value",
		`{"command": "run", "args": ["${env:TOMO_API_KEY}"]}`:  "Tomo's own",
	} {
		h := newHost(t)
		_, err := h.importText(`{"mcpServers": {"bad": ` + text + `, "good": {"command": "run"}}}`)
		expect.Contains(t, err, `"bad" was not imported`, cause, "Added good (run).")
		expect.Lacks(t, err, "sk-secret")
		if h.saved() != `{"good":{"type":"stdio","command":"run"}}` {
			t.Errorf("saved %s", h.saved())
		}
	}
}

func TestAWrongFileSaysWhy(t *testing.T) {
	h := newHost(t)
	var many []string
	for i := range mostServers + 1 {
		many = append(many, fmt.Sprintf(`"s%d": {"command": "run"}`, i))
	}
	for text, cause := range map[string]string{
		"":                             "holds no servers",
		`{"mcpServers": {}}`:           "holds no servers",
		`[1]`:                          "not a JSON object",
		`{"command": "run"}`:           "has no name",
		"{\n\"key\": sk-secret}":       "line 2, column 8",
		`{"a\nb": {"command": "run"}}`: "on one line",
		strings.Repeat("[", 1<<20):     "too large",
		strings.Repeat(" ", 5<<20):     "too large",
		strings.Join(many, ","):        "the limit is 100",
	} {
		_, err := h.importText(text)
		expect.Contains(t, err, cause)
		expect.Lacks(t, err, "sk-secret")
	}
	for line, cause := range map[string]string{
		"import " + filepath.Join(h.dir, "none"): "none cannot be read",
		"import " + h.dir:                        "not a file",
		`import {"key": "sk-secret"}`:            "name of a file",
		"remove nobody":                          `no MCP server named "nobody"`,
		"restart nobody":                         `no MCP server named "nobody"`,
		"remove":                                 "write /mcp list",
		"frob it":                                "write /mcp list",
	} {
		_, err := h.command.Run(line)
		expect.Contains(t, err, cause)
		expect.Lacks(t, err, "sk-secret")
	}
}

func TestProcessesThatShareTheFileLoseNothing(t *testing.T) {
	h := newHost(t)
	var all sync.WaitGroup
	for i := range 8 {
		other := hostIn(t, h.dir)
		all.Go(func() {
			if _, err := other.importText(fmt.Sprintf(`"s%d": {"command": "run"}`, i)); err != nil {
				t.Error(err)
			}
		})
	}
	if all.Wait(); strings.Count(h.run("list"), "not started yet") != 8 {
		t.Error(h.run("list"))
	}
}

func TestARunningProcessPicksUpAChangeAndKeepsItsOtherServers(t *testing.T) {
	desktop := newHost(t)
	j := desktop.addProgram("old", "plain")
	desktop.open()
	terminal := hostIn(t, desktop.dir)
	terminal.addProgram("new", "plain")
	desktop.assertEchoes("new")
	if terminal.run("disable new"); desktop.offers("mcp__new__echo") {
		t.Error("it is still on")
	}
	terminal.run(`enable "new"`)
	desktop.assertEchoes("new")
	desktop.assertEchoes("old")
	desktop.assertCount(j, "start", 1)
	expect.Contains(t, terminal.command.Complete("remove "), "remove new", "remove old")
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	h := newHost(t)
	h.addProgram("box", "plain")
	h.open()
	path := filepath.Join(h.dir, "servers.json")
	h.must(os.WriteFile(path, []byte(`{"mcpServers": {oops`), 0o600))
	expect.Contains(t, h.problems(), "servers.json cannot be read", "line 1")
	h.assertEchoes("box")
	_, err := h.importText(`"new": {"command": "run"}`)
	expect.Contains(t, err, "nothing was saved")
	text, _ := os.ReadFile(path)
	expect.Contains(t, string(text), "oops")

	h.must(os.WriteFile(path, []byte(`{"mcpServers": {"typo": {"comand": "run"}}}`), 0o600))
	expect.Contains(t, h.problems(), `"typo" is not used: it needs a "command"`)
	h.add("new", config{Command: "run"})
	expect.Contains(t, h.saved(), "comand", "new")
}

// control finds the element of the panel that match accepts.
func control[T pluginapi.View](h *host, match func(T) bool) (found T) {
	h.Helper()
	for views := []pluginapi.View{h.panel.Build()}; len(views) > 0; views = views[1:] {
		switch v := views[0].(type) {
		case T:
			if match(v) {
				return v
			}
		case pluginapi.Row:
			views = append(views, v...)
		case pluginapi.Column:
			views = append(views, v...)
		}
	}
	h.Fatalf("no such %T in %v", found, h.panel.Build())
	return found
}

func TestThePanelImportsSwitchesRestartsAndRemoves(t *testing.T) {
	h := newHost(t)
	box := func() pluginapi.Entry { return control(h, func(pluginapi.Entry) bool { return true }) }
	click := func(text string) {
		control(h, func(b pluginapi.Button) bool { return b.Text == text && !b.Disabled }).OnClick()
	}
	toggle := func() pluginapi.Toggle { return control(h, func(s pluginapi.Toggle) bool { return s.Text == "box" }) }
	shown := func() string { return fmt.Sprint(h.panel.Build()) }

	box().OnChange(`"box": {}`)
	click("Import")
	if expect.Contains(t, shown(), "holds no servers"); box().Value == "" {
		t.Error("the draft is lost")
	}
	c, _ := h.program("plain")
	c.Env = map[string]string{"TOKEN": "sk-secret"}
	box().OnSubmit(`"box": ` + string(encode(c)))
	expect.Contains(t, shown(), "Added box", "not started yet")
	expect.Lacks(t, shown(), "sk-secret")

	click("Restart")
	h.await("it runs", func() bool { return strings.Contains(shown(), "running, 10 tools") })
	if toggle().OnChange(false); toggle().On || h.offers("mcp__box__echo") {
		t.Error("it is still on")
	}
	toggle().OnChange(true)
	h.assertEchoes("box")
	if click("Remove"); h.saved() != "{}" || h.offers("mcp__box__echo") {
		t.Errorf("saved %s", h.saved())
	}
}
