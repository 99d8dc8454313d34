package build

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// WithComponent returns the type that has the shape of a scalar or a vector, and another component.
func WithComponent(m *ir.Module, typ, component ir.ID) ir.ID {
	if op := m.Op(typ); op == grammar.OpTypeVector || op == grammar.OpTypeVectorIdEXT {
		return m.Intern(op, 0, component, m.Arg(typ, 1))
	}
	return component
}

// Pair returns the struct type of an instruction that has two results.
func Pair(m *ir.Module, first, second ir.ID) ir.ID {
	return m.Intern(grammar.OpTypeStruct, 0, first, second)
}

// Splat returns a value of a scalar or vector type whose components are all one scalar.
func Splat(b *ir.Builder, typ, scalar ir.ID) ir.ID {
	count := b.Components(typ)
	if b.Op(typ) == grammar.OpTypeVectorIdEXT {
		length, fixed := b.ConstBits(b.Arg(typ, 1))
		if !fixed || length > ir.MaxOperands {
			return b.Emit(grammar.OpCompositeConstructReplicateEXT, typ, scalar)
		}
		count = int(length)
	} else if b.Op(typ) != grammar.OpTypeVector {
		return scalar
	}
	parts := make([]ir.Word, 0, 4)
	for range count {
		parts = append(parts, scalar)
	}
	return Composite(b, typ, parts...)
}

// Filled returns a value of a scalar or vector type with the same bits in every component.
func Filled(b *ir.Builder, typ ir.ID, bits uint64) ir.ID {
	return Splat(b, typ, b.Const(b.Scalar(typ), bits))
}

// Composite makes a value from one part for each of its components, columns, elements or
// members. Constant parts make a constant.
func Composite(b *ir.Builder, typ ir.ID, parts ...ir.ID) ir.ID {
	for _, part := range parts {
		if !ir.IsConstant(b.Op(part)) {
			return b.Emit(grammar.OpCompositeConstruct, typ, parts...)
		}
	}
	return b.Intern(grammar.OpConstantComposite, typ, parts...)
}

// Part returns one part of a composite. It adds no instruction if the composite was made from its parts.
func Part(b *ir.Builder, composite ir.ID, index int) ir.ID {
	switch typ := b.Type(composite); b.Op(composite) {
	case grammar.OpConstantComposite:
		return b.Arg(composite, index)
	case grammar.OpCompositeConstruct:
		if len(b.Args(composite)) >= b.Components(typ) { // or else a vector is made of shorter ones
			return b.Arg(composite, index)
		}
	}
	return b.Extract(composite, index)
}
