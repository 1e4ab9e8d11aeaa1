package interpreter

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func folder(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return all
}

func TestSubPackagesVendorAndBuildConstraints(t *testing.T) {
	got, err := run(NewCompiler(), folder(
		"go.mod", "module example.com/mine\n",
		"main.go", `package main; import ("example.com/mine/a"; "tomo/plugins/p/b"; "example.org/lib"); func main() { println(a.N, b.N, lib.N) }`,
		"a/a.go", `package a; import "example.com/mine/b"; var N = b.N + 1`,
		"b/b.go", "package b; var N int; func init() { N = 1 }",
		"vendor/example.org/lib/lib.go", "package lib; const N = 3",
		"gen.go", "//go:build ignore\n\npackage other",
		"main_plan9.go", "package main; func main() {}",
	))
	if got != "2 1 3\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatCannotRunIsRefusedWithItsPlaceAndTheWayToWriteIt(t *testing.T) {
	c := NewCompiler()
	for text, want := range map[string][]string{
		`import "C"; func main() {}`:                                 {"main.go:2:8", "os/exec instead"},
		`import _ "embed"; func main() {}`:                           {"main.go:2:10", "ctx.Root() instead"},
		`import _ "unsafe"; func main() {}`:                          {"unsafe is not available"},
		`import "os"; func main() { os.StartProcess("", nil, nil) }`: {"main.go:2:31", "os.StartProcess is not available"},
		`import "reflect"; func main() { reflect.TypeFor[int]() }`:   {"reflect.TypeFor is not available"},
		`type F func() F; func main() { var f F; _ = f }`:            {"main.go:2:6", "type F struct{"},
		"func main() { x := 1 }\nfunc f() int {}":                    {"main.go:2:15: declared and not used", "main.go:3:15: missing return"},
		"func main() { if }":                                         {"main.go:2:"},
	} {
		_, err := runText(c, "package main\n"+text)
		for _, part := range want {
			if !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("%s: want %q in %v", text, part, err)
			}
		}
	}
	if _, err := run(c, folder("main.go", "package main", "fast.s", "")); !strings.Contains(fmt.Sprint(err), "assembly") {
		t.Errorf("assembly gave %v", err)
	}
}

func TestEveryOfferedPackageCanBeImported(t *testing.T) {
	c := NewCompiler()
	for _, path := range c.library.Paths() {
		if pkg, err := c.library.Import(path); err != nil || !pkg.Complete() {
			t.Errorf("%s: %v", path, err)
		}
	}
}
