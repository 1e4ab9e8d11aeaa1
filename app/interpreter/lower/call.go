package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"tomo/app/interpreter/plan"
)

// Calls and methods. yaegi binds a method value's receiver late, and finds promoted
// methods wrongly. So a method is a function of its receiver, the path to which is
// written out; and each call is a statement of its own, in Go's order.

// A callee is something that can be called.
type callee struct {
	text      string
	signature *types.Signature // with any receiver as its first parameter
	source    *instance        // set for a function of the code, which takes "..." as a slice
	dynamic   bool             // text is a variable
}

func (p *program) callee(fn *types.Func, args []types.Type, at ...token.Pos) callee {
	if _, own := p.sources[fn.Pkg()]; !own {
		if len(args) > 0 {
			fn = p.generics(fn.Pkg()).Lookup(fn.Name()).(*types.Func)
		} else {
			if !p.Provides(qualified(fn)) {
				p.refuse(at[0], "%s is not available to plugins", qualified(fn))
			}
			return callee{text: p.symbol(plan.HostFunc, qualified(fn), nil, nil), signature: p.substitute(fn.Signature(), nil).(*types.Signature)}
		}
	}
	in := p.instance(fn.Origin(), args)
	return callee{text: in.name, signature: in.signature, source: in}
}

// named returns the declared function that an expression names, if it does.
func (f *function) named(e ast.Expr) (callee, bool) {
	var name *ast.Ident
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return f.named(e.X)
	case *ast.IndexListExpr:
		return f.named(e.X)
	case *ast.SelectorExpr:
		name = e.Sel
	case *ast.Ident:
		name = e
	}
	fn, ok := f.info.Uses[name].(*types.Func)
	if !ok || fn.Signature().Recv() != nil {
		return callee{}, false
	}
	var args []types.Type
	for arg := range f.info.Instances[name].TypeArgs.Types() {
		args = append(args, f.resolve(arg))
	}
	if len(args) > 0 && f.declared[fn.Origin()] == nil && f.generics(fn.Pkg()).Lookup(fn.Name()) == nil {
		f.refuse(name.Pos(), "%s is not available to plugins", qualified(fn))
		return callee{text: "nil", signature: f.typeOf(e).(*types.Signature)}, true
	}
	return f.callee(fn, args, name.Pos()), true
}

// method finds x's method, and the receiver that it takes.
func (f *function) method(x value, like types.Object, at token.Pos) (callee, value) {
	found, path, _ := types.LookupFieldOrMethod(x.typ, true, like.Pkg(), like.Name())
	for _, i := range path[:len(path)-1] {
		if !f.isHost(pointee(x.typ)) {
			x = f.field(x, i, at)
		}
	}
	fn := found.(*types.Func)
	signature, base := f.substitute(bare(fn.Signature()), nil).(*types.Signature), pointee(x.typ)
	var to callee
	switch {
	case types.IsInterface(x.typ):
	case f.isHost(base):
		if types.NewMethodSet(base).Lookup(fn.Pkg(), fn.Name()) == nil {
			x = f.address(x)
		} else {
			x = f.indirect(x, at)
		}
	default:
		in := f.methodInstance(base, fn)
		if to = (callee{text: in.name, signature: in.signature, source: in}); is[*types.Pointer](in.signature.Params().At(0).Type()) {
			return to, f.address(x)
		}
		return to, f.indirect(x, at)
	}
	to.text = f.symbol(plan.Invoke, fn.Id(), list(x.typ), list(signature))
	to.signature = withReceiver(signature, types.NewParam(at, nil, "", x.typ))
	return to, x
}

// requireReceiver panics now if a method that will be called later is a nil interface's.
func (f *function) requireReceiver(x value, at token.Pos) {
	if types.IsInterface(x.typ) {
		f.risk(at)
		f.emit("if %s == nil {\n%s(%s())\n}", x.text, f.helper("Panic"), f.helper("NilPointer"))
	}
}

// address returns a pointer to x, or x if it is one.
func (f *function) address(x value) value {
	if is[*types.Pointer](x.typ) {
		return x
	}
	return f.pointerTo(x)
}

func (f *function) pointerTo(x value) value {
	return f.temp(value{"&" + x.text, types.NewPointer(x.typ)})
}

// indirect returns what x points to, or x if it is no pointer.
func (f *function) indirect(x value, at token.Pos) value {
	if !is[*types.Pointer](x.typ) {
		return x
	}
	f.risk(at)
	return value{"(*" + x.text + ")", pointee(x.typ)}
}

// prepare evaluates a call's function and arguments.
func (f *function) prepare(call *ast.CallExpr) (to callee, args []value) {
	to, isNamed := f.named(call.Fun)
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selection := f.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
		var receiver value
		to, receiver = f.method(f.expr(selector.X), selection.Obj(), selector.Sel.Pos())
		args = append(args, receiver)
	} else if !isNamed {
		fn := f.expr(call.Fun)
		if fn.typ != fn.typ.Underlying() || strings.ContainsAny(fn.text, "([.") {
			fn = f.temp(fn)
		}
		to = callee{text: fn.text, signature: fn.typ.Underlying().(*types.Signature), dynamic: true}
	}
	count := len(call.Args)
	if count == 1 {
		if tuple, ok := f.info.TypeOf(call.Args[0]).(*types.Tuple); ok {
			count = tuple.Len()
		}
	}
	args = append(args, f.values(call.Args, count)...)
	if fn := typeutil.StaticCallee(f.info, call); fn != nil && slices.Contains([]string{"reflect.TypeOf", "reflect.ValueOf"}, qualified(fn)) && f.isOwn(args[0].typ) {
		f.refuse(call.Pos(), "reflect cannot see a plugin's own types; use a type switch, or %%T for the name")
	}
	params := typesOf(to.signature.Params())
	if last := len(params) - 1; to.signature.Variadic() && !call.Ellipsis.IsValid() {
		args = append(args[:last:last], f.sliceOf(params[last], args[last:]))
	}
	for i := range args {
		args[i] = f.convert(args[i], params[i])
	}
	return to, args
}

func (f *function) call(call *ast.CallExpr) []value {
	if f.info.Types[call.Fun].IsType() {
		return []value{f.conversion(f.expr(call.Args[0]), f.typeOf(call.Fun), call.Lparen)}
	}
	if name, ok := f.builtinName(call); ok {
		return []value{f.builtin(name, call, f.builtinArguments(name, call))}
	}
	dropped := f.discard == call
	to, args := f.prepare(call)
	if dropped {
		f.emit("%s", f.callText(to, args, call.Lparen))
		return nil
	}
	return f.invoke(to, args, call.Lparen)
}

func (f *function) invoke(to callee, args []value, at token.Pos) []value {
	return f.capture(f.callText(to, args, at), typesOf(to.signature.Results())...)
}

func (f *function) callText(to callee, args []value, at token.Pos) string {
	text := apply(to.text, args...)
	if to.source != nil && f.owner != nil {
		f.owner.calls = append(f.owner.calls, to.source)
	}
	if to.source == nil || f.sources[to.source.fn.Pkg()].StandsFor != "" || len(to.source.calls) > 0 || to.source.code == "" {
		f.risk(at)
	}
	if to.source == nil && f.Tests && f.marked > 0 {
		f.emit("%s(%d)", f.helper("At"), f.marked)
	}
	if to.source == nil && to.signature.Variadic() {
		text = strings.TrimSuffix(text, ")") + "...)"
	}
	f.dynamic = f.dynamic || to.dynamic || to.source != nil || slices.ContainsFunc(args, func(v value) bool { return is[*types.Signature](v.typ) })
	return text
}

// closureOver makes a func of a callee, with its first arguments given.
func (f *function) closureOver(to callee, bound []value) value {
	s := to.signature
	rest := slices.Collect(s.Params().Variables())[len(bound):]
	return f.wrapper(types.NewSignatureType(nil, nil, nil, types.NewTuple(rest...), s.Results(), s.Variadic()), func(g *function, args []value) []value {
		return g.invoke(to, append(slices.Clone(bound), args...), token.NoPos)
	})
}

// wrapper makes a func whose body is written by forward.
func (f *function) wrapper(s *types.Signature, forward func(g *function, args []value) []value) value {
	g := f.inner()
	var names []string
	var args []value
	for _, t := range typesOf(s.Params()) {
		names = append(names, f.fresh("v"))
		args = append(args, value{names[len(names)-1], t})
	}
	header, slots := g.header(s, names, true)
	for i, result := range forward(g, args) {
		g.emit("%s = (%s)", slots[i], result.text)
	}
	return f.closure(s, header, f.checkIf(true)+g.finish(""))
}

// lastCall is where the last call or receive in a statement is, outside closures.
func lastCall(info *types.Info, n ast.Node) (last token.Pos) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if info.Types[n].Value == nil && !info.Types[n.Fun].IsType() {
				last = max(last, n.Lparen)
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				last = max(last, n.OpPos)
			}
		}
		_, nested := n.(*ast.FuncLit)
		return !nested
	})
	return last
}

func hasCall(info *types.Info, e ast.Expr) bool { return lastCall(info, e).IsValid() }

// inOrder evaluates v now, if a call that could change it comes later.
func (f *function) inOrder(v value, e ast.Expr) value {
	if f.lastCall > e.End() {
		return f.temp(v)
	}
	return v
}
