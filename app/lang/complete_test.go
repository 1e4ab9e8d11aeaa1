package lang_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tomo/app"
	"tomo/app/agents"
	"tomo/app/lang"
	"tomo/assets"
	"tomo/chat"
)

// A survey is the English that the interface shows, each text with a place where it does.
type survey struct {
	texts map[string]string
	// bare are the places where the window has a phrase that it does not translate.
	bare []string
}

var (
	phrase       = regexp.MustCompile(`^(A |[A-Z][a-z]+\b[^.:\w]|[A-Z][a-z]+[.…:]?$|OK$)`)
	manifestText = regexp.MustCompile(`(?m)^(?:name|description| +label| +hint): +["']?(.*?)["']?$`)
	verb         = regexp.MustCompile(`%(\[\d+\])?[.\d]*([a-z])`)
)

func takeSurvey(t *testing.T) survey {
	s, root := survey{texts: map[string]string{}}, os.DirFS("../..")
	for _, mode := range chat.Modes() {
		s.texts[app.DescribeMode(mode)] = "DescribeMode"
	}
	s.texts[agents.MainDescription] = "agents"
	tomo, _ := fs.ReadFile(assets.Character(), "character.yaml")
	s.texts[string(regexp.MustCompile(`(?m)^greeting: (.*)$`).FindSubmatch(tomo)[1])] = "character.yaml"
	main, _ := fs.ReadFile(root, "main.go")
	folders := []string{"ui/desktop", "app", "plugins/builtin"}
	for _, example := range regexp.MustCompile(`go:embed (plugins/\w+)`).FindAllStringSubmatch(string(main), -1) {
		folders = append(folders, example[1])
	}
	for _, folder := range folders {
		err := fs.WalkDir(root, folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(path, "testdata") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, path)
			if strings.HasPrefix(path, "plugins/") && entry.Name() == "plugin.yaml" {
				for _, match := range manifestText.FindAllSubmatch(source, -1) {
					s.texts[string(match[1])] = path
				}
			} else if err == nil && strings.HasSuffix(path, ".go") && !strings.HasPrefix(path, "app/interpreter") {
				err = s.read(path, source)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// read notes what a file passes to Translate, and the phrases in a plugin's views, which the
// host translates.
func (s *survey) read(path string, source []byte) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	window := strings.HasPrefix(path, "ui/desktop/") && path != "ui/desktop/doctor.go" && !strings.HasPrefix(path, "ui/desktop/bare") && !strings.HasPrefix(path, "ui/desktop/float")
	ast.PreorderStack(file, nil, func(n ast.Node, parents []ast.Node) bool {
		literal, ok := n.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			return true
		}
		text, _ := strconv.Unquote(literal.Value)
		place := fmt.Sprintf("%s:%d", path, files.Position(n.Pos()).Line)
		switch use := useOf(literal, parents[len(parents)-1]); {
		case use == "tr" || use == "Translate" || use == "Grants" || path == "app/surface/table.go" && strings.HasPrefix(use, "Permission"):
			s.texts[text] = place
		case !phrase.MatchString(text) || text == "Tomo" || strings.HasSuffix(text, "+") || slices.Contains([]string{"New", "Errorf", "Format", "CutPrefix"}, use):
		case window:
			s.bare = append(s.bare, place+": "+literal.Value)
		case strings.HasPrefix(path, "plugins/") && (use == "Title" || buildsView(parents)):
			if use == "Sprintf" || use == "+" {
				s.bare = append(s.bare, place+": "+literal.Value)
			} else {
				s.texts[text] = place
			}
		}
		return true
	})
	return nil
}

// useOf names the function or the field that a literal is given to.
func useOf(literal *ast.BasicLit, parent ast.Node) string {
	var user ast.Expr
	switch parent := parent.(type) {
	case *ast.CallExpr:
		if user = parent.Fun; parent.Args[0] != literal && !strings.HasSuffix(fmt.Sprint(user), "CutPrefix}") {
			return ""
		}
	case *ast.KeyValueExpr:
		user = parent.Key
	case *ast.BinaryExpr:
		return parent.Op.String()
	}
	if selector, ok := user.(*ast.SelectorExpr); ok {
		user = selector.Sel
	}
	return fmt.Sprint(user)
}

// buildsView reports that the function around a node returns one of pluginapi's views.
func buildsView(parents []ast.Node) bool {
	f, ok := parents[1].(*ast.FuncDecl)
	if !ok || f.Type.Results == nil {
		return false
	}
	result, ok := f.Type.Results.List[0].Type.(*ast.SelectorExpr)
	return ok && slices.Contains([]string{"View", "Column", "Row", "Form", "Field", "Label", "Button"}, result.Sel.Name)
}

// verbs lists a format's verbs in the order of its arguments.
func verbs(format string) []string {
	var found []string
	next := 1
	for _, match := range verb.FindAllStringSubmatch(strings.ReplaceAll(format, "%%", ""), -1) {
		if match[1] != "" {
			next, _ = strconv.Atoi(strings.Trim(match[1], "[]"))
		}
		found, next = append(found, fmt.Sprint(next, match[2])), next+1
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestEveryTextOfTheInterfaceIsTranslated(t *testing.T) {
	s := takeSurvey(t)
	for _, place := range s.bare {
		t.Errorf("%s does not go through Translate", place)
	}
	for _, language := range lang.All()[1:] {
		catalog, err := lang.Load(assets.Translations(), language.Code+".json")
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range slices.Sorted(maps.Keys(s.texts)) {
			if translation := catalog[text]; translation == "" {
				t.Errorf("%s lacks %q (%s)", language.Code, text, s.texts[text])
			} else if !slices.Equal(verbs(text), verbs(translation)) {
				t.Errorf("%s: %q does not take the arguments of %q", language.Code, translation, text)
			}
		}
	}
}
