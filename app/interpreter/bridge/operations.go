package bridge

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unicode/utf8"

	"tomo/app/interpreter/plan"
)

// values are a call's arguments or results.
type values = []reflect.Value

// operation implements a symbol that works on values of the program's types.
func (r *Runtime) operation(s plan.Symbol) func(values) values {
	var from, to *Type
	if len(s.In) > 0 && len(s.Out) > 0 {
		from, to = r.typ(s.In[0]), r.typ(s.Out[0])
	}
	switch s.Op {
	case plan.Box:
		if from.Kind != reflect.Interface && from.Own && to.Host != "" && to.Host != "error" && to.wrap == nil && len(to.Methods) > 0 {
			panic(fmt.Sprintf("%s cannot implement %s in a plugin", from.Name, to.Name))
		}
		return func(in values) values { return values{to.accept(from.hold(in[0]))} }
	case plan.Assert:
		return func(in values) values {
			v, ok := to.assert(in[0].Interface())
			if !ok && len(s.Out) == 1 {
				panic(to.assertionError(in[0].Interface(), from))
			}
			return values{v, reflect.ValueOf(ok)}[:len(s.Out)]
		}
	case plan.Convert:
		return func(in values) values { return values{convert(in[0], to.real)} }
	case plan.Guard:
		return func(in values) values { return values{r.guardFunc(in[0])} }
	case plan.Append:
		if s.Name == "one" {
			return func(in values) values { return values{reflect.Append(in[0], in[1])} }
		}
		return func(in values) values { return values{reflect.AppendSlice(in[0], in[1].Convert(to.real))} }
	case plan.Slice:
		return slice
	case plan.MapNext:
		return func(in values) values {
			if it := in[0].Interface().(*reflect.MapIter); it.Next() {
				return values{it.Key(), it.Value(), reflect.ValueOf(true)}
			}
			return values{reflect.Zero(to.real), reflect.Zero(r.typ(s.Out[1]).real), reflect.ValueOf(false)}
		}
	case plan.Receive:
		return func(in values) values {
			_, v, ok := r.await(reflect.SelectCase{Dir: reflect.SelectRecv, Chan: in[0]})
			return values{v, reflect.ValueOf(ok)}
		}
	case plan.Send:
		return func(in values) values {
			r.await(reflect.SelectCase{Dir: reflect.SelectSend, Chan: in[0], Send: in[1]})
			return nil
		}
	case plan.Select:
		return func(in values) values { return r.choose(s, in) }
	}
	panic("there is no operation " + s.Op)
}

func convert(v reflect.Value, to reflect.Type) reflect.Value {
	if array := to; v.Kind() == reflect.Slice && (to.Kind() == reflect.Array || to.Kind() == reflect.Pointer) {
		if to.Kind() == reflect.Pointer {
			array = to.Elem()
		}
		if v.Len() < array.Len() {
			panic(runtimeError(fmt.Sprintf("runtime error: cannot convert slice with length %d to array or pointer to array with length %d", v.Len(), array.Len())))
		}
	}
	return v.Convert(to)
}

// slice takes a string, a slice or a pointer to an array, and two or three bounds.
// It tries them first on a stand-in, so that Go itself words any panic.
func slice(in values) values {
	v, low, high := in[0], int(in[1].Int()), int(in[2].Int())
	if v.Kind() == reflect.String {
		return values{reflect.ValueOf(v.String()[low:high]).Convert(v.Type())}
	}
	v = dereference(v)
	limit := v.Cap()
	if room := make([]struct{}, limit); len(in) > 3 {
		limit = int(in[3].Int())
		_ = room[low:high:limit]
	} else {
		_ = room[low:high]
	}
	return values{v.Slice3(low, high, limit)}
}

// await is select, with one more case that ends the goroutine when the plugin stops.
func (r *Runtime) await(cases ...reflect.SelectCase) (chosen int, v reflect.Value, ok bool) {
	chosen, v, ok = reflect.Select(append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(r.life.Done())}))
	if chosen == len(cases) {
		runtime.Goexit()
	}
	return chosen, v, ok
}

// choose returns the index of the case, whether it received, and a value for each
// case that receives.
func (r *Runtime) choose(s plan.Symbol, in values) values {
	cases := make([]reflect.SelectCase, len(s.Name))
	for i, letter := range s.Name {
		switch letter {
		case 'r':
			cases[i], in = reflect.SelectCase{Dir: reflect.SelectRecv, Chan: in[0]}, in[1:]
		case 's':
			cases[i], in = reflect.SelectCase{Dir: reflect.SelectSend, Chan: in[0], Send: in[1]}, in[2:]
		default:
			cases[i].Dir = reflect.SelectDefault
		}
	}
	chosen, v, ok := r.await(cases...)
	out := values{reflect.ValueOf(chosen), reflect.ValueOf(ok)}
	for i, c := range cases {
		if c.Dir == reflect.SelectRecv && i == chosen {
			out = append(out, v)
		} else if c.Dir == reflect.SelectRecv {
			out = append(out, reflect.Zero(c.Chan.Type().Elem()))
		}
	}
	return out
}

func mapRange(m any) any                      { return reflect.ValueOf(m).MapRange() }
func copyAll(to, from any) int                { return reflect.Copy(reflect.ValueOf(to), reflect.ValueOf(from)) }
func clearAll(x any)                          { reflect.ValueOf(x).Clear() }
func decodeRune(s string, at int) (rune, int) { return utf8.DecodeRuneInString(s[at:]) }
func checkIndex(i, length int) int            { _ = make([]struct{}, length)[i]; return i }
func checkShift(count int) uint               { _ = 1 << count; return uint(count) }

// Print is the built-in print and println.
func (r *Runtime) Print(line bool, args ...any) {
	if line {
		_, _ = fmt.Fprintln(r.Output, args...)
	} else {
		_, _ = fmt.Fprintf(r.Output, strings.Repeat("%v", len(args)), args...)
	}
}
