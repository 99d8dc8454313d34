package device

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// instructionNeeds finds the features that depend on more than a capability, or go with none.
func instructionNeeds(m *ir.Module) (needs []Need) {
	info, seen := analysis.New(m), map[string]bool{}
	add := func(feature, what string, cause ir.ID) {
		if feature != "" && !seen[feature] {
			seen[feature], needs = true, append(needs, Need{[]string{feature}, what, cause})
		}
	}
	var calls analysis.CallGraph
	calls.Build(m)
	for _, entry := range analysis.EntryPoints(m) {
		stage := stageRow(entry.Model)
		add(stage.feature, "this stage", entry.Inst)
		for _, id := range calls.Reach(entry.Function) {
			if !analysis.IsGlobalVariable(m, id) {
				continue
			}
			if v := info.Variable(id); v.Writable() {
				add(stage.forStores, "a resource that is not read-only in this stage", id)
			} else if v.Index.Value > 0 {
				add("dualSrcBlend", "a second source for blending", id)
			}
		}
	}
	for id := range m.All() {
		if feature := FeatureFor(info, id); feature != "" {
			add(feature, "this operation", id)
		}
	}
	return needs
}

type stage struct {
	model              grammar.ExecutionModel
	feature, forStores string
}

const vertexStores = "vertexPipelineStoresAndAtomics"

var stages = [...]stage{
	{grammar.ExecutionModelVertex, "", vertexStores},
	{grammar.ExecutionModelTessellationControl, "", vertexStores},
	{grammar.ExecutionModelTessellationEvaluation, "", vertexStores},
	{grammar.ExecutionModelGeometry, "", vertexStores},
	{grammar.ExecutionModelFragment, "", "fragmentStoresAndAtomics"},
	{grammar.ExecutionModelTaskEXT, "taskShader", ""},
	{grammar.ExecutionModelMeshEXT, "meshShader", ""},
}

func stageRow(model grammar.ExecutionModel) stage {
	if at := slices.IndexFunc(stages[:], func(s stage) bool { return s.model == model }); at >= 0 {
		return stages[at]
	}
	return stage{}
}

// floatControls gives the properties of the execution modes that take a width, without that width.
var floatControls = [...]struct {
	mode     grammar.ExecutionMode
	property string
}{
	{grammar.ExecutionModeDenormPreserve, "shaderDenormPreserveFloat"},
	{grammar.ExecutionModeDenormFlushToZero, "shaderDenormFlushToZeroFloat"},
	{grammar.ExecutionModeSignedZeroInfNanPreserve, "shaderSignedZeroInfNanPreserveFloat"},
	{grammar.ExecutionModeRoundingModeRTE, "shaderRoundingModeRTEFloat"},
	{grammar.ExecutionModeRoundingModeRTZ, "shaderRoundingModeRTZFloat"},
}

// FeatureFor returns the feature or property that an instruction needs because of its operands, or "".
func FeatureFor(info *analysis.Info, id ir.ID) string {
	m := info.Module
	switch op := m.Op(id); {
	case op.Info().Class == grammar.ClassAtomic:
		return atomicFeature(m, id)
	case op.Info().Class == grammar.ClassNonUniform:
		for _, operand := range m.Refs(id) {
			if typ := m.Type(operand); m.IsInt(typ) && m.Width(typ) != 32 || m.IsFloat(typ) && m.Width(typ) == 16 {
				return "shaderSubgroupExtendedTypes"
			}
		}
	case op == grammar.OpReadClockKHR:
		if scope, _ := info.Scalar(m.Arg(id, 0)); grammar.Scope(scope) == grammar.ScopeDevice {
			return "shaderDeviceClock"
		}
		return "shaderSubgroupClock"
	case op == grammar.OpFmaKHR:
		return fmt.Sprint("shaderFmaFloat", m.Width(m.Type(id)))
	case op == grammar.OpVariable && m.StorageClass(m.Type(id)) == grammar.StorageClassWorkgroup && len(m.Args(id)) > 1:
		return "shaderZeroInitializeWorkgroupMemory"
	case op == grammar.OpExecutionModeId && grammar.ExecutionMode(m.Arg(id, 1)) == grammar.ExecutionModeLocalSizeId:
		return "maintenance4"
	case op == grammar.OpExecutionMode:
		for _, row := range &floatControls {
			if row.mode == grammar.ExecutionMode(m.Arg(id, 1)) {
				return fmt.Sprint(row.property, m.Arg(id, 2))
			}
		}
	}
	return ""
}

// atomicFeature spells the feature for an atomic's memory, type and operation. Vulkan has one for each.
func atomicFeature(m *ir.Module, id ir.ID) string {
	pointer, memory := m.Type(m.Arg(id, 0)), "Buffer"
	switch m.StorageClass(pointer) {
	case grammar.StorageClassWorkgroup, grammar.StorageClassTaskPayloadWorkgroupEXT:
		memory = "Shared"
	case grammar.StorageClassImage:
		memory = "Image"
	}
	typ, operation := m.Pointee(pointer), "Atomics" // load, store and exchange
	switch m.Op(id) {
	case grammar.OpAtomicFAddEXT:
		operation = "AtomicAdd"
	case grammar.OpAtomicFMinEXT, grammar.OpAtomicFMaxEXT:
		operation = "AtomicMinMax"
	}
	switch {
	case m.Op(typ) == grammar.OpTypeFloat:
		return fmt.Sprint("shader", memory, "Float", m.Width(typ), operation)
	case m.Op(typ) == grammar.OpTypeInt && m.Width(typ) == 64:
		return "shader" + memory + "Int64Atomics"
	}
	return ""
}
