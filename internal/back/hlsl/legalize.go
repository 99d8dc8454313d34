package hlsl

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/flow"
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

func legalizeModule(ctx context.Context, m *ir.Module, options *translation.Options) (*stage.Stage, error) {
	if err := checkAddresses(m); err != nil {
		return nil, err
	}
	s, err := stage.New(m, options, registers(m, options), true)
	if err != nil {
		return nil, err
	}
	fxc, widths := options.Target.Version < 60, "int8"
	if fxc {
		widths = "int8,int16,int64"
	}
	polyfill, hasWidths := func(m *ir.Module) error { return legalize.Polyfill(m, lacking[:]...) }, legalize.HasOtherWidths(m)
	return s, legalize.Run(ctx, m,
		legalize.CheckSpecIDs,
		legalize.SeparateArguments,
		// An inout parameter is a copy, which other invocations and the function's own uses of the variable would not see.
		s.Simplify(ctx, legalize.MergeAll, grammar.StorageClassWorkgroup, grammar.StorageClassPrivate),
		polyfill,
		legalize.If(hasWidths, func(m *ir.Module) error { return legalize.LowerWidths(m, widths) }),
		legalize.If(hasWidths, polyfill),
		refuseEndlessLoops,
		s.With(packConstantBuffers),
		s.With(splitStorageAccess),
		legalize.If(fxc, legalize.ExpandResourceIndexing),
		legalize.If(fxc, legalize.Always(legalize.LocalizeIndexedStores)),
		// FXC folds isnan and isinf away unless it is told to keep to IEEE 754.
		legalize.If(fxc, func(m *ir.Module) error { return legalize.Polyfill(m, "insertComponent", "isnan", "isinf") }),
		legalize.If(fxc, legalize.Always(legalize.RemoveFallThrough)),
		legalize.If(fxc, legalize.Always(removeIdleSwitches)),
		legalize.If(fxc, legalize.Always(legalize.ForwardContinues)),
		legalize.If(fxc, legalize.Always(keepLoops)),
		s.Describe,
	)
}

// splitStorageAccess leaves the loads and stores that are one method of a ByteAddressBuffer.
func splitStorageAccess(info *stage.Memory) error {
	m := info.Module
	return legalize.SplitBufferAccess(m, info.Info, func(root ir.ID, _ []ir.ID, t *analysis.Type) bool {
		bytes := m.Width(t.ID) / 8
		return !info.IsStorage(m.Type(root)) || t.Kind == analysis.Vector && t.Stride == bytes && bytes <= 4
	})
}

// removeIdleSwitches makes a loop of each switch that has only one target. FXC drops the body of one that has
// no case, and stops with an internal error at one whose selector it knows.
func removeIdleSwitches(m *ir.Module) {
	legalize.RemoveSwitches(m, func(branch ir.ID) bool {
		targets := m.AppendTargets(nil, branch)
		return slices.Min(targets) == slices.Max(targets)
	})
}

// keepLoops marks each loop that takes derivatives as not to be unrolled. Otherwise FXC tries, and fails if it cannot.
func keepLoops(m *ir.Module) {
	var tree flow.Tree
	takes := map[ir.ID]bool{} // by function; callees stand first
	for _, f := range m.Functions {
		needs := func(block ir.Block) bool {
			return slices.ContainsFunc(block.Insts, func(id ir.ID) bool {
				return legalize.NeedsDerivatives(m.Op(id)) || m.Op(id) == grammar.OpFunctionCall && takes[m.Arg(id, 0)]
			})
		}
		if takes[f.ID] = slices.ContainsFunc(f.Blocks, needs); !takes[f.ID] {
			continue
		}
		tree.Build(m, f)
		kept := make([]bool, len(f.Blocks))
		for b, block := range f.Blocks {
			if !needs(block) {
				continue
			}
			for loop := tree.LoopAt(int32(b)); loop != flow.None && !kept[loop]; loop = tree.Nodes[loop].Loop {
				merge := m.Merge(&f.Blocks[loop])
				m.Define(merge, grammar.OpLoopMerge, 0, m.Arg(merge, 0), m.Arg(merge, 1), ir.Word(grammar.LoopControlDontUnroll))
				kept[loop] = true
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
