package builtin

import "github.com/goshade/goshade/internal/front/wgsl/types"

// Access returns what a call does with the memory or the texture that it is given.
func (f Flags) Access() types.Access { return types.Access(f / Reads & Flags(types.ReadWrite)) }

// binding is what the arguments so far have said about S and the shared shape.
type binding struct {
	scalars types.Set
	shape   types.Type // made of bool; zero until an argument has one
	pointee types.Type
}

// Match reports whether arguments of these types fit the overload. If so, it sets params to the
// types that they must be converted to, and returns the result's type. S can be abstract only if
// every argument is a constant.
func (o *Overload) Match(table *types.Table, args []types.Type, constant bool, params []types.Type) (types.Type, bool) {
	if len(args) != len(o.Params) {
		return types.Invalid, false
	}
	b := binding{scalars: o.Scalars}
	if !constant {
		b.scalars &^= types.Abstract
	}
	for i, arg := range args {
		if !o.accepts(&b, table, o.Params[i], arg) || b.scalars == 0 {
			return types.Invalid, false
		}
	}
	for i, arg := range args {
		params[i] = b.instantiate(table, o.Params[i], arg)
	}
	return b.instantiate(table, o.result, types.Invalid), true
}

// Fits returns how many of the first arguments fit the overload, to rank those that a message lists.
func (o *Overload) Fits(table *types.Table, args []types.Type) int {
	b := binding{scalars: o.Scalars}
	for i, arg := range args {
		if i == len(o.Params) || !o.accepts(&b, table, o.Params[i], arg) || b.scalars == 0 {
			return i
		}
	}
	return len(args)
}

func (o *Overload) accepts(b *binding, table *types.Table, p Pattern, arg types.Type) bool {
	switch p.shape {
	case exact:
		return table.Converts(arg, p.typ)
	case integer:
		return arg.IsInt() && arg.With(types.Invalid) == p.typ
	case sized:
		return arg.IsNumeric() && arg.With(types.Invalid) == p.typ && b.narrow(arg)
	case anyLength:
		return arg.IsScalarOrVector() && b.hasShape(arg) && b.narrow(arg)
	case vector:
		return arg.IsVector() && b.hasShape(arg) && b.narrow(arg)
	case matrix, square:
		return arg.IsMatrix() && (p.shape == matrix || arg.Rows() == arg.Cols()) && b.hasShape(arg) && b.narrow(arg)
	case bools:
		return arg == b.shape
	case exponents:
		if arg == b.shape.With(types.I32) {
			b.scalars &^= types.Abstract
			return true
		}
		return arg == b.shape.With(types.AbstractInt)
	case texture:
		x, needs := arg.Texture(), o.Flags.Access()
		return arg.Kind() == types.Textures && x.Family == o.Family && x.Access&needs == needs && b.narrow(arg)
	}
	return arg.Kind() == types.Pointer && b.acceptsPointer(table, p, arg)
}

func (b *binding) acceptsPointer(table *types.Table, p Pattern, pointer types.Type) bool {
	b.pointee = table.Elem(pointer)
	switch space, _ := table.Memory(pointer); p.shape {
	case toAtomic:
		return b.pointee.Kind() == types.Atomic && b.narrow(b.pointee)
	case toArray:
		return b.pointee.Kind() == types.Array && table.Contents(b.pointee)&types.HasRuntimeArray != 0
	default:
		return space == types.Workgroup && (b.pointee.Kind() == types.Atomic || table.IsConstructible(b.pointee))
	}
}

func (b *binding) narrow(arg types.Type) bool {
	b.scalars = b.scalars.Accepting(arg.Scalar())
	return b.scalars != 0
}

func (b *binding) hasShape(arg types.Type) bool {
	if b.shape == 0 {
		b.shape = arg.With(types.Bool)
	}
	return b.shape == arg.With(types.Bool)
}

func (b *binding) instantiate(table *types.Table, p Pattern, arg types.Type) types.Type {
	scalar := b.scalars.Best()
	switch shaped := b.shape.With(scalar); p.shape {
	case exact:
		return p.typ
	case sized:
		return p.typ.With(scalar)
	case integer:
		return table.Concrete(arg)
	case anyLength, vector, matrix, square:
		return shaped
	case transposed:
		return types.Matrix(scalar, shaped.Rows(), shaped.Cols())
	case exponents:
		return types.Exponent(shaped)
	case loaded:
		if b.pointee.Kind() == types.Atomic {
			return b.pointee.Scalar()
		}
		return b.pointee
	case frexpResult:
		return table.Result(types.FrexpResult, shaped)
	case modfResult:
		return table.Result(types.ModfResult, shaped)
	case exchangeResult:
		return table.Result(types.ExchangeResult, scalar)
	}
	return arg
}
