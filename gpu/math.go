package gpu

import "math"

// Radians returns x degrees in radians.
//
//gpu:instruction GLSL.std.450 Radians
func Radians[T Float](x T) T { return each1(x, func(x float64) float64 { return x * math.Pi / 180 }) }

// Degrees returns x radians in degrees.
//
//gpu:instruction GLSL.std.450 Degrees
func Degrees[T Float](x T) T { return each1(x, func(x float64) float64 { return x * 180 / math.Pi }) }

// Sin returns the sine of x.
//
//gpu:instruction GLSL.std.450 Sin
func Sin[T Float](x T) T { return each1(x, math.Sin) }

// Cos returns the cosine of x.
//
//gpu:instruction GLSL.std.450 Cos
func Cos[T Float](x T) T { return each1(x, math.Cos) }

// Tan returns the tangent of x.
//
//gpu:instruction GLSL.std.450 Tan
func Tan[T Float](x T) T { return each1(x, math.Tan) }

// Asin returns the arc sine of x.
//
//gpu:instruction GLSL.std.450 Asin
func Asin[T Float](x T) T { return each1(x, math.Asin) }

// Acos returns the arc cosine of x.
//
//gpu:instruction GLSL.std.450 Acos
func Acos[T Float](x T) T { return each1(x, math.Acos) }

// Atan returns the arc tangent of x.
//
//gpu:instruction GLSL.std.450 Atan
func Atan[T Float](x T) T { return each1(x, math.Atan) }

// Sinh returns the hyperbolic sine of x.
//
//gpu:instruction GLSL.std.450 Sinh
func Sinh[T Float](x T) T { return each1(x, math.Sinh) }

// Cosh returns the hyperbolic cosine of x.
//
//gpu:instruction GLSL.std.450 Cosh
func Cosh[T Float](x T) T { return each1(x, math.Cosh) }

// Tanh returns the hyperbolic tangent of x.
//
//gpu:instruction GLSL.std.450 Tanh
func Tanh[T Float](x T) T { return each1(x, math.Tanh) }

// Asinh returns the inverse hyperbolic sine of x.
//
//gpu:instruction GLSL.std.450 Asinh
func Asinh[T Float](x T) T { return each1(x, math.Asinh) }

// Acosh returns the inverse hyperbolic cosine of x.
//
//gpu:instruction GLSL.std.450 Acosh
func Acosh[T Float](x T) T { return each1(x, math.Acosh) }

// Atanh returns the inverse hyperbolic tangent of x.
//
//gpu:instruction GLSL.std.450 Atanh
func Atanh[T Float](x T) T { return each1(x, math.Atanh) }

// Atan2 returns the angle of the point (x, y), from -π to π.
//
//gpu:instruction GLSL.std.450 Atan2
func Atan2[T Float](y, x T) T { return each2(y, x, math.Atan2) }

// Pow returns x to the power y. On a device it is undefined for a negative x.
//
//gpu:instruction GLSL.std.450 Pow
func Pow[T Float](x, y T) T { return each2(x, y, math.Pow) }

// Exp returns e to the power x.
//
//gpu:instruction GLSL.std.450 Exp
func Exp[T Float](x T) T { return each1(x, math.Exp) }

// Exp2 returns 2 to the power x.
//
//gpu:instruction GLSL.std.450 Exp2
func Exp2[T Float](x T) T { return each1(x, math.Exp2) }

// Log returns the natural logarithm of x.
//
//gpu:instruction GLSL.std.450 Log
func Log[T Float](x T) T { return each1(x, math.Log) }

// Log2 returns the binary logarithm of x.
//
//gpu:instruction GLSL.std.450 Log2
func Log2[T Float](x T) T { return each1(x, math.Log2) }

// Sqrt returns the square root of x.
//
//gpu:instruction GLSL.std.450 Sqrt
func Sqrt[T Float](x T) T { return each1(x, math.Sqrt) }

// InverseSqrt returns 1 / Sqrt(x).
//
//gpu:instruction GLSL.std.450 InverseSqrt
func InverseSqrt[T Float](x T) T {
	return each1(x, func(x float64) float64 { return 1 / math.Sqrt(x) })
}

// Abs returns the absolute value of x.
//
//gpu:intrinsic math abs
func Abs[T Signed](x T) T { return eachNumber(x, x, x, magnitude, magnitude, magnitude) }

// Sign returns -1, 0 or 1 as x is negative, zero or positive.
//
//gpu:intrinsic math sign
func Sign[T Signed](x T) T { return eachNumber(x, x, x, sign, sign, sign) }

// Floor returns the greatest whole number that is at most x.
//
//gpu:instruction GLSL.std.450 Floor
func Floor[T Float](x T) T { return each1(x, math.Floor) }

// Ceil returns the least whole number that is at least x.
//
//gpu:instruction GLSL.std.450 Ceil
func Ceil[T Float](x T) T { return each1(x, math.Ceil) }

// Trunc returns x rounded towards zero.
//
//gpu:instruction GLSL.std.450 Trunc
func Trunc[T Float](x T) T { return each1(x, math.Trunc) }

// Round returns the nearest whole number, and of two the even one.
//
//gpu:instruction GLSL.std.450 RoundEven
func Round[T Float](x T) T { return each1(x, math.RoundToEven) }

// Fract returns x - Floor(x).
//
//gpu:instruction GLSL.std.450 Fract
func Fract[T Float](x T) T { return each1(x, func(x float64) float64 { return x - math.Floor(x) }) }

// Mod returns x - y*Floor(x/y), which has the sign of y.
//
//gpu:instruction OpFMod
func Mod[T Float](x, y T) T {
	return each2(x, y, func(x, y float64) float64 { return x - y*math.Floor(x/y) })
}

// Min returns the lesser of x and y. Unlike Go's min, it may return either if one is NaN.
//
//gpu:intrinsic math min
func Min[T Number](x, y T) T { return eachNumber(x, y, y, least, least, least) }

// Max returns the greater of x and y. Unlike Go's max, it may return either if one is NaN.
//
//gpu:intrinsic math max
func Max[T Number](x, y T) T { return eachNumber(x, y, y, greatest, greatest, greatest) }

// Clamp returns Min(Max(x, low), high).
//
//gpu:intrinsic math clamp
func Clamp[T Number](x, low, high T) T { return eachNumber(x, low, high, clamped, clamped, clamped) }

// Saturate clamps x to the range from 0 to 1.
func Saturate[T Float](x T) T { return Clamp(x, Splat[T](0), Splat[T](1)) }

// Mix returns x*(1-a) + y*a.
//
//gpu:intrinsic mix
func Mix[T Float](x, y T, a float32) T { return MixEach(x, y, Splat[T](a)) }

// MixEach is [Mix] with a weight for each component.
//
//gpu:intrinsic mix
func MixEach[T Float](x, y, a T) T {
	return each(x, y, a, func(x, y, a float64) float64 { return x*(1-a) + y*a })
}

// Step returns 0 where x < edge, and 1 elsewhere.
//
//gpu:instruction GLSL.std.450 Step
func Step[T Float](edge, x T) T {
	return each2(edge, x, func(edge, x float64) float64 {
		if x < edge {
			return 0
		}
		return 1
	})
}

// Smoothstep rises smoothly from 0, where x is at most low, to 1, where it is at least high.
//
//gpu:instruction GLSL.std.450 SmoothStep
func Smoothstep[T Float](low, high, x T) T {
	return each(low, high, x, func(low, high, x float64) float64 {
		t := min(max((x-low)/(high-low), 0), 1)
		return t * t * (3 - 2*t)
	})
}

// FMA returns x*y + z.
//
//gpu:instruction GLSL.std.450 Fma
func FMA[T Float](x, y, z T) T { return each(x, y, z, math.FMA) }

// IsNaN reports whether x is not a number.
//
//gpu:instruction OpIsNan
func IsNaN(x float32) bool { return math.IsNaN(float64(x)) }

// IsInf reports whether x is an infinity.
//
//gpu:instruction OpIsInf
func IsInf(x float32) bool { return math.IsInf(float64(x), 0) }

// Ldexp returns x times 2 to the power exp.
//
//gpu:instruction GLSL.std.450 Ldexp
func Ldexp(x float32, exp int32) float32 { return float32(math.Ldexp(float64(x), int(exp))) }

// Frexp splits x into a fraction, whose magnitude is from 0.5 up to 1, and a power of two.
//
//gpu:intrinsic frexp
func Frexp(x float32) (fraction float32, exp int32) {
	wide, e := math.Frexp(float64(x))
	return float32(wide), int32(e)
}

// Splat returns a vector with x in every component, as in Splat[Vec3](0.5).
//
//gpu:intrinsic splat
func Splat[T Float](x float32) T {
	var zero T
	return each1(zero, func(float64) float64 { return float64(x) })
}
