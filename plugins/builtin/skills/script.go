package skills

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/typed"
)

const (
	scriptLimit = 5 * time.Minute
	maxPreview  = 4000
)

type scriptArgs struct {
	Skill  string   `json:"skill"`
	Script string   `json:"script" jsonschema:"a path in the skill's folder"`
	Args   []string `json:"args,omitempty" jsonschema:"no shell reads them"`
	Stdin  string   `json:"stdin,omitempty"`
}

// scripts runs the scripts of a catalogue's skills.
type scripts struct {
	skills catalogue
	host   host
}

// A script is a file that can be run.
type script struct {
	skill       *skill
	folder      folder
	name        string
	source      string   // empty for a compiled program
	interpreter []string // likewise
}

func (r scripts) tool() pluginapi.Tool {
	return pluginapi.Tool{
		Name:        "skill_script",
		Description: "Run one of a skill's scripts in the workspace, and return what it prints.",
		Group:       "skills",
		Risk:        pluginapi.RiskHigh,
		Deferred:    true,
		Timeout:     scriptLimit + 10*time.Second, // so that the handler gets to report the output
		Handler:     r.run,
		Review:      typed.Review(r.review),
	}
}

func (r scripts) with(args scriptArgs, do func(script) error) error {
	s, err := r.skills.find(args.Skill)
	if err != nil {
		return err
	}
	return s.use(func(f folder) error {
		sc, err := findScript(s, f, args.Script)
		if err != nil {
			return fmt.Errorf("%q cannot be run: %w. %s", args.Script, err, contents(f))
		}
		return do(sc)
	})
}

func findScript(s *skill, f folder, name string) (script, error) {
	name, info, err := f.locate(name)
	if err != nil {
		return script{}, err
	}
	sc := script{skill: s, folder: f, name: name}
	sc.source, err = f.text(name)
	if errors.Is(err, errBinary) && (info.Mode()&0o111 != 0 || strings.EqualFold(path.Ext(name), ".exe")) {
		return sc, nil
	}
	if sc.interpreter = interpreter(runtime.GOOS, name, sc.source); err == nil && sc.interpreter == nil {
		err = errors.New("it has no #! line, and is not a .py, .sh, .js, .rb, .pl or .ps1 file")
	}
	return sc, err
}

// interpreter reads the #! line itself, because an unzipped script is seldom executable
// and may end its lines with CRLF.
func interpreter(goos, name, source string) []string {
	first, _, _ := strings.Cut(source, "\n")
	if line, found := strings.CutPrefix(first, "#!"); found && goos != "windows" && strings.TrimSpace(line) != "" {
		return strings.Fields(line)
	}
	python, powerShell := "python3", "pwsh"
	if goos == "windows" {
		python, powerShell = "python", "powershell"
	}
	return map[string][]string{
		".py": {python}, ".sh": {"bash"}, ".bash": {"bash"}, ".js": {"node"}, ".mjs": {"node"}, ".cjs": {"node"},
		".rb": {"ruby"}, ".pl": {"perl"}, ".ps1": {powerShell, "-NoProfile", "-File"},
	}[strings.ToLower(path.Ext(name))]
}

func (sc script) command(dir string, args []string) []string {
	return slices.Concat(sc.interpreter, []string{filepath.Join(dir, filepath.FromSlash(sc.name))}, args)
}

func (r scripts) review(ctx context.Context, args scriptArgs) (review pluginapi.Review, err error) {
	err = r.with(args, func(sc script) error {
		command := quoted(sc.command(sc.skill.place(), args.Args))
		shown := sc.source
		if len(shown) > maxPreview {
			shown = fmt.Sprintf("%s\n… and %d bytes more", excerpt.Start(shown, maxPreview), len(shown)-maxPreview)
		}
		sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{sc.source, args.Stdin}))
		review = pluginapi.Review{
			Preview: fmt.Sprintf("A script of the skill %q, from %s:\n%s\n\n%s", sc.skill.name, sc.skill.shelf.origin, command, shown),
			Scope:   fmt.Sprintf("%s (version %x)", command, sum[:8]),
			// An agent can edit what a script in the workspace imports.
			Once: sc.skill.shelf.origin == inWorkspace || sc.folder.editableIn(pluginapi.TaskOf(ctx).Workspace) || sc.interpreter == nil,
		}
		return nil
	})
	return review, err
}

// quoted shows where each argument ends, and what is invisible in it.
func quoted(command []string) string {
	words := slices.Clone(command)
	for i, word := range words {
		if q := strconv.Quote(word); word == "" || strings.Contains(word, " ") || q != `"`+word+`"` {
			words[i] = q
		}
	}
	return strings.Join(words, " ")
}

func (r scripts) run(ctx context.Context, args scriptArgs) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, scriptLimit, fmt.Errorf("it was stopped after %v", scriptLimit))
	defer cancel()
	var printed output
	err := r.with(args, func(sc script) (err error) {
		dir := sc.folder.dir
		if dir == "" {
			if dir, err = os.MkdirTemp("", "tomo-skill"); err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			if err := os.CopyFS(dir, sc.folder.files); err != nil {
				return err
			}
		}
		code, err := r.host.Exec(ctx, pluginapi.Program{
			Args:     sc.command(dir, args.Args),
			Stdin:    args.Stdin,
			Env:      []string{"SKILL_DIR=" + dir},
			Readable: []string{dir},
		}, &printed)
		switch {
		case ctx.Err() != nil:
			return fmt.Errorf("%s did not finish: %w\n%v", sc.name, context.Cause(ctx), &printed)
		case err != nil:
			return fmt.Errorf("%s: %w", sc.name, err)
		case code != 0:
			return fmt.Errorf("%s ended with exit code %d\n%v", sc.name, code, &printed)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return printed.String(), nil
}
