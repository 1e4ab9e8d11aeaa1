package bridge

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tomo/app/interpreter/plan"
)

// Format prints the value as fmt would if reflect knew its type.
func (b Box) Format(state fmt.State, verb rune) {
	p := printer{State: state, verb: verb, format: fmt.FormatString(state, verb), goSyntax: verb == 'v' && state.Flag('#')}
	b.t.r.Enter()
	p.print(b.t, b.value(), 0, true)
}

type printer struct {
	fmt.State
	verb     rune
	format   string
	goSyntax bool
}

func (p printer) write(texts ...string) { _, _ = io.WriteString(p, strings.Join(texts, "")) }

// choose picks between the usual text and the one for %#v.
func (p printer) choose(usual, goSyntax string) string {
	if p.goSyntax {
		return goSyntax
	}
	return usual
}

// print prints v. fmt calls no methods of what it reaches through an unexported field.
func (p printer) print(t *Type, v reflect.Value, depth int, exported bool) {
	if t.Kind == reflect.Interface {
		if b, ok := unbox(v.Interface()); ok {
			t, v = b.t, b.value()
		} else if v.IsNil() {
			p.write(p.choose("<nil>", t.Name+"(nil)"))
			return
		} else {
			p.printHost(v.Elem(), depth, exported)
			return
		}
	}
	switch u := t.under(); {
	case exported && p.printByMethod(t, v):
	case !t.Own:
		p.printHost(v, depth, exported)
	case u.Host != "":
		p.printHost(v, depth, false)
	case u.Kind == reflect.Struct:
		p.printList(t, "{", "}", v.NumField(), func(i int) {
			if p.goSyntax || p.verb == 'v' && p.Flag('+') {
				p.write(u.Fields[i].Name, ":")
			}
			p.print(t.field(i), v.Field(i), depth+1, exported && u.Fields[i].Exported)
		})
	case p.goSyntax && (u.Kind == reflect.Map || u.Kind == reflect.Slice) && v.IsNil():
		p.write(t.Name, "(nil)")
	case u.Kind == reflect.Map:
		keys := slices.SortedFunc(slices.Values(v.MapKeys()), compareKeys)
		p.printList(t, "map[", "]", len(keys), func(i int) {
			p.print(t.key(), keys[i], depth+1, exported)
			p.write(":")
			p.print(t.elem(), v.MapIndex(keys[i]), depth+1, exported)
		})
	case (u.Kind == reflect.Slice || u.Kind == reflect.Array) && (t.elem().Kind != reflect.Uint8 || !strings.ContainsRune("sqxX", p.verb)):
		p.printList(t, "[", "]", v.Len(), func(i int) { p.print(t.elem(), v.Index(i), depth+1, exported) })
	case u.Kind == reflect.Pointer && depth == 0 && !v.IsNil() && slices.Contains(composites(), t.elem().Kind):
		p.write("&")
		p.print(t.elem(), v.Elem(), depth+1, exported)
	case p.goSyntax && slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Func, reflect.Chan}, u.Kind):
		p.write("(", t.Name, ")(", cmp.Or(map[bool]string{true: "nil"}[v.IsNil()], fmt.Sprintf("%#x", v.Pointer())), ")")
	default:
		var text strings.Builder
		printer{State: capture{p.State, &text}, verb: p.verb, format: p.format}.printHost(v, depth, false)
		p.write(strings.Replace(text.String(), "%!"+string(p.verb)+"("+v.Type().String()+"=", "%!"+string(p.verb)+"("+t.Name+"=", 1))
	}
}

func composites() []reflect.Kind {
	return []reflect.Kind{reflect.Struct, reflect.Slice, reflect.Array, reflect.Map}
}

// A capture is a fmt.State that writes elsewhere.
type capture struct {
	fmt.State
	text *strings.Builder
}

func (c capture) Write(b []byte) (int, error) { return c.text.Write(b) }

func (p printer) printList(t *Type, open, closing string, n int, item func(int)) {
	p.write(p.choose(open, t.Name+"{"))
	for i := range n {
		if i > 0 {
			p.write(p.choose(" ", ", "))
		}
		item(i)
	}
	p.write(p.choose(closing, "}"))
}

// printHost has fmt print a host value. A field of type any stands in for the place
// where it is: fmt prints what is in one as a part of something, and without its
// methods if the field is unexported.
func (p printer) printHost(v reflect.Value, depth int, exported bool) {
	switch x := v.Interface(); {
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Interface && !p.goSyntax && v.NumMethod() == 0:
		p.printList(&Type{}, "[", "]", v.Len(), func(i int) { p.print(anyType(), v.Index(i), depth+1, exported) })
	case v.Type() == reflect.TypeFor[map[string]any]() && !p.goSyntax:
		keys := slices.SortedFunc(slices.Values(v.MapKeys()), compareKeys)
		p.printList(&Type{}, "map[", "]", len(keys), func(i int) {
			p.write(fmt.Sprintf(p.format, keys[i]), ":")
			p.print(anyType(), v.MapIndex(keys[i]), depth+1, exported)
		})
	case !exported || depth > 0 && v.NumMethod() == 0 && v.Kind() == reflect.Pointer:
		_, _ = fmt.Fprintf(p, p.format, reflect.ValueOf(struct{ hidden any }{x}).Field(0))
	default:
		_, _ = fmt.Fprintf(p, p.format, v)
	}
}

func anyType() *Type { return &Type{Type: plan.Type{Kind: reflect.Interface, Name: "interface {}"}} }

func (p printer) printByMethod(t *Type, v reflect.Value) (printed bool) {
	text := reflect.TypeFor[func() string]()
	name, format := "", p.format
	switch asText := strings.ContainsRune("vsxXq", p.verb) && !p.goSyntax; {
	case t.has("Format", reflect.TypeFor[func(fmt.State, rune)](), false):
		t.call(v, "Format", reflect.ValueOf(&p.State).Elem(), reflect.ValueOf(p.verb))
		return true
	case p.goSyntax && t.has("GoString", text, false):
		name, format = "GoString", "%s"
	case asText && t.has("Error", text, false):
		name = "Error"
	case asText && t.has("String", text, false):
		name = "String"
	default:
		return false
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.r.takeFault()
			if printed = true; v.Kind() == reflect.Pointer && v.IsNil() {
				p.write("<nil>")
			} else {
				p.write(fmt.Sprintf("%%!%c(PANIC=%s method: %v)", p.verb, name, asGoWould(cause)))
			}
		}
	}()
	_, _ = fmt.Fprintf(p, format, t.call(v, name)[0].String())
	return true
}

// compareKeys orders a map's keys as fmt does.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	order := 0
	switch a.Kind() {
	case reflect.Interface:
		return compareKeys(a.Elem(), b.Elem())
	case reflect.Pointer, reflect.Chan:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		for i := 0; order == 0 && i < min(a.NumField(), b.NumField()); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	case reflect.Array:
		for i := 0; order == 0 && i < min(a.Len(), b.Len()); i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	default:
		return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
	}
	return order
}

// prepareFormat does what fmt would do for %T and %p, for which it asks no value to
// format itself, and unboxes the numbers that give a width.
func prepareFormat(format string, args []any) (string, []any) {
	if !strings.ContainsAny(format, "Tp*") || !slices.ContainsFunc(args, isBoxed) {
		return format, args
	}
	text, next := []byte(format), 0
	args = slices.Clone(args)
	for i := 0; i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		for i++; i < len(text) && strings.IndexByte("+-# 0123456789.*[", text[i]) >= 0; i++ {
			if end := slices.Index(text[i:], ']'); text[i] == '[' && end > 0 {
				n, _ := strconv.Atoi(string(text[i+1 : i+end]))
				i, next = i+end, n-1
			} else if text[i] == '*' {
				if next++; next > 0 && next <= len(args) {
					args[next-1] = raw(args[next-1])
				}
			}
		}
		if i == len(text) || text[i] == '%' {
			continue
		}
		if next++; next > 0 && next <= len(args) && isBoxed(args[next-1]) {
			switch text[i] {
			case 'T':
				b, _ := unbox(args[next-1])
				text[i], args[next-1] = typeVerb, typeNamer{b}
			case 'p':
				args[next-1] = raw(args[next-1])
			}
		}
	}
	return string(text), args
}

// typeVerb stands in for %T. It is no verb of fmt's.
const typeVerb = 'Y'

// A typeNamer is a box that another verb may print too, by its index.
type typeNamer struct{ Box }

func (n typeNamer) Format(state fmt.State, verb rune) {
	if verb == typeVerb {
		_, _ = fmt.Fprintf(state, fmt.FormatString(state, 's'), n.t.Name)
	} else {
		n.Box.Format(state, verb)
	}
}

// prepareOperands keeps Print from putting spaces around a boxed string.
func prepareOperands(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if b, ok := unbox(arg); ok && b.t.Kind == reflect.String {
			args[i] = fmt.Sprint(b)
		}
	}
	return args
}

func isBoxed(x any) bool {
	_, ok := unbox(x)
	return ok
}

// raw is a value without its box.
func raw(x any) any {
	if b, ok := unbox(x); ok {
		return b.v
	}
	return x
}
