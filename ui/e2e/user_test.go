// Package e2e tests the real program, as a user at a terminal or a window.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tomo/ui/rig"
)

// The two builds of the program, each made when first needed. TOMO_TEST_PROGRAM names
// a program to stand for both.
var terminalBuild, desktopBuild func() (string, error)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tomo-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	terminalBuild = sync.OnceValues(func() (string, error) { return rig.Build(dir, "tomo", false) })
	desktopBuild = sync.OnceValues(func() (string, error) { return rig.Build(dir, "tomo", true) })
	if installed := os.Getenv("TOMO_TEST_PROGRAM"); installed != "" {
		desktopBuild = func() (string, error) { return installed, nil }
		terminalBuild = desktopBuild
	}
	m.Run()
}

// A user has a home of their own, whose name holds a space and Chinese.
type user struct {
	*testing.T
	home string
	env  []string
}

func newUser(t *testing.T) *user {
	u := &user{T: t, home: filepath.Join(t.TempDir(), "我的 家")}
	u.must(os.Mkdir(u.home, 0o700))
	u.env = rig.Env(u.home)
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) setenv(name, value string) { u.env = append(u.env, name+"="+value) }

// model connects a scripted server.
func (u *user) model(script ...rig.Reply) *rig.Model {
	m := rig.StartModel(script...)
	u.Cleanup(m.Close)
	u.setenv("TOMO_BASE_URL", m.URL)
	return m
}

// The user's files, relative to their home.
const (
	settingsFile = ".config/tomo/settings.yaml"
	keysFile     = ".config/tomo/keys.yaml"
	dataDir      = ".local/share/tomo/"
	pluginsDir   = dataDir + "plugins/"
)

func (u *user) write(name, text string) {
	u.Helper()
	path := filepath.Join(u.home, name)
	u.must(os.MkdirAll(filepath.Dir(path), 0o700))
	u.must(os.WriteFile(path, []byte(text), 0o600))
}

func (u *user) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(u.home, name))
	return string(text)
}

func (u *user) disable(ids ...string) {
	for _, id := range ids {
		u.tomo("plugin", "disable", id).prints()
	}
}

// copyExample copies one of the repository's plugins into a folder.
func (u *user) copyExample(id, into string) {
	u.must(os.CopyFS(filepath.Join(u.home, into, id), os.DirFS(filepath.Join("..", "..", "plugins", id))))
}

// plugin writes a plugin into a folder. body is the body of its Init.
func (u *user) plugin(into, id, permissions, body string, imports ...string) {
	u.write(into+id+"/plugin.yaml", fmt.Sprintf("api_version: 1\nid: %s\nentry: %[1]s:Init\npermissions: [%s]\n", id, permissions))
	u.write(into+id+"/main.go", fmt.Sprintf("package %s\n\nimport (\"%s\")\n\nfunc Init(reg *pluginapi.Registry, ctx pluginapi.PluginContext) error {\n%s\nreturn nil\n}\n",
		id, strings.Join(append(imports, "tomo/pluginapi"), `"; "`), body))
}

func (u *user) command(build func() (string, error), args ...string) *exec.Cmd {
	u.Helper()
	program, err := build()
	u.must(err)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Dir = u.env, u.home
	return cmd
}

func (u *user) start(cmd *exec.Cmd) *rig.Process {
	u.Helper()
	p, err := rig.Start(cmd)
	u.must(err)
	u.Cleanup(func() { p.Stop() })
	return p
}

// A result is how a command ended.
type result struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

func (u *user) tomo(args ...string) result {
	u.Helper()
	return u.pipe("", args...)
}

func (u *user) pipe(stdin string, args ...string) result {
	u.Helper()
	var stdout strings.Builder
	cmd := u.command(terminalBuild, args...)
	cmd.Stdin, cmd.Stdout = strings.NewReader(stdin), &stdout
	p := u.start(cmd)
	code := p.Wait()
	return result{u.T, code, stdout.String(), p.Output()}
}

// prints asserts success, and texts on standard output.
func (r result) prints(texts ...string) result {
	r.t.Helper()
	if r.code != 0 {
		r.t.Fatalf("exit code %d\n%s%s", r.code, r.stdout, r.stderr)
	}
	contains(r.t, r.stdout, texts...)
	return r
}

// fails asserts failure, and texts on standard error.
func (r result) fails(texts ...string) result {
	r.t.Helper()
	if r.code != 1 {
		r.t.Fatalf("exit code %d, want 1\n%s%s", r.code, r.stdout, r.stderr)
	}
	return r.warns(texts...)
}

func (r result) warns(texts ...string) result {
	r.t.Helper()
	contains(r.t, r.stderr, texts...)
	return r
}

func contains(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%s", text, got)
		}
	}
}

func lacks(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(got, text) {
			t.Errorf("want no %q in:\n%s", text, got)
		}
	}
}

func (u *user) await(what string, condition func() bool) {
	u.Helper()
	if !rig.Until(condition) {
		u.Fatalf("gave up waiting until %s", what)
	}
}

func (u *user) awaitHistory(text string) {
	u.Helper()
	u.await("the history holds "+text, func() bool { return strings.Contains(u.tomo("history", "show").stdout, text) })
}
