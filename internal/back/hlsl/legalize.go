package hlsl

import (
	"slices"

	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// lacking names the polyfills of what HLSL has no intrinsic for, or only one that differs: its frexp drops the
// sign, and its faceforward gives zero for a ray along the surface.
var lacking = [...]string{
	"inverse", "outerProduct", "mod", "smod", "modf", "asinh", "acosh", "atanh", "quantizeToF16", "bitcast", "integerDot", "classifyDouble",
	"faceforward", "scalarLength", "scalarDistance", "scalarNormalize", "scalarReflect", "scalarRefract",
	"packSnorm2x16", "packSnorm4x8", "packUnorm2x16", "packUnorm4x8", "unpackSnorm2x16", "unpackSnorm4x8", "unpackUnorm2x16", "unpackUnorm4x8",
	"bitfieldInsert", "bitfieldExtract", "uaddCarry", "usubBorrow", "umulExtended", "imulExtended", "exponent", "integerFunctions2",
}

func limits(m *ir.Module, options *translation.Options) stage.Limits {
	l := stage.Limits{
		Slots: registers(m, options), FixedWorkgroup: true, Widths: "int8", Polyfills: lacking[:],
		// An inout parameter is a copy, which other invocations and the function's own uses of the variable would not see.
		Pointers: []grammar.StorageClass{grammar.StorageClassWorkgroup, grammar.StorageClassPrivate},
		Passes:   []func(*ir.Module) error{refuseEndlessLoops, packConstantBuffers, splitStorageAccess},
	}
	if options.Target.Version < 60 {
		l.Widths = "int8,int16,int64"
		l.Passes = append(l.Passes,
			legalize.ExpandResourceIndexing,
			stage.Always(legalize.LocalizeIndexedStores),
			// FXC folds isnan and isinf away unless it is told to keep to IEEE 754.
			func(m *ir.Module) error { return legalize.Polyfill(m, "insertComponent", "isnan", "isinf") },
			stage.Always(legalize.RemoveFallThrough),
			stage.Always(legalize.ForwardContinues),
			stage.Always(mendControlFlow),
		)
	}
	return l
}

// splitStorageAccess leaves the loads and stores that are one method of a ByteAddressBuffer.
func splitStorageAccess(m *ir.Module) error {
	info := stage.NewMemory(m)
	return legalize.SplitBufferAccess(m, info.Info, func(root ir.ID, _ []ir.ID, t *analysis.Type) bool {
		bytes := m.Width(t.ID) / 8
		return !info.IsStorage(m.Type(root)) || t.Kind == analysis.Vector && t.Stride == bytes && bytes <= 4
	})
}

// mendControlFlow steers round two faults of FXC. It drops the body of a switch that has only a default, so that
// gets a case too. It unrolls a loop that takes derivatives, and fails if it cannot, unless it is told not to.
func mendControlFlow(m *ir.Module) {
	takesDerivatives := false
	for id := range m.All() {
		takesDerivatives = takesDerivatives || stage.NeedsDerivatives(m.Op(id))
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			branch, merge := f.Blocks[b].Terminator(), m.Merge(&f.Blocks[b])
			if m.Op(branch) == grammar.OpSwitch && len(m.Args(branch)) == 2 {
				m.Define(branch, grammar.OpSwitch, 0, slices.Concat(m.Args(branch), []ir.Word{0, m.Arg(branch, 1)})...)
			}
			if takesDerivatives && m.Op(merge) == grammar.OpLoopMerge {
				m.Define(merge, grammar.OpLoopMerge, 0, m.Arg(merge, 0), m.Arg(merge, 1), ir.Word(grammar.LoopControlDontUnroll))
			}
		}
	}
}

func checkAddresses(m *ir.Module) error {
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpTypePointer && m.StorageClass(id) == grammar.StorageClassPhysicalStorageBuffer {
			return legalize.Refuse(m, stage.FirstOfType(m, id), "a buffer reference", "msl")
		}
	}
	return nil
}
