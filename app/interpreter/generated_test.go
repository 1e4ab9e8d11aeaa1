package interpreter

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An author writes random programs whose every step Go defines.
type author struct{ *rand.Rand }

// write fills in one of some forms: E is an expression, C a condition, P a place and S
// a statement. The first forms nest nothing, and are all that it uses at depth 0.
func (a author) write(kind rune, depth int) string {
	forms := map[rune][]string{
		'P': {"a", "b", "t.n", "p.n", "arr[1]", "s[2]", `m["k"]`, "t.in.k", "(*q)", "arr[(E)&1]", "s[(E)&3]"},
		'E': {"a", "b", "t.n", "p.in.k", "len(s)", `m["k"]`, "*q", "arr[0]", "(E + E)", "(E - 7*E)", "(E ^ E)", "(E / (E&7 + 1))", "(E << (E & 3))", "int(int8(E))",
			"min(E, E)", "t.get()", "shape(t).get()", "id(E)", "func(int) int { return E }(E)", "any(E).(int)", "int(uint16(E) >> 2)", "t.in.twice()"},
		'C': {"a < b", "t == *p", "arr == [2]int{}", "E == E", "E >= E", "(C && C)", "(C || C)", "!(C)", "any(t.in) != any(inner{E})"},
		'S': {"a, b = b, a", "t, *p = *p, t", "arr[0], arr[1] = arr[1], arr[0]", "p = &T{n: a}", "q = &t.n", "q = &b", "p.bump()", "p = &t", "s = append(s[:3:3], a)",
			"P = E", "P += E", "P++", "t = T{E, inner{E}}", "if C { S } else { S }", "if v, ok := m[fmt.Sprint(E&1)]; !ok { b += v + 1 }",
			"for i := 0; i < 3; i++ { later = append(later, func() int { return i }); if C { continue }; S }",
			"for i, v := range arr { S; a += i * v; if C { break } }", "for range 2 { a := E; _ = a; S }",
			"switch E & 3 { default: S; case 0, 1: S; fallthrough; case 2: S }", "switch { case C, C: S }",
			"func() { defer func(n int) { b += n }(E); S }()", "{ f := t.get; S; a += f() }", "{ c := t; c.bump(); S; b += c.n }",
			"a += func() (n int) { defer func() { if recover() != nil { n = E } }(); S; return s[E&7] }()"},
	}[kind]
	if depth == 0 {
		forms = forms[:map[rune]int{'P': 9, 'E': 8, 'C': 3, 'S': 9}[kind]]
	}
	form := forms[a.IntN(len(forms))]
	var text strings.Builder
	for i, r := range form {
		if strings.ContainsRune("PECS", r) && !strings.HasPrefix(form[i:], "Sprint") {
			text.WriteString(a.write(r, depth-1))
		} else {
			text.WriteRune(r)
		}
	}
	if kind == 'S' && strings.HasPrefix(form, "a += func") { // a must not be read while the call may change it
		return "{ n := " + text.String()[len("a += "):] + "; a += n }"
	}
	return text.String()
}

func TestGeneratedProgramPrintsWhatGoRunDoes(t *testing.T) {
	a, text := author{rand.New(rand.NewPCG(2027, 1))}, `package main
import "fmt"
type inner struct{ k int }
type T struct{ n int; in inner }
type shape interface{ get() int }
func (i inner) twice() int { return 2 * i.k }
func (t T) get() int { return t.n + t.in.k }
func (t *T) bump() { t.n++ }
func id[V any](v V) V { return v }
func main() {
`
	for range 150 {
		text += `func() { a, b, t, arr, s, m := 3, -5, T{1, inner{2}}, [2]int{4, 9}, []int{1, 2, 3, 4}, map[string]int{"0": 1}; p, q := &T{}, &a; var later []func() int` + "\n"
		for range 6 {
			text += a.write('S', 3) + "\n"
		}
		text += "for _, f := range later { b += f() }; fmt.Println(a, b, t, *p, *q, arr, s, m) }()\n"
	}
	text += "}\n"
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	want, err := exec.Command("go", "run", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, want)
	}
	got, err := runText(NewCompiler(), text)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(want), "\n") {
		if printed := strings.Split(got, "\n")[i]; printed != line {
			t.Errorf("got %s, want %s, from:\n%s", printed, line, fmt.Sprint(strings.Split(text, "\n")[11+8*i:17+8*i]))
		}
	}
}
