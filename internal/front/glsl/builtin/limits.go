package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

const (
	minTexelOffset = -8
	maxTexelOffset = 7

	ivec3 = types.Int + 2*types.Row
)

var (
	imageLimits        = need{Desktop: 420, ES: 310, Extensions: extensions{dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store}, Or: &compiled}
	geometryLimits     = need{Desktop: 150, ES: 320, Extensions: extensions{dialect.EXT_geometry_shader, dialect.OES_geometry_shader, dialect.ARB_geometry_shader4, dialect.EXT_geometry_shader4}, Or: &compiled}
	tessellationLimits = need{Desktop: 400, ES: 320, Extensions: extensions{
		dialect.ARB_tessellation_shader, dialect.EXT_tessellation_shader, dialect.OES_tessellation_shader}, Or: &compiled}
	counterLimits = need{Desktop: 420, ES: 310, Extensions: extensions{dialect.ARB_shader_atomic_counters}}
)

// limitArea has the implementation's limits. Their values are glslc's.
var limitArea = area{constants: []constants{
	{types.Int, nil, []constant{
		{"gl_MaxVertexAttribs gl_MaxVertexTextureImageUnits gl_MaxTextureImageUnits", value{16}},
		{"gl_MaxCombinedTextureImageUnits", value{80}},
		{"gl_MaxDrawBuffers", value{8}},
	}},
	{types.Int, &desktopOnly, []constant{
		{"gl_MaxVertexUniformComponents", value{4096}},
		{"gl_MaxFragmentUniformComponents", value{1024}},
	}},
	{types.Int, &need{Desktop: 110, Rules: dialect.UnderSPIRV, Or: &compatibility}, []constant{
		{"gl_MaxLights gl_MaxTextureCoords", value{8}},
		{"gl_MaxClipPlanes", value{6}},
		{"gl_MaxTextureUnits", value{2}},
	}},
	{types.Int, &need{Desktop: 110, DesktopRemoved: 420}, []constant{{"gl_MaxVaryingFloats", value{60}}}},
	{types.Int, &need{Desktop: 130, Extensions: extensions{dialect.ARB_geometry_shader4, dialect.EXT_geometry_shader4}}, []constant{{"gl_MaxVaryingComponents", value{60}}}},
	{types.Int, &need{Desktop: 410, ES: 100}, []constant{{"gl_MaxVertexUniformVectors gl_MaxFragmentUniformVectors", value{256}}}},
	{types.Int, &need{Desktop: 410, ES: 100, ESRemoved: 300}, []constant{{"gl_MaxVaryingVectors", value{15}}}},
	{types.Int, &es300, []constant{{"gl_MaxVertexOutputVectors", value{16}}, {"gl_MaxFragmentInputVectors", value{15}}}},
	{types.Int, &need{Desktop: 150}, []constant{{"gl_MaxVertexOutputComponents", value{64}}, {"gl_MaxFragmentInputComponents", value{128}}}},
	{types.Int, &need{Desktop: 420, ES: 300, Extensions: extensions{dialect.ARB_shading_language_420pack}}, []constant{
		{"gl_MinProgramTexelOffset", value{minTexelOffset}},
		{"gl_MaxProgramTexelOffset", value{maxTexelOffset}},
	}},
	{types.Int, &clipDistances, []constant{{"gl_MaxClipDistances", value{8}}}},
	{types.Int, &cullDistances, []constant{{"gl_MaxCullDistances gl_MaxCombinedClipAndCullDistances", value{8}}}},
	{types.Int, &viewports, []constant{{"gl_MaxViewports", value{16}}}},
	{types.Int, &meshesNV, []constant{
		{"gl_MaxMeshOutputVerticesNV", value{256}},
		{"gl_MaxMeshOutputPrimitivesNV", value{512}},
		{"gl_MaxMeshViewCountNV", value{4}},
	}},
	{ivec3, &meshesNV, []constant{{"gl_MaxMeshWorkGroupSizeNV gl_MaxTaskWorkGroupSizeNV", value{32, 1, 1}}}},
	{ivec3, &computeShaders, []constant{
		{"gl_MaxComputeWorkGroupCount", value{65535, 65535, 65535}},
		{"gl_MaxComputeWorkGroupSize", value{1024, 1024, 64}},
	}},
	{types.Int, &dualSources, []constant{{"gl_MaxDualSourceDrawBuffersEXT", value{1}}}},
	{types.Int, &need{Desktop: 450, ES: 310, Extensions: extensions{dialect.OES_sample_variables, dialect.ARB_ES3_1_compatibility}}, []constant{
		{"gl_MaxSamples", value{4}},
	}},
	{types.Int, &need{Desktop: 440, Extensions: extensions{dialect.ARB_enhanced_layouts}}, []constant{
		{"gl_MaxTransformFeedbackBuffers", value{4}},
		{"gl_MaxTransformFeedbackInterleavedComponents", value{64}},
	}},
	{types.Int, &geometryLimits, []constant{
		{"gl_MaxGeometryInputComponents", value{64}},
		{"gl_MaxGeometryOutputComponents", value{128}},
		{"gl_MaxGeometryTextureImageUnits", value{16}},
		{"gl_MaxGeometryOutputVertices", value{256}},
		{"gl_MaxGeometryTotalOutputComponents", value{1024}},
		{"gl_MaxGeometryUniformComponents", value{512}},
		{"gl_MaxGeometryVaryingComponents", value{60}},
	}},
	{types.Int, &geometryShader4, []constant{{"gl_MaxVertexVaryingComponents", value{60}}}},
	{types.Int, &tessellationLimits, []constant{
		{"gl_MaxTessControlInputComponents gl_MaxTessControlOutputComponents", value{128}},
		{"gl_MaxTessEvaluationInputComponents gl_MaxTessEvaluationOutputComponents", value{128}},
		{"gl_MaxTessControlTextureImageUnits gl_MaxTessEvaluationTextureImageUnits", value{16}},
		{"gl_MaxTessControlUniformComponents gl_MaxTessEvaluationUniformComponents", value{1024}},
		{"gl_MaxTessControlTotalOutputComponents", value{4096}},
		{"gl_MaxTessPatchComponents", value{120}},
		{"gl_MaxPatchVertices", value{32}},
		{"gl_MaxTessGenLevel", value{64}},
	}},
	{types.Int, &imageLimits, []constant{
		{"gl_MaxImageUnits gl_MaxFragmentImageUniforms gl_MaxCombinedImageUniforms gl_MaxCombinedShaderOutputResources", value{8}},
		{"gl_MaxVertexImageUniforms gl_MaxGeometryImageUniforms gl_MaxTessControlImageUniforms gl_MaxTessEvaluationImageUniforms", value{0}},
	}},
	{types.Int, &desktopImages, []constant{{"gl_MaxCombinedImageUnitsAndFragmentOutputs", value{8}}, {"gl_MaxImageSamples", value{0}}}},
	{types.Int, &counterLimits, []constant{
		{"gl_MaxFragmentAtomicCounters gl_MaxCombinedAtomicCounters", value{8}},
		{"gl_MaxAtomicCounterBindings gl_MaxCombinedAtomicCounterBuffers", value{1}},
		{"gl_MaxAtomicCounterBufferSize", value{32}},
		{"gl_MaxVertexAtomicCounters gl_MaxGeometryAtomicCounters gl_MaxTessControlAtomicCounters gl_MaxTessEvaluationAtomicCounters", value{0}},
		{"gl_MaxVertexAtomicCounterBuffers gl_MaxGeometryAtomicCounterBuffers gl_MaxFragmentAtomicCounterBuffers", value{0}},
		{"gl_MaxTessControlAtomicCounterBuffers gl_MaxTessEvaluationAtomicCounterBuffers", value{0}},
	}},
	{types.Int, &computeShaders, []constant{
		{"gl_MaxComputeUniformComponents", value{512}},
		{"gl_MaxComputeTextureImageUnits", value{16}},
		{"gl_MaxComputeImageUniforms gl_MaxComputeAtomicCounters", value{8}},
		{"gl_MaxComputeAtomicCounterBuffers", value{1}},
	}},
}}
