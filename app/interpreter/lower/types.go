package lower

import (
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tomo/app/interpreter/plan"
)

// Types. yaegi's own have no names that reflect can see, leak unexported fields and
// lose their methods in an interface. So the code declares none: the host makes each
// from a description, and the code names it as it would a compiled type.

// isHost reports whether t is a named type that is compiled in.
func (p *program) isHost(t types.Type) bool {
	named, ok := t.(*types.Named)
	if !ok || named.TypeArgs() != nil {
		return false
	}
	_, own := p.sources[named.Obj().Pkg()]
	return !own
}

// typeName is how the code writes a type.
func (p *program) typeName(t types.Type) string {
	if !p.isHost(t) {
		if basic, ok := t.Underlying().(*types.Basic); ok {
			return types.Typ[types.Default(basic).(*types.Basic).Kind()].Name()
		}
	}
	return p.symbol(plan.TypeName, "", nil, list(t))
}

func (p *program) ids(ts []types.Type) (ids []plan.TypeID) {
	for _, t := range ts {
		ids = append(ids, p.id(t))
	}
	return ids
}

func (p *program) id(t types.Type) plan.TypeID {
	t = types.Default(p.substitute(t, nil))
	if id, ok := p.typeIDs.At(t).(plan.TypeID); ok {
		return id
	}
	id := plan.TypeID(len(p.out.Types))
	p.typeIDs.Set(t, id)
	p.out.Types = append(p.out.Types, plan.Type{})
	described := p.describe(t)
	p.out.Types[id] = described
	return id
}

func (p *program) describe(t types.Type) plan.Type {
	d := plan.Type{Kind: kindOf(t), Name: printed(t), Own: p.isOwn(t)}
	if methods, ok := t.Underlying().(*types.Interface); ok {
		for m := range methods.Methods() {
			method := plan.Method{Name: m.Id()}
			if m.Exported() || !p.isHost(t) { // a host's hidden methods may take hidden types
				method.Signature = p.id(bare(m.Signature()))
			}
			d.Methods = append(d.Methods, method)
		}
	}
	switch t := t.(type) {
	case *types.Named:
		switch host := p.hostStructs[asStruct(t)]; {
		case p.isHost(t):
			d.Host = qualified(t.Obj())
		case host != nil:
			d.Named, d.Elem = true, p.id(host)
		case holdsItself(t, t.Underlying()):
			p.refuse(t.Obj().Pos(), "a plugin's type cannot be made of itself except through a struct; write: type %s struct{ next ... }", t.Obj().Name())
		default:
			d.Named, d.Elem = true, p.id(t.Underlying())
		}
	case *types.Array:
		d.Len, d.Elem = int(t.Len()), p.id(t.Elem())
	case *types.Map:
		d.Key, d.Elem = p.id(t.Key()), p.id(t.Elem())
	case *types.Chan:
		d.Dir = map[types.ChanDir]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}[t.Dir()]
		d.Elem = p.id(t.Elem())
	case interface{ Elem() types.Type }:
		d.Elem = p.id(t.Elem())
	case *types.Signature:
		d.In, d.Out, d.Variadic = p.ids(typesOf(t.Params())), p.ids(typesOf(t.Results())), t.Variadic()
	case *types.Struct:
		for i := range t.NumFields() {
			f := t.Field(i)
			d.Fields = append(d.Fields, plan.Field{Name: f.Name(), Tag: t.Tag(i), Type: p.id(f.Type()), Exported: f.Exported(), Embedded: f.Embedded()})
		}
	}
	return d
}

func asStruct(t types.Type) *types.Struct {
	s, _ := t.Underlying().(*types.Struct)
	return s
}

func qualified(o types.Object) string {
	if o.Pkg() == nil {
		return o.Name()
	}
	return o.Pkg().Path() + "." + o.Name()
}

// bare is a signature without its receiver.
func bare(s *types.Signature) *types.Signature {
	return types.NewSignatureType(nil, nil, nil, s.Params(), s.Results(), s.Variadic())
}

// parts lists the types that an unnamed type is directly made of.
func parts(t types.Type) (ts []types.Type) {
	switch t := t.(type) {
	case *types.Map:
		return list(t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		return list(t.Elem())
	case *types.Signature:
		return append(typesOf(t.Params()), typesOf(t.Results())...)
	case *types.Struct:
		for f := range t.Fields() {
			ts = append(ts, f.Type())
		}
	}
	return ts
}

func holdsItself(named *types.Named, t types.Type, via ...types.Type) bool {
	return !is[*types.Struct](t) && !slices.Contains(via, t) && slices.ContainsFunc(parts(t.Underlying()), func(part types.Type) bool {
		return types.Identical(part, named) || holdsItself(named, types.Unalias(part), append(via, t)...)
	})
}

// isOwn reports whether reflect would mistake t for another type.
func (p *program) isOwn(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return !p.isHost(t)
	case *types.Interface:
		return !t.Empty()
	case *types.Struct:
		return t.NumFields() > 0
	default:
		return slices.ContainsFunc(parts(t), p.isOwn)
	}
}

func kindOf(t types.Type) reflect.Kind {
	switch t := t.Underlying().(type) {
	case *types.Basic: // both lists run from bool to complex128
		if t.Kind() <= types.Complex128 {
			return reflect.Kind(t.Kind())
		}
		return reflect.String
	case *types.Array:
		return reflect.Array
	case *types.Chan:
		return reflect.Chan
	case *types.Signature:
		return reflect.Func
	case *types.Map:
		return reflect.Map
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Struct:
		return reflect.Struct
	}
	return reflect.Interface
}

// reachesInterface gives t, and all that it holds, their method tables.
func (p *program) reachesInterface(t types.Type) {
	t = p.substitute(t, nil)
	id := p.id(t)
	if p.reflected[id] || !p.isOwn(t) || types.IsInterface(t) {
		return
	}
	p.reflected[id] = true
	if host := p.hostStructs[asStruct(t)]; host == nil {
		for _, part := range parts(t.Underlying()) {
			p.reachesInterface(part)
		}
	}
	values := types.NewMethodSet(t)
	var table []plan.Method
	for found := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := found.Obj().(*types.Func)
		m := plan.Method{Name: fn.Id(), NeedsAddress: values.Lookup(fn.Pkg(), fn.Name()) == nil}
		receiver := t
		for _, i := range found.Index()[:len(found.Index())-1] {
			if !p.isHost(pointee(receiver)) {
				m.Path, receiver = append(m.Path, i), p.substitute(asStruct(pointee(receiver)).Field(i).Type(), nil)
			}
		}
		if !p.isHost(pointee(receiver)) && !types.IsInterface(receiver) {
			in := p.methodInstance(pointee(receiver), fn)
			m.Func, m.Pointer = p.export(in), is[*types.Pointer](in.signature.Params().At(0).Type())
			if slices.Contains([]string{"MarshalXML", "UnmarshalXML", "MarshalXMLAttr", "UnmarshalXMLAttr"}, fn.Name()) {
				p.refuse(fn.Pos(), "the standard library cannot find a plugin's %s method; convert the value yourself before you pass it", fn.Name())
			}
		} else if !fn.Exported() && p.isHost(pointee(receiver)) {
			continue
		}
		m.Signature = p.id(bare(fn.Signature()))
		table = append(table, m)
	}
	p.out.Types[id].Methods = table
}

// printed is a type as %T prints it.
func printed(t types.Type) string {
	all := func(ts []types.Type, separator string) string {
		var names []string
		for _, t := range ts {
			names = append(names, printed(t))
		}
		return strings.Join(names, separator)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		name := t.Obj().Name()
		if t.Obj().Pkg() != nil {
			name = t.Obj().Pkg().Name() + "." + name
		}
		if t.TypeArgs() != nil {
			name += "[" + all(slices.Collect(t.TypeArgs().Types()), ",") + "]"
		}
		return name
	case *types.Map:
		return "map[" + printed(t.Key()) + "]" + printed(t.Elem())
	case *types.Pointer, *types.Slice, *types.Array, *types.Chan:
		elem := parts(t)[0]
		outer, inner := t.String(), elem.String()
		at := strings.LastIndex(outer, inner)
		return outer[:at] + printed(elem) + outer[at+len(inner):]
	case *types.Signature:
		params, results := all(typesOf(t.Params()), ", "), all(typesOf(t.Results()), ", ")
		if t.Variadic() {
			last := printed(t.Params().At(t.Params().Len() - 1).Type())
			params = strings.TrimSuffix(params, last) + "..." + last[len("[]"):]
		}
		if t.Results().Len() > 1 {
			results = "(" + results + ")"
		}
		return strings.TrimSpace("func(" + params + ") " + results)
	case *types.Struct:
		var fields []string
		for i := range t.NumFields() {
			field := printed(t.Field(i).Type())
			if !t.Field(i).Embedded() {
				field = t.Field(i).Name() + " " + field
			}
			if t.Tag(i) != "" {
				field += " " + strconv.Quote(t.Tag(i))
			}
			fields = append(fields, field)
		}
		return braced("struct", fields)
	case *types.Interface:
		var methods []string
		for m := range t.Methods() {
			methods = append(methods, m.Name()+strings.TrimPrefix(printed(m.Type()), "func"))
		}
		return braced("interface", methods)
	}
	return t.String()
}

func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}
