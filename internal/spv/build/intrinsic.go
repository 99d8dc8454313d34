package build

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Intrinsic is a function on each component whose instruction depends on the class of its operands.
type Intrinsic uint8

// The intrinsics. Zero is none.
const (
	Abs   Intrinsic = iota + 1 // of a float or a signed integer
	Sign                       // likewise
	Min                        // which may give either operand if one is a NaN
	Max                        // likewise
	Clamp                      // x, low, high; undefined if low is above high
)

var intrinsics = [...]byScalar[grammar.ExtOp]{
	Abs:   {grammar.GLSLFAbs, grammar.GLSLSAbs, 0, 0},
	Sign:  {grammar.GLSLFSign, grammar.GLSLSSign, 0, 0},
	Min:   {grammar.GLSLFMin, grammar.GLSLSMin, grammar.GLSLUMin, 0},
	Max:   {grammar.GLSLFMax, grammar.GLSLSMax, grammar.GLSLUMax, 0},
	Clamp: {grammar.GLSLFClamp, grammar.GLSLSClamp, grammar.GLSLUClamp, 0},
}

// Opcode returns the instruction of GLSL.std.450 for such components, or zero if there is none.
func (i Intrinsic) Opcode(s eval.Scalar) grammar.ExtOp { return intrinsics[i].pick(s) }

// Call applies an intrinsic to scalars or vectors of one type.
func Call(b *ir.Builder, i Intrinsic, args ...ir.ID) ir.ID {
	typ := b.Type(args[0])
	return b.GLSL(i.Opcode(classOf(b.Module, typ)), typ, args...)
}

// Dot returns the sum of the products of the components of two scalars or vectors, of floats or
// of integers. It needs no capability.
func Dot(b *ir.Builder, x, y ir.ID) ir.ID {
	typ := b.Type(x)
	component := b.Scalar(typ)
	if typ != component && b.IsFloat(typ) {
		return b.Emit(grammar.OpDot, component, x, y)
	}
	products := Binary(b, Multiply, x, y)
	if typ == component {
		return products
	}
	sum := b.Extract(products, 0)
	for i := 1; i < b.Components(typ); i++ {
		sum = Binary(b, Add, sum, b.Extract(products, i))
	}
	return sum
}

// Modf splits floats into their fractions and their whole parts.
func Modf(b *ir.Builder, x ir.ID) (fraction, whole ir.ID) {
	return split(b, b.GLSL(grammar.GLSLModfStruct, Pair(b.Module, b.Type(x), b.Type(x)), x))
}

// Frexp splits floats into fractions and powers of two, which are signed 32-bit integers.
func Frexp(b *ir.Builder, x ir.ID) (fraction, exponent ir.ID) {
	exponents := WithComponent(b.Module, b.Type(x), b.Int(32, true))
	return split(b, b.GLSL(grammar.GLSLFrexpStruct, Pair(b.Module, b.Type(x), exponents), x))
}

// WithCarry applies an instruction that gives a low and a high word, such as OpUMulExtended.
func WithCarry(b *ir.Builder, op grammar.Op, x, y ir.ID) (low, high ir.ID) {
	return split(b, b.Emit(op, Pair(b.Module, b.Type(x), b.Type(x)), x, y))
}

func split(b *ir.Builder, pair ir.ID) (first, second ir.ID) {
	return b.Extract(pair, 0), b.Extract(pair, 1)
}

// Derivative applies an instruction such as OpDPdx to floats of any width. SPIR-V takes only 32 bits.
func Derivative(b *ir.Builder, op grammar.Op, x ir.ID) ir.ID {
	single := WithComponent(b.Module, b.Type(x), b.Float(32))
	return Convert(b, b.Emit(op, single, Convert(b, x, single)), b.Type(x))
}
