//go:build interop

package fs

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkGrepBesideRealRipgrep searches 10,000 files of Go's own source, by turns
// with each, and reports the medians.
func BenchmarkGrepBesideRealRipgrep(b *testing.B) {
	d := newDesk(b)
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	d.must(err)
	source, files := os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src")), 0
	d.must(fs.WalkDir(source, ".", func(path string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() || files == 10_000 {
			return err
		}
		text, err := fs.ReadFile(source, path)
		d.put(path, string(text))
		files++
		return err
	}))
	d.put(".gitignore", "*.log\n*.tmp\nnode_modules/\n/dist\n**/coverage/*.out\n")

	match := regexp.MustCompile(`(?m)^[^\s\[]+:\d+:`) // and not one of the notes that follow
	for name, expression := range map[string]string{
		"literal":      "ErrDeadlineExceeded",
		"any-case":     "(?i)deadlineexceeded",
		"regexp":       `func \(\w+ \*Server\) Serve\w*\(`,
		"alternatives": "FIXME|HACK|WORKAROUND",
		"one-byte":     `[A-Z]{12}_[0-9]{4}[a-z]`,
		"no-literal":   `[A-Z]{12}[0-9]{4}[a-z]`,
		"classes":      `\b[a-z]+\s\d{5}\s[a-z]+\b`,
	} {
		b.Run(name, func(b *testing.B) {
			var ours, theirs []time.Duration
			for b.Loop() {
				began := time.Now()
				got := d.call("grep", grepArgs{Pattern: expression})
				between := time.Now()
				want, _ := exec.Command("rg", "--no-config", "--hidden", "--no-require-git", "-n", expression, d.folder).Output()
				ours, theirs = append(ours, between.Sub(began)), append(theirs, time.Since(between))
				if lines := strings.Count(string(want), "\n"); got.err != nil || lines != len(match.FindAllString(got.text, -1)) {
					b.Fatalf("ripgrep finds %d lines, and grep (%v):\n%s", lines, got.err, got.text)
				}
			}
			slices.Sort(ours)
			slices.Sort(theirs)
			b.ReportMetric(ours[len(ours)/2].Seconds()*1000, "grep-ms")
			b.ReportMetric(theirs[len(theirs)/2].Seconds()*1000, "ripgrep-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
