package legalize

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func floatMod(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, y := args[0], args[1]
	return e.FSub(x, e.FMul(y, e.Apply(grammar.GLSLFloor, e.FDiv(x, y))))
}

// signedMod moves a remainder that has the dividend's sign to the divisor's side of zero.
func signedMod(e *editor, result ir.ID, args []ir.ID) ir.ID {
	r, y := e.Emit(grammar.OpSRem, result, args...), e.Bitcast(result, args[1])
	opposite := e.Test(grammar.OpLogicalNotEqual, e.Test(grammar.OpSLessThan, r, e.Bits(r, 0)), e.Test(grammar.OpSLessThan, y, e.Bits(r, 0)))
	moves := e.Test(grammar.OpLogicalAnd, opposite, e.Test(grammar.OpINotEqual, r, e.Bits(r, 0)))
	return e.Choose(moves, e.Binary(grammar.OpIAdd, r, y), r)
}

func signedRemainder(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.Emit(grammar.OpISub, result, args[0], e.Binary(grammar.OpIMul, e.Emit(grammar.OpSDiv, result, args...), args[1]))
}

func modf(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	whole := e.Apply(grammar.GLSLTrunc, x)
	fraction := e.Choose(e.Test(grammar.OpFOrdEqual, x, whole), e.Number(x, 0), e.FSub(x, whole)) // infinity has none
	return e.Emit(grammar.OpCompositeConstruct, result, fraction, whole)
}

func radians(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.FMul(args[0], e.Number(args[0], math.Pi/180))
}
func degrees(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.FMul(args[0], e.Number(args[0], 180/math.Pi))
}

// asinh works on the magnitude, since the sum would cancel for a negative number.
func asinh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	root := e.Apply(grammar.GLSLSqrt, e.FAdd(e.FMul(x, x), e.Number(x, 1)))
	return e.FMul(e.Apply(grammar.GLSLFSign, x), e.Apply(grammar.GLSLLog, e.FAdd(e.Apply(grammar.GLSLFAbs, x), root)))
}

func acosh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	return e.Apply(grammar.GLSLLog, e.FAdd(x, e.Apply(grammar.GLSLSqrt, e.FSub(e.FMul(x, x), e.Number(x, 1)))))
}

func atanh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, one := args[0], e.Number(args[0], 1)
	return e.FMul(e.Number(x, 0.5), e.Apply(grammar.GLSLLog, e.FDiv(e.FAdd(one, x), e.FSub(one, x))))
}

// quantizeToHalf rounds the bits, ties to even. Conversions will not do: Direct3D's never gives infinity.
func quantizeToHalf(e *editor, result ir.ID, args []ir.ID) ir.ID {
	const (
		dropped     = 13 // bits of the significand that a half lacks
		leastNormal = 0x38800000
		largest     = 0x477fe000
	)
	word := e.Bitcast(e.Shaped(e.Int(32, false), args[0]), args[0])
	with := func(op grammar.Op, a ir.ID, bits uint64) ir.ID { return e.Binary(op, a, e.Bits(a, bits)) }
	size := with(grammar.OpBitwiseAnd, word, math.MaxInt32)
	odd := with(grammar.OpBitwiseAnd, with(grammar.OpShiftRightLogical, size, dropped), 1)
	rounded := with(grammar.OpBitwiseAnd, e.Binary(grammar.OpIAdd, with(grammar.OpIAdd, size, 1<<(dropped-1)-1), odd), 1<<32-1<<dropped)
	rounded = e.Choose(e.Test(grammar.OpULessThan, rounded, e.Bits(size, leastNormal)), e.Bits(size, 0), rounded)
	rounded = e.Choose(e.Test(grammar.OpUGreaterThan, rounded, e.Bits(size, largest)), e.Apply(grammar.GLSLUMax, size, e.Bits(size, infinityBits)), rounded)
	return e.Bitcast(result, e.Binary(grammar.OpBitwiseOr, rounded, with(grammar.OpBitwiseAnd, word, 1<<31)))
}

const infinityBits = 0x7f800000

// compareWithInfinity tests a float's bits, which a compiler that assumes finite numbers cannot fold away.
func (e *editor) compareWithInfinity(op grammar.Op, x ir.ID) ir.ID {
	if e.Width(e.Type(x)) == 64 {
		high := e.Join(collect(e.Components(e.Type(x)), func(i int) ir.ID { // with a bit that stands for the low word
			words := e.GLSL(grammar.GLSLUnpackDouble2x32, e.Vector(e.Int(32, false), 2), e.component(x, i))
			return e.Binary(grammar.OpBitwiseOr, e.Extract(words, 1), e.Apply(grammar.GLSLUMin, e.Extract(words, 0), e.ConstUint(1)))
		})...)
		return e.Test(op, e.Binary(grammar.OpBitwiseAnd, high, e.Bits(high, math.MaxInt32)), e.Bits(high, 0x7ff00000))
	}
	if e.Width(e.Type(x)) < 32 {
		x = e.Emit(grammar.OpFConvert, e.Shaped(e.Float(32), x), x)
	}
	word := e.Bitcast(e.Shaped(e.Int(32, false), x), x)
	return e.Test(op, e.Binary(grammar.OpBitwiseAnd, word, e.Bits(word, math.MaxInt32)), e.Bits(word, infinityBits))
}

func isNaN(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.compareWithInfinity(grammar.OpUGreaterThan, args[0])
}

func isInfinite(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.compareWithInfinity(grammar.OpIEqual, args[0])
}

// preferNumber applies a minimum or a maximum, and gives the other operand where one is a NaN.
func (e *editor) preferNumber(op grammar.ExtOp, x, y ir.ID) ir.ID {
	isNaN := func(v ir.ID) ir.ID {
		if e.Width(e.Type(v)) > 32 {
			return e.Test(grammar.OpIsNan, v)
		}
		return e.compareWithInfinity(grammar.OpUGreaterThan, v)
	}
	return e.Choose(isNaN(x), y, e.Choose(isNaN(y), x, e.Apply(op, x, y)))
}

func numberMin(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.preferNumber(grammar.GLSLFMin, args[0], args[1])
}
func numberMax(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.preferNumber(grammar.GLSLFMax, args[0], args[1])
}

func numberClamp(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.preferNumber(grammar.GLSLFMin, e.preferNumber(grammar.GLSLFMax, args[0], args[1]), args[2])
}

func insertComponent(e *editor, result ir.ID, args []ir.ID) ir.ID {
	count, index := e.Components(result), args[2]
	lanes := e.Intern(grammar.OpConstantComposite, e.Vector(e.Type(index), count), collect(count, func(i int) ir.ID { return e.Bits(index, uint64(i)) })...)
	return e.Choose(e.Test(grammar.OpIEqual, e.Spread(index, count), lanes), e.Spread(args[1], count), args[0])
}

func (e *editor) dot(a, b ir.ID) ir.ID {
	if e.Components(e.Type(a)) == 1 {
		return e.FMul(a, b)
	}
	return e.Emit(grammar.OpDot, e.Scalar(e.Type(a)), a, b)
}

func faceForward(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	along := e.dot(args[2], args[1])
	return e.Choose(e.Test(grammar.OpFOrdLessThan, along, e.Number(along, 0)), args[0], e.FNegate(args[0]))
}

func scalarLength(e *editor, _ ir.ID, args []ir.ID) ir.ID { return e.Apply(grammar.GLSLFAbs, args[0]) }
func scalarNormalize(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.Apply(grammar.GLSLFSign, args[0])
}

func scalarDistance(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.Apply(grammar.GLSLFAbs, e.FSub(args[0], args[1]))
}

func scalarReflect(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	ray, normal := args[0], args[1]
	return e.FSub(ray, e.FMul(e.FMul(e.Number(ray, 2), e.FMul(normal, ray)), normal))
}

func scalarRefract(e *editor, result ir.ID, args []ir.ID) ir.ID {
	ray, normal, eta := args[0], args[1], args[2]
	if e.Type(eta) != result {
		eta = e.Emit(grammar.OpFConvert, result, eta)
	}
	along, zero, one := e.FMul(normal, ray), e.Number(ray, 0), e.Number(ray, 1)
	k := e.FSub(one, e.FMul(e.FMul(eta, eta), e.FSub(one, e.FMul(along, along))))
	bent := e.FSub(e.FMul(eta, ray), e.FMul(e.FAdd(e.FMul(eta, along), e.Apply(grammar.GLSLSqrt, k)), normal))
	return e.Choose(e.Test(grammar.OpFOrdLessThan, k, zero), zero, bent)
}

func signedDot(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.integerDot(result, args, true, true)
}
func unsignedDot(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.integerDot(result, args, false, false)
}
func mixedDot(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.integerDot(result, args, true, false)
}

// integerDot sums the products of two vectors, or of the bytes of two words, and adds any third argument with saturation.
func (e *editor) integerDot(result ir.ID, args []ir.ID, firstSigned, secondSigned bool) ir.ID {
	count := e.Components(e.Type(args[0]))
	if count == 1 {
		count = 4
	}
	sum := ir.ID(0)
	for i := range count {
		product := e.Binary(grammar.OpIMul, e.factor(result, args[0], i, firstSigned), e.factor(result, args[1], i, secondSigned))
		if sum != 0 {
			product = e.Binary(grammar.OpIAdd, sum, product)
		}
		sum = product
	}
	if len(args) == 2 {
		return sum
	}
	total, top := e.Binary(grammar.OpIAdd, sum, args[2]), uint64(1)<<(e.Width(result)-1)
	if !firstSigned {
		return e.Choose(e.Test(grammar.OpULessThan, total, sum), e.Bits(sum, math.MaxUint64), total)
	}
	negative := e.Test(grammar.OpSLessThan, args[2], e.Bits(sum, 0))
	wrapped := e.Test(grammar.OpLogicalNotEqual, e.Test(grammar.OpSLessThan, total, sum), negative)
	return e.Choose(wrapped, e.Choose(negative, e.Bits(sum, top), e.Bits(sum, top-1)), total)
}

// factor returns a component of a vector, or a byte of a word, extended to the given type.
func (e *editor) factor(typ, from ir.ID, i int, signed bool) (value ir.ID) {
	shift, convert := grammar.OpShiftRightLogical, grammar.OpUConvert
	if signed {
		shift, convert = grammar.OpShiftRightArithmetic, grammar.OpSConvert
	}
	if e.Components(e.Type(from)) == 1 {
		value = e.Binary(shift, e.Binary(grammar.OpShiftLeftLogical, from, e.Bits(from, uint64(24-8*i))), e.Bits(from, 24))
	} else {
		value = e.Extract(from, i)
	}
	if e.Width(e.Type(value)) != e.Width(typ) {
		value = e.Emit(convert, e.Int(e.Width(typ), signed), value)
	}
	return e.Bitcast(typ, value)
}
