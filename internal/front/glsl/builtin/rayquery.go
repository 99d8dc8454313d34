package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var rayQueries = need{Extensions: extensions{dialect.EXT_ray_query}}

const (
	ofQuery        = "(object rayQuery)"
	ofIntersection = "(object rayQuery, literal bool)"
)

var rayQueryArea = area{
	typeNames: []TypeName{{Name: "rayQueryEXT", Type: types.RayQuery, Need: &rayQueries}},
	constants: []constants{{types.Uint, &rayQueries, []constant{
		{"gl_RayQueryCandidateIntersectionEXT gl_RayQueryCommittedIntersectionNoneEXT gl_RayQueryCandidateIntersectionTriangleEXT", value{0}},
		{"gl_RayQueryCommittedIntersectionEXT gl_RayQueryCommittedIntersectionTriangleEXT gl_RayQueryCandidateIntersectionAABBEXT", value{1}},
		{"gl_RayQueryCommittedIntersectionGeneratedEXT", value{2}},
	}}},
	functions: []function{
		{"rayQueryInitializeEXT", "void(object rayQuery, accelerationStructure, uint, uint, " + rayParams + ")", once, &rayQueries, op(grammar.OpRayQueryInitializeKHR)},
		{"rayQueryProceedEXT", "bool" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryProceedKHR)},
		{"rayQueryTerminateEXT", "void" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryTerminateKHR)},
		{"rayQueryGenerateIntersectionEXT", "void(object rayQuery, float)", once, &rayQueries, op(grammar.OpRayQueryGenerateIntersectionKHR)},
		{"rayQueryConfirmIntersectionEXT", "void" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryConfirmIntersectionKHR)},
		{"rayQueryGetRayTMinEXT", "float" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryGetRayTMinKHR)},
		{"rayQueryGetRayFlagsEXT", "uint" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryGetRayFlagsKHR)},
		{"rayQueryGetWorldRayOriginEXT", "vec3" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryGetWorldRayOriginKHR)},
		{"rayQueryGetWorldRayDirectionEXT", "vec3" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryGetWorldRayDirectionKHR)},
		{"rayQueryGetIntersectionCandidateAABBOpaqueEXT", "bool" + ofQuery, once, &rayQueries, op(grammar.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR)},

		{"rayQueryGetIntersectionTypeEXT", "uint" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionTypeKHR)},
		{"rayQueryGetIntersectionTEXT", "float" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionTKHR)},
		{"rayQueryGetIntersectionInstanceCustomIndexEXT", "int" + ofIntersection, once, &rayQueries,
			intersection(grammar.OpRayQueryGetIntersectionInstanceCustomIndexKHR)},
		{"rayQueryGetIntersectionInstanceIdEXT", "int" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionInstanceIdKHR)},
		{"rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", "uint" + ofIntersection, once, &rayQueries,
			intersection(grammar.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR)},
		{"rayQueryGetIntersectionGeometryIndexEXT", "int" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionGeometryIndexKHR)},
		{"rayQueryGetIntersectionPrimitiveIndexEXT", "int" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionPrimitiveIndexKHR)},
		{"rayQueryGetIntersectionBarycentricsEXT", "vec2" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionBarycentricsKHR)},
		{"rayQueryGetIntersectionFrontFaceEXT", "bool" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionFrontFaceKHR)},
		{"rayQueryGetIntersectionObjectRayDirectionEXT", "vec3" + ofIntersection, once, &rayQueries,
			intersection(grammar.OpRayQueryGetIntersectionObjectRayDirectionKHR)},
		{"rayQueryGetIntersectionObjectRayOriginEXT", "vec3" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionObjectRayOriginKHR)},
		{"rayQueryGetIntersectionObjectToWorldEXT", "mat4x3" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionObjectToWorldKHR)},
		{"rayQueryGetIntersectionWorldToObjectEXT", "mat4x3" + ofIntersection, once, &rayQueries, intersection(grammar.OpRayQueryGetIntersectionWorldToObjectKHR)},
		{"rayQueryGetIntersectionTriangleVertexPositionsEXT", "void(object rayQuery, literal bool, out vec3[3])", once, &positionFetch,
			intersection(grammar.OpRayQueryGetIntersectionTriangleVertexPositionsKHR)},

		{"rayQueryGetIntersectionClusterIdNV", "int" + ofIntersection, once, &clusters, intersection(grammar.OpRayQueryGetIntersectionClusterIdNV)},
		{"rayQueryIsSphereHitNV", "bool" + ofIntersection, once, &spheres, intersection(grammar.OpRayQueryIsSphereHitNV)},
		{"rayQueryIsLSSHitNV", "bool" + ofIntersection, once, &spheres, intersection(grammar.OpRayQueryIsLSSHitNV)},
		{"rayQueryGetIntersectionSpherePositionNV", "vec3" + ofIntersection, once, &spheres, intersection(grammar.OpRayQueryGetIntersectionSpherePositionNV)},
		{"rayQueryGetIntersectionSphereRadiusNV", "float" + ofIntersection, once, &spheres, intersection(grammar.OpRayQueryGetIntersectionSphereRadiusNV)},
		{"rayQueryGetIntersectionLSSHitValueNV", "float" + ofIntersection, once, &spheres, intersection(grammar.OpRayQueryGetIntersectionLSSHitValueNV)},
		{"rayQueryGetIntersectionLSSPositionsNV", "void(object rayQuery, literal bool, out vec3[2])", once, &spheres,
			intersection(grammar.OpRayQueryGetIntersectionLSSPositionsNV)},
		{"rayQueryGetIntersectionLSSRadiiNV", "void(object rayQuery, literal bool, out float[2])", once, &spheres,
			intersection(grammar.OpRayQueryGetIntersectionLSSRadiiNV)},
	},
}

// intersection is an instruction that asks about the candidate or the committed intersection.
type intersection grammar.Op

func (b intersection) emit(c *Invocation) ir.ID {
	if c.Args[1] = c.ConstInt(int32(c.Args[1])); len(c.Args) > 2 {
		return stored(b).emit(c)
	}
	return op(b).emit(c)
}
