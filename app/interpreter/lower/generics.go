package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// Generics. yaegi infers few type arguments, and cannot call a compiled generic at
// all. So each use gets a plain copy of the function, and the standard library's
// generics come from source.

// An instance is a function or method with its type arguments filled in.
type instance struct {
	name      string
	fn        *types.Func
	bindings  *bindings
	signature *types.Signature // with the receiver as its first parameter
	code      string
	calls     []*instance
	defined   int // its place among the methods that the host can call
}

type bindings struct {
	args   map[*types.TypeParam]types.Type
	fn     *types.Func
	locals map[*types.TypeName]*types.Named
}

// generics returns the source that stands for a standard package.
func (p *program) generics(pkg *types.Package) *types.Scope {
	source, ok := p.Generics(pkg.Path())
	if !ok {
		return types.NewScope(nil, 0, 0, "")
	}
	if _, known := p.sources[source.Types]; !known {
		p.admit(source)
	}
	return source.Types.Scope()
}

func (p *program) methodInstance(receiver types.Type, fn *types.Func) *instance {
	named := types.Unalias(receiver).(*types.Named)
	found, _, _ := types.LookupFieldOrMethod(named, true, fn.Pkg(), fn.Name())
	return p.instance(found.(*types.Func).Origin(), slices.Collect(named.TypeArgs().Types()))
}

func (p *program) instance(fn *types.Func, args []types.Type) *instance {
	key := fmt.Sprintf("%p %v", fn, p.ids(args))
	if in := p.instances[key]; in != nil {
		return in
	}
	in, s := &instance{name: p.fresh("f"), fn: fn}, fn.Signature()
	if len(args) > 0 {
		in.bindings = &bindings{args: map[*types.TypeParam]types.Type{}, fn: fn, locals: map[*types.TypeName]*types.Named{}}
		for i, param := range slices.AppendSeq(slices.Collect(s.RecvTypeParams().TypeParams()), s.TypeParams().TypeParams()) {
			in.bindings.args[param] = args[i]
		}
	}
	in.signature = p.substitute(withReceiver(s, s.Recv()), in.bindings).(*types.Signature)
	p.instances[key], p.queue = in, append(p.queue, in)
	return in
}

func withReceiver(s *types.Signature, receiver *types.Var) *types.Signature {
	params := slices.Collect(s.Params().Variables())
	if receiver != nil {
		params = slices.Insert(params, 0, receiver)
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), s.Results(), s.Variadic())
}

func (p *program) export(in *instance) int {
	if in.defined == 0 {
		p.methods = append(p.methods, in)
		in.defined = len(p.methods)
	}
	return in.defined
}

// substitute returns t with no aliases and no type parameters.
func (p *program) substitute(t types.Type, b *bindings) types.Type {
	changed := false
	sub := func(part types.Type) types.Type {
		result := p.substitute(part, b)
		changed = changed || result != part
		return result
	}
	tuple := func(old *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range old.Variables() {
			vars = append(vars, types.NewParam(v.Pos(), v.Pkg(), v.Name(), sub(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	t = types.Unalias(t)
	result := t
	switch t := t.(type) {
	case *types.TypeParam:
		return b.args[t]
	case *types.Named:
		return p.substituteNamed(t, b)
	case *types.Tuple:
		return tuple(t)
	case *types.Pointer:
		result = types.NewPointer(sub(t.Elem()))
	case *types.Slice:
		result = types.NewSlice(sub(t.Elem()))
	case *types.Array:
		result = types.NewArray(sub(t.Elem()), t.Len())
	case *types.Chan:
		result = types.NewChan(t.Dir(), sub(t.Elem()))
	case *types.Map:
		result = types.NewMap(sub(t.Key()), sub(t.Elem()))
	case *types.Signature:
		result = types.NewSignatureType(nil, nil, nil, tuple(t.Params()), tuple(t.Results()), t.Variadic())
	case *types.Struct:
		fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
		for i := range fields {
			f := t.Field(i)
			fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), sub(f.Type()), f.Embedded()), t.Tag(i)
		}
		result = types.NewStruct(fields, tags)
	case *types.Interface:
		var methods []*types.Func
		for m := range t.Methods() {
			methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), bare(sub(m.Type()).(*types.Signature))))
		}
		result = types.NewInterfaceType(methods, nil).Complete()
	}
	if changed {
		return result
	}
	return t
}

func (p *program) substituteNamed(t *types.Named, b *bindings) types.Type {
	name := t.Obj()
	if b != nil && t.TypeArgs() == nil && name.Pkg() == b.fn.Pkg() && b.fn.Scope().Contains(name.Pos()) {
		if b.locals[name] == nil { // a type declared in a generic function is another in each instance
			b.locals[name] = types.NewNamed(types.NewTypeName(name.Pos(), name.Pkg(), name.Name(), nil), nil, nil)
			b.locals[name].SetUnderlying(p.substitute(t.Underlying(), b))
		}
		return b.locals[name]
	}
	if t.TypeArgs() == nil {
		return t
	}
	var origin types.Type = t.Origin()
	if _, own := p.sources[name.Pkg()]; !own && !strings.HasPrefix(qualified(name), "iter.") {
		if standIn := p.generics(name.Pkg()).Lookup(name.Name()); standIn != nil {
			origin = standIn.Type()
		}
	}
	var args []types.Type
	for arg := range t.TypeArgs().Types() {
		args = append(args, p.substitute(arg, b))
	}
	result, _ := types.Instantiate(p.context, origin, args, false) // it fails only if asked to validate
	return result
}
