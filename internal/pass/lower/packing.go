package lower

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (e *expander) uint32() ir.ID  { return e.Int(32, false) }
func (e *expander) float32() ir.ID { return e.Float(32) }

// join puts the components of a vector in the fields of one word, the first lowest.
// Clean components have no bits outside their field.
func (e *expander) join(fields value, clean bool) value {
	n := e.Components(fields.typ())
	size := 32 / n
	if !clean && !e.insert {
		fields = fields.and(bits(1<<size - 1))
	}
	word := fields.part(0)
	for i := 1; i < n; i++ {
		if e.insert {
			word = e.emit(grammar.OpBitFieldInsert, word.typ(), word, fields.part(i), word.like(bits(uint64(i*size))), word.like(bits(uint64(size))))
		} else {
			word = word.or(fields.part(i).shl(i * size))
		}
	}
	return word
}

// split undoes join, for as many fields as the result has components.
func (e *expander) split(word value, signed bool) value {
	fields := make([]value, e.Components(e.result))
	size, extract := 32/len(fields), grammar.OpBitFieldUExtract
	if signed {
		extract = grammar.OpBitFieldSExtract
	}
	for i := range fields {
		switch {
		case e.extract:
			fields[i] = e.emit(extract, word.typ(), word, word.like(bits(uint64(i*size))), word.like(bits(uint64(size))))
		case signed:
			fields[i] = word.shl(32 - (i+1)*size).sar(32 - size)
		case i == len(fields)-1:
			fields[i] = word.shr(i * size)
		default:
			fields[i] = word.shr(i * size).and(bits(1<<size - 1))
		}
	}
	return e.vector(fields...)
}

// largestCode is what 1.0 becomes in a field, when a word holds a vector of this type.
func (e *expander) largestCode(vector ir.ID, signed bool) value {
	size := 32 / e.Components(vector)
	if signed {
		size--
	}
	return number(float64(int(1)<<size - 1))
}

// quantize clamps, scales and rounds to even. NaN, for which a clamp is undefined, gives zero.
func quantize(v value, least float64, scale value) value {
	v = v.unless(v.convert(grammar.OpIsNan, v.e.Bool()), number(0))
	return v.glsl(grammar.GLSLFClamp, number(least), number(1)).exactly(grammar.OpFMul, scale).glsl(grammar.GLSLRoundEven)
}

func packUnorm(e *expander, args []value) value {
	codes := quantize(args[0], 0, e.largestCode(args[0].typ(), false))
	return e.join(codes.convert(grammar.OpConvertFToU, e.uint32()), true)
}

func packSnorm(e *expander, args []value) value {
	codes := quantize(args[0], -1, e.largestCode(args[0].typ(), true))
	return e.join(codes.convert(grammar.OpConvertFToS, e.uint32()), false)
}

// The unpacking functions divide: multiplying by the reciprocal would change half of the results.

func unpackUnorm(e *expander, args []value) value {
	codes := e.split(args[0], false).convert(grammar.OpConvertUToF, e.float32())
	return codes.exactly(grammar.OpFDiv, e.largestCode(e.result, false))
}

func unpackSnorm(e *expander, args []value) value {
	codes := e.split(args[0], true).convert(grammar.OpConvertSToF, e.float32())
	return codes.exactly(grammar.OpFDiv, e.largestCode(e.result, true)).glsl(grammar.GLSLFMax, number(-1))
}

// Bits of a 32-bit float that matter to a half.
const (
	rebias        = (127 - 15) << 23
	leastNormal   = 0x38800000 // 2^-14
	firstOverflow = 0x477ff000 // 65520, halfway from the largest half to 2^16
	infinity      = 0x7f800000
	halfInfinity  = 0x7c00
	halfNaN       = 0x7e00
)

func packHalf(e *expander, args []value) value {
	word := args[0].convert(grammar.OpBitcast, e.uint32())
	size := word.and(bits(0x7fffffff))

	t := size.sub(bits(rebias))
	half := t.add(bits(0xfff)).add(t.shr(13).and(bits(1))).shr(13) // ties to even

	tiny := size.below(bits(leastNormal))
	steps := size.like(bits(0)).unless(tiny, size).convert(grammar.OpBitcast, e.float32()).exactly(grammar.OpFMul, number(0x1p24))
	half = half.unless(tiny, steps.glsl(grammar.GLSLRoundEven).convert(grammar.OpConvertFToU, e.uint32()))

	half = half.unless(size.compare(grammar.OpUGreaterThanEqual, bits(firstOverflow)), bits(halfInfinity))
	half = half.unless(size.compare(grammar.OpUGreaterThan, bits(infinity)), bits(halfNaN))
	return e.join(half.or(word.shr(16).and(bits(0x8000))), true)
}

func unpackHalf(e *expander, args []value) value {
	half := e.split(args[0], false)
	size := half.and(bits(0x7fff))
	bias := size.like(bits(2*rebias)).unless(size.below(bits(halfInfinity)), bits(rebias))
	tiny := size.convert(grammar.OpConvertUToF, e.float32()).exactly(grammar.OpFMul, number(0x1p-24))
	word := size.shl(13).add(bias).unless(size.below(bits(0x400)), tiny.as(size.typ()))
	return word.or(half.and(bits(0x8000)).shl(16))
}
