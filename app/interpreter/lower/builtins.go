package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"tomo/app/interpreter/plan"
)

// Built-in functions. yaegi lacks min, max, clear and new of a value, wraps what is
// given to panic, and spreads a slice that is appended to a []any.

func (f *function) builtinName(call *ast.CallExpr) (string, bool) {
	builtin, ok := f.info.Uses[identOf(call.Fun)].(*types.Builtin)
	if !ok {
		return "", false
	}
	return builtin.Name(), true
}

// builtinArguments evaluates the arguments that are not types.
func (f *function) builtinArguments(name string, call *ast.CallExpr) []value {
	args := call.Args
	if len(args) > 0 && f.info.Types[args[0]].IsType() {
		args = args[1:]
	}
	count := len(args)
	if count == 1 {
		if tuple, ok := f.info.TypeOf(args[0]).(*types.Tuple); ok {
			count = tuple.Len()
		}
	}
	values := f.values(args, count)
	if name == "panic" {
		values[0] = f.convert(values[0], anyType())
	}
	return values
}

func (f *function) builtin(name string, call *ast.CallExpr, args []value) value {
	t := f.typeOf(call)
	switch name {
	case "len", "cap":
		return f.inOrder(value{apply(name, f.indirect(args[0], call.Lparen)), t}, call)
	case "real", "imag", "complex":
		for i := range args {
			args[i] = f.temp(args[i])
		}
		return f.temp(value{apply(name, args...), t})
	case "new":
		if len(args) == 0 {
			return f.pointerTo(f.zero(pointee(t)))
		}
		return f.pointerTo(f.temp(args[0]))
	case "min", "max":
		return f.extreme(name, t, args)
	case "append":
		return f.appendTo(f.convert(args[0], t), args[1:], call.Ellipsis.IsValid())
	case "recover":
		return f.temp(value{apply(f.helper("Recover"), value{text: f.claim}), t})
	}
	f.risk(call.Lparen)
	switch name {
	case "make":
		sizes := ""
		for _, size := range args {
			sizes += ", (" + f.temp(f.asInt(size)).text + ")"
		}
		return f.temp(value{"make(" + f.typeName(t) + sizes + ")", t})
	case "copy":
		return f.temp(value{apply(f.helper("Copy"), args...), t})
	case "delete":
		f.emit("%s", apply(name, args[0], f.temp(f.convert(args[1], parts(args[0].typ.Underlying())[0]))))
	case "close":
		f.emit("%s", apply(name, args...))
	case "print", "println":
		f.emit("%s", apply(f.helper("Print"), append([]value{{text: fmt.Sprint(name == "println")}}, args...)...))
	default:
		f.emit("%s", apply(f.helper(map[string]string{"panic": "Panic", "clear": "Clear"}[name]), args...))
	}
	return value{}
}

func (f *function) extreme(name string, t types.Type, args []value) value {
	best, op := f.temp(f.convert(args[0], t)), map[string]token.Token{"min": token.LSS, "max": token.GTR}[name]
	for _, arg := range args[1:] {
		next := f.temp(f.convert(arg, t))
		if isBasic(t, types.IsFloat) { // NaN and the sign of zero have rules of their own
			f.emit("%s = (%s(%s(float64(%[1]s), float64(%[4]s))))", best.text, f.typeName(t), f.helper(map[string]string{"min": "Min", "max": "Max"}[name]), next.text)
		} else {
			f.emit("if %s %s %s {\n%[3]s = (%[1]s)\n}", next.text, op, best.text)
		}
	}
	return best
}

func (f *function) appendTo(s value, items []value, spread bool) value {
	elem := parts(s.typ.Underlying())[0]
	switch {
	case len(items) == 0 || spread && items[0].typ == types.Typ[types.UntypedNil]:
		return s
	case len(items) == 1 && !spread && !types.IsInterface(elem) && !is[*types.Slice](elem) && !is[*types.Array](elem) && !isBasic(elem, types.IsString):
		return f.temp(value{apply("append", f.temp(s), f.convert(items[0], elem)), s.typ})
	case len(items) == 1 && !spread:
		return f.temp(value{apply(f.symbol(plan.Append, "one", list(s.typ, elem), list(s.typ)), s, f.convert(items[0], elem)), s.typ})
	case !spread:
		items = []value{f.sliceOf(types.NewSlice(elem), items)}
	}
	return f.temp(value{apply(f.symbol(plan.Append, "", list(s.typ, items[0].typ), list(s.typ)), s, items[0]), s.typ})
}

func (f *function) asInt(v value) value {
	if f.typeName(v.typ) == "int" {
		return v
	}
	return value{fmt.Sprintf("int(%s)", v.text), intType()}
}
