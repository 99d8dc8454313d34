package glsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// builtIn is a built-in variable. SPIR-V lets an integer one have either signedness.
type builtIn struct {
	id   grammar.BuiltIn
	name string
	sign printer.Sign
	need *feature
}

const (
	asIs     = printer.AsIs
	signed   = printer.Signed
	unsigned = printer.Unsigned
)

var builtIns = [...]builtIn{
	{grammar.BuiltInPosition, "gl_Position", asIs, nil},
	{grammar.BuiltInPointSize, "gl_PointSize", asIs, nil},
	{grammar.BuiltInClipDistance, "gl_ClipDistance", asIs, &clipDistances},
	{grammar.BuiltInCullDistance, "gl_CullDistance", asIs, &cullDistances},
	{grammar.BuiltInVertexId, "gl_VertexID", signed, &vertexIDs},
	{grammar.BuiltInVertexIndex, "gl_VertexID", signed, &vertexIDs},
	{grammar.BuiltInInstanceId, "gl_InstanceID", signed, &instanceIDs},
	{grammar.BuiltInInstanceIndex, "gl_InstanceIndex", signed, &instanceIDs},
	{grammar.BuiltInBaseVertex, "gl_BaseVertex", signed, nil},
	{grammar.BuiltInBaseInstance, "gl_BaseInstance", signed, nil},
	{grammar.BuiltInDrawIndex, "gl_DrawID", signed, &drawParameters},
	{grammar.BuiltInPrimitiveId, "gl_PrimitiveID", signed, nil},
	{grammar.BuiltInInvocationId, "gl_InvocationID", signed, &geometryInstances},
	{grammar.BuiltInLayer, "gl_Layer", signed, nil},
	{grammar.BuiltInViewportIndex, "gl_ViewportIndex", signed, &viewportOutputs},
	{grammar.BuiltInTessLevelOuter, "gl_TessLevelOuter", asIs, nil},
	{grammar.BuiltInTessLevelInner, "gl_TessLevelInner", asIs, nil},
	{grammar.BuiltInTessCoord, "gl_TessCoord", asIs, nil},
	{grammar.BuiltInPatchVertices, "gl_PatchVerticesIn", signed, nil},
	{grammar.BuiltInDeviceIndex, "gl_DeviceIndex", signed, &deviceGroups},
	{grammar.BuiltInViewIndex, "gl_ViewIndex", signed, &multiview},
	{grammar.BuiltInPrimitiveShadingRateKHR, "gl_PrimitiveShadingRateEXT", signed, &shadingRates},

	{grammar.BuiltInFragCoord, "gl_FragCoord", asIs, nil},
	{grammar.BuiltInPointCoord, "gl_PointCoord", asIs, nil},
	{grammar.BuiltInFrontFacing, "gl_FrontFacing", asIs, nil},
	{grammar.BuiltInSampleId, "gl_SampleID", signed, &sampleShading},
	{grammar.BuiltInSamplePosition, "gl_SamplePosition", asIs, &sampleShading},
	{grammar.BuiltInSampleMask, "gl_SampleMask", signed, &sampleShading},
	{grammar.BuiltInFragDepth, "gl_FragDepth", asIs, &fragmentDepth},
	{grammar.BuiltInHelperInvocation, "gl_HelperInvocation", asIs, &helperInvocations},
	{grammar.BuiltInFragStencilRefEXT, "gl_FragStencilRefARB", signed, &stencilOutputs},
	{grammar.BuiltInShadingRateKHR, "gl_ShadingRateEXT", signed, &shadingRates},
	{grammar.BuiltInFragSizeEXT, "gl_FragSizeEXT", signed, &fragmentDensities},
	{grammar.BuiltInFragInvocationCountEXT, "gl_FragInvocationCountEXT", signed, &fragmentDensities},
	{grammar.BuiltInBaryCoordKHR, "gl_BaryCoordEXT", asIs, &barycentrics},
	{grammar.BuiltInBaryCoordNoPerspKHR, "gl_BaryCoordNoPerspEXT", asIs, &barycentrics},

	{grammar.BuiltInNumWorkgroups, "gl_NumWorkGroups", unsigned, nil},
	{grammar.BuiltInWorkgroupSize, "gl_WorkGroupSize", unsigned, nil},
	{grammar.BuiltInWorkgroupId, "gl_WorkGroupID", unsigned, nil},
	{grammar.BuiltInLocalInvocationId, "gl_LocalInvocationID", unsigned, nil},
	{grammar.BuiltInGlobalInvocationId, "gl_GlobalInvocationID", unsigned, nil},
	{grammar.BuiltInLocalInvocationIndex, "gl_LocalInvocationIndex", unsigned, nil},
	{grammar.BuiltInSubgroupSize, "gl_SubgroupSize", unsigned, &subgroups},
	{grammar.BuiltInNumSubgroups, "gl_NumSubgroups", unsigned, &subgroups},
	{grammar.BuiltInSubgroupId, "gl_SubgroupID", unsigned, &subgroups},
	{grammar.BuiltInSubgroupLocalInvocationId, "gl_SubgroupInvocationID", unsigned, &subgroups},
	{grammar.BuiltInSubgroupEqMask, "gl_SubgroupEqMask", unsigned, &ballots},
	{grammar.BuiltInSubgroupGeMask, "gl_SubgroupGeMask", unsigned, &ballots},
	{grammar.BuiltInSubgroupGtMask, "gl_SubgroupGtMask", unsigned, &ballots},
	{grammar.BuiltInSubgroupLeMask, "gl_SubgroupLeMask", unsigned, &ballots},
	{grammar.BuiltInSubgroupLtMask, "gl_SubgroupLtMask", unsigned, &ballots},

	{grammar.BuiltInPrimitivePointIndicesEXT, "gl_PrimitivePointIndicesEXT", unsigned, nil},
	{grammar.BuiltInPrimitiveLineIndicesEXT, "gl_PrimitiveLineIndicesEXT", unsigned, nil},
	{grammar.BuiltInPrimitiveTriangleIndicesEXT, "gl_PrimitiveTriangleIndicesEXT", unsigned, nil},
	{grammar.BuiltInCullPrimitiveEXT, "gl_CullPrimitiveEXT", asIs, nil},

	{grammar.BuiltInLaunchIdKHR, "gl_LaunchIDEXT", unsigned, nil},
	{grammar.BuiltInLaunchSizeKHR, "gl_LaunchSizeEXT", unsigned, nil},
	{grammar.BuiltInWorldRayOriginKHR, "gl_WorldRayOriginEXT", asIs, nil},
	{grammar.BuiltInWorldRayDirectionKHR, "gl_WorldRayDirectionEXT", asIs, nil},
	{grammar.BuiltInObjectRayOriginKHR, "gl_ObjectRayOriginEXT", asIs, nil},
	{grammar.BuiltInObjectRayDirectionKHR, "gl_ObjectRayDirectionEXT", asIs, nil},
	{grammar.BuiltInRayTminKHR, "gl_RayTminEXT", asIs, nil},
	{grammar.BuiltInRayTmaxKHR, "gl_RayTmaxEXT", asIs, nil},
	{grammar.BuiltInHitTNV, "gl_HitTEXT", asIs, nil},
	{grammar.BuiltInInstanceCustomIndexKHR, "gl_InstanceCustomIndexEXT", signed, nil},
	{grammar.BuiltInObjectToWorldKHR, "gl_ObjectToWorldEXT", asIs, nil},
	{grammar.BuiltInWorldToObjectKHR, "gl_WorldToObjectEXT", asIs, nil},
	{grammar.BuiltInHitKindKHR, "gl_HitKindEXT", unsigned, nil},
	{grammar.BuiltInIncomingRayFlagsKHR, "gl_IncomingRayFlagsEXT", unsigned, nil},
	{grammar.BuiltInRayGeometryIndexKHR, "gl_GeometryIndexEXT", signed, nil},
	{grammar.BuiltInCullMaskKHR, "gl_CullMaskEXT", unsigned, &cullMasks},
	{grammar.BuiltInHitTriangleVertexPositionsKHR, "gl_HitTriangleVertexPositionsEXT", asIs, &positionFetch},
}

func findBuiltIn(id grammar.BuiltIn) (row builtIn, found bool) {
	if at := slices.IndexFunc(builtIns[:], func(row builtIn) bool { return row.id == id }); at >= 0 {
		return builtIns[at], true
	}
	return row, false
}

// useBuiltIn turns on what a built-in needs, and returns its text.
func (w *writer) useBuiltIn(v *analysis.Variable, id grammar.BuiltIn, typ ir.ID) string {
	at, isInput, model := w.usage.first[v.ID], v.Class == grammar.StorageClassInput, w.entry.Model
	row, found := findBuiltIn(id)
	if !found {
		w.refuse(at, "the built-in "+id.String())
	}
	if inner := w.m.WithoutArrays(typ); w.p.WithSign(inner, row.sign) != inner {
		if w.mistyped == nil {
			w.mistyped = map[ir.ID]printer.Sign{}
		}
		w.mistyped[v.ID] = row.sign
	}
	if row.need != nil {
		w.need(row.need, at)
	}
	switch id {
	case grammar.BuiltInVertexId, grammar.BuiltInVertexIndex:
		if w.vulkan {
			return "gl_VertexIndex"
		}
	case grammar.BuiltInInstanceId:
		if w.vulkan && model == grammar.ExecutionModelVertex {
			return "(gl_InstanceIndex - gl_BaseInstance)"
		}
	case grammar.BuiltInInstanceIndex:
		if !w.vulkan {
			return "(gl_InstanceID + " + w.drawParameter("gl_BaseInstance", host.BaseInstance, w.usesBuiltIn(grammar.BuiltInBaseInstance)) + ")"
		}
	case grammar.BuiltInBaseVertex:
		return w.drawParameter(row.name, host.BaseVertex, true)
	case grammar.BuiltInBaseInstance:
		return w.drawParameter(row.name, host.BaseInstance, true)
	case grammar.BuiltInDrawIndex:
		return w.drawParameter(row.name, "", true)
	case grammar.BuiltInPointSize:
		w.needPointSize()
	case grammar.BuiltInPrimitiveId:
		if model == grammar.ExecutionModelFragment {
			w.need(&primitiveIDs, at)
		} else if model == grammar.ExecutionModelGeometry && isInput {
			return "gl_PrimitiveIDIn"
		}
	case grammar.BuiltInLayer, grammar.BuiltInViewportIndex:
		switch {
		case isInput && id == grammar.BuiltInLayer:
			w.need(&layerInputs, at)
		case isInput:
			w.need(&viewportInputs, at)
		case model != grammar.ExecutionModelGeometry && model != grammar.ExecutionModelMeshEXT:
			w.need(&earlyLayers, at)
		}
	case grammar.BuiltInSampleMask:
		if isInput {
			return "gl_SampleMaskIn"
		}
	case grammar.BuiltInFragDepth:
		if !w.has(&fragmentDepth) {
			return "gl_FragDepthEXT"
		}
	}
	return row.name
}

func (w *writer) needPointSize() {
	switch model := w.entry.Model; {
	case !w.es || model == grammar.ExecutionModelVertex:
	case model == grammar.ExecutionModelGeometry:
		w.enable("GL_EXT_geometry_point_size")
	default:
		w.enable("GL_EXT_tessellation_point_size")
	}
}

func (w *writer) usesBuiltIn(id grammar.BuiltIn) bool {
	return slices.ContainsFunc(w.entry.Interface, func(variable ir.ID) bool {
		value, found := w.index.Value(variable, grammar.DecorationBuiltIn)
		return found && grammar.BuiltIn(value) == id && w.usage.isUsed(variable)
	})
}

// drawParameter returns the text for a number that the draw call gives. Where OpenGL does not pass it
// on, a uniform does, which is right without any help when the number is zero.
func (w *writer) drawParameter(name string, kind host.ExtraKind, mayUseExtension bool) string {
	switch {
	case w.has(&drawParameters):
		return name
	case mayUseExtension && w.offers(&drawParameters):
		w.need(&drawParameters, 0)
		return name + "ARB"
	}
	for _, extra := range w.hostMap.Extras {
		if extra.Kind == kind {
			return extra.Name
		}
	}
	if w.options.CrossHost {
		name = w.p.Unique("SPIRV_Cross_" + strings.TrimPrefix(name, "gl_"))
	} else {
		name = w.p.Unique("goshade_" + string(kind))
	}
	w.preamble = append(w.preamble, "uniform int "+name+";")
	w.hostMap.Extras = append(w.hostMap.Extras, host.Extra{Kind: kind, Name: name})
	return name
}

// declareBuiltIn binds a variable that is one built-in.
func (w *writer) declareBuiltIn(v *analysis.Variable) {
	m, id, typ := w.m, grammar.BuiltIn(v.BuiltIn.Value), w.m.Pointee(w.m.Type(v.ID))
	isInvariant := w.index.Has(v.ID, grammar.DecorationInvariant) && v.Class == grammar.StorageClassOutput
	if !w.usage.isUsed(v.ID) {
		return
	}
	if w.isArrayed(v) && (id <= grammar.BuiltInCullDistance || w.entry.Model == grammar.ExecutionModelMeshEXT && id < grammar.BuiltInPrimitivePointIndicesEXT) {
		w.refuse(w.usage.first[v.ID], "an array of the built-in "+id.String()+" that is not in a block")
	}
	if _, isEarly := w.entry.Mode(m, grammar.ExecutionModeEarlyFragmentTests); isEarly && w.es && id == grammar.BuiltInFragDepth {
		w.declare(v.ID, func() { w.p.Line("float ", w.p.Name(v.ID), ";") }) // it has no effect, and ES forbids it
		return
	}
	name := w.useBuiltIn(v, id, typ)
	if w.p.Bind(v.ID, name); id == grammar.BuiltInClipDistance || id == grammar.BuiltInCullDistance {
		w.declare(v.ID, func() { w.p.Line(direction(v.Class), w.declarator(typ, name), ";") })
	} else if isInvariant {
		w.declare(v.ID, func() { w.p.Line("invariant ", name, ";") })
	}
	if w.index.Has(v.ID, grammar.DecorationOffset) {
		w.refuse(w.usage.firstOf(m, v.ID), "transform feedback of a built-in that is not in a block")
	}
}

// declareBuiltInBlock binds gl_PerVertex and its like. It is redeclared only to say more about a member.
func (w *writer) declareBuiltInBlock(v *analysis.Variable) {
	m, p := w.m, w.p
	block, used := m.WithoutArrays(m.Pointee(m.Type(v.ID))), w.usage.of(v.ID).members
	members := w.memberDecorations(block)
	blockName, instance := w.builtInBlockNames(v, members)
	if instance == "" {
		p.Anonymous(v.ID)
	} else {
		p.Bind(v.ID, instance)
	}
	var whole, singly string
	needsBlock, needsMore := instance != "" || w.vulkan, false
	for i, member := range members {
		id, typ := grammar.BuiltIn(member.value(grammar.DecorationBuiltIn)), m.Arg(block, i)
		isCaptured := member.has(grammar.DecorationOffset)
		isInvariant := member.has(grammar.DecorationInvariant) && v.Class == grammar.StorageClassOutput
		if used>>i&1 == 0 && !isCaptured {
			continue
		}
		name := w.useBuiltIn(v, id, typ)
		p.BindMember(block, i, name)
		whole += "    " + w.stageQualifiers(v, member.ofMemberAlone(), false) + w.declarator(p.WithSign(typ, signed), name) + ";\n"
		if m.IsArray(typ) {
			singly += direction(v.Class) + w.declarator(typ, name) + ";\n"
		}
		if isInvariant {
			singly += "invariant " + name + ";\n"
		}
		needsBlock, needsMore = needsBlock || isCaptured, needsMore || isCaptured || isInvariant || m.IsArray(typ)
	}
	switch {
	case needsMore && needsBlock:
		if instance != "" {
			instance = " " + instance + "[]"
		}
		singly = w.stageQualifiers(v, w.ownDecorations(v.ID, members), false) + direction(v.Class) + blockName + " {\n" + whole + "}" + instance + ";\n"
	case !needsMore:
		return
	}
	w.declarations[v.ID] = &singly
}

func (w *writer) builtInBlockNames(v *analysis.Variable, members []decorations) (block, instance string) {
	switch {
	case !w.m.IsArray(w.m.Pointee(w.m.Type(v.ID))):
		return "gl_PerVertex", ""
	case v.Class == grammar.StorageClassInput:
		return "gl_PerVertex", "gl_in"
	case w.entry.Model != grammar.ExecutionModelMeshEXT:
		return "gl_PerVertex", "gl_out"
	case grammar.BuiltIn(members[0].value(grammar.DecorationBuiltIn)) <= grammar.BuiltInCullDistance:
		return "gl_MeshPerVertexEXT", "gl_MeshVerticesEXT"
	}
	return "gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT"
}
