package wgsl

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// checkModule refuses what changes a module's meaning without being an instruction or a type that the printer would meet.
func checkModule(m *ir.Module) error {
	switch entry := legalize.EntryOf(m); entry.Model {
	case grammar.ExecutionModelVertex, grammar.ExecutionModelFragment, grammar.ExecutionModelGLCompute:
	default:
		return legalize.Refuse(m, 0, "a "+entry.Model.String()+" shader", "glsl")
	}
	for _, id := range m.Sections[ir.ExecutionModes] {
		if mode := grammar.ExecutionMode(m.Arg(id, 1)); !slices.Contains(modes[:], mode) {
			return legalize.Refuse(m, id, "the execution mode "+mode.String(), "")
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		kind := grammar.Decoration(m.Arg(id, 1))
		if m.Op(id) == grammar.OpMemberDecorate {
			kind = grammar.Decoration(m.Arg(id, 2))
		}
		for _, row := range &lackingDecorations {
			if row.kind == kind && (m.Op(id) == grammar.OpDecorate || m.Op(id) == grammar.OpMemberDecorate) {
				return legalize.Refuse(m, m.Target(id), row.feature, row.needs)
			}
		}
	}
	return checkVariables(m)
}

var modes = [...]grammar.ExecutionMode{
	grammar.ExecutionModeOriginUpperLeft, grammar.ExecutionModeLocalSize, grammar.ExecutionModeLocalSizeId,
	grammar.ExecutionModeDepthReplacing, grammar.ExecutionModeDepthGreater, grammar.ExecutionModeDepthLess, grammar.ExecutionModeDepthUnchanged,
	grammar.ExecutionModeEarlyFragmentTests, // where it makes no difference
}

var lackingDecorations = [...]struct {
	kind           grammar.Decoration
	feature, needs string
}{
	{grammar.DecorationNoContraction, "precise arithmetic", "glsl400 or hlsl50"},
	{grammar.DecorationVolatile, "volatile memory", "glsl430"},
	{grammar.DecorationFPRoundingMode, "a rounding mode", ""},
	{grammar.DecorationPerVertexKHR, "an input with a value for each vertex", "glsl"},
	{grammar.DecorationExplicitInterpAMD, "an input with a value for each vertex", "glsl"},
}

func checkVariables(m *ir.Module) error {
	info := analysis.New(m)
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpTypePointer && m.StorageClass(id) == grammar.StorageClassPhysicalStorageBuffer {
			return legalize.Refuse(m, id, "a buffer reference", "glsl")
		}
		if !analysis.IsGlobalVariable(m, id) {
			continue
		}
		switch v := info.Variable(id); {
		case v.Arrayed:
			return legalize.Refuse(m, id, "an array of resources", "glsl330, hlsl50 or msl")
		case v.IsResource && v.Descriptor == analysis.DescriptorInputAttachment:
			return legalize.Refuse(m, id, "an input attachment", "glsl")
		case v.IsResource && m.Op(id) == grammar.OpVariable, v.Class == grammar.StorageClassInput, v.Class == grammar.StorageClassOutput,
			v.Class == grammar.StorageClassPrivate:
		case v.Class != grammar.StorageClassWorkgroup:
			return legalize.Refuse(m, id, "a variable of the storage class "+v.Class.String(), "")
		case info.Index.Has(v.Type.ID, grammar.DecorationBlock):
			return legalize.Refuse(m, id, "a block of shared memory", "")
		}
	}
	return nil
}
