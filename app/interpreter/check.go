package interpreter

import (
	"embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"tomo/app/interpreter/library"
	"tomo/app/interpreter/lower"
	"tomo/app/interpreter/plan"
)

//go:embed generics
var generics embed.FS

// An Export is something of the root package that the host wants: its entry function,
// or a variable of a Type such as "pluginapi.Tool".
type Export struct{ Name, Type string }

// An ExportError reports that the source lacks an Export, or has it with another type.
type ExportError struct {
	Export Export
	error
}

// A Compiler checks and lowers plugins, one at a time. It needs no Go toolchain.
type Compiler struct {
	library *library.Library

	mu sync.Mutex
}

// NewCompiler returns a Compiler that has read nothing yet.
func NewCompiler() *Compiler { return &Compiler{library: library.New()} }

// Rest frees what the compiler keeps from one plugin for the next, which is some megabytes.
func (c *Compiler) Rest() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.library.Forget()
}

// A compilation is the checking of one plugin.
type compilation struct {
	*Compiler
	source    *Source
	tests     bool
	root      string // the import path of the root package
	positions *token.FileSet
	faults    scanner.ErrorList
	checked   map[string]*lower.Package // by folder; nil while it is being checked
	order     []lower.Package
	standIns  map[string]lower.Package
}

// Compile checks a plugin and lowers it. Its error lists every fault, a line each.
func (c *Compiler) Compile(source *Source, id string, exports ...Export) (*plan.Program, error) {
	return c.compile(source, id, false, func(_ *compilation, root *types.Package) (entries []types.Object, err error) {
		for _, export := range exports {
			entry := root.Scope().Lookup(export.Name)
			if err := c.checkExport(export, entry); err != nil {
				return nil, ExportError{export, err}
			}
			entries = append(entries, entry)
		}
		return entries, nil
	})
}

func (c *Compiler) checkExport(want Export, found types.Object) error {
	if want.Type != "" {
		if v, ok := found.(*types.Var); !ok || types.TypeString(types.Unalias(v.Type()), (*types.Package).Name) != want.Type {
			return fmt.Errorf("the ref is wrong: the package must have a variable %s of type %s", want.Name, want.Type)
		}
	} else if _, ok := found.(*types.Func); !ok {
		return fmt.Errorf("the entry is wrong: the package has no function %s", want.Name)
	} else if api, err := c.library.Import("tomo/pluginapi"); err != nil || !types.Identical(found.Type(), api.Scope().Lookup("InitFunc").Type()) {
		return fmt.Errorf("the entry is wrong: %s must be a func(*pluginapi.Registry, pluginapi.PluginContext) error", want.Name)
	}
	return nil
}

func (c *Compiler) compile(source *Source, id string, tests bool, entries func(*compilation, *types.Package) ([]types.Object, error)) (program *plan.Program, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: Tomo cannot run this code, which is a fault in Tomo: %v", source.dir, cause)
		}
	}()
	job := &compilation{
		Compiler: c, source: source, tests: tests, root: "tomo/plugins/" + id, positions: token.NewFileSet(),
		checked: map[string]*lower.Package{}, standIns: map[string]lower.Package{},
	}
	root, _ := job.checkFolder(".", job.root)
	if len(job.faults) > 0 {
		return nil, listed(job.faults)
	}
	in := lower.Input{Positions: job.positions, Generics: job.standIn, Tests: tests}
	in.Provides = func(name string) bool { return c.library.Value(name).IsValid() }
	if in.Entries, err = entries(job, root); err != nil {
		return nil, err
	}
	in.Packages = job.order
	program, err = lower.Lower(in)
	if refusals, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, listed(refusals)
	}
	return program, err
}

func listed(faults scanner.ErrorList) error {
	const most = 50
	faults.Sort()
	var lines []error
	for _, fault := range faults[:min(len(faults), most)] {
		lines = append(lines, fault)
	}
	if len(faults) > most {
		lines = append(lines, fmt.Errorf("and %d more", len(faults)-most))
	}
	return errors.Join(lines...)
}

// Import finds a package among the plugin's own, its vendor folder and the library.
func (c *compilation) Import(importPath string) (*types.Package, error) {
	for _, prefix := range []string{c.root, c.source.module} {
		if rest, own := strings.CutPrefix(importPath+"/", prefix+"/"); own && prefix != "" {
			return c.checkFolder(path.Clean(rest), importPath)
		}
	}
	switch vendored := path.Join("vendor", importPath); {
	case importPath == "C":
		return nil, errors.New("a plugin cannot use cgo; run a program with os/exec instead")
	case importPath == "testing" && c.tests:
		return c.library.Import("tomo/app/interpreter/testing")
	case importPath == "embed":
		return nil, errors.New("a plugin cannot use go:embed; read the file from ctx.Root() instead")
	case len(c.source.filesIn(vendored)) > 0 && !strings.HasPrefix(importPath, "tomo/"):
		return c.checkFolder(vendored, importPath)
	}
	return c.library.Import(importPath)
}

func (c *compilation) checkFolder(dir, importPath string) (*types.Package, error) {
	if pkg, begun := c.checked[dir]; pkg != nil {
		return pkg.Types, nil
	} else if begun {
		return nil, errors.New("the imports form a cycle")
	}
	files := map[string][]byte{}
	for _, name := range c.source.filesIn(dir) {
		if !c.source.external[name] {
			files[c.source.path(name)] = c.source.files[name]
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the plugin has no Go files in %s", dir)
	}
	c.checked[dir] = nil
	pkg := c.check(importPath, files, c)
	c.checked[dir], c.order = &pkg, append(c.order, pkg)
	return pkg.Types, nil
}

func (c *compilation) check(importPath string, files map[string][]byte, importer types.Importer) (pkg lower.Package) {
	broken := false
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := parser.ParseFile(c.positions, name, files[name], parser.SkipObjectResolution)
		if faults, ok := errors.AsType[scanner.ErrorList](err); ok {
			c.faults, broken = append(c.faults, faults...), true
		}
		pkg.Files = append(pkg.Files, file)
	}
	pkg.Info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	config := types.Config{Importer: importer, GoVersion: "go1.26", Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(err error) {
		if fault, ok := errors.AsType[types.Error](err); ok && !broken {
			c.faults.Add(c.positions.Position(fault.Pos), strings.TrimSpace(fault.Msg))
		}
	}}
	pkg.Types, _ = config.Check(importPath, c.positions, pkg.Files, pkg.Info) // Error has heard of each fault
	return pkg
}

// standIn checks the source of a standard package's generics.
func (c *compilation) standIn(importPath string) (lower.Package, bool) {
	if pkg, ok := c.standIns[importPath]; ok {
		return pkg, true
	}
	names, _ := fs.Glob(generics, "generics/"+importPath+"/*.go")
	if len(names) == 0 {
		return lower.Package{}, false
	}
	text, _ := generics.ReadFile(names[0])
	pkg := c.check("generics/"+importPath, map[string][]byte{names[0]: text}, c.library)
	pkg.StandsFor = importPath
	c.standIns[importPath] = pkg
	return pkg, true
}
