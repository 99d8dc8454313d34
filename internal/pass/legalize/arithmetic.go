package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The methods in this file emit arithmetic on scalars and vectors. A result has its first operand's type.

func (e *editor) binary(op grammar.Op, a, b ir.ID) ir.ID { return e.Emit(op, e.Type(a), a, b) }

func (e *editor) add(a, b ir.ID) ir.ID { return e.binary(grammar.OpFAdd, a, b) }
func (e *editor) sub(a, b ir.ID) ir.ID { return e.binary(grammar.OpFSub, a, b) }
func (e *editor) mul(a, b ir.ID) ir.ID { return e.binary(grammar.OpFMul, a, b) }
func (e *editor) div(a, b ir.ID) ir.ID { return e.binary(grammar.OpFDiv, a, b) }
func (e *editor) negate(a ir.ID) ir.ID { return e.Emit(grammar.OpFNegate, e.Type(a), a) }

func (e *editor) apply(op grammar.ExtOp, args ...ir.ID) ir.ID {
	return e.GLSL(op, e.Type(args[0]), args...)
}

// shaped returns the type with the given components and as many of them as a value has.
func (e *editor) shaped(component, like ir.ID) ir.ID {
	return e.Vector(component, e.Components(e.Type(like)))
}

func (e *editor) test(op grammar.Op, args ...ir.ID) ir.ID {
	return e.Emit(op, e.shaped(e.Bool(), args[0]), args...)
}

// choose selects by a condition that has a component for each of the values', or only one.
func (e *editor) choose(condition, ifTrue, ifFalse ir.ID) ir.ID {
	if n := e.Components(e.Type(ifTrue)); n > e.Components(e.Type(condition)) {
		condition = e.splat(condition, n)
	}
	return e.Emit(grammar.OpSelect, e.Type(ifTrue), condition, ifTrue, ifFalse)
}

// number returns a floating-point constant of a value's type.
func (e *editor) number(like ir.ID, value float64) ir.ID {
	t, _ := eval.TypeOf(e.Module, e.Scalar(e.Type(like)))
	return e.Splat(e.Type(like), t.Scalar.FromFloat(value))
}

// bits returns an integer constant of a value's type.
func (e *editor) bits(like ir.ID, bits uint64) ir.ID { return e.Splat(e.Type(like), bits) }

func (e *editor) bitcast(typ, value ir.ID) ir.ID {
	if e.Type(value) == typ {
		return value
	}
	return e.Emit(grammar.OpBitcast, typ, value)
}

// component returns a component of a vector, and a scalar itself.
func (e *editor) component(value ir.ID, i int) ir.ID {
	if e.Components(e.Type(value)) == 1 {
		return value
	}
	return e.part(value, i)
}

// vector joins scalars, and returns a single one itself.
func (e *editor) vector(parts ...ir.ID) ir.ID {
	if len(parts) == 1 {
		return parts[0]
	}
	return e.Emit(grammar.OpCompositeConstruct, e.Vector(e.Type(parts[0]), len(parts)), parts...)
}

func (e *editor) splat(scalar ir.ID, count int) ir.ID {
	return e.vector(collect(count, func(int) ir.ID { return scalar })...)
}

// collect returns the values that a function gives for the numbers below count, in order.
func collect(count int, value func(i int) ir.ID) []ir.ID {
	values := make([]ir.ID, count)
	for i := range values {
		values[i] = value(i)
	}
	return values
}

// splatBits returns the number that a constant of up to 32 bits has in every component.
func splatBits(m *ir.Module, id ir.ID) (value uint32, ok bool) {
	if parts := m.Args(id); m.Op(id) == grammar.OpConstantComposite && slices.Min(parts) == slices.Max(parts) {
		id = parts[0]
	}
	known, ok := m.ConstBits(id)
	return uint32(known), ok
}
