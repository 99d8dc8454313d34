// Package generic replaces type parameters by the types that one instance gives them.
package generic

import (
	"go/types"
	"slices"
)

// Bindings gives the type parameters of one instance of a generic function their types.
// It also remembers what has been substituted. Nil is the bindings of an ordinary function.
type Bindings map[types.Type]types.Type

// Bind returns the bindings of a function or, for a method, of its receiver's type.
func Bind(fn *types.Func, args []types.Type) Bindings {
	params := fn.Signature().TypeParams()
	if params.Len() == 0 {
		params = fn.Signature().RecvTypeParams()
	}
	if params.Len() == 0 {
		return nil
	}
	b := Bindings{}
	for i := range params.Len() {
		b[params.At(i)] = args[i]
	}
	return b
}

// Apply replaces the type parameters in t. Maps, channels and interfaces are left alone.
func (b Bindings) Apply(t types.Type) types.Type {
	if b == nil {
		return t
	}
	if t = types.Unalias(t); b[t] == nil {
		b[t] = b.rebuild(t)
	}
	return b[t]
}

// ApplyAll is Apply for each type of a list.
func (b Bindings) ApplyAll(list *types.TypeList) []types.Type {
	applied := slices.Collect(list.Types())
	for i, t := range applied {
		applied[i] = b.Apply(t)
	}
	return applied
}

func (b Bindings) rebuild(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Pointer:
		return types.NewPointer(b.Apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(b.Apply(t.Elem()))
	case *types.Array:
		if elem := b.Apply(t.Elem()); elem != t.Elem() {
			return types.NewArray(elem, t.Len())
		}
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, b.rebuildTuple(t.Params()), b.rebuildTuple(t.Results()), t.Variadic())
	case *types.Struct:
		return b.rebuildStruct(t)
	case *types.Named:
		return b.rebuildNamed(t)
	}
	return t
}

func (b Bindings) rebuildTuple(t *types.Tuple) *types.Tuple {
	variables := slices.Collect(t.Variables())
	for i, old := range variables {
		variables[i] = types.NewParam(old.Pos(), old.Pkg(), old.Name(), b.Apply(old.Type()))
	}
	return types.NewTuple(variables...)
}

func (b Bindings) rebuildStruct(t *types.Struct) types.Type {
	fields, tags, changed := slices.Collect(t.Fields()), make([]string, t.NumFields()), false
	for i, old := range fields {
		fields[i], tags[i] = types.NewField(old.Pos(), old.Pkg(), old.Name(), b.Apply(old.Type()), old.Embedded()), t.Tag(i)
		changed = changed || fields[i].Type() != old.Type()
	}
	if !changed {
		return t
	}
	return types.NewStruct(fields, tags)
}

func (b Bindings) rebuildNamed(t *types.Named) types.Type {
	if t.TypeArgs().Len() > 0 {
		if instance, err := types.Instantiate(nil, t.Origin(), b.ApplyAll(t.TypeArgs()), false); err == nil {
			return instance
		}
	}
	name := t.Obj()
	if name.Pkg() == nil || name.Parent() == name.Pkg().Scope() {
		return t
	}
	// A type declared inside a generic function is a different one in each instance.
	twin := types.NewNamed(types.NewTypeName(name.Pos(), name.Pkg(), name.Name(), nil), nil, nil)
	b[t] = twin
	twin.SetUnderlying(b.Apply(t.Underlying()).Underlying())
	return twin
}
