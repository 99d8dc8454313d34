package lower

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// wideOperation computes one component of an instruction that has a 64-bit operand or result.
type wideOperation struct {
	op      grammar.Op
	ext     grammar.ExtOp
	compute func(e *expander, a, b, c wide) wide
}

var wideOperations = [...]wideOperation{
	{grammar.OpIAdd, 0, func(_ *expander, a, b, _ wide) wide { return a.add(b) }},
	{grammar.OpISub, 0, func(_ *expander, a, b, _ wide) wide { return a.sub(b) }},
	{grammar.OpIMul, 0, func(_ *expander, a, b, _ wide) wide { return a.mul(b) }},
	{grammar.OpSNegate, 0, func(_ *expander, a, _, _ wide) wide { return a.negated() }},
	{grammar.OpUDiv, 0, func(e *expander, a, b, _ wide) wide { q, _ := e.divide(a, b); return q }},
	{grammar.OpUMod, 0, func(e *expander, a, b, _ wide) wide { _, r := e.divide(a, b); return r }},
	{grammar.OpSDiv, 0, signedQuotient},
	{grammar.OpSRem, 0, signedRemainder},
	{grammar.OpSMod, 0, signedModulus},

	{grammar.OpNot, 0, func(_ *expander, a, _, _ wide) wide { return wide{a.low.not(), a.high.not()} }},
	{grammar.OpBitwiseAnd, 0, func(_ *expander, a, b, _ wide) wide { return wide{a.low.and(b.low), a.high.and(b.high)} }},
	{grammar.OpBitwiseOr, 0, func(_ *expander, a, b, _ wide) wide { return wide{a.low.or(b.low), a.high.or(b.high)} }},
	{grammar.OpBitwiseXor, 0, func(_ *expander, a, b, _ wide) wide { return wide{a.low.xor(b.low), a.high.xor(b.high)} }},
	{grammar.OpShiftLeftLogical, 0, func(_ *expander, a, b, _ wide) wide { return a.shift(grammar.OpShiftLeftLogical, b.low) }},
	{grammar.OpShiftRightLogical, 0, func(_ *expander, a, b, _ wide) wide { return a.shift(grammar.OpShiftRightLogical, b.low) }},
	{grammar.OpShiftRightArithmetic, 0, func(_ *expander, a, b, _ wide) wide { return a.shift(grammar.OpShiftRightArithmetic, b.low) }},

	{grammar.OpSelect, 0, func(_ *expander, a, b, c wide) wide { return c.unless(a.low, b) }},
	{grammar.OpIEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.equal(b)} }},
	{grammar.OpINotEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.equal(b).isFalse()} }},
	{grammar.OpULessThan, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.below(b)} }},
	{grammar.OpUGreaterThan, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: b.below(a)} }},
	{grammar.OpULessThanEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: b.below(a).isFalse()} }},
	{grammar.OpUGreaterThanEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.below(b).isFalse()} }},
	{grammar.OpSLessThan, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.belowSigned(b)} }},
	{grammar.OpSGreaterThan, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: b.belowSigned(a)} }},
	{grammar.OpSLessThanEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: b.belowSigned(a).isFalse()} }},
	{grammar.OpSGreaterThanEqual, 0, func(_ *expander, a, b, _ wide) wide { return wide{low: a.belowSigned(b).isFalse()} }},

	{grammar.OpUConvert, 0, func(e *expander, a, _, _ wide) wide { return e.resizeWide(grammar.OpUConvert, a) }},
	{grammar.OpSConvert, 0, func(e *expander, a, _, _ wide) wide { return e.resizeWide(grammar.OpSConvert, a) }},
	{grammar.OpConvertUToF, 0, func(e *expander, a, _, _ wide) wide {
		return wide{low: a.toFloat(e.Width(e.result)).narrowed(e.result)}
	}},
	{grammar.OpConvertSToF, 0, signedToFloat},
	{grammar.OpConvertFToU, 0, func(_ *expander, a, _, _ wide) wide { return a.low.widened().toWide() }},
	{grammar.OpConvertFToS, 0, floatToSigned},

	{ext, grammar.GLSLSAbs, func(_ *expander, a, _, _ wide) wide { return a.magnitude() }},
	{ext, grammar.GLSLSSign, signum},
	{ext, grammar.GLSLUMin, func(_ *expander, a, b, _ wide) wide { return a.unless(b.below(a), b) }},
	{ext, grammar.GLSLUMax, func(_ *expander, a, b, _ wide) wide { return a.unless(a.below(b), b) }},
	{ext, grammar.GLSLSMin, func(_ *expander, a, b, _ wide) wide { return a.unless(b.belowSigned(a), b) }},
	{ext, grammar.GLSLSMax, func(_ *expander, a, b, _ wide) wide { return a.unless(a.belowSigned(b), b) }},
	{ext, grammar.GLSLUClamp, func(_ *expander, a, b, c wide) wide { return a.unless(a.below(b), b).unless(c.below(a), c) }},
	{ext, grammar.GLSLSClamp, func(_ *expander, a, b, c wide) wide {
		return a.unless(a.belowSigned(b), b).unless(c.belowSigned(a), c)
	}},
}

func (v value) isFalse() value { return v.e.emit(grammar.OpLogicalNot, v.typ(), v) }

// oneIf is 1 where the condition holds, and otherwise 0.
func (v value) oneIf(condition value) value { return v.like(bits(0)).unless(condition, bits(1)) }

func (w wide) unless(condition value, other wide) wide {
	return wide{w.low.unless(condition, other.low), w.high.unless(condition, other.high)}
}

func (w wide) add(b wide) wide {
	low := w.low.add(b.low)
	return wide{low, w.high.add(b.high).add(low.oneIf(low.below(w.low)))}
}

func (w wide) sub(b wide) wide {
	return wide{w.low.sub(b.low), w.high.sub(b.high).sub(w.low.oneIf(w.low.below(b.low)))}
}

func (w wide) mul(b wide) wide {
	return wide{w.low.mul(b.low), highProduct(w.low, b.low).add(w.low.mul(b.high)).add(w.high.mul(b.low))}
}

func (w wide) negated() wide {
	zero := w.low.like(bits(0))
	return wide{zero, zero}.sub(w)
}

func (w wide) isNegative() value { return w.high.belowSigned(bits(0)) }
func (w wide) isZero() value     { return w.low.or(w.high).isZero() }
func (w wide) magnitude() wide   { return w.unless(w.isNegative(), w.negated()) }

func (w wide) equal(b wide) value { return wide{w.low.xor(b.low), w.high.xor(b.high)}.isZero() }

func (w wide) below(b wide) value {
	return w.high.below(b.high).unless(w.high.compare(grammar.OpIEqual, b.high), w.low.below(b.low))
}

func (w wide) belowSigned(b wide) value {
	return w.high.belowSigned(b.high).unless(w.high.compare(grammar.OpIEqual, b.high), w.low.below(b.low))
}

func signum(_ *expander, a, _, _ wide) wide {
	sign := a.high.sign()
	return wide{sign.or(bits(1)).unless(a.isZero(), bits(0)), sign}
}

// shift moves the bits that cross between the words in two steps, since one of 32 is undefined.
func (w wide) shift(op grammar.Op, count value) wide {
	if w.high.id == 0 { // only the count was wide
		return wide{low: w.low.binary(op, count)}
	}
	count = count.resize(grammar.OpUConvert, 32).as(w.low.typ())
	near, within := count.below(bits(32)), count.and(bits(31))
	rest, fill := within.xor(bits(31)), w.low.like(bits(0))
	if op == grammar.OpShiftLeftLogical {
		low := w.low.binary(op, within)
		high := w.high.binary(op, within).or(w.low.shr(1).binary(grammar.OpShiftRightLogical, rest))
		return wide{fill, low}.unless(near, wide{low, high})
	}
	if op == grammar.OpShiftRightArithmetic {
		fill = w.high.sign()
	}
	high := w.high.binary(op, within)
	low := w.low.binary(grammar.OpShiftRightLogical, within).or(w.high.shl(1).binary(grammar.OpShiftLeftLogical, rest))
	return wide{high, fill}.unless(near, wide{low, high})
}

func (e *expander) resizeWide(op grammar.Op, a wide) wide {
	if a.high.id != 0 {
		return wide{low: a.low.resize(op, e.Width(e.result))}
	}
	low := a.low.resize(op, 32).as(e.uint())
	if op == grammar.OpSConvert {
		return wide{low, low.sign()}
	}
	return wide{low, low.like(bits(0))}
}

// toFloat rounds once, as the instruction does. Any width but 64 gives 32 bits, since smaller floats may have no arithmetic.
func (w wide) toFloat(width int) value {
	e := w.low.e
	if width == 64 {
		typ := e.Float(64)
		high := w.high.convert(grammar.OpConvertUToF, typ).exactly(grammar.OpFMul, number(1<<32))
		return high.exactly(grammar.OpFAdd, w.low.convert(grammar.OpConvertUToF, typ))
	}
	// Keep the top 32 bits, and set the lowest if any are lost, so that what is not a tie does not look like one.
	count := w.high.glsl(grammar.GLSLFindUMsb).add(bits(1))
	top := w.shift(grammar.OpShiftRightLogical, count).low
	exact := wide{top, top.like(bits(0))}.shift(grammar.OpShiftLeftLogical, count).low.compare(grammar.OpIEqual, w.low)
	scale := count.add(bits(127)).shl(23).as(e.Float(32))
	return top.or(bits(1)).unless(exact, top).convert(grammar.OpConvertUToF, e.Float(32)).exactly(grammar.OpFMul, scale)
}

// narrowed converts a float to the type, if that is a smaller one.
func (v value) narrowed(typ ir.ID) value {
	if v.typ() == typ {
		return v
	}
	return v.convert(grammar.OpFConvert, typ)
}

func signedToFloat(e *expander, a, _, _ wide) wide {
	size := a.magnitude().toFloat(e.Width(e.result))
	return wide{low: size.unless(a.isNegative(), e.emit(grammar.OpFNegate, size.typ(), size)).narrowed(e.result)}
}

// widened gives a smaller float 32 bits.
func (v value) widened() value {
	if v.width() < 32 {
		return v.convert(grammar.OpFConvert, v.e.Float(32))
	}
	return v
}

// toWide is exact at every step: what is left of a float without its upper bits has fewer digits.
func (v value) toWide() wide {
	e := v.e
	high := v.exactly(grammar.OpFMul, number(1.0/(1<<32))).glsl(grammar.GLSLTrunc)
	low := v.exactly(grammar.OpFSub, high.exactly(grammar.OpFMul, number(1<<32)))
	return wide{low.convert(grammar.OpConvertFToU, e.uint()), high.convert(grammar.OpConvertFToU, e.uint())}
}

func floatToSigned(_ *expander, a, _, _ wide) wide {
	x := a.low.widened()
	size := x.glsl(grammar.GLSLFAbs).toWide()
	return size.unless(x.compare(grammar.OpFOrdLessThan, number(0)), size.negated())
}
