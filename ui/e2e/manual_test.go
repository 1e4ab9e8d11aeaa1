package e2e

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"tomo/ui/rig"
)

const repository = "../.."

// A manualPage is what can be tried of a page of the docs.
type manualPage struct {
	samples []sample
	spans   []string // of code within the text
	links   []string
	anchors map[string]bool
}

// A sample is a block of code.
type sample struct{ language, text string }

// readManual returns the pages by their paths in the repository.
func readManual(t *testing.T) map[string]manualPage {
	pages := map[string]manualPage{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		files, _ := filepath.Glob(filepath.Join(repository, pattern))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			pages[strings.TrimPrefix(file, repository+"/")] = readPage(source)
		}
	}
	if len(pages) < 20 {
		t.Fatalf("only %d pages were found", len(pages))
	}
	return pages
}

func readPage(source []byte) manualPage {
	page, punctuation := manualPage{anchors: map[string]bool{}}, regexp.MustCompile(`[^\w -]`)
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.FencedCodeBlock:
			page.samples = append(page.samples, sample{string(n.Language(source)), string(n.Lines().Value(source))})
		case *ast.CodeSpan:
			page.spans = append(page.spans, string(n.FirstChild().(*ast.Text).Value(source)))
		case *ast.Link:
			page.links = append(page.links, string(n.Destination))
		case *ast.Image:
			page.links = append(page.links, string(n.Destination))
		case *ast.Heading:
			title := punctuation.ReplaceAllString(strings.ToLower(string(n.Lines().Value(source))), "")
			page.anchors[strings.ReplaceAll(title, " ", "-")] = true
		}
		return ast.WalkContinue, nil
	})
	return page
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	pages := readManual(t)
	for name, page := range pages {
		for _, link := range page.links {
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = filepath.Join(filepath.Dir(name), file)
			}
			if _, err := os.Stat(filepath.Join(repository, target)); !strings.Contains(link, "://") && (err != nil || anchor != "" && !pages[target].anchors[anchor]) {
				t.Errorf("%s: the link %s leads nowhere", name, link)
			}
		}
	}
}

func TestManualNamesOnlyRealCommandsFlagsAndTargets(t *testing.T) {
	u, helps := newUser(t), map[string]string{}
	help := func(command []string) string {
		key := strings.Join(command, " ")
		if helps[key] == "" {
			helps[key] = u.tomo(append(command, "--help")...).prints().stdout
		}
		return helps[key]
	}
	makefile, err := os.ReadFile(filepath.Join(repository, "Makefile"))
	u.must(err)
	word, flag := regexp.MustCompile(`^[a-z]+$`), regexp.MustCompile(`^\[?(--?[a-z][a-z-]*)\]?$`)
	for name, page := range readManual(t) {
		lines := page.spans
		for _, s := range page.samples {
			lines = append(lines, strings.Split(s.text, "\n")...)
		}
		for _, line := range lines {
			line, _, _ = strings.Cut(line, " #")
			switch words := append(strings.Fields(line), "", ""); words[0] {
			case "make":
				if word.MatchString(words[1]) && !strings.Contains(string(makefile), "\n"+words[1]+":") {
					t.Errorf("%s: there is no %s", name, line)
				}
			case "tomo":
				var command []string
				for i, w := range words[1:] {
					if word.MatchString(w) && !strings.HasPrefix(words[i], "-") && strings.Contains(help(command), "Available Commands:") {
						contains(t, help(command), "\n  "+w+" ")
						command = append(command, w)
					} else if named := flag.FindStringSubmatch(w); named != nil && !strings.Contains(help(command), named[1]) {
						t.Errorf("%s: %s has no such flag", name, line)
					}
				}
			}
		}
	}
}

// A reader tries a page's samples in order, in one home.
type reader struct {
	*user
	model *rig.Model
}

// A trial is what a reader does with a sample.
type trial func(r reader, sample string)

// TestManualsSamplesWork runs each shell sample, and has a trial for each other kind by its page and how it starts.
func TestManualsSamplesWork(t *testing.T) {
	trials := map[string]trial{
		"agents.md agents:":           saveAs(settingsFile, "agent list", "reviewer"),
		"agents.md # plugin-config":   saveAs(".config/tomo/plugin-config/guards.yaml", "plugin config guards", ""),
		"api.md func Init":            inPlugin("", "", "return nil }\n%s {"),
		"api.md clicks":               inPlugin("tools_tab", "fmt", "%s"),
		`api.md {"More"`:              saveAs("tried/lang/zh.json", "plugin check tried", ""),
		"characters.md name:":         asCharacter,
		"first-plugin.md api_version": saveAs("tally/plugin.yaml", "plugin check tally", ""),
		"first-plugin.md package tally\n\nimport (\n\t\"fmt\"":     saveAs("tally/plugin.go", "plugin check tally", ""),
		"first-plugin.md $ tomo plugin check":                      withMistake,
		"first-plugin.md package tally\n\nimport (\n\t\"testing\"": saveAs("tally/plugin_test.go", "plugin test tally", "ok"),
		"kernel.md reg.Guard":                                      inPlugin("guard", "", "%s"),
		"kernel.md api_version":                                    asManifest("", "house-style"),
		"renderers.md name:":                                       asCharacter,
		"using.md character:":                                      saveAs(settingsFile, "doctor", "settings"),
		"voice.md voice:":                                          func(r reader, sample string) { asCharacter(r, "portraits: {neutral: a.png}\n"+sample) },
		"voice.md <say>":                                           asReply("Good morning."),
		"voice.md reg.Voice": inPlugin("voice, recognizer", "context", `
			synthesize := func(context.Context, string, float64) ([]byte, error) { return nil, nil }
			recognize := func(context.Context, []byte) (string, error) { return "", nil }
			%s`),
		"fs.md allow:":         saveAs(".config/tomo/plugin-config/fs.yaml", "plugin config fs", "go test *"),
		`mcp.md {"mcpServers"`: saveAs("servers.json", "mcp import servers.json", "tracker"),
		"mcp.md permissions:":  asManifest("api_version: 1\nid: sample\n", "notes"),
		"memory.md # Profile":  saveAs(memoryFile, "prompt", "called Ada"),
		"planner.md /remind": func(r reader, sample string) {
			r.pipe(sample, "chat").prints("stretch", "stand-up", "buy milk", "Ideas")
		},
		"sandbox.md sandbox:":   saveAs(settingsFile, "agent sandbox", "bubblewrap"),
		"sandbox.md network:":   saveAs(".config/tomo/plugin-config/sandbox.yaml", "plugin config sandbox", "true"),
		"skills.md ---":         saveAs(dataDir+"skills/release-notes/SKILL.md", "prompt", "Write release notes"),
		"skills.md api_version": asManifest("", "office"),
	}
	for name, page := range readManual(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			for _, s := range page.samples {
				try := map[string]trial{"sh": reader.shell, "console": reader.console}[s.language]
				for start, own := range trials {
					if strings.HasPrefix(filepath.Base(name)+" "+s.text, start) {
						try = own
					}
				}
				if try == nil {
					t.Fatalf("there is no trial for\n%s", s.text)
				}
				try(r, s.text)
			}
		})
	}
}

// newReader has the files that the samples take a user to have.
func newReader(t *testing.T) reader {
	r := reader{user: newUser(t)}
	r.model = r.user.model(rig.Say("Hello."))
	r.write("code/site/main.go", "// TODO")
	r.write("reply.md", "A reply.")
	r.write(".cursor/mcp.json", `{"mcpServers": {"idle": {"command": "true", "disabled": true}}}`)
	return r
}

// runs reports that a line needs nothing from outside: no site, service, package or build.
func runs(line string) bool {
	return strings.HasPrefix(line, "tomo ") && !regexp.MustCompile(`https://|example\.com|--voice openai`).MatchString(line)
}

func (r reader) run(line string) string {
	r.Helper()
	program, err := desktopBuild()
	r.must(err)
	if strings.Contains(line, "mika.png") {
		r.tomo("character", "export", "tomo", "mika.png").prints()
	}
	cmd := exec.Command("sh", "-c", `tomo() { "$0" "$@"; }; `+strings.ReplaceAll(line, "localhost:8080", r.model.URL), program)
	cmd.Env, cmd.Dir, cmd.Stdin = r.env, r.home, strings.NewReader("typed\n")
	p := r.start(cmd)
	if code := p.Wait(); code != 0 {
		r.Errorf("%s gave exit code %d:\n%s", line, code, p.Output())
	}
	return p.Output()
}

func (r reader) shell(sample string) {
	for line := range strings.Lines(sample) {
		if runs(line) {
			r.run(line)
		}
	}
}

func (r reader) console(sample string) {
	for _, step := range strings.Split("\n"+sample, "\n$ ")[1:] {
		line, want, _ := strings.Cut(step, "\n")
		contains(r.T, r.run(line), want)
	}
}

func saveAs(file, command, want string) trial {
	return func(r reader, sample string) {
		r.write(file, sample)
		if out := r.tomo(strings.Fields(command)...).prints(want); strings.Contains(out.stderr, filepath.Base(file)) {
			r.Errorf("%s is found at fault: %s", file, out.stderr)
		}
	}
}

func inPlugin(permissions, imported, body string) trial {
	return func(r reader, sample string) {
		sample = strings.Replace(strings.TrimSpace(sample), "func Init", "func Other", 1)
		r.plugin("", "tried", permissions, strings.Replace(body, "%s", sample, 1), strings.Fields(imported)...)
		if out := r.tomo("tool", "list", "--plugins", "tried").prints(); out.stderr != "" {
			r.Errorf("%s\nfails: %s", sample, out.stderr)
		}
	}
}

func asManifest(head, want string) trial {
	return func(r reader, sample string) {
		r.write("declared/plugin.yaml", head+sample)
		r.write("declared/skills/s/SKILL.md", "---\nname: s\ndescription: A skill.\n---\n")
		if strings.Contains(sample, "style:Lint") {
			r.write("declared/style.go", `package style; import "tomo/pluginapi"; var Lint = pluginapi.Tool{Description: "Lint.", Handler: func() {}}`)
		}
		r.tomo("plugin", "check", "declared").prints()
		r.tomo("plugin", "list", "--json", "--plugins", "declared").prints(want)
	}
}

func asCharacter(r reader, sample string) {
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	for _, file := range regexp.MustCompile(`[\w/-]+\.(png|gif|wav|ckpt|pth)`).FindAllString(sample, -1) {
		r.write(dataDir+"characters/sample/"+file, picture.String())
	}
	saveAs(dataDir+"characters/sample/character.yaml", "character use sample", "")(r, sample)
}

func asReply(shown string) trial {
	return func(r reader, sample string) {
		r.user.model(rig.Say(sample))
		lacks(r.T, r.tomo("chat", "-m", "hi").prints(shown).stdout, "<")
	}
}

func withMistake(r reader, sample string) {
	const file = "tally/plugin.go"
	right := r.read(file)
	r.write(file, strings.Replace(right, "n++", "m++", 1))
	r.tomo("plugin", "check", "tally").fails(strings.TrimSpace(sample[strings.Index(sample, file):]))
	r.write(file, right)
}
