package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

const (
	hitStages     = dialect.InAnyHit | dialect.InClosestHit
	objectStages  = hitStages | dialect.InIntersection
	flightStages  = objectStages | dialect.InMiss
	tracingStages = dialect.InRayGeneration | dialect.InClosestHit | dialect.InMiss
	callingStages = tracingStages | dialect.InCallable

	// Parts of signatures: flags, mask and table offsets; then origin, least distance, direction and greatest distance.
	traceParams = "accelerationStructure, uint, uint, uint, uint, uint, " + rayParams
	rayParams   = "vec3, float, vec3, float"
)

var (
	rays    = need{Extensions: extensions{dialect.EXT_ray_tracing}}
	raysNV  = need{Extensions: extensions{dialect.NV_ray_tracing}}
	anyRays = need{Extensions: extensions{dialect.EXT_ray_tracing, dialect.EXT_ray_query, dialect.NV_ray_tracing}, Or: &compiled450}

	motionBlur    = need{Extensions: extensions{dialect.NV_ray_tracing_motion_blur}}
	positionFetch = need{Extensions: extensions{dialect.EXT_ray_tracing_position_fetch}}
	micromeshes   = need{Extensions: extensions{dialect.NV_displacement_micromap}}
	clusters      = need{Extensions: extensions{dialect.NV_cluster_acceleration_structure}}
	spheres       = need{Extensions: extensions{dialect.NV_linear_swept_spheres}}

	micromeshFetch = need{Stages: dialect.InRayGeneration | compute | mesh, And: &micromeshes}
)

// rayVariables exist with the suffixes EXT and NV.
var rayVariables = [...]variable{
	{"gl_LaunchID", "in uvec3", grammar.BuiltInLaunchIdKHR, dialect.InRayTracing, nil},
	{"gl_LaunchSize", "in uvec3", grammar.BuiltInLaunchSizeKHR, dialect.InRayTracing, nil},
	{"gl_InstanceCustomIndex", "in int", grammar.BuiltInInstanceCustomIndexKHR, objectStages, nil},
	{"gl_WorldRayOrigin", "in vec3", grammar.BuiltInWorldRayOriginKHR, flightStages, nil},
	{"gl_WorldRayDirection", "in vec3", grammar.BuiltInWorldRayDirectionKHR, flightStages, nil},
	{"gl_ObjectRayOrigin", "in vec3", grammar.BuiltInObjectRayOriginKHR, objectStages, nil},
	{"gl_ObjectRayDirection", "in vec3", grammar.BuiltInObjectRayDirectionKHR, objectStages, nil},
	{"gl_RayTmin", "in float", grammar.BuiltInRayTminKHR, flightStages, nil},
	{"gl_RayTmax", "in float", grammar.BuiltInRayTmaxKHR, flightStages, nil},
	{"gl_IncomingRayFlags", "in uint", grammar.BuiltInIncomingRayFlagsKHR, flightStages, nil},
	{"gl_HitT", "in float", grammar.BuiltInRayTmaxKHR, hitStages, nil},
	{"gl_HitKind", "in uint", grammar.BuiltInHitKindKHR, hitStages, nil},
	{"gl_ObjectToWorld", "in mat4x3", grammar.BuiltInObjectToWorldKHR, objectStages, nil},
	{"gl_WorldToObject", "in mat4x3", grammar.BuiltInWorldToObjectKHR, objectStages, nil},
}

func deriveRayVariables(c *collector) {
	for _, row := range &rayVariables {
		if c.wants(row.names, "EXT") {
			row.need = &rays
			c.variable(&row)
		}
		if c.wants(row.names, "NV") {
			row.need = &raysNV
			c.variable(&row)
		}
	}
}

var rayArea = area{
	derive: deriveRayVariables,
	typeNames: []TypeName{
		{Name: "accelerationStructureEXT", Type: types.AccelerationStructure, Need: &need{Extensions: extensions{
			dialect.EXT_ray_tracing, dialect.EXT_ray_query, dialect.NV_displacement_micromap}}},
		{Name: "accelerationStructureNV", Type: types.AccelerationStructure, Need: &raysNV},
	},
	variables: []variable{
		{"gl_PrimitiveID", "in int", grammar.BuiltInPrimitiveId, objectStages, nil},
		{"gl_InstanceID", "in int", grammar.BuiltInInstanceId, objectStages, nil},
		{"gl_GeometryIndexEXT", "in int", grammar.BuiltInRayGeometryIndexKHR, objectStages, &rays},
		{"gl_ObjectToWorld3x4EXT", "in mat3x4", grammar.BuiltInObjectToWorldKHR, objectStages, &rays},
		{"gl_WorldToObject3x4EXT", "in mat3x4", grammar.BuiltInWorldToObjectKHR, objectStages, &rays},
		{"gl_CullMaskEXT", "in uint", grammar.BuiltInCullMaskKHR, flightStages, &need{Extensions: extensions{dialect.EXT_ray_cull_mask}}},
		{"gl_HitTriangleVertexPositionsEXT", "in vec3[3]", grammar.BuiltInHitTriangleVertexPositionsKHR, hitStages, &positionFetch},
		{"gl_CurrentRayTimeNV", "in float", grammar.BuiltInCurrentRayTimeNV, flightStages, &motionBlur},
		{"gl_ClusterIDNV", "in int", grammar.BuiltInClusterIDNV, hitStages, &clusters},

		{"gl_HitMicroTriangleVertexPositionsNV", "in vec3[3]", grammar.BuiltInHitMicroTriangleVertexPositionsNV, hitStages, &micromeshes},
		{"gl_HitMicroTriangleVertexBarycentricsNV", "in vec2[3]", grammar.BuiltInHitMicroTriangleVertexBarycentricsNV, hitStages, &micromeshes},
		{"gl_HitKindFrontFacingMicroTriangleNV", "in uint", grammar.BuiltInHitKindFrontFacingMicroTriangleNV, anyStage, &micromeshes},
		{"gl_HitKindBackFacingMicroTriangleNV", "in uint", grammar.BuiltInHitKindBackFacingMicroTriangleNV, anyStage, &micromeshes},

		{"gl_HitIsSphereNV", "in bool", grammar.BuiltInHitIsSphereNV, hitStages, &spheres},
		{"gl_HitIsLSSNV", "in bool", grammar.BuiltInHitIsLSSNV, hitStages, &spheres},
		{"gl_HitSpherePositionNV", "in vec3", grammar.BuiltInHitSpherePositionNV, hitStages, &spheres},
		{"gl_HitSphereRadiusNV", "in float", grammar.BuiltInHitSphereRadiusNV, hitStages, &spheres},
		{"gl_HitLSSPositionsNV", "in vec3[2]", grammar.BuiltInHitLSSPositionsNV, hitStages, &spheres},
		{"gl_HitLSSRadiiNV", "in float[2]", grammar.BuiltInHitLSSRadiiNV, hitStages, &spheres},
	},
	constants: []constants{
		{types.Uint, &anyRays, []constant{
			{"gl_RayFlagsNoneEXT gl_RayFlagsNoneNV", value{0}},
			{"gl_RayFlagsOpaqueEXT gl_RayFlagsOpaqueNV", value{1}},
			{"gl_RayFlagsNoOpaqueEXT gl_RayFlagsNoOpaqueNV", value{2}},
			{"gl_RayFlagsTerminateOnFirstHitEXT gl_RayFlagsTerminateOnFirstHitNV", value{4}},
			{"gl_RayFlagsSkipClosestHitShaderEXT gl_RayFlagsSkipClosestHitShaderNV", value{8}},
			{"gl_RayFlagsCullBackFacingTrianglesEXT gl_RayFlagsCullBackFacingTrianglesNV", value{16}},
			{"gl_RayFlagsCullFrontFacingTrianglesEXT gl_RayFlagsCullFrontFacingTrianglesNV", value{32}},
			{"gl_RayFlagsCullOpaqueEXT gl_RayFlagsCullOpaqueNV", value{64}},
			{"gl_RayFlagsCullNoOpaqueEXT gl_RayFlagsCullNoOpaqueNV", value{128}},
			{"gl_HitKindFrontFacingTriangleEXT", value{254}},
			{"gl_HitKindBackFacingTriangleEXT", value{255}},
		}},
		{types.Uint, &need{Extensions: extensions{dialect.EXT_ray_flags_primitive_culling}}, []constant{
			{"gl_RayFlagsSkipTrianglesEXT", value{256}},
			{"gl_RayFlagsSkipAABBEXT", value{512}},
		}},
		{types.Uint, &spheres, []constant{{"gl_RayFlagsSkipBuiltinPrimitivesNV", value{256}}}},
		{types.Uint, &need{Extensions: extensions{dialect.EXT_opacity_micromap}}, []constant{{"gl_RayFlagsForceOpacityMicromap2StateEXT", value{1024}}}},
		{types.Int, &clusters, []constant{{"gl_ClusterIDNoneNV", value{-1}}}},
	},
	functions: []function{
		{"traceRayEXT", "void(" + traceParams + ", payload int)", once, &need{Stages: tracingStages, And: &rays}, op(grammar.OpTraceRayKHR)},
		{"traceNV", "void(" + traceParams + ", const int)", once, &need{Stages: tracingStages, And: &raysNV}, op(grammar.OpTraceNV)},
		{"traceRayMotionNV", "void(" + traceParams + ", float, payload int)", once, &need{Stages: tracingStages, And: &motionBlur}, op(grammar.OpTraceRayMotionNV)},
		{"executeCallableEXT", "void(uint, callable int)", once, &need{Stages: callingStages, And: &rays}, op(grammar.OpExecuteCallableKHR)},
		{"executeCallableNV", "void(uint, const int)", once, &need{Stages: callingStages, And: &raysNV}, op(grammar.OpExecuteCallableNV)},
		{"reportIntersectionEXT", "bool(float, uint)", once, &need{Stages: dialect.InIntersection, And: &rays}, op(grammar.OpReportIntersectionKHR)},
		{"reportIntersectionNV", "bool(float, uint)", once, &need{Stages: dialect.InIntersection, And: &raysNV}, op(grammar.OpReportIntersectionKHR)},
		{"ignoreIntersectionNV", "void()", once, &need{Stages: dialect.InAnyHit, And: &raysNV}, op(grammar.OpIgnoreIntersectionNV)},
		{"terminateRayNV", "void()", once, &need{Stages: dialect.InAnyHit, And: &raysNV}, op(grammar.OpTerminateRayNV)},
		{"fetchMicroTriangleVertexPositionNV", "vec3(accelerationStructure, int, int, int, ivec2)", once, &micromeshFetch,
			op(grammar.OpFetchMicroTriangleVertexPositionNV)},
		{"fetchMicroTriangleVertexBarycentricNV", "vec2(accelerationStructure, int, int, int, ivec2)", once, &micromeshFetch,
			op(grammar.OpFetchMicroTriangleVertexBarycentricNV)},
	},
}
