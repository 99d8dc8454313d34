// Package stage prepares a vertex, fragment or compute shader for Direct3D or Metal. It runs the passes
// that both need, and describes the interface that is left.
package stage

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// New freezes what must be known when the text is compiled, and gives the resources their slots. fixedWorkgroup
// says that the text states the workgroup's size. Run passes next, with Simplify among them, and Describe last.
func New(m *ir.Module, options *translation.Options, rules slots.Rules, fixedWorkgroup bool) (*Stage, error) {
	info := analysis.New(m)
	s := &Stage{Module: m, Info: &Memory{info, map[ir.ID]qualifiers{}}, Entry: legalize.EntryOf(m)}
	if s.constants = info.SpecConstants(); slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return ir.IsSpecConstant(m.Op(id)) }) {
		legalize.FreezeSizes(m, fixedWorkgroup ||
			slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return legalize.IsInitializedWorkgroup(m, id) }))
		info.Refresh()
	}
	err := check(info, s.Entry)
	if err != nil {
		return nil, err
	}
	if size, found := info.WorkgroupSize(s.Entry); found {
		s.Size = []uint32{uint32(size[0].Value), uint32(size[1].Value), uint32(size[2].Value)}
	}
	s.Slots, err = slots.Assign(info, options, rules)
	return s, err
}

// Simplify returns the pass that removes what both APIs lack. No parameter is left that points into
// a buffer, or into memory of the given classes.
func (s *Stage) Simplify(ctx context.Context, merging legalize.Merging, classes ...grammar.StorageClass) legalize.Pass {
	return func(m *ir.Module) error {
		isLacking := func(typ ir.ID) bool {
			return m.Op(typ) == grammar.OpTypePointer && slices.Contains(classes, m.StorageClass(typ))
		}
		return legalize.Run(ctx, m,
			legalize.Always(legalize.DropHints),
			legalize.Always(legalize.InlineDiscards),
			legalize.Always(legalize.InitializeWorkgroup),
			legalize.SinkSpecConstants,
			s.splitSamplers,
			func(m *ir.Module) error { return legalize.SettleHandles(m, isLacking) },
			legalize.Always(legalize.SimplifyImages),
			legalize.SimplifySubgroups,
			legalize.Always(legalize.RelaxAtomics),
			legalize.Always(legalize.MergeFences),
			func(m *ir.Module) error {
				return legalize.FlattenVariables(m, merging, func(ir.ID) bool { return true })
			},
			legalize.ExpandLogicalCopies,
			legalize.Always(legalize.SpellNaNTests),
		)
	}
}

func (s *Stage) splitSamplers(m *ir.Module) error {
	split, err := legalize.SplitSamplers(m)
	samplers := make(map[ir.ID]ir.ID, len(split))
	for _, halves := range split {
		samplers[halves.Image] = halves.Sampler
	}
	for _, b := range s.Slots.Bindings {
		if b.Texture != nil {
			b.Views = []ir.ID{samplers[b.ID]}
		}
	}
	return err
}
