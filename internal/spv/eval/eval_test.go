package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func vec(s Scalar, bits ...uint64) Value { return Value{Type{s, uint8(len(bits)), 1}, bits} }

func ints(s Scalar, numbers ...int64) Value {
	var bits []uint64
	for _, n := range numbers {
		bits = append(bits, uint64(n)&s.Mask())
	}
	return vec(s, bits...)
}

func floats(numbers ...float64) Value {
	var bits []uint64
	for _, n := range numbers {
		bits = append(bits, Float32.FromFloat(n))
	}
	return vec(Float32, bits...)
}

func matrix(rows uint8, numbers ...float64) Value {
	return Value{Type{Float32, rows, uint8(len(numbers)) / rows}, floats(numbers...).Bits}
}

func op(op grammar.Op) Instruction     { return Instruction{Op: op} }
func ext(op grammar.ExtOp) Instruction { return Instruction{grammar.OpExtInst, op} }

type example struct {
	in   Instruction
	want Value
	args []Value
}

func examples() []example {
	is := func(want Value, in Instruction, args ...Value) example { return example{in, want, args} }
	u := func(bits ...uint64) Value { return vec(Uint32, bits...) }
	i := func(numbers ...int64) Value { return ints(Int32, numbers...) }
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	return []example{
		is(i(-3, math.MinInt32, -1), op(grammar.OpSDiv), i(-7, math.MinInt32, 5), i(2, -1, 0)),
		is(i(-1, 1), op(grammar.OpSRem), i(-7, 7), i(3, -3)),
		is(i(2, -2, 0), op(grammar.OpSMod), i(-7, 7, 6), i(3, -3, -3)),
		is(ints(Int8, -64), op(grammar.OpShiftRightArithmetic), ints(Int8, -128), u(9)),
		is(i(-1, 0, -5), op(grammar.OpBitFieldSExtract), i(0xf0, 0xf0, -5), u(4, 4, 0), u(4, 0, 32)),
		is(u(0xffff0aff), op(grammar.OpBitFieldInsert), u(0xffff00ff), u(0x1a), u(8), u(4)),
		is(u(7), op(grammar.OpBitFieldInsert), u(9), u(7), u(0), u(32)),
		is(i(-1, 30, -1, 2), ext(grammar.GLSLFindSMsb), i(-1, math.MinInt32, 0, 5)),
		is(u(0, 1), op(grammar.OpIAddCarry), u(0xffffffff), u(1)),
		is(u(0xffffffff, 1), op(grammar.OpISubBorrow), u(0), u(1)),
		is(i(-6, -1), op(grammar.OpSMulExtended), i(-2), i(3)),
		is(vec(Uint64, 0, 2), op(grammar.OpUMulExtended), vec(Uint64, 1<<63), vec(Uint64, 4)),
		is(i(math.MaxInt32, math.MinInt32, 0, -2), op(grammar.OpConvertFToS), floats(3e9, -inf, nan, -2.9)),
		is(u(0, 0xffffffff), op(grammar.OpConvertFToU), floats(-1, 5e9)),
		is(vec(Float32, 0x5e800001), op(grammar.OpConvertUToF), vec(Uint64, 1<<62+1<<38+1)),
		is(floats(minusZero, inf, 1), op(grammar.OpQuantizeToF16), floats(-1e-6, 1e6, 1.0001)),
		is(vec(Uint16, 1, 2, 3, 4), op(grammar.OpBitcast), u(0x20001, 0x40003)),
		is(vec(Uint64, 2<<32|1), op(grammar.OpBitcast), u(1, 2)),
		is(floats(2, -2), op(grammar.OpFMod), floats(-7, 7), floats(3, -3)),
		is(floats(1<<24), op(grammar.OpDot), floats(1<<24, 1, 1), floats(1, 1, 1)),
		is(floats(1, 4), op(grammar.OpSelect), vec(Bool, 1, 0), floats(1, 2), floats(3, 4)),
		is(vec(Bool, 1), op(grammar.OpAny), vec(Bool, 0, 1)),
		is(floats(1, 9), op(grammar.OpVectorInsertDynamic), floats(1, 2), floats(9), u(1)),
		is(floats(22, 28), op(grammar.OpMatrixTimesVector), matrix(2, 1, 2, 3, 4, 5, 6), floats(1, 2, 3)),
		is(floats(5, 11, 17), op(grammar.OpVectorTimesMatrix), floats(1, 2), matrix(2, 1, 2, 3, 4, 5, 6)),
		is(matrix(3, 1, 3, 5, 2, 4, 6), op(grammar.OpTranspose), matrix(2, 1, 2, 3, 4, 5, 6)),
		is(matrix(2, 3, 6, 4, 8, 5, 10), op(grammar.OpOuterProduct), floats(1, 2), floats(3, 4, 5)),
		is(matrix(2, -2, 1, 1.5, -0.5), ext(grammar.GLSLMatrixInverse), matrix(2, 1, 2, 3, 4)),
		is(floats(30), ext(grammar.GLSLDeterminant), matrix(4, 1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)),
		is(i(-255+2), op(grammar.OpSUDot), u(0x01ff), u(0x02ff)),
		is(i(math.MaxInt32), op(grammar.OpSDotAccSat), ints(Int8, -3, 4), ints(Int8, -3, 4), i(math.MaxInt32-1)),
		is(i(-1), op(grammar.OpIAverageINTEL), i(-1), i(0)),
		is(i(0), op(grammar.OpIAverageRoundedINTEL), i(-1), i(0)),
		is(u(0xffffffff), op(grammar.OpAbsISubINTEL), i(math.MinInt32), i(math.MaxInt32)),
		is(floats(2, 4), ext(grammar.GLSLRound), floats(2.5, 3.5)),
		is(floats(1, 1), ext(grammar.GLSLNMin), floats(nan, 1), floats(1, nan)),
		is(floats(-0.5, -2), ext(grammar.GLSLModfStruct), floats(-2.5)),
		is(u(0x3f000000, 0xffffffff), ext(grammar.GLSLFrexpStruct), floats(0.25)),
		is(floats(0x1p127, 0.75), ext(grammar.GLSLLdexp), floats(0.5, 3), i(128, -2)),
		is(floats(0.15625), ext(grammar.GLSLSmoothStep), floats(0), floats(4), floats(1)),
		is(floats(5), ext(grammar.GLSLDistance), floats(4, 5), floats(1, 1)),
		is(floats(0.6, 0.8), ext(grammar.GLSLNormalize), floats(3, 4)),
		is(floats(-3, 6, -3), ext(grammar.GLSLCross), floats(1, 2, 3), floats(4, 5, 6)),
		is(floats(1, 1), ext(grammar.GLSLReflect), floats(1, -1), floats(0, 1)),
		is(floats(0, 0), ext(grammar.GLSLRefract), floats(1, 0), floats(0, 1), floats(2)),
		is(u(0xffff8000), ext(grammar.GLSLPackUnorm4x8), floats(-1, 0.5, 1, inf)),
		is(u(0), ext(grammar.GLSLPackUnorm4x8), vec(Float32, 0x3b008081, 0, 0, 0)),
		is(u(0x7f40c081), ext(grammar.GLSLPackSnorm4x8), floats(-2, -0.5, 0.5, 1)),
		is(u(0xc000), ext(grammar.GLSLPackSnorm2x16), floats(-0.5, nan)),
		is(u(0x3c023c00), ext(grammar.GLSLPackHalf2x16), vec(Float32, 0x3f801000, 0x3f803000)),
		is(u(0x7c007bff), ext(grammar.GLSLPackHalf2x16), vec(Float32, 0x477fefff, 0x477ff000)),
		is(u(0x00010000), ext(grammar.GLSLPackHalf2x16), vec(Float32, 0x33000000, 0x33000001)),
		is(u(0x7e00fe00), ext(grammar.GLSLPackHalf2x16), vec(Float32, 0xffc00000, 0x7f800001)),
		is(vec(Float32, 0xffc00000, 0x7f802000), ext(grammar.GLSLUnpackHalf2x16), u(0x7c01fe00)),
		is(vec(Float32, 0x33800000, 0xff800000), ext(grammar.GLSLUnpackHalf2x16), u(0xfc000001)),
		is(vec(Float32, 0xbf800000, 0xbf800000, 0xbc010204, 0), ext(grammar.GLSLUnpackSnorm4x8), u(0xff8180)),
		is(vec(Float32, 0x37800080, 0x3f000080), ext(grammar.GLSLUnpackUnorm2x16), u(0x80000001)),
	}
}

func TestFoldComputesKnownResults(t *testing.T) {
	for _, e := range examples() {
		got := make([]uint64, e.want.Len())
		if ok := Fold(e.in, e.want.Type, got, e.args...); !ok || !slices.Equal(got, e.want.Bits) {
			t.Errorf("%v of %x = %x, %v; want %x", e.in, e.args, got, ok, e.want.Bits)
		}
	}
}

func TestFoldDoesNotAllocate(t *testing.T) {
	list := examples()
	allocations := testing.AllocsPerRun(1, func() {
		var dst [16]uint64
		for _, e := range list {
			Fold(e.in, e.want.Type, dst[:], e.args...)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestFoldRefusesOrComputesAnyShapeWithoutPanic(t *testing.T) {
	var instructions []Instruction
	for _, in := range grammar.Instructions() {
		instructions = append(instructions, op(in.Op))
	}
	for n := range grammar.ExtOp(90) {
		instructions = append(instructions, ext(n))
	}
	random := rand.New(rand.NewPCG(1, 2))
	value := func() Value {
		v := Value{Type: Type{Scalar(random.IntN(17)), uint8(1 + random.IntN(4)), uint8(max(1, random.IntN(8)-4))}}
		for range v.Len() {
			v.Bits = append(v.Bits, random.Uint64()>>random.IntN(65)&v.Scalar.Mask())
		}
		return v
	}
	for _, in := range instructions {
		for range 200 {
			args, result := []Value{value(), value(), value(), value()}, value()
			if random.IntN(2) == 0 {
				args[1], args[2], result.Type = args[0], args[0], args[0].Type
			}
			if Fold(in, result.Type, make([]uint64, random.IntN(20)), args[:random.IntN(5)]...) && in.Op == grammar.OpLoad {
				t.Fatal("folded a load")
			}
		}
	}
}

func TestSmallFloatsRoundTripAndTieToEven(t *testing.T) {
	for s, largest := range map[Scalar]float64{Float16: 65504, BFloat16: 0x1.fep127, FloatE5M2: 57344, FloatE4M3: 448} {
		if got := s.ToFloat(s.infinity() - 1); got != largest {
			t.Errorf("the largest of type %d is %v, want %v", s, got, largest)
		}
		for bits := range s.infinity() - 1 {
			v, next := s.ToFloat(bits), s.ToFloat(bits+1)
			if s.FromFloat(v) != bits || s.FromFloat(-v) != bits|s.signBit() || s.FromFloat((v+next)/2) != bits+bits&1 {
				t.Fatalf("type %d rounds wrongly near %#x", s, bits)
			}
		}
	}
}

func TestLoopsAgreeWithDefinitions(t *testing.T) {
	edges := []uint64{0, 1, 31, 32, 0x3f800000, 0xbfc00000, 0x4f000000, 0xcf000000, 0x7f800000, 0xff800000, 0x7fc00000, 0x7fffffff, 1 << 31, 0xffffffff}
	random := rand.New(rand.NewPCG(3, 4))
	var d, a, b, c [4096]uint64
	for _, p := range slices.Concat(core[:], glsl[:]) {
		if p.loop == nil {
			continue
		}
		for i := range d {
			for _, lanes := range [...]*[4096]uint64{&a, &b, &c} {
				choices := [...]uint64{edges[random.IntN(len(edges))], uint64(random.Uint32()), narrow(random.NormFloat64() * 10)}
				lanes[i] = choices[random.IntN(len(choices))]
			}
			if p.anyWidth && p.arity == 3 {
				a[i] &= 1
			}
		}
		k := Kernel{&p, Float32, Float32}
		k.Loop()(d[:], a[:], b[:], c[:])
		for i, got := range d {
			if want := k.One(a[i], b[i], c[i]); got != want && (p.real == nil || !isNaN32(got) || !isNaN32(want)) {
				t.Fatalf("the loop gives %#x for %#x, %#x, %#x; want %#x", got, a[i], b[i], c[i], want)
			}
		}
	}
}

func TestTypeOfDescribesOnlyNumbersVectorsAndMatrices(t *testing.T) {
	m := ir.New(grammar.V1_0)
	for typ, want := range map[ir.ID]Type{
		m.Bool():                              {Bool, 1, 1},
		m.Vector(m.Int(16, false), 3):         {Uint16, 3, 1},
		m.Int(64, true):                       {Int64, 1, 1},
		m.Matrix(m.Vector(m.Float(64), 2), 4): {Float64, 2, 4},
		m.Intern(grammar.OpTypeFloat, 0, 16, ir.Word(grammar.FPEncodingBFloat16KHR)): {BFloat16, 1, 1},
		m.Void(): {},
	} {
		if got, ok := TypeOf(m, typ); got != want || ok != (want != Type{}) {
			t.Errorf("TypeOf(%v) = %v, %v; want %v", m.Op(typ), got, ok, want)
		}
	}
}

func TestElementaryFunctionsRoundAlmostAsPackageMathDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	special := []float64{0, math.Copysign(0, -1), 1, -1, 2, 3, 0.5, math.Pi, math.Inf(1), math.Inf(-1), math.NaN(), 1e-45, 3e38, 128, -149}
	pick := func() uint64 {
		return [...]uint64{Float32.FromFloat(special[random.IntN(len(special))]), uint64(random.Uint32()), narrow(random.NormFloat64() * 20)}[random.IntN(3)]
	}
	for op, p := range glsl {
		const samples = 20000
		inexact := 0
		for i := 0; p.single != nil && i < samples; i++ {
			a, b := pick(), pick()
			got, want := p.single(a, b), Float32.FromFloat(p.real(wide(a), wide(b), 0))
			if inexact += int(truth(got != want)); max(got, want)-min(got, want) > 1 || inexact > samples/1000 {
				t.Fatalf("instruction %d of %v and %v gives %v, want %v", op, wide(a), wide(b), wide(got), wide(want))
			}
		}
	}
}
