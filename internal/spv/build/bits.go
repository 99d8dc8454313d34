package build

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Vulkan has the bit instructions for 32 bits only, so the other widths go through those.
// Each function here takes an integer scalar or vector.

// ExtractBits returns count bits of x from bit offset up, with the sign extended if x is signed.
// They must lie within x, which has at most 32 bits.
func ExtractBits(b *ir.Builder, x, offset, count ir.ID) ir.ID {
	op, signed := grammar.OpBitFieldUExtract, b.IsSigned(b.Type(x))
	if signed {
		op = grammar.OpBitFieldSExtract
	}
	word := widened(b, x)
	return Convert(b, b.Emit(op, b.Type(word), word, widened(b, offset), widened(b, count)), b.Type(x))
}

// InsertBits replaces count bits of base, from bit offset up, with the low bits of insert.
// They must lie within base, which has at most 32 bits.
func InsertBits(b *ir.Builder, base, insert, offset, count ir.ID) ir.ID {
	word := widened(b, base)
	inserted := b.Emit(grammar.OpBitFieldInsert, b.Type(word), word, widened(b, insert), widened(b, offset), widened(b, count))
	return Convert(b, inserted, b.Type(base))
}

// ReverseBits reverses the order of the bits of x, which has at most 32.
func ReverseBits(b *ir.Builder, x ir.ID) ir.ID {
	word := widened(b, x)
	reversed := b.Emit(grammar.OpBitReverse, b.Type(word), word)
	if unused := 32 - b.Width(b.Type(x)); unused > 0 {
		reversed = shift(b, grammar.OpShiftRightLogical, reversed, unused)
	}
	return Convert(b, reversed, b.Type(x))
}

// CountBits returns how many bits of x are set. The result type has the width of x.
func CountBits(b *ir.Builder, result, x ir.ID) ir.ID {
	return byWords(b, result, x,
		func(typ, word ir.ID) ir.ID { return b.Emit(grammar.OpBitCount, typ, word) },
		func(low, high ir.ID) ir.ID { return Binary(b, Add, low, high) })
}

// LowestBit returns the place of the lowest set bit of x, or all ones if there is none.
// The result type has the width of x.
func LowestBit(b *ir.Builder, result, x ir.ID) ir.ID {
	return findBit(b, result, x, grammar.GLSLFindILsb, grammar.GLSLUMin)
}

// HighestBit is LowestBit for the highest bit that is set or, in a negative number, clear.
func HighestBit(b *ir.Builder, result, x ir.ID) ir.ID {
	if typ := b.Type(x); b.IsSigned(typ) {
		if b.Width(typ) == 32 {
			return b.GLSL(grammar.GLSLFindSMsb, result, x)
		}
		x = Binary(b, Xor, x, shift(b, grammar.OpShiftRightArithmetic, x, b.Width(typ)-1))
	}
	return findBit(b, result, x, grammar.GLSLFindUMsb, grammar.GLSLSMax)
}

// findBit searches each word. Setting bit 5 adds 32 to a place in the high one, and keeps -1 for none.
func findBit(b *ir.Builder, result, x ir.ID, find, prefer grammar.ExtOp) ir.ID {
	return byWords(b, result, x,
		func(typ, word ir.ID) ir.ID { return b.GLSL(find, typ, word) },
		func(low, high ir.ID) ir.ID {
			return b.GLSL(prefer, b.Type(low), low, Binary(b, Or, high, Filled(b, b.Type(high), 32)))
		})
}

// byWords applies a 32-bit function to an integer of any width. For 64 bits, join combines the
// results for the low and the high word.
func byWords(b *ir.Builder, result, x ir.ID, each func(typ, word ir.ID) ir.ID, join func(low, high ir.ID) ir.ID) ir.ID {
	width := b.Width(b.Type(x))
	if width == 32 {
		return each(result, x)
	}
	signed, unsigned := WithComponent(b.Module, result, b.Int(32, true)), WithComponent(b.Module, result, b.Int(32, false))
	found := each(signed, b.Emit(grammar.OpUConvert, unsigned, x))
	if width == 64 {
		found = join(found, each(signed, b.Emit(grammar.OpUConvert, unsigned, shift(b, grammar.OpShiftRightLogical, x, 32))))
	}
	return Convert(b, found, result)
}

// widened converts an integer to 32 bits of the same signedness.
func widened(b *ir.Builder, x ir.ID) ir.ID {
	typ := b.Type(x)
	if b.Width(typ) == 32 {
		return x
	}
	return Convert(b, x, WithComponent(b.Module, typ, b.Int(32, b.IsSigned(typ))))
}

func shift(b *ir.Builder, op grammar.Op, x ir.ID, count int) ir.ID {
	return b.Emit(op, b.Type(x), x, Filled(b, b.Type(x), uint64(count)))
}
