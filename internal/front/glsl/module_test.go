package glsl_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
)

const rayHead = "#version 460\n#extension GL_EXT_ray_tracing : require\n"

const negativeIndex = "layout(binding = 0) buffer B { int n, a[]; }; void main() { int i = -1; if (n > 0) n = a[i]; }"

// A moduleCase's module has lines that match its patterns, and none that match those after a '!'.
type moduleCase struct {
	name, stage, source string
	options             goshade.Options
	patterns            []string
}

// These are what running a shader on one device cannot show.
var modules = []moduleCase{
	{name: "block layouts", stage: "frag", source: `layout(binding = 0) uniform U { float a; vec3 b; float c[2]; layout(row_major) mat2x3 m; layout(align = 64) bool d; };`,
		patterns: []string{"%U 1 Offset 16", "%U 2 Offset 32", "ArrayStride 16", "%U 3 Offset 64", "%U 3 RowMajor", "%U 4 Offset 128", "!OpTypeBool"}},
	{name: "an index that is known to be negative", stage: "comp", source: negativeIndex, patterns: []string{"OpAccessChain .* %uint_4294967295"}},
	{name: "an index that the optimizer finds to be negative", stage: "comp", options: goshade.Options{Optimize: goshade.ForSpeed},
		source: strings.Replace(negativeIndex, "-1;", "1; i -= 2;", 1), patterns: []string{"OpAccessChain .* %uint_4294967295"}},
	{name: "push constants are readonly without saying so", stage: "comp", source: `layout(push_constant) readonly uniform P { int n; } p;`,
		patterns: []string{"!OpDecorate %p NonWritable"}},
	{name: "nested images for OpenGL", stage: "comp", options: goshade.Options{TargetEnv: "opengl"},
		source: `layout(binding = 0, rgba8) writeonly uniform image2D t[2][2];`, patterns: []string{"%t = OpVariable", "!NonReadable"}},
	{name: "NV's primitives need no later SPIR-V", stage: "frag", source: "#extension GL_NV_mesh_shader : require\nlayout(location = 0) perprimitiveNV in float f;",
		patterns: []string{"SPV_NV_mesh_shader", "!SPV_EXT_mesh_shader"}},
	{name: "a matrix changes its use and its signedness in two steps", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.3"},
		source: `#extension GL_KHR_memory_scope_semantics : require
		#extension GL_KHR_cooperative_matrix : require
		#extension GL_NV_cooperative_matrix2 : require
		void main() { coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum; coopmat<uint, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(sum); }`,
		patterns: []string{`OpCooperativeMatrixConvertNV.*\n.*OpBitcast`}},
	{name: "a decoration's id comes before its target", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.2"},
		source:   "#extension GL_EXT_spirv_intrinsics : require\nlayout(binding = 0) spirv_decorate_id(5634, 7) buffer B { int n; } b;",
		patterns: []string{`(?s)%int_7 = OpConstant.*%b = OpVariable`}},
	{name: "a heap's inline block has its arrays sized", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.3"},
		source: `#extension GL_EXT_structured_descriptor_heap : require
		#extension GL_EXT_buffer_reference : require
		resourceheap H { layout(buffer_reference) buffer { int a[]; int n; } inner; } h; void main() { h.inner.n = h.inner.a[2]; }`,
		patterns: []string{"OpTypeArray %int %uint_3", "!OpTypeRuntimeArray"}},
	{name: "a specialized length is not cast to a fixed one", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.3"},
		source: `#extension GL_NV_cooperative_vector : require
		layout(constant_id = 0) const int n = 2; void main() { coopvecNV<float, n> a; coopvecNV<float, 8> b = coopvecNV<float, 8>(a); }`,
		patterns: []string{"OpVectorExtractDynamic", "!OpBitcast"}},
	{name: "a zero ends a string", stage: "comp", source: "#extension GL_EXT_debug_printf : require\n" + `void main() { debugPrintfEXT("head\0tail"); }`,
		patterns: []string{`OpString "head"`}},
	{name: "a ray's instance has no base", stage: "rchit", options: goshade.Options{TargetEnv: "vulkan1.2", Dialect: goshade.Relaxed},
		source: rayHead + "layout(location = 0) rayPayloadInEXT int n; void main() { n = gl_InstanceID; }", patterns: []string{"BuiltIn InstanceId", "!BaseInstance"}},
	{name: "automatic numbering", stage: "frag", options: goshade.Options{AutoBindings: true, AutoLocations: true},
		source:   `uniform sampler2D idle, b; layout(binding = 0) uniform sampler2D a; in mat2 m; in vec2 uv; out vec4 c; void main() { c = texture(a, uv) + texture(b, uv); }`,
		patterns: []string{"%idle Binding 0", "%b Binding 1", "%uv Location 2", "%c Location 0"}},
	{name: "precise reaches back through variables and calls", stage: "vert",
		source:   `layout(location = 0) in float x; float f(float a) { return a * a; } void main() { float t = 1.0; t += f(x); precise float p = t; gl_PointSize = p; }`,
		patterns: []string{`(?s)NoContraction.*NoContraction`}},
	{name: "nonuniform reaches the sampled image, through a call", stage: "frag", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0) uniform sampler2D t[]; layout(location = 0) flat in int i; layout(location = 0) out vec4 c;
		vec4 f(sampler2D s) { return texture(s, vec2(0)); } void main() { c = f(t[nonuniformEXT(i) + 1]); }`,
		patterns: []string{"%s NonUniform", "OpTypeRuntimeArray", "Capability SampledImageArrayNonUniformIndexing"}},
	{name: "a function is made for each image format", stage: "comp", source: `layout(binding = 0, rgba8) writeonly uniform image2D a; layout(binding = 1, r32f) writeonly uniform image2D b;
		void f(writeonly image2D i) { imageStore(i, ivec2(0), vec4(1)); } void main() { f(a); f(b); f(a); }`,
		patterns: []string{"%f = OpFunction", "%f_0 = OpFunction", "!%f_1", "!WithoutFormat"}},
	{name: "storage alone needs no arithmetic capability", stage: "comp", source: `#extension GL_EXT_shader_16bit_storage : require
		layout(binding = 0) buffer B { f16vec2 h; int16_t s; }; void main() { h = f16vec2(1, int(s)); s = int16_t(h.x); }`,
		patterns: []string{"Capability StorageBuffer16BitAccess", "!Capability Float16", "!Capability Int16"}},
	{name: "references are aligned", stage: "comp", source: `#extension GL_EXT_buffer_reference : require
		layout(buffer_reference) buffer Node { Node next; float v; }; layout(push_constant) uniform P { Node head; }; void main() { head.next.v = 1.0; }`,
		patterns: []string{"OpTypeForwardPointer", "OpLoad .* Aligned 8", "OpStore .* Aligned 8"}},
	{name: "a scope brings in the memory model", stage: "comp", source: `#extension GL_KHR_memory_scope_semantics : require
		layout(binding = 0) coherent buffer B { int a, b; }; void main() { b = 1; atomicStore(a, 1, gl_ScopeQueueFamily, 0, 0); }`,
		options: goshade.Options{TargetEnv: "vulkan1.2"}, patterns: []string{"Logical Vulkan", "MakePointerAvailable", "!Coherent"}},
	{name: "precision", stage: "frag", source: "#version 310 es\nprecision mediump float; layout(location = 0) in float a; layout(location = 1) in highp float b; layout(location = 0) out float c; void main() { c = a * b; }",
		patterns: []string{"%a RelaxedPrecision", "!%b RelaxedPrecision"}},
	{name: "a copy in a lower precision leaves its source alone", stage: "frag",
		source:   `layout(location = 0) in float a; layout(location = 0) out vec2 c; void main() { float h = a * a; mediump float m = h; c = vec2(m, h); }`,
		patterns: []string{"!RelaxedPrecision"}},
	{name: "a resource itself can be nonuniform", stage: "comp", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0) uniform sampler2D t[]; layout(binding = 1, r32i) uniform iimage2D m[]; layout(binding = 2) buffer B { int i, rest[]; } b[];
		int f(sampler2D s) { return textureSize(s, 0).x; }
		void main() { imageAtomicAdd(nonuniformEXT(m[b[0].i]), ivec2(f(nonuniformEXT(t[b[0].i]))), nonuniformEXT(b[b[0].i]).i); }`,
		patterns: []string{"%s NonUniform", "StorageImageArrayNonUniformIndexing", "StorageBufferArrayNonUniformIndexing"}},
	{name: "a nonuniform block that is not used is not loaded", stage: "comp", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0) buffer B { int i, rest[]; } b[]; void main() { nonuniformEXT(b[1]); }`,
		patterns: []string{"!OpLoad"}},
	{name: "a nonuniform array of images stays in place", stage: "comp", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0, r32ui) uniform uimage1D m[4]; void main() { imageStore(nonuniformEXT(m)[gl_WorkGroupID.x], 0, uvec4(1)); }`,
		patterns: []string{"OpAccessChain %_ptr_UniformConstant", "NonUniform", "!OpLoad %_arr"}},
	{name: "an image stays in place after a comma, and when it is nonuniform", stage: "comp", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0, r32ui) uniform uimage1D m[4], one; void main() { imageStore((0, m)[1], 0, uvec4(imageAtomicAdd(nonuniformEXT(one), 0, 1u))); }`,
		patterns: []string{`OpImageTexelPointer \S+ %one`, "!OpLoad %_arr"}},
	{name: "a chosen array of blocks is not copied to a variable", stage: "frag", source: `layout(constant_id = 0) const int n = 2;
		layout(location = 1) in B { float a; } b[n]; layout(location = 0) out float o; void main() { o = (true ? b : b)[1].a; }`,
		patterns: []string{"!OpVariable .* Function"}},
	{name: "a long vector fills a matrix by columns", stage: "comp", source: `#extension GL_EXT_long_vector : require
		vector<float, 6> v; void main() { mat2 m = mat2(v); }`,
		patterns: []string{`OpCompositeExtract \S+ \S+ 3`, `OpCompositeConstruct %mat2v2float`}},
	{name: "an array of references is passed by value", stage: "comp", source: `#extension GL_EXT_buffer_reference : require
		layout(buffer_reference) buffer R { int i; }; layout(push_constant) uniform P { R r[2]; };
		void f(const R a[2]) { a[1].i = 1; } void main() { f(r); }`,
		patterns: []string{"!Aliased\n"}},
	{name: "push constants need no visibility", stage: "comp", source: `#extension GL_KHR_memory_scope_semantics : require
		#pragma use_vulkan_memory_model
		layout(push_constant) uniform P { coherent int i; }; void main() { int n = i; }`,
		options: goshade.Options{TargetEnv: "vulkan1.2"}, patterns: []string{"OpLoad", "!NonPrivatePointer"}},
	{name: "a rectangle has no level to name", stage: "vert", options: goshade.Options{TargetEnv: "opengl"},
		source:   `layout(binding = 0) uniform sampler2DRect s; void main() { gl_Position = texture(s, vec2(1)); }`,
		patterns: []string{"OpImageSampleExplicitLod .* Grad"}},
	{name: "a narrow constant is widened to size a vector", stage: "comp", source: `#extension GL_EXT_long_vector : require
		#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
		layout(constant_id = 0) const int16_t n = 5s; vector<float, n> a; vector<float, n> b; void main() { a = b; }`,
		patterns: []string{"OpSpecConstantOp %int SConvert %n"}},
	{name: "a function's result can be nonuniform", stage: "comp", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0) buffer B { int i; } b[]; nonuniformEXT int f() { return b[0].i; } void main() { b[f()].i = 1; }`,
		patterns: []string{"StorageBufferArrayNonUniformIndexing"}},
	{name: "a sampler is combined in the block that uses it", stage: "frag", source: `#extension GL_EXT_nonuniform_qualifier : require
		layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s; layout(location = 0) in vec2 uv; layout(location = 0) out vec4 c;
		void main() { c = texture(nonuniformEXT(sampler2D(t, s)), uv.x > 0.0 ? fract(uv) : uv); }`,
		patterns: []string{`OpPhi.*\n.*OpSampledImage`, `(?s)NonUniform\n.*NonUniform\n`}},
	{name: "a specialized workgroup size", stage: "comp", source: `layout(local_size_x_id = 3, local_size_y = 2) in; shared int s[gl_WorkGroupSize.x * 2]; void main() { s[0] = 1; }`,
		patterns: []string{"SpecId 3", "BuiltIn WorkgroupSize", "LocalSize 1 2 1", "OpSpecConstantOp %uint IMul"}},
	{name: "transform feedback", stage: "vert", source: `layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out B { float a; dvec2 b; };`,
		patterns: []string{"%main Xfb", "%B 1 Offset 8", "XfbBuffer 1", "XfbStride 24"}},
	{name: "geometry inputs take their size from the primitive", stage: "geom", source: `layout(location = 0) in float a[]; layout(lines_adjacency) in; layout(points, max_vertices = 1) out;`,
		patterns: []string{"OpTypeArray %float %uint_4", "InputLinesAdjacency", "Invocations 1"}},
	{name: "tessellation defaults", stage: "tese", source: `layout(quads) in;`, patterns: []string{"SpacingEqual", "VertexOrderCcw"}},
	{name: "payloads are found by location", stage: "rgen", options: goshade.Options{TargetEnv: "vulkan1.2"}, source: rayHead + `layout(binding = 0) uniform accelerationStructureEXT s;
		layout(location = 2) rayPayloadEXT vec3 p; void main() { traceRayEXT(s, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 2); }`, patterns: []string{"OpTraceRayKHR .* %p"}},
	{name: "mesh outputs take their size from the layout", stage: "mesh", options: goshade.Options{TargetEnv: "vulkan1.3"}, source: `#extension GL_EXT_mesh_shader : require
		layout(triangles, max_vertices = 5, max_primitives = 7) out; void main() { SetMeshOutputsEXT(3, 1); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0); }`,
		patterns: []string{"OpTypeArray %v3uint %uint_7", "OutputVertices 5"}},
	{name: "loop hints", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.2"}, source: `#extension GL_EXT_control_flow_attributes2 : require
		void main() { [[peel_count(2), dependency_length(4), unroll]] for (int i = 0; i < 9; i++) {} }`, patterns: []string{`Unroll\|DependencyLength\|PeelCount 4 2`}},
	{name: "intrinsics", stage: "comp", source: `#extension GL_EXT_spirv_intrinsics : require
		spirv_instruction(set = "GLSL.std.450", id = 13) float sine(float x); shared float f; void main() { f = sine(f); }`, patterns: []string{"OpExtInst .* Sin"}},
	{name: "a structured heap", stage: "comp", options: goshade.Options{TargetEnv: "vulkan1.3"}, source: `#extension GL_EXT_structured_descriptor_heap : require
		layout(buffer_type) buffer B { int n; }; layout(heap_offset = 64) resourceheap H { int count; B buffers[2]; }; void main() { buffers[1].n = count; }`,
		patterns: []string{"BuiltIn ResourceHeapEXT", "%H 1 OffsetIdEXT", "OpBufferPointerEXT"}},
	{name: "OpenGL's loose uniforms", stage: "frag", options: goshade.Options{TargetEnv: "opengl"}, source: `layout(location = 3) uniform float f = 2.0;`,
		patterns: []string{"%f Location 3", "UniformConstant %float_2", "OriginLowerLeft"}},
}

func TestModulesDeclareWhatTheSourceMeans(t *testing.T) {
	for _, m := range slices.Concat(modules, asWithGlslc, qualifiedMemory, heaps) {
		t.Run(m.name, func(t *testing.T) {
			result, err := goshade.Compile(t.Context(), "test."+m.stage, []byte(complete(m.source)), &m.options)
			if err != nil {
				t.Fatal(err)
			}
			text := result.Module.String()
			for _, pattern := range m.patterns {
				pattern, absent := strings.CutPrefix(pattern, "!")
				if regexp.MustCompile(pattern).MatchString(text) == absent {
					t.Errorf("%q should be absent: %t\n%s", pattern, absent, text)
				}
			}
		})
	}
}

func TestSpirvValAcceptsTheModules(t *testing.T) {
	testenv.Peer(t, "spirv-val")
	for _, m := range slices.Concat(modules, asWithGlslc, qualifiedMemory, heaps) {
		result, err := goshade.Compile(t.Context(), "test."+m.stage, []byte(complete(m.source)), &m.options)
		if err != nil {
			t.Fatal(err)
		}
		spirvVal(t, result, m.options.TargetEnv)
	}
}

func spirvVal(t *testing.T, result *goshade.Result, env string) {
	t.Helper()
	binary, err := result.Module.Encode()
	if err != nil {
		t.Fatal(err)
	}
	env = map[string]string{"": "vulkan1.0", "opengl": "opengl4.5"}[env] + strings.TrimPrefix(env, "opengl")
	testenv.RunPeer(t, binary, "spirv-val", "--target-env", env, "--scalar-block-layout", "--workgroup-scalar-block-layout",
		"--allow-localsizeid", "--allow-offset-texture-operand", "--allow-vulkan-32-bit-bitwise", "-")
}
