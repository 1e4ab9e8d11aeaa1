package bridge

import (
	"crypto/rand"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"tomo/app/interpreter/plan"
)

// A Type is a plan.Type made real. reflect holds only its structure.
type Type struct {
	id plan.TypeID // first, so that reflect.DeepEqual tells two apart at once
	plan.Type
	r       *Runtime
	real    reflect.Type
	methods map[string]*plan.Method
	wrap    func(Box) any // for a host interface: how a box implements it

	building bool
}

func (r *Runtime) typ(id plan.TypeID) *Type { return &r.types[id] }

// under is the type's structure.
func (t *Type) under() *Type {
	for t.Named {
		t = t.r.typ(t.Elem)
	}
	return t
}

func (t *Type) elem() *Type       { return t.r.typ(t.under().Elem) }
func (t *Type) key() *Type        { return t.r.typ(t.under().Key) }
func (t *Type) field(i int) *Type { return t.r.typ(t.under().Fields[i].Type) }

// opaque reports that all within the type is the host's.
func (t *Type) opaque() bool { return t.under().Host != "" || !t.under().Own }

// parts lists the types that t is directly made of.
func (t *Type) parts() (ids []plan.TypeID) {
	switch {
	case t.Host != "":
	case t.Named:
		return []plan.TypeID{t.Elem}
	case t.Kind == reflect.Map:
		return []plan.TypeID{t.Key, t.Elem}
	case t.Kind == reflect.Func:
		return slices.Concat(t.In, t.Out)
	case t.Kind == reflect.Struct:
		for _, f := range t.Fields {
			ids = append(ids, f.Type)
		}
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan}, t.Kind):
		return []plan.TypeID{t.Elem}
	}
	return ids
}

// holds reports whether a part of t, however deep, satisfies match.
func (t *Type) holds(match func(*Type) bool) bool {
	seen := map[plan.TypeID]bool{}
	var search func(*Type) bool
	search = func(t *Type) bool {
		return slices.ContainsFunc(t.parts(), func(id plan.TypeID) bool {
			if seen[id] {
				return false
			}
			seen[id] = true
			return match(t.r.typ(id)) || search(t.r.typ(id))
		})
	}
	return search(t)
}

// makeTypes gives every type its reflect type.
func (r *Runtime) makeTypes() {
	for i := range r.types {
		r.types[i].build()
	}
	for i := range r.types {
		if t := &r.types[i]; t.building {
			t.tieKnot()
		}
	}
}

func (t *Type) build() reflect.Type {
	if t.real == nil {
		t.real = t.make((*Type).build)
	}
	return t.real
}

func (t *Type) make(part func(*Type) reflect.Type) reflect.Type {
	each := func(ids []plan.TypeID) (list []reflect.Type) {
		for _, id := range ids {
			list = append(list, part(t.r.typ(id)))
		}
		return list
	}
	switch {
	case t.Host != "":
		return t.r.hostType(t)
	case t.Named:
		return part(t.under())
	}
	switch t.Kind {
	case reflect.Pointer:
		return reflect.PointerTo(part(t.elem()))
	case reflect.Slice:
		return reflect.SliceOf(part(t.elem()))
	case reflect.Array:
		return reflect.ArrayOf(t.Len, part(t.elem()))
	case reflect.Chan:
		return reflect.ChanOf(t.Dir, part(t.elem()))
	case reflect.Map:
		return reflect.MapOf(part(t.key()), part(t.elem()))
	case reflect.Func:
		return reflect.FuncOf(each(t.In), each(t.Out), t.Variadic)
	case reflect.Struct:
		return t.makeStruct()
	}
	return basicType(t.Kind)
}

func basicType(kind reflect.Kind) reflect.Type {
	for _, zero := range []any{false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		uintptr(0), float32(0), 0.0, complex64(0), 0i, ""} {
		if t := reflect.TypeOf(zero); t.Kind() == kind {
			return t
		}
	}
	return reflect.TypeFor[any]()
}

// makeStruct makes a struct that encoding/json and its like read as they would the
// author's. If it holds itself, some fields are stand-ins until tieKnot.
func (t *Type) makeStruct() reflect.Type {
	t.building = t.holds(func(part *Type) bool { return part == t })
	fields := make([]reflect.StructField, len(t.Fields))
	for i, f := range t.Fields {
		field := reflect.StructField{Name: plan.FieldName(f.Name, f.Exported, i), Tag: reflect.StructTag(f.Tag)}
		if t.building {
			field.Type = t.field(i).standIn()
		} else {
			field.Type = t.field(i).build()
		}
		// reflect cannot embed a type that has methods.
		inner := t.field(i).pointee()
		field.Anonymous = f.Embedded && inner.Kind == reflect.Struct && !inner.hasHostMethods()
		if !field.Anonymous && (!f.Exported || f.Embedded && inner.Kind == reflect.Struct && f.Tag == "") {
			field.Tag = `json:"-" xml:"-"`
		}
		fields[i] = field
	}
	if t.building { // reflect shares equal types, and this one is about to be changed
		fields[0].Tag += reflect.StructTag(fmt.Sprintf(" knot:%q", rand.Text()))
	}
	return reflect.StructOf(fields)
}

// pointee is what t points to, or else t.
func (t *Type) pointee() *Type {
	if t.Kind == reflect.Pointer && t.Host == "" {
		return t.elem()
	}
	return t
}

func (t *Type) hasHostMethods() bool {
	return t.under().Host != "" && reflect.PointerTo(t.build()).NumMethod() > 0
}

// standIn is laid out in memory as t is, and refers to nothing.
func (t *Type) standIn() reflect.Type {
	switch u := t.under(); {
	case t.opaque() || u.Kind == reflect.Struct:
		return t.build()
	case u.Kind == reflect.Array:
		return reflect.ArrayOf(u.Len, u.elem().standIn())
	default:
		return u.make(func(*Type) reflect.Type { return reflect.TypeFor[struct{}]() })
	}
}

// tieKnot replaces a struct's stand-ins. reflect has no way to make a type that
// holds itself, so this writes into its description, as yaegi does for its own.
func (t *Type) tieKnot() {
	type field struct {
		_, typ unsafe.Pointer // its name and type
		_      uintptr        // its offset
	}
	type description struct {
		size, pointerBytes uintptr
		hash               uint32
		flags              [4]uint8
		equal, gcData      unsafe.Pointer
		name, pointerTo    int32
		pkgPath            unsafe.Pointer
		fields             []field
	}
	d := (*description)(reflect.ValueOf(t.real).UnsafePointer())
	if d.size != t.real.Size() || len(d.fields) != t.real.NumField() {
		panic("this version of Go describes structs in a way that Tomo does not know")
	}
	for i := range d.fields {
		d.fields[i].typ = reflect.ValueOf(t.field(i).build()).UnsafePointer()
	}
}
