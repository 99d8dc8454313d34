package eval

import "math"

// The loops in this file are where the interpreter spends its time. The compiler inlines
// both the walk and its function into each.

func walk1(d, a []uint64, f func(x uint64) uint64) {
	a = a[:len(d)]
	for i := range d {
		d[i] = f(a[i])
	}
}

func walk2(d, a, b []uint64, f func(x, y uint64) uint64) {
	a, b = a[:len(d)], b[:len(d)]
	for i := range d {
		d[i] = f(a[i], b[i])
	}
}

func walk3(d, a, b, c []uint64, f func(x, y, z uint64) uint64) {
	a, b, c = a[:len(d)], b[:len(d)], c[:len(d)]
	for i := range d {
		d[i] = f(a[i], b[i], c[i])
	}
}

func wide(x uint64) float64   { return float64(real32(x)) }
func narrow(v float64) uint64 { return bits32(float32(v)) }
func isNaN32(x uint64) bool   { return uint32(x)<<1 > 0xff<<24 }
func low32(x uint64) uint64   { return uint64(uint32(x)) }

func selection(d, a, b, c []uint64) {
	walk3(d, a, b, c, func(x, y, z uint64) uint64 { return z ^ (y^z)&-x })
}

func and(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return x & y }) }

func or(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return x | y }) }

func xor(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return x ^ y }) }

func not(d, a, _, _ []uint64) { walk1(d, a, func(x uint64) uint64 { return x ^ 1 }) }

func same(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return truth(x == y) }) }

func different(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(x != y) })
}

func below(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return truth(x < y) }) }

func notBelow(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return truth(x >= y) }) }

func above(d, a, b, c []uint64) { below(d, b, a, c) }

func notAbove(d, a, b, c []uint64) { notBelow(d, b, a, c) }

func addInt32(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return low32(x + y) }) }

func subInt32(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return low32(x - y) }) }

func mulInt32(d, a, b, _ []uint64) { walk2(d, a, b, func(x, y uint64) uint64 { return low32(x * y) }) }

func divUint32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return low32(unsignedQuotient(Uint32, Uint32, x, y, 0)) })
}

func modUint32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return low32(unsignedRemainder(Uint32, Uint32, x, y, 0)) })
}

func divInt32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 {
		if int32(y) == 0 {
			return low32(undefinedQuotient)
		}
		return low32(uint64(int32(x) / int32(y)))
	})
}

func modInt32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 {
		if int32(x) < 0 || int32(y) <= 0 {
			return low32(signedModulus(Int32, Int32, x, y, 0))
		}
		return uint64(uint32(x) % uint32(y))
	})
}

func shiftLeft32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return low32(x << (y & 31)) })
}

func shiftRight32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return x >> (y & 31) })
}

func shiftRightInt32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return low32(uint64(int32(x) >> (y & 31))) })
}

func lessInt32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(int32(x) < int32(y)) })
}

func atMostInt32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(int32(x) <= int32(y)) })
}

func greaterInt32(d, a, b, c []uint64) { lessInt32(d, b, a, c) }

func atLeastInt32(d, a, b, c []uint64) { atMostInt32(d, b, a, c) }

func int32ToFloat(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return bits32(float32(int32(x))) })
}

func uint32ToFloat(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return bits32(float32(uint32(x))) })
}

func floatToInt32(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 {
		if v := wide(x); math.Abs(v) < 1<<31 {
			return low32(uint64(int32(v)))
		}
		return floatToSigned(Float32, Int32, x, 0, 0)
	})
}

func negate32(d, a, _, _ []uint64) { walk1(d, a, func(x uint64) uint64 { return x ^ 1<<31 }) }

func abs32(d, a, _, _ []uint64) { walk1(d, a, func(x uint64) uint64 { return x &^ (1 << 31) }) }

func add32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return bits32(real32(x) + real32(y)) })
}

func sub32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return bits32(real32(x) - real32(y)) })
}

func mul32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return bits32(real32(x) * real32(y)) })
}

func div32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return bits32(real32(x) / real32(y)) })
}

func fma32(d, a, b, c []uint64) {
	walk3(d, a, b, c, func(x, y, z uint64) uint64 { return narrow(wide(x)*wide(y) + wide(z)) })
}

func floor32(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return narrow(math.Floor(wide(x))) })
}

func fract32(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return narrow(wide(x) - math.Floor(wide(x))) })
}

func sqrt32(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return narrow(math.Sqrt(wide(x))) })
}

func inverseSqrt32(d, a, _, _ []uint64) {
	walk1(d, a, func(x uint64) uint64 { return narrow(1 / math.Sqrt(wide(x))) })
}

func min32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return pick(isNaN32(x), y, pick(real32(y) < real32(x), y, x)) })
}

func max32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return pick(isNaN32(x), y, pick(real32(y) > real32(x), y, x)) })
}

func step32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return pick(real32(y) < real32(x), 0, bits32(1)) })
}

func equal32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(real32(x) == real32(y)) })
}

func unequal32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(real32(x) != real32(y)) })
}

func less32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(real32(x) < real32(y)) })
}

func atMost32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(real32(x) <= real32(y)) })
}

func greater32(d, a, b, c []uint64) { less32(d, b, a, c) }

func atLeast32(d, a, b, c []uint64) { atMost32(d, b, a, c) }

func unordered32(d, a, b, _ []uint64) {
	walk2(d, a, b, func(x, y uint64) uint64 { return truth(isNaN32(x)) | truth(isNaN32(y)) })
}
