package bridge

import (
	"fmt"
	"go/token"
	html "html/template"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"tomo/app/interpreter/plan"
)

// A template finds fields and methods by reflection. It is given a copy of its data
// in which a struct is a map, holding the fields and the results of those methods
// that the template names.

func templateStep(args values) {
	var trees []*parse.Tree
	switch t := args[0].Interface().(type) {
	case *template.Template:
		for _, each := range t.Templates() {
			trees = append(trees, each.Tree)
		}
	case *html.Template:
		for _, each := range t.Templates() {
			trees = append(trees, each.Tree)
		}
	}
	c := templateCopy{named: map[string]bool{}}
	for _, tree := range trees {
		if tree != nil {
			for _, name := range selector.FindAllString(tree.Root.String(), -1) {
				c.named[name[1:]] = true
			}
		}
	}
	data := &args[len(args)-1]
	*data = reflect.ValueOf(new(c.copy(anyType(), *data, 0))).Elem()
}

var selector = regexp.MustCompile(`\.\pL\w*`)

type templateCopy struct{ named map[string]bool }

// A record is a struct. The key "" holds the original, for printing.
type record map[string]any

func (r record) Format(state fmt.State, verb rune) { r[""].(Box).Format(state, verb) }

// A falsehood is a zero value that prints by its String method. A template takes it for
// false because it is empty; the value lies just past its end.
type falsehood []Box

func (f falsehood) Format(state fmt.State, verb rune) { f[:1][0].Format(state, verb) }

func (c templateCopy) copy(t *Type, v reflect.Value, depth int) any {
	const deepest = 12
	if t.Kind == reflect.Interface {
		switch x := v.Interface().(type) {
		case []any:
			return c.copyList(anyType(), reflect.ValueOf(x), depth)
		case map[string]any:
			return c.copyMap(anyType(), reflect.ValueOf(x), depth)
		}
		b, ok := unbox(v.Interface())
		if !ok {
			return v.Interface()
		}
		t, v = b.t, b.value()
	}
	switch visible := t.pointee().hasMethodNamed(c.named) || t.holds(func(part *Type) bool { return part.hasMethodNamed(c.named) || part.Kind == reflect.Interface }); {
	case !visible || !t.Own || depth > deepest || t.Kind == reflect.Pointer && v.IsNil():
		return v.Interface()
	case t.Kind == reflect.Pointer && t.elem().Kind != reflect.Struct:
		return c.copy(t.elem(), v.Elem(), depth)
	case t.pointee().Kind != reflect.Struct && t.hasMethodNamed(c.named) && v.IsZero() && !slices.ContainsFunc(t.Methods, func(m plan.Method) bool { return c.named[m.Name] }):
		return append(make(falsehood, 0, 1), Box{t, v.Interface()})[:0]
	case t.pointee().Kind == reflect.Struct || t.hasMethodNamed(c.named):
		return c.copyRecord(t, v, depth)
	case t.Kind == reflect.Slice || t.Kind == reflect.Array:
		return c.copyList(t.elem(), v, depth)
	case t.Kind == reflect.Map:
		return c.copyMap(t.elem(), v, depth)
	}
	return v.Interface()
}

// hasMethodNamed reports whether a template could call a method of t.
func (t *Type) hasMethodNamed(named map[string]bool) bool {
	for name := range t.methods {
		if t.Own && t.Kind != reflect.Interface && (named[name] || name == "String" || name == "Error") {
			return true
		}
	}
	return false
}

func (c templateCopy) copyList(elem *Type, v reflect.Value, depth int) any {
	list := make([]any, v.Len())
	for i := range list {
		list[i] = c.copy(elem, v.Index(i), depth+1)
	}
	return list
}

func (c templateCopy) copyMap(elem *Type, v reflect.Value, depth int) any {
	copied := reflect.MakeMap(reflect.MapOf(v.Type().Key(), reflect.TypeFor[any]()))
	for key, value := range v.Seq2() {
		copied.SetMapIndex(key, reflect.ValueOf(new(c.copy(elem, value, depth+1))).Elem())
	}
	return copied.Interface()
}

func (c templateCopy) copyRecord(t *Type, v reflect.Value, depth int) any {
	r := record{"": Box{t, v.Interface()}}
	c.addFields(r, t.pointee(), reflect.Indirect(v), depth)
	for name := range c.named {
		m := t.method(name, v.CanAddr())
		if m == nil || !token.IsExported(name) {
			continue
		}
		signature := t.r.typ(m.Signature)
		if len(signature.In) > 0 || len(signature.Out) == 0 {
			panic("in a plugin, a template can call only methods that take nothing; use Funcs for " + strings.TrimPrefix(t.Name, "*") + "." + name)
		}
		if out := t.call(v, name); len(out) == 1 || out[1].IsNil() {
			r[name] = c.copy(t.r.typ(signature.Out[0]), out[0], depth+deeperByMethod)
		} else {
			panic(fmt.Sprintf("the template's call of %s failed: %v", name, out[1]))
		}
	}
	return r
}

// deeperByMethod keeps short a chain of methods that each return a new value.
const deeperByMethod = 3

func (c templateCopy) addFields(r record, t *Type, v reflect.Value, depth int) {
	for _, promoted := range []bool{true, false} { // a field hides one of its name below it
		for i, f := range t.under().Fields {
			inner := reflect.Indirect(v.Field(i))
			if promoted && f.Embedded && inner.Kind() == reflect.Struct {
				c.addFields(r, t.field(i).pointee(), inner, depth)
			} else if !promoted && f.Exported && (c.named == nil || c.named[f.Name]) {
				r[f.Name] = c.copy(t.field(i), v.Field(i), depth+1)
			}
		}
	}
}

// templateFuncs gives a template functions that take its copies of the plugin's values.
func templateFuncs(funcs template.FuncMap) template.FuncMap {
	adapted := template.FuncMap{}
	for name, f := range funcs {
		if adapted[name] = f; isBoxed(f) && FuncOf(f).Kind() == reflect.Func {
			adapted[name] = templateFunc(FuncOf(f))
		}
	}
	return adapted
}

func templateFunc(f Func) any {
	signature := f.t.under()
	in, out := slices.Collect(f.Type().Ins()), slices.Collect(f.Type().Outs())
	for i, id := range signature.In {
		if f.t.r.typ(id).Own && !signature.Variadic {
			in[i] = reflect.TypeFor[any]()
		}
	}
	if len(out) > 0 {
		out[0] = reflect.TypeFor[any]()
	}
	return reflect.MakeFunc(reflect.FuncOf(in, out, signature.Variadic), func(args values) values {
		for i, arg := range args {
			if want := f.t.r.typ(signature.In[i]); want.Own && !signature.Variadic {
				args[i] = original(arg.Interface(), want)
			}
		}
		results := callWhole(f.Value, args)
		if len(results) > 0 {
			results[0] = reflect.ValueOf(new(templateCopy{}.copy(f.t.r.typ(signature.Out[0]), results[0], 0))).Elem()
		}
		return results
	}).Interface()
}

// original undoes a template's copy.
func original(x any, t *Type) reflect.Value {
	switch copied := x.(type) {
	case falsehood:
		x = copied[:1][0]
	case record:
		x = copied[""]
	case []any:
		if t.Kind == reflect.Slice {
			list := reflect.MakeSlice(t.real, 0, len(copied))
			for _, item := range copied {
				list = reflect.Append(list, original(item, t.elem()))
			}
			return list
		}
	}
	if t.Kind == reflect.Interface {
		return t.accept(x)
	}
	return reflect.ValueOf(raw(x)).Convert(t.real)
}
