package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"tomo/app/interpreter/plan"
)

// encoding/json reads the structure of a plugin's types by itself. What it cannot
// see is their methods, so a value whose types have any is copied into a mirror in
// which host types stand in for those.

// customJSON reports whether t, or a type within it, has a method that bears on JSON.
func (t *Type) customJSON() bool {
	own := func(t *Type) bool {
		return t.Named && t.under().Host != "" || slices.ContainsFunc(t.Fields, t.r.embedsHostFields) || slices.ContainsFunc([]string{"MarshalJSON", "MarshalText", "UnmarshalJSON", "UnmarshalText", "IsZero"},
			func(name string) bool { return t.Own && t.Kind != reflect.Interface && t.methods[name] != nil })
	}
	known, ok := t.r.custom.Load(t)
	if !ok {
		known = own(t) || t.holds(own)
		t.r.custom.Store(t, known)
	}
	return known.(bool)
}

// codes reports that t itself has a method that encodes or decodes it.
func (t *Type) codes() bool {
	return slices.ContainsFunc([]string{"MarshalJSON", "MarshalText", "UnmarshalJSON", "UnmarshalText"}, func(name string) bool { return t.methods[name] != nil })
}

// MarshalJSON is for a box that is found inside something else.
func (b Box) MarshalJSON() ([]byte, error) {
	b.t.r.Enter() // a new encoder cannot see a cycle that runs through this box
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // whoever asked decides that
	err := encoder.Encode(toJSON(b))
	return text.Bytes(), err
}

// toJSON returns what to encode in place of x.
func toJSON(x any) any {
	if b, ok := unbox(x); ok {
		return b.t.mirror(b.value(), 0)
	}
	return x
}

type marshalFunc func() ([]byte, error)

type (
	jsonMarshaler struct{ marshalFunc }
	textMarshaler struct{ marshalFunc }
)

func (m jsonMarshaler) MarshalJSON() ([]byte, error) { return m.marshalFunc() }
func (m textMarshaler) MarshalText() ([]byte, error) { return m.marshalFunc() }

func (t *Type) marshaler(name string, v reflect.Value) marshalFunc {
	if !t.has(name, reflect.TypeFor[func() ([]byte, error)](), v.CanAddr()) {
		return nil
	}
	return func() ([]byte, error) {
		out := t.call(v, name)
		err, _ := out[1].Interface().(error)
		if err != nil {
			return nil, marshalError{err, t.Name, name}
		}
		return out[0].Bytes(), nil
	}
}

// A marshalError is the error of a plugin's method, worded as encoding/json would.
type marshalError struct {
	cause            error
	typeName, method string
}

func (e marshalError) Unwrap() error { return e.cause }

func (e marshalError) Error() string {
	return fmt.Sprintf("json: error calling %s for type %s: %v", e.method, e.typeName, e.cause)
}

// ownError takes off the words with which encoding/json names a stand-in.
func ownError(err error) error {
	if own, ok := errors.AsType[marshalError](err); ok {
		return own
	}
	return err
}

func marshal(x any) ([]byte, error) {
	text, err := json.Marshal(toJSON(x))
	return text, ownError(err)
}

func marshalIndent(x any, prefix, indent string) ([]byte, error) {
	text, err := json.MarshalIndent(toJSON(x), prefix, indent)
	return text, ownError(err)
}

func encode(to *json.Encoder, x any) error { return ownError(to.Encode(toJSON(x))) }

func failing(err error) any { return jsonMarshaler{func() ([]byte, error) { return nil, err }} }

func (t *Type) mirror(v reflect.Value, depth int) any {
	const cycle = 1000
	switch {
	case depth > cycle:
		return failing(fmt.Errorf("encountered a cycle via %s", t.Name))
	case !t.customJSON() && v.CanAddr():
		return v.Addr().Interface()
	case !t.customJSON():
		return v.Interface()
	case t.Kind == reflect.Pointer && v.IsNil():
		return nil
	}
	if marshal := t.marshaler("MarshalJSON", v); marshal != nil {
		return jsonMarshaler{marshal}
	}
	if marshal := t.marshaler("MarshalText", v); marshal != nil {
		return textMarshaler{marshal}
	}
	switch {
	case t.under().Host != "": // the host type's methods are not this one's
		return struct{}{}
	case (t.Kind == reflect.Slice || t.Kind == reflect.Map) && v.IsNil():
		return nil
	case t.opaque():
		return v.Interface()
	}
	switch t.Kind {
	case reflect.Pointer:
		return t.elem().mirror(v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = t.elem().mirror(v.Index(i), depth+1)
		}
		return list
	case reflect.Map:
		return t.mirrorMap(v, depth)
	case reflect.Struct:
		return t.shadow(v, func(field *Type, value reflect.Value, options []string) reflect.Value {
			var stand any
			if !field.omitted(value, options) {
				stand = new(field.mirror(value, depth+1))
			}
			return reflect.ValueOf(&stand).Elem()
		}).Addr().Interface()
	}
	return v.Interface()
}

func (t *Type) mirrorMap(v reflect.Value, depth int) any {
	object := map[string]any{}
	for key, value := range v.Seq2() {
		name := fmt.Sprint(key.Interface())
		if marshal := t.key().marshaler("MarshalText", key); marshal != nil && key.Kind() != reflect.String {
			text, err := marshal()
			if name = string(text); err != nil {
				return failing(err)
			}
		} else if key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() {
			return failing(fmt.Errorf("unsupported type: %s", t.Name))
		}
		object[name] = t.elem().mirror(value, depth+1)
	}
	return object
}

func (t *Type) omitted(v reflect.Value, options []string) bool {
	if slices.Contains(options, "omitzero") {
		if t.has("IsZero", reflect.TypeFor[func() bool](), true) && (t.Kind != reflect.Pointer || !v.IsNil()) {
			return t.call(addressable(v), "IsZero")[0].Bool()
		} else if v.IsZero() {
			return true
		}
	}
	switch t.Kind {
	case reflect.Struct:
		return false
	case reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0 && slices.Contains(options, "omitempty")
	}
	return v.IsZero() && slices.Contains(options, "omitempty")
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// shadow copies a struct into one whose custom fields are what stand gives.
// Embedded structs are shadowed in their place.
func (t *Type) shadow(v reflect.Value, stand func(field *Type, value reflect.Value, options []string) reflect.Value) reflect.Value {
	fields, values := make([]reflect.StructField, v.NumField()), make([]reflect.Value, v.NumField())
	for i := range fields {
		fields[i], values[i] = v.Type().Field(i), v.Field(i)
		switch options := strings.Split(fields[i].Tag.Get("json"), ","); {
		case t.r.embedsHostFields(t.under().Fields[i]):
			if !reflect.Indirect(values[i]).IsValid() {
				continue
			}
			values[i], fields[i].Anonymous, fields[i].Tag = exportedPart(reflect.Indirect(values[i])), true, ""
		case !t.field(i).customJSON() || fields[i].Tag.Get("json") == "-":
			continue
		case slices.Contains(options[1:], "string") && !t.field(i).pointee().codes():
			continue
		case fields[i].Anonymous && options[0] == "" && reflect.Indirect(values[i]).IsValid():
			values[i] = t.field(i).pointee().shadow(reflect.Indirect(values[i]), stand)
		case fields[i].Anonymous && options[0] == "":
			continue
		default:
			values[i], fields[i].Anonymous = stand(t.field(i), values[i], options[1:]), false
		}
		fields[i].Type = values[i].Type()
	}
	shadow := reflect.New(reflect.StructOf(fields)).Elem()
	for i, value := range values {
		shadow.Field(i).Set(value)
	}
	return shadow
}

// embedsHostFields knows a field whose own fields JSON promotes, and which reflect could
// not embed because it has methods.
func (r *Runtime) embedsHostFields(f plan.Field) bool {
	inner := r.typ(f.Type).pointee()
	return f.Embedded && f.Tag == "" && inner.Kind == reflect.Struct && inner.hasHostMethods() &&
		slices.ContainsFunc(reflect.VisibleFields(inner.real), reflect.StructField.IsExported)
}

// exportedPart copies a host struct into one with no methods.
func exportedPart(v reflect.Value) reflect.Value {
	var fields []reflect.StructField
	for _, f := range reflect.VisibleFields(v.Type()) {
		if f.IsExported() && !f.Anonymous {
			fields = append(fields, reflect.StructField{Name: f.Name, Type: f.Type, Tag: f.Tag})
		}
	}
	part := reflect.New(reflect.StructOf(fields)).Elem()
	for field, to := range part.Fields() {
		to.Set(v.FieldByName(field.Name))
	}
	return part
}

// unshadow copies back what has been decoded into a shadow.
func unshadow(v, shadow reflect.Value) {
	for field, from := range shadow.Fields() {
		switch to := v.FieldByName(field.Name); {
		case from.Type() == to.Type():
			to.Set(from)
		case field.Anonymous:
			unshadow(reflect.Indirect(to), from)
		}
	}
}
