// Package lower rewrites a type-checked plugin in the small part of Go that yaegi
// runs rightly: top-level functions and closures, variables, arithmetic, calls, "if"
// and "goto". Types, methods, interfaces, generics, defer and channels are all gone
// from what it writes; package bridge supplies them. Each file is one rule.
//
// yaegi stores the result of an expression straight into its destination, often
// wrongly, unless the expression is in parentheses. So every one is.
package lower

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"tomo/app/interpreter/plan"
)

// A Package is checked source.
type Package struct {
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
	// StandsFor is the path of the standard package whose generics this one implements.
	StandsFor string
}

// Input is a whole plugin.
type Input struct {
	Positions *token.FileSet
	// Packages are in the order that they are initialised.
	Packages []Package
	// Generics returns the source of a standard package's generic functions and types.
	Generics func(path string) (Package, bool)
	// Provides reports whether the library has a function or variable.
	Provides func(name string) bool
	// Entries are the functions and variables that the program hands to the host.
	Entries []types.Object
	// Tests has the code tell the host of each line that it calls the host from.
	Tests bool
}

// A program is the state of one lowering.
type program struct {
	Input
	out      plan.Program
	code     strings.Builder
	refusals scanner.ErrorList

	sources     map[*types.Package]Package
	declared    map[*types.Func]*ast.FuncDecl
	hostStructs map[*types.Struct]types.Type // those that a plugin's type is declared as
	context     *types.Context

	typeIDs    typeutil.Map
	reflected  map[plan.TypeID]bool
	symbols    map[string]string
	declaredAs map[string]string // the type of each temporary
	lines      map[string]int
	instances  map[string]*instance
	queue      []*instance
	methods    []*instance
	counter    int
	recovering *bool
}

// Lower lowers what the entries and the packages' initialisation can reach. Its
// error is a scanner.ErrorList of the constructs that it refuses.
func Lower(in Input) (*plan.Program, error) {
	p := &program{
		Input: in, context: types.NewContext(), sources: map[*types.Package]Package{}, declared: map[*types.Func]*ast.FuncDecl{},
		hostStructs: map[*types.Struct]types.Type{}, reflected: map[plan.TypeID]bool{}, symbols: map[string]string{},
		lines: map[string]int{}, declaredAs: map[string]string{}, instances: map[string]*instance{},
	}
	for _, pkg := range in.Packages {
		p.admit(pkg)
	}
	start := p.start()
	for done := 0; done != len(p.queue); done++ { // lowering one queues those that it uses
		p.lowerInstance(p.queue[done])
	}
	fmt.Fprintf(&p.code, "package main\n\nimport . %q\n\n", plan.HostPackage)
	for _, f := range p.queue {
		p.code.WriteString(strings.Replace(f.code, recursionCheck, p.checkIf(f.recursive()), 1))
	}
	p.code.WriteString("func main() {\n")
	for _, m := range p.methods {
		fmt.Fprintf(&p.code, "%s(%s)\n", p.helper("Define"), m.name)
	}
	fmt.Fprintf(&p.code, "%s(%s)\n}\n", p.helper("Serve"), start)
	p.out.Code = p.code.String()
	p.refusals.RemoveMultiples()
	return new(p.out), p.refusals.Err() // a copy, or it would keep all of p alive
}

func (p *program) admit(pkg Package) {
	p.sources[pkg.Types] = pkg
	for _, file := range pkg.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				p.declared[pkg.Info.Defs[n.Name].(*types.Func)] = n
			case *ast.TypeSpec:
				like := types.Unalias(pkg.Info.TypeOf(n.Type))
				if s, ok := like.Underlying().(*types.Struct); ok && p.isHost(like) {
					p.hostStructs[s] = like
				}
			}
			return true
		})
	}
}

// start writes the function that initialises the packages and returns the entries.
func (p *program) start() string {
	f := p.newFunc(nil, nil)
	for _, pkg := range p.Packages {
		f.info = pkg.Info
		for _, init := range pkg.Info.InitOrder {
			f.begin(init.Rhs)
			var targets []target
			for _, v := range init.Lhs {
				targets = append(targets, target{f.variable(v), f.resolve(v.Type())})
			}
			f.store(targets, []ast.Expr{init.Rhs})
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if d, ok := decl.(*ast.FuncDecl); ok && d.Name.Name == "init" && d.Recv == nil {
					f.emit("%s()", p.instance(pkg.Info.Defs[d.Name].(*types.Func), nil).name)
				}
			}
		}
	}
	var entries []value
	for _, entry := range p.Entries {
		if v, ok := entry.(*types.Var); ok {
			entries = append(entries, f.convert(value{f.variable(v), f.resolve(v.Type())}, anyType()))
		} else {
			entries = append(entries, value{f.closureOver(p.callee(entry.(*types.Func), nil), nil).text, anyType()})
		}
	}
	list := f.sliceOf(types.NewSlice(anyType()), entries)
	return fmt.Sprintf("func() (r %s) {\n%s}", p.typeName(anyType()), f.finish("r = ("+list.text+")"))
}

func (p *program) refuse(at token.Pos, format string, args ...any) {
	p.refusals.Add(p.Positions.Position(at), fmt.Sprintf(format, args...))
}

// fresh returns a name that nothing else has. No name of the author's survives, so
// scopes and shadowing do not either.
func (p *program) fresh(prefix string) string {
	p.counter++
	return fmt.Sprint(prefix, p.counter)
}

func (p *program) symbol(op plan.Op, name string, in, out []types.Type) string {
	s := plan.Symbol{Op: op, Name: name, In: p.ids(in), Out: p.ids(out)}
	key := fmt.Sprint(s)
	if p.symbols[key] == "" {
		p.symbols[key] = fmt.Sprint(op, len(p.out.Symbols))
		p.out.Symbols = append(p.out.Symbols, s)
	}
	return p.symbols[key]
}

func (p *program) helper(name string) string { return p.symbol(plan.Helper, name, nil, nil) }

func list(ts ...types.Type) []types.Type { return ts }

func anyType() types.Type  { return types.Universe.Lookup("any").Type().Underlying() }
func intType() types.Type  { return types.Typ[types.Int] }
func boolType() types.Type { return types.Typ[types.Bool] }

func typesOf(tuple *types.Tuple) (ts []types.Type) {
	for v := range tuple.Variables() {
		ts = append(ts, v.Type())
	}
	return ts
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isBasic(t types.Type, kind types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&kind != 0
}

// pointee is what t points to, or else t.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return types.Unalias(pointer.Elem())
	}
	return t
}
