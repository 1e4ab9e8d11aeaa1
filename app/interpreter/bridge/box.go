package bridge

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"tomo/app/interpreter/plan"
)

// A Box is a value of a plugin's own type inside an interface. Two are equal when
// the values would be.
type Box struct {
	t *Type
	v any
}

func (b Box) box() Box { return b }

// unbox also sees through the types that embed a Box to implement an interface.
func unbox(x any) (Box, bool) {
	if boxed, ok := x.(interface{ box() Box }); ok {
		return boxed.box(), true
	}
	return Box{}, false
}

func (b Box) value() reflect.Value { return reflect.ValueOf(b.v) }

// loose is the form that a box takes in an interface that asks nothing of it.
func (b Box) loose() any {
	if b.t.has("Error", reflect.TypeFor[func() string](), false) {
		return errorBox{b}
	}
	return b
}

// hold returns a value of type t as the empty interface would hold it.
func (t *Type) hold(v reflect.Value) any {
	if t.Own && t.Kind != reflect.Interface {
		return Box{t, v.Interface()}.loose()
	}
	return v.Interface()
}

// accept converts the content of an interface to the interface type t.
func (t *Type) accept(x any) reflect.Value {
	out := reflect.New(t.real).Elem()
	if b, ok := unbox(x); ok && t.wrap != nil {
		x = t.wrap(b)
	} else if ok {
		x = b.loose()
	}
	if x != nil {
		out.Set(reflect.ValueOf(x))
	}
	return out
}

// method finds one of the type's methods, for a value that can be addressed or not.
func (t *Type) method(name string, addressable bool) *plan.Method {
	if t.Kind == reflect.Pointer && !t.Named && t.Host == "" {
		t, addressable = t.elem(), true
	}
	if m := t.methods[name]; m != nil && (addressable || !m.NeedsAddress) {
		return m
	}
	return nil
}

func (t *Type) has(name string, signature reflect.Type, addressable bool) bool {
	m := t.method(name, addressable)
	return m != nil && t.r.typ(m.Signature).real == signature
}

// call calls a method of v, which has type t. A variadic argument is one slice.
func (t *Type) call(v reflect.Value, name string, args ...reflect.Value) []reflect.Value {
	r, m := t.r, t.method(name, true)
	r.Enter()
	for _, i := range m.Path {
		v, t = dereference(v).Field(i), t.pointee().field(i)
	}
	switch {
	case m.Func == 0:
		return r.invoke(v, name, args)
	case m.Pointer && t.pointee() == t:
		v = v.Addr()
	case !m.Pointer && t.pointee() != t:
		v = dereference(v)
	}
	return r.funcs[m.Func-1].Call(append([]reflect.Value{v}, args...))
}

func dereference(v reflect.Value) reflect.Value {
	if v = reflect.Indirect(v); !v.IsValid() {
		panic(errNilPointer)
	}
	return v
}

// invoke calls a method of a host value, or of what an interface holds.
func (r *Runtime) invoke(v reflect.Value, name string, args []reflect.Value) []reflect.Value {
	if v.Kind() == reflect.Interface {
		if v.IsNil() {
			panic(errNilPointer)
		}
		if b, ok := unbox(v.Interface()); ok {
			return b.t.call(b.value(), name, args...)
		}
		v = v.Elem()
	} else if v.CanAddr() && v.Kind() != reflect.Pointer {
		v = v.Addr()
	}
	return callWhole(r.hostMethod(v.Type(), name), append([]reflect.Value{v}, args...))
}

// callWhole calls f with its variadic arguments, if any, as one slice.
func callWhole(f reflect.Value, args []reflect.Value) []reflect.Value {
	if f.Type().IsVariadic() {
		return f.CallSlice(args)
	}
	return f.Call(args)
}

// Call is how the host calls a boxed value's method. args and results are pointers.
func Call(b Box, name string, args []any, results ...any) {
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		in[i] = reflect.ValueOf(arg).Elem()
	}
	if err := b.t.r.guard(func() {
		for i, v := range b.t.call(b.value(), name, in...) {
			reflect.ValueOf(results[i]).Elem().Set(v)
		}
	}); err != nil && len(results) > 0 {
		if last, ok := results[len(results)-1].(*error); ok {
			*last = err
		}
	}
}

// assert returns what an interface holds as a t, if it is one.
func (t *Type) assert(x any) (v reflect.Value, ok bool) {
	b, boxed := unbox(x)
	switch {
	case x == nil:
	case t.Kind == reflect.Interface:
		if t.missing(x) == "" {
			return t.accept(x), true
		}
	case boxed && b.t == t:
		return b.value(), true
	case !boxed && !t.Own && reflect.TypeOf(x) == t.real:
		return reflect.ValueOf(x), true
	}
	return reflect.Zero(t.real), false
}

// missing names a method of the interface t that x lacks, if there is one.
func (t *Type) missing(x any) string {
	b, boxed := unbox(x)
	if !boxed && t.Host != "" && reflect.TypeOf(x).Implements(t.real) {
		return ""
	}
	for _, want := range t.Methods {
		found := false
		if boxed {
			m := b.t.method(want.Name, false)
			found = m != nil && m.Signature == want.Signature
		} else if m := reflect.ValueOf(x).MethodByName(want.Name); m.IsValid() {
			found = m.Type() == t.r.typ(want.Signature).real
		}
		if !found {
			return want.Name[strings.LastIndex(want.Name, ".")+1:]
		}
	}
	return ""
}

func (t *Type) assertionError(x any, from *Type) error {
	switch {
	case x == nil && t.Kind == reflect.Interface:
		return runtimeError("interface conversion: interface is nil, not " + t.Name)
	case x == nil:
		return runtimeError(fmt.Sprintf("interface conversion: %s is nil, not %s", from.Name, t.Name))
	case t.Kind == reflect.Interface:
		return runtimeError(fmt.Sprintf("interface conversion: %s is not %s: missing method %s", typeName(x), t.Name, t.missing(x)))
	}
	return runtimeError(fmt.Sprintf("interface conversion: %s is %s, not %s", from.Name, typeName(x), t.Name))
}

func typeName(x any) string {
	if b, ok := unbox(x); ok {
		return b.t.Name
	}
	return fmt.Sprintf("%T", x)
}

// Equal compares two values as == does.
func (*Runtime) Equal(x, y any) bool {
	a, boxed := unbox(x)
	if b, both := unbox(y); boxed && both {
		if a.t == b.t && !a.t.real.Comparable() {
			panic(runtimeError("runtime error: comparing uncomparable type " + a.t.Name))
		}
		return a == b
	}
	return x == y
}

// An errorBox is a box whose value is an error. It has every optional method that
// package errors looks for, and passes on those that the value has.
type errorBox struct{ Box }

func (e errorBox) Error() (text string) {
	Call(e.Box, "Error", nil, &text)
	return text
}

func (e errorBox) Unwrap() (list []error) {
	if e.t.has("Unwrap", reflect.TypeFor[func() []error](), false) {
		Call(e.Box, "Unwrap", nil, &list)
	} else if one := unwrap(e); one != nil {
		list = []error{one}
	}
	return list
}

func (e errorBox) Is(target error) (is bool) {
	if e.t.has("Is", reflect.TypeFor[func(error) bool](), false) {
		Call(e.Box, "Is", []any{&target}, &is)
	}
	return is
}

// unwrap is errors.Unwrap.
func unwrap(err error) (inner error) {
	b, ok := unbox(err)
	if !ok {
		return errors.Unwrap(err)
	}
	if b.t.has("Unwrap", reflect.TypeFor[func() error](), false) {
		Call(b, "Unwrap", nil, &inner)
	}
	return inner
}

// errorAs is errors.As.
func (r *Runtime) errorAs(err error, target any) bool {
	pointer, want := reflect.ValueOf(target), (*Type)(nil)
	if b, ok := unbox(target); ok && b.t.Kind == reflect.Pointer {
		pointer, want = b.value(), b.t.elem()
	}
	for i := 0; want == nil && pointer.Kind() == reflect.Pointer && i < len(r.types); i++ {
		if t := &r.types[i]; !t.Own && t.real == pointer.Type().Elem() {
			want = t
		}
	}
	if want == nil || pointer.IsNil() {
		return errors.As(err, target) // it says what is wrong with target
	}
	if v, ok := want.assert(err); ok {
		pointer.Elem().Set(v)
		return true
	}
	found := false
	if b, ok := unbox(err); ok && b.t.has("As", reflect.TypeFor[func(any) bool](), false) {
		Call(b, "As", []any{&target}, &found)
	} else if own, ok := err.(interface{ As(any) bool }); ok {
		found = own.As(target)
	}
	inner := []error{errors.Unwrap(err)}
	if many, ok := err.(interface{ Unwrap() []error }); ok {
		inner = many.Unwrap()
	}
	for _, err := range inner {
		found = found || err != nil && r.errorAs(err, target)
	}
	return found
}
