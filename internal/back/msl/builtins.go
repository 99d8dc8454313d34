package msl

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// attribute is Metal's form of a built-in variable.
type attribute struct {
	builtIn   grammar.BuiltIn
	typ, name string
	version   int
}

var attributes = [...]attribute{
	{grammar.BuiltInVertexIndex, "uint", "vertex_id", 0},
	{grammar.BuiltInInstanceIndex, "uint", "instance_id", 0},
	{grammar.BuiltInBaseVertex, "uint", "base_vertex", 0},
	{grammar.BuiltInBaseInstance, "uint", "base_instance", 0},
	{grammar.BuiltInViewIndex, "uint", "amplification_id", 23},
	{grammar.BuiltInPosition, "float4", "position", 0},
	{grammar.BuiltInPointSize, "float", "point_size", 0},
	{grammar.BuiltInClipDistance, "float", "clip_distance", 0},
	{grammar.BuiltInLayer, "uint", "render_target_array_index", 0},
	{grammar.BuiltInViewportIndex, "uint", "viewport_array_index", 0},

	{grammar.BuiltInFragCoord, "float4", "position", 0},
	{grammar.BuiltInFrontFacing, "bool", "front_facing", 0},
	{grammar.BuiltInPointCoord, "float2", "point_coord", 0},
	{grammar.BuiltInPrimitiveId, "uint", "primitive_id", 23},
	{grammar.BuiltInSampleId, "uint", "sample_id", 0},
	{grammar.BuiltInSamplePosition, "float2", "", 0},
	{grammar.BuiltInSampleMask, "uint", "sample_mask", 0},
	{grammar.BuiltInBaryCoordKHR, "float3", "barycentric_coord, center_perspective", 23},
	{grammar.BuiltInBaryCoordNoPerspKHR, "float3", "barycentric_coord, center_no_perspective", 23},
	{grammar.BuiltInHelperInvocation, "bool", "", 23},
	{grammar.BuiltInFragDepth, "float", "depth(any)", 0},
	{grammar.BuiltInFragStencilRefEXT, "uint", "stencil", 0},

	{grammar.BuiltInGlobalInvocationId, "uint3", "thread_position_in_grid", 0},
	{grammar.BuiltInLocalInvocationId, "uint3", "thread_position_in_threadgroup", 0},
	{grammar.BuiltInWorkgroupId, "uint3", "threadgroup_position_in_grid", 0},
	{grammar.BuiltInLocalInvocationIndex, "uint", "thread_index_in_threadgroup", 0},
	{grammar.BuiltInNumWorkgroups, "uint3", "threadgroups_per_grid", 0},
	{grammar.BuiltInSubgroupSize, "uint", "threads_per_simdgroup", 22},
	{grammar.BuiltInSubgroupLocalInvocationId, "uint", "thread_index_in_simdgroup", 22},
	{grammar.BuiltInNumSubgroups, "uint", "simdgroups_per_threadgroup", 22},
	{grammar.BuiltInSubgroupId, "uint", "simdgroup_index_in_threadgroup", 22},
	{grammar.BuiltInDeviceIndex, "int", "", 0},
}

func (w *writer) builtIns() {
	isVertex := w.stage.Is(grammar.ExecutionModelVertex)
	if isVertex && w.stage.BuiltIn(grammar.BuiltInPosition) == 0 {
		w.entry.output.add(member{"float4", w.Unique("position"), "position"})
	}
	for _, v := range w.stage.BuiltIns {
		kind := grammar.BuiltIn(v.BuiltIn.Value)
		at := slices.IndexFunc(attributes[:], func(a attribute) bool { return a.builtIn == kind })
		if at < 0 || isVertex && (kind == grammar.BuiltInSubgroupSize || kind == grammar.BuiltInSubgroupLocalInvocationId) {
			w.Refuse(v.ID, "the built-in "+kind.String(), "glsl")
		}
		if w.stage.Info.Index.Name(v.ID) == "" {
			w.Bind(v.ID, w.Unique("gl_"+kind.String()))
		}
		switch w.needs(attributes[at].version); {
		case kind == grammar.BuiltInClipDistance:
			w.clipDistances(v)
		case v.Class == grammar.StorageClassInput:
			w.builtInInput(v, attributes[at])
		default:
			w.builtInOutput(v, attributes[at])
		}
	}
}

// builtInInput declares an argument, and a variable of the module's type if that differs.
func (w *writer) builtInInput(v analysis.Variable, a attribute) {
	typ, name, value := w.TypeName(v.Type.ID), w.Name(v.ID), ""
	if a.builtIn == grammar.BuiltInSampleMask && w.stage.HasMode(grammar.ExecutionModePostDepthCoverage) {
		a.name += ", post_depth_coverage"
		w.needs(23)
	}
	switch {
	case a.builtIn == grammar.BuiltInHelperInvocation:
		w.Bind(v.ID, "simd_is_helper_thread()")
		return
	case a.builtIn == grammar.BuiltInDeviceIndex:
		value = "0"
	case a.builtIn == grammar.BuiltInSampleId:
		value = typ + "(" + w.sampleIndex() + ")"
	case a.builtIn == grammar.BuiltInSamplePosition:
		value = "get_sample_position(" + w.sampleIndex() + ")"
	case a.builtIn == grammar.BuiltInFragCoord && w.stage.RunsPerSample(): // Metal's stays at the pixel's centre
		w.entry.prologue = append(w.entry.prologue, name+".xy += get_sample_position("+w.sampleIndex()+") - 0.5f;")
		fallthrough
	case typ == a.typ:
		w.entry.arguments = append(w.entry.arguments, member{typ, name, a.name})
	default:
		argument := w.Unique(name + "_in")
		w.entry.arguments = append(w.entry.arguments, member{a.typ, argument, a.name})
		if a.builtIn == grammar.BuiltInSampleMask && w.stage.RunsPerSample() { // Metal's is of the whole pixel
			argument += " & (1u << " + w.sampleIndex() + ")"
		}
		if value = w.TypeName(v.Type.Innermost().ID) + "(" + argument + ")"; v.Type.Kind == analysis.Array {
			value = typ + "{" + value + "}"
		}
	}
	if value != "" {
		w.entry.prologue = append(w.entry.prologue, typ+" "+name+" = "+value+";")
	}
	w.globals.share(typ, name, v.ID)
}

// builtInOutput declares a member, and a variable of the module's type if that differs.
func (w *writer) builtInOutput(v analysis.Variable, a attribute) {
	name := w.Name(v.ID)
	switch {
	case a.builtIn == grammar.BuiltInPosition && w.stage.Info.Index.Has(v.ID, grammar.DecorationInvariant):
		a.name += ", invariant"
	case a.builtIn != grammar.BuiltInFragDepth && a.builtIn != grammar.BuiltInFragStencilRefEXT:
	case w.stage.HasMode(grammar.ExecutionModeEarlyFragmentTests): // the write has no effect, and Metal forbids it
		w.declareLocal(v.ID)
		return
	case a.builtIn == grammar.BuiltInFragDepth && w.stage.HasMode(grammar.ExecutionModeDepthGreater):
		a.name = "depth(greater)"
	case a.builtIn == grammar.BuiltInFragDepth && w.stage.HasMode(grammar.ExecutionModeDepthLess):
		a.name = "depth(less)"
	}
	if w.TypeName(v.Type.ID) == a.typ {
		w.bindMember(&w.entry.output, v.ID, member{a.typ, name, a.name}, "")
		return
	}
	w.declareLocal(v.ID)
	value := name
	if v.Type.Kind == analysis.Array {
		value += "[0]"
	}
	w.entry.epilogue = append(w.entry.epilogue, w.entry.output.add(member{a.typ, name, a.name})+" = "+a.typ+"("+value+");")
}

// clipDistances passes each distance as a varying too, since a fragment function cannot read Metal's own.
func (w *writer) clipDistances(v analysis.Variable) {
	e, name := &w.entry, w.Name(v.ID)
	if v.Type.Len > 8 {
		w.Refuse(v.ID, "more than 8 clip distances", "")
	}
	if w.declareLocal(v.ID); v.Class == grammar.StorageClassOutput {
		e.output.add(member{"float", name + "[" + strconv.Itoa(v.Type.Len) + "]", "clip_distance"})
	}
	for i := range v.Type.Len {
		number := strconv.Itoa(i)
		varying, element := member{"float", w.Unique(name + number), "user(clip" + number + ")"}, name+"["+number+"]"
		if v.Class == grammar.StorageClassInput {
			e.prologue = append(e.prologue, element+" = "+e.input.add(varying)+";")
		} else {
			e.epilogue = append(e.epilogue, e.output.add(varying)+" = "+e.output.name+"."+element+" = "+element+";")
		}
	}
}
