package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"tomo/app/interpreter/plan"
)

// Variables and assignment. yaegi initialises package variables out of order, shares a
// variable between the passes of a loop, and interleaves the reads and writes of a
// tuple assignment. So package variables are the host's, each declaration makes a new
// variable, and a tuple goes through temporaries.

// A target is a place to store a value. Its text is empty for the blank identifier.
type target value

func (f *function) variable(v *types.Var) string {
	if name, local := f.names[v]; local {
		return name
	}
	if v.Name() == "_" {
		return ""
	}
	if _, own := f.sources[v.Pkg()]; own {
		return "(*" + f.symbol(plan.Variable, qualified(v), nil, list(v.Type())) + ")"
	}
	if !f.Provides(qualified(v)) {
		f.refuse(f.lastCall, "%s is not available to plugins", qualified(v))
	}
	return "(*" + f.symbol(plan.HostVar, qualified(v), nil, list(v.Type())) + ")"
}

// declare makes a new variable of the author's.
func (f *function) declare(v *types.Var, initial value) {
	f.names[v] = f.temp(f.convert(initial, f.resolve(v.Type()))).text
}

// target evaluates the operands of a place. If frozen, later stores cannot move it.
func (f *function) target(e ast.Expr, frozen bool) target {
	e = ast.Unparen(e)
	if name, ok := e.(*ast.Ident); ok {
		v, _ := f.info.ObjectOf(name).(*types.Var)
		if name.Name == "_" {
			return target{}
		} else if f.info.Defs[name] != nil {
			f.names[v] = f.zero(f.resolve(v.Type())).text
		}
		return target{f.variable(v), f.resolve(v.Type())}
	}
	if index, ok := e.(*ast.IndexExpr); ok && is[*types.Map](f.typeOf(index.X)) {
		m, key := f.mapOperands(index)
		if f.risk(index.Lbrack); frozen {
			m, key = f.temp(m), f.temp(key)
		}
		return target{m.text + "[(" + key.text + ")]", f.typeOf(e)}
	}
	if frozen {
		return target(f.freeze(e))
	}
	return target(f.expr(e))
}

// freeze keeps the pointers, slices and indexes that lead to a place as they are now. It
// does not follow the last of them, since Go stores the earlier targets before that panics.
func (f *function) freeze(place ast.Expr) value {
	holder := func(e ast.Expr) value {
		if t := f.typeOf(e); is[*types.Pointer](t) || is[*types.Slice](t) {
			return f.temp(f.expr(e))
		}
		return f.freeze(e)
	}
	switch e := ast.Unparen(place).(type) {
	case *ast.StarExpr:
		return f.indirect(holder(e.X), e.Star)
	case *ast.IndexExpr:
		if !is[*types.Map](f.typeOf(e.X)) {
			return f.element(holder(e.X), f.temp(f.expr(e.Index)), e)
		}
	case *ast.SelectorExpr:
		if f.info.Selections[e] != nil {
			return f.fieldOf(holder(e.X), e, true)
		}
	}
	return f.expr(place)
}

func (f *function) set(to target, v value) {
	if to.text == "" {
		if v.typ != types.Typ[types.UntypedNil] {
			f.temp(v) // it may fault
		}
		return
	}
	text := f.convert(v, to.typ).text
	f.emit("%s = (%s)", to.text, text)
}

// store assigns a list of expressions, or one that has several values.
func (f *function) store(targets []target, sources []ast.Expr) {
	values := f.values(sources, len(targets))
	for i := range values {
		if len(sources) > 1 && targets[i].text != "" {
			values[i] = f.temp(f.convert(values[i], targets[i].typ))
		}
	}
	for i, to := range targets {
		f.set(to, values[i])
	}
}

// values evaluates expressions that give n values in all.
func (f *function) values(sources []ast.Expr, n int) (values []value) {
	if len(sources) == 1 && n > 1 {
		return f.several(ast.Unparen(sources[0]))
	}
	for _, e := range sources {
		values = append(values, f.expr(e))
	}
	return values
}

// several evaluates a call, or one of the forms that also say whether they succeeded.
// yaegi leaves the value of those as it was when they do not.
func (f *function) several(e ast.Expr) []value {
	switch e := e.(type) {
	case *ast.IndexExpr:
		m, key := f.mapOperands(e)
		return f.capture(m.text+"[("+key.text+")]", parts(m.typ.Underlying())[1], boolType())
	case *ast.TypeAssertExpr:
		return f.tryAssert(f.expr(e.X), f.typeOf(e.Type))
	case *ast.UnaryExpr:
		return f.receive(f.expr(e.X))
	}
	return f.call(e.(*ast.CallExpr))
}

func (f *function) assign(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		to := f.target(s.Lhs[0], false)
		f.update(to, s.Tok-token.ADD_ASSIGN+token.ADD, f.expr(s.Rhs[0]), s.TokPos)
		return
	}
	if v, isNew := f.info.Defs[identOf(s.Lhs[0])].(*types.Var); isNew && len(s.Lhs) == 1 {
		before := f.counter
		initial := f.expr(s.Rhs[0])
		if n, err := strconv.Atoi(strings.TrimPrefix(initial.text, "t")); err == nil && n > before && f.declaredAs[initial.text] == f.typeName(f.resolve(v.Type())) {
			f.names[v] = initial.text // it was made for this statement, so it need not be copied
		} else {
			f.declare(v, initial)
		}
		return
	}
	if len(s.Lhs) == 1 && f.callInto(identOf(s.Lhs[0]), s.Rhs[0]) {
		return
	}
	// Go makes the calls on the right before it looks into a slice or a pointer on the left.
	if len(s.Lhs) == 1 && !hasCall(f.info, s.Lhs[0]) {
		v := f.expr(s.Rhs[0])
		if field, ok := ast.Unparen(s.Lhs[0]).(*ast.SelectorExpr); ok && f.info.Selections[field] != nil {
			v = f.guarded(f.typeOf(field.X), v)
		}
		f.set(f.target(s.Lhs[0], false), v)
		return
	}
	var targets []target
	for _, e := range s.Lhs {
		targets = append(targets, f.target(e, len(s.Lhs) > 1))
	}
	f.store(targets, s.Rhs)
}

// callInto stores a call's result in a local variable of its type, with no temporary
// between. It reports false, having written nothing, for any other assignment.
func (f *function) callInto(name *ast.Ident, e ast.Expr) bool {
	v, _ := f.info.Uses[name].(*types.Var)
	call, _ := e.(*ast.CallExpr)
	if f.names[v] == "" || call == nil || !types.Identical(v.Type(), f.info.TypeOf(e)) {
		return false
	}
	if fun := f.info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return false
	}
	to, args := f.prepare(call)
	f.emit("%s = (%s)", f.names[v], f.callText(to, args, call.Lparen))
	return true
}

func identOf(e ast.Expr) *ast.Ident {
	name, _ := ast.Unparen(e).(*ast.Ident)
	return name
}

func (f *function) update(to target, op token.Token, by value, at token.Pos) {
	if simple := !strings.ContainsAny(to.text, "([.") && (op == token.ADD || op == token.SUB); simple {
		f.emit("%s %s= (%s)", to.text, op, by.text)
	} else {
		f.set(to, f.arithmetic(op, value(to), by, at))
	}
}

func (f *function) declStmt(s *ast.DeclStmt) {
	for _, spec := range s.Decl.(*ast.GenDecl).Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && s.Decl.(*ast.GenDecl).Tok == token.VAR {
			var targets []target
			for _, name := range spec.Names {
				targets = append(targets, f.target(name, false))
			}
			if len(spec.Values) > 0 {
				f.store(targets, spec.Values)
			}
		}
	}
}
