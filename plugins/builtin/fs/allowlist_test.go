//go:build unix

package fs

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func (d *desk) judge(command string) pluginapi.Review {
	d.Helper()
	review, err := d.review("shell", shellArgs{Command: command})
	d.must(err)
	return review
}

func TestTheAllowListJudgesTheParsedCommand(t *testing.T) {
	d := newDesk(t)
	if risk := d.judge("ls").Risk; risk != "" {
		t.Errorf("with no list, the risk is %q", risk)
	}
	d.config["allow"] = "git status; ls *\ngit log *; echo 'a b'"
	for _, command := range []string{
		"git status", "  git   'status' # why", `"git" sta'tus'`, "ls", "ls -l 'a $(b)' \"c d\"", "git log HEAD~1", `echo "a b"`,
		"git status && ls | ls; ls || ls",
	} {
		if d.judge(command).Risk != pluginapi.RiskLow {
			t.Errorf("%q is not allowed", command)
		}
	}
	for _, command := range []string{
		"git", "git status -s", "git statuses", "git -c a=b status", "'git status'", "lsof", "./ls", "echo a b", "# ls",
		"ls; other", "ls && other", "ls || other", "ls | other", "ls |& other", "ls\nother", "ls & other", "ls &", "! ls",
		"ls $(other)", "ls `other`", `ls "$(other)"`, "ls \"`other`\"", "ls <(other)", "ls >(other)", "ls $((1))", "ls $[1]",
		"ls > a", "ls >> a", "ls < a", "ls 2>a", "ls &>a", "> a ls", "> a", "ls <<< a", "ls <<E\na\nE", "ls | ls > a",
		"A=b ls", "PATH=.; ls", "export PATH=.; ls", "ls() { other; }; ls", "(ls)", "{ ls; }", "time ls", "coproc ls", "if ls; then ls; fi",
		"ls $A", `ls "${A:=b}"`, "ls *", "ls ?", "ls [a]", "ls {a,b}", "ls @(a)", "ls ~", "ls a=~", `ls $'\x41'`, `ls $"a"`, `ls \; other`,
		"git status\r", "ls\r#; other", "ls # a\\\nother", "ls a#b; other", "ls 'a'#b; other", "git\u00a0status", "ls '",
	} {
		if risk := d.judge(command).Risk; risk != "" {
			t.Errorf("%q has the risk %q", command, risk)
		}
	}
}

func TestAFaultyAllowListAllowsNothingAndSaysWhy(t *testing.T) {
	d := newDesk(t)
	for entry, why := range map[string]string{
		"*": `"*" is not a program`, "a * b": "not a program", "a > b": "not a program", "a && b": "not a program", "A=b": "not a program",
		"a 'b": "closing quote", "printf *": "would allow any command", "test *": "would allow any command",
	} {
		d.config["allow"] = "ls; " + entry
		review := d.judge("ls")
		if expect.Contains(t, review.Preview, why); review.Risk != "" {
			t.Errorf("with %q, the risk is %q", entry, review.Risk)
		}
	}
}

func TestScopeIsTheCanonicalCommandInItsFolder(t *testing.T) {
	d := newDesk(t)
	d.put("sub/a", "")
	want := pluginapi.Review{Scope: fmt.Sprintf("in %q: make test >log && ls", d.folder)}
	for _, command := range []string{"make test >log && ls", " make\ttest > log&&ls; # again\n"} {
		if got := d.judge(command); got != want {
			t.Errorf("%q: %+v, want %+v", command, got, want)
		}
	}
	review, err := d.review("shell", shellArgs{Command: "ls", Dir: "sub"})
	outcome{d, review.Scope, err}.is(fmt.Sprintf("in %q: ls", d.path("sub")))

	for _, command := range []string{"echo 'a", "if", "a\rb", "m[a-b]=1", strings.Repeat("(", 30_000)} {
		if got := d.judge(command); !got.Once || got.Scope != "" {
			t.Errorf("%.20q: %+v, want it allowed only once", command, got)
		}
	}
}

func TestTheCanonicalFormDoesWhatWasTyped(t *testing.T) {
	output := func(script string) string {
		args := invocation(script)
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = t.TempDir()
		out, err := cmd.Output()
		return fmt.Sprint(string(out), err)
	}
	for _, script := range []string{
		"cat <<'E' | tr a b &&\n  a $x\\\n\ta\nE\necho end",
		"x=1; cat <<-E\n\t  $x\n\t\tb\n\tE",
		"echo `echo \\`echo a\\`` \"a  b\"#c\necho a\\\nb 'c\\\nd'",
		"for i in {1..3}; do case $i in 1|2) echo $((i*2));; *) echo ${i/3/x};; esac; done",
		"f() { local a=(1 '2 3'); printf '<%s>' \"${a[@]}\" ${#a[1]}; }; f 2>&1; [[ a =~ ^(a|b)$ ]] && exit 3",
	} {
		cmd, err := parse(script)
		if err != nil {
			t.Errorf("%q: %v", script, err)
		} else if got, want := output(cmd.text), output(script); got != want {
			t.Errorf("%q prints %q, but %q prints %q", script, want, cmd.text, got)
		}
	}
}
