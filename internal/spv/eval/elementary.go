package eval

import "math"

// Shaders spend much of their time in these functions. For Float32 they are short series,
// good to about 1e-11 before rounding, and so nearly always the correctly rounded result.
// Other types, and arguments outside the usual range, go to package math.

// madd never fuses, so that every processor gives the same bits.
func madd(a, b, c float64) float64 { return float64(a*b) + c }

// nearest rounds a small number to an integer, which it also returns in the low bits of n.
func nearest(v float64) (rounded float64, n uint64) {
	const shift = 3 << 51
	return float64(v+shift) - shift, math.Float64bits(v + shift)
}

// sineAfter returns sin(x - halfTurns*pi), which must be within a quarter turn of zero.
func sineAfter(x, halfTurns float64) float64 {
	const high = 0x1.921fb54p1 // so few bits of pi that the product is exact
	r := x - float64(halfTurns*high) - float64(halfTurns*(math.Pi-high))
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	low := madd(r4, madd(r2, -1.0/5040, 1.0/120), madd(r2, -1.0/6, 1))
	rest := madd(r4, madd(r2, -1.0/1307674368000, 1.0/6227020800), madd(r2, -1.0/39916800, 1.0/362880))
	return r * madd(float64(r4*r4), rest, low)
}

const widestAngle = 1 << 20

func sine(a, _ uint64) uint64 {
	x := wide(a)
	if !(math.Abs(x) < widestAngle) {
		return Float32.FromFloat(math.Sin(x))
	}
	halfTurns, n := nearest(float64(x * (1 / math.Pi)))
	return narrow(sineAfter(x, halfTurns)) ^ n&1<<31
}

func cosine(a, _ uint64) uint64 {
	x := wide(a)
	if !(math.Abs(x) < widestAngle) {
		return Float32.FromFloat(math.Cos(x))
	}
	halfTurns, n := nearest(madd(x, 1/math.Pi, 0.5))
	return narrow(sineAfter(x, halfTurns-0.5)) ^ n&1<<31
}

func twoToThe(x float64) uint64 {
	const beyondFloat32 = 200
	if !(math.Abs(x) < beyondFloat32) {
		return Float32.FromFloat(math.Exp2(x))
	}
	whole, n := nearest(x)
	r := float64((x - whole) * math.Ln2)
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	low := madd(r2, madd(r, 1.0/6, 0.5), r+1)
	middle := madd(r2, madd(r, 1.0/5040, 1.0/720), madd(r, 1.0/120, 1.0/24))
	sum := madd(r4, madd(r4, madd(r, 1.0/362880, 1.0/40320), middle), low)
	return narrow(math.Float64frombits(math.Float64bits(sum) + n<<52))
}

func isPositive32(a uint64) bool { return uint32(a)-1 < 0x7f800000-1 }

// binaryLog takes a positive, finite number.
func binaryLog(x float64) float64 {
	const rootHalf = 0x3fe6a09e667f3bcd
	exponent := int64(math.Float64bits(x)-rootHalf) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(exponent)<<52)
	s := (m - 1) / (m + 1)
	s2 := float64(s * s)
	s4 := float64(s2 * s2)
	sum := madd(s4, madd(s4, madd(s4, 1.0/13, madd(s2, 1.0/11, 1.0/9)), madd(s2, 1.0/7, 1.0/5)), madd(s2, 1.0/3, 1))
	return madd(float64(s*sum), 2/math.Ln2, float64(exponent))
}

func logarithm(a uint64, scale float64) uint64 {
	if !isPositive32(a) {
		return Float32.FromFloat(math.Log(wide(a)))
	}
	return narrow(binaryLog(wide(a)) * scale)
}

func power(a, b uint64) uint64 {
	if !isPositive32(a) || a == bits32(1) {
		return Float32.FromFloat(math.Pow(wide(a), wide(b)))
	}
	return twoToThe(float64(wide(b) * binaryLog(wide(a))))
}

func naturalPower(a, _ uint64) uint64     { return twoToThe(float64(wide(a) * math.Log2E)) }
func binaryPower(a, _ uint64) uint64      { return twoToThe(wide(a)) }
func naturalLogarithm(a, _ uint64) uint64 { return logarithm(a, math.Ln2) }
func binaryLogarithm(a, _ uint64) uint64  { return logarithm(a, 1) }
