package builtin

import (
	"math"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	float8s = need{Extensions: extensions{dialect.EXT_float_e5m2, dialect.EXT_float_e4m3}}
	e2m1s   = need{Extensions: extensions{dialect.EXT_float_e2m1}}
)

// smallFloatArea has the floats of eight and four bits. The SPIR-V that goshade knows has
// none of four, so those are held as 32-bit floats and converted with plain arithmetic.
var smallFloatArea = area{
	typeNames: []TypeName{
		{Name: "floate2m1_t", Type: types.Float, Need: &e2m1s, Widened: true},
		{Name: "fe2m1vec2", Type: types.Float + types.Row, Need: &e2m1s, Widened: true},
		{Name: "fe2m1vec3", Type: types.Float + 2*types.Row, Need: &e2m1s, Widened: true},
		{Name: "fe2m1vec4", Type: types.Float + 3*types.Row, Need: &e2m1s, Widened: true},
	},
	functions: []function{
		{"saturatedConvertEXT", "void(out any, any)", once, &float8s, checked{steps(convertSaturated), checkSaturated}},
		{"bitcastExtractfe2m1EXT", "highp T(u8vecN, uint)", f32, &e2m1s, steps(extractE2M1)},
		{"unpackFloat2xfe2m1EXT", "highp vec2(uint8_t)", once, &e2m1s, steps(unpackE2M1)},
		{"unpackFloat4xfe2m1EXT", "highp vec4(uint16_t)", once, &e2m1s, steps(unpackE2M1)},
		{"packFloat2xfe2m1EXT", "uint8_t(vec2)", once, &e2m1s, steps(packE2M1)},
		{"packFloat4xfe2m1EXT", "uint16_t(vec4)", once, &e2m1s, steps(packE2M1)},
	},
}

func checkSaturated(in *inspection) {
	to, from := in.Args[0].Type, in.Args[1].Type
	in.require(to.HasArithmetic() && to.Scalar() >= eval.FloatE5M2, 0, "the result of %s must have 8-bit float components", in.Name)
	in.require(from.HasArithmetic() && from.Scalar() != eval.Bool && from.Scalar() < eval.FloatE5M2, 1,
		"the value that %s converts must have numbers other than 8-bit floats", in.Name)
	if in.fault != nil {
		return
	}
	same := in.Types.WithScalar(from, to.Scalar()) == to
	if to.Kind() == types.KindCoopMatrix && from.Kind() == to.Kind() {
		a, b := in.typeParams(0), in.typeParams(1)
		same = agree(a[matrixRows], b[matrixRows]) && agree(a[matrixColumns], b[matrixColumns]) &&
			agree(a[matrixScope], b[matrixScope]) &&
			(agree(a[matrixUse], b[matrixUse]) || b[matrixUse].Value == uint32(grammar.CooperativeMatrixUseMatrixAccumulatorKHR))
	}
	in.require(same, 1, "both arguments of %s must have the same shape", in.Name)
}

func convertSaturated(c *Invocation) ir.ID {
	op, component := grammar.OpConvertUToF, c.Type(c.Args[1])
	if element := c.Element(component, 0); element != 0 {
		component = element
	}
	if c.IsFloat(component) {
		op = grammar.OpFConvert
	} else if c.IsSigned(component) {
		op = grammar.OpConvertSToF
	}
	result := c.Emit(op, c.pointee(c.Args[0]), c.Args[1])
	c.Decorate(result, grammar.DecorationSaturatedToLargestFloat8NormalConversionEXT)
	c.Store(c.Args[0], result)
	return 0
}

const (
	e2m1Bits = 4
	e2m1Sign = 8
	// doubledE2M1 holds twice the magnitude of each code, in four bits: 0, 0.5, 1, 1.5, 2, 3, 4 and 6.
	doubledE2M1 = 0xc8643210
)

func (c *Invocation) masked(value ir.ID, mask uint64) ir.ID {
	return c.apply(grammar.OpBitwiseAnd, value, c.filled(c.Type(value), mask))
}

// decodeE2M1 returns the floats whose codes are in the low bits of 32-bit words.
func (c *Invocation) decodeE2M1(codes ir.ID) ir.ID {
	typ := c.Type(codes)
	place := c.shift(grammar.OpShiftLeftLogical, c.masked(codes, e2m1Sign-1), 2)
	doubled := c.masked(c.apply(grammar.OpShiftRightLogical, c.filled(typ, doubledE2M1), place), 1<<e2m1Bits-1)
	magnitude := c.do(grammar.OpFMul, c.do(grammar.OpConvertUToF, doubled), c.filled(c.Result, uint64(math.Float32bits(0.5))))
	sign := c.shift(grammar.OpShiftLeftLogical, c.masked(codes, e2m1Sign), 32-e2m1Bits)
	return c.do(grammar.OpBitcast, c.apply(grammar.OpBitwiseOr, sign, c.Emit(grammar.OpBitcast, typ, magnitude)))
}

func extractE2M1(c *Invocation) ir.ID {
	words := c.word(c.Args[0], false)
	return c.decodeE2M1(c.apply(grammar.OpShiftRightLogical, words, c.splat(c.Type(words), c.Args[1])))
}

// nibbles returns the vector 0, 4, 8 and so on.
func (c *Invocation) nibbles(typ ir.ID) ir.ID {
	places := make([]ir.Word, c.Components(typ))
	for i := range places {
		places[i] = c.ConstUint(uint32(e2m1Bits * i))
	}
	return c.Intern(grammar.OpConstantComposite, typ, places...)
}

func unpackE2M1(c *Invocation) ir.ID {
	typ := c.reshape(c.Result, c.Int(32, false))
	return c.decodeE2M1(c.apply(grammar.OpShiftRightLogical, c.splat(typ, c.word(c.Args[0], false)), c.nibbles(typ)))
}

// packE2M1 takes values that came from codes. From 1 up, the top of a float's exponent and
// fraction is the code plus a bias; below that, the code is twice the value.
func packE2M1(c *Invocation) ir.ID {
	const fractionBits, codeOfOne = 22, 2
	typ := c.reshape(c.Type(c.Args[0]), c.Int(32, false))
	bits := c.Emit(grammar.OpBitcast, typ, c.Args[0])
	top := c.shift(grammar.OpShiftRightLogical, c.masked(bits, math.MaxInt32), fractionBits)
	bias := c.filled(typ, uint64(math.Float32bits(1)>>fractionBits-codeOfOne))
	large := c.apply(grammar.OpISub, c.GLSL(grammar.GLSLUMax, typ, top, bias), bias)
	magnitude := c.GLSL(grammar.GLSLUMax, typ, large, c.GLSL(grammar.GLSLUMin, typ, top, c.filled(typ, 1)))
	sign := c.masked(c.shift(grammar.OpShiftRightLogical, bits, 32-e2m1Bits), e2m1Sign)
	codes := c.apply(grammar.OpShiftLeftLogical, c.apply(grammar.OpBitwiseOr, sign, magnitude), c.nibbles(typ))
	packed := c.Extract(codes, 0)
	for i := 1; i < c.Components(typ); i++ {
		packed = c.apply(grammar.OpBitwiseOr, packed, c.Extract(codes, i))
	}
	return c.resize(packed, c.Result)
}
