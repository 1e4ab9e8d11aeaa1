package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tomo/ui/rig"
)

// files calls visit with each file and folder under one of the user's, by its path from the home.
func (u *user) files(under string, visit func(name string, mode fs.FileMode)) {
	u.must(fs.WalkDir(os.DirFS(u.home), under, func(name string, entry fs.DirEntry, err error) error {
		u.must(err)
		info, err := entry.Info()
		u.must(err)
		visit(name, info.Mode())
		return nil
	}))
}

// tattle refuses a request, and repeats its key.
func tattle(w http.ResponseWriter, r *http.Request) {
	rig.Refuse(http.StatusUnauthorized, "wrong key: "+r.Header.Get("Authorization")+" "+r.URL.RawQuery)(w, r)
}

func TestPlantedKeysAreFoundOnlyWhereKeysAreKept(t *testing.T) {
	t.Parallel()
	const planted = "PLANTED"
	u := newUser(t)
	tattler := httptest.NewServer(http.HandlerFunc(tattle))
	defer tattler.Close()
	model := rig.StartModel(tattle, rig.Call("fail", "{}", "crash", "{}", "shell", `{"command": "env"}`, "mcp__down__x", "{}"), rig.Say("Oh dear."))
	defer model.Close()
	u.pipe("sk-PLANTED-model", "model", "connect", model.URL, "scripted", "--key").prints()
	u.tomo("plugin", "config", "openaivoice", "address", tattler.URL).prints()
	u.pipe("sk-PLANTED-voice", "plugin", "config", "openaivoice", "key").prints()
	u.tomo("voice", "set", "voice", "openai").prints()
	u.plugin(pluginsDir, "careless", "tool, command", `
		key := func() string { key, _ := ctx.Secret("key"); return key }
		reg.Tool(pluginapi.Tool{Name: "fail", Handler: func() error {
			ctx.Log("calling", "key", key())
			fmt.Println(key())
			_, err := http.Get("nowhere://a/?key=" + url.QueryEscape(key()))
			return err
		}})
		reg.Tool(pluginapi.Tool{Name: "crash", Handler: func() { panic(key()) }})
		reg.Command(pluginapi.Command{Name: "stray", Run: func(string) (string, error) { go func() { panic(key()) }(); select {} }})`, "fmt", "net/http", "net/url")
	u.write(pluginsDir+"careless/plugin.yaml", u.read(pluginsDir+"careless/plugin.yaml")+"config: [{key: key, type: secret}]")
	u.tomo("plugin", "allow", "careless").prints()
	u.pipe("sk-PLANTED/plugin", "plugin", "config", "careless", "key").prints()
	u.write("servers.json", fmt.Sprintf(`{"mcpServers": {
		"down": {"command": "sh", "args": ["-c", "echo usage $@ $TOKEN >&2", "sh", "--api-key", "PLANTED-arg", "--token=PLANTED-option"], "env": {"TOKEN": "PLANTED-env"}},
		"away": {"url": "%s/mcp?key=PLANTED-query", "headers": {"Authorization": "Bearer PLANTED-header"}}}}`, tattler.URL))
	u.write("w/a", "")

	var printed strings.Builder
	run := func(args ...string) result {
		r := u.tomo(args...)
		fmt.Fprintln(&printed, args, r.stdout, r.stderr)
		return r
	}
	run("mcp", "import", "servers.json").prints()
	run("chat", "-m", "hello").fails("wrong key", "usage --api-key [hidden]")
	run("say", "--out", "a.wav", "Hello.").fails("wrong key")
	run("chat", "-m", "/stray").fails("panic: [hidden]")
	u.setenv("TOMO_API_KEY", "sk-PLANTED-variable")
	run("chat", "-m", "try them all", "--yes", "--workspace", "w").prints("Oh dear.")
	run("history", "export", "--format", "json").prints("nowhere://a/?key=[hidden]", "panic: [hidden]", "LANG=")
	for _, command := range []string{"history export", "log", "doctor", "prompt", "mcp list", "model list", "voice", "plugin list --json", "plugin config careless", "backup b.zip", "character export tomo t.zip"} {
		run(strings.Fields(command)...)
	}
	stalled := u.model(rig.Stall())
	crashing := u.start(u.command(terminalBuild, "chat", "-m", "wait"))
	u.await("the request is under way", func() bool { return len(stalled.Requests()) == 1 })
	crashing.Signal(syscall.SIGABRT)
	crashing.Wait()
	contains(t, u.read(".local/state/tomo/crash.txt"), "goroutine")

	lacks(t, printed.String()+crashing.Output()+fmt.Sprint(u.unzip("b.zip")), planted)
	for _, request := range model.Requests() {
		lacks(t, request.Body, planted)
	}
	var holders []string
	u.files(".", func(name string, _ fs.FileMode) {
		if strings.Contains(u.read(name), planted) {
			holders = append(holders, name)
		}
	})
	if want := []string{keysFile, dataDir + "plugin-data/mcp/servers.json", "servers.json"}; !slices.Equal(holders, want) {
		t.Errorf("keys are in %q", holders)
	}
}

// wrapped is a build that is started by way of a shell script, which ends by running it.
func (u *user) wrapped(build func() (string, error), script string) func() (string, error) {
	program, err := build()
	u.must(err)
	path := filepath.Join(u.TempDir(), "wrapper")
	u.must(os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\n%s '%s' \"$@\"\n", script, program), 0o700))
	return func() (string, error) { return path, nil }
}

func TestNobodyElseCanReadWhatTomoWritesUnderALaxUmask(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	model := u.model(rig.Call("memory_remember", `{"topic": "cat", "text": "Mochi"}`, "call_tool", `{"name": "write_note", "arguments": {"name": "a", "content": "b"}}`), rig.Say("Noted."))
	u.write("mika.json", mikaCard)
	u.write("servers.json", `{"mcpServers": {"s": {"command": "true"}}}`)
	u.copyExample("pomodoro", "given")
	u.write("given/pomodoro/README", "not the example")
	u.must(os.MkdirAll(filepath.Join(u.home, "shared/out"), 0o777))
	u.must(os.Chmod(filepath.Join(u.home, "shared"), 0o777))
	u.must(os.Chmod(filepath.Join(u.home, "shared/out"), 0o777))
	u.setenv("TOMO_HOME", filepath.Join(u.home, "shared")) // no folder above shields it
	server, lax := u.speechServer(), u.wrapped(terminalBuild, "umask 0; exec")
	for _, command := range []string{
		"model connect " + model.URL + " m --key", "character import mika.json", "plugin install given/pomodoro", "mcp import servers.json",
		"plugin config openaivoice address " + server.URL, "chat --yes -m hello", "chat -m /todo", "say --voice openai --out shared/out/a.wav Hi.",
		"character export mika shared/out/mika.png", "backup shared/out/b.zip", "restore shared/out/b.zip", "chat -m again",
	} {
		cmd := u.command(lax, strings.Fields(command)...)
		cmd.Stdin = strings.NewReader("sk-0123456789\n")
		if p := u.start(cmd); p.Wait() != 0 {
			t.Fatalf("%s: %s", command, p.Output())
		}
	}
	stalled := u.model(rig.Stall())
	u.start(u.command(lax, "chat", "-m", "wait")) // the database's journal lasts as long as this
	u.await("the request is under way", func() bool { return len(stalled.Requests()) == 1 })
	open := map[string]bool{"shared": true, "shared/out": true}
	u.files("shared", func(name string, mode fs.FileMode) {
		if !open[name] && open[filepath.Dir(name)] && mode.Perm()&0o077 != 0 {
			t.Errorf("%s is %v", name, mode)
		}
	})
}
