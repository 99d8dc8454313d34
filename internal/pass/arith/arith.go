// Package arith emits arithmetic on scalars and vectors, for the passes that replace an instruction by a formula.
package arith

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Builder is an ir.Builder that works out types. Unless a method says otherwise, its result has its first operand's.
type Builder struct{ ir.Builder }

// Binary emits an operation on two values.
func (b *Builder) Binary(op grammar.Op, x, y ir.ID) ir.ID { return b.Emit(op, b.Type(x), x, y) }

// FAdd adds floats.
func (b *Builder) FAdd(x, y ir.ID) ir.ID { return b.Binary(grammar.OpFAdd, x, y) }

// FSub subtracts floats.
func (b *Builder) FSub(x, y ir.ID) ir.ID { return b.Binary(grammar.OpFSub, x, y) }

// FMul multiplies floats.
func (b *Builder) FMul(x, y ir.ID) ir.ID { return b.Binary(grammar.OpFMul, x, y) }

// FDiv divides floats.
func (b *Builder) FDiv(x, y ir.ID) ir.ID { return b.Binary(grammar.OpFDiv, x, y) }

// FNegate negates floats.
func (b *Builder) FNegate(x ir.ID) ir.ID { return b.Emit(grammar.OpFNegate, b.Type(x), x) }

// Apply emits an instruction of GLSL.std.450.
func (b *Builder) Apply(op grammar.ExtOp, args ...ir.ID) ir.ID {
	return b.GLSL(op, b.Type(args[0]), args...)
}

// Shaped returns the type with the given components and as many of them as a value has.
func (b *Builder) Shaped(component, like ir.ID) ir.ID {
	return b.Vector(component, b.Components(b.Type(like)))
}

// Test emits an operation that gives a Boolean for each component.
func (b *Builder) Test(op grammar.Op, args ...ir.ID) ir.ID {
	return b.Emit(op, b.Shaped(b.Bool(), args[0]), args...)
}

// Choose selects by a condition that has a component for each of the values', or only one.
func (b *Builder) Choose(condition, ifTrue, ifFalse ir.ID) ir.ID {
	if n := b.Components(b.Type(ifTrue)); n > b.Components(b.Type(condition)) {
		condition = b.Spread(condition, n)
	}
	return b.Emit(grammar.OpSelect, b.Type(ifTrue), condition, ifTrue, ifFalse)
}

// Number returns a floating-point constant of a value's type.
func (b *Builder) Number(like ir.ID, value float64) ir.ID {
	t, _ := eval.TypeOf(b.Module, b.Scalar(b.Type(like)))
	return b.Bits(like, t.Scalar.FromFloat(value))
}

// Bits returns a constant of a value's type.
func (b *Builder) Bits(like ir.ID, bits uint64) ir.ID { return b.Splat(b.Type(like), bits) }

// Bitcast reads a value's bits as a type, which may be its own.
func (b *Builder) Bitcast(typ, value ir.ID) ir.ID {
	if b.Type(value) == typ {
		return value
	}
	return b.Emit(grammar.OpBitcast, typ, value)
}

// Join makes a vector of scalars, and returns a single one itself.
func (b *Builder) Join(parts ...ir.ID) ir.ID {
	if len(parts) == 1 {
		return parts[0]
	}
	return b.Emit(grammar.OpCompositeConstruct, b.Vector(b.Type(parts[0]), len(parts)), parts...)
}

// Spread joins copies of a scalar.
func (b *Builder) Spread(scalar ir.ID, count int) ir.ID {
	return b.Join(slices.Repeat([]ir.ID{scalar}, count)...)
}
