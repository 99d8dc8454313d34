package hlsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// functions has the name, or the template, for each instruction of GLSL.std.450 that has no polyfill.
var functions = [...]struct {
	text    string
	sign    printer.Sign
	doubles bool // it keeps their precision
}{
	grammar.GLSLRound:       {text: "round"},
	grammar.GLSLRoundEven:   {text: "round"},
	grammar.GLSLTrunc:       {text: "trunc"},
	grammar.GLSLFAbs:        {text: "abs", doubles: true},
	grammar.GLSLSAbs:        {text: "abs", sign: printer.Signed},
	grammar.GLSLFSign:       {text: "$T(sign($0))", doubles: true},
	grammar.GLSLSSign:       {text: "$T(sign($0))", sign: printer.Signed},
	grammar.GLSLFloor:       {text: "floor"},
	grammar.GLSLCeil:        {text: "ceil"},
	grammar.GLSLFract:       {text: "frac"},
	grammar.GLSLRadians:     {text: "radians"},
	grammar.GLSLDegrees:     {text: "degrees"},
	grammar.GLSLSin:         {text: "sin"},
	grammar.GLSLCos:         {text: "cos"},
	grammar.GLSLTan:         {text: "tan"},
	grammar.GLSLAsin:        {text: "asin"},
	grammar.GLSLAcos:        {text: "acos"},
	grammar.GLSLAtan:        {text: "atan"},
	grammar.GLSLSinh:        {text: "sinh"},
	grammar.GLSLCosh:        {text: "cosh"},
	grammar.GLSLTanh:        {text: "tanh"},
	grammar.GLSLAtan2:       {text: "atan2"},
	grammar.GLSLPow:         {text: "pow"},
	grammar.GLSLExp:         {text: "exp"},
	grammar.GLSLLog:         {text: "log"},
	grammar.GLSLExp2:        {text: "exp2"},
	grammar.GLSLLog2:        {text: "log2"},
	grammar.GLSLSqrt:        {text: "sqrt"},
	grammar.GLSLInverseSqrt: {text: "rsqrt"},
	grammar.GLSLDeterminant: {text: "determinant"},
	grammar.GLSLFMin:        {text: "min", doubles: true},
	grammar.GLSLUMin:        {text: "min", sign: printer.Unsigned},
	grammar.GLSLSMin:        {text: "min", sign: printer.Signed},
	grammar.GLSLFMax:        {text: "max", doubles: true},
	grammar.GLSLUMax:        {text: "max", sign: printer.Unsigned},
	grammar.GLSLSMax:        {text: "max", sign: printer.Signed},
	grammar.GLSLFClamp:      {text: "clamp", doubles: true},
	grammar.GLSLUClamp:      {text: "clamp", sign: printer.Unsigned},
	grammar.GLSLSClamp:      {text: "clamp", sign: printer.Signed},
	grammar.GLSLFMix:        {text: "lerp"},
	grammar.GLSLStep:        {text: "step"},
	grammar.GLSLSmoothStep:  {text: "smoothstep"},
	grammar.GLSLFma:         {text: "mad", doubles: true},
	grammar.GLSLLength:      {text: "length"},
	grammar.GLSLDistance:    {text: "distance"},
	grammar.GLSLCross:       {text: "cross"},
	grammar.GLSLNormalize:   {text: "normalize"},
	grammar.GLSLReflect:     {text: "reflect"},
	grammar.GLSLRefract:     {text: "refract"},
	grammar.GLSLFindILsb:    {text: "$T(firstbitlow($u0))"},
	grammar.GLSLFindSMsb:    {text: "$T(firstbithigh($s0))"},
	grammar.GLSLFindUMsb:    {text: "$T(firstbithigh($u0))"},
	grammar.GLSLNMin:        {text: "min", doubles: true},
	grammar.GLSLNMax:        {text: "max", doubles: true},
	grammar.GLSLNClamp:      {text: "clamp", doubles: true},

	grammar.GLSLPackHalf2x16:          {text: "$T(f32tof16($p0.x) | (f32tof16($p0.y) << 16))"},
	grammar.GLSLUnpackHalf2x16:        {text: "f16tof32(uint2($up0 & 0xffffu, $up0 >> 16))"},
	grammar.GLSLInterpolateAtCentroid: {text: "EvaluateAttributeCentroid"},
	grammar.GLSLInterpolateAtSample:   {text: "EvaluateAttributeAtSample"},
	grammar.GLSLInterpolateAtOffset:   {text: "EvaluateAttributeSnapped($0, int2(floor($p1 * 16.0f)))"},
}

func (w *writer) extendedRow(id ir.ID) printer.Op {
	m, op := w.m, grammar.ExtOp(w.m.Arg(id, 1))
	set := m.ExtSet(m.Arg(id, 0))
	switch {
	case set != nil && set.Name == "SPV_AMD_shader_trinary_minmax":
		return stage.MinMaxRow(op)
	case !set.IsGLSL() || int(op) >= len(functions):
		return printer.Op{}
	case op == grammar.GLSLPackDouble2x32 || op == grammar.GLSLUnpackDouble2x32:
		return call(w.doubleConversion(op == grammar.GLSLPackDouble2x32), printer.Unsigned)
	}
	row := functions[op]
	if typ := m.Type(id); m.Width(typ) == 64 && m.IsFloat(typ) && !row.doubles {
		w.Refuse(id, set.Instruction(op).Name+" of doubles", "glsl")
	}
	if strings.Contains(row.text, "$") {
		return printer.Op{Text: row.text, Form: printer.Template, Sign: row.sign}
	}
	return call(row.text, row.sign)
}

// doubleConversion names the function that makes a double of two words, or the reverse.
func (w *writer) doubleConversion(fromWords bool) string {
	if fromWords {
		return w.Helper("double", "double_from_words", func(name string) { w.Line("double ", name, "(uint2 words) { return asdouble(words.x, words.y); }") })
	}
	return w.Helper("words", "words_of_double", func(name string) {
		w.Line("uint2 ", name, "(double x) { uint2 words; asuint(x, words.x, words.y); return words; }")
	})
}

// waves has, from OpGroupNonUniformElect on, what legalize.SimplifySubgroups leaves of each subgroup operation.
var waves = [...]string{
	grammar.OpGroupNonUniformElect - firstWave:          "WaveIsFirstLane()",
	grammar.OpGroupNonUniformAll - firstWave:            "WaveActiveAllTrue($1)",
	grammar.OpGroupNonUniformAny - firstWave:            "WaveActiveAnyTrue($1)",
	grammar.OpGroupNonUniformBroadcast - firstWave:      "WaveReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformBroadcastFirst - firstWave: "WaveReadLaneFirst($1)",
	grammar.OpGroupNonUniformBallot - firstWave:         "WaveActiveBallot($1)",
	grammar.OpGroupNonUniformShuffle - firstWave:        "WaveReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformShuffleXor - firstWave:     "WaveReadLaneAt($1, WaveGetLaneIndex() ^ $o2)",
	grammar.OpGroupNonUniformShuffleUp - firstWave:      "WaveReadLaneAt($1, WaveGetLaneIndex() - $o2)",
	grammar.OpGroupNonUniformShuffleDown - firstWave:    "WaveReadLaneAt($1, WaveGetLaneIndex() + $o2)",
	grammar.OpGroupNonUniformIAdd - firstWave:           "WaveActiveSum($2)",
	grammar.OpGroupNonUniformFAdd - firstWave:           "WaveActiveSum($2)",
	grammar.OpGroupNonUniformIMul - firstWave:           "WaveActiveProduct($2)",
	grammar.OpGroupNonUniformFMul - firstWave:           "WaveActiveProduct($2)",
	grammar.OpGroupNonUniformSMin - firstWave:           "$T(WaveActiveMin($s2))",
	grammar.OpGroupNonUniformUMin - firstWave:           "$T(WaveActiveMin($u2))",
	grammar.OpGroupNonUniformFMin - firstWave:           "WaveActiveMin($2)",
	grammar.OpGroupNonUniformSMax - firstWave:           "$T(WaveActiveMax($s2))",
	grammar.OpGroupNonUniformUMax - firstWave:           "$T(WaveActiveMax($u2))",
	grammar.OpGroupNonUniformFMax - firstWave:           "WaveActiveMax($2)",
	grammar.OpGroupNonUniformBitwiseAnd - firstWave:     "$T(WaveActiveBitAnd($u2))",
	grammar.OpGroupNonUniformBitwiseOr - firstWave:      "$T(WaveActiveBitOr($u2))",
	grammar.OpGroupNonUniformBitwiseXor - firstWave:     "$T(WaveActiveBitXor($u2))",
	grammar.OpGroupNonUniformQuadBroadcast - firstWave:  "QuadReadLaneAt($1, $2)",
	grammar.OpGroupNonUniformQuadSwap - firstWave:       "",
}

const firstWave = grammar.OpGroupNonUniformElect

func (w *writer) waveRow(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	w.needs(60, id, "subgroup operations")
	text := waves[op-firstWave]
	switch kind := grammar.GroupOperation(m.Arg(id, 1)); {
	case op >= grammar.OpGroupNonUniformQuadBroadcast && w.stage.Is(grammar.ExecutionModelVertex):
		w.Refuse(id, "quad operations in a vertex shader", "glsl")
	case op == grammar.OpGroupNonUniformQuadSwap:
		direction, _ := m.ConstBits(m.Arg(id, 2))
		text = [...]string{"QuadReadAcrossX($1)", "QuadReadAcrossY($1)", "QuadReadAcrossDiagonal($1)"}[direction%3]
	case op >= grammar.OpGroupNonUniformBitwiseAnd && op <= grammar.OpGroupNonUniformBitwiseXor && kind == grammar.GroupOperationReduce && m.Width(m.Type(id)) == 16:
		text = strings.Replace(text, "$u2", w.TypeName(m.Vector(m.Int(32, false), m.Components(m.Type(id))))+"($2)", 1)
	case op < grammar.OpGroupNonUniformIAdd || op > grammar.OpGroupNonUniformLogicalXor || kind == grammar.GroupOperationReduce:
	case kind == grammar.GroupOperationExclusiveScan:
		text = strings.Replace(text, "Active", "Prefix", 1)
	case kind == grammar.GroupOperationInclusiveScan && op <= grammar.OpGroupNonUniformFAdd:
		text = "(WavePrefixSum($2) + $o2)"
	case kind == grammar.GroupOperationInclusiveScan:
		text = "(WavePrefixProduct($2) * $o2)"
	default:
		text = ""
	}
	if text == "" {
		return printer.Op{}
	}
	return template(text)
}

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
