package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"tomo/app/interpreter/plan"
)

// Loops. yaegi gives only some loops a variable for each pass, and cannot range over a
// func. So the copies are written out, and such a loop's body becomes a closure.

// loop writes a loop whose head may jump to b.done.
func (f *function) loop(b branch, body *ast.BlockStmt, head, foot func()) {
	top := f.newLabel()
	f.loops++
	f.placeLoop(top)
	head()
	f.block(body.List)
	f.place(b.next)
	foot()
	f.jump(top)
	f.loops--
}

func (f *function) forStmt(s *ast.ForStmt, b branch) {
	f.stmt(s.Init, nil)
	test := func() {
		if s.Cond != nil {
			f.begin(s.Cond)
			f.branchOn(s.Cond, false, b.done)
		}
	}
	carriers := map[*types.Var]value{}
	var copied []*types.Var
	if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		for _, name := range init.Lhs {
			if v, _ := f.info.Defs[identOf(name)].(*types.Var); v != nil && f.names[v] != "" && f.mayOutlivePass(v, s) {
				copied, carriers[v] = append(copied, v), value{f.names[v], f.resolve(v.Type())}
			}
		}
	}
	if copied == nil {
		f.loop(b, s.Body, test, func() { f.stmt(s.Post, nil) })
		return
	}
	begun := f.zero(boolType())
	f.loop(b, s.Body, func() {
		for _, v := range copied {
			f.declare(v, carriers[v])
		}
		first := f.newLabel()
		f.jumpUnless(begun.text, first)
		f.stmt(s.Post, nil)
		f.place(first)
		test()
	}, func() {
		f.emit("%s = true", begun.text)
		for _, v := range copied {
			f.emit("%s = (%s)", carriers[v].text, f.names[v])
		}
	})
}

// mayOutlivePass is false only if nothing in the loop can keep hold of v.
func (f *function) mayOutlivePass(v *types.Var, s *ast.ForStmt) bool {
	for n := range ast.Preorder(s) {
		unary, _ := n.(*ast.UnaryExpr)
		if _, closure := n.(*ast.FuncLit); closure || unary != nil && unary.Op == token.AND {
			return true
		}
	}
	_, plain := f.resolve(v.Type()).(*types.Basic)
	return !plain && !is[*types.Pointer](f.resolve(v.Type()))
}

func (f *function) rangeStmt(s *ast.RangeStmt, b branch) {
	f.begin(s.X)
	places := []ast.Expr{s.Key, s.Value}
	if array, ok := pointee(f.typeOf(s.X)).Underlying().(*types.Array); ok && s.Value == nil && !hasCall(f.info, s.X) {
		f.count(s, b, f.constant(constant.MakeInt64(array.Len()), intType()), func(i value) { f.bind(places, i) })
		return
	}
	x := f.temp(f.expr(s.X))
	switch t := pointee(x.typ).Underlying().(type) {
	case *types.Signature:
		f.rangeFunc(s, b, x)
	case *types.Chan:
		f.loop(b, s.Body, func() {
			got := f.receive(x)
			f.jumpUnless(got[1].text, b.done)
			f.bind(places, got[0])
		}, func() {})
	case *types.Map:
		it, out := f.temp(value{apply(f.helper("MapRange"), x), anyType()}), list(t.Key(), t.Elem(), boolType())
		f.loop(b, s.Body, func() {
			got := f.capture(apply(f.symbol(plan.MapNext, "", list(anyType()), out), it), out...)
			f.jumpUnless(got[2].text, b.done)
			f.bind(places, got...)
		}, func() {})
	case *types.Basic:
		if !isBasic(t, types.IsString) {
			f.count(s, b, x, func(i value) { f.bind(places, i) })
			break
		}
		text, at := f.conversion(x, types.Typ[types.String], s.X.Pos()), f.zero(intType())
		var got []value
		f.loop(b, s.Body, func() {
			f.jumpIf(fmt.Sprintf("%s >= len(%s)", at.text, x.text), b.done)
			got = f.capture(apply(f.helper("DecodeRune"), text, at), types.Typ[types.Int32], intType())
			f.bind(places, at, got[0])
		}, func() { f.emit("%s += %s", at.text, got[1].text) })
	default:
		x = f.indirect(x, s.X.Pos())
		f.count(s, b, f.temp(value{"len(" + x.text + ")", intType()}), func(i value) {
			f.bind(places, i, value{x.text + "[" + i.text + "]", parts(t)[0]})
		})
	}
}

func (f *function) count(s *ast.RangeStmt, b branch, limit value, bind func(i value)) {
	i := f.zero(limit.typ)
	f.loop(b, s.Body, func() {
		f.jumpIf(i.text+" >= "+limit.text, b.done)
		bind(i)
	}, func() { f.emit("%s++", i.text) })
}

func (f *function) rangeFunc(s *ast.RangeStmt, b branch, sequence value) {
	yield := parts(sequence.typ.Underlying())[0]
	g := f.inner()
	g.escape, b.next.in = f.zero(intType()).text, g
	var params string
	var args []value
	for _, t := range typesOf(yield.Underlying().(*types.Signature).Params()) {
		args = append(args, value{f.fresh("v"), t})
		params += args[len(args)-1].text + " " + f.typeName(t) + ", "
	}
	stopped := g.newLabel()
	g.jumpIf(g.escape+" == 0", stopped)
	g.risk(s.For)
	g.emit("%s(%s())", f.helper("Panic"), f.helper("YieldAfterExit"))
	g.place(stopped)
	g.bind([]ast.Expr{s.Key, s.Value}, args...)
	g.block(s.Body.List)
	g.place(b.next)

	body := f.closure(yield, "("+params+") (more bool)", g.finish("more = true"))
	f.risk(s.For)
	f.dynamic = true
	f.emit("%s", apply(sequence.text, body))
	for i, l := range g.escapes {
		f.jumpIf(fmt.Sprint(g.escape, " == ", i+1), l)
	}
}
