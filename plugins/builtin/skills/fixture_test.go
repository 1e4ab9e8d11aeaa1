package skills

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tomo/pluginapi"
)

// A fixture is the plugin in a folder that holds data/, work/ and plugin/.
type fixture struct {
	testing.TB
	*plugin
	top     string
	session pluginapi.Session
	ran     []pluginapi.Program
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{TB: t}
	f.top, _ = filepath.EvalSymlinks(t.TempDir())
	f.plugin = &plugin{host: f}
	f.session = pluginapi.Session{
		Workspace: pluginapi.Workspace{Folders: []string{f.at("work")}, Private: []string{f.at("work/tomo")}},
		Skills:    []pluginapi.Skills{{Plugin: "office", Files: os.DirFS(f.at("plugin")), Dir: f.at("plugin")}},
	}
	return f
}

func (f *fixture) BaseDir() string                           { return f.at("data") }
func (f *fixture) Redraw()                                   {}
func (f *fixture) Translate(text string, args ...any) string { return fmt.Sprintf(text, args...) }

func (f *fixture) Exec(ctx context.Context, p pluginapi.Program, output io.Writer) (int, error) {
	f.ran = append(f.ran, p)
	cmd := exec.CommandContext(ctx, p.Args[0], p.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = f.top, append(os.Environ(), p.Env...), strings.NewReader(p.Stdin), output, output
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func (f *fixture) at(name string) string { return filepath.Join(f.top, name) }

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.at(name)), 0o700))
	f.must(os.WriteFile(f.at(name), []byte(text), 0o600))
}

func (f *fixture) link(name, to string) {
	f.must(os.MkdirAll(filepath.Dir(f.at(name)), 0o700))
	f.must(os.Symlink(to, f.at(name)))
}

func skillFile(name, description string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: %s\n---\nSteps: %[2]s\n", name, description)
}

// add writes a skill that is named after its folder.
func (f *fixture) add(folder, description string) {
	f.write(folder+"/SKILL.md", skillFile(filepath.Base(folder), description))
}

func (f *fixture) pack() pluginapi.Pack {
	pack, err := f.open(f.Context(), f.session)
	f.must(err)
	return pack
}

func (f *fixture) listing() string {
	pack := f.pack()
	if len(pack.Residents) == 0 {
		return ""
	}
	return outcome(pack.Residents[0].Render(pluginapi.Task{}))
}

func (f *fixture) problems() string { return strings.Join(f.pack().Problems, "\n") }

func (f *fixture) load(args loadArgs) string {
	return outcome(f.pack().Tools[0].Handler.(func(loadArgs) (string, error))(args))
}

// outcome is a tool's result as the model reads it.
func outcome(text string, err error) string {
	if err != nil {
		return fmt.Sprint("FAILED: ", err)
	}
	return text
}
