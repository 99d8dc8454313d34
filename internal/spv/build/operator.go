package build

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// byScalar holds one choice for each class of component. The zero choice means that there is none.
type byScalar[T any] struct{ float, signed, unsigned, boolean T }

func (b *byScalar[T]) pick(s eval.Scalar) T {
	switch {
	case s.IsFloat():
		return b.float
	case s.IsSigned():
		return b.signed
	case s.IsInt():
		return b.unsigned
	}
	return b.boolean
}

type opcodes = byScalar[grammar.Op]

// classOf returns a scalar of the same class as the components of a type.
func classOf(m *ir.Module, typ ir.ID) eval.Scalar {
	switch typ = m.Scalar(typ); {
	case m.Op(typ) == grammar.OpTypeFloat:
		return eval.Float32
	case m.Op(typ) == grammar.OpTypeBool:
		return eval.Bool
	case m.IsSigned(typ):
		return eval.Int32
	}
	return eval.Uint32
}

// Operator is an operation on each component, with the meaning that SPIR-V gives it. Where that
// is undefined, as for division by zero, a language that defines it must add its own guards.
type Operator uint8

// The operators. Zero is none.
const (
	Add Operator = iota + 1
	Subtract
	Multiply
	Divide
	Modulo    // of integers; the result has the sign of the divisor
	Remainder // the result has the sign of the dividend; Vulkan leaves it undefined for negative integers
	ShiftLeft
	ShiftRight // which keeps the sign of a signed integer
	And
	Or
	Xor
	LogicalAnd
	LogicalOr
	LogicalXor

	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual // which alone holds for a NaN

	Negate
	Complement
	LogicalNot
)

var operators = [...]opcodes{
	Add:          {grammar.OpFAdd, grammar.OpIAdd, grammar.OpIAdd, 0},
	Subtract:     {grammar.OpFSub, grammar.OpISub, grammar.OpISub, 0},
	Multiply:     {grammar.OpFMul, grammar.OpIMul, grammar.OpIMul, 0},
	Divide:       {grammar.OpFDiv, grammar.OpSDiv, grammar.OpUDiv, 0},
	Modulo:       {0, grammar.OpSMod, grammar.OpUMod, 0},
	Remainder:    {grammar.OpFRem, grammar.OpSRem, grammar.OpUMod, 0},
	ShiftLeft:    {0, grammar.OpShiftLeftLogical, grammar.OpShiftLeftLogical, 0},
	ShiftRight:   {0, grammar.OpShiftRightArithmetic, grammar.OpShiftRightLogical, 0},
	And:          {0, grammar.OpBitwiseAnd, grammar.OpBitwiseAnd, 0},
	Or:           {0, grammar.OpBitwiseOr, grammar.OpBitwiseOr, 0},
	Xor:          {0, grammar.OpBitwiseXor, grammar.OpBitwiseXor, 0},
	LogicalAnd:   {boolean: grammar.OpLogicalAnd},
	LogicalOr:    {boolean: grammar.OpLogicalOr},
	LogicalXor:   {boolean: grammar.OpLogicalNotEqual},
	Less:         {grammar.OpFOrdLessThan, grammar.OpSLessThan, grammar.OpULessThan, 0},
	Greater:      {grammar.OpFOrdGreaterThan, grammar.OpSGreaterThan, grammar.OpUGreaterThan, 0},
	LessEqual:    {grammar.OpFOrdLessThanEqual, grammar.OpSLessThanEqual, grammar.OpULessThanEqual, 0},
	GreaterEqual: {grammar.OpFOrdGreaterThanEqual, grammar.OpSGreaterThanEqual, grammar.OpUGreaterThanEqual, 0},
	Equal:        {grammar.OpFOrdEqual, grammar.OpIEqual, grammar.OpIEqual, grammar.OpLogicalEqual},
	NotEqual:     {grammar.OpFUnordNotEqual, grammar.OpINotEqual, grammar.OpINotEqual, grammar.OpLogicalNotEqual},
	Negate:       {grammar.OpFNegate, grammar.OpSNegate, grammar.OpSNegate, 0},
	Complement:   {0, grammar.OpNot, grammar.OpNot, 0},
	LogicalNot:   {boolean: grammar.OpLogicalNot},
}

// Opcode returns the instruction that applies the operator to such components, or OpNop if there
// is none. Folding with it and emitting it give the same result.
func (o Operator) Opcode(s eval.Scalar) grammar.Op { return operators[o].pick(s) }

// Compares reports whether the operator gives a bool for each pair of components.
func (o Operator) Compares() bool { return o >= Less && o <= NotEqual }

// Unary applies an operator to a scalar or a vector.
func Unary(b *ir.Builder, o Operator, x ir.ID) ir.ID {
	typ := b.Type(x)
	class := classOf(b.Module, typ)
	if o == Negate && class == eval.Uint32 { // other translators refuse OpSNegate of an unsigned value
		return b.Emit(grammar.OpISub, typ, Filled(b, typ, 0), x)
	}
	return b.Emit(o.Opcode(class), typ, x)
}

// Binary applies an operator to two scalars, or two vectors of one length. The type of x
// chooses the instruction.
func Binary(b *ir.Builder, o Operator, x, y ir.ID) ir.ID {
	typ := b.Type(x)
	op := o.Opcode(classOf(b.Module, typ))
	if o.Compares() {
		typ = WithComponent(b.Module, typ, b.Bool())
	}
	return b.Emit(op, typ, x, y)
}

// Select chooses between two scalars or vectors. A vector may be chosen by one bool, or by one
// for each component.
func Select(b *ir.Builder, condition, ifTrue, ifFalse ir.ID) ir.ID {
	typ := b.Type(ifTrue)
	if b.Version < grammar.V1_4 && b.Op(b.Type(condition)) == grammar.OpTypeBool {
		condition = Splat(b, WithComponent(b.Module, typ, b.Bool()), condition)
	}
	return b.Emit(grammar.OpSelect, typ, condition, ifTrue, ifFalse)
}

// ConvertOpcode returns the instruction that converts between two different types of number.
// That of OpUConvert must be given an unsigned result type.
func ConvertOpcode(from, to eval.Scalar) grammar.Op {
	switch {
	case from.IsFloat():
		return (&opcodes{grammar.OpFConvert, grammar.OpConvertFToS, grammar.OpConvertFToU, 0}).pick(to)
	case to.IsFloat():
		return (&opcodes{signed: grammar.OpConvertSToF, unsigned: grammar.OpConvertUToF}).pick(from)
	case from.Bits() == to.Bits():
		return grammar.OpBitcast
	}
	return (&opcodes{signed: grammar.OpSConvert, unsigned: grammar.OpUConvert}).pick(from)
}

// Convert changes the components of a scalar or a vector to those of the type to. An integer is
// extended by its own signedness, and a bool is zero or one. A float that an integer type cannot
// hold gives an undefined result.
func Convert(b *ir.Builder, x, to ir.ID) ir.ID {
	from := b.Type(x)
	if from == to {
		return x
	}
	source, _ := eval.TypeOf(b.Module, b.Scalar(from))
	target, _ := eval.TypeOf(b.Module, b.Scalar(to))
	switch {
	case source.Scalar == eval.Bool:
		return b.Emit(grammar.OpSelect, to, x, Filled(b, to, One(target.Scalar)), Filled(b, to, 0))
	case target.Scalar == eval.Bool:
		return Binary(b, NotEqual, x, Filled(b, from, 0))
	}
	op := ConvertOpcode(source.Scalar, target.Scalar)
	bits, known := b.ConstBits(x)
	switch {
	case known && op == grammar.OpSConvert:
		return b.Const(to, uint64(source.Scalar.Signed(bits)))
	case known && (op == grammar.OpBitcast || op == grammar.OpUConvert):
		return b.Const(to, bits)
	case op != grammar.OpUConvert && op != grammar.OpSConvert:
		return b.Emit(op, to, x)
	}
	// Keep the signedness while the width changes: OpUConvert demands it, and other translators expect it.
	resized := WithComponent(b.Module, to, b.Int(target.Scalar.Bits(), source.Scalar.IsSigned()))
	return Convert(b, b.Emit(op, resized, x), to)
}

// One returns the bits of the number one, or of true.
func One(s eval.Scalar) uint64 {
	if s.IsFloat() {
		return s.FromFloat(1)
	}
	return 1
}
