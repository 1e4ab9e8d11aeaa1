package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// floor is how high in the house a package lives, or 0 if it has no place there.
func floor(dir string) int {
	top, _, _ := strings.Cut(dir, "/")
	return map[string]int{".": 5, "ui": 4, "app": 3, "chat": 2, "tts": 2, "renderer": 2, "plugins": 2, "pluginapi": 1, "assets": 1}[top]
}

func within(dir, parent string) bool { return dir == parent || strings.HasPrefix(dir, parent+"/") }

// owner is the part of the house that a folder belongs to. Each plugin is a part.
func owner(dir string) string {
	parts := strings.Split(dir, "/")
	switch {
	case within(dir, "plugins/builtin"):
		return path.Join(parts[:min(3, len(parts))]...)
	case within(dir, "plugins"):
		return path.Join(parts[:min(2, len(parts))]...)
	}
	return parts[0]
}

// forbids returns the rule that an import breaks, if any.
func forbids(file, imported string) string {
	dir, test := path.Dir(file), strings.HasSuffix(file, "_test.go")
	target, ours := strings.CutPrefix(imported, "tomo/")
	first, _, _ := strings.Cut(imported, "/")
	library := strings.Contains(first, ".")
	builtin := within(dir, "plugins/builtin")
	switch {
	case (first == "fyne.io" || strings.Contains(imported, "go-gl")) && !within(dir, "ui/desktop"):
		return "only ui/desktop uses Fyne"
	case library && (floor(dir) == 1 || within(dir, "plugins") && !builtin):
		return "this package takes only the standard library"
	case !ours || owner(target) == owner(dir):
		return ""
	case builtin && (dir == "plugins/builtin" && within(target, dir) || within(target, "plugins/builtin/internal")):
		return ""
	case within(dir, "plugins") && target != "pluginapi" && (!test || !within(target, "pluginapi")):
		return "a plugin imports nothing of ours but pluginapi"
	case within(target, "plugins") && file != "main.go" && !test:
		return "only main.go and tests import plugins"
	case floor(target) >= floor(dir):
		return "imports point down"
	}
	return ""
}

func TestImportsKeepToTheHouseRules(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		_, notShipped := fs.Stat(examples, file)
		dropped := path.Dir(file) == "plugins" && file != "plugins/builtin" && notShipped != nil
		if hidden := file != "." && entry.Name()[0] == '.'; entry.IsDir() && (dropped || hidden || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if dropped || !strings.HasSuffix(file, ".go") {
			return nil
		}
		if floor(path.Dir(file)) == 0 {
			t.Errorf("%s is in no folder of the house", file)
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if checked++; forbids(file, imported) != "" {
				t.Errorf("%s imports %s, but %s", file, imported, forbids(file, imported))
			}
		}
		return err
	})
	if err != nil || checked < 100 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}

func TestHouseRulesCatchEachKindOfBreach(t *testing.T) {
	for pair := range slices.Chunk([]string{
		"chat/engine.go", "tomo/app/bus",
		"chat/engine.go", "tomo/tts",
		"app/app.go", "tomo/plugins/builtin",
		"app/app.go", "fyne.io/fyne/v2",
		"ui/cli/cli.go", "fyne.io/fyne/v2",
		"with_desktop.go", "tomo/plugins/builtin",
		"pluginapi/tool.go", "github.com/google/jsonschema-go/jsonschema",
		"plugins/builtin/openai/openai.go", "tomo/chat",
		"plugins/builtin/openai/openai.go", "tomo/assets",
		"plugins/builtin/openai/openai.go", "tomo/plugins/builtin/policy",
		"plugins/greeter/greeter_test.go", "tomo/app",
	}, 2) {
		if forbids(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
