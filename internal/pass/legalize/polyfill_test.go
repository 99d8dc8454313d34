package legalize_test

import (
	"math"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

// Each expression is a vec4 of the inputs a, b and c, and the integers i and j.
func TestPolyfillsComputeWhatTheInstructionsDo(t *testing.T) {
	const m4 = "mat4(a, b, c, a.wzyx * b)"
	inputs := []float32{1.5, -2.25, 0.375, 7, -3, 0.5, 4, -1.75, 0.25, 0.75, -0.5, 0.125}
	for _, c := range []struct{ names, gone, expression string }{
		{"inverse", "MatrixInverse", "inverse(" + m4 + ") * c + vec4(inverse(mat3(" + m4 + ")) * b.xyz, 0) + (inverse(mat2(a)) * c.xy).xyxy"},
		{"determinant", "Determinant", "vec4(determinant(" + m4 + "), determinant(mat3(" + m4 + ")), determinant(mat2(b)), 0)"},
		{"outerProduct transpose", "OpOuterProduct OpTranspose", "transpose(outerProduct(a.xyz, b)) * c.xyz"},
		{"mod", "OpFMod", "mod(a, b)"},
		{"smod", "OpSMod", "vec4(i % j)"},
		{"modf", "Modf ModfStruct", "modf(a, whole) * 10.0 + whole"},
		{"radians degrees", "Radians Degrees", "radians(a) + degrees(c)"},
		{"asinh acosh atanh", "Asinh Acosh Atanh", "asinh(a) + 3.0 * acosh(abs(b) + 1.0) + 7.0 * atanh(c)"},
		{"trunc round", "Trunc Round RoundEven", "trunc(a) + 10.0 * roundEven(b) + 100.0 * roundEven(a + vec4(0, -0.25, 2.125, 0.5)) + 1000.0 * round(a * 1.1)"},
		{"sinh cosh tanh", "Sinh Cosh Tanh", "sinh(a) + cosh(b) + 100.0 * tanh(a * vec4(1, 1, 1, 100))"},
		{"integerMinMax", "SAbs SSign SMin SMax SClamp UMin UMax UClamp", "vec4(abs(i) + 3 * sign(j) + 5 * min(i, j) + 7 * max(i, j) + 11 * clamp(i, -2, 3)) + " +
			"vec4(min(uvec4(i), 9u) + max(uvec4(i), uvec4(j)) % 100u + 13u * clamp(uvec4(j), 2u, 5u))"},
		{"isnan isinf", "OpIsNan OpIsInf", "vec4(isnan(odd)) + 2.0 * vec4(isinf(odd))"},
		{"classifyDouble", "OpIsNan OpIsInf", "vec4(isnan(dvec4(odd))) + 2.0 * vec4(isinf(dvec4(odd)))"},
		{"faceforward", "FaceForward", "faceforward(a, b, c) + 2.0 * faceforward(a, b, vec4(0))"},
		{"scalarLength scalarDistance scalarNormalize scalarFaceforward", "Length Distance Normalize FaceForward",
			"vec4(length(a.y), distance(b.x, a.x), normalize(a.y), faceforward(a.x, b.x, c.x))"},
		{"scalarReflect scalarRefract", "Reflect Refract", "vec4(reflect(a.x, c.y), refract(c.x, c.y, c.y), refract(c.x, c.y, a.w), 0)"},
		{"integerDot", "OpSDot OpUDot OpSDotAccSat OpUDotAccSat", "vec4(dotEXT(i, j), dotPacked4x8EXT(uint(i.y), uint(j.x)), " +
			"dotAccSatEXT(i, j, -0x7ffffff0) & 0xff, dotPacked4x8AccSatEXT(uint(i.y), uint(j.x), 0xfffffff0u) & 0xffu)"},
		{"frexp bitfieldExtract", "Frexp FrexpStruct OpBitFieldSExtract", "frexp(a, exponent) + vec4(exponent + bitfieldExtract(i, 1, 3))"},
	} {
		t.Run(c.names, func(t *testing.T) {
			before := compile(t, "test.comp", `#extension GL_EXT_integer_dot_product : require
				layout(local_size_x = 1) in;
				layout(binding = 0) buffer Out { vec4 result; };
				layout(binding = 1) readonly buffer In { vec4 a, b, c; };
				void main() {
					ivec4 i = ivec4(a * 4.0), j = ivec4(b * 2.0), exponent;
					vec4 whole, odd = uintBitsToFloat(uvec4(0x7fc00000, 0xff800000, 0x7f7fffff, i.x));
					result = `+c.expression+`;
				}`, goshade.NoOptimization)
			after := apply(t, before, func(m *ir.Module) error { return legalize.Polyfill(m, strings.Fields(c.names)...) })
			wantGone(t, after, strings.Fields(c.gone)...)
			job := run.Job{Unchecked: true, Bind: values{"0.0": make([]byte, 16), "0.1": values{"a": inputs[:4], "b": inputs[4:8], "c": inputs[8:]}}}
			got, want := numbers(execute(t, after, job, "result")), numbers(execute(t, before, job, "result"))
			for i := range want {
				if !(math.Abs(float64(got[i]-want[i])) <= 1e-5*max(1, math.Abs(float64(want[i])))) {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
		})
	}
}

// GLSL has no way to ask for these instructions, so each takes the place of one that it has.
func TestPolyfillsOfInstructionsThatGLSLLacks(t *testing.T) {
	edges := []uint32{0x7fc00000, 0xff800000, 0x477fefff, 0x477ff000, 0x3f801000, 0xbf803000, 0x38000000, 7}
	for _, c := range []struct {
		name, statement string
		change          func(m *ir.Module, id ir.ID)
	}{
		{"quantizeToF16", "w[k] = floatBitsToUint(-f(k));", swapOp(grammar.OpFNegate, grammar.OpQuantizeToF16)},
		{"srem", "w[k] = uint(int(e[k]) % (int(k) * 2 - 7));", swapOp(grammar.OpSMod, grammar.OpSRem)},
		{"nmin", "w[k] = floatBitsToUint(min(f(k), f(k ^ 1u)));", swapExt(grammar.GLSLFMin, grammar.GLSLNMin)},
		{"nmax", "w[k] = floatBitsToUint(max(f(k), f(k ^ 1u)));", swapExt(grammar.GLSLFMax, grammar.GLSLNMax)},
		{"nclamp", "w[k] = floatBitsToUint(clamp(f(k), -1.0, 2.0));", swapExt(grammar.GLSLFClamp, grammar.GLSLNClamp)},
	} {
		before := compile(t, "test.comp", kernel+`layout(binding = 1) buffer In { uint e[8]; };
			float f(uint k) { return uintBitsToFloat(e[k]); }
			void main() { for (uint k = 0u; k < 8u; k++) `+c.statement+` }`, goshade.NoOptimization)
		for id := range before.All() {
			c.change(before, id)
		}
		after := apply(t, before, func(m *ir.Module) error { return legalize.Polyfill(m, c.name) })
		if len(after.Functions) <= len(before.Functions) {
			t.Errorf("%s added no function", c.name)
		}
		job := run.Job{Unchecked: true, Bind: values{"0.0": make([]byte, 256), "0.1": edges}}
		wantSame(t, execute(t, after, job, "0.0"), execute(t, before, job, "0.0"))
	}
}

func swapOp(old, op grammar.Op) func(*ir.Module, ir.ID) {
	return func(m *ir.Module, id ir.ID) {
		if m.Op(id) == old {
			m.Define(id, op, m.Type(id), m.Args(id)...)
		}
	}
}

func swapExt(old, op grammar.ExtOp) func(*ir.Module, ir.ID) {
	return func(m *ir.Module, id ir.ID) {
		if m.Op(id) == grammar.OpExtInst && grammar.ExtOp(m.Arg(id, 1)) == old {
			m.Args(id)[1] = ir.Word(op)
		}
	}
}
