package wgsl

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// legalized is what the passes know and the module no longer says.
type legalized struct {
	specConstants []analysis.SpecConstant // the frozen ones too
	workgroupSize [3]analysis.Extent
	slots         *slots.Table
	hidden        []bool
}

// lacking names the polyfills of the instructions that WGSL has no function for.
var lacking = [...]string{
	"inverse", "outerProduct", "mod", "smod", "isnan", "isinf", "integerDot",
	"scalarNormalize", "scalarFaceforward", "scalarReflect", "scalarRefract",
	"uaddCarry", "usubBorrow", "umulExtended", "imulExtended", "integerFunctions2",
}

func legalizeModule(ctx context.Context, m *ir.Module, options *translation.Options) (*legalized, error) {
	l := &legalized{specConstants: analysis.New(m).SpecConstants()}
	return l, legalize.Run(ctx, m,
		legalize.Always(legalize.DropIdlePrecise),
		checkModule,
		legalize.Always(legalize.DropHints),
		legalize.Always(legalize.InlineDiscards),
		legalize.SeparateVariables,
		l.freezeSizes,
		legalize.CheckSpecIDs,
		l.sinkConstants,
		legalize.SimplifySubgroups,
		legalize.Always(legalize.SpellNaNTests),
		func(m *ir.Module) error { return legalize.Polyfill(m, lacking[:]...) },
		func(m *ir.Module) error {
			return legalize.SpecializeCalls(m, func(typ ir.ID) bool { return isSharedPointer(m, typ) })
		},
		func(m *ir.Module) error { return legalize.LowerWidths(m, "int8,int16,int64") },
		legalize.ExpandLogicalCopies,
		legalize.Restride,
		func(m *ir.Module) error { return l.placeResources(m, options) },
		func(m *ir.Module) error { return legalize.SettleHandles(m, func(ir.ID) bool { return false }) },
		legalize.Always(legalize.SimplifyImages),
		legalize.FlattenInterface,
		legalize.Always(legalize.RemoveFallThrough),
		legalize.Always(legalize.MergeFences),
		legalize.Always(func(m *ir.Module) { legalize.Prune(m, false) }),
		legalize.Always(func(m *ir.Module) { l.hidden = hideConstants(m) }),
	)
}

// freezeSizes leaves a workgroup's size open if each axis is a constant or one override.
func (l *legalized) freezeSizes(m *ir.Module) error {
	size, _ := analysis.New(m).WorkgroupSize(legalize.EntryOf(m))
	legalize.FreezeSizes(m, slices.ContainsFunc(size[:], func(axis analysis.Extent) bool { return axis.Specialized && !axis.SpecID.Set }))
	return nil
}

// isSharedPointer reports whether a type points to memory that a WGSL function cannot be given.
func isSharedPointer(m *ir.Module, typ ir.ID) bool {
	class := m.StorageClass(typ)
	return m.Op(typ) == grammar.OpTypePointer && class != grammar.StorageClassFunction && class != grammar.StorageClassUniformConstant
}

// sinkConstants moves into the functions what neither a const nor an override can hold.
func (l *legalized) sinkConstants(m *ir.Module) error {
	l.workgroupSize, _ = analysis.New(m).WorkgroupSize(legalize.EntryOf(m))
	return lower.SinkConstants(m, func(id ir.ID) bool {
		switch m.Op(id) {
		case grammar.OpSpecConstantOp, grammar.OpSpecConstantComposite:
			return true
		case grammar.OpConstantComposite:
			return slices.ContainsFunc(m.Args(id), func(part ir.ID) bool { return isNotFinite(m, part) })
		case grammar.OpVariable:
			return isNotFinite(m, m.Arg(id, 1))
		}
		return false
	})
}

func (l *legalized) placeResources(m *ir.Module, options *translation.Options) (err error) {
	if l.slots, err = slots.Assign(analysis.New(m), options, slotRules); err != nil {
		return err
	}
	split, err := legalize.SplitSamplers(m)
	samplers := map[ir.ID]ir.ID{}
	for _, halves := range split {
		samplers[halves.Image] = halves.Sampler
	}
	for _, b := range l.slots.Bindings {
		isMoved := b.Slot != host.Slot{Group: b.Set.Value, Index: b.Binding.Value} && options.Remapped(b.Set.Value, b.Binding.Value) == nil
		if b.Texture != nil {
			b.ID = samplers[b.ID]
		} else if isMoved && b.Kind != analysis.DescriptorPushConstants {
			return legalize.Refuse(m, b.ID, "two resources at one binding, unless they are buffers of one kind", "")
		}
	}
	return err
}
