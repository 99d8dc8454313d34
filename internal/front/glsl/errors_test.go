package glsl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/goshade/goshade"
)

// complete gives a shader #version 450 unless it has a version, and an empty main unless it has one.
func complete(source string) string {
	if !strings.HasPrefix(source, "#version") {
		source = "#version 450\n" + source
	}
	if !strings.Contains(source, "main()") {
		source += "\nvoid main() {}"
	}
	return source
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
