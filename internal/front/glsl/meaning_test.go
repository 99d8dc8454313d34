package glsl_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

const kernelHead = `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_scalar_block_layout : enable
layout(binding = 0) buffer Results { int o[16]; int zero; };
`

// Each body writes its results to o. The variable zero is 0, and no constant.
var meanings = []struct {
	name, globals, body string
	want                []int32
}{
	{"precedence", "", "o[0] = 1 + 2 * 3 << 1 | zero; o[1] = int(zero == 0 || zero == 1 && zero == 2); o[2] = -zero - -3;", []int32{14, 1, 3}},
	{"literals", "", "o[0] = 010; o[1] = 0xffffffff; o[2] = int(1e2); o[3] = int(.5 * 4.); o[4] = int(3000000000u >> 30);", []int32{8, -1, 100, 2, 2}},
	{"increments", "", "int i = zero; o[0] = i++; o[1] = ++i; o[2] = i--; o[3] = i; vec2 v = vec2(i); v++; o[4] = int(v.y);", []int32{0, 2, 2, 1, 2}},
	{"the target of a compound assignment is evaluated once", "", "int i = zero; int a[3] = int[](1, 2, 3); a[i++] += 10; o[0] = a[0]; o[1] = a[1]; o[2] = i;", []int32{11, 2, 1}},
	{"a copy keeps the old value", "", "int a = zero + 1; int b = a; a = 5; o[0] = b; o[1] = a;", []int32{1, 5}},
	{"parameters are copies", "int f(int x) { x += 2; return x; }", "int a = zero; o[0] = f(a); o[1] = a;", []int32{2, 0}},
	{"arguments are read from left to right", "int f(int a, int b) { return a * 10 + b; } void g(inout int a, int b) { a += b * 10; }",
		"int x = zero + 1; o[0] = f(x, x++); g(x, x++); o[1] = x;", []int32{11, 22}},
	{"out arguments convert on the way back", "void f(out int x) { x = -3; }", "float a; f(a); o[0] = int(a * 2.0);", []int32{-6}},
	{"swizzles compose", "", "ivec4 v = ivec4(1, 2, 3, 4) + zero; v.wzy.xz = ivec2(8, 9); o[0] = v.w; o[1] = v.y; o[2] = v.zyx[zero]; o[3] = v.x.xx.y;", []int32{8, 9, 3, 1}},
	{"a scalar's swizzle can be indexed", "", "int k = zero + 3; o[0] = k.xx[1]; o[1] = o[0].xxx[zero];", []int32{3, 3}},
	{"constructors take components in order", "", "vec2 a = vec2(1, 2) + zero; mat2 m = mat2(a.y, a, 7); ivec3 v = ivec3(m); o[0] = v.x; o[1] = v.y; o[2] = v.z; o[3] = int(m[1][1]); o[4] = int(a);", []int32{2, 1, 2, 7, 1}},
	{"a larger matrix is filled from the identity", "", "mat3 m = mat3(mat2(zero + 5)); const mat3 k = mat3(mat2(5)); o[0] = int(m[1][1]); o[1] = int(m[2][2]); o[2] = int(m[2][0]); o[3] = int(m == k);", []int32{5, 1, 0, 1}},
	{"matrix products", "const mat3x2 k = mat3x2(1, 2, 3, 4, 5, 6);", "mat3x2 m = k + zero; o[0] = int((m * vec3(1, 10, 100)).y); o[1] = int((vec2(1, 10) * m).z); o[2] = int((k * vec3(1, 10, 100)).y); o[3] = int((m * transpose(m))[0][1]); o[4] = int((12.0 / m)[1][1]);", []int32{642, 65, 642, 44, 3}},
	{"integers extend by their own sign", "", "int8_t s = int8_t(zero - 1); uint8_t u = uint8_t(s); o[0] = int(u); o[1] = int(uint(s) >> 28); o[2] = int(int64_t(uint(zero - 1)) >> 31); o[3] = int(uint8_t(int8_t(-1)));", []int32{255, 15, 1, 255}},
	{"booleans convert", "", "o[0] = int(bool(zero - 0.5)); o[1] = int(bvec2(ivec2(zero, 2)).y); o[2] = int(float(zero == 0) * 3.0); o[3] = int(bool(-0.0));", []int32{1, 1, 3, 0}},
	{"half constants round in their own precision", "", "o[0] = int(2048.0hf + 1.0hf); o[1] = int(float16_t(zero + 2048) + 1.0hf);", []int32{2048, 2048}},
	{"a literal that becomes a double keeps its digits", "const double third = 1.0 / 3.0; const struct { dvec2 v; } s = {vec2(0.1f, -0.7).yx};",
		"o[0] = int(double(0.1) == 0.1lf); o[1] = int(third * double(zero + 1) == 1.0lf / 3.0lf); o[2] = int(dvec2(s.v) == dvec2(-0.7lf, 0.1lf)); o[3] = int(sqrt(2.0) == sqrt(2.0lf)); o[4] = int(dmat2(mat2(0.1) * 3.0)[1][1] == 0.1lf * 3.0lf); o[5] = int(sin(1.0) != double(float(sin(1.0) + 0.0lf)));",
		[]int32{1, 1, 1, 1, 1, 1}},
	{"a float variable holds only a float", "const float one = 1.00000001; const vec2 both[] = {vec2(0.1, 1.00000001)};",
		"o[0] = int((one - 1.0) * 4e9); o[1] = int((both[0].y - 1.0) * 4e9); o[2] = int(double(both[0].x) == 0.1lf);", []int32{0, 0, 0}},
	{"constant floats are computed as doubles", "", "o[0] = int(1e30 * 1e30 / 1e59 + 0.5); o[1] = int(16777217.0); o[2] = int(0.1 + 0.2 == 0.3); o[3] = int(float(0.1lf) != 0.1lf); o[4] = floatBitsToInt(0.1);",
		[]int32{10, 16777217, 1, 1, 0x3dcccccd}},
	{"a macro has the line on which its call ends", "#define HERE(x) __LINE__\n#define SAME(x) x\n#line 10", "o[0] = HERE(\n0\n); o[1] = SAME(HERE(1)\n); o[2] = __LINE__\n;", []int32{12, 13, 13}},
	{"structs compare member by member", "struct S { float f; ivec2 v[2]; };", "S a = S(0.0, ivec2[](ivec2(1), ivec2(zero))), b = a; b.f = -0.0; o[0] = int(a == b); b.v[1].y = 1; o[1] = int(a != b);", []int32{1, 1}},
	{"a constant table takes a variable index", "const int t[2][2] = {{1, 2}, {3, 4}};", "o[0] = t[zero + 1][zero]; o[1] = t[1][zero + 1]; o[2] = int[](5, 6)[zero + 1];", []int32{3, 4, 6}},
	{"only one arm of a conditional runs", "int n; int f() { return ++n; }", "n = 0; o[0] = zero == 0 ? f() : f() + 10; o[1] = n; zero == 1 ? f() : 0; o[2] = n;", []int32{1, 1, 1}},
	{"loops", "", "int n = 0; for (int i = zero; ; i++) { if (i == 1) continue; if (i > 3) break; n += i; } o[0] = n; do { n++; continue; } while (n < 3); o[1] = n; while (bool more = n < 9) n++; o[2] = n;", []int32{5, 6, 9}},
	{"a label can jump past a declaration", "", "switch (zero + 1) { case 0: int a = 5; case 1: a = 7; o[0] = a; break; default: o[0] = 9; }", []int32{7}},
	{"globals are initialized in order", "int a = zero + 2; int b = a * 3;", "o[0] = b;", []int32{6}},
	{"an unsized array ends at its highest index", "int a[];", "a[3] = 4; a[0] = 1; o[0] = a[3] + a[0];", []int32{5}},
	{"length has its operand's effects", "", "int a[2][3], i = zero; o[0] = a[i++].length(); o[1] = i;", []int32{3, 1}},
	{"specialization constants compute", "layout(constant_id = 1) const int k = -7; const uint u = uint(k) >> 28; const ivec2 v = ivec2(k, 2).yx * 2;", "o[0] = int(u); o[1] = v.y; o[2] = k < 0 && u > 1u ? 1 : 2; o[3] = int(uint64_t(uint(k)) >> 31);", []int32{15, -14, 1, 1}},
	{"a specialization constant selects from a table", "layout(constant_id = 1) const int k = 1; const int t[2] = {4, 5}; const int g = t[k], h = g + 1; const bool same = ivec2(k) == ivec2(1);", "o[0] = h; o[1] = int(same);", []int32{6, 1}},
	{"a function replaces the built-in with its parameters", "float mod(float a, float b) { return 9.0; }", "o[0] = int(mod(5.0, 2)); o[1] = int(mod(vec2(5), 2).x);", []int32{9, 1}},
	{"float to double is the best way out of a call", "void f(out float x) { x = 1.0; } void f(out int x) { x = 2; }", "double d; f(d); o[0] = int(d);", []int32{1}},
	{"a label is not cut to a narrow selector", "", "switch (uint8_t(zero + 1)) { ; case 257: o[0] = 1; break; case 1: o[0] = 2; }", []int32{2}},
	{"memory qualifiers on locals change nothing", "int f(restrict int x) { return x; }", "volatile int a = 3; o[0] = f(a);", []int32{3}},
	{"writeonly is overlooked where glslc overlooks it", "layout(binding = 1) writeonly buffer W { int w; }; int f(int x) { return w; }", "atomicAdd(w, 2); o[w] = f(w);", []int32{0, 0, 2}},
	{"built-in calls fold", "const int a[int(max(2.0, floor(3.5)))] = int[](1, 2, 3);", "o[0] = a.length(); const uint p = packUnorm4x8(vec4(0, 0.5, 1, 0)); o[1] = int(p);", []int32{3, 0xff8000}},
	{"a block that is chosen keeps its layout", "layout(binding = 1, std140) buffer B { bool b; int a[2]; } q;", "q.b = true; q.a[1] = 4; o[0] = int((zero == 0 ? q : q).b); o[1] = (zero++, q).a[zero];", []int32{1, 4}},
	{"a long array is copied between layouts", "layout(binding = 1, std140) buffer Wide { bool wide[300]; };", "bool a[300]; for (int i = 0; i < 300; i++) a[i] = i == 299; wide = a; bool b[300] = wide; o[0] = int(b[299]); o[1] = int(b[zero]);", []int32{1, 0}},
}

func TestShadersMeanWhatTheSpecificationSays(t *testing.T) {
	for _, c := range meanings {
		t.Run(c.name, func(t *testing.T) {
			source := kernelHead + c.globals + "\nvoid main() {" + c.body + "}"
			for _, options := range []goshade.Options{{}, {Optimize: goshade.ForSpeed}, {TargetEnv: "vulkan1.3", Debug: true}} {
				if got := results(t, source, &options)[:len(c.want)]; !slices.Equal(got, c.want) {
					t.Errorf("with %+v: got %v, want %v", options, got, c.want)
				}
			}
		})
	}
}

func results(t *testing.T, source string, options *goshade.Options) []int32 {
	t.Helper()
	compiled, err := goshade.Compile(t.Context(), "test.comp", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return runKernel(t, compiled.Module, strings.Contains(source, "binding = 1"))
}

// runKernel returns what a module writes to o.
func runKernel(t *testing.T, m *spirv.Module, hasSecondBuffer bool) []int32 {
	t.Helper()
	bind := map[string]any{"0.0": make([]byte, 17*4)}
	if hasSecondBuffer {
		bind["0.1"] = make([]byte, 300*16)
	}
	result, err := run.CPU().Run(t.Context(), run.Job{Module: m, Bind: bind})
	if err != nil {
		t.Fatal(err)
	}
	var o []int32
	if err := result.Read("o", &o); err != nil {
		t.Fatal(err)
	}
	return o
}
