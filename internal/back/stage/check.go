package stage

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// harmlessModes are the execution modes that the back ends spell, or that ask for nothing beyond what both APIs do.
var harmlessModes = [...]grammar.ExecutionMode{
	grammar.ExecutionModeOriginUpperLeft, grammar.ExecutionModeEarlyFragmentTests, grammar.ExecutionModeDepthReplacing,
	grammar.ExecutionModeDepthGreater, grammar.ExecutionModeDepthLess, grammar.ExecutionModeDepthUnchanged,
	grammar.ExecutionModeLocalSize, grammar.ExecutionModeLocalSizeId, grammar.ExecutionModeStencilRefReplacingEXT,
	grammar.ExecutionModePixelInterlockOrderedEXT, grammar.ExecutionModePixelInterlockUnorderedEXT,
	grammar.ExecutionModeSampleInterlockOrderedEXT, grammar.ExecutionModeSampleInterlockUnorderedEXT,
	grammar.ExecutionModeSubgroupUniformControlFlowKHR, grammar.ExecutionModeMaximallyReconvergesKHR,
	grammar.ExecutionModeSignedZeroInfNanPreserve, grammar.ExecutionModeRoundingModeRTE, grammar.ExecutionModeXfb,
	grammar.ExecutionModePostDepthCoverage, grammar.ExecutionModeDerivativeGroupQuadsKHR, grammar.ExecutionModeDerivativeGroupLinearKHR,
}

var workgroupBuiltIns = [...]grammar.BuiltIn{
	grammar.BuiltInNumWorkgroups, grammar.BuiltInWorkgroupId, grammar.BuiltInLocalInvocationId, grammar.BuiltInGlobalInvocationId,
	grammar.BuiltInLocalInvocationIndex, grammar.BuiltInNumSubgroups, grammar.BuiltInSubgroupId,
}

// check refuses what neither target has, before any pass trips over it.
func check(info *analysis.Info, entry analysis.EntryPoint) error {
	m := info.Module
	if model := entry.Model; model != grammar.ExecutionModelVertex && model != grammar.ExecutionModelFragment && model != grammar.ExecutionModelGLCompute {
		return legalize.Refuse(m, 0, "a "+model.String()+" shader", "glsl")
	}
	for _, id := range m.Sections[ir.ExecutionModes] {
		if mode := grammar.ExecutionMode(m.Arg(id, 1)); !slices.Contains(harmlessModes[:], mode) {
			return legalize.Refuse(m, id, "the execution mode "+mode.String(), "glsl")
		}
	}
	blocks := 0
	for _, id := range m.Sections[ir.Globals] {
		if feature := unusualType(m, id); feature != "" {
			return legalize.Refuse(m, FirstOfType(m, id), feature, "glsl")
		}
		if m.Op(id) == grammar.OpTypeStruct && laysOutOpaque(info, id) {
			return legalize.Refuse(m, FirstOfType(m, id), "an image or another opaque object in a buffer", "")
		}
		if !analysis.IsGlobalVariable(m, id) {
			continue
		}
		switch v := info.Variable(id); {
		case m.Op(id) != grammar.OpVariable:
			return legalize.Refuse(m, id, "an untyped variable", "")
		case v.Class == grammar.StorageClassWorkgroup && info.Index.Has(v.Type.ID, grammar.DecorationBlock):
			if blocks++; blocks > 1 {
				return legalize.Refuse(m, id, "blocks of shared memory that overlap", "glsl")
			}
		case v.BuiltIn.Set && entry.Model != grammar.ExecutionModelGLCompute && slices.Contains(workgroupBuiltIns[:], grammar.BuiltIn(v.BuiltIn.Value)):
			return legalize.Refuse(m, id, "the built-in "+grammar.BuiltIn(v.BuiltIn.Value).String()+" in a stage that has no workgroups", "")
		case v.IsResource && v.Descriptor != analysis.DescriptorTensor:
		case v.Class != grammar.StorageClassInput && v.Class != grammar.StorageClassOutput &&
			v.Class != grammar.StorageClassPrivate && v.Class != grammar.StorageClassWorkgroup:
			return legalize.Refuse(m, id, "this "+v.Class.String()+" variable", "glsl")
		}
	}
	return nil
}

// laysOutOpaque reports whether a struct gives an offset to a member that has no size.
func laysOutOpaque(info *analysis.Info, typ ir.ID) bool {
	m := info.Module
	for d := range info.Index.Decorations(typ) {
		member := m.WithoutArrays(m.Arg(typ, d.Member))
		if op := m.Op(member); d.Kind == grammar.DecorationOffset && m.Width(member) == 0 && op != grammar.OpTypeBool && op != grammar.OpTypeStruct &&
			(op != grammar.OpTypePointer || m.StorageClass(member) != grammar.StorageClassPhysicalStorageBuffer) {
			return true
		}
	}
	return false
}

// unusualType describes a type that neither language has. It returns "" for any other instruction.
func unusualType(m *ir.Module, id ir.ID) string {
	switch op := m.Op(id); {
	case op == grammar.OpTypeVectorIdEXT || m.Components(id) > 4:
		return "a vector of more than four components, or of a specialized length"
	case op == grammar.OpTypeFloat && len(m.Args(id)) > 1:
		return "floats of an encoding other than IEEE 754's"
	case ir.IsType(op) && op > grammar.OpTypeFunction && op != grammar.OpTypeAccelerationStructureKHR && op != grammar.OpTypeRayQueryKHR:
		return "the type " + op.String()
	}
	return ""
}
