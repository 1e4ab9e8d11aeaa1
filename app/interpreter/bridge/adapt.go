package bridge

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
)

// adapt returns what a plugin gets for a host function, method or variable.
func (r *Runtime) adapt(name string, v reflect.Value) reflect.Value {
	if name == "fmt.Sprintf" { // plugins call it most, so it is spared a second trip through reflect
		return reflect.ValueOf(sprintf)
	}
	r.prepare.Do(r.makeShims)
	if shim, ok := r.shims[name]; ok {
		v = reflect.ValueOf(shim)
	} else if method := r.ownDefault(name); method.IsValid() && method.Type() == v.Type() {
		v = method
	}
	if v.Kind() != reflect.Func {
		return v
	}
	steps := r.argumentSteps(name, v.Type())
	if len(steps) == 0 {
		return v
	}
	return reflect.MakeFunc(v.Type(), func(in values) values {
		for _, step := range steps {
			step(in)
		}
		return callWhole(v, in)
	})
}

func sprintf(format string, args ...any) string {
	format, args = prepareFormat(format, args)
	return fmt.Sprintf(format, args...)
}

// ownDefault turns a function that acts on its package's default, which is the
// host's, into the method of one that is the plugin's.
func (r *Runtime) ownDefault(name string) reflect.Value {
	pkg, function, _ := strings.Cut(name, ".")
	if own, ok := map[string]any{"log": r.logger, "log/slog": r.slogger, "flag": r.flags}[pkg]; ok && !strings.Contains(function, ".") {
		return reflect.ValueOf(own).MethodByName(function)
	}
	return reflect.Value{}
}

func (r *Runtime) makeShims() {
	r.logger, r.flags = log.New(r.Output, "", 0), flag.NewFlagSet("plugin", flag.PanicOnError)
	r.slogger = slog.New(slog.NewTextHandler(r.Output, nil))
	r.flags.SetOutput(r.Output)
	exit := func(how, text string) {
		r.abort(fmt.Errorf("%s would have ended Tomo: %s", how, strings.TrimSpace(text)))
	}
	noExit := func(h flag.ErrorHandling) flag.ErrorHandling {
		return map[bool]flag.ErrorHandling{true: flag.PanicOnError, false: h}[h == flag.ExitOnError]
	}
	r.shims = map[string]any{
		"os.Exit":             func(code int) { exit("os.Exit", fmt.Sprint("status ", code)) },
		"log.Fatal":           func(a ...any) { exit("log.Fatal", fmt.Sprint(a...)) },
		"log.Fatalln":         func(a ...any) { exit("log.Fatal", fmt.Sprintln(a...)) },
		"log.Fatalf":          func(format string, a ...any) { exit("log.Fatal", fmt.Sprintf(format, a...)) },
		"*log.Logger.Fatal":   func(_ *log.Logger, a ...any) { exit("log.Fatal", fmt.Sprint(a...)) },
		"*log.Logger.Fatalln": func(_ *log.Logger, a ...any) { exit("log.Fatal", fmt.Sprintln(a...)) },
		"*log.Logger.Fatalf":  func(_ *log.Logger, format string, a ...any) { exit("log.Fatal", fmt.Sprintf(format, a...)) },
		"log.Default":         func() *log.Logger { return r.logger },
		"log/slog.Default":    func() *slog.Logger { return r.slogger },
		"log/slog.SetDefault": func(l *slog.Logger) { *r.slogger = *l },
		"flag.CommandLine":    &r.flags,
		"flag.Parse":          func() { _ = r.flags.Parse(nil) },
		"flag.Var":            func(v flag.Value, name, usage string) { r.defineFlag(r.flags, v, name, usage) },
		"*flag.FlagSet.Var":   r.defineFlag,
		"flag.NewFlagSet":     func(name string, h flag.ErrorHandling) *flag.FlagSet { return flag.NewFlagSet(name, noExit(h)) },
		"*flag.FlagSet.Init":  func(f *flag.FlagSet, name string, h flag.ErrorHandling) { f.Init(name, noExit(h)) },

		"fmt.Print":            func(a ...any) (int, error) { return fmt.Fprint(r.Output, a...) },
		"fmt.Println":          func(a ...any) (int, error) { return fmt.Fprintln(r.Output, a...) },
		"fmt.Printf":           func(format string, a ...any) (int, error) { return fmt.Fprintf(r.Output, format, a...) },
		"*os.File.Write":       func(f *os.File, b []byte) (int, error) { return r.redirect(f).Write(b) },
		"*os.File.WriteString": func(f *os.File, s string) (int, error) { return io.WriteString(r.redirect(f), s) },

		"io.WriteString":              writeString,
		"io.Copy":                     copyStream,
		"errors.As":                   r.errorAs,
		"errors.Is":                   errorIs,
		"errors.Unwrap":               unwrap,
		"encoding/json.Marshal":       marshal,
		"encoding/json.MarshalIndent": marshalIndent,
		"*json.Encoder.Encode":        encode,
		"encoding/json.Unmarshal":     unmarshal,
		"*json.Decoder.Decode":        decode,
	}
	maps.Copy(r.shims, r.lockShims())
	maps.Copy(r.shims, r.serverShims())
}

// redirect sends what a plugin writes to the standard streams to its log.
func (r *Runtime) redirect(w io.Writer) io.Writer {
	if w == os.Stdout || w == os.Stderr {
		return r.Output
	}
	return w
}

// argumentSteps lists what must be done to a host function's arguments.
func (r *Runtime) argumentSteps(name string, t reflect.Type) (steps []func(values)) {
	last := t.NumIn() - 1
	base := name[strings.LastIndex(name, ".")+1:]
	for i := range t.NumIn() {
		switch in := t.In(i); {
		case in == reflect.TypeFor[io.Writer]():
			steps = append(steps, replace(i, r.redirect))
		case in == reflect.TypeFor[[]io.Writer]():
			steps = append(steps, replace(i, func(given []io.Writer) (writers []io.Writer) {
				for _, w := range given {
					writers = append(writers, r.redirect(w))
				}
				return writers
			}))
		case in.Kind() == reflect.Func && callsBackLater(name):
			steps = append(steps, func(args values) { args[i] = r.guardFunc(args[i]) })
		case in == reflect.TypeFor[any]() && r.viewFor(name) != nil:
			steps = append(steps, replace(i, r.viewFor(name)))
		}
	}
	switch {
	case strings.HasPrefix(name, "*template.Template.Execute"):
		steps = append(steps, templateStep)
	case name == "*template.Template.Funcs":
		steps = append(steps, replace(last, templateFuncs))
	case !t.IsVariadic() || t.In(last) != reflect.TypeFor[[]any]():
	case strings.Contains(strings.ToLower(base), "scan"):
		steps = append(steps, replace(last, func(args []any) (pointers []any) {
			for _, arg := range args {
				pointers = append(pointers, raw(arg))
			}
			return pointers
		}))
	case strings.HasSuffix(base, "f") && last > 0 && t.In(last-1).Kind() == reflect.String:
		steps = append(steps, func(args values) {
			format, operands := prepareFormat(args[last-1].String(), args[last].Interface().([]any))
			args[last-1], args[last] = reflect.ValueOf(format), reflect.ValueOf(operands)
		})
	case slices.Contains([]string{"Print", "Sprint", "Fprint", "Append", "Fatal", "Panic"}, base):
		steps = append(steps, replace(last, prepareOperands))
	}
	return steps
}

func replace[T any](i int, with func(T) T) func(values) {
	return func(args values) {
		old, _ := args[i].Interface().(T)
		args[i] = reflect.ValueOf(new(with(old))).Elem()
	}
}

// callsBackLater reports that a function may run its callback on another goroutine.
func callsBackLater(name string) bool {
	return slices.ContainsFunc([]string{"context.", "net", "*net.", "*http.", "*tls.", "crypto/tls."}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

// viewFor returns how a function that looks into its argument by reflection must be
// shown a box, or nil if it takes a box as it is.
func (r *Runtime) viewFor(name string) func(any) any {
	switch name {
	case "encoding/xml.Marshal", "encoding/xml.MarshalIndent", "*xml.Encoder.Encode":
		return toXML
	case "encoding/xml.Unmarshal", "*xml.Decoder.Decode", "*xml.Decoder.DecodeElement", "*xml.Encoder.EncodeElement":
		return plainXML
	case "pluginapi.Store.Get":
		return func(x any) any { return fromJSON(x, json.Unmarshal) }
	case "reflect.TypeOf", "reflect.ValueOf":
		return func(x any) any {
			if isBoxed(x) {
				panic(name + " cannot see the plugin's own type " + typeName(x))
			}
			return x
		}
	}
	if strings.HasPrefix(name, "sort.") || strings.HasPrefix(name, "encoding/binary.") {
		return raw
	}
	return nil
}
