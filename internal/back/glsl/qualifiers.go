package glsl

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// decorations are those of one variable or member.
type decorations []ir.Decoration

func (list decorations) has(kind grammar.Decoration) bool {
	return slices.ContainsFunc(list, func(d ir.Decoration) bool { return d.Kind == kind })
}

func (list decorations) value(kind grammar.Decoration) uint32 {
	for _, d := range list {
		if d.Kind == kind && len(d.Params) > 0 {
			return uint32(d.Params[0])
		}
	}
	return 0
}

func (w *writer) memberDecorations(typ ir.ID) []decorations {
	members := make([]decorations, len(w.m.Args(typ)))
	for d := range w.index.Decorations(typ) {
		if d.Member != ir.NoMember {
			members[d.Member] = append(members[d.Member], d)
		}
	}
	return members
}

// ownDecorations returns a variable's decorations, with those of its members that GLSL states for a whole block.
func (w *writer) ownDecorations(id ir.ID, members []decorations) decorations {
	own := decorations(slices.Collect(w.index.Decorations(id)))
	for _, member := range members {
		for _, d := range member {
			if isOfWholeBlock(d.Kind) && !own.has(d.Kind) {
				own = append(own, d)
			}
		}
	}
	return own
}

func (list decorations) ofMemberAlone() decorations {
	return slices.DeleteFunc(slices.Clone(list), func(d ir.Decoration) bool { return isOfWholeBlock(d.Kind) })
}

func isOfWholeBlock(kind grammar.Decoration) bool {
	switch kind {
	case grammar.DecorationXfbBuffer, grammar.DecorationXfbStride, grammar.DecorationStream, grammar.DecorationPatch,
		grammar.DecorationPerPrimitiveEXT, grammar.DecorationPerVertexKHR:
		return true
	}
	return false
}

// withFlat makes an integer output flat, as the input that it feeds must be. OpenGL wants the two alike.
func (w *writer) withFlat(v *analysis.Variable, t *analysis.Type, list decorations) decorations {
	if w.vulkan || w.facesHost(v.Class) || list.has(grammar.DecorationFlat) || list.has(grammar.DecorationPatch) || !holdsIntegers(t) {
		return list
	}
	return append(list, ir.Decoration{Kind: grammar.DecorationFlat})
}

func holdsIntegers(t *analysis.Type) bool {
	t = t.Innermost()
	return t.Kind != analysis.Struct && t.Component().IsInt() || slices.ContainsFunc(t.Members, func(m analysis.Member) bool { return holdsIntegers(m.Type) })
}

// stageWords are the decorations of inputs and outputs that are keywords, in the order that old versions demand.
var stageWords = [...]struct {
	kind grammar.Decoration
	word string
	need *feature
}{
	{grammar.DecorationInvariant, "invariant ", nil},
	{grammar.DecorationFlat, "flat ", &flatVaryings},
	{grammar.DecorationNoPerspective, "noperspective ", &linearVaryings},
	{grammar.DecorationCentroid, "centroid ", &centroidVaryings},
	{grammar.DecorationSample, "sample ", &sampleVaryings},
	{grammar.DecorationPatch, "patch ", nil},
	{grammar.DecorationPerPrimitiveEXT, "perprimitiveEXT ", &meshPrimitives},
	{grammar.DecorationPerVertexKHR, "pervertexEXT ", &barycentrics},
}

var meshPrimitives = feature{name: "inputs for each primitive", vulkan: "GL_EXT_mesh_shader"}

// stageQualifiers spells the decorations of an input, an output or a member of one. Locations are left out unless asked for.
func (w *writer) stageQualifiers(v *analysis.Variable, list decorations, located bool) string {
	var qualifiers []string
	at, isOutput := w.usage.firstOf(w.m, v.ID), v.Class == grammar.StorageClassOutput
	add := func(kind grammar.Decoration, name string, need *feature) {
		if list.has(kind) {
			if need != nil {
				w.need(need, at)
			}
			qualifiers = append(qualifiers, name+" = "+itoa(list.value(kind)))
		}
	}
	if located && w.hasLocations(v) {
		add(grammar.DecorationLocation, "location", nil)
	}
	if list.value(grammar.DecorationComponent) != 0 && !w.namesComponent(v) {
		add(grammar.DecorationComponent, "component", &enhancedLayouts)
	}
	if list.value(grammar.DecorationIndex) != 0 {
		add(grammar.DecorationIndex, "index", &dualSources)
	}
	if isOutput && w.captures() {
		add(grammar.DecorationXfbBuffer, "xfb_buffer", &enhancedLayouts)
		add(grammar.DecorationXfbStride, "xfb_stride", &enhancedLayouts)
		add(grammar.DecorationOffset, "xfb_offset", &enhancedLayouts)
	}
	if list.value(grammar.DecorationStream) != 0 {
		add(grammar.DecorationStream, "stream", &vertexStreams)
	}
	text := layout(qualifiers)
	for _, row := range &stageWords {
		switch {
		case !list.has(row.kind), row.kind == grammar.DecorationInvariant && !isOutput && !w.legacy:
		case row.kind != grammar.DecorationInvariant && w.facesHost(v.Class):
		default:
			if text += row.word; row.need != nil {
				w.need(row.need, at)
			}
		}
	}
	return text
}

func (w *writer) captures() bool {
	_, found := w.entry.Mode(w.m, grammar.ExecutionModeXfb)
	return found
}
