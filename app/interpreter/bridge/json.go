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

// MarshalJSON is for a box that is found inside something else.
func (b Box) MarshalJSON() ([]byte, error) {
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
		return out[0].Bytes(), err
	}
}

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
		return t.shadow(v, func(field *Type, value reflect.Value, options []string) any {
			if field.omitted(value, options) {
				return nil
			}
			return new(field.mirror(value, depth+1))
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

// shadow copies a struct into one whose custom fields have type any and hold what
// stand gives. Embedded structs are shadowed in their place.
func (t *Type) shadow(v reflect.Value, stand func(field *Type, value reflect.Value, options []string) any) reflect.Value {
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
		case fields[i].Anonymous && options[0] == "" && reflect.Indirect(values[i]).IsValid():
			values[i] = t.field(i).pointee().shadow(reflect.Indirect(values[i]), stand)
		case fields[i].Anonymous && options[0] == "":
			continue
		default:
			values[i], fields[i].Anonymous = reflect.ValueOf(new(stand(t.field(i), values[i], options[1:]))).Elem(), false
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
		case from.Kind() == reflect.Struct:
			unshadow(reflect.Indirect(to), from)
		case from.IsNil() && slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, to.Kind()):
			to.SetZero()
		}
	}
}

// A decoding fills a value of a type that is custom.
type decoding struct {
	t *Type
	v reflect.Value
	// parse is json.Unmarshal, with the options of the decoder that asked.
	parse func(data []byte, into any) error
}

// fromJSON returns what to decode into in place of the pointer x.
func fromJSON(x any, parse func([]byte, any) error) any {
	b, ok := unbox(x)
	if ok && b.t.Kind == reflect.Pointer && !b.value().IsNil() && b.t.customJSON() {
		return &decoding{b.t.elem(), b.value().Elem(), parse}
	}
	return raw(x)
}

func (d *decoding) into(t *Type, v reflect.Value) any {
	if !t.customJSON() {
		return v.Addr().Interface()
	}
	return &decoding{t, v, d.parse}
}

func (d *decoding) unmarshalBy(name string, data []byte) error {
	err, _ := d.t.call(d.v, name, reflect.ValueOf(data))[0].Interface().(error)
	return err
}

func (d *decoding) UnmarshalJSON(data []byte) error {
	t, v, unmarshaler := d.t, d.v, reflect.TypeFor[func([]byte) error]()
	switch null := string(data) == "null"; {
	case t.Kind == reflect.Pointer && !null:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return d.parse(data, d.into(t.elem(), v.Elem()))
	case t.Kind != reflect.Pointer && t.has("UnmarshalJSON", unmarshaler, true):
		return d.unmarshalBy("UnmarshalJSON", data)
	case null:
	case t.has("UnmarshalText", unmarshaler, true):
		var text string
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
		return d.unmarshalBy("UnmarshalText", []byte(text))
	case t.opaque():
	case t.Kind == reflect.Slice || t.Kind == reflect.Array:
		return d.decodeList(data)
	case t.Kind == reflect.Map:
		return d.decodeMap(data)
	case t.Kind == reflect.Struct:
		shadow := t.shadow(v, func(field *Type, value reflect.Value, _ []string) any { return d.into(field, value) })
		defer unshadow(v, shadow)
		return d.parse(data, shadow.Addr().Interface())
	}
	return d.parse(data, v.Addr().Interface())
}

func (d *decoding) decodeList(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	if d.v.SetZero(); d.t.Kind == reflect.Slice {
		d.v.Set(reflect.MakeSlice(d.v.Type(), len(items), len(items)))
	}
	for i := range min(len(items), d.v.Len()) {
		if err := d.parse(items[i], d.into(d.t.elem(), d.v.Index(i))); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoding) decodeMap(data []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return err
	}
	if d.v.IsNil() {
		d.v.Set(reflect.MakeMap(d.v.Type()))
	}
	for name, item := range object {
		key, value := reflect.New(d.t.key().real).Elem(), reflect.New(d.t.elem().real).Elem()
		text := []byte(name)
		if key.Kind() == reflect.String || d.t.key().method("UnmarshalText", true) != nil {
			text, _ = json.Marshal(name)
		}
		if err := errors.Join(d.parse(text, d.into(d.t.key(), key)), d.parse(item, d.into(d.t.elem(), value))); err != nil {
			return err
		}
		d.v.SetMapIndex(key, value)
	}
	return nil
}

// unmarshal is json.Unmarshal.
func unmarshal(data []byte, x any) error {
	return nameTypes(json.Unmarshal(data, fromJSON(x, json.Unmarshal)), x)
}

// decode is the Decode of a json.Decoder.
func decode(from *json.Decoder, x any) error {
	// A decoder has no way to tell its options.
	option := func(name string) bool {
		state := reflect.ValueOf(from).Elem().FieldByName("d")
		return state.IsValid() && state.FieldByName(name).IsValid() && state.FieldByName(name).Bool()
	}
	return nameTypes(from.Decode(fromJSON(x, func(data []byte, into any) error {
		inner := json.NewDecoder(bytes.NewReader(data))
		if option("useNumber") {
			inner.UseNumber()
		}
		if option("disallowUnknownFields") {
			inner.DisallowUnknownFields()
		}
		return inner.Decode(into)
	})), x)
}

// nameTypes puts the author's name for a struct in an error about its field.
func nameTypes(err error, target any) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	b, boxed := unbox(target)
	if !ok || !boxed || mismatch.Struct != "" || mismatch.Field == "" {
		return err
	}
	t := b.t
	for name := range strings.SplitSeq(mismatch.Field, ".") {
		for t.Kind != reflect.Struct && len(t.under().parts()) > 0 && t.Kind != reflect.Func {
			t = t.elem()
		}
		if _, mismatch.Struct, _ = strings.Cut(t.Name, "."); !t.Named {
			mismatch.Struct = ""
		}
		for i, f := range t.under().Fields {
			if tagged, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get("json"), ","); tagged == name || tagged == "" && f.Name == name {
				t = t.field(i)
				break
			}
		}
	}
	return err
}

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
