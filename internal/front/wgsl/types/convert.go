package types

// Only abstract types convert automatically. Each has one abstract scalar in it, its leaf, and
// converts to the types that differ from it in just that.

// Leaf returns the scalar in a numeric type, an array of them or a predeclared struct.
// For any other type it returns Invalid.
func (t *Table) Leaf(typ Type) Type {
	switch {
	case typ.InTable():
		return t.entries[typ.Index()].leaf
	case typ.Kind() == Numeric:
		return typ.Scalar()
	}
	return Invalid
}

// IsAbstract reports whether the type has abstract numbers in it.
func (t *Table) IsAbstract(typ Type) bool { return Abstract.Has(t.Leaf(typ)) }

func (t *Table) withLeaf(typ, leaf Type) Type {
	if !typ.InTable() {
		return typ.With(leaf)
	}
	k := t.entries[typ.Index()].key
	if k.kind == Struct {
		return t.Result(k.result, k.elem.With(leaf))
	}
	return t.Array(t.withLeaf(k.elem, leaf), k.length)
}

// Concrete returns the type that an abstract one takes when nothing asks for another.
func (t *Table) Concrete(typ Type) Type {
	switch t.Leaf(typ) {
	case AbstractInt:
		return t.withLeaf(typ, I32)
	case AbstractFloat:
		return t.withLeaf(typ, F32)
	}
	return typ
}

// Converts reports whether a value of one type can stand where the other is wanted.
func (t *Table) Converts(from, to Type) bool {
	if from == to {
		return true
	}
	if from.Kind() == Numeric {
		return from.With(Invalid) == to.With(Invalid) && targets(from&fieldMask).Has(to&fieldMask)
	}
	source, target := t.Leaf(from), t.Leaf(to)
	return Abstract.Has(source) && targets(source).Has(target) && t.withLeaf(from, target) == to
}

// Common returns the one of two types that the other converts to, or Invalid.
func (t *Table) Common(a, b Type) Type {
	switch {
	case t.Converts(a, b):
		return b
	case t.Converts(b, a):
		return a
	}
	return Invalid
}
