package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	meshes   = need{Extensions: extensions{dialect.EXT_mesh_shader}}
	meshesNV = need{Extensions: extensions{dialect.NV_mesh_shader}}
)

var meshVertexMembers = []variable{
	{"gl_Position", "vec4", grammar.BuiltInPosition, anyStage, nil},
	{"gl_PointSize", "float", grammar.BuiltInPointSize, anyStage, nil},
	{"gl_ClipDistance", "float[..gl_MaxClipDistances]", grammar.BuiltInClipDistance, anyStage, nil},
	{"gl_CullDistance", "float[..gl_MaxCullDistances]", grammar.BuiltInCullDistance, anyStage, nil},
	{"gl_PositionPerViewNV", "perviewNV vec4[..gl_MaxMeshViewCountNV]", grammar.BuiltInPositionPerViewNV, anyStage, nil},
	{"gl_ClipDistancePerViewNV", "perviewNV float[..gl_MaxMeshViewCountNV][]", grammar.BuiltInClipDistancePerViewNV, anyStage, nil},
	{"gl_CullDistancePerViewNV", "perviewNV float[..gl_MaxMeshViewCountNV][]", grammar.BuiltInCullDistancePerViewNV, anyStage, nil},
}

var meshArea = area{
	blocks: []block{
		{name: "gl_MeshPerVertexEXT", instance: "gl_MeshVerticesEXT", declaration: "out block[]", stages: mesh, need: &meshes, members: meshVertexMembers, count: 4},
		{name: "gl_MeshPerVertexNV", instance: "gl_MeshVerticesNV", declaration: "out block[]", stages: mesh, need: &meshesNV, members: meshVertexMembers},
		{name: "gl_MeshPerPrimitiveEXT", instance: "gl_MeshPrimitivesEXT", declaration: "perprimitive out block[]", stages: mesh, need: &meshes, members: []variable{
			{"gl_PrimitiveID", "int", grammar.BuiltInPrimitiveId, anyStage, nil},
			{"gl_Layer", "int", grammar.BuiltInLayer, anyStage, nil},
			{"gl_ViewportIndex", "int", grammar.BuiltInViewportIndex, anyStage, nil},
			{"gl_CullPrimitiveEXT", "bool", grammar.BuiltInCullPrimitiveEXT, anyStage, nil},
			{"gl_PrimitiveShadingRateEXT", "int", grammar.BuiltInPrimitiveShadingRateKHR, anyStage, &shadingRates},
		}},
		{name: "gl_MeshPerPrimitiveNV", instance: "gl_MeshPrimitivesNV", declaration: "perprimitive out block[]", stages: mesh, need: &meshesNV, members: []variable{
			{"gl_PrimitiveID", "int", grammar.BuiltInPrimitiveId, anyStage, nil},
			{"gl_Layer", "int", grammar.BuiltInLayer, anyStage, nil},
			{"gl_ViewportIndex", "int", grammar.BuiltInViewportIndex, anyStage, nil},
			{"gl_ViewportMask", "int[]", grammar.BuiltInViewportMaskNV, anyStage, nil},
			{"gl_LayerPerViewNV", "perviewNV int[..gl_MaxMeshViewCountNV]", grammar.BuiltInLayerPerViewNV, anyStage, nil},
			{"gl_ViewportMaskPerViewNV", "perviewNV int[..gl_MaxMeshViewCountNV][]", grammar.BuiltInViewportMaskPerViewNV, anyStage, nil},
		}},
	},
	variables: []variable{
		{"gl_PrimitivePointIndicesEXT", "out uint[]", grammar.BuiltInPrimitivePointIndicesEXT, mesh, &meshes},
		{"gl_PrimitiveLineIndicesEXT", "out uvec2[]", grammar.BuiltInPrimitiveLineIndicesEXT, mesh, &meshes},
		{"gl_PrimitiveTriangleIndicesEXT", "out uvec3[]", grammar.BuiltInPrimitiveTriangleIndicesEXT, mesh, &meshes},
		{"gl_TaskCountNV", "out uint", grammar.BuiltInTaskCountNV, task, &meshesNV},
		{"gl_PrimitiveCountNV", "out uint", grammar.BuiltInPrimitiveCountNV, mesh, &meshesNV},
		{"gl_PrimitiveIndicesNV", "out uint[]", grammar.BuiltInPrimitiveIndicesNV, mesh, &meshesNV},
		{"gl_MeshViewCountNV", "in uint", grammar.BuiltInMeshViewCountNV, task | mesh, &meshesNV},
		{"gl_MeshViewIndicesNV", "in uint[4]", grammar.BuiltInMeshViewIndicesNV, task | mesh, &meshesNV},
	},
	functions: []function{
		{"EmitMeshTasksEXT", "void(uint, uint, uint)", once, &need{Stages: task, And: &meshes}, terminating{steps(emitMeshTasks)}},
		{"SetMeshOutputsEXT", "void(uint, uint)", once, &need{Stages: mesh, And: &meshes}, op(grammar.OpSetMeshOutputsEXT)},
		{"writePackedPrimitiveIndices4x8NV", "void(uint, uint)", once, &need{Stages: mesh, And: &meshesNV}, op(grammar.OpWritePackedPrimitiveIndices4x8NV)},
	},
}

// emitMeshTasks passes on the task's payload, if the module has one.
func emitMeshTasks(c *Invocation) ir.ID {
	for _, id := range c.Sections[ir.Globals] {
		if c.Op(id) == grammar.OpVariable && c.StorageClass(c.Type(id)) == grammar.StorageClassTaskPayloadWorkgroupEXT {
			return c.do(grammar.OpEmitMeshTasksEXT, c.Args[0], c.Args[1], c.Args[2], id)
		}
	}
	return c.do(grammar.OpEmitMeshTasksEXT, c.Args...)
}
