package bridge

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// A Func is a function that the host calls by reflection, with JSON arguments and
// results. It may be compiled or a plugin's.
type Func struct {
	reflect.Value
	t *Type // nil if it takes and returns only host types
}

// FuncOf returns the function that an interface holds.
func FuncOf(x any) Func {
	b, _ := unbox(x)
	return Func{reflect.ValueOf(raw(x)), b.t}
}

// DecodeArgument decodes JSON into a value for the ith parameter.
func (f Func) DecodeArgument(i int, data []byte) (reflect.Value, error) {
	arg := reflect.New(f.Type().In(i))
	into := arg.Interface()
	if f.t != nil {
		into = (&decoding{parse: json.Unmarshal}).into(f.t.r.typ(f.t.under().In[i]), arg.Elem())
	}
	return arg.Elem(), json.Unmarshal(data, into)
}

// Result returns the ith result as an interface would hold it.
func (f Func) Result(i int, v reflect.Value) any {
	if f.t == nil {
		return v.Interface()
	}
	return f.t.r.typ(f.t.under().Out[i]).hold(v)
}

// SelfDecoding calls visit for each place in the ith parameter whose type decodes itself,
// from text or else from any JSON. A path holds JSON names, and "" for an element.
func (f Func) SelfDecoding(i int, visit func(path []string, text bool)) {
	var walk func(t *Type, path []string)
	walk = func(t *Type, path []string) {
		switch t = t.pointee(); {
		case !t.customJSON() || len(path) > 16:
		case t.methods["UnmarshalJSON"] != nil || t.methods["UnmarshalText"] != nil:
			visit(path, t.methods["UnmarshalJSON"] == nil)
		case t.opaque():
		case t.Kind == reflect.Struct:
			for i, field := range t.under().Fields {
				if name, _, _ := strings.Cut(reflect.StructTag(field.Tag).Get("json"), ","); field.Embedded && name == "" {
					walk(t.field(i), path)
				} else {
					walk(t.field(i), append(slices.Clip(path), cmp.Or(name, field.Name)))
				}
			}
		case t.Kind == reflect.Slice || t.Kind == reflect.Array || t.Kind == reflect.Map:
			walk(t.elem(), append(slices.Clip(path), ""))
		}
	}
	if f.t != nil {
		walk(f.t.r.typ(f.t.under().In[i]), nil)
	}
}
