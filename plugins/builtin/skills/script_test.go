//go:build unix

package skills

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func (f *fixture) run(ctx context.Context, args scriptArgs) string {
	return outcome(f.pack().Tools[1].Handler.(func(context.Context, scriptArgs) (string, error))(ctx, args))
}

func (f *fixture) review(args scriptArgs) (pluginapi.Review, error) {
	arguments, _ := json.Marshal(args)
	return f.pack().Tools[1].Review(pluginapi.WithTask(f.Context(), pluginapi.Task{Workspace: f.session.Workspace}), arguments)
}

func withScript(t *testing.T, name, source string) (*fixture, scriptArgs) {
	f := newFixture(t)
	f.add("data/skills/tea", "Brew.")
	f.write("data/skills/tea/"+name, source)
	return f, scriptArgs{Skill: "tea", Script: name}
}

func TestScriptGetsItsArgumentsInputAndFolder(t *testing.T) {
	f, args := withScript(t, "scripts/brew", "#!/bin/sh\nprintf '[%s]' \"$@\" \"$(cat)\" \"$SKILL_DIR\"")
	args.Args, args.Stdin = []string{"two words", "$HOME; *"}, "water"
	dir := f.at("data/skills/tea")
	if got := f.run(t.Context(), args); got != "[two words][$HOME; *][water]["+dir+"]" || !slices.Equal(f.ran[0].Readable, []string{dir}) {
		t.Errorf("%+v printed %q", f.ran, got)
	}
}

func TestInterpreterFollowsTheFirstLineOrElseTheName(t *testing.T) {
	for _, c := range [][4]string{
		{"linux", "a.py", "#!/usr/bin/env -S uv run\n", "/usr/bin/env -S uv run"},
		{"linux", "a.PY", "print()", "python3"},
		{"windows", "a.py", "#!/usr/bin/python3\n", "python"},
		{"darwin", "a.mjs", "#!\n", "node"},
		{"windows", "a.bat", "", ""},
	} {
		if got := strings.Join(interpreter(c[0], c[1], c[2]), " "); got != c[3] {
			t.Errorf("%q is run by %q", c, got)
		}
	}
}

func TestScriptThatFailsFloodsOrHangsIsReported(t *testing.T) {
	f, args := withScript(t, "fail.sh", "echo no water >&2; exit 3")
	expect.Contains(t, f.run(t.Context(), args), "FAILED", "exit code 3", "no water")

	f, args = withScript(t, "lost", "#!/no/such/interpreter")
	expect.Contains(t, f.run(t.Context(), args), "FAILED: lost: ", "/no/such/interpreter")

	f, args = withScript(t, "flood.sh", "echo first; yes | head -c 5000000; echo last")
	got := f.run(t.Context(), args)
	if expect.Contains(t, got, "first", "bytes are left out", "last"); len(got) > 2*keptAtEachEnd+100 {
		t.Errorf("the result has %d bytes", len(got))
	}

	f, args = withScript(t, "hang.sh", "exec sleep 60")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	expect.Contains(t, f.run(ctx, args), "FAILED", "did not finish")
}

func TestWhatIsNoScriptOfTheSkillIsRefusedBeforeAsking(t *testing.T) {
	f, args := withScript(t, "notes.md", "# Notes")
	f.write("data/other.sh", "echo hi")
	f.link("data/skills/tea/link.sh", "../../other.sh")
	f.must(syscall.Mkfifo(f.at("data/skills/tea/pipe.sh"), 0o600))
	for name, want := range map[string]string{"notes.md": "no #! line", "../../other.sh": "outside", "/bin/sh": "outside", "link.sh": "escapes", "pipe.sh": "not a file", "none.sh": "no such file"} {
		args.Script = name
		_, err := f.review(args)
		expect.Contains(t, outcome("", err), want)
		expect.Contains(t, f.run(t.Context(), args), want)
	}
	if f.ran != nil {
		t.Errorf("ran %+v", f.ran)
	}
}

func TestAlwaysCoversOneVersionOfOneCommand(t *testing.T) {
	f, args := withScript(t, "brew.sh", "echo one")
	seen := map[string]bool{}
	for _, change := range []func(){
		func() { args.Args = []string{"a", "b"} },
		func() { args.Args = []string{"a b"} },
		func() { args.Stdin = "water" },
		func() { f.write("data/skills/tea/brew.sh", "echo two") },
	} {
		change()
		review, err := f.review(args)
		if err != nil || review.Once || seen[review.Scope] {
			t.Errorf("review = %+v, %v", review, err)
		}
		seen[review.Scope] = true
	}
	review, _ := f.review(args)
	expect.Contains(t, review.Preview, "your skills folder", "bash "+f.at("data/skills/tea/brew.sh")+` "a b"`, "echo two")

	f.add("work/.agents/skills/tea", "Brew.")
	f.write("work/.agents/skills/tea/brew.sh", "echo two")
	if review, _ := f.review(args); !review.Once || f.ran != nil {
		t.Errorf("in the workspace, review = %+v, having run %v", review, f.ran)
	}
}

func TestAlwaysIsNotOfferedForYourSkillThatLinksIntoTheWorkspace(t *testing.T) {
	f := newFixture(t)
	for dir, editable := range map[string]bool{"work/tea": true, "work/tomo/mate": false, "elsewhere/cocoa": false} {
		f.add(dir, "Brew.")
		f.write(dir+"/brew.sh", `. "$SKILL_DIR/lib.sh"`)
		f.link("data/skills/"+filepath.Base(dir), f.at(dir))
		if review, err := f.review(scriptArgs{Skill: filepath.Base(dir), Script: "brew.sh"}); err != nil || review.Once != editable {
			t.Errorf("in %s, once = %v, %v", dir, review.Once, err)
		}
	}
}

func TestScriptInsideTheProgramRunsFromAPassingCopy(t *testing.T) {
	f := newFixture(t)
	f.session.Skills = []pluginapi.Skills{{Plugin: "inner", Files: fstest.MapFS{
		"tea/SKILL.md": {Data: []byte(skillFile("tea", "Brew."))},
		"tea/brew.sh":  {Data: []byte(`cat "$SKILL_DIR/kind.txt"`)},
		"tea/kind.txt": {Data: []byte("Sencha")},
	}}}
	expect.Contains(t, f.run(t.Context(), scriptArgs{Skill: "tea", Script: "brew.sh"}), "Sencha")
	if _, err := os.Stat(f.ran[0].Readable[0]); err == nil {
		t.Error("the copy is left behind")
	}
}
