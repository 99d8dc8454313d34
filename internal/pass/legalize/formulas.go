package legalize

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func floatMod(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, y := args[0], args[1]
	return e.sub(x, e.mul(y, e.apply(grammar.GLSLFloor, e.div(x, y))))
}

// signedMod moves a remainder that has the dividend's sign to the divisor's side of zero.
func signedMod(e *editor, result ir.ID, args []ir.ID) ir.ID {
	r, y := e.Emit(grammar.OpSRem, result, args...), e.bitcast(result, args[1])
	opposite := e.test(grammar.OpLogicalNotEqual, e.test(grammar.OpSLessThan, r, e.bits(r, 0)), e.test(grammar.OpSLessThan, y, e.bits(r, 0)))
	moves := e.test(grammar.OpLogicalAnd, opposite, e.test(grammar.OpINotEqual, r, e.bits(r, 0)))
	return e.choose(moves, e.binary(grammar.OpIAdd, r, y), r)
}

func signedRemainder(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.Emit(grammar.OpISub, result, args[0], e.binary(grammar.OpIMul, e.Emit(grammar.OpSDiv, result, args...), args[1]))
}

func modf(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	whole := e.apply(grammar.GLSLTrunc, x)
	fraction := e.choose(e.test(grammar.OpFOrdEqual, x, whole), e.number(x, 0), e.sub(x, whole)) // infinity has none
	return e.Emit(grammar.OpCompositeConstruct, result, fraction, whole)
}

func radians(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.mul(args[0], e.number(args[0], math.Pi/180))
}
func degrees(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.mul(args[0], e.number(args[0], 180/math.Pi))
}

// asinh works on the magnitude, since the sum would cancel for a negative number.
func asinh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	root := e.apply(grammar.GLSLSqrt, e.add(e.mul(x, x), e.number(x, 1)))
	return e.mul(e.apply(grammar.GLSLFSign, x), e.apply(grammar.GLSLLog, e.add(e.apply(grammar.GLSLFAbs, x), root)))
}

func acosh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	return e.apply(grammar.GLSLLog, e.add(x, e.apply(grammar.GLSLSqrt, e.sub(e.mul(x, x), e.number(x, 1)))))
}

func atanh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, one := args[0], e.number(args[0], 1)
	return e.mul(e.number(x, 0.5), e.apply(grammar.GLSLLog, e.div(e.add(one, x), e.sub(one, x))))
}

// quantizeToHalf rounds the bits, ties to even. Conversions will not do: Direct3D's never gives infinity.
func quantizeToHalf(e *editor, result ir.ID, args []ir.ID) ir.ID {
	const (
		dropped     = 13 // bits of the significand that a half lacks
		leastNormal = 0x38800000
		largest     = 0x477fe000
	)
	word := e.bitcast(e.shaped(e.Int(32, false), args[0]), args[0])
	with := func(op grammar.Op, a ir.ID, bits uint64) ir.ID { return e.binary(op, a, e.bits(a, bits)) }
	size := with(grammar.OpBitwiseAnd, word, math.MaxInt32)
	odd := with(grammar.OpBitwiseAnd, with(grammar.OpShiftRightLogical, size, dropped), 1)
	rounded := with(grammar.OpBitwiseAnd, e.binary(grammar.OpIAdd, with(grammar.OpIAdd, size, 1<<(dropped-1)-1), odd), 1<<32-1<<dropped)
	rounded = e.choose(e.test(grammar.OpULessThan, rounded, e.bits(size, leastNormal)), e.bits(size, 0), rounded)
	rounded = e.choose(e.test(grammar.OpUGreaterThan, rounded, e.bits(size, largest)), e.apply(grammar.GLSLUMax, size, e.bits(size, infinityBits)), rounded)
	return e.bitcast(result, e.binary(grammar.OpBitwiseOr, rounded, with(grammar.OpBitwiseAnd, word, 1<<31)))
}

const infinityBits = 0x7f800000

// compareWithInfinity tests a float's bits, which a compiler that assumes finite numbers cannot fold away.
func (e *editor) compareWithInfinity(op grammar.Op, x ir.ID) ir.ID {
	if e.Width(e.Type(x)) == 64 {
		high := e.vector(collect(e.Components(e.Type(x)), func(i int) ir.ID { // with a bit that stands for the low word
			words := e.GLSL(grammar.GLSLUnpackDouble2x32, e.Vector(e.Int(32, false), 2), e.component(x, i))
			return e.binary(grammar.OpBitwiseOr, e.Extract(words, 1), e.apply(grammar.GLSLUMin, e.Extract(words, 0), e.ConstUint(1)))
		})...)
		return e.test(op, e.binary(grammar.OpBitwiseAnd, high, e.bits(high, math.MaxInt32)), e.bits(high, 0x7ff00000))
	}
	if e.Width(e.Type(x)) < 32 {
		x = e.Emit(grammar.OpFConvert, e.shaped(e.Float(32), x), x)
	}
	word := e.bitcast(e.shaped(e.Int(32, false), x), x)
	return e.test(op, e.binary(grammar.OpBitwiseAnd, word, e.bits(word, math.MaxInt32)), e.bits(word, infinityBits))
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
			return e.test(grammar.OpIsNan, v)
		}
		return e.compareWithInfinity(grammar.OpUGreaterThan, v)
	}
	return e.choose(isNaN(x), y, e.choose(isNaN(y), x, e.apply(op, x, y)))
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
	lanes := e.Intern(grammar.OpConstantComposite, e.Vector(e.Type(index), count), collect(count, func(i int) ir.ID { return e.bits(index, uint64(i)) })...)
	return e.choose(e.test(grammar.OpIEqual, e.splat(index, count), lanes), e.splat(args[1], count), args[0])
}

func (e *editor) dot(a, b ir.ID) ir.ID {
	if e.Components(e.Type(a)) == 1 {
		return e.mul(a, b)
	}
	return e.Emit(grammar.OpDot, e.Scalar(e.Type(a)), a, b)
}

func faceForward(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	along := e.dot(args[2], args[1])
	return e.choose(e.test(grammar.OpFOrdLessThan, along, e.number(along, 0)), args[0], e.negate(args[0]))
}

func scalarLength(e *editor, _ ir.ID, args []ir.ID) ir.ID { return e.apply(grammar.GLSLFAbs, args[0]) }
func scalarNormalize(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.apply(grammar.GLSLFSign, args[0])
}

func scalarDistance(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.apply(grammar.GLSLFAbs, e.sub(args[0], args[1]))
}

func scalarReflect(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	ray, normal := args[0], args[1]
	return e.sub(ray, e.mul(e.mul(e.number(ray, 2), e.mul(normal, ray)), normal))
}

func scalarRefract(e *editor, result ir.ID, args []ir.ID) ir.ID {
	ray, normal, eta := args[0], args[1], args[2]
	if e.Type(eta) != result {
		eta = e.Emit(grammar.OpFConvert, result, eta)
	}
	along, zero, one := e.mul(normal, ray), e.number(ray, 0), e.number(ray, 1)
	k := e.sub(one, e.mul(e.mul(eta, eta), e.sub(one, e.mul(along, along))))
	bent := e.sub(e.mul(eta, ray), e.mul(e.add(e.mul(eta, along), e.apply(grammar.GLSLSqrt, k)), normal))
	return e.choose(e.test(grammar.OpFOrdLessThan, k, zero), zero, bent)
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
		product := e.binary(grammar.OpIMul, e.factor(result, args[0], i, firstSigned), e.factor(result, args[1], i, secondSigned))
		if sum != 0 {
			product = e.binary(grammar.OpIAdd, sum, product)
		}
		sum = product
	}
	if len(args) == 2 {
		return sum
	}
	total, top := e.binary(grammar.OpIAdd, sum, args[2]), uint64(1)<<(e.Width(result)-1)
	if !firstSigned {
		return e.choose(e.test(grammar.OpULessThan, total, sum), e.bits(sum, math.MaxUint64), total)
	}
	negative := e.test(grammar.OpSLessThan, args[2], e.bits(sum, 0))
	wrapped := e.test(grammar.OpLogicalNotEqual, e.test(grammar.OpSLessThan, total, sum), negative)
	return e.choose(wrapped, e.choose(negative, e.bits(sum, top), e.bits(sum, top-1)), total)
}

// factor returns a component of a vector, or a byte of a word, extended to the given type.
func (e *editor) factor(typ, from ir.ID, i int, signed bool) (value ir.ID) {
	shift, convert := grammar.OpShiftRightLogical, grammar.OpUConvert
	if signed {
		shift, convert = grammar.OpShiftRightArithmetic, grammar.OpSConvert
	}
	if e.Components(e.Type(from)) == 1 {
		value = e.binary(shift, e.binary(grammar.OpShiftLeftLogical, from, e.bits(from, uint64(24-8*i))), e.bits(from, 24))
	} else {
		value = e.Extract(from, i)
	}
	if e.Width(e.Type(value)) != e.Width(typ) {
		value = e.Emit(convert, e.Int(e.Width(typ), signed), value)
	}
	return e.bitcast(typ, value)
}
