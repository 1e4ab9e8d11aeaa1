package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"tomo/app/interpreter/plan"
)

// Composite literals. yaegi builds one in place of the variable that it is assigned
// to, so that pointers and closures go on seeing the old value. So each is a new
// variable, filled one element at a time.

func (f *function) composite(e *ast.CompositeLit) value {
	t := f.typeOf(e)
	if is[*types.Pointer](t) { // an element of []*T, with &T left out
		return f.pointerTo(f.fill(e, pointee(t)))
	}
	return f.fill(e, t)
}

func (f *function) fill(e *ast.CompositeLit, t types.Type) value {
	keys, items := make([]value, len(e.Elts)), make([]value, len(e.Elts))
	indexes := make([]int, len(e.Elts))
	next, length := 0, 0
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			switch element = pair.Value; u := t.Underlying().(type) {
			case *types.Map:
				keys[i] = f.convert(f.expr(pair.Key), u.Key())
			case *types.Struct:
				for next = 0; u.Field(next).Name() != identOf(pair.Key).Name; {
					next++
				}
			default:
				at, _ := constant.Int64Val(constant.ToInt(f.info.Types[pair.Key].Value))
				next = int(at)
			}
		}
		items[i], indexes[i] = f.expr(element), next
		next++
		length = max(length, next)
	}

	var whole value
	switch t.Underlying().(type) {
	case *types.Map:
		whole = f.temp(value{"make(" + f.typeName(t) + ")", t})
	case *types.Slice:
		whole = f.temp(value{fmt.Sprintf("make(%s, %d)", f.typeName(t), length), t})
	default:
		whole = f.zero(t)
	}
	for i, item := range items {
		switch u := t.Underlying().(type) {
		case *types.Map:
			f.set(target{whole.text + "[(" + keys[i].text + ")]", u.Elem()}, item)
		case *types.Struct:
			field := f.field(whole, indexes[i], e.Lbrace)
			f.set(target(field), f.guarded(t, f.convert(item, field.typ)))
		default:
			f.set(target{fmt.Sprintf("%s[%d]", whole.text, indexes[i]), parts(u)[0]}, item)
		}
	}
	return whole
}

// guarded makes safe a func that goes in a field of a host struct, since the library
// may call it on a goroutine of its own. Tomo guards its own callbacks.
func (f *function) guarded(holder types.Type, v value) value {
	if named, ok := pointee(holder).(*types.Named); !ok || !f.isHost(named) || !is[*types.Signature](v.typ) || strings.HasPrefix(qualified(named.Obj()), "tomo/") {
		return v
	}
	return value{apply(f.symbol(plan.Guard, "", list(v.typ), list(v.typ)), v), v.typ}
}

// sliceOf makes a slice of values, which is nil if there are none.
func (f *function) sliceOf(t types.Type, items []value) value {
	if len(items) == 0 {
		return f.zero(t)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = "(" + f.convert(f.typable(item), parts(t.Underlying())[0]).text + ")"
	}
	return f.temp(value{f.typeName(t) + "{" + strings.Join(texts, ", ") + "}", t})
}
