package gpu

import (
	"math"
	"unsafe"
)

// PackUnorm4x8 packs components from 0 to 1 into a byte each, with X lowest.
//
//gpu:instruction GLSL.std.450 PackUnorm4x8
func PackUnorm4x8(v Vec4) uint32 { return pack(v, 0, math.MaxUint8) }

// PackSnorm4x8 packs components from -1 to 1 into a byte each, with X lowest.
//
//gpu:instruction GLSL.std.450 PackSnorm4x8
func PackSnorm4x8(v Vec4) uint32 { return pack(v, -1, math.MaxInt8) }

// PackUnorm2x16 packs components from 0 to 1 into 16 bits each, with X lowest.
//
//gpu:instruction GLSL.std.450 PackUnorm2x16
func PackUnorm2x16(v Vec2) uint32 { return pack(v, 0, math.MaxUint16) }

// PackSnorm2x16 packs components from -1 to 1 into 16 bits each, with X lowest.
//
//gpu:instruction GLSL.std.450 PackSnorm2x16
func PackSnorm2x16(v Vec2) uint32 { return pack(v, -1, math.MaxInt16) }

// PackHalf2x16 packs components as 16-bit floating-point numbers, with X lowest.
//
//gpu:instruction GLSL.std.450 PackHalf2x16
func PackHalf2x16(v Vec2) uint32 { return toHalf(v.X) | toHalf(v.Y)<<16 }

// UnpackUnorm4x8 undoes [PackUnorm4x8].
//
//gpu:instruction GLSL.std.450 UnpackUnorm4x8
func UnpackUnorm4x8(p uint32) Vec4 { return unpack[Vec4, uint8](p, math.MaxUint8) }

// UnpackSnorm4x8 undoes [PackSnorm4x8].
//
//gpu:instruction GLSL.std.450 UnpackSnorm4x8
func UnpackSnorm4x8(p uint32) Vec4 { return unpack[Vec4, int8](p, math.MaxInt8) }

// UnpackUnorm2x16 undoes [PackUnorm2x16].
//
//gpu:instruction GLSL.std.450 UnpackUnorm2x16
func UnpackUnorm2x16(p uint32) Vec2 { return unpack[Vec2, uint16](p, math.MaxUint16) }

// UnpackSnorm2x16 undoes [PackSnorm2x16].
//
//gpu:instruction GLSL.std.450 UnpackSnorm2x16
func UnpackSnorm2x16(p uint32) Vec2 { return unpack[Vec2, int16](p, math.MaxInt16) }

// UnpackHalf2x16 undoes [PackHalf2x16].
//
//gpu:instruction GLSL.std.450 UnpackHalf2x16
func UnpackHalf2x16(p uint32) Vec2 { return Vec2{fromHalf(p & 0xffff), fromHalf(p >> 16)} }

// BitfieldExtract returns count bits of x from bit offset up, sign-extended if T is signed.
// They must lie within its low 32 bits.
//
//gpu:intrinsic extractBits
func BitfieldExtract[T Integer](x T, offset, count int32) T {
	if count == 0 {
		return 0
	}
	width := 8 * int32(unsafe.Sizeof(x))
	return x << (width - offset - count) >> (width - count)
}

// BitfieldInsert returns base with count bits, from bit offset up, replaced by the low bits of
// insert. They must lie within base.
//
//gpu:intrinsic insertBits
func BitfieldInsert[T Integer](base, insert T, offset, count int32) T {
	mask := (T(1)<<count - 1) << offset
	return base&^mask | insert<<offset&mask
}

func pack[T Float](v T, low, scale float32) (packed uint32) {
	parts := components[float32](&v)
	width := 32 / len(parts)
	for i, c := range parts {
		if !IsNaN(c) {
			packed |= uint32(int32(Round(Clamp(c, low, 1)*scale))) & (1<<width - 1) << (i * width)
		}
	}
	return packed
}

func unpack[T Float, Field int8 | uint8 | int16 | uint16](packed uint32, scale float32) (v T) {
	parts := components[float32](&v)
	for i := range parts {
		parts[i] = max(float32(Field(packed>>(i*32/len(parts))))/scale, -1)
	}
	return v
}

const (
	halfInfinity = 0x7c00
	halfNaN      = 0x7e00
	halfBiasGap  = (127 - 15) << 23 // between the exponents of the two formats
)

func toHalf(x float32) uint32 {
	sign, magnitude := math.Float32bits(x)>>16&0x8000, Abs(x)
	switch {
	case IsNaN(x):
		return sign | halfNaN
	case magnitude >= 65520:
		return sign | halfInfinity
	case magnitude < 0x1p-14:
		return sign | uint32(Round(magnitude*0x1p24))
	}
	rebiased := math.Float32bits(magnitude) - halfBiasGap
	return sign | (rebiased+0xfff+rebiased>>13&1)>>13
}

func fromHalf(half uint32) float32 {
	magnitude := half & 0x7fff
	bits := magnitude<<13 + halfBiasGap
	if magnitude >= halfInfinity {
		bits += halfBiasGap
	} else if magnitude < 0x400 {
		bits = math.Float32bits(float32(magnitude) * 0x1p-24)
	}
	return math.Float32frombits(bits | half&0x8000<<16)
}
