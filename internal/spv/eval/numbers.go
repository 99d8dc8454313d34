package eval

import (
	"math"
	"math/bits"
)

func pick(condition bool, yes, no uint64) uint64 {
	if condition {
		return yes
	}
	return no
}

// count reduces a shift's count modulo the width.
func (s Scalar) count(n uint64) uint64 { return n & uint64(s.Bits()-1) }

func floatToUnsigned(s, out Scalar, a, _, _ uint64) uint64 {
	switch v := s.ToFloat(a); {
	case v >= 2*float64(out.signBit()):
		return out.Mask()
	case v > 0:
		return uint64(v)
	}
	return 0
}

func floatToSigned(s, out Scalar, a, _, _ uint64) uint64 {
	switch v, limit := s.ToFloat(a), float64(out.signBit()); {
	case v >= limit:
		return out.signBit() - 1
	case v > -limit:
		return uint64(int64(v))
	case v <= -limit:
		return out.signBit()
	}
	return 0
}

func unsignedToFloat(_, out Scalar, a, _, _ uint64) uint64 {
	// Keeping the bits that a float64 loses as one sticky bit avoids rounding twice.
	if lost := bits.Len64(a) - 53; lost > 0 && out != Float64 {
		a = (a>>lost | truth(a&(1<<lost-1) != 0)) << lost
	}
	return out.FromFloat(float64(a))
}

func signedToFloat(s, out Scalar, a, _, _ uint64) uint64 {
	if v := s.Signed(a); v < 0 {
		return unsignedToFloat(s, out, uint64(-v), 0, 0) | out.signBit()
	}
	return unsignedToFloat(s, out, a, 0, 0)
}

// quantize rounds to half precision and flushes what is subnormal there.
func quantize(v float64) float64 {
	if math.Abs(v) < 0x1p-14 {
		return math.Copysign(0, v)
	}
	return Float16.ToFloat(Float16.FromFloat(v))
}

// toHalf is OpFConvert, but a NaN keeps its sign, as in the lowered packHalf2x16.
func toHalf(s, half Scalar, a, _, _ uint64) uint64 {
	return half.FromFloat(s.ToFloat(a)) | pick(a&s.signBit() != 0, half.signBit(), 0)
}

// fromHalf is OpFConvert, but a NaN keeps its sign and payload, as in the lowered unpackHalf2x16.
func fromHalf(half, out Scalar, a, _, _ uint64) uint64 {
	if magnitude := a &^ half.signBit(); magnitude > half.infinity() {
		widened := magnitude << (formats[out].fraction - formats[half].fraction)
		return pick(a != magnitude, out.signBit(), 0) | out.infinity() | widened
	}
	return out.FromFloat(half.ToFloat(a))
}

const undefinedQuotient = math.MaxUint64

func unsignedQuotient(_, _ Scalar, a, b, _ uint64) uint64 {
	if b == 0 {
		return undefinedQuotient
	}
	return a / b
}

func unsignedRemainder(_, _ Scalar, a, b, _ uint64) uint64 {
	if b == 0 {
		return undefinedQuotient
	}
	return a % b
}

func signedQuotient(s, _ Scalar, a, b, _ uint64) uint64 {
	if s.Signed(b) == 0 {
		return undefinedQuotient
	}
	return uint64(s.Signed(a) / s.Signed(b))
}

func signedRemainder(s, _ Scalar, a, b, _ uint64) uint64 {
	if s.Signed(b) == 0 {
		return undefinedQuotient
	}
	return uint64(s.Signed(a) % s.Signed(b))
}

// signedModulus takes the sign of the divisor.
func signedModulus(s, out Scalar, a, b, _ uint64) uint64 {
	r := signedRemainder(s, out, a, b, 0)
	return pick(r != 0 && s.Signed(r^b) < 0, r+b, r)
}

func signedField(s, _ Scalar, a, offset, count uint64) uint64 {
	spare := 64 - min(count, 64)
	return uint64(s.Signed(a) >> offset << spare >> spare)
}

func unsignedHighProduct(s, _ Scalar, a, b, _ uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high | low>>s.Bits()
}

func signedHighProduct(s, out Scalar, a, b, _ uint64) uint64 {
	return unsignedHighProduct(s, out, a, b, 0) - pick(s.Signed(a) < 0, b, 0) - pick(s.Signed(b) < 0, a, 0)
}

// extreme returns the least or the greatest signed number, whichever has a's sign.
func (s Scalar) extreme(a uint64) uint64 { return s.signBit() - truth(s.Signed(a) >= 0) }

func signedSaturatedSum(s, _ Scalar, a, b, _ uint64) uint64 {
	sum := a + b
	return pick(s.Signed((sum^a)&(sum^b)) < 0, s.extreme(a), sum)
}

func signedSaturatedDifference(s, _ Scalar, a, b, _ uint64) uint64 {
	difference := a - b
	return pick(s.Signed((a^b)&(a^difference)) < 0, s.extreme(a), difference)
}

// least and greatest prefer a number to a NaN, which only NMin and NMax must.
func least(a, b float64) float64 {
	if b < a || math.IsNaN(a) {
		return b
	}
	return a
}

func greatest(a, b float64) float64 {
	if b > a || math.IsNaN(a) {
		return b
	}
	return a
}

func fractionOf(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.Copysign(0, v)
	}
	return math.Copysign(v-math.Trunc(v), v)
}

func significandOf(v float64) float64 {
	significand, _ := math.Frexp(v)
	return significand
}

func exponentOf(s, _ Scalar, a, _, _ uint64) uint64 {
	_, exponent := math.Frexp(s.ToFloat(a))
	return uint64(exponent)
}

// scaled multiplies a by two to the power of b, which is an Int64.
func scaled(s, _ Scalar, a, b, _ uint64) uint64 {
	const beyondAnyRange = 1 << 12
	return s.FromFloat(math.Ldexp(s.ToFloat(a), int(min(max(int64(b), -beyondAnyRange), beyondAnyRange))))
}
