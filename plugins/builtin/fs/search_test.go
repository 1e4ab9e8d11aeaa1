package fs

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"tomo/plugins/builtin/internal/excerpt"
)

func TestGlobListsFilesAndFolders(t *testing.T) {
	d := newDesk(t)
	for _, name := range []string{"a.go", "b.md", ".hidden.go", "src/c.go", "src/deep/d.go", ".git/e.go", "out/f.go"} {
		d.put(name, "x")
	}
	d.put(".gitignore", "out/\n")
	for pattern, want := range map[string]string{
		"*":              ".gitignore .hidden.go a.go b.md src/",
		"*/":             "src/",
		"**/*.go":        ".hidden.go a.go src/c.go src/deep/d.go",
		"./src/*/*.go":   "src/deep/d.go",
		"{a,b}.*":        "a.go b.md",
		"out/*":          "out/f.go",
		d.path("src/c*"): "src/c.go",
	} {
		d.call("glob", globArgs{Pattern: pattern}).is(strings.ReplaceAll(want, " ", "\n") + "\n")
	}
	d.call("glob", globArgs{Pattern: "*.go", Path: "src"}).is("src/c.go\n")
	d.call("glob", globArgs{Pattern: "[a"}).fails("unclosed")
	d.call("glob", globArgs{Pattern: strings.Repeat("{a,b}", 30)}).fails("too many alternatives")
}

func TestGrepFindsLinesAndFiles(t *testing.T) {
	d := newDesk(t)
	d.put("a.go", utf8BOM+"Needle one\r\nhay\r\nneedle two")
	d.put("src/b.md", "a needle\n")
	d.put("wide", "\xff\xfeo\x00n\x00e\x00")
	d.put("binary", "needle\x00")
	d.call("grep", grepArgs{Pattern: "needle"}).is("a.go:3:needle two\nsrc/b.md:1:a needle\n")
	d.call("grep", grepArgs{Pattern: "^needle", IgnoreCase: true}).is("a.go:1:Needle one\na.go:3:needle two\n")
	d.call("grep", grepArgs{Pattern: "one$", FilesOnly: true}).is("a.go\nwide\n")
	d.call("grep", grepArgs{Pattern: "needle", Glob: "*.md"}).is("src/b.md:1:a needle\n")
	d.call("grep", grepArgs{Pattern: "needle", Glob: "!src/**"}).is("a.go:3:needle two\n")
	d.call("grep", grepArgs{Pattern: "hay", Path: "a.go"}).is("a.go:2:hay\n")
	d.call("grep", grepArgs{Pattern: "needle", Path: "binary"}).fails("binary file")
	d.call("grep", grepArgs{Pattern: "a(?=b)"}).fails("RE2")
	d.call("grep", grepArgs{Pattern: strings.Repeat(".{1000}", 20)}).fails("repeats too much")
}

func TestSearchesAreBoundedAndInOrder(t *testing.T) {
	d := newDesk(t)
	want := ""
	for i := range 600 {
		name := fmt.Sprintf("%02d/%03d", i/70, i)
		if d.put(name, "hit\n"); i < maxMatches {
			want += name + ":1:hit\n"
		}
	}
	d.call("grep", grepArgs{Pattern: "hit"}).is(want + "[these are the first 200; narrow the search for the rest]\n")
	d.call("glob", globArgs{Pattern: "*/*"}).says("07/499\n[these are the first 500")

	stopped, stop := context.WithCancel(t.Context())
	stop()
	d.callIn(stopped, "grep", grepArgs{Pattern: "hit"}).fails("canceled")
}

func TestGrepCopesWithHugeFilesAndLines(t *testing.T) {
	d := newDesk(t)
	d.put("a", strings.Repeat("hay\n", 100_000)+strings.Repeat("語", 100_000)+"needle"+strings.Repeat("語", 1000)+"\nneedle")
	d.call("grep", grepArgs{Pattern: "needle"}).says("a:100001:…語", "語needle語", "語…\na:100002:needle\n")
	d.put("a", "needle\n"+strings.Repeat("x", maxScannedLine+1))
	d.call("grep", grepArgs{Pattern: "needle"}).is("a:1:needle\n[1 file searched only up to a line of over 16 MiB]\n")
}

func pick(r *rand.Rand, n int, pieces ...string) (text string) {
	for range n {
		text += pieces[r.IntN(len(pieces))]
	}
	return text
}

func TestScannerAgreesWithPackageRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		expression := pick(r, 1+r.IntN(5), "a", "ab", "Ba", "kab", "語", "é", "\uFFFDa", ".", "*", "+", "?", "|", "^", "$", `\b`, `\B`, `\s`, `\w`,
			"[^a]", "(ab|bk)", "(ba){0,2}", "(?i)", `\r`, `a\n`, `\A`, `\z`, "(?s).", " ", "-a")
		p, err := compile(expression, r.IntN(3) == 0)
		if err != nil {
			continue
		}
		text := pick(r, 80, "a", "b", "ab", "A", "B", "k", "\u212a", "語", "É", "é", "\xe8", " ", "-", "\n", "\n", "\r\n", "\r") + "\n"
		agree(t, p, text)
	}
}

func TestScannerOutgrowsItsTableOfStates(t *testing.T) {
	p, err := compile("a[ab]{14}$", false)
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	for range 1000 {
		text.WriteString(pick(r, 40, "a", "b") + "\n")
	}
	agree(t, p, text.String())
}

func agree(t *testing.T, p *pattern, text string) {
	t.Helper()
	var got, want []int
	for i, line := range slices.Collect(strings.Lines(text)) {
		if p.MatchString(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")) {
			want = append(want, i+1)
		}
	}
	err := newScanner(p).scan(t.Context(), strings.NewReader(text), func(number int, _ []byte) bool {
		got = append(got, number)
		return true
	})
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("%q in %q: lines %v (%v), want %v", p, excerpt.Start(text, 500), got, err, want)
	}
}

func TestSearchesIgnoreWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	d, r := newDesk(t), rand.New(rand.NewPCG(5, 6))
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-c", "core.excludesFile=", "-c", "core.ignoreCase=false"}, args...)...)
		cmd.Dir, cmd.Env = d.folder, []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		out, err := cmd.Output()
		d.must(err)
		return string(out)
	}
	git("init", "-q")
	for _, dir := range []string{"", "a", "b", "a/a", "a/b", "b/a/b"} {
		for _, name := range []string{"x.go", "y.log", "{x,y}", "#x", "!x", "a.b"} {
			d.put(path.Join(dir, name), "hit\n")
		}
	}
	for range 150 {
		rules := map[string]string{}
		for _, file := range []string{".gitignore", "a/.gitignore", ".git/info/exclude"} {
			for range r.IntN(4) {
				rules[file] += pick(r, 1, "", "", "!", "/", "!/") + pick(r, r.IntN(3), "a/", "b/", "*/", "**/") +
					pick(r, 1, "a", "b", "*", "**", "*.log", "x.*", "?.go", "[xy].*", "[!x].*", "{x,y}", `\#x`, "#x", `\!x`, "a*b") +
					pick(r, 1, "", "", "/", " ") + pick(r, 1, "\n", "\r\n")
			}
			d.put(file, rules[file])
		}
		want := slices.DeleteFunc(strings.Split(git("ls-files", "-z", "--others", "--exclude-standard"), "\x00"), func(name string) bool {
			return name == "" || path.Base(name) == ".gitignore"
		})
		got := slices.DeleteFunc(strings.Split(d.call("grep", grepArgs{Pattern: "hit", FilesOnly: true}).text, "\n"), func(line string) bool {
			return line == "" || line[0] == '['
		})
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("with %q\n got %q\nwant %q", rules, got, want)
		}
	}
}

func TestRulesHoldBelowTheirFolderUntilAnotherRepository(t *testing.T) {
	d := newDesk(t)
	d.put(".gitignore", "*.log\n/src/deep/gen\n")
	for _, name := range []string{"src/deep/a.log", "src/deep/gen", "src/deep/kept", "src/other/.git/HEAD", "src/other/b.log"} {
		d.put(name, "hit")
	}
	d.call("grep", grepArgs{Pattern: "hit", Path: "src", FilesOnly: true}).is("src/deep/kept\nsrc/other/b.log\n")
	d.call("grep", grepArgs{Pattern: "hit", Path: "src/deep/a.log"}).is("src/deep/a.log:1:hit\n")
}
