package builtin

import (
	"math"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// bitsOf makes a value of a named type from the bits of its components.
func bitsOf(typ string, bits ...uint64) eval.Value {
	return eval.Value{Type: typeNamed(typ).Eval(), Bits: bits}
}

func floatsOf(typ string, numbers ...float64) eval.Value {
	v := bitsOf(typ)
	for _, n := range numbers {
		v.Bits = append(v.Bits, v.Scalar.FromFloat(n))
	}
	return v
}

func overloadFor(t *testing.T, name string, args []eval.Value) *Overload {
	t.Helper()
	for _, o := range Lookup(name).Overloads() {
		if slices.EqualFunc(o.Params, args, func(p Param, arg eval.Value) bool { return p.Type.Eval() == arg.Type }) {
			return o
		}
	}
	t.Fatalf("no overload of %s takes %v", name, args)
	return nil
}

func TestFoldingGivesKnownResults(t *testing.T) {
	const none16, none64 = math.MaxUint16, math.MaxUint64
	var folder Folder
	want := func(result eval.Value, name string, args ...eval.Value) {
		t.Helper()
		o := *overloadFor(t, name, args)
		o.Foldable = true // so that the bodies of other functions can be tried too
		got := make([]uint64, o.Result.Eval().Len())
		if !folder.Fold(&o, got, args) || !slices.Equal(got, result.Bits) || o.Result.Eval() != result.Type {
			t.Errorf("%s(%x) = %x, want %x", name, args, got, result.Bits)
		}
	}
	want(floatsOf("vec2", 1, 2), "max", floatsOf("vec2", -1, 2), floatsOf("float", 1))
	want(bitsOf("uint", 1), "min", bitsOf("uint", math.MaxUint32), bitsOf("uint", 1))
	want(bitsOf("int", math.MaxUint32), "min", bitsOf("int", math.MaxUint32), bitsOf("int", 1))
	want(floatsOf("vec2", 2, 1), "mod", floatsOf("vec2", -1, 4), floatsOf("float", 3))
	want(floatsOf("vec2", 1, 4), "mix", floatsOf("vec2", 1, 2), floatsOf("vec2", 3, 4), bitsOf("bvec2", 0, 1))
	want(floatsOf("vec2", 0, 1), "step", floatsOf("float", 2), floatsOf("vec2", 1, 2))
	want(floatsOf("double", 6), "dot", floatsOf("double", 2), floatsOf("double", 3))
	want(floatsOf("mat2", 5, 12, 21, 32), "matrixCompMult", floatsOf("mat2", 1, 2, 3, 4), floatsOf("mat2", 5, 6, 7, 8))
	want(floatsOf("mat3x2", 3, 6, 4, 8, 5, 10), "outerProduct", floatsOf("vec2", 1, 2), floatsOf("vec3", 3, 4, 5))
	want(bitsOf("bvec2", 1, 0), "notEqual", floatsOf("vec2", math.NaN(), 1), floatsOf("vec2", math.NaN(), 1))

	want(bitsOf("uint", 0xffff8000), "packUnorm4x8", floatsOf("vec4", -1, 0.5, 1, math.Inf(1)))
	want(bitsOf("uint", 0x7f40c081), "packSnorm4x8", floatsOf("vec4", -2, -0.5, 0.5, 1))
	want(bitsOf("uint", 0x7c003c02), "packHalf2x16", bitsOf("vec2", 0x3f803000, 0x477ff000))
	want(bitsOf("vec2", 0xbf800000, 0x3f000100), "unpackSnorm2x16", bitsOf("uint", 0x40008000))
	want(bitsOf("u8vec4", 4, 3, 2, 1), "unpack8", bitsOf("uint", 0x01020304))

	want(bitsOf("i16vec4", none16, none16, 14, 0), "findMSB", bitsOf("i16vec4", 0, none16, 0x8000, 1))
	want(bitsOf("i64vec4", none64, 62, 32, 31), "findMSB", bitsOf("i64vec4", none64, 1<<63, 1<<32|5, 1<<31))
	want(bitsOf("i64vec2", 63, none64), "findMSB", bitsOf("u64vec2", 1<<63, 0))
	want(bitsOf("i64vec3", none64, 40, 3), "findLSB", bitsOf("u64vec3", 0, 1<<40, 1<<40|8))
	want(bitsOf("i64vec2", 64, 2), "bitCount", bitsOf("u64vec2", none64, 1<<40|1))
	want(bitsOf("int8_t", 8), "bitCount", bitsOf("int8_t", 0xff))
	want(bitsOf("int16_t", 0x8001), "bitfieldReverse", bitsOf("int16_t", 0x8001))
	want(bitsOf("int8_t", 0xfe), "bitfieldExtract", bitsOf("int8_t", 0x60), bitsOf("int8_t", 4), bitsOf("int8_t", 3))
	want(bitsOf("uint8_t", 0xc7), "bitfieldInsert", bitsOf("uint8_t", 0xff), bitsOf("uint8_t", 0), bitsOf("int8_t", 3), bitsOf("int8_t", 3))
	want(bitsOf("int", math.MaxUint32-252), "dotEXT", bitsOf("u8vec2", 255, 1), bitsOf("i8vec2", 0xff, 2))
}

func TestEveryFoldableOverloadFolds(t *testing.T) {
	var folder Folder
	ones := slices.Repeat([]uint64{1}, 16)
	for o := range allOverloads {
		if !o.Foldable {
			continue
		}
		var args []eval.Value
		for _, p := range o.Params {
			args = append(args, eval.Value{Type: p.Type.Eval(), Bits: ones[:p.Type.Eval().Len()]})
		}
		if o.Result == types.Void || !folder.Fold(o, make([]uint64, o.Result.Eval().Len()), args) {
			t.Errorf("%s does not fold", describe(o))
		}
	}
}

func TestLongVectorsFoldAsLanewiseOverloads(t *testing.T) {
	long := func(bits ...uint64) eval.Value {
		return eval.Value{Type: eval.Type{Scalar: eval.Int32, Rows: uint8(len(bits)), Cols: 1}, Bits: bits}
	}
	o, got := overloadFor(t, "max", []eval.Value{bitsOf("ivec4"), bitsOf("int")}), make([]uint64, 5)
	if !new(Folder).Fold(o, got, []eval.Value{long(1, 2, 3, 4, 5), bitsOf("int", 3)}) || !slices.Equal(got, []uint64{3, 3, 3, 4, 5}) {
		t.Errorf("got %v", got)
	}
}
