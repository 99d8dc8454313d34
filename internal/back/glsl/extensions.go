package glsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// extensionRow is an instruction that an extension of GLSL has a function or a keyword for.
type extensionRow struct {
	code grammar.Op
	text string // a template
	sign printer.Sign
	need *feature
}

var (
	votes        = feature{name: "subgroups", vulkan: "GL_KHR_shader_subgroup_vote"}
	oldVotes     = feature{"votes", since(460), support{}, ""}
	rotations    = feature{name: "subgroups", vulkan: "GL_KHR_shader_subgroup_rotate"}
	expectations = feature{vulkan: "GL_EXT_expect_assume"}
)

var extensionRows = [...]extensionRow{
	{grammar.OpBeginInvocationInterlockEXT, "beginInvocationInterlockARB()", asIs, &interlocks},
	{grammar.OpEndInvocationInterlockEXT, "endInvocationInterlockARB()", asIs, &interlocks},
	{grammar.OpColorAttachmentReadEXT, "colorAttachmentReadEXT", asIs, &tileImages},
	{grammar.OpDepthAttachmentReadEXT, "depthAttachmentReadEXT", asIs, &tileImages},
	{grammar.OpStencilAttachmentReadEXT, "stencilAttachmentReadEXT", asIs, &tileImages},

	{grammar.OpSubgroupAllKHR, "allInvocations($0)", asIs, &oldVotes},
	{grammar.OpSubgroupAnyKHR, "anyInvocation($0)", asIs, &oldVotes},
	{grammar.OpSubgroupAllEqualKHR, "allInvocationsEqual($0)", asIs, &oldVotes},
	{grammar.OpGroupNonUniformQuadAllKHR, "subgroupQuadAll($0)", asIs, &quadControl},
	{grammar.OpGroupNonUniformQuadAnyKHR, "subgroupQuadAny($0)", asIs, &quadControl},

	{grammar.OpSetMeshOutputsEXT, "SetMeshOutputsEXT($0, $1)", unsigned, nil},
	{grammar.OpEmitMeshTasksEXT, "EmitMeshTasksEXT($0, $1, $2)", unsigned, nil},
	{grammar.OpCooperativeMatrixLengthKHR, "", signed, &matrixTiles},

	{grammar.OpIgnoreIntersectionKHR, "ignoreIntersectionEXT", asIs, nil},
	{grammar.OpTerminateRayKHR, "terminateRayEXT", asIs, nil},
	{grammar.OpReportIntersectionKHR, "reportIntersectionEXT($0, $1)", unsigned, nil},
	{grammar.OpConvertUToAccelerationStructureKHR, "$T($0)", unsigned, nil},
	{grammar.OpRayQueryInitializeKHR, "rayQueryInitializeEXT($0, $1, $2, $3, $4, $5, $6, $7)", unsigned, nil},
	{grammar.OpRayQueryGetIntersectionTriangleVertexPositionsKHR, "", asIs, &positionFetch},
}

// extension returns the row of an instruction that the core tables lack.
func (w *writer) extension(id ir.ID) op {
	m, code := w.m, w.m.Op(id)
	if at := slices.IndexFunc(extensionRows[:], func(row extensionRow) bool { return row.code == code }); at >= 0 {
		row := &extensionRows[at]
		if row.need != nil {
			w.need(row.need, id)
		}
		switch {
		case strings.HasSuffix(row.text, "ReadEXT"):
			return call(row.text, asIs)
		case row.need == &quadControl:
			w.need(&votes, id)
			fallthrough
		case row.text != "":
			return template(row.text, row.sign)
		}
	}
	switch code {
	case grammar.OpControlBarrier:
		return w.controlBarrier(id)
	case grammar.OpMemoryBarrier:
		return w.memoryBarrier(id)
	case grammar.OpImageTexelPointer:
		return custom(asIs, 0) // the atomic instruction writes its operands
	case grammar.OpTerminateInvocation, grammar.OpDemoteToHelperInvocation, grammar.OpIsHelperInvocationEXT:
		return w.helperOp(id)
	case grammar.OpAssumeTrueKHR, grammar.OpExpectKHR:
		return w.expectation(id)
	case grammar.OpFmaKHR:
		w.need(&fusedMultiply, id)
	case grammar.OpReadClockKHR:
		return w.clock(id)
	case grammar.OpGroupNonUniformRotateKHR:
		w.need(&rotations, id)
		if w.needSubgroupTypes(id); len(m.Args(id)) > 3 {
			return template("subgroupClusteredRotate($1, $u2, $u3)", asIs)
		}
		return template("subgroupRotate($1, $u2)", asIs)
	case grammar.OpTraceRayKHR:
		return template("traceRayEXT($0, $1, $2, $3, $4, $5, $6, $7, $8, $9, "+itoa(w.payloads[m.Arg(id, 10)])+")", unsigned)
	case grammar.OpExecuteCallableKHR:
		return template("executeCallableEXT($0, "+itoa(w.payloads[m.Arg(id, 1)])+")", unsigned)
	case grammar.OpCooperativeMatrixLengthKHR:
		return template(w.p.TypeName(m.Arg(id, 0))+"(0).length()", signed)
	case grammar.OpCooperativeMatrixLoadKHR, grammar.OpCooperativeMatrixStoreKHR:
		return custom(asIs, printer.Statement)
	case grammar.OpCooperativeMatrixMulAddKHR:
		if grammar.CooperativeMatrixOperands(m.Arg(id, 3))&grammar.CooperativeMatrixOperandsSaturatingAccumulationKHR != 0 {
			return template("coopMatMulAdd($0, $1, $2, gl_MatrixOperandsSaturatingAccumulation)", asIs)
		}
		return template("coopMatMulAdd($0, $1, $2)", asIs)
	}
	if name := code.String(); strings.HasPrefix(name, "OpRayQuery") && strings.HasSuffix(name, "KHR") {
		return w.rayQuery(id, "rayQuery"+name[len("OpRayQuery"):len(name)-len("KHR")]+"EXT")
	}
	return w.intrinsic(id)
}

// helperOp is for helper invocations. OpenGL has only discard, which is as good as the demotes that legalize.DeferDemotes leaves.
func (w *writer) helperOp(id ir.ID) op {
	code := w.m.Op(id)
	switch {
	case !w.vulkan && code == grammar.OpIsHelperInvocationEXT:
		w.need(&helperInvocations, id)
		return template("gl_HelperInvocation", asIs)
	case !w.vulkan:
		return statements("discard")
	case code == grammar.OpTerminateInvocation:
		w.enable("GL_EXT_terminate_invocation")
		return statements("terminateInvocation")
	}
	if w.enable("GL_EXT_demote_to_helper_invocation"); code == grammar.OpIsHelperInvocationEXT {
		return template("helperInvocationEXT()", asIs)
	}
	return statements("demote")
}

func (w *writer) expectation(id ir.ID) op {
	rows := [...]op{nothing, template("$p0", asIs)}
	if w.vulkan {
		w.need(&expectations, id)
		rows = [...]op{call("assumeEXT", asIs), call("expectEXT", asIs)}
	}
	if w.m.Op(id) == grammar.OpExpectKHR {
		return rows[1]
	}
	return rows[0]
}

func (w *writer) clock(id ir.ID) op {
	name, suffix, extension := "clock", "ARB()", "GL_ARB_shader_clock"
	if scope, _ := w.info.Scalar(w.m.Arg(id, 0)); grammar.Scope(scope) == grammar.ScopeDevice {
		name, suffix, extension = "clockRealtime", "EXT()", "GL_EXT_shader_realtime_clock"
	}
	if w.needVulkan("reading the clock", extension, id); isVector(w.m, w.m.Type(id)) {
		name += "2x32"
	}
	return template(name+suffix, unsigned)
}

// rayQuery spells the functions of ray queries, which are named as the instructions are.
func (w *writer) rayQuery(id ir.ID, name string) op {
	code, sign := w.m.Op(id), signed
	switch code {
	case grammar.OpRayQueryGetRayFlagsKHR, grammar.OpRayQueryGetIntersectionTypeKHR,
		grammar.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
		sign = unsigned
	}
	if len(w.m.Args(id)) < 2 || code == grammar.OpRayQueryGenerateIntersectionKHR {
		return call(name, sign)
	}
	which := "false"
	if committed, _ := w.info.Scalar(w.m.Arg(id, 1)); committed != 0 {
		which = "true"
	}
	if code == grammar.OpRayQueryGetIntersectionTriangleVertexPositionsKHR {
		return statements(name + "($0, " + which + ", $$)")
	}
	return template(name+"($0, "+which+")", sign)
}

func (w *writer) cooperativeMatrixName(typ ir.ID) string {
	m := w.m
	w.need(&matrixTiles, w.usage.firstOf(m, typ))
	w.need(&memoryScopes, 0)
	scope, use := w.length(m.Arg(typ, 1)), w.length(m.Arg(typ, 4))
	if n, known := m.ConstBits(m.Arg(typ, 1)); known {
		scope = scopeName(grammar.Scope(n))
	}
	if n, known := m.ConstBits(m.Arg(typ, 4)); known {
		use = "gl_MatrixUse" + [...]string{"A", "B", "Accumulator"}[min(n, 2)]
	}
	return "coopmat<" + strings.Join([]string{w.p.TypeName(m.Arg(typ, 0)), scope, w.length(m.Arg(typ, 2)), w.length(m.Arg(typ, 3)), use}, ", ") + ">"
}

// moveMatrix loads or stores a cooperative matrix. GLSL takes an array and an index in place of a pointer.
func (w *writer) moveMatrix(id ir.ID) {
	m, p, rest := w.m, w.p, w.m.Args(id)[1:]
	root, indexes := offsets.Path(m, m.Arg(id, 0))
	if p.Indent(); m.Op(id) == grammar.OpCooperativeMatrixLoadKHR {
		p.Write("coopMatLoad(", p.Name(id), ", ")
	} else {
		p.Format("coopMatStore($0, ", 0, rest[0])
		rest = rest[1:]
	}
	if len(indexes) == 0 || len(rest) < 2 {
		w.refuse(id, "a cooperative matrix in memory that is no array, or that has no stride")
	}
	p.Chain(root, indexes[:len(indexes)-1]...)
	p.Format(", $u0, $u1, $s2)", 0, indexes[len(indexes)-1], rest[1], rest[0])
	p.End()
}
