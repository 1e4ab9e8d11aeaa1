package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/ui/rig"
)

func TestHelpAndVersion(t *testing.T) {
	u := newUser(t)
	u.tomo("--version").prints("tomo 0.")
	u.tomo("--help").prints("chat", "doctor", "--plugins", "TOMO_HOME")
	u.tomo("chatt").fails(`unknown command "chatt"`, "chat")
	u.tomo("plugin", "lst").fails("unknown command")
	u.tomo("tool", "list", "--plugins", "nowhere").fails("nowhere", "no such folder")
}

func TestWithNoDisplayTomoChatsInTheTerminal(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("One."), rig.Say("Two."))
	if r := u.pipe("first\r\n\nsecond").prints().warns("chats here"); r.stdout != "One.\nTwo.\n" {
		t.Errorf("stdout = %q", r.stdout)
	}
}

func TestConversationContinuesUntilANewOne(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("[happy] Nice ", "name."), rig.Say("Sure."))
	u.tomo("chat", "-m", "I am 小明").prints("Nice name.\n")
	u.tomo("chat", "-m", "Who am I?").prints("Sure.")
	u.tomo("history", "show").prints("You: I am 小明\nTomo: Nice name.\nYou: Who am I?\nTomo: Sure.\n")
	u.tomo("chat", "--new", "-m", "Hello").prints()
	contains(t, model.Requests()[1].Body, "I am 小明", "[happy] Nice name.")
	lacks(t, model.Requests()[2].Body, "小明")
}

func TestDroppedPluginRunsOnlyOnceAllowed(t *testing.T) {
	u := newUser(t)
	u.copyExample("greeter", pluginsDir)
	u.tomo("plugin", "list").prints("needs consent")
	u.tomo("tool", "call", "echo", `{"text": "hi"}`).fails("tomo plugin allow greeter", `no tool named "echo"`)
	u.tomo("plugin", "allow", "greeter").prints("not a sandbox", "read the conversation")
	u.tomo("tool", "list").prints("echo", "greeter", "Say the text back.")
	u.tomo("tool", "call", "echo", `{"text": "hi"}`).prints("hi\n")
	u.tomo("tool", "call", "echo", `{"text": 3}`).fails("bad arguments", "text")
	u.tomo("prompt").prints("# Stable prefix", "brief, from greeter", "# Residents", "# Dynamic suffix", "last_words, from greeter")
	u.tomo("plugin", "disable", "greeter").prints("disabled")
	lacks(t, u.tomo("prompt").prints().stdout, "greeter")
}

func TestBrokenPluginsFailAloneWithFileLineAndCause(t *testing.T) {
	u := newUser(t)
	u.copyExample("greeter", "插件 夹")
	u.write("插件 夹/yaml/plugin.yaml", "api_version: 1\nid: yaml\npermissions: [tool\n")
	u.plugin("插件 夹/", "noentry", "", "")
	u.write("插件 夹/noentry/main.go", "package noentry\n")
	u.plugin("插件 夹/", "typo", "", "missing()")
	u.plugin("插件 夹/", "panics", "", `panic("boom")`)
	for _, args := range [][]string{{"tool", "list"}, {"prompt"}, {"tool", "call", "echo", `{"text": "echo"}`}} {
		u.tomo(append(args, "--plugins", "插件 夹")...).prints("echo").warns(
			"yaml/plugin.yaml:", "not valid YAML",
			"noentry/plugin.yaml:3:", "no function Init",
			"typo/main.go:6:", "undefined: missing",
			"panics/main.go:6:", "panic: boom",
		)
	}
	contains(t, u.tomo("doctor", "--plugins", "插件 夹").fails().stdout, "noentry failed", "panics failed", "typo failed", "yaml failed")
}

const riskyTool = `reg.Tool(pluginapi.Tool{Name: "launch", Handler: func() string { return "launched" }})`

func TestRiskyToolIsDeniedWithNoTerminalUnlessYes(t *testing.T) {
	u := newUser(t)
	u.plugin("p/", "rocket", "tool", riskyTool)
	model := u.model(rig.Call("launch", "{}"), rig.Say("No."), rig.Call("launch", ""), rig.Say("Yes."))
	u.pipe("y\n", "tool", "call", "launch", "--plugins", "p").fails("--yes")
	u.tomo("tool", "call", "launch", "--plugins", "p", "--yes").prints("launched")

	u.tomo("chat", "-m", "go", "--plugins", "p").prints("No.")
	lacks(t, model.Requests()[1].Body, "launched")
	var turn struct {
		Reply string
		Tools []struct{ Name, Result string }
	}
	u.must(json.Unmarshal([]byte(u.tomo("chat", "-m", "go", "--plugins", "p", "--yes", "--json").prints().stdout), &turn))
	if turn.Reply != "Yes." || len(turn.Tools) != 1 || turn.Tools[0].Result != "launched" {
		t.Errorf("turn = %+v", turn)
	}
}

func TestServerFaultsKeepTheMessageAndCanBeRetried(t *testing.T) {
	for name, c := range map[string]struct {
		fault      rig.Reply
		says, kept string
	}{
		"refuses the key": {rig.Refuse(401, "bad key sk-planted"), "key", "You: hello\n"},
		"cuts the stream": {rig.Cut("Half a"), "cut", "(unfinished): Half a\n"},
		"stalls":          {rig.Stall("Half a"), "sent nothing", "(unfinished): Half a\n"},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.write(settingsFile, "model: {patience: 1}")
			u.setenv("TOMO_API_KEY", "sk-planted")
			model := u.model(c.fault, rig.Say("Whole."))
			lacks(t, u.tomo("chat", "-m", "hello").fails(c.says, "--retry").stderr, "sk-planted")
			u.tomo("chat", "--retry").prints("Whole.")
			u.tomo("history", "show").prints(c.kept, "Tomo: Whole.\n")
			retried := model.Requests()[1]
			lacks(t, retried.Body, "Half a")
			if strings.Count(retried.Body, "hello") != 1 || retried.Authorization != "Bearer sk-planted" {
				t.Errorf("the retry was %+v", retried)
			}
			u.assertPrivate("sk-planted")
		})
	}
}

// assertPrivate checks that Tomo's files are owner-only, and that none holds secret.
func (u *user) assertPrivate(secret string) {
	u.must(filepath.WalkDir(u.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.Contains(path, "/tomo/") {
			return err
		}
		data, err := os.ReadFile(path)
		info, _ := entry.Info()
		if err == nil && (info.Mode().Perm()&0o077 != 0 || strings.Contains(string(data), secret)) {
			u.Errorf("%s has mode %v, or holds the secret", path, info.Mode())
		}
		return err
	}))
}

func TestServerThatIsDownOrUnsetGetsAPlainMessage(t *testing.T) {
	u := newUser(t)
	u.tomo("chat", "-m", "early").fails("no model is connected", "TOMO_BASE_URL")
	u.model(rig.Say()).Close()
	lacks(t, u.tomo("chat", "-m", "late").fails("127.0.0.1", "--retry").stderr, "dial tcp")
	u.tomo("history", "show").prints("You: early\nYou: late\n")
	contains(t, u.tomo("doctor").fails().stdout, "FAIL  model")
}

func TestSignalsStopAReplyAndKeepWhatArrived(t *testing.T) {
	u := newUser(t)
	u.model(rig.Stall("So far"))
	begin := func() *rig.Process {
		p := u.start(u.command(terminalBuild, "chat", "-m", "hello"))
		u.await("the reply starts", func() bool { return strings.Contains(p.Output(), "So far") })
		return p
	}
	first := begin()
	u.tomo("chat", "-m", "me too").fails("another Tomo is replying")
	if code := first.Stop(); code != 0 {
		t.Errorf("SIGTERM gave exit code %d", code)
	}
	second := begin()
	if second.Signal(os.Interrupt); second.Wait() != 130 {
		t.Errorf("Ctrl-C gave exit code %d", second.Wait())
	}
	u.tomo("history", "show").prints(strings.Repeat("You: hello\nTomo (unfinished): So far\n", 2))
}

func TestToolCutShortByAKillIsNotRunAgain(t *testing.T) {
	u := newUser(t)
	u.plugin("p/", "slow", "tool", `reg.Tool(pluginapi.Tool{Name: "wait", Risk: pluginapi.RiskLow, Handler: func() { time.Sleep(time.Hour) }})`, "time")
	model := u.model(rig.Call("wait", "{}"), rig.Say("Back."))
	p := u.start(u.command(terminalBuild, "chat", "-m", "hello", "--plugins", "p"))
	u.await("the tool starts", func() bool { return strings.Contains(p.Output(), "[wait") })
	p.Signal(os.Kill)
	p.Wait()
	u.tomo("chat", "--retry", "--plugins", "p").prints("Back.")
	contains(t, model.Requests()[1].Body, "interrupted")
}

func TestUnreadableSettingsAreReportedAndNeverOverwritten(t *testing.T) {
	u := newUser(t)
	const broken = "model:\n  name: mine\n  base_ur: x\n"
	u.write(settingsFile, broken)
	u.tomo("plugin", "list").prints("openai").warns("settings.yaml:3:", `did you mean "base_url"`)
	u.tomo("plugin", "enable", "greeter").fails("nothing was saved")
	if u.read(settingsFile) != broken {
		t.Error("the settings were overwritten")
	}
}

func TestDamagedDatabaseIsNotTakenForAnEmptyOne(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("Hi."))
	damage := strings.Repeat("not a database ", 100)
	u.write(dataDir+"tomo.db", damage)
	u.tomo("history", "show").fails("tomo.db")
	u.tomo("chat", "-m", "hello").fails("tomo.db")
	if u.read(dataDir+"tomo.db") != damage {
		t.Error("the database was overwritten")
	}
}

func TestTomoHomeHoldsEverything(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("Hi."))
	u.setenv("TOMO_HOME", "one #folder?")
	u.tomo("plugin", "enable", "greeter").prints()
	u.tomo("chat", "-m", "hello").prints("Hi.")
	if entries, _ := os.ReadDir(u.home); len(entries) != 1 || u.read("one #folder?/tomo.db") == "" {
		t.Errorf("the home holds %v", entries)
	}
}

func TestModelCannotCommandTheTerminal(t *testing.T) {
	u := newUser(t)
	u.model(rig.Say("a\x1b]0;title\x07\rb"))
	lacks(t, u.tomo("chat", "-m", "hello").prints("title").stdout+u.tomo("history", "show").stdout, "\x1b", "\x07", "\r")
}
