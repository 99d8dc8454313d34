package lower

import "github.com/goshade/goshade/internal/spv/grammar"

// The formulas in this file hold for integers of any width.

// spread turns a scalar offset or count into the type of the value that it applies to.
func spread(scalar, like value) value {
	scalar = scalar.resize(grammar.OpUConvert, like.width())
	return like.e.value(like.e.Spread(scalar.id, like.e.Components(like.typ())))
}

// shiftBy takes the count modulo the width, because a shift by the whole width is undefined.
func (v value) shiftBy(op grammar.Op, count value) value {
	return v.binary(op, count.and(bits(uint64(v.width()-1))))
}

// remainder is the width less v, as far as shiftBy can tell.
func (v value) remainder() value { return v.like(bits(0)).sub(v) }

func bitfieldInsert(_ *expander, args []value) value {
	base, insert, offset, count := args[0], args[1], spread(args[2], args[0]), spread(args[3], args[0])
	low := base.like(allOnes).shiftBy(grammar.OpShiftRightLogical, count.remainder()).unless(count.isZero(), bits(0))
	mask := low.shiftBy(grammar.OpShiftLeftLogical, offset)
	return base.and(mask.not()).or(insert.shiftBy(grammar.OpShiftLeftLogical, offset).and(mask))
}

func extract(args []value, shiftDown grammar.Op) value {
	base, offset, count := args[0], spread(args[1], args[0]), spread(args[2], args[0])
	top := base.shiftBy(grammar.OpShiftLeftLogical, offset.add(count).remainder())
	return top.shiftBy(shiftDown, count.remainder()).unless(count.isZero(), bits(0))
}

func signedExtract(_ *expander, args []value) value {
	return extract(args, grammar.OpShiftRightArithmetic)
}

func unsignedExtract(_ *expander, args []value) value {
	return extract(args, grammar.OpShiftRightLogical)
}

// stripes has runs of n ones and n zeros in turn, from the lowest bit.
func stripes(n int) value { return bits((1<<64 - 1) / (1<<n + 1)) }

func bitReverse(_ *expander, args []value) value {
	v := args[0]
	for n := 1; n < v.width(); n *= 2 {
		v = v.shr(n).and(stripes(n)).or(v.and(stripes(n)).shl(n))
	}
	return v
}

// ones counts the bits in each pair, nibble and byte, and a product sums the bytes.
func (v value) ones() value {
	v = v.sub(v.shr(1).and(stripes(1)))
	v = v.and(stripes(2)).add(v.shr(2).and(stripes(2)))
	v = v.add(v.shr(4)).and(stripes(4))
	return v.mul(bits(0x0101010101010101)).shr(v.width() - 8)
}

// trailingZeros is the width for zero.
func (v value) trailingZeros() value { return v.sub(bits(1)).and(v.not()).ones() }

// highestBit is -1 for zero.
func (v value) highestBit() value {
	for n := 1; n < v.width(); n *= 2 {
		v = v.or(v.shr(n))
	}
	return v.ones().sub(bits(1))
}

func bitCount(_ *expander, args []value) value { return args[0].ones() }

func findLSB(_ *expander, args []value) value {
	return args[0].trailingZeros().unless(args[0].isZero(), allOnes)
}

func findUnsignedMSB(_ *expander, args []value) value { return args[0].highestBit() }

func findSignedMSB(_ *expander, args []value) value { return args[0].xor(args[0].sign()).highestBit() }

func addCarry(e *expander, args []value) value {
	sum := args[0].add(args[1])
	return e.pair(sum, sum.like(bits(0)).unless(sum.below(args[0]), bits(1)))
}

func subBorrow(e *expander, args []value) value {
	a, b := args[0], args[1]
	return e.pair(a.sub(b), a.like(bits(0)).unless(a.below(b), bits(1)))
}

// highProduct is long multiplication with digits of half the width. No sum in it overflows.
func highProduct(a, b value) value {
	n := a.width() / 2
	digit := bits(1<<n - 1)
	a0, a1, b0, b1 := a.and(digit), a.shr(n), b.and(digit), b.shr(n)
	first := a1.mul(b0).add(a0.mul(b0).shr(n))
	second := a0.mul(b1).add(first.and(digit))
	return a1.mul(b1).add(first.shr(n)).add(second.shr(n))
}

func unsignedMulExtended(e *expander, args []value) value {
	return e.pair(args[0].mul(args[1]), highProduct(args[0], args[1]))
}

func signedMulExtended(e *expander, args []value) value {
	a, b := args[0], args[1]
	return e.pair(a.mul(b), highProduct(a, b).sub(a.sign().and(b)).sub(b.sign().and(a)))
}
