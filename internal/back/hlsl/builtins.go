package hlsl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/translate/host"
)

// systemValue says where a built-in variable comes from, or goes.
type systemValue struct {
	builtIn       grammar.BuiltIn
	typ, semantic string // of the member, if it needs one
	// input is the variable's value, with @ for the member and # for the number of invocations in a workgroup.
	input string
	model int // the first shader model that has it, if that is after 5.0
}

// systemValues is in the order of the signatures, where what a vertex shader passes on must come first.
var systemValues = [...]systemValue{
	{grammar.BuiltInPosition, "float4", "SV_Position", "", 0},
	{grammar.BuiltInFragCoord, "float4", "SV_Position", "float4(@.xyz, 1.0f / @.w)", 0},
	{grammar.BuiltInClipDistance, "", "SV_ClipDistance", "", 0},
	{grammar.BuiltInCullDistance, "", "SV_CullDistance", "", 0},
	{grammar.BuiltInLayer, "uint", "SV_RenderTargetArrayIndex", "@", 0},
	{grammar.BuiltInViewportIndex, "uint", "SV_ViewportArrayIndex", "@", 0},
	{grammar.BuiltInPrimitiveShadingRateKHR, "uint", "SV_ShadingRate", "", 64},
	{grammar.BuiltInShadingRateKHR, "uint", "SV_ShadingRate", "@", 64},
	{grammar.BuiltInPointSize, "", "", "", 0}, // Direct3D's points are one pixel wide

	{grammar.BuiltInVertexIndex, "uint", "SV_VertexID", "@", 0},
	{grammar.BuiltInInstanceIndex, "uint", "SV_InstanceID", "@", 0},
	{grammar.BuiltInBaseVertex, "", "", "", 0},
	{grammar.BuiltInBaseInstance, "", "", "", 0},
	{grammar.BuiltInViewIndex, "uint", "SV_ViewID", "@", 61},

	{grammar.BuiltInPrimitiveId, "uint", "SV_PrimitiveID", "@", 0},
	{grammar.BuiltInFrontFacing, "bool", "SV_IsFrontFace", "@", 0},
	{grammar.BuiltInSampleId, "uint", "SV_SampleIndex", "@", 0},
	{grammar.BuiltInSamplePosition, "uint", "SV_SampleIndex", "GetRenderTargetSamplePosition(@) + 0.5f", 0},
	{grammar.BuiltInSampleMask, "uint", "SV_Coverage", "@", 0},
	{grammar.BuiltInFullyCoveredEXT, "uint", "SV_InnerCoverage", "(@ & 1u) != 0u", 0},
	{grammar.BuiltInBaryCoordKHR, "float3", "SV_Barycentrics", "@", 61},
	{grammar.BuiltInBaryCoordNoPerspKHR, "noperspective float3", "SV_Barycentrics1", "@", 61},
	{grammar.BuiltInHelperInvocation, "", "", "IsHelperLane()", 66},
	{grammar.BuiltInFragDepth, "float", "SV_Depth", "", 0},
	{grammar.BuiltInFragStencilRefEXT, "uint", "SV_StencilRef", "", 0},

	{grammar.BuiltInGlobalInvocationId, "uint3", "SV_DispatchThreadID", "@", 0},
	{grammar.BuiltInLocalInvocationId, "uint3", "SV_GroupThreadID", "@", 0},
	{grammar.BuiltInWorkgroupId, "uint3", "SV_GroupID", "@", 0},
	{grammar.BuiltInLocalInvocationIndex, "uint", "SV_GroupIndex", "@", 0},
	{grammar.BuiltInNumWorkgroups, "", "", "", 0},
	{grammar.BuiltInSubgroupSize, "", "", "WaveGetLaneCount()", 60},
	{grammar.BuiltInSubgroupLocalInvocationId, "", "", "WaveGetLaneIndex()", 60},
	{grammar.BuiltInNumSubgroups, "", "", "(# - 1u) / WaveGetLaneCount() + 1u", 60},
	{grammar.BuiltInSubgroupId, "uint", "SV_GroupIndex", "WaveReadLaneFirst(@) / WaveGetLaneCount()", 60},
	{grammar.BuiltInDeviceIndex, "", "", "0", 0},
}

func (e *entry) builtIns() {
	rank := func(v analysis.Variable) int {
		at := slices.IndexFunc(systemValues[:], func(row systemValue) bool { return uint32(row.builtIn) == v.BuiltIn.Value })
		if at < 0 {
			e.Refuse(v.ID, "the built-in "+grammar.BuiltIn(v.BuiltIn.Value).String(), "glsl")
		}
		return at
	}
	if e.stage.HasMode(grammar.ExecutionModePostDepthCoverage) && e.stage.BuiltIn(grammar.BuiltInSampleMask) != 0 {
		e.Refuse(0, "coverage after the depth test", "msl")
	}
	for _, v := range slices.SortedStableFunc(slices.Values(e.stage.BuiltIns), func(a, b analysis.Variable) int { return rank(a) - rank(b) }) {
		row := systemValues[rank(v)]
		if row.model != 0 {
			e.needs(row.model, v.ID, "the built-in "+row.builtIn.String())
		}
		if e.isChanging(v) {
			e.Bind(v.ID, row.input)
			continue
		}
		if e.stage.Info.Index.Name(v.ID) == "" {
			e.Bind(v.ID, e.Unique("gl_"+row.builtIn.String()))
		}
		e.builtIn(v, row)
	}
}

// isChanging reports whether a variable is a built-in that must be asked at each use, and so has no static.
func (w *writer) isChanging(v analysis.Variable) bool {
	return v.BuiltIn.Set && grammar.BuiltIn(v.BuiltIn.Value) == grammar.BuiltInHelperInvocation && w.m.Declares(grammar.CapabilityDemoteToHelperInvocation)
}

func (e *entry) builtIn(v analysis.Variable, row systemValue) {
	name, s := e.Name(v.ID), &e.input
	if v.Class == grammar.StorageClassOutput {
		s = &e.output
	}
	place := name
	switch row.builtIn {
	case grammar.BuiltInClipDistance, grammar.BuiltInCullDistance:
		e.distances(s, v, row.semantic)
		return
	case grammar.BuiltInSampleMask:
		if place += "[0]"; s == &e.input && e.stage.RunsPerSample() { // Direct3D's is of the whole pixel
			row.input += " & (1u << " + s.add(member{"", "uint", e.Unique("sample_index"), "SV_SampleIndex"}) + ")"
		}
	case grammar.BuiltInFragDepth:
		row.semantic = e.depthSemantic()
	case grammar.BuiltInNumWorkgroups:
		row.input = e.extra(host.WorkgroupCount)
	case grammar.BuiltInBaseVertex:
		row.input = e.extra(host.BaseVertex)
	case grammar.BuiltInBaseInstance:
		row.input = e.extra(host.BaseInstance)
	case grammar.BuiltInVertexIndex, grammar.BuiltInInstanceIndex: // Direct3D counts from the draw's first
		if e.options.DrawBases || e.stage.BuiltIn(grammar.BuiltInBaseVertex, grammar.BuiltInBaseInstance) != 0 {
			row.input += " + " + e.extra([...]host.ExtraKind{host.BaseVertex, host.BaseInstance}[row.builtIn-grammar.BuiltInVertexIndex])
		}
	case grammar.BuiltInNumSubgroups:
		row.input = strings.Replace(row.input, "#", fmt.Sprint(e.stage.Size[0]*e.stage.Size[1]*e.stage.Size[2], "u"), 1)
	}
	field := ""
	if row.semantic != "" {
		field = s.add(member{"", row.typ, name, row.semantic})
	}
	if s == &e.input {
		s.copy(place, strings.ReplaceAll(row.input, "@", field))
	} else if field != "" {
		s.copy(field, place)
	}
}

// depthSemantic passes on a promise about the depth. That needs a centroid position, so not if the position is read.
func (e *entry) depthSemantic() string {
	switch {
	case e.stage.BuiltIn(grammar.BuiltInFragCoord) != 0:
	case e.stage.HasMode(grammar.ExecutionModeDepthGreater):
		return "SV_DepthGreaterEqual"
	case e.stage.HasMode(grammar.ExecutionModeDepthLess):
		return "SV_DepthLessEqual"
	}
	return "SV_Depth"
}

// distances packs an array of clip or cull distances into vectors.
func (e *entry) distances(s *signature, v analysis.Variable, semantic string) {
	total := 0
	for _, other := range e.stage.BuiltIns {
		if kind := grammar.BuiltIn(other.BuiltIn.Value); kind == grammar.BuiltInClipDistance || kind == grammar.BuiltInCullDistance {
			total += other.Type.Len
		}
	}
	if total > 8 {
		e.Refuse(v.ID, "more than 8 clip and cull distances", "")
	}
	var vector string
	for i := range v.Type.Len {
		if number := strconv.Itoa(i / 4); i%4 == 0 {
			vector = s.add(member{"", e.TypeName(e.m.Vector(v.Type.Elem.ID, min(4, v.Type.Len-i))), e.Unique(e.Name(v.ID) + number), semantic + number})
		}
		element, component := e.Name(v.ID)+"["+strconv.Itoa(i)+"]", vector+"."+"xyzw"[i%4:i%4+1]
		if s == &e.input {
			s.copy(element, component)
		} else {
			s.copy(component, element)
		}
	}
}

// extras is the constant buffer of what Vulkan has as built-ins and Direct3D does not.
type extras struct {
	kinds []host.ExtraKind
	names []string
}

func (e *entry) extra(kind host.ExtraKind) string {
	x := &e.extras
	if !slices.Contains(x.kinds, kind) {
		x.kinds, x.names = append(x.kinds, kind), append(x.names, e.Unique(string(kind)))
	}
	return x.names[slices.Index(x.kinds, kind)]
}

// declareExtras gives each kind a fixed offset, so that one buffer serves every shader of a stage.
func (e *entry) declareExtras() {
	if len(e.extras.kinds) == 0 {
		return
	}
	wish := host.Slot{Index: extrasRegister}
	if e.options.Slots == translation.SDL {
		if wish.Index = 0; !e.fxc {
			wish.Group = slots.SDLGroup(e.stage.Entry.Model, analysis.DescriptorUniformBuffer, false)
		}
	}
	slot, err := e.stage.Slots.Spare("b", wish, "the extra data")
	if err != nil {
		panic(err)
	}
	name := e.Unique("Extras")
	e.Write("cbuffer ", name, e.register("b", slot), " {")
	for i, kind := range e.extras.kinds {
		typ, place, offset := "int", "c0", uint32(0)
		switch kind {
		case host.WorkgroupCount:
			typ = "uint3"
		case host.BaseInstance:
			place, offset = "c0.y", 4
		}
		e.Write(" ", typ, " ", e.extras.names[i], " : packoffset(", place, ");")
		e.result.Extras = append(e.result.Extras, host.Extra{Kind: kind, Name: name, Slot: &slot, Class: "b", Offset: offset})
	}
	e.Write(" };\n")
}
