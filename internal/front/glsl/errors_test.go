package glsl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/goshade/goshade"
)

// A mistake is a shader with '@' before the token at fault. It gets #version 450 unless it
// has a version, and an empty main unless it has one.
type mistake struct{ stage, source, message string }

func inMain(statements, message string) mistake {
	return mistake{"frag", "void main() { vec2 v; int i; " + statements + " }", message}
}

var mistakes = []mistake{
	inMain("i = @1\n i = 2;", "expected ';' after the expression"),
	inMain("i = (1 + 2@; i = 3;", "expected ')', found ';'"),
	inMain("int a = 1 + @; a++;", "expected an expression"),
	inMain("for (int j = 0; j < @; j++) { i++; } i++;", "expected an expression"),
	inMain("int @class;", "'class' is a reserved word"),
	inMain("int @input = 1; i = input;", "'input' is a reserved word"),
	inMain("int a = 1 @int b = 2; i = a + b;", "expected ';' after the declaration"),
	inMain("@float16_t h = float16_t(1);", "GL_EXT_shader_16bit_storage"),
	{"frag", "float f(float x @{ return x; } void main() { f(1.0); }", "expected ')'"},
	{"frag", "layout(binding = 0 @uniform U { int b; } u; void main() { int x = u.b; }", "expected ')'"},
	{"frag", "layout(binding = 0) @unifrom U { int b; } u; void main() { int x = u.b; }", "did you mean 'uniform'?"},
	{"frag", "layout(location = 0) @otu vec4 color; void main() { color = vec4(1); }", "did you mean 'out'?"},
	{"frag", "struct Sample { int n; }; void main() { Sample @s\n int n = s.n; }", "expected ';' after the declaration"},
	{"vert", "layout(location = 0) out @B { vec4 a[]; }; layout(location = 1) out vec4 b; void main() { a[1] = b; }", "location 1 is already in use"},
	{"vert", "out B { layout(location = 0) vec4 @a[]; layout(location = 2) vec4 b; }; void main() { a[2] = b; }", "location 2 is already in use"},
	{"comp", "#extension GL_EXT_long_vector : require\nvoid main() { mat3 m; vector<int, 9>(@m); }", "give its columns"},
	inMain("@cosnt int n = 2; int a[n];", "did you mean 'const'?"),
	inMain("float length2; i = @lenght2; i = lenght2;", "did you mean 'length2'?"),
	inMain("i = @09;", "octal"),
	inMain("i = @4294967296;", "does not fit in 32 bits"),
	inMain("i = @1ul;", "GL_ARB_gpu_shader_int64"),
	inMain("float f = v.@z;", "vec2 has no component 'z'"),
	inMain("v.@xg;", "mixes the sets"),
	inMain("v.xx @= v;", "names a component twice"),
	inMain("i = @1.5;", "cannot convert float to int"),
	inMain("i @+= 1.5;", "cannot be assigned to int"),
	inMain("v @+ vec3(1);", "does not apply to vec2 and vec3"),
	inMain("v[@2];", "out of range for vec2"),
	inMain("if (@i) {}", "a condition must be a bool"),
	inMain("const int k = 1; k@++;", "it is constant"),
	inMain("int @i;", "already declared"),
	inMain("float a[@i];", "constant integer expression"),
	inMain("@vec3(v);", "needs 3 components"),
	inMain("vec2(v, @1);", "too many arguments"),
	inMain("@dot(v, 1);", "no overload of 'dot' takes (vec2, int)"),
	inMain("@EmitVertex();", "only in geometry shaders"),
	inMain("i = @gl_VertexIndex;", "only in vertex shaders"),
	inMain("@subgroupElect();", "#extension GL_KHR_shader_subgroup_basic"),
	inMain("atomicAdd(@i, 1);", "in a buffer or in shared memory"),
	inMain("@continue;", "inside a loop"),
	inMain("switch (i) { case 1: case @1: break; }", "already has a label for 1"),
	inMain("return @1;", "is void"),
	{"frag", "#version 330\nvoid main() { @fma(1.0, 2.0, 3.0); }", "#version 400"},
	{"frag", "#version 310 es\nvoid main() { float @f; float g; }", "no default precision"},
	{"frag", "#version 310 es\nvoid main() { mediump float f = @1; }", "cannot convert int to float"},
	{"rgen", "#version 460\n@rayPayloadEXT float p;", "#extension GL_EXT_ray_tracing"},
	{"frag", "int f(int x) { return x; } void main() { @f, (1); }", "is not called"},
	{"frag", "#extension GL_EXT_nonuniform_qualifier : require\nvoid g() {} void main() { @nonuniformEXT(g()); }", "does not apply to void"},
	{"comp", "#extension GL_EXT_nonuniform_qualifier : require\nshared int n; void main() { atomicAdd(@nonuniformEXT(n), 1); }", "in a buffer or in shared memory"},
	{"frag", "#extension GL_EXT_debug_printf : require\nvoid g() {} void main() { debugPrintfEXT(\"%d\", @g()); }", "has no value"},
	{"comp", "#extension GL_EXT_bfloat16 : require\nbfloat16_t h; void main() { bool(@h); }", "has no conversion to bool"},
	{"comp", "#extension GL_EXT_bfloat16 : require\nbfloat16_t h[2]; void main() { h @== h; }", "does not apply to"},
	{"comp", "#extension GL_NV_cooperative_vector : require\ncoopvecNV<float, 4> v; void main() { bvec4(@v); }", "has no conversion to bool"},
	{"comp", "#extension GL_NV_cooperative_vector : require\ncoopvecNV<float, 4> v; void main() { @isnan(v); }", "'isnan'"},
	{"frag", "layout(binding = 0) uniform sampler2D t[2]; int i; void main() { (1, t)[@i]; }", "named directly"},
	{"frag", "layout(location = 0) in V { float a; } v[2]; int i; void main() { (1, v)[@i]; }", "named directly"},
	{"comp", "#extension GL_EXT_buffer_reference : require\n#extension GL_EXT_null_initializer : require\nlayout(buffer_reference) buffer R { int i; }; R r[2] = @{};", "empty initializer"},
	{"rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\n#extension GL_EXT_long_vector : require\nrayPayloadEXT vector<float, 5> @v;", "more than four"},
	{"rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nlayout(shaderRecordEXT) buffer B { int @v[]; };", "give 'v' a size"},
	{"rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nlayout(shaderRecordEXT) buffer B { int v; }; void main() { atomicAdd(@v, 1); }", "shader record"},
	{"frag", "#extension GL_EXT_nonuniform_qualifier : require\nlayout(location = 0) in V { float a; } v[2]; int i; void main() { nonuniformEXT(v)[@i]; }", "named directly"},
	{"rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\n#extension GL_NV_shader_invocation_reorder : require\n" +
		"layout(hitObjectShaderRecordNV, binding = 0) buffer B { int v; }; void main() { v @= 1; }", "in a shader record"},
	{"frag", "int @f() {}", "has no return statement"},
	{"frag", "void g(); void f() { g(); } void g() { @f(); } void main() { f(); }", "recursive"},
	{"frag", "void g(); void main() { @g(); }", "has no body"},
	{"frag", "void f(int a, float b); void f(float a, int b); void main() { @f(1, 1); }", "ambiguous"},
	{"frag", "void f(out int a) {} void main() { f(@1); }", "cannot assign"},
	{"frag", "layout(location = 0) in int @i;", "must be flat"},
	{"frag", "layout(location = 0) in mat2 m; layout(location = 1) in vec2 @v;", "location 1 is already in use"},
	{"vert", "layout(location = 0) out dvec3 a[2]; layout(location = 1, component = 2) out double @b[2];", "already in use"},
	{"vert", "layout(location = 0) out dvec3 a; layout(location = 1, component = 2) out float @b;", "the same kind of components"},
	{"frag", "layout(location = 0, component = 2) in vec3 @v;", "does not fit"},
	{"frag", "out vec4 @color;", "-fauto-map-locations"},
	{"frag", "uniform sampler2D @s;", "-fauto-bind-uniforms"},
	{"frag", "uniform float @f;", "must be in a block"},
	{"frag", "layout(@locaton = 0, component = 1) in float f;", "did you mean 'location'?"},
	{"frag", "layout(binding = @n, r32f) uniform image2D i;", "undeclared name 'n'"},
	{"frag", "layout(binding = 0, @rgba) uniform image2D i;", "no layout qualifier 'rgba'"},
	{"frag", "in vec2 @gl_PointCoord;", "reserved"},
	{"frag", "void main() { while (bool @gl_b = true) {} }", "reserved"},
	{"frag", "#extension GL_ARB_gpu_shader_int64 : enable\nvoid main() { switch (1) { case @0x100000001l: break; } }", "cannot be 4294967297"},
	{"frag", "layout(constant_id = 0) const float f = 1.0; const float g = @f * 2.0;", "must be a constant expression"},
	{"frag", "layout(@locaton = 0) in;", "did you mean 'location'?"},
	{"frag", "layout(binding = 0) uniform U { layout(offset = 4) vec4 @v; };", "multiple of its alignment, 16"},
	{"frag", "layout(binding = 0) uniform U { vec4 v; layout(offset = 8) float @f; };", "overlaps 'v'"},
	{"frag", "layout(binding = 0) uniform U { float f; }; void main() { f @= 1.0; }", "it is a uniform"},
	{"frag", "layout(binding = 0) writeonly buffer B { float f; }; void main() { float g = @f; }", "writeonly"},
	{"frag", "layout(binding = 0, r32i) uniform image2D @i;", "does not suit"},
	{"comp", "#extension GL_EXT_shader_16bit_storage : enable\nlayout(binding = 0) buffer B { float16_t h; }; void main() { h @+ h; }", "GL_EXT_shader_explicit_arithmetic_types_float16"},
	{"comp", "layout(local_size_x = 2) in; @layout(local_size_x = 3) in;", "contradicts"},
	{"vert", "layout(location = 0) out vec4 @a[]; layout(location = 1) out vec4 b; void main() { a[1] = b; }", "location 1 is already in use"},
	{"comp", "layout(binding = 0) buffer B { layout(offset = 32) int a; layout(offset = 0) int b; int @rest[]; };", "overlaps 'a'"},
	{"comp", "layout(binding = 0) buffer B { int a[]; layout(offset = 16) int @b; }; void main() { a[20] = b; }", "overlaps 'a'"},
	{"comp", "layout(binding = 0) uniform U { bool b; } u[2]; void main() { u[0] @== u[1]; }", "does not apply"},
	{"comp", "layout(binding = 0) uniform U { int i; } u[2]; void main() { (0, @u)[0].i; }", "can only be indexed"},
	{"vert", "void main() { @discard; }", "only in fragment shaders"},
	{"vert", "layout(location = 0, xfb_offset = 0) out vec2 a; layout(location = 1, xfb_offset = 4) out float @b;", "overlaps"},
	{"geom", "layout(lines) in; layout(location = 0) in float @a[3];", "this stage gives it 2"},
	{"geom", "layout(points) in; layout(points) out; void @main() {}", "max_vertices"},
	{"tesc", "layout(vertices = 3) out; void main() { gl_out[0].gl_Position @= vec4(0); }", "gl_InvocationID"},
	{"tesc", "layout(vertices = 3) out; void main() { if (gl_PrimitiveID == 0) @barrier(); }", "flow control"},
}

var mistakesInOpenGL = []mistake{
	{"vert", "#version 110\nvoid main() { float f = @1; }", "cannot convert int to float"},
	{"vert", "#version 120\nvoid main() { int i = 1 @% 2; }", "#version 130"},
	{"vert", "#version 120\nfloat a[@2][2];", "GL_ARB_arrays_of_arrays"},
	{"vert", "#version 130\nout @flat vec4 v;", "#version 420"},
	{"vert", "#version 150\nvoid main() { @gl_ModelViewMatrix; }", "gl_ModelViewMatrix"},
	{"frag", "#version 300 es\nvoid @sin(int i) {}", "built-in function"},
	{"frag", "#version 130\nout vec4 c; void @main() { c = gl_FragColor = vec4(1); }", "cannot use both"},
	{"frag", "#version 400\nsubroutine void T(); subroutine(@T) int f() { return 1; }", "does not have the result"},
}

func TestEachMistakeGetsOneMessageAtItsPlace(t *testing.T) {
	for dialect, list := range map[goshade.Dialect][]mistake{goshade.Standard: mistakes, goshade.PlainOpenGL: mistakesInOpenGL} {
		for _, m := range list {
			before, after, _ := strings.Cut(complete(m.source), "@")
			line, column := strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n')
			options := goshade.Options{Dialect: dialect}
			if m.stage == "rgen" {
				options.TargetEnv = "vulkan1.2"
			}
			result, _ := goshade.Check(t.Context(), "test."+m.stage, []byte(before+after), &options)
			if got := result.Diagnostics; len(got) == 0 || len(got) > 1 ||
				got[0].Line != line || got[0].Column != column || !strings.Contains(got[0].Message, m.message) {
				t.Errorf("%s\nwant one error at %d:%d with %q, got:\n%v", m.source, line, column, m.message, got)
			}
		}
	}
}

func complete(source string) string {
	if !strings.HasPrefix(source, "#version") {
		source = "#version 450\n" + source
	}
	if !strings.Contains(source, "main()") {
		source += "\nvoid main() {}"
	}
	return source
}

func TestLimitsAreErrors(t *testing.T) {
	const deep = 30000
	for source, message := range map[string]string{
		"int i = " + strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep) + ";": "nested more than 1000",
		"int i; int j = i" + strings.Repeat(" + i", deep) + ";":                        "more than 20000 levels",
		"int a" + strings.Repeat("[1]", deep) + ";":                                    "nested more than 255",
		"float a[1 << 20][1 << 20];":                                                   "more than 268435456 components",
	} {
		if _, err := goshade.Check(t.Context(), "test.frag", []byte(complete(source)), nil); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.40s: want %q, got %.200v", source, message, err)
		}
	}
}

func TestWhatTheTargetLacksIsNamed(t *testing.T) {
	const matrices = "#extension GL_KHR_cooperative_matrix : require\n#extension GL_KHR_memory_scope_semantics : require\n"
	const lines = matrices + "#extension GL_QCOM_cooperative_matrix_conversion : require\n"
	for _, m := range []struct{ stage, env, source, message string }{
		{"frag", "vulkan1.0", "layout(binding = 0) uniform sampler2D t[2][2];", "no arrays of arrays of resources"},
		{"frag", "vulkan1.0", "layout(constant_id = 0) const int n = 2; layout(binding = 0) buffer B { int i, a[n]; } b; void main() { b.i = (b.i > 0 ? b : b).a[b.i]; }", "apply the operator to the members"},
		{"frag", "vulkan1.0", "layout(binding = 0) buffer B { int i, a[70000]; } b; void main() { b.i = (b.i > 0 ? b : b).a[b.i]; }", "apply the operator to the members"},
		{"frag", "vulkan1.0", "layout(constant_id = 0) const int n = 2; int a[true ? 0 : n]; void main() { a[0] = 1; }", "whatever its specialization constants are"},
		{"frag", "vulkan1.3", "layout(binding = 0) uniform U { int n; } u[2][2];", "no arrays of arrays of resources"},
		{"comp", "vulkan1.1", "#extension GL_EXT_shared_memory_block : require\nshared B { int n; }; void main() { n = 1; }", "needs SPIR-V 1.4"},
		{"comp", "vulkan1.3", matrices + "void main() { coopmat<float, gl_ScopeDevice, 16, 16, gl_MatrixUseA> m; m[0] = 1.0; }", "scope must be"},
		{"comp", "vulkan1.3", matrices + "void main() { coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m; m = m % m; }", "'%' does not apply"},
		{"comp", "vulkan1.3", lines + "void main() { coopmat<float, gl_ScopeSubgroup, 64, 4, gl_MatrixUseA> m; float a[4]; vectorToCoopmatQCOM(a, m); }", "has 256 bits"},
		{"comp", "vulkan1.3", lines + "void main() { coopmat<float, gl_ScopeSubgroup, 8, 64, gl_MatrixUseB> m; uint a[64]; coopmatToVectorQCOM(m, a); }", "the size of a row"},
		{"comp", "vulkan1.3", lines + "void main() { coopmat<int, gl_ScopeSubgroup, 64, 8, gl_MatrixUseA> m; int a[8]; vectorToCoopmatQCOM(a, m); }", "otherwise of 8"},
		{"comp", "vulkan1.3", lines + "void main() { double a[4]; uint b[8]; bitcastQCOM(a, b); }", "array of int, uint, float or float16_t"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\nfloat f(const float a, const float b) { return a; }\n" +
			"void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m; coopMatReduceNV(m, m, gl_CooperativeMatrixReduce2x2NV, f); }", "halves"},
		{"comp", "vulkan1.3", matrices + "shared float x[256];\n" +
			"void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m; coopMatLoad(m, x, 0, 3, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM); }", "1, 2 or 4"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix : require\nvoid main() { fcoopmatNV<32, gl_ScopeSubgroup, 16, 8> m; m *= m; }", "does not apply"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m; coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB>(m); }", "cannot be constructed"},
		{"comp", "opengl", "layout(binding = 0) uniform atomic_uint n[2]; void f(atomic_uint c) {} void main() { f(n[1]); }", "a whole variable"},
		{"comp", "opengl", "#extension GL_EXT_nonuniform_qualifier : require\n" +
			"layout(binding = 0) uniform atomic_uint n[2]; void f(atomic_uint c) {} void main() { f(nonuniformEXT(n[1])); }", "a whole variable"},
		{"frag", "vulkan1.0", "#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupBarrier(); }", "compile for vulkan1.1"},
		{"frag", "opengl", "#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupBarrier(); }", "needs SPIR-V 1.3"},
		{"comp", "vulkan1.0", "#extension GL_EXT_shader_image_load_store : require\n" +
			"layout(binding = 0, rgba8ui) uniform uimage1D m; void main() { imageAtomicIncWrap(m, 0, 9u); }", "the format r32ui"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"layout(constant_id = 0) const bool b = true; void main() { createTensorLayoutNV(b); }", "an int or a uint"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"layout(constant_id = 0) const int n = 1; void main() { createTensorViewNV(1, n); }", "cannot be a specialization constant"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"layout(constant_id = 0) const int n = 1; tensorViewNV<1, n> v;", "cannot be a specialization constant"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"tensorViewNV<2, false, 1> v;", "each dimension once"},
		{"comp", "opengl", "#extension GL_EXT_spirv_intrinsics : require\n#extension GL_EXT_buffer_reference : require\n" +
			"layout(buffer_reference) buffer R { uint n; }; R r; spirv_instruction(id = 61) uint load(spirv_by_reference uint n, spirv_literal uint mask, spirv_literal uint align);\n" +
			"void main() { load(r.n, 2, 1); }", "largest scalar"},
		{"comp", "vulkan1.3", "#extension GL_EXT_long_vector : require\nvector<int, false> v;", "integer"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"tensorLayoutNV<2, 9> l;", "from 0 to 4"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"layout(constant_id = 0) const int n = 2; tensorLayoutNV<n> a; void main() { tensorLayoutNV<2> b = a; }", "tensorLayoutNV<specialization constant, 0> to tensorLayoutNV<2, 0>"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n" +
			"coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> b; coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> c;" +
			"void main() { coopMatTransposeNV(b, c); }", "the same scope"},
		{"comp", "vulkan1.3", matrices + "#extension GL_NV_cooperative_matrix2 : require\n#extension GL_EXT_buffer_reference : require\n" +
			"layout(buffer_reference) buffer R { float x[]; } ; R r; float f(const R p, const uint a[2], const uint b[2]) { return 1.0; }" +
			"void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m; coopMatLoadTensorNV(m, r.x, 0, createTensorLayoutNV(3), f); }", "each of the tensor's dimensions"},
		{"comp", "vulkan1.3", lines + "void main() { double a[4], b[2]; extractSubArrayQCOM(a, 0, b); }", "array of int, uint, float or float16_t"},
		{"tesc", "vulkan1.0", "layout(vertices = 3) out; patch out gl_PerVertex { vec4 gl_Position; } gl_out[];", "cannot be 'patch'"},
		{"vert", "vulkan1.3", matrices + "void main() { coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> m; m[0] = 1.0; }", "has no workgroup"},
	} {
		_, err := goshade.Compile(t.Context(), "test."+m.stage, []byte(complete(m.source)), &goshade.Options{TargetEnv: m.env})
		if err == nil || errors.Is(err, goshade.ErrInternal) || !strings.Contains(err.Error(), m.message) {
			t.Errorf("%s: want %q, got %v", m.source, m.message, err)
		}
	}
}
