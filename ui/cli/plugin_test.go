package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tomo/app"
	"tomo/plugins/builtin"
)

// newUser returns a func that runs a command in one home, and gives all that it printed.
func newUser(t *testing.T) func(args ...string) string {
	env := map[string]string{"TOMO_HOME": t.TempDir()}
	return func(args ...string) string {
		t.Helper()
		var out strings.Builder
		if code := Run(t.Context(), Process{
			Program: app.Program{Version: "1.2.3", Builtins: []fs.FS{builtin.Folders()}, Entries: builtin.Entries()},
			Args:    args, Getenv: func(name string) string { return env[name] },
			Stdin: strings.NewReader(""), Stdout: &out, Stderr: &out,
		}); code != 0 {
			t.Fatalf("%q gave %d: %s", args, code, &out)
		}
		return out.String()
	}
}

func TestPriorityMayBeNegative(t *testing.T) {
	run := newUser(t)
	run("plugin", "priority", "portrait", "-5")
	if listed := run("plugin", "list", "--json"); !strings.Contains(listed, `"priority":-5`) {
		t.Error(listed)
	}
}

func TestStrayFolderInTheWorkingDirectoryIsOnlyListed(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll(filepath.Join("plugins", "stray"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join("plugins", "stray", "main.go"), []byte("package stray"), 0o600); err != nil {
		t.Fatal(err)
	}
	run := newUser(t)
	if printed := run("tool", "list"); strings.Contains(printed, "stray") {
		t.Error(printed)
	}
	if listed := run("plugin", "list"); !strings.Contains(listed, "no plugin.yaml") {
		t.Error(listed)
	}
}
