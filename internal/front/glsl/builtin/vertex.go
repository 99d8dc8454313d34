package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

const (
	tessellation = dialect.InTessellation
	vertexStages = dialect.InVertexStages
	// layerStages can choose a layer or a viewport only with an extension.
	layerStages = vertex | tessEvaluation
)

var (
	ioBlocks = need{Desktop: 150, ES: 310, Extensions: extensions{dialect.ARB_separate_shader_objects, dialect.ARB_tessellation_shader}}
	// ES has the size of points after the vertex stage only with an extension.
	pointSizes = need{Desktop: 110, Extensions: extensions{dialect.EXT_geometry_point_size, dialect.OES_geometry_point_size,
		dialect.EXT_tessellation_point_size, dialect.OES_tessellation_point_size}, Or: &need{Stages: vertex}}
	clipDistances = need{Desktop: 130, Extensions: extensions{dialect.EXT_clip_cull_distance}}
	cullDistances = need{Desktop: 450, Extensions: extensions{dialect.ARB_cull_distance, dialect.EXT_clip_cull_distance}}

	vertexIDs   = need{Desktop: 130, ES: 300, Extensions: extensions{dialect.EXT_gpu_shader4}}
	instanceIDs = need{Desktop: 140, ES: 300, Extensions: extensions{dialect.ARB_draw_instanced, dialect.EXT_draw_instanced, dialect.EXT_gpu_shader4}}
	since460    = need{Desktop: 460}
	drawARB     = need{Extensions: extensions{dialect.ARB_shader_draw_parameters}}

	viewports = need{Desktop: 410, Extensions: extensions{dialect.ARB_viewport_array, dialect.OES_viewport_array}}
	streams   = need{Stages: geometry, And: &desktopGPUShader5}

	geometryShader4 = need{Extensions: extensions{dialect.ARB_geometry_shader4, dialect.EXT_geometry_shader4}}
	viewportMasks   = need{Extensions: extensions{dialect.NV_viewport_array2}}
	stereoViews     = need{Extensions: extensions{dialect.NV_stereo_view_rendering}}
	perViewOutputs  = need{Extensions: extensions{dialect.NVX_multiview_per_view_attributes}}
)

const openGLIndices = dialect.UnderOpenGL | dialect.UnderOpenGLSPIRV

// perVertexMembers are those of gl_PerVertex, in the order that other compilers give them.
// The output block of a stage that has no array of them ends before the vendors' members.
var perVertexMembers = []variable{
	{"gl_Position", "vec4", grammar.BuiltInPosition, anyStage, nil},
	{"gl_PointSize", "float", grammar.BuiltInPointSize, anyStage, &pointSizes},
	{"gl_ClipDistance", "float[..gl_MaxClipDistances]", grammar.BuiltInClipDistance, anyStage, &clipDistances},
	{"gl_ClipVertex", "vec4", undecorated, anyStage, &compatibility},
	{"gl_FrontColor", "vec4", undecorated, anyStage, &compatibility},
	{"gl_BackColor", "vec4", undecorated, anyStage, &compatibility},
	{"gl_FrontSecondaryColor", "vec4", undecorated, anyStage, &compatibility},
	{"gl_BackSecondaryColor", "vec4", undecorated, anyStage, &compatibility},
	{"gl_TexCoord", "vec4[..gl_MaxTextureCoords]", undecorated, anyStage, &compatibility},
	{"gl_FogFragCoord", "float", undecorated, anyStage, &compatibility},
	{"gl_CullDistance", "float[..gl_MaxCullDistances]", grammar.BuiltInCullDistance, anyStage, &cullDistances},
	{"gl_SecondaryPositionNV", "vec4", grammar.BuiltInSecondaryPositionNV, anyStage, &stereoViews},
	{"gl_PositionPerViewNV", "vec4[]", grammar.BuiltInPositionPerViewNV, anyStage, &perViewOutputs},
	{"gl_ViewportMask", "int[]", grammar.BuiltInViewportMaskNV, anyStage, &viewportMasks},
	{"gl_SecondaryViewportMaskNV", "int[]", grammar.BuiltInSecondaryViewportMaskNV, anyStage, &stereoViews},
	{"gl_ViewportMaskPerViewNV", "int[]", grammar.BuiltInViewportMaskPerViewNV, anyStage, &perViewOutputs},
}

// How many of perVertexMembers each block has.
const (
	plainOutputMembers = 11
	inputMembers       = 13
)

// vertexArea has the stages from vertex to geometry.
var vertexArea = area{
	blocks: []block{
		{name: "gl_PerVertex", declaration: "out block", stages: vertexStages &^ tessControl, need: &ioBlocks, members: perVertexMembers, count: plainOutputMembers},
		{name: "gl_PerVertex", instance: "gl_out", declaration: "out block[]", stages: tessControl, members: perVertexMembers},
		{name: "gl_PerVertex", instance: "gl_in", declaration: "in block[gl_MaxPatchVertices]", stages: tessellation, members: perVertexMembers, count: inputMembers},
		{name: "gl_PerVertex", instance: "gl_in", declaration: "in block[]", stages: geometry, need: &ioBlocks, members: perVertexMembers, count: inputMembers},
	},
	variables: []variable{
		{"gl_Position", "out vec4", grammar.BuiltInPosition, vertex | geometry, nil},
		{"gl_PointSize", "out float", grammar.BuiltInPointSize, vertex | geometry, &pointSizes},
		{"gl_ClipDistance", "out float[..gl_MaxClipDistances]", grammar.BuiltInClipDistance, vertex | geometry, &clipDistances},
		{"gl_CullDistance", "out float[..gl_MaxCullDistances]", grammar.BuiltInCullDistance, vertex | geometry, &cullDistances},

		{"gl_VertexIndex", "in int", grammar.BuiltInVertexIndex, vertex, &need{Rules: dialect.UnderVulkan | dialect.UnderRelaxed}},
		{"gl_InstanceIndex", "in int", grammar.BuiltInInstanceIndex, vertex, &need{Rules: dialect.UnderVulkan | dialect.UnderRelaxed}},
		{"gl_VertexID", "in int", grammar.BuiltInVertexId, vertex, &need{Rules: openGLIndices, And: &vertexIDs}},
		{"gl_VertexID", "in int", grammar.BuiltInVertexIndex, vertex, &need{Rules: dialect.UnderRelaxed, And: &vertexIDs}},
		{"gl_InstanceID", "in int", grammar.BuiltInInstanceId, vertex, &need{Rules: openGLIndices, And: &instanceIDs}},
		{"gl_InstanceID", "in int", grammar.BuiltInInstanceIndex, vertex, &need{Rules: dialect.UnderRelaxed, And: &instanceIDs}},
		{"gl_InstanceIDARB", "in int", grammar.BuiltInInstanceId, vertex, &need{Rules: openGLIndices, Extensions: extensions{dialect.ARB_draw_instanced}}},
		{"gl_InstanceIDARB", "in int", grammar.BuiltInInstanceIndex, vertex, &need{Rules: dialect.UnderRelaxed, Extensions: extensions{dialect.ARB_draw_instanced}}},
		{"gl_BaseVertex", "in int", grammar.BuiltInBaseVertex, vertex, &since460},
		{"gl_BaseInstance", "in int", grammar.BuiltInBaseInstance, vertex, &since460},
		{"gl_DrawID", "in int", grammar.BuiltInDrawIndex, vertex | task | mesh, &since460},
		{"gl_BaseVertexARB", "in int", grammar.BuiltInBaseVertex, vertex, &drawARB},
		{"gl_BaseInstanceARB", "in int", grammar.BuiltInBaseInstance, vertex, &drawARB},
		{"gl_DrawIDARB", "in int", grammar.BuiltInDrawIndex, vertex | task | mesh, &drawARB},

		{"gl_PatchVerticesIn", "in int", grammar.BuiltInPatchVertices, tessellation, nil},
		{"gl_PrimitiveID", "in int", grammar.BuiltInPrimitiveId, tessellation, nil},
		{"gl_InvocationID", "in int", grammar.BuiltInInvocationId, tessControl, nil},
		{"gl_TessCoord", "in vec3", grammar.BuiltInTessCoord, tessEvaluation, nil},
		{"gl_TessLevelOuter", "patch out float[4]", grammar.BuiltInTessLevelOuter, tessControl, nil},
		{"gl_TessLevelInner", "patch out float[2]", grammar.BuiltInTessLevelInner, tessControl, nil},
		{"gl_TessLevelOuter", "patch in float[4]", grammar.BuiltInTessLevelOuter, tessEvaluation, nil},
		{"gl_TessLevelInner", "patch in float[2]", grammar.BuiltInTessLevelInner, tessEvaluation, nil},
		{"gl_BoundingBox", "patch out vec4[2]", undecorated, tessControl, &need{ES: 320}},
		{"gl_BoundingBoxEXT", "patch out vec4[2]", undecorated, tessControl, &need{Extensions: extensions{dialect.EXT_primitive_bounding_box}}},
		{"gl_BoundingBoxOES", "patch out vec4[2]", undecorated, tessControl, &need{Extensions: extensions{dialect.OES_primitive_bounding_box}}},

		{"gl_PrimitiveIDIn", "in int", grammar.BuiltInPrimitiveId, geometry, nil},
		{"gl_InvocationID", "in int", grammar.BuiltInInvocationId, geometry, &gpuShader5ES310},
		{"gl_PrimitiveID", "out int", grammar.BuiltInPrimitiveId, geometry, nil},
		{"gl_Layer", "out int", grammar.BuiltInLayer, geometry, nil},
		{"gl_ViewportIndex", "out int", grammar.BuiltInViewportIndex, geometry, &viewports},
		{"gl_Layer", "out int", grammar.BuiltInLayer, layerStages, &need{Extensions: extensions{
			dialect.ARB_shader_viewport_layer_array, dialect.NV_viewport_array2, dialect.AMD_vertex_shader_layer}}},
		{"gl_ViewportIndex", "out int", grammar.BuiltInViewportIndex, layerStages, &need{Extensions: extensions{
			dialect.ARB_shader_viewport_layer_array, dialect.NV_viewport_array2, dialect.AMD_vertex_shader_viewport_index}}},
		{"gl_Layer gl_ViewportIndex", "patch out int", undecorated, tessControl, &viewportMasks},
		{"gl_ViewportMask", "patch out int[]", undecorated, tessControl, &viewportMasks},
		{"gl_PrimitiveShadingRateEXT", "out int", grammar.BuiltInPrimitiveShadingRateKHR, vertex | geometry, &shadingRates},

		{"gl_PositionIn", "in vec4[]", grammar.BuiltInPosition, geometry, &geometryShader4},
		{"gl_PointSizeIn", "in float[]", grammar.BuiltInPointSize, geometry, &geometryShader4},
		{"gl_ClipDistanceIn", "in float[][]", grammar.BuiltInClipDistance, geometry, &geometryShader4},
		{"gl_ClipVertexIn gl_FrontColorIn gl_BackColorIn gl_FrontSecondaryColorIn gl_BackSecondaryColorIn", "in vec4[]", undecorated, geometry, &geometryShader4},
		{"gl_TexCoordIn", "in vec4[][]", undecorated, geometry, &geometryShader4},
		{"gl_FogFragCoordIn", "in float[]", undecorated, geometry, &geometryShader4},

		{"gl_ViewportMask", "out int[]", grammar.BuiltInViewportMaskNV, layerStages | geometry, &viewportMasks},
		{"gl_SecondaryPositionNV", "out vec4", grammar.BuiltInSecondaryPositionNV, layerStages | geometry, &stereoViews},
		{"gl_SecondaryViewportMaskNV", "out int[]", grammar.BuiltInSecondaryViewportMaskNV, layerStages | geometry, &stereoViews},
		{"gl_PositionPerViewNV", "out vec4[]", grammar.BuiltInPositionPerViewNV, layerStages | geometry, &perViewOutputs},
		{"gl_ViewportMaskPerViewNV", "out int[]", grammar.BuiltInViewportMaskPerViewNV, layerStages | geometry, &perViewOutputs},

		{"gl_DeviceIndex", "in int", grammar.BuiltInDeviceIndex, anyStage, &need{Extensions: extensions{dialect.EXT_device_group}}},
		{"gl_ViewIndex", "in int", grammar.BuiltInViewIndex, vertexStages | fragment | mesh, &need{Extensions: extensions{dialect.EXT_multiview}}},
		{"gl_ViewID_OVR", "in uint", grammar.BuiltInViewIndex, vertexStages | fragment, &need{Extensions: extensions{dialect.OVR_multiview, dialect.OVR_multiview2}}},
	},
	// The primitive that OpenGL is given decides the number, so a check takes the highest.
	constants: []constants{{types.Int, &need{Stages: geometry, Rules: underPlainOpenGL, And: &geometryShader4}, []constant{{"gl_VerticesIn", value{6}}}}},
	functions: []function{
		{"EmitVertex", "void()", once, &need{Stages: geometry}, op(grammar.OpEmitVertex)},
		{"EndPrimitive", "void()", once, &need{Stages: geometry}, op(grammar.OpEndPrimitive)},
		{"EmitStreamVertex", "void(spec int)", once, &streams, checked{op(grammar.OpEmitStreamVertex), checkStream}},
		{"EndStreamPrimitive", "void(spec int)", once, &streams, checked{op(grammar.OpEndStreamPrimitive), checkStream}},
	},
}

func checkStream(in *inspection) { in.requireRange(0, "stream", 0, 3) }
