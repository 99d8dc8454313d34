package glsl_test

import "github.com/goshade/goshade"

// The cases in this file are what a real device or the validation layer sees, and a software one hides.

var (
	vulkan12     = goshade.Options{TargetEnv: "vulkan1.2"}
	vulkan13     = goshade.Options{TargetEnv: "vulkan1.3"}
	mappedOpenGL = goshade.Options{TargetEnv: "opengl", AutoLocations: true}
)

func requiring(extensions ...string) (lines string) {
	for _, name := range extensions {
		lines += "#extension GL_" + name + " : require\n"
	}
	return lines
}

const (
	discards = "layout(location = 0) out float o; void main() { if (gl_FragCoord.x < 1.0) discard; o = dFdx(gl_FragCoord.x); }"
	queries  = `layout(binding = 0) uniform accelerationStructureEXT s; layout(push_constant) uniform P { uint flags; };
		void main() { rayQueryEXT q; rayQueryInitializeEXT(q, s, FLAGS, 255u, vec3(0), 0.0, vec3(1), 1.0); }`
)

var asWithGlslc = []moduleCase{
	{"discard demotes in SPIR-V 1.6", "frag", discards, vulkan13, []string{"OpDemoteToHelperInvocation", "!OpKill", "!OpTerminate"}},
	{"discard kills before", "frag", discards, vulkan12, []string{"OpKill", "!Demote"}},
	{"dynamic indexing", "comp", "layout(binding = 0) buffer B { int n; } b[2]; void main() { b[b[0].n].n = 1; }", vulkan12, []string{"!DynamicIndexing"}},
	{"a constant ray flag", "comp", "#version 460\n" + requiring("EXT_ray_query") + "#define FLAGS 0x600u\n" + queries, vulkan12, []string{"!Culling", "!Micromap"}},
	{"a ray flag from a buffer", "comp", "#version 460\n" + requiring("EXT_ray_query", "EXT_opacity_micromap") + "#define FLAGS flags\n" + queries,
		goshade.Options{TargetEnv: "vulkan1.2", Optimize: goshade.ForSpeed}, []string{"Capability RayTracingOpacityMicromap", "SPV_EXT_opacity_micromap"}},
	{"NV's barycentrics", "frag", requiring("NV_fragment_shader_barycentric") + "layout(location = 0) out vec3 o; void main() { o = gl_BaryCoordNV; }",
		vulkan12, []string{"SPV_NV_fragment_shader_barycentric", "!SPV_KHR_fragment"}},
	{"NV's derivatives", "comp", requiring("NV_compute_shader_derivatives") + "layout(local_size_x = 4, derivative_group_linearNV) in;",
		vulkan12, []string{"SPV_NV_compute_shader_derivatives", "!SPV_KHR_compute"}},
	{"an extension that is only enabled", "comp", requiring("EXT_shader_explicit_arithmetic_types", "EXT_buffer_reference", "NV_shading_rate_image") +
		"layout(binding = 0) buffer B { int n; }; void main() { n = 1; }", goshade.Options{}, []string{"BufferBlock", "!OpExtension"}},
	{"atomics on half vectors", "comp", requiring("NV_shader_atomic_fp16_vector", "EXT_shader_explicit_arithmetic_types_float16") +
		"layout(binding = 0) buffer B { f16vec2 h; }; void main() { atomicAdd(h, f16vec2(1)); }", vulkan12, []string{"!SPV_EXT_shader_atomic_float"}},
	{"alignment", "comp", requiring("EXT_buffer_reference") + `layout(buffer_reference, std430) buffer R { float f[4]; mat2 m; };
		layout(push_constant) uniform P { R r; }; void main() { r.f[0] = r.f[2]; r.m = mat2(1); }`,
		goshade.Options{}, []string{"Aligned 4", "OpStore .* Aligned 8", "!OpLoad .* Aligned 8", "!Aligned 16"}},
	{"feedback follows the source", "vert", `layout(xfb_offset = 8) out gl_PerVertex { float gl_PointSize; vec4 gl_Position; };`,
		goshade.Options{}, []string{"0 BuiltIn Position", "0 Offset 12", "1 Offset 8", "XfbStride 28"}},
	{"a block that is only passed through", "geom", requiring("NV_geometry_shader_passthrough") +
		"layout(triangles) in; layout(passthrough) in gl_PerVertex { vec4 gl_Position; };", goshade.Options{}, []string{"BuiltIn Position", "PassthroughNV"}},
	{"automatic locations", "vert", "out vec4 a, b; layout(location = 1) out vec4 c; uniform float u[2]; layout(location = 1) uniform float w;",
		mappedOpenGL, []string{"%a Location 0", "%b Location 2", "%u Location 2"}},
	{"a resource that needs no binding", "comp", "#version 460\n" + requiring("EXT_ray_query") + `uniform accelerationStructureEXT s; layout(binding = 0) uniform U { uint n; };
		void main() { rayQueryEXT q; rayQueryInitializeEXT(q, s, n, 255u, vec3(0), 0.0, vec3(1), 1.0); }`, vulkan12, []string{"%s Binding 1"}},
	{"the free half of a location", "vert", `layout(location = 0) out dvec3 a[2]; layout(location = 1, component = 2) out double b;
		layout(location = 3, component = 2) out double c;`, goshade.Options{}, []string{"%c Component 2"}},
	{"an integer in an input block", "frag", "layout(location = 0) in V { float f; int n; } v;", goshade.Options{}, []string{"%V 1 Flat", "!%V 0 Flat"}},
	{"a write through a readonly reference", "comp", requiring("EXT_buffer_reference") + `layout(buffer_reference) readonly buffer R { int a, b, c; };
		layout(push_constant) uniform P { R r; }; void main() { r.a = r.b; atomicAdd(r.c, 1); }`, goshade.Options{}, []string{"%R 1 NonWritable", "!%R [02] NonWritable"}},
	{"a precision word as a name", "frag", "#version 110\nprecision mediump float; struct S { highp float precision; };\n" +
		"void main() { S highp = S(1.0); gl_FragColor = vec4(highp.precision); }", goshade.Options{Dialect: goshade.Relaxed}, []string{`"precision"`}},
}

var references = requiring("EXT_buffer_reference2", "KHR_memory_scope_semantics") + "layout(buffer_reference) buffer R { uint flag; };\n"

var qualifiedMemory = []moduleCase{
	{"a coherent reference", "comp", references + "layout(push_constant) uniform P { R r; }; void main() { coherent R k = r; while (k.flag == 0u) {} }",
		goshade.Options{Optimize: goshade.ForSpeed}, []string{"0 Coherent", "OpBitcast", "!VulkanMemoryModel"}},
	{"a coherent member", "comp", references + "layout(binding = 0) buffer P { coherent R r; }; void main() { r.flag = 1u; }", vulkan12, []string{"%R_0 0 Coherent"}},
	{"a reference in a coherent buffer", "comp", references + "layout(binding = 0) coherent buffer P { R r; }; void main() { r.flag = 1u; }", vulkan12, []string{"!%R_0"}},
	{"arithmetic on a volatile reference", "comp", references + "layout(push_constant) uniform P { R r; }; uint f(volatile R k) { return k[2].flag; } void main() { f(r); }",
		vulkan12, []string{"0 Coherent", "OpLoad .* Volatile"}},
	{"with the memory model", "comp", "#pragma use_vulkan_memory_model\n" + references +
		"layout(push_constant) uniform P { R r; }; void main() { devicecoherent R k[2] = {r, r}; (r.flag > 0u ? k[0] : r + 1).flag = 1u; }",
		vulkan12, []string{"OpStore .*MakePointerAvailable", "!Coherent"}},
	{"volatile shared memory", "comp", "volatile shared int n; void main() { while (n == 0) {} }",
		goshade.Options{Optimize: goshade.ForSpeed}, []string{"OpLoad .* Volatile"}},
	{"nonprivate samplers and uniform blocks", "comp", "#pragma use_vulkan_memory_model\n" + requiring("KHR_memory_scope_semantics") + `
		layout(binding = 0) nonprivate uniform texture2D t; layout(binding = 1) uniform sampler s; layout(binding = 2) nonprivate uniform U { vec2 uv; };
		vec4 f(nonprivate texture2D p) { return textureLod(sampler2D(p, s), uv, 0.0); } void main() { f(t); }`,
		vulkan12, []string{"OpImageSample.*NonPrivateTexel", "OpLoad .* NonPrivatePointer"}},
}

var heap = requiring("EXT_descriptor_heap", "EXT_samplerless_texture_functions", "KHR_memory_scope_semantics")

var heaps = []moduleCase{
	{"atomics on an image in a heap", "comp", heap + `layout(descriptor_heap, r32ui) uniform uimage2D m[];
		void main() { imageAtomicMax(m[2], ivec2(0), imageAtomicLoad(m[1], ivec2(0), gl_ScopeDevice, 0, 0)); }`, vulkan13, []string{"OpUntypedImageTexelPointerEXT"}},
	{"unsized arrays with no binding", "comp", heap + `uniform texture2D t[]; buffer B { vec4 v; } b[];
		void main() { b[gl_WorkGroupID.x].v = texelFetch(t[1], ivec2(0), 0); }`, vulkan13, []string{"BuiltIn ResourceHeapEXT", "!Binding"}},
	{"the heap as a default", "comp", heap + `layout(descriptor_heap) buffer; readonly buffer A { int n; } a[4]; layout(binding = 3) buffer B { int n; } b[2];
		void main() { b[0].n = a[1].n; }`, vulkan13, []string{"OpBufferPointerEXT", "%b Binding 3", `OpDecorate %\d+ NonWritable`}},
	{"a heap's resource as an argument", "comp", heap + `layout(descriptor_heap, r32ui) uniform uimage2D m[]; layout(binding = 0, r32ui) uniform uimage2D one;
		void f(layout(r32ui) uimage2D i) { imageAtomicAdd(i, ivec2(0), imageLoad(i, ivec2(1)).x); } void main() { f(m[3]); f(one); }`,
		vulkan13, []string{"OpUntypedImageTexelPointerEXT", " OpImageTexelPointer"}},
	{"the same, inlined", "comp", heap + `layout(descriptor_heap) uniform texture2D t[]; shared vec4 v;
		vec4 f(texture2D p) { return texelFetch(p, ivec2(0), 0); } void main() { v = f(t[3]); }`,
		goshade.Options{TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed}, []string{"!OpFunctionCall"}},
	{"a coherent image in a heap", "comp", heap + `layout(descriptor_heap, r32ui) coherent uniform uimage2D m[]; void main() { imageStore(m[0], ivec2(0), uvec4(1)); }`,
		vulkan13, []string{"MakeTexelAvailable"}},
}
