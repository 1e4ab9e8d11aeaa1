package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"tomo/app/interpreter/plan"
)

// Conversions, interfaces and constants. yaegi loses a value's type and methods when it
// goes into an interface, and rounds or mistypes constants. So every conversion is
// written out, the host boxes and asserts, and the checker's constants are passed whole.

// convert makes the conversion that an assignment implies.
func (f *function) convert(v value, to types.Type) value {
	switch {
	case v.typ == types.Typ[types.UntypedNil]:
		return value{"(*" + f.symbol(plan.Variable, "nil", nil, list(to)) + ")", to}
	case types.Identical(v.typ, to):
		return v
	case !types.IsInterface(to) || types.IsInterface(v.typ) && to.Underlying().(*types.Interface).Empty() && !f.isHost(v.typ):
		return value{v.text, to}
	case !types.IsInterface(v.typ) && !f.isOwn(v.typ):
		return value{v.text, to}
	}
	f.reachesInterface(v.typ)
	return value{apply(f.symbol(plan.Box, "", list(v.typ), list(to)), v), to}
}

// conversion is T(v).
func (f *function) conversion(v value, to types.Type, at token.Pos) value {
	switch {
	case v.typ == types.Typ[types.UntypedNil] || types.IsInterface(to):
		return f.temp(f.convert(v, to))
	case f.typeName(v.typ) == f.typeName(to):
		return value{v.text, to}
	case isBasic(v.typ, types.IsNumeric) && isBasic(to, types.IsNumeric):
		return value{apply(f.typeName(to), v), to}
	}
	f.risk(at)
	return f.temp(value{apply(f.symbol(plan.Convert, "", list(v.typ), list(to)), v), to})
}

func (f *function) tryAssert(x value, to types.Type) []value {
	return f.capture(apply(f.symbol(plan.Assert, "", list(x.typ), list(to, boolType())), x), to, boolType())
}

func (f *function) constant(c constant.Value, t types.Type) value {
	var text string
	switch {
	case isBasic(t, types.IsString):
		text = strconv.Quote(constant.StringVal(c))
	case isBasic(t, types.IsBoolean):
		text = c.String()
	case isBasic(t, types.IsInteger):
		text = constant.ToInt(c).ExactString()
	case isBasic(t, types.IsFloat):
		x, _ := constant.Float64Val(c)
		text = strconv.FormatFloat(x, 'g', -1, 64)
	default:
		re, _ := constant.Float64Val(constant.Real(c))
		im, _ := constant.Float64Val(constant.Imag(c))
		text = strconv.FormatComplex(complex(re, im), 'g', -1, 128)
	}
	return value{f.symbol(plan.Constant, text, nil, list(t)), t}
}
