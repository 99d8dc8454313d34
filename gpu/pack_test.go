package gpu_test

import (
	"math"
	"slices"
	"testing"

	"github.com/goshade/goshade/gpu"
)

var float = math.Float32frombits

func TestPackingClampsAndRoundsToEven(t *testing.T) {
	check(t, []row{
		{"PackUnorm4x8", gpu.PackUnorm4x8(gpu.V4(-1, 0.5, 1, inf)), uint32(0xffff8000)},
		{"PackUnorm4x8 of a tie and NaN", gpu.PackUnorm4x8(gpu.V4(float(0x3b008081), nan, 0, 0)), 0},
		{"PackSnorm4x8", gpu.PackSnorm4x8(gpu.V4(-2, -0.5, 0.5, 1)), 0x7f40c081},
		{"PackSnorm4x8 of a tie and NaN", gpu.PackSnorm4x8(gpu.V4(float(0x3d112245), nan, 0, 0)), 4},
		{"PackUnorm2x16", gpu.PackUnorm2x16(gpu.V2(0.25, 0.5)), uint32(0x80004000)},
		{"PackSnorm2x16", gpu.PackSnorm2x16(gpu.V2(-1, 0.5)), 0x40008001},
		{"PackSnorm2x16 of -0", gpu.PackSnorm2x16(gpu.V2(-0.5, float(1<<31))), 0xc000},
		{"PackHalf2x16 of NaNs", gpu.PackHalf2x16(gpu.V2(float(0xff800001), float(0x7f800001))), 0x7e00fe00},
	})
}

func TestUnpackingIsExact(t *testing.T) {
	for _, r := range []row{
		{"UnpackUnorm4x8", gpu.UnpackUnorm4x8(0x00ff8003), gpu.V4(float(0x3c40c0c1), float(0x3f008081), 1, 0)},
		{"UnpackSnorm4x8", gpu.UnpackSnorm4x8(0x7fff8180), gpu.V4(-1, -1, float(0xbc010204), 1)},
		{"UnpackUnorm2x16", gpu.UnpackUnorm2x16(0x80000001), gpu.V2(float(0x37800080), float(0x3f000080))},
		{"UnpackSnorm2x16", gpu.UnpackSnorm2x16(0x40008000), gpu.V2(-1, float(0x3f000100))},
		{"UnpackHalf2x16, small", gpu.UnpackHalf2x16(0x04000001), gpu.V2(0x1p-24, 0x1p-14)},
		{"UnpackHalf2x16, large", gpu.UnpackHalf2x16(0xfc007bff), gpu.V2(65504, -inf)},
	} {
		if r.got != r.want {
			t.Errorf("%s: got %v, want %v", r.name, r.got, r.want)
		}
	}
}

func TestBitfields(t *testing.T) {
	check(t, []row{
		{"extract", gpu.BitfieldExtract[uint32](0x12a4, 4, 4), 0xa},
		{"extract with a sign", gpu.BitfieldExtract[int32](0x12a4, 4, 4), -6},
		{"extract none", gpu.BitfieldExtract[int32](-1, 32, 0), 0},
		{"extract all", gpu.BitfieldExtract[int32](-5, 0, 32), -5},
		{"insert", gpu.BitfieldInsert[uint32](0x1234, 0xfab, 4, 8), 0x1ab4},
		{"insert a sign", gpu.BitfieldInsert[int32](1, 1, 31, 1), math.MinInt32 + 1},
		{"insert none", gpu.BitfieldInsert[int32](7, -1, 32, 0), 7},
		{"insert all", gpu.BitfieldInsert[int32](7, -8, 0, 32), -8},
	})
}

func TestHalfPrecisionRoundsToEvenAndSurvivesARoundTrip(t *testing.T) {
	var got []uint32
	for _, x := range []float32{1 + 0x1p-11, 1 + 0x3p-11, 65519, 65520, -0x1p-24, 0x1p-25, nan} {
		got = append(got, gpu.PackHalf2x16(gpu.Vec2{X: x}))
	}
	if want := []uint32{0x3c00, 0x3c02, 0x7bff, 0x7c00, 0x8001, 0, 0x7e00}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	for half := range uint32(1 << 16) {
		if v := gpu.UnpackHalf2x16(half << 16); !gpu.IsNaN(v.Y) && gpu.PackHalf2x16(v) != half<<16 {
			t.Fatalf("%#x comes back as %#x", half, gpu.PackHalf2x16(v)>>16)
		}
	}
}
