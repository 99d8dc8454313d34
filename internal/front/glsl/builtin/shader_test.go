package builtin_test

import (
	"strings"
	"testing"

	"github.com/goshade/goshade"
)

// preludes declare what the rows below use. They cover the functions of generic types, which need a front end.
var preludes = map[string]string{
	"core.frag": `
layout(binding = 0) uniform sampler2D s;
layout(binding = 1, rgba32i) uniform iimage2D wide;
layout(location = 0) flat in ivec2 p;
layout(location = 0) out vec4 o;`,

	"scopes.comp": `#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_abort : require
#extension GL_EXT_debug_printf : require
layout(binding = 0) uniform sampler2D s;
layout(binding = 1) buffer B { uint u; vec4 v; uint64_t mask; };`,

	"matrix.comp": `#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
#extension GL_NV_cooperative_vector : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint mode = 1;
layout(binding = 0) buffer B { float f[]; };
layout(buffer_reference) buffer Ref { float x; };
coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
coopmat<float, gl_ScopeSubgroup, 8, 16, gl_MatrixUseB> b;
coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c;
coopmat<int8_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> ia;
coopmat<uint8_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> ub;
coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> ic;
coopvecNV<float, 6> v;
float add(const in float x, const in float y) { return x + y; }
float scale(const in uint row, const in uint column, const in float x, const in float by) { return x * by; }
float decode(const in Ref r, const in uint block[2], const in uint within[2]) { return r.x; }
vec4 decode4(const in Ref r, const in uint block[2], const in uint within[2]) { return vec4(r.x); }`,

	"small.comp": `#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_long_vector : require
#extension GL_ARM_tensors : require
layout(binding = 0) buffer B { uint u; vec4 v; };
layout(binding = 1) uniform tensorARM<float, 2> t;`,

	"hit.rchit": `#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 o;`,

	"payload.task": `#extension GL_EXT_mesh_shader : require
layout(local_size_x = 1) in;
taskPayloadSharedEXT uint unused;`,
}

func compile(t *testing.T, name, body string) (text string, err error) {
	source := "#version 460\n" + preludes[name] + "\nvoid main() { " + body + " }\n"
	result, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.3"})
	if err != nil {
		return "", err
	}
	return result.Module.String(), nil
}

func TestCallsCompileToTheirInstructions(t *testing.T) {
	for _, row := range []struct{ name, body, want string }{
		{"core.frag", "o = textureGatherOffset(s, vec2(0), p);", "OpImageGather| Offset "},
		{"core.frag", "o = textureProj(s, vec4(p, p), 1.0);", "OpCompositeInsert|OpImageSampleProjImplicitLod|Bias"},
		{"core.frag", "o = imageLoad(wide, p);", "SignExtend"},
		{"scopes.comp", "v = texture(s, v.xy);", "OpImageSampleExplicitLod|Lod %float_0"},
		{"scopes.comp", "atomicCompSwap(u, 5, 6);", "%uint_1 %uint_0 %uint_0 %uint_6 %uint_5"},
		{"scopes.comp", "atomicStore(u, 7u, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease);", "OpAtomicStore|%uint_2 %uint_68 %uint_7"},
		{"scopes.comp", "atomicAdd(u, 1, gl_ScopeQueueFamily, 0, 0);", "OpMemoryModel Logical Vulkan"},
		{"scopes.comp", "v = readFirstInvocationARB(v);", "OpSubgroupFirstInvocationKHR %float"},
		{"scopes.comp", "mask = gl_SubGroupLtMaskARB; u = gl_SubGroupSizeARB + gl_SubgroupSize;", "SubgroupLtMask|OpBitcast %ulong"},
		{"scopes.comp", `debugPrintfEXT("%v4f", v); if (u > 1) abortEXT("%u %v4f", u, v); u = 0;`, "NonSemantic.DebugPrintf|OpAbortKHR"},
		{"matrix.comp", "coopMatLoad(a, f, 0, 8, gl_CooperativeMatrixLayoutRowMajor); coopMatStore(coopMatMulAdd(a, b, c), f, 0, 16, 1);",
			"OpCooperativeMatrixLoadKHR|%int_0 %uint_8|OpCooperativeMatrixStoreKHR|%int_1 %uint_16"},
		{"matrix.comp", "ic = coopMatMulAdd(ia, ub, ic, gl_MatrixOperandsSaturatingAccumulation);", "MatrixASigned|MatrixCSigned|MatrixResultSigned|Saturating"},
		{"matrix.comp", "coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, add); coopMatPerElementNV(c, c, scale, 2.0);", "ReduceNV|PerElementOpNV"},
		{"matrix.comp", `tensorLayoutNV<2, mode> l = createTensorLayoutNV(2, mode); tensorViewNV<2, false, 1, 0> w = createTensorViewNV(2, false, 1, 0);
			coopMatLoadTensorNV(a, f, 0, sliceTensorLayoutNV(l, 0, 16, 0, 8), w, decode, decode4); coopMatStoreTensorNV(a, f, 0, l);`,
			"OpTensorLayoutSliceNV|TensorView|DecodeFunc|OpCooperativeMatrixStoreTensorNV"},
		{"matrix.comp", "coopVecLoadNV(v, f, 0); coopVecMatMulNV(v, max(v, v), 1, f, 0, 1, 6, 6, 0, false, 24); coopVecStoreNV(v, f, 32);",
			"OpCooperativeVectorLoadNV|FMax|OpCooperativeVectorMatrixMulNV|OpCooperativeVectorStoreNV"},
		{"small.comp", "fe4m3vec4 x; saturatedConvertEXT(x, v); v = vec4(x);", "SaturatedToLargestFloat8"},
		{"small.comp", "vector<float, 7> x = vector<float, 7>(v.x); v.x = dot(x, clamp(x, v.y, v.z));", "FClamp|OpDot"},
		{"small.comp", "float x[2]; tensorReadARM(t, uint[](u, 1), x, gl_TensorOperandsOutOfBoundsValueARM, 1.0); tensorWriteARM(t, uint[](0, u), x[1]);",
			"OpTensorReadARM|OutOfBoundsValueARM|OpTensorWriteARM"},
		{"hit.rchit", "o = gl_ObjectToWorld3x4EXT[0] * gl_ObjectToWorldEXT[3].x * gl_HitTEXT * gl_RayTmaxEXT;", "OpTranspose"},
		{"payload.task", "EmitMeshTasksEXT(1, 2, 3);", "OpEmitMeshTasksEXT %uint_1 %uint_2 %uint_3 %unused"},
	} {
		text, err := compile(t, row.name, row.body)
		if err != nil {
			t.Errorf("%s: %v", row.body, err)
			continue
		}
		for want := range strings.SplitSeq(row.want, "|") {
			if !strings.Contains(text, want) {
				t.Errorf("%s: no %q in\n%s", row.body, want, text)
			}
		}
	}
}

func TestOldLookupsCompileUnderRelaxedRules(t *testing.T) {
	const source = `uniform sampler2DRect r; uniform sampler2DShadow s;
void main() { gl_FragColor = texture2DRect(r, gl_FragCoord.xy) * shadow2DProj(s, gl_FragCoord); }`
	result, err := goshade.Compile(t.Context(), "old.frag", []byte(source), &goshade.Options{Dialect: goshade.Relaxed})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"OpImageQuerySizeLod", "OpFDiv %v2float", "OpImageSampleProjDrefImplicitLod %float"} {
		if text := result.Module.String(); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestSubgroupsAndScopesNameTheTargetThatTheyNeed(t *testing.T) {
	for _, body := range []string{"u = gl_NumSubgroups;", "subgroupElect();", "subgroupBarrier();", "atomicAdd(u, 1, gl_ScopeQueueFamily, 0, 0);"} {
		source := "#version 460\n" + preludes["scopes.comp"] + "\nvoid main() { " + body + " }\n"
		_, err := goshade.Compile(t.Context(), "scopes.comp", []byte(source), nil)
		if err == nil || !strings.Contains(err.Error(), "compile for vulkan1.1") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestFaultyCallsAreRefused(t *testing.T) {
	for _, row := range []struct{ name, body, want string }{
		{"core.frag", "o = textureOffset(s, vec2(0), ivec2(0, 8));", "offset of textureOffset must be from -8 to 7, but is 8"},
		{"core.frag", "o = textureGradOffset(s, vec2(0), vec2(0), vec2(0), p);", "must be a constant expression"},
		{"core.frag", "o = textureGather(s, vec2(0), 4);", "component of textureGather must be from 0 to 3"},
		{"core.frag", "imageAtomicAdd(wide, p, 1);", "must have the format r32i"},
		{"scopes.comp", "mask = subgroupClusteredAdd(mask, 4);", "needs #extension GL_EXT_shader_subgroup_extended_types_int64"},
		{"scopes.comp", "u = subgroupClusteredAdd(u, 3);", "power of two"},
		{"scopes.comp", "u = atomicLoad(u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);", "cannot release"},
		{"scopes.comp", "atomicAdd(u, 1, 9, 0, 0);", "9 is not one of the gl_Scope constants"},
		{"scopes.comp", "atomicCompSwap(u, 0, 1, gl_ScopeDevice, 0, 0, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);", "more than those for equal values"},
		{"scopes.comp", "memoryBarrier(gl_ScopeDevice, 0, gl_SemanticsAcquire);", "need a storage class"},
		{"scopes.comp", "controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);", "can wait only for"},
		{"scopes.comp", "atomicAdd(u, 1, gl_ScopeShaderCallEXT, 0, 0);", "cannot have gl_ScopeShaderCallEXT in compute shaders"},
		{"matrix.comp", "coopMatTransposeNV(a, b);", "must be gl_MatrixUseB"},
		{"matrix.comp", "createTensorViewNV(2, false, 1, 1);", "each dimension once"},
		{"matrix.comp", "coopVecMatMulNV(v, v, 1, f, 0, 1, 7, 6, 0, false, 24);", "each of the result's 6 components"},
		{"matrix.comp", "c = coopMatMulAdd(a, a, c);", "8 columns cannot be multiplied by one with 16 rows"},
		{"matrix.comp", "coopMatReduceNV(c, c, 1, scale);", "must take two of the matrix's components"},
		{"matrix.comp", "setTensorLayoutStrideNV(createTensorLayoutNV(2), 1);", "each of 2 dimensions"},
		{"matrix.comp", "coopMatLoadTensorNV(a, f, 0, createTensorLayoutNV(2), add);", "must take a buffer reference"},
		{"small.comp", "float x; tensorReadARM(t, uint[](1), x);", "an array of 2 uint"},
		{"small.comp", "u = tensorSizeARM(t, 2);", "from 0 to 1"},
		{"small.comp", "fe4m3vec2 x; saturatedConvertEXT(x, v);", "same shape"},
	} {
		if _, err := compile(t, row.name, row.body); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%s: got %v, want %q", row.body, err, row.want)
		}
	}
}
