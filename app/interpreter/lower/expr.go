package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"tomo/app/interpreter/plan"
)

// Expressions. yaegi's arithmetic, indexing and field selection are right, and stay.
// It compares interfaces and "nil != x" wrongly, and words their panics as reflect does.

func (f *function) expr(e ast.Expr) value {
	switch known := f.info.Types[e]; {
	case known.IsNil():
		return value{"nil", types.Typ[types.UntypedNil]}
	case known.Value != nil && !types.IsInterface(f.typeOf(e)):
		return f.constant(known.Value, f.typeOf(e))
	}
	if fn, ok := f.named(e); ok {
		return f.closureOver(fn, nil)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		v := f.info.Uses[e].(*types.Var)
		return value{f.variable(v), f.resolve(v.Type())}
	case *ast.FuncLit:
		return f.literal(e)
	case *ast.CompositeLit:
		return f.composite(e)
	case *ast.CallExpr:
		return f.call(e)[0]
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		return f.index(e)
	case *ast.SliceExpr:
		return f.inOrder(f.slice(e), e)
	case *ast.StarExpr:
		return f.indirect(f.expr(e.X), e.Star)
	case *ast.TypeAssertExpr:
		x, t := f.expr(e.X), f.typeOf(e.Type)
		f.risk(e.Lparen)
		return f.temp(value{apply(f.symbol(plan.Assert, "", list(x.typ), list(t)), x), t})
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	}
	panic(fmt.Sprintf("%v: unexpected %T", f.Positions.Position(e.Pos()), e))
}

func (f *function) selector(e *ast.SelectorExpr) value {
	selection := f.info.Selections[e]
	switch {
	case selection == nil:
		return f.expr(e.Sel)
	case selection.Kind() == types.MethodExpr:
		return f.wrapper(f.typeOf(e).(*types.Signature), func(g *function, args []value) []value {
			to, receiver := g.method(args[0], selection.Obj(), e.Sel.Pos())
			return g.invoke(to, append([]value{receiver}, args[1:]...), e.Sel.Pos())
		})
	case selection.Kind() == types.MethodVal:
		to, receiver := f.method(f.expr(e.X), selection.Obj(), e.Sel.Pos())
		f.requireReceiver(receiver, e.Sel.Pos())
		return f.closureOver(to, []value{f.temp(receiver)})
	}
	return f.fieldOf(f.expr(e.X), e, false)
}

// fieldOf selects a field. If frozen, it keeps each pointer on the way as it is now.
func (f *function) fieldOf(x value, e *ast.SelectorExpr, frozen bool) value {
	_, path, _ := types.LookupFieldOrMethod(x.typ, true, f.info.Selections[e].Obj().Pkg(), e.Sel.Name)
	for _, i := range path {
		if frozen && is[*types.Pointer](x.typ) {
			x = f.temp(x)
		}
		if f.isHost(pointee(x.typ)) { // reflect finds the rest of the way
			return value{f.indirect(x, e.Sel.Pos()).text + "." + e.Sel.Name, f.typeOf(e)}
		}
		x = f.field(x, i, e.Sel.Pos())
	}
	return x
}

func (f *function) field(x value, i int, at token.Pos) value {
	field := asStruct(pointee(x.typ)).Field(i)
	if is[*types.Pointer](x.typ) {
		f.risk(at)
	}
	return value{x.text + "." + plan.FieldName(field.Name(), field.Exported(), i), f.substitute(field.Type(), nil)}
}

func (f *function) mapOperands(e *ast.IndexExpr) (m, key value) {
	m = f.expr(e.X)
	if key = f.convert(f.expr(e.Index), parts(m.typ.Underlying())[0]); types.IsInterface(key.typ) {
		f.risk(e.Lbrack)
		key = f.temp(key)
	}
	return m, key
}

func (f *function) index(e *ast.IndexExpr) value {
	if is[*types.Map](f.typeOf(e.X)) {
		m, key := f.mapOperands(e)
		return value{m.text + "[(" + key.text + ")]", f.typeOf(e)}
	}
	return f.element(f.expr(e.X), f.expr(e.Index), e)
}

func (f *function) element(x, i value, e *ast.IndexExpr) value {
	x = f.indirect(x, e.Lbrack)
	if f.risk(e.Lbrack); isConstant(x) {
		x = f.temp(x)
	}
	if f.recovers() {
		i.text = fmt.Sprintf("%s((%s), (len(%s)))", f.helper("Index"), f.asInt(i).text, x.text)
	}
	return value{x.text + "[(" + i.text + ")]", f.typeOf(e)}
}

// isConstant reports a value that yaegi would try to compute with as it compiles.
func isConstant(v value) bool { return strings.HasPrefix(v.text, string(plan.Constant)) }

func (f *function) slice(e *ast.SliceExpr) value {
	x := f.expr(e.X)
	if is[*types.Array](x.typ) {
		x = f.pointerTo(x)
	} else if isConstant(x) {
		x = f.temp(x)
	}
	args := []value{x, f.constant(constant.MakeInt64(0), intType()), {"len(" + f.indirect(x, e.Lbrack).text + ")", intType()}}
	for i, bound := range []ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			args = append(args[:i+1], append([]value{f.asInt(f.expr(bound))}, args[min(i+2, len(args)):]...)...)
		}
	}
	f.risk(e.Lbrack)
	return value{apply(f.symbol(plan.Slice, "", list(x.typ, intType(), intType(), intType())[:len(args)], list(f.typeOf(e))), args...), f.typeOf(e)}
}

func (f *function) unary(e *ast.UnaryExpr) value {
	x := f.expr(e.X)
	switch e.Op {
	case token.AND:
		return f.pointerTo(x)
	case token.ARROW:
		return f.receive(x)[0]
	case token.ADD:
		return x
	}
	if x = f.typable(x); isConstant(x) {
		x = f.temp(x)
	}
	return value{"(" + e.Op.String() + x.text + ")", x.typ}
}

func (f *function) binary(e *ast.BinaryExpr) value {
	if isLogical(e.Op) {
		result, done := f.zero(f.typeOf(e)), f.newLabel()
		f.branchOn(e, false, done)
		f.emit("%s = true", result.text)
		f.place(done)
		return result
	}
	x := f.expr(e.X)
	y := f.expr(e.Y)
	if e.Op.Precedence() != token.EQL.Precedence() {
		return f.arithmetic(e.Op, x, y, e.OpPos)
	}
	result := f.compare(e.Op, x, y, e.OpPos)
	return f.conversion(result, f.typeOf(e), e.OpPos)
}

func (f *function) arithmetic(op token.Token, x, y value, at token.Pos) value {
	shift := op == token.SHL || op == token.SHR
	if isConstant(x) && (shift || isConstant(y)) {
		x = f.temp(x)
	}
	x, y = f.typable(x), f.typable(y)
	switch {
	case isConstant(y):
	case shift:
		f.risk(at)
		y = f.temp(value{apply(f.helper("Shift"), f.asInt(y)), types.Typ[types.Uint]})
	case op == token.QUO || op == token.REM:
		f.risk(at)
	}
	if op == token.QUO && isBasic(x.typ, types.IsFloat) && isConstant(y) { // yaegi refuses a constant zero
		y = f.temp(y)
	}
	return value{"(" + x.text + " " + op.String() + " " + y.text + ")", x.typ}
}

func (f *function) compare(op token.Token, x, y value, at token.Pos) value {
	null := types.Typ[types.UntypedNil]
	if x.typ == null {
		x, y = y, x
	}
	if y.typ == null || is[*types.Basic](x.typ) && is[*types.Basic](y.typ) {
		if isConstant(x) && isConstant(y) {
			x = f.temp(x)
		}
		return value{"(" + x.text + " " + op.String() + " " + y.text + ")", boolType()}
	}
	if types.IsInterface(y.typ) {
		x = f.convert(x, anyType())
	}
	if types.IsInterface(x.typ) {
		y = f.convert(y, anyType())
	} else if !types.AssignableTo(y.typ, x.typ) {
		x = f.temp(value{x.text, y.typ})
	} else if f.typeName(x.typ) != f.typeName(y.typ) {
		y = f.temp(value{y.text, x.typ})
	}
	f.risk(at)
	equal := apply(f.helper("Equal"), x, y)
	if op == token.NEQ {
		equal = "(!" + equal + ")"
	}
	return value{equal, boolType()}
}

// typable moves an element, or what a pointer leads to, to a variable. Where yaegi works
// out an expression's type ahead of compiling it, it gets theirs wrong.
func (f *function) typable(v value) value {
	if strings.Contains(v.text, "[") || strings.Contains(v.text, "(*") {
		return f.temp(v)
	}
	return v
}
