package gpu_test

import (
	"math"
	"testing"

	"github.com/goshade/goshade/gpu"
)

func TestAnglesAndExponentials(t *testing.T) {
	const pi, ln2 = math.Pi, math.Ln2
	check(t, []row{
		{"Radians", gpu.Radians(gpu.V2(180, -45)), gpu.V2(pi, -pi/4)},
		{"Degrees", gpu.Degrees(gpu.V2(pi, -pi/4)), gpu.V2(180, -45)},
		{"Sin", gpu.Sin(gpu.V2(pi/6, -pi/2)), gpu.V2(0.5, -1)},
		{"Cos", gpu.Cos(gpu.V2(pi/3, pi)), gpu.V2(0.5, -1)},
		{"Tan", gpu.Tan(gpu.V2(pi/4, -pi/8)), gpu.V2(1, 1-math.Sqrt2)},
		{"Asin", gpu.Asin(gpu.V2(0.5, -1)), gpu.V2(pi/6, -pi/2)},
		{"Acos", gpu.Acos(gpu.V2(0.5, -1)), gpu.V2(pi/3, pi)},
		{"Atan", gpu.Atan(gpu.V2(1, -inf)), gpu.V2(pi/4, -pi/2)},
		{"Atan2", gpu.Atan2(gpu.V4(1, 1, -1, 0), gpu.V4(0, -1, -1, 2)), gpu.V4(pi/2, 3*pi/4, -3*pi/4, 0)},

		// At ln 2, e^x is 2 and e^-x is 1/2.
		{"Sinh", gpu.Sinh(gpu.V2(ln2, -ln2)), gpu.V2(0.75, -0.75)},
		{"Cosh", gpu.Cosh(gpu.V2(ln2, -ln2)), gpu.V2(1.25, 1.25)},
		{"Tanh", gpu.Tanh(gpu.V2(ln2, -1000)), gpu.V2(0.6, -1)},
		{"Asinh", gpu.Asinh(gpu.V2(0.75, -0.75)), gpu.V2(ln2, -ln2)},
		{"Acosh", gpu.Acosh(gpu.V2(1.25, 1)), gpu.V2(ln2, 0)},
		{"Atanh", gpu.Atanh(gpu.V2(0.6, -0.6)), gpu.V2(ln2, -ln2)},

		{"Pow", gpu.Pow(gpu.V3(2, 9, 0), gpu.V3(-3, 0.5, 2)), gpu.V3(0.125, 3, 0)},
		{"Exp", gpu.Exp(gpu.V2(1, -ln2)), gpu.V2(math.E, 0.5)},
		{"Exp2", gpu.Exp2(gpu.V2(0.5, -2)), gpu.V2(math.Sqrt2, 0.25)},
		{"Log", gpu.Log(gpu.V2(math.E, 0.5)), gpu.V2(1, -ln2)},
		{"Log2", gpu.Log2(gpu.V2(math.Sqrt2, 0.25)), gpu.V2(0.5, -2)},
		{"Sqrt", gpu.Sqrt(gpu.V2(2, 0.25)), gpu.V2(math.Sqrt2, 0.5)},
		{"InverseSqrt", gpu.InverseSqrt(gpu.V2(16, 0.25)), gpu.V2(0.25, 2)},
	})
}

func TestCommonFunctions(t *testing.T) {
	halves := gpu.V4(-2.5, -0.75, 1.5, 2.5)
	fraction, exp := gpu.Frexp(-12)
	zeroFraction, zeroExp := gpu.Frexp(0)
	check(t, []row{
		{"Abs", gpu.Abs(halves), gpu.V4(2.5, 0.75, 1.5, 2.5)},
		{"Abs wraps", gpu.Abs(gpu.IV3(-7, -math.MaxInt32, math.MinInt32)), gpu.IV3(7, math.MaxInt32, math.MinInt32)},
		{"Sign", gpu.Sign(gpu.V3(-0.25, 0, inf)), gpu.V3(-1, 0, 1)},
		{"Sign of integers", gpu.Sign(gpu.IV3(math.MinInt32, 0, 9)), gpu.IV3(-1, 0, 1)},
		{"Floor", gpu.Floor(halves), gpu.V4(-3, -1, 1, 2)},
		{"Ceil", gpu.Ceil(halves), gpu.V4(-2, 0, 2, 3)},
		{"Trunc", gpu.Trunc(halves), gpu.V4(-2, 0, 1, 2)},
		{"Round", gpu.Round(halves), gpu.V4(-2, -1, 2, 2)},
		{"Fract", gpu.Fract(halves), gpu.V4(0.5, 0.25, 0.5, 0.5)},
		{"Mod", gpu.Mod(gpu.V4(7, -7, 7, -7), gpu.V4(3, 3, -3, -3)), gpu.V4(1, 2, -2, -1)},
		{"Min", gpu.Min(halves, gpu.Splat[gpu.Vec4](-1)), gpu.V4(-2.5, -1, -1, -1)},
		{"Min of integers", gpu.Min(gpu.IV2(-1, math.MaxInt32), gpu.IV2(1, math.MaxInt32-1)), gpu.IV2(-1, math.MaxInt32-1)},
		{"Max", gpu.Max(halves, gpu.Splat[gpu.Vec4](2)), gpu.V4(2, 2, 2, 2.5)},
		{"Max of unsigned", gpu.Max(gpu.UV2(math.MaxUint32, 1), gpu.UV2(1, 2)), gpu.UV2(math.MaxUint32, 2)},
		{"Clamp", gpu.Clamp(gpu.IV3(-5, 2, 9), gpu.IV3(-1, 0, 1), gpu.IV3(3, 4, 5)), gpu.IV3(-1, 2, 5)},
		{"Saturate", gpu.Saturate(gpu.V3(-1, 0.25, inf)), gpu.V3(0, 0.25, 1)},
		{"Mix", gpu.Mix(gpu.V2(0, 8), gpu.V2(4, 0), 0.25), gpu.V2(1, 6)},
		{"MixEach", gpu.MixEach(gpu.V2(0, 8), gpu.V2(4, 0), gpu.V2(2, -1)), gpu.V2(8, 16)},
		{"Step", gpu.Step(gpu.V3(1, 1, 1), gpu.V3(0.5, 1, 2)), gpu.V3(0, 1, 1)},
		{"Smoothstep", gpu.Smoothstep(gpu.Splat[gpu.Vec4](2), gpu.Splat[gpu.Vec4](6), gpu.V4(1, 3, 4, 7)), gpu.V4(0, 5.0/32, 0.5, 1)},
		{"FMA", gpu.FMA(gpu.V2(2, 4097), gpu.V2(3, 4097), gpu.V2(4, -4096*4098)), gpu.V2(10, 1)},
		{"IsNaN", [...]bool{gpu.IsNaN(nan), gpu.IsNaN(inf)}, [...]bool{true, false}},
		{"IsInf", [...]bool{gpu.IsInf(inf), gpu.IsInf(-inf), gpu.IsInf(nan), gpu.IsInf(math.MaxFloat32)}, [...]bool{true, true, false, false}},
		{"Ldexp", gpu.V2(gpu.Ldexp(-3, -2), gpu.Ldexp(0.5, 128)), gpu.V2(-0.75, 0x1p127)},
		{"Frexp", gpu.V2(fraction, float32(exp)), gpu.V2(-0.75, 4)},
		{"Frexp of zero", gpu.V2(zeroFraction, float32(zeroExp)), gpu.Vec2{}},
	})
}
