package hlsl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// rayQueries has the template of each instruction. Operand 1 picks the text for a candidate or for the committed hit.
var rayQueries = [...]struct {
	op                   grammar.Op
	candidate, committed string
}{
	{op: grammar.OpRayQueryTerminateKHR, candidate: "$p0.Abort()"},
	{op: grammar.OpRayQueryGenerateIntersectionKHR, candidate: "$p0.CommitProceduralPrimitiveHit($1)"},
	{op: grammar.OpRayQueryConfirmIntersectionKHR, candidate: "$p0.CommitNonOpaqueTriangleHit()"},
	{op: grammar.OpRayQueryProceedKHR, candidate: "$p0.Proceed()"},
	{op: grammar.OpRayQueryGetRayTMinKHR, candidate: "$p0.RayTMin()"},
	{op: grammar.OpRayQueryGetRayFlagsKHR, candidate: "$T($p0.RayFlags())"},
	{op: grammar.OpRayQueryGetWorldRayDirectionKHR, candidate: "$p0.WorldRayDirection()"},
	{op: grammar.OpRayQueryGetWorldRayOriginKHR, candidate: "$p0.WorldRayOrigin()"},
	{op: grammar.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, candidate: "(!$p0.CandidateProceduralPrimitiveNonOpaque())"},
	{grammar.OpRayQueryGetIntersectionTypeKHR, "Type", "Status"},
	{grammar.OpRayQueryGetIntersectionTKHR, "TriangleRayT", "RayT"},
	{grammar.OpRayQueryGetIntersectionInstanceCustomIndexKHR, "InstanceID", "InstanceID"},
	{grammar.OpRayQueryGetIntersectionInstanceIdKHR, "InstanceIndex", "InstanceIndex"},
	{grammar.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, "InstanceContributionToHitGroupIndex", "InstanceContributionToHitGroupIndex"},
	{grammar.OpRayQueryGetIntersectionGeometryIndexKHR, "GeometryIndex", "GeometryIndex"},
	{grammar.OpRayQueryGetIntersectionPrimitiveIndexKHR, "PrimitiveIndex", "PrimitiveIndex"},
	{grammar.OpRayQueryGetIntersectionBarycentricsKHR, "TriangleBarycentrics", "TriangleBarycentrics"},
	{grammar.OpRayQueryGetIntersectionFrontFaceKHR, "TriangleFrontFace", "TriangleFrontFace"},
	{grammar.OpRayQueryGetIntersectionObjectRayDirectionKHR, "ObjectRayDirection", "ObjectRayDirection"},
	{grammar.OpRayQueryGetIntersectionObjectRayOriginKHR, "ObjectRayOrigin", "ObjectRayOrigin"},
	{grammar.OpRayQueryGetIntersectionObjectToWorldKHR, "ObjectToWorld4x3", "ObjectToWorld4x3"},
	{grammar.OpRayQueryGetIntersectionWorldToObjectKHR, "WorldToObject4x3", "WorldToObject4x3"},
}

func (w *writer) rayQueryRow(id ir.ID) printer.Op {
	if w.m.Op(id) == grammar.OpRayQueryInitializeKHR {
		w.needs(65, id, "ray queries")
		ray := w.Helper("ray", "make_ray", func(name string) {
			w.Line("RayDesc ", name, "(float3 origin, float near, float3 direction, float far) { RayDesc ray = {origin, near, direction, far}; return ray; }")
		})
		return template("$p0.TraceRayInline($1, $2, $3, " + ray + "($4, $5, $6, $7))")
	}
	for _, row := range &rayQueries {
		if row.op != w.m.Op(id) {
			continue
		}
		if row.committed == "" {
			return template(row.candidate)
		}
		if committed, _ := w.m.ConstBits(w.m.Arg(id, 1)); committed != 0 {
			return template("$T($p0.Committed" + row.committed + "())")
		}
		return template("$T($p0.Candidate" + row.candidate + "())")
	}
	return printer.Op{}
}
