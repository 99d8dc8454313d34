package golang

import (
	"go/types"
	"slices"
)

// bindings gives the type parameters of one instance of a generic function their types.
// It also remembers what has been substituted. Nil is the bindings of an ordinary function.
type bindings map[types.Type]types.Type

func bind(params *types.TypeParamList, args []types.Type) bindings {
	if params.Len() == 0 {
		return nil
	}
	b := bindings{}
	for i := range params.Len() {
		b[params.At(i)] = args[i]
	}
	return b
}

// apply replaces the type parameters in t. Types that shaders cannot use anyway are left alone.
func (b bindings) apply(t types.Type) types.Type {
	if b == nil {
		return t
	}
	if t = types.Unalias(t); b[t] == nil {
		b[t] = b.rebuild(t)
	}
	return b[t]
}

func (b bindings) applyAll(list *types.TypeList) []types.Type {
	applied := slices.Collect(list.Types())
	for i, t := range applied {
		applied[i] = b.apply(t)
	}
	return applied
}

func (b bindings) rebuild(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Pointer:
		return types.NewPointer(b.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(b.apply(t.Elem()))
	case *types.Array:
		if elem := b.apply(t.Elem()); elem != t.Elem() {
			return types.NewArray(elem, t.Len())
		}
	case *types.Struct:
		return b.rebuildStruct(t)
	case *types.Named:
		return b.rebuildNamed(t)
	}
	return t
}

func (b bindings) rebuildStruct(t *types.Struct) types.Type {
	fields, tags, changed := slices.Collect(t.Fields()), make([]string, t.NumFields()), false
	for i, old := range fields {
		fields[i], tags[i] = types.NewField(old.Pos(), old.Pkg(), old.Name(), b.apply(old.Type()), old.Embedded()), t.Tag(i)
		changed = changed || fields[i].Type() != old.Type()
	}
	if !changed {
		return t
	}
	return types.NewStruct(fields, tags)
}

func (b bindings) rebuildNamed(t *types.Named) types.Type {
	if t.TypeArgs().Len() > 0 {
		if instance, err := types.Instantiate(nil, t.Origin(), b.applyAll(t.TypeArgs()), false); err == nil {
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
	twin.SetUnderlying(b.apply(t.Underlying()).Underlying())
	return twin
}
