package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Functions. yaegi mislays arguments after an unnamed parameter, does not zero named
// results, and knows of a panic only which function it was in. So every parameter is
// named, results are ordinary variables, and a function that can fault keeps its line
// in a variable that the host reads as the stack unwinds. Unbounded recursion would
// end the process, so any function that may be part of one has the host check.

const (
	recursionCheck = "\x00recursion\n"
	clearLine      = "\x00clear\n"
)

// A value is an expression of the code, with no side effect, and its type.
type value struct {
	text string
	typ  types.Type
}

// A function is one that is being written.
type function struct {
	*program
	*scope
	body    strings.Builder
	marked  int  // the line that the line variable is known to hold
	faults  bool // it has a line variable
	dynamic bool // it calls something that may call back
	// escapes lists the labels outside this function that it jumps to, as the body of
	// a loop over a func does. It leaves the index, from 1, in the variable escape.
	escapes  []*label
	escape   string
	lastCall token.Pos // in the statement that is being written
	loops    int
	discard  ast.Expr // the call whose results that statement drops
}

// A scope is what the functions that are written for one of the author's share.
type scope struct {
	info     *types.Info
	owner    *instance // nil for the code that initialises packages
	names    map[*types.Var]string
	labels   map[types.Object]*label
	branches []branch
	results  []target
	exit     *label
	frame    string // holds its deferred calls
	claim    string // holds what recover may take
}

func (p *program) newFunc(owner *instance, info *types.Info) *function {
	return &function{program: p, scope: &scope{info: info, owner: owner, names: map[*types.Var]string{}}}
}

// inner starts a closure that is part of the same function of the author's.
func (f *function) inner() *function { return &function{program: f.program, scope: f.scope} }

func (f *function) emit(format string, args ...any) { fmt.Fprintf(&f.body, format+"\n", args...) }

func (f *function) resolve(t types.Type) types.Type {
	if f.owner == nil {
		return f.substitute(t, nil)
	}
	return f.substitute(t, f.owner.bindings)
}

func (f *function) typeOf(e ast.Expr) types.Type { return types.Default(f.resolve(f.info.TypeOf(e))) }

// risk notes that what is written next may fault.
func (f *function) risk(at token.Pos) {
	if !at.IsValid() || f.owner != nil && f.sources[f.owner.fn.Pkg()].StandsFor != "" {
		return
	}
	position := f.Positions.Position(at)
	place := fmt.Sprint(position.Filename, ":", position.Line)
	if f.lines[place] == 0 {
		f.out.Lines = append(f.out.Lines, place)
		f.lines[place] = len(f.out.Lines)
	}
	if f.marked != f.lines[place] {
		f.marked, f.faults = f.lines[place], true
		f.emit("line = %d", f.marked)
	}
}

// finish returns the function's statements, ending with last and a return.
func (f *function) finish(last string) string {
	body := f.body.String() + last + "\n" + clearLine + "return\n"
	if !f.faults {
		return strings.ReplaceAll(body, clearLine, "")
	}
	return "var line int\ndefer " + f.helper("Leave") + "(&line)\n" + strings.ReplaceAll(body, clearLine, "line = 0\n")
}

func (p *program) checkIf(needed bool) string {
	if needed {
		return p.helper("Enter") + "()\n"
	}
	return ""
}

func (in *instance) recursive() bool {
	seen := map[*instance]bool{}
	var reaches func(*instance) bool
	reaches = func(from *instance) bool {
		return slices.ContainsFunc(from.calls, func(to *instance) bool {
			first := !seen[to]
			seen[to] = true
			return to == in || first && reaches(to)
		})
	}
	return reaches(in)
}

func (p *program) lowerInstance(in *instance) {
	decl := p.declared[in.fn]
	if decl.Body == nil {
		p.refuse(decl.Pos(), "a plugin's function needs a body in Go")
		return
	}
	declared := withReceiver(in.fn.Signature(), in.fn.Signature().Recv())
	header, body := p.newFunc(in, p.sources[in.fn.Pkg()].Info).define(declared, decl.Body, false)
	in.code = "func " + in.name + header + " {\n" + recursionCheck + body + "}\n\n"
}

// define writes a function of the author's. Only a closure keeps its "...", which the
// host may need; everything in the code passes a slice.
func (f *function) define(s *types.Signature, body *ast.BlockStmt, closure bool) (header, code string) {
	f.labels = map[types.Object]*label{}
	var params []string
	for v := range s.Params().Variables() {
		f.names[v] = f.fresh("v")
		params = append(params, f.names[v])
	}
	header, slots := f.header(f.resolve(s).(*types.Signature), params, closure)
	defers, recovers := scan(f.info, body)
	var ending []string
	for i, v := range slices.Collect(s.Results().Variables()) {
		result := target{slots[i], f.resolve(v.Type())}
		if v.Name() != "" || defers {
			result.text = f.zero(result.typ).text
			f.names[v], ending = result.text, append(ending, slots[i]+" = ("+result.text+")")
		}
		f.results = append(f.results, result)
	}
	if recovers {
		f.claim = f.temp(value{f.helper("Claim") + "()", anyType()}).text
	}
	if defers {
		f.withFrame(body)
	} else {
		f.whole(body)
	}
	return header, f.finish(strings.Join(ending, "\n"))
}

func (f *function) whole(body *ast.BlockStmt) {
	f.exit = f.newLabel()
	f.block(body.List)
	f.place(f.exit)
}

// header writes a signature, and returns the names of its results.
func (f *function) header(s *types.Signature, params []string, closure bool) (text string, slots []string) {
	var in, out []string
	for i, t := range typesOf(s.Params()) {
		if closure && s.Variadic() && i == len(params)-1 {
			rest := f.fresh("v")
			in = append(in, rest+" ..."+f.typeName(t.(*types.Slice).Elem()))
			f.emit("var %s %s = (%s)", params[i], f.typeName(t), rest)
		} else {
			in = append(in, params[i]+" "+f.typeName(t))
		}
	}
	for _, t := range typesOf(s.Results()) {
		slots = append(slots, f.fresh("r"))
		out = append(out, slots[len(slots)-1]+" "+f.typeName(t))
	}
	if text = "(" + strings.Join(in, ", ") + ")"; len(out) > 0 {
		text += " (" + strings.Join(out, ", ") + ")"
	}
	return text, slots
}

func (f *function) literal(e *ast.FuncLit) value {
	g := f.newFunc(f.owner, f.info)
	g.names = f.names
	header, code := g.define(f.info.TypeOf(e).(*types.Signature), e.Body, true)
	return f.closure(f.typeOf(e), header, f.checkIf(g.dynamic)+code)
}

// closure makes a func. When a closure returns, yaegi resets the slot that it was made
// in, which a loop may be using again; so in a loop each gets a frame of its own.
func (f *function) closure(t types.Type, header, code string) value {
	text := "func" + header + " {\n" + code + "}"
	if f.loops > 0 {
		text = fmt.Sprintf("func() (made %s) {\nmade = (%s)\nreturn\n}()", f.typeName(t), text)
	}
	return f.temp(value{text, t})
}

// temp gives a value a new variable.
func (f *function) temp(v value) value {
	name := f.fresh("t")
	f.declaredAs[name] = f.typeName(v.typ)
	f.emit("var %s %s = (%s)", name, f.typeName(v.typ), v.text)
	return value{name, v.typ}
}

// zero declares a new variable.
func (f *function) zero(t types.Type) value {
	name := f.fresh("t")
	f.declaredAs[name] = f.typeName(t)
	f.emit("var %s %s", name, f.typeName(t))
	return value{name, t}
}

// capture makes a call now, and returns its results.
func (f *function) capture(call string, results ...types.Type) (values []value) {
	if len(results) == 1 {
		return []value{f.temp(value{call, results[0]})}
	}
	var names []string
	for _, t := range results {
		values = append(values, f.zero(t))
		names = append(names, values[len(values)-1].text)
	}
	if len(names) > 0 {
		call = strings.Join(names, ", ") + " = " + call
	}
	f.emit("%s", call)
	return values
}

func apply(fn string, args ...value) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = "(" + arg.text + ")"
	}
	return fn + "(" + strings.Join(texts, ", ") + ")"
}
