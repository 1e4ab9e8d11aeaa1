package lower

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"tomo/app/interpreter/plan"
)

// defer, go and recover. yaegi reads a deferred call's arguments late, deadlocks on a
// deferred closure, skips the rest after a panic in one, and lets a goroutine's panic
// end the process. So the call is wrapped in a closure, which the host runs.

// scan reports whether a function's own statements defer or recover.
func scan(info *types.Info, body *ast.BlockStmt) (defers, recovers bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			defers = true
		case *ast.Ident:
			recovers = recovers || info.Uses[n] == types.Universe.Lookup("recover")
		}
		_, nested := n.(*ast.FuncLit)
		return !nested
	})
	return defers, recovers
}

// recovers reports whether the plugin can ever see the value of a panic.
func (p *program) recovers() bool {
	if p.recovering == nil {
		p.recovering = new(false)
		for _, pkg := range p.Packages {
			for _, used := range pkg.Info.Uses {
				*p.recovering = *p.recovering || used == types.Universe.Lookup("recover")
			}
		}
	}
	return *p.recovering
}

func (f *function) withFrame(body *ast.BlockStmt) {
	f.frame = f.fresh("frame")
	g := f.inner()
	g.whole(body)
	f.dynamic = true
	f.emit("%s(func(%s %s) {\n%s})", f.helper("Frame"), f.frame, f.typeName(anyType()), g.finish(""))
}

// postpone evaluates a call's function and arguments, and returns a func that makes it.
func (f *function) postpone(call *ast.CallExpr) value {
	g := f.inner()
	if name, ok := f.builtinName(call); ok {
		args := f.builtinArguments(name, call)
		for i := range args {
			args[i] = f.temp(args[i])
		}
		if name != "recover" { // it is not called by a deferred function, so it does nothing
			g.builtin(name, call, args)
		}
	} else {
		to, args := f.prepare(call)
		if to.dynamic {
			to.text = f.temp(value{to.text, to.signature}).text
		}
		for i := range args {
			args[i] = f.temp(args[i])
		}
		if strings.HasPrefix(to.text, string(plan.Invoke)) {
			f.requireReceiver(args[0], call.Lparen)
		}
		g.invoke(to, args, call.Lparen)
	}
	return f.closure(types.NewSignatureType(nil, nil, nil, nil, nil, false), "()", f.checkIf(g.dynamic)+g.finish(""))
}

func (f *function) deferStmt(s *ast.DeferStmt) {
	mayRecover := true
	switch fun := ast.Unparen(s.Call.Fun).(type) {
	case *ast.FuncLit:
		_, mayRecover = scan(f.info, fun.Body)
	default:
		if fn := typeutil.StaticCallee(f.info, s.Call); fn != nil {
			if mayRecover = false; f.declared[fn] != nil {
				_, mayRecover = scan(f.sources[fn.Pkg()].Info, f.declared[fn].Body)
			}
		}
	}
	f.emit("%s((%s), (%s), %v)", f.helper("Defer"), f.frame, f.postpone(s.Call).text, mayRecover)
}
