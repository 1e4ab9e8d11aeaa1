// Package bridge is the host's side of a lowered plugin. It makes the types and
// symbols that the code asks for, and does for it what yaegi would do wrong:
// interfaces, defer and recover, channels, and showing its values to the standard
// library. It also keeps the plugin's faults from reaching the host.
package bridge

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"reflect"
	"strconv"
	"sync"
	"sync/atomic"

	"tomo/app/interpreter/plan"
)

// A Library is the compiled packages that plugins may use. It looks things up by
// "path.Name", and returns the zero value for what it lacks.
type Library interface {
	// Value returns a function, or a pointer to a variable.
	Value(name string) reflect.Value
	Type(name string) reflect.Type
	// Wrapper returns what makes a box implement an interface.
	Wrapper(name string) func(Box) any
}

// Options connect a Runtime to the host.
type Options struct {
	Library Library
	// Output takes what the plugin prints and logs.
	Output io.Writer
	// Fault hears of a fault on a goroutine that no caller is waiting on.
	Fault func(error)
}

// A Runtime serves one running program. Its exported methods are the code's helpers.
type Runtime struct {
	Options
	life  context.Context
	lines []string
	types []Type
	funcs []reflect.Value // the methods that the code has defined
	entry chan any

	prepare sync.Once // makes the next four
	shims   map[string]any
	logger  *log.Logger
	slogger *slog.Logger
	flags   *flag.FlagSet

	methods sync.Map // of hostMethod
	custom  sync.Map // of customJSON
	calls   atomic.Uint32
	faults  faults
	// unwinding is when deferred calls last began to run for a fault that is still
	// under way, in Unix nanoseconds.
	unwinding atomic.Int64
	offers    offers
	servers   servers
	locks     locks
}

// Link makes a program's symbols. Everything that it blocks in ends with life.
func Link(life context.Context, p *plan.Program, opts Options) (r *Runtime, symbols map[string]reflect.Value, err error) {
	r = &Runtime{Options: opts, life: life, lines: p.Lines, types: make([]Type, len(p.Types)), entry: make(chan any, 1)}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the plugin cannot be linked: %v", cause)
		}
	}()
	for i, t := range p.Types {
		r.types[i] = Type{id: plan.TypeID(i), Type: t, r: r, methods: map[string]*plan.Method{}}
		for j := range t.Methods {
			r.types[i].methods[t.Methods[j].Name] = &t.Methods[j]
		}
	}
	for _, s := range p.Symbols { // some variables have a type that has no name outside its package
		if t := s.Out; s.Op == plan.HostVar && !r.typ(t[0]).Own {
			r.typ(t[0]).real = r.hostValue(s.Name).Type().Elem()
		}
	}
	r.makeTypes()
	for i := range r.types {
		if t := &r.types[i]; t.Kind == reflect.Interface && t.Host != "" && t.Host != "error" {
			t.wrap = r.Library.Wrapper(t.Host)
		}
	}
	symbols = make(map[string]reflect.Value, len(p.Symbols))
	for i, s := range p.Symbols {
		symbols[string(s.Op)+strconv.Itoa(i)] = r.symbol(s)
	}
	return r, symbols, nil
}

// Entry delivers the program's entry point, once its packages are initialised.
func Entry(r *Runtime) <-chan any { return r.entry }

// Define takes the next of the program's methods.
func (r *Runtime) Define(method any) { r.funcs = append(r.funcs, reflect.ValueOf(method)) }

// Serve takes a function that initialises the packages and returns the entry point.
// yaegi can stop code only while an evaluation is in progress, so this then stays
// blocked for the plugin's whole life.
func (r *Runtime) Serve(start func() any) {
	r.entry <- start
	<-r.life.Done()
}

func (r *Runtime) hostType(t *Type) reflect.Type {
	if t.Host == "error" {
		return reflect.TypeFor[error]()
	}
	if real := r.Library.Type(t.Host); real != nil {
		return real
	}
	panic("the type " + t.Host + " is not available to plugins")
}

func (r *Runtime) hostValue(name string) reflect.Value {
	v := r.Library.Value(name)
	if !v.IsValid() {
		panic(name + " is not available to plugins")
	}
	return r.adapt(name, v)
}

// hostMethod returns a method of a host type as a function of its receiver.
func (r *Runtime) hostMethod(receiver reflect.Type, name string) reflect.Value {
	type key struct {
		reflect.Type
		string
	}
	if known, ok := r.methods.Load(key{receiver, name}); ok {
		return known.(reflect.Value)
	}
	m, ok := receiver.MethodByName(name)
	if !ok {
		panic(fmt.Sprintf("the method %s of %v is not available to plugins", name, receiver))
	}
	f := r.adapt(receiver.String()+"."+name, m.Func)
	r.methods.Store(key{receiver, name}, f)
	return f
}

func (r *Runtime) symbol(s plan.Symbol) reflect.Value {
	switch s.Op {
	case plan.TypeName:
		return reflect.Zero(reflect.PointerTo(r.typ(s.Out[0]).real))
	case plan.Constant:
		return constant(r.typ(s.Out[0]).real, s.Name)
	case plan.Variable:
		return reflect.New(r.typ(s.Out[0]).real)
	case plan.HostVar, plan.HostFunc:
		return r.hostValue(s.Name)
	case plan.Helper:
		return reflect.ValueOf(r.helper(s.Name))
	case plan.Invoke:
		return r.method(s)
	case plan.Append: // most are of a string, and a function that reflect makes is slow to call
		if s.Name == "one" && r.typ(s.In[0]).real == reflect.TypeFor[[]string]() {
			return reflect.ValueOf(func(list []string, item string) []string { return append(list, item) })
		}
	}
	return reflect.MakeFunc(reflect.FuncOf(r.reals(s.In), r.reals(s.Out), false), r.operation(s))
}

// helper names the methods, because one that reflect finds is slow to call.
func (r *Runtime) helper(name string) any {
	return map[string]any{
		"Define": r.Define, "Serve": r.Serve, "Enter": r.Enter, "Leave": r.Leave, "Equal": r.Equal,
		"Frame": r.Frame, "Defer": r.Defer, "Claim": r.Claim, "Recover": r.Recover, "Panic": r.Panic, "Go": r.Go, "At": r.At,
		"MapRange": mapRange, "DecodeRune": decodeRune, "Clear": clearAll, "Index": checkIndex, "Shift": checkShift, "Print": r.Print,
		"Copy": copyAll, "Min": func(x, y float64) float64 { return min(x, y) }, "Max": func(x, y float64) float64 { return max(x, y) },
		"NilPointer": func() any { return errNilPointer },
		"YieldAfterExit": func() any {
			return runtimeError("runtime error: range function continued iteration after function for loop body returned false")
		},
	}[name]
}

func (r *Runtime) reals(ids []plan.TypeID) []reflect.Type {
	list := make([]reflect.Type, len(ids))
	for i, id := range ids {
		list[i] = r.typ(id).real
	}
	return list
}

// method links a call of a method of a host type or of an interface. Out is the
// method's signature.
func (r *Runtime) method(s plan.Symbol) reflect.Value {
	receiver, signature := r.typ(s.In[0]), r.typ(s.Out[0])
	if receiver.Kind != reflect.Interface {
		return r.hostMethod(receiver.real, s.Name)
	}
	typ := reflect.FuncOf(append([]reflect.Type{receiver.real}, r.reals(signature.In)...), r.reals(signature.Out), signature.Variadic)
	return r.adapt(receiver.Name+"."+s.Name, reflect.MakeFunc(typ, func(in []reflect.Value) []reflect.Value {
		return r.invoke(in[0], s.Name, in[1:])
	}))
}

func constant(t reflect.Type, text string) reflect.Value {
	var value any
	switch zero := reflect.Zero(t); { // the lowering has written each of these
	case t.Kind() == reflect.String:
		value, _ = strconv.Unquote(text)
	case t.Kind() == reflect.Bool:
		value = text == "true"
	case zero.CanInt():
		value, _ = strconv.ParseInt(text, 10, 64)
	case zero.CanUint():
		value, _ = strconv.ParseUint(text, 10, 64)
	case zero.CanFloat():
		value, _ = strconv.ParseFloat(text, 64)
	default:
		value, _ = strconv.ParseComplex(text, 128)
	}
	return reflect.ValueOf(value).Convert(t)
}
