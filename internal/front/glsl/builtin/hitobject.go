package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	hitObjects   = need{Stages: tracingStages, Extensions: extensions{dialect.EXT_shader_invocation_reorder}}
	hitObjectsNV = need{Stages: tracingStages, Extensions: extensions{dialect.NV_shader_invocation_reorder}}
	hitSpheres   = need{Stages: tracingStages, And: &spheres}
	reordering   = need{Stages: dialect.InRayGeneration, And: &hitObjects}
	reorderingNV = need{Stages: dialect.InRayGeneration, And: &hitObjectsNV}
)

const (
	ofHit   = "(object hitObject)"
	ofHitNV = "(object hitObjectNV)"
	// The parameters up to those of the ray: for tracing, and for recording a hit.
	hitTrace    = "void(object hitObject, " + traceParams
	hitRecordNV = "void(object hitObjectNV, accelerationStructure, int, int, int, uint, uint, "
)

// hitObjectFunctions exist with the suffixes EXT and NV. The signatures are EXT's.
var hitObjectFunctions = [...]struct {
	name, signature string
	ext, nv         grammar.Op
}{
	{"TraceRay", hitTrace + ", payload int)", grammar.OpHitObjectTraceRayEXT, grammar.OpHitObjectTraceRayNV},
	{"TraceRayMotion", hitTrace + ", float, payload int)", grammar.OpHitObjectTraceRayMotionEXT, grammar.OpHitObjectTraceRayMotionNV},
	{"RecordEmpty", "void" + ofHit, grammar.OpHitObjectRecordEmptyEXT, grammar.OpHitObjectRecordEmptyNV},
	{"ExecuteShader", "void(object hitObject, payload int)", grammar.OpHitObjectExecuteShaderEXT, grammar.OpHitObjectExecuteShaderNV},
	{"GetAttributes", "void(object hitObject, attribute int)", grammar.OpHitObjectGetAttributesEXT, grammar.OpHitObjectGetAttributesNV},
	{"IsEmpty", "bool" + ofHit, grammar.OpHitObjectIsEmptyEXT, grammar.OpHitObjectIsEmptyNV},
	{"IsMiss", "bool" + ofHit, grammar.OpHitObjectIsMissEXT, grammar.OpHitObjectIsMissNV},
	{"IsHit", "bool" + ofHit, grammar.OpHitObjectIsHitEXT, grammar.OpHitObjectIsHitNV},
	{"GetRayTMin", "float" + ofHit, grammar.OpHitObjectGetRayTMinEXT, grammar.OpHitObjectGetRayTMinNV},
	{"GetRayTMax", "float" + ofHit, grammar.OpHitObjectGetRayTMaxEXT, grammar.OpHitObjectGetRayTMaxNV},
	{"GetWorldRayOrigin", "vec3" + ofHit, grammar.OpHitObjectGetWorldRayOriginEXT, grammar.OpHitObjectGetWorldRayOriginNV},
	{"GetWorldRayDirection", "vec3" + ofHit, grammar.OpHitObjectGetWorldRayDirectionEXT, grammar.OpHitObjectGetWorldRayDirectionNV},
	{"GetObjectRayOrigin", "vec3" + ofHit, grammar.OpHitObjectGetObjectRayOriginEXT, grammar.OpHitObjectGetObjectRayOriginNV},
	{"GetObjectRayDirection", "vec3" + ofHit, grammar.OpHitObjectGetObjectRayDirectionEXT, grammar.OpHitObjectGetObjectRayDirectionNV},
	{"GetWorldToObject", "mat4x3" + ofHit, grammar.OpHitObjectGetWorldToObjectEXT, grammar.OpHitObjectGetWorldToObjectNV},
	{"GetObjectToWorld", "mat4x3" + ofHit, grammar.OpHitObjectGetObjectToWorldEXT, grammar.OpHitObjectGetObjectToWorldNV},
	{"GetInstanceCustomIndex", "int" + ofHit, grammar.OpHitObjectGetInstanceCustomIndexEXT, grammar.OpHitObjectGetInstanceCustomIndexNV},
	{"GetInstanceId", "int" + ofHit, grammar.OpHitObjectGetInstanceIdEXT, grammar.OpHitObjectGetInstanceIdNV},
	{"GetGeometryIndex", "int" + ofHit, grammar.OpHitObjectGetGeometryIndexEXT, grammar.OpHitObjectGetGeometryIndexNV},
	{"GetPrimitiveIndex", "int" + ofHit, grammar.OpHitObjectGetPrimitiveIndexEXT, grammar.OpHitObjectGetPrimitiveIndexNV},
	{"GetHitKind", "uint" + ofHit, grammar.OpHitObjectGetHitKindEXT, grammar.OpHitObjectGetHitKindNV},
	{"GetCurrentTime", "float" + ofHit, grammar.OpHitObjectGetCurrentTimeEXT, grammar.OpHitObjectGetCurrentTimeNV},
	{"GetShaderBindingTableRecordIndex", "uint" + ofHit,
		grammar.OpHitObjectGetShaderBindingTableRecordIndexEXT, grammar.OpHitObjectGetShaderBindingTableRecordIndexNV},
	{"GetShaderRecordBufferHandle", "uvec2" + ofHit, grammar.OpHitObjectGetShaderRecordBufferHandleEXT, grammar.OpHitObjectGetShaderRecordBufferHandleNV},
}

func deriveHitObjectFunctions(c *collector) {
	for _, row := range &hitObjectFunctions {
		if c.wants("hitObject", row.name, "EXT") {
			c.function(&function{"", row.signature, once, &hitObjects, op(row.ext)})
		}
		if c.wants("hitObject", row.name, "NV") {
			signature := strings.Replace(strings.Replace(row.signature, "hitObject", "hitObjectNV", 1), "attribute", "attributeNV", 1)
			c.function(&function{"", signature, once, &hitObjectsNV, op(row.nv)})
		}
	}
}

var hitObjectArea = area{
	derive: deriveHitObjectFunctions,
	typeNames: []TypeName{
		{Name: "hitObjectEXT", Type: types.HitObject, Need: &need{Extensions: extensions{dialect.EXT_shader_invocation_reorder}}},
		{Name: "hitObjectNV", Type: types.HitObjectNV, Need: &need{Extensions: extensions{dialect.NV_shader_invocation_reorder}}},
	},
	functions: []function{
		{"hitObjectRecordMissEXT", "void(object hitObject, uint, uint, " + rayParams + ")", once, &hitObjects, op(grammar.OpHitObjectRecordMissEXT)},
		{"hitObjectRecordMissMotionEXT", "void(object hitObject, uint, uint, " + rayParams + ", float)", once, &hitObjects, op(grammar.OpHitObjectRecordMissMotionEXT)},
		{"hitObjectRecordFromQueryEXT", "void(object hitObject, object rayQuery, uint, attribute int)", once, &hitObjects, op(grammar.OpHitObjectRecordFromQueryEXT)},
		{"hitObjectGetRayFlagsEXT", "uint" + ofHit, once, &hitObjects, op(grammar.OpHitObjectGetRayFlagsEXT)},
		{"hitObjectSetShaderBindingTableRecordIndexEXT", "void(object hitObject, uint)", once, &hitObjects, op(grammar.OpHitObjectSetShaderBindingTableRecordIndexEXT)},
		{"hitObjectGetIntersectionTriangleVertexPositionsEXT", "void(object hitObject, out vec3[3])", once, &hitObjects,
			stored(grammar.OpHitObjectGetIntersectionTriangleVertexPositionsEXT)},
		{"reorderThreadEXT", "void(uint, uint)", once, &reordering, op(grammar.OpReorderThreadWithHintEXT)},
		{"reorderThreadEXT", "void(object hitObject); void(object hitObject, uint, uint)", once, &reordering, op(grammar.OpReorderThreadWithHitObjectEXT)},
		{"hitObjectReorderExecuteEXT", "void(object hitObject, payload int)", once, &reordering, op(grammar.OpHitObjectReorderExecuteShaderEXT)},
		{"hitObjectReorderExecuteEXT", "void(object hitObject, uint, uint, payload int)", once, &reordering, hinted(grammar.OpHitObjectReorderExecuteShaderEXT)},
		{"hitObjectTraceReorderExecuteEXT", hitTrace + ", payload int)", once, &reordering, op(grammar.OpHitObjectTraceReorderExecuteEXT)},
		{"hitObjectTraceReorderExecuteEXT", hitTrace + ", uint, uint, payload int)", once, &reordering, hinted(grammar.OpHitObjectTraceReorderExecuteEXT)},
		{"hitObjectTraceMotionReorderExecuteEXT", hitTrace + ", float, payload int)", once, &reordering, op(grammar.OpHitObjectTraceMotionReorderExecuteEXT)},
		{"hitObjectTraceMotionReorderExecuteEXT", hitTrace + ", float, uint, uint, payload int)", once, &reordering,
			hinted(grammar.OpHitObjectTraceMotionReorderExecuteEXT)},

		{"hitObjectRecordHitNV", hitRecordNV + "uint, " + rayParams + ", attributeNV int)", once, &hitObjectsNV, op(grammar.OpHitObjectRecordHitNV)},
		{"hitObjectRecordHitMotionNV", hitRecordNV + "uint, " + rayParams + ", float, attributeNV int)", once, &hitObjectsNV, op(grammar.OpHitObjectRecordHitMotionNV)},
		{"hitObjectRecordHitWithIndexNV", hitRecordNV + rayParams + ", attributeNV int)", once, &hitObjectsNV, op(grammar.OpHitObjectRecordHitWithIndexNV)},
		{"hitObjectRecordHitWithIndexMotionNV", hitRecordNV + rayParams + ", float, attributeNV int)", once, &hitObjectsNV,
			op(grammar.OpHitObjectRecordHitWithIndexMotionNV)},
		{"hitObjectRecordMissNV", "void(object hitObjectNV, uint, " + rayParams + ")", once, &hitObjectsNV, op(grammar.OpHitObjectRecordMissNV)},
		{"hitObjectRecordMissMotionNV", "void(object hitObjectNV, uint, " + rayParams + ", float)", once, &hitObjectsNV, op(grammar.OpHitObjectRecordMissMotionNV)},
		{"reorderThreadNV", "void(uint, uint)", once, &reorderingNV, op(grammar.OpReorderThreadWithHintNV)},
		{"reorderThreadNV", "void(object hitObjectNV); void(object hitObjectNV, uint, uint)", once, &reorderingNV, op(grammar.OpReorderThreadWithHitObjectNV)},
		{"hitObjectGetClusterIdNV", "int" + ofHitNV, once, &need{Stages: tracingStages, And: &clusters}, op(grammar.OpHitObjectGetClusterIdNV)},
		{"hitObjectIsSphereHitNV", "bool" + ofHitNV, once, &hitSpheres, op(grammar.OpHitObjectIsSphereHitNV)},
		{"hitObjectIsLSSHitNV", "bool" + ofHitNV, once, &hitSpheres, op(grammar.OpHitObjectIsLSSHitNV)},
		{"hitObjectGetSpherePositionNV", "vec3" + ofHitNV, once, &hitSpheres, op(grammar.OpHitObjectGetSpherePositionNV)},
		{"hitObjectGetSphereRadiusNV", "float" + ofHitNV, once, &hitSpheres, op(grammar.OpHitObjectGetSphereRadiusNV)},
		{"hitObjectGetLSSPositionsNV", "void(object hitObjectNV, out vec3[2])", once, &hitSpheres, stored(grammar.OpHitObjectGetLSSPositionsNV)},
		{"hitObjectGetLSSRadiiNV", "void(object hitObjectNV, out float[2])", once, &hitSpheres, stored(grammar.OpHitObjectGetLSSRadiiNV)},
	},
}

// hinted is an instruction that takes the payload before the hint and its width, and not after them.
type hinted grammar.Op

func (b hinted) emit(c *Invocation) ir.ID {
	last := c.Args[len(c.Args)-3:]
	last[0], last[1], last[2] = last[2], last[0], last[1]
	return op(b).emit(c)
}
