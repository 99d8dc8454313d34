package glsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// mode is an execution mode that is a layout qualifier of in or out. A name that ends in "= " takes the operand.
type mode struct {
	mode      grammar.ExecutionMode
	name      string
	direction string
	need      *feature
}

var modes = [...]mode{
	{grammar.ExecutionModeInvocations, "invocations = ", "in", &geometryInstances},
	{grammar.ExecutionModeSpacingEqual, "equal_spacing", "in", nil},
	{grammar.ExecutionModeSpacingFractionalEven, "fractional_even_spacing", "in", nil},
	{grammar.ExecutionModeSpacingFractionalOdd, "fractional_odd_spacing", "in", nil},
	{grammar.ExecutionModeVertexOrderCw, "cw", "in", nil},
	{grammar.ExecutionModeVertexOrderCcw, "ccw", "in", nil},
	{grammar.ExecutionModePointMode, "point_mode", "in", nil},
	{grammar.ExecutionModeInputPoints, "points", "in", nil},
	{grammar.ExecutionModeInputLines, "lines", "in", nil},
	{grammar.ExecutionModeInputLinesAdjacency, "lines_adjacency", "in", nil},
	{grammar.ExecutionModeTriangles, "triangles", "in", nil},
	{grammar.ExecutionModeInputTrianglesAdjacency, "triangles_adjacency", "in", nil},
	{grammar.ExecutionModeQuads, "quads", "in", nil},
	{grammar.ExecutionModeIsolines, "isolines", "in", nil},
	{grammar.ExecutionModeOutputVertices, "max_vertices = ", "out", nil},
	{grammar.ExecutionModeOutputPrimitivesEXT, "max_primitives = ", "out", nil},
	{grammar.ExecutionModeOutputPoints, "points", "out", nil},
	{grammar.ExecutionModeOutputLineStrip, "line_strip", "out", nil},
	{grammar.ExecutionModeOutputTriangleStrip, "triangle_strip", "out", nil},
	{grammar.ExecutionModeOutputLinesEXT, "lines", "out", nil},
	{grammar.ExecutionModeOutputTrianglesEXT, "triangles", "out", nil},

	{grammar.ExecutionModeEarlyFragmentTests, "early_fragment_tests", "in", &earlyTests},
	{grammar.ExecutionModePostDepthCoverage, "post_depth_coverage", "in", &postDepthCoverage},
	{grammar.ExecutionModePixelInterlockOrderedEXT, "pixel_interlock_ordered", "in", &interlocks},
	{grammar.ExecutionModePixelInterlockUnorderedEXT, "pixel_interlock_unordered", "in", &interlocks},
	{grammar.ExecutionModeSampleInterlockOrderedEXT, "sample_interlock_ordered", "in", &interlocks},
	{grammar.ExecutionModeSampleInterlockUnorderedEXT, "sample_interlock_unordered", "in", &interlocks},
	{grammar.ExecutionModeDerivativeGroupQuadsKHR, "derivative_group_quadsKHR", "in", &computeDerivatives},
	{grammar.ExecutionModeDerivativeGroupLinearKHR, "derivative_group_linearKHR", "in", &computeDerivatives},
	{grammar.ExecutionModeQuadDerivativesKHR, "quad_derivatives", "in", &quadControl},
	{grammar.ExecutionModeRequireFullQuadsKHR, "full_quads", "in", &quadControl},
	{grammar.ExecutionModeNonCoherentColorAttachmentReadEXT, "non_coherent_color_attachment_readEXT", "in", &tileImages},
	{grammar.ExecutionModeNonCoherentDepthAttachmentReadEXT, "non_coherent_depth_attachment_readEXT", "in", &tileImages},
	{grammar.ExecutionModeNonCoherentStencilAttachmentReadEXT, "non_coherent_stencil_attachment_readEXT", "in", &tileImages},
}

func itoa[T ~uint32 | ~uint64 | ~int](n T) string { return strconv.FormatUint(uint64(n), 10) }

// layout spells a list of layout qualifiers, with a space after it.
func layout(qualifiers []string) string {
	if len(qualifiers) == 0 {
		return ""
	}
	return "layout(" + strings.Join(qualifiers, ", ") + ") "
}

// declareModes states the execution modes and the memory model.
func (w *writer) declareModes() {
	m := w.m
	qualifiers := map[string][]string{"in": w.workgroupSize()}
	for _, id := range m.Sections[ir.ExecutionModes] {
		kind, operand := grammar.ExecutionMode(m.Arg(id, 1)), m.Arg(id, 2)
		at := slices.IndexFunc(modes[:], func(row mode) bool { return row.mode == kind })
		if at < 0 {
			w.otherMode(id, kind)
			continue
		}
		row := modes[at]
		switch model := w.entry.Model; {
		case kind == grammar.ExecutionModeInvocations && operand == 1,
			kind == grammar.ExecutionModeOutputVertices && model == grammar.ExecutionModelTessellationEvaluation:
			continue
		case model == grammar.ExecutionModelTessellationControl && kind == grammar.ExecutionModeOutputVertices:
			row.name = "vertices = "
		case model == grammar.ExecutionModelTessellationControl:
			w.refuse(id, "the mode "+kind.String()+" in a tessellation control shader")
		case row.need != nil:
			w.need(row.need, id)
		}
		if strings.HasSuffix(row.name, "= ") {
			row.name += itoa(operand)
		}
		qualifiers[row.direction] = append(qualifiers[row.direction], row.name)
	}
	for _, direction := range [...]string{"in", "out"} {
		if list := qualifiers[direction]; len(list) > 0 {
			w.preamble = append(w.preamble, layout(list)+direction+";")
		}
	}
	if w.usesVulkanMemoryModel() && w.vulkan {
		w.need(&memoryScopes, 0)
		w.direct("#pragma use_vulkan_memory_model")
	}
	if w.m.Declares(grammar.CapabilityRayTraversalPrimitiveCullingKHR) && w.vulkan {
		w.enable("GL_EXT_ray_flags_primitive_culling")
		w.preamble = append(w.preamble, "layout(primitive_culling);")
	}
}

func (w *writer) usesVulkanMemoryModel() bool {
	return grammar.MemoryModel(w.m.Arg(w.m.Sections[ir.MemoryModel][0], 1)) == grammar.MemoryModelVulkan
}

func (w *writer) otherMode(id ir.ID, kind grammar.ExecutionMode) {
	switch kind {
	case grammar.ExecutionModeLocalSize, grammar.ExecutionModeLocalSizeId, grammar.ExecutionModeOriginUpperLeft,
		grammar.ExecutionModeOriginLowerLeft, grammar.ExecutionModeDepthReplacing, grammar.ExecutionModeStencilRefReplacingEXT,
		grammar.ExecutionModeXfb: // the text implies these
	case grammar.ExecutionModeDepthGreater, grammar.ExecutionModeDepthLess, grammar.ExecutionModeDepthUnchanged:
		if w.has(&conservativeDepth) { // only a hint
			w.preamble = append(w.preamble, "layout(depth_"+strings.ToLower(kind.String()[len("Depth"):])+") out float gl_FragDepth;")
		}
	case grammar.ExecutionModePixelCenterInteger:
		w.need(&pixelCenters, id)
		w.preamble = append(w.preamble, "layout(pixel_center_integer) in vec4 gl_FragCoord;")
	case grammar.ExecutionModeMaximallyReconvergesKHR:
		w.needVulkan("maximal reconvergence", "GL_EXT_maximal_reconvergence", id)
	case grammar.ExecutionModeSubgroupUniformControlFlowKHR:
		w.needVulkan("uniform control flow in subgroups", "GL_EXT_subgroup_uniform_control_flow", id)
	default:
		w.intrinsicMode(id, kind)
	}
}

// entryAttributes returns what follows the entry point's parameters.
func (w *writer) entryAttributes() (text string) {
	for _, id := range w.m.Sections[ir.ExecutionModes] {
		switch grammar.ExecutionMode(w.m.Arg(id, 1)) {
		case grammar.ExecutionModeMaximallyReconvergesKHR:
			text += " [[maximally_reconverges]]"
		case grammar.ExecutionModeSubgroupUniformControlFlowKHR:
			text += " [[subgroup_uniform_control_flow]]"
		}
	}
	return text
}

// workgroupSize returns the qualifiers that state it. A specialization constant that they declare goes by gl_WorkGroupSize.
func (w *writer) workgroupSize() (qualifiers []string) {
	size, found := w.info.WorkgroupSize(w.entry)
	if !found {
		return nil
	}
	for i, extent := range size {
		axis := "xyz"[i : i+1]
		w.hostMap.Entry.WorkgroupSize = append(w.hostMap.Entry.WorkgroupSize, uint32(extent.Value))
		if i == 0 || extent.Value != 1 {
			qualifiers = append(qualifiers, "local_size_"+axis+" = "+itoa(extent.Value))
		}
		if extent.SpecID.Set {
			qualifiers = append(qualifiers, "local_size_"+axis+"_id = "+itoa(extent.SpecID.Value))
			text := "gl_WorkGroupSize." + axis
			if w.m.IsSigned(w.m.Type(extent.Constant)) {
				text = "int(" + text + ")"
			}
			w.builtInConstant(extent.Constant, text)
		}
	}
	if id := w.info.WorkgroupSizeConstant(); id != 0 && !w.m.IsSigned(w.m.Type(id)) {
		w.builtInConstant(id, "gl_WorkGroupSize")
	}
	return qualifiers
}

func (w *writer) builtInConstant(id ir.ID, text string) {
	w.p.Bind(id, text)
	w.declarations[id] = new(string)
}
