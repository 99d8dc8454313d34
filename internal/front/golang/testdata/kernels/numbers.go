package kernels

import (
	"math"
	"math/bits"

	"github.com/goshade/goshade/gpu"
)

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

var (
	counts   = [...]uint32{0, 7, 8, 16, 31, 32, 63, 64, 1 << 31}
	patterns = [...]uint64{0, 1, 0x80, 0xfedc_ba98_0000_0000, 0x0123_4567_89ab_cdef, math.MaxUint64}
	reals    = [...]float64{-2.5, -0.4, 0.5, 3.5, 6.25}
)

func edges[T integer](io *IO, least T) {
	one := T(io.In[1])
	all := [...]T{least, least - one, -one, one * 7, -one * 7}
	values := all[:io.In[len(all)]] // a driver would take long to unroll the loops
	var sum uint64
	for _, a := range values {
		for _, b := range values {
			for _, r := range [...]T{a + b, a - b, a * b, a / b * one, a % b, a &^ b, min(a, b), max(a, b, 3), ^a, -a} {
				sum = sum*31 + uint64(r)
			}
		}
		for _, n := range counts[:io.In[len(counts)]] {
			sum = sum*31 + uint64(a<<n) + uint64(a>>n) + uint64(a>>(uint64(n)<<32)) + uint64(a<<uint8(n))
		}
		sum += uint64(a>>5) + uint64(a/3) + uint64(a%3) + uint64(int8(a)) + uint64(uint16(a)) + uint64(int32(a))
	}
	io.put(uint32(sum), uint32(sum>>32))
}

//gpu:compute size=1
func Integers(c gpu.Compute, io *IO) {
	edges[int8](io, math.MinInt8)
	edges[int16](io, math.MinInt16)
	edges[int32](io, math.MinInt32)
	edges[int64](io, math.MinInt64)
	edges[uint8](io, 0x80)
	edges[uint16](io, 0x8000)
	edges[uint32](io, 1<<31)
	edges[uint64](io, 1<<63)
	least, n := int32(io.In[1]<<31), int(io.In[40])
	io.put(uint32(least/-1), uint32(least%-1), uint32(least>>40), io.In[9]<<32, 1<<n, uint32(int32(-8)>>n))
}

//gpu:compute size=1
func Floats(c gpu.Compute, io *IO) {
	zero := float32(io.In[0])
	nan, negativeZero := math.Float32frombits(0x7fc00000+io.In[0]), math.Float32frombits(1<<31+io.In[0])
	io.putBools(nan == nan, nan != nan, nan < 1, !(nan >= 1), gpu.IsNaN(min(nan, 1)), gpu.IsNaN(max(1, nan)), zero == negativeZero)
	io.put(math.Float32bits(min(zero, negativeZero)), math.Float32bits(max(zero+2, 5, 3)))
	x := zero + 2.75
	x++
	io.put(uint32(x), uint32(int32(-x)), uint32(uint8(x)), uint32(int64(float64(x)*1e10)>>20))
	io.putFloats(float32(int8(io.In[1]+250)), float32(uint64(io.In[3])), float32(x*x)+1, float32(min(float64(x), 2)))
}

//gpu:compute size=1
func Bits(c gpu.Compute, io *IO) {
	for _, wide := range patterns[:io.In[len(patterns)]] {
		x := uint32(wide)
		var sum uint64
		for _, n := range [...]int{
			bits.Len8(uint8(x)), bits.Len16(uint16(x)), bits.Len32(x), bits.Len64(wide),
			bits.LeadingZeros8(uint8(x)), bits.LeadingZeros16(uint16(x)), bits.LeadingZeros32(x), bits.LeadingZeros64(wide),
			bits.TrailingZeros8(uint8(x)), bits.TrailingZeros16(uint16(x)), bits.TrailingZeros32(x), bits.TrailingZeros64(wide),
			bits.OnesCount8(uint8(x)), bits.OnesCount16(uint16(x)), bits.OnesCount(uint(x)), bits.OnesCount64(wide),
		} {
			sum = sum*67 + uint64(n)
		}
		io.put(uint32(sum), uint32(sum>>32), bits.Reverse32(x), bits.ReverseBytes32(x), bits.RotateLeft32(x, -7), bits.RotateLeft32(x, 32))
		io.put(uint32(bits.Reverse8(uint8(x))), uint32(bits.Reverse16(uint16(x))), uint32(bits.RotateLeft8(uint8(x), 11)))
		io.put(uint32(bits.Reverse64(wide)>>9), uint32(bits.ReverseBytes64(wide)>>9), uint32(bits.RotateLeft64(wide, 45)))
		io.put(bits.Mul32(x, 0x9e3779b9))
		io.put(bits.Add32(x, ^x, 1))
		io.put(bits.Sub32(x, 1, 1))
		io.put(bits.Div32(5, x, 77))
		hi, lo := bits.Mul64(wide, ^wide|0xff)
		io.put(uint32(hi), uint32(hi>>32), uint32(lo>>16))
	}
}

//gpu:compute size=1
func Math(c gpu.Compute, io *IO) {
	for _, x := range reals[:io.In[len(reals)]] {
		whole, fraction := math.Modf(x)
		for _, r := range [...]float64{
			math.Abs(x), math.Floor(x), math.Ceil(x), math.Trunc(x), math.Round(x), math.RoundToEven(x), math.Sqrt(x * x),
			math.Min(x, 1), math.Max(x, 1), math.Dim(x, 1), math.Copysign(3, x), math.FMA(x, 2, math.Pi), whole, fraction,
		} {
			io.putFloats(float32(r))
		}
		io.putBools(math.Signbit(x), math.IsInf(math.Inf(int(x)), 1), math.IsInf(x, 0), math.IsNaN(x))
		io.put(uint32(math.Float64bits(x) >> 40))
	}
}

//gpu:compute size=1
func Vectors(c gpu.Compute, io *IO) {
	one := float32(io.In[1])
	v, w := gpu.V4(one, 2, 3, 4), gpu.Vec4{X: -0.5, Z: 0.25, W: one}
	io.putVec(v.Add(w).Mul(v).Sub(w.Neg()).Div(v).Scale(2).WZYX())
	io.putVec(gpu.Cross(v.XYZ(), w.ZXY()).Extend(gpu.Dot(v, w)))
	m := gpu.Mat4{v, w, {Z: 2}, {X: 1, W: 3}}
	m[io.In[2]].Y = 5
	io.putVec(m.Mul(gpu.Transpose(m)).Add(gpu.Identity4()).Sub(m.Scale(2)).MulVec(w))
	io.putVec(gpu.Inverse(m)[io.In[1]])
	io.putFloats(gpu.Determinant(m), gpu.Determinant(m.Mat3()), gpu.Inverse(gpu.Mat2{v.XY(), w.ZW()})[0].Y)
	i := v.XYZ().Neg().Int().Mul(gpu.IV3(7, 5, -3)).Div(gpu.IV3(2, -1, 4)).Rem(gpu.IV3(2, 7, 5)).Shl(2).Xor(gpu.IV3(1, 1, 1))
	u := i.Uint().Shr(28).Or(c.Groups)
	io.put(uint32(i.X), uint32(i.YZ().Y), u.X, u.Y, uint32(gpu.Abs(i).X), gpu.Clamp(u, c.Groups, gpu.UV3(9, 9, 9)).Z)
	io.putBools(v == w, v != v.XY().Extend(3).Extend(4), m == m)
}

//gpu:instruction OpBitCount
func population(x uint32) uint32 { return uint32(bits.OnesCount32(x)) }

//gpu:instruction GLSL.std.450 UClamp x 2 high
func limit(high, x uint32) uint32 { return min(max(x, 2), high) }

//gpu:compute size=1
func Functions(c gpu.Compute, io *IO) {
	x := float32(io.In[3]) / 10
	v, n := gpu.V4(x, -x, 2.5, -1.25), gpu.Normalize(gpu.V4(1, 2, x, 0))
	io.putFloats(gpu.Radians(x*100), gpu.Sin(x), gpu.Cos(x), gpu.Tan(x), gpu.Sinh(x), gpu.Cosh(x), gpu.Tanh(x), gpu.Pow(x, 1.5))
	io.putFloats(gpu.Asin(x)/10, gpu.Acos(x)/10, gpu.Atan(x)/10, gpu.Atan2(x, -1)/10, gpu.Asinh(x), gpu.Acosh(x+1), gpu.Atanh(x), gpu.Degrees(x))
	io.putFloats(gpu.Exp(x), gpu.Exp2(x), gpu.Log(x), gpu.Log2(x), gpu.Sqrt(x), gpu.InverseSqrt(x), gpu.Length(v), gpu.Distance(v, n), gpu.Dot(x, x))
	for _, r := range [...]gpu.Vec4{
		gpu.Abs(v), gpu.Sign(v), gpu.Floor(v), gpu.Ceil(v), gpu.Trunc(v), gpu.Round(v), gpu.Fract(v), gpu.Mod(v, gpu.Splat[gpu.Vec4](2)),
		gpu.Min(v, n), gpu.Max(v, n), gpu.Saturate(v), gpu.Mix(v, n, x), gpu.MixEach(v, n, n), gpu.Step(n, v), gpu.FMA(v, n, v),
		gpu.Smoothstep(gpu.Vec4{}, gpu.Splat[gpu.Vec4](3), v), gpu.Reflect(v, n), gpu.Refract(gpu.Normalize(v), n, 0.7), gpu.FaceForward(n, v, n),
		gpu.UnpackUnorm4x8(gpu.PackUnorm4x8(n)), gpu.UnpackSnorm4x8(gpu.PackSnorm4x8(v)),
	} {
		io.putVec(r)
	}
	fraction, exponent := gpu.Frexp(x)
	io.putFloats(fraction, gpu.Ldexp(x, exponent), gpu.UnpackHalf2x16(gpu.PackHalf2x16(v.ZW())).Y)
	io.putFloats(gpu.UnpackUnorm2x16(gpu.PackUnorm2x16(v.XY())).X, gpu.UnpackSnorm2x16(gpu.PackSnorm2x16(v.XY())).Y)
	io.put(uint32(gpu.BitfieldExtract(int32(io.In[60]), 2, 3)), gpu.BitfieldInsert(io.In[63], 0x1e5, 4, 8), population(io.In[7]), limit(9, io.In[1]))
}

//gpu:compute size=1
func Atomics(c gpu.Compute, io *IO) {
	p := &io.Out[len(io.Out)-1]
	io.put(gpu.AtomicAdd(p, 12), gpu.AtomicMin(p, 9), gpu.AtomicMax(p, 14), gpu.AtomicAnd(p, 7), gpu.AtomicOr(p, 17), gpu.AtomicXor(p, 5))
	io.put(gpu.AtomicExchange(p, 3), gpu.AtomicCompareExchange(p, 2, 8), gpu.AtomicCompareExchange(p, 3, 6), gpu.AtomicLoad(p))
}
