package interpreter

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// yaegi's own test programs end with a comment that holds what they print.
func TestYaegisOwnProgramsRunRightOrAreRefused(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/traefik/yaegi").Output()
	if err != nil {
		t.Fatal(err)
	}
	programs, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), "_test", "*.go"))
	expected := regexp.MustCompile(`(?s)\n// Output:\n(.*)$`)
	skipped := regexp.MustCompile(`os\.(Args|Stdin|Create|Remove|Setenv|Unsetenv|Clearenv)|ioutil\.Temp|Listen|httptest|"net"`) // they touch the machine
	refused := regexp.MustCompile(`^dir/main\.go:\d+:\d+: `)
	c, right, refusals := NewCompiler(), 0, 0
	for _, file := range programs {
		text, _ := os.ReadFile(file)
		comment := expected.FindSubmatch(text)
		if comment == nil || skipped.Match(text) || !strings.Contains(string(text), "func main()") || differs(filepath.Base(file)) {
			continue
		}
		want := regexp.MustCompile(`(?m)^// ?`).ReplaceAllString(string(comment[1]), "")
		switch got, err := runText(c, string(text)); {
		case err != nil && refused.MatchString(err.Error()):
			refusals++
		case err != nil || strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(want), " "):
			t.Errorf("%s printed %q, want %q: %v", filepath.Base(file), got, want, err)
		default:
			right++
		}
	}
	if t.Logf("%d right, %d refused", right, refusals); right < 700 {
		t.Error("too few programs ran")
	}
}

// differs knows the programs whose comment is not what compiled Go prints: one shows
// yaegi's name for an unexported field, and the rest recover from an exit.
func differs(name string) bool { return name == "method16.go" || strings.HasPrefix(name, "restricted") }
