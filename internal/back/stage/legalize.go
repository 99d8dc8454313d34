// Package stage prepares a vertex, fragment or compute shader for Direct3D or Metal. It runs the passes
// that both need, and describes the interface that is left.
package stage

import (
	"slices"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Limits say what a target lacks.
type Limits struct {
	Slots slots.Rules
	// FixedWorkgroup says that the text states the workgroup's size.
	FixedWorkgroup bool
	// Widths lists the integer types to lower, as for --lower, and Polyfills the instructions.
	Widths    string
	Polyfills []string
	// Pointers lists the storage classes, besides those of buffers, that a parameter cannot point into.
	Pointers []grammar.StorageClass
	// CopiesArguments says that a pointer parameter is copied in and out.
	CopiesArguments bool
	// Passes run last.
	Passes []func(*ir.Module) error
}

// Legalize runs the passes.
func Legalize(m *ir.Module, options *translation.Options, limits Limits) (*Stage, error) {
	s := &Stage{Module: m, Entry: analysis.EntryPoints(m)[0]}
	s.constants = analysis.New(m).SpecConstants()
	legalize.FreezeSizes(m, limits.FixedWorkgroup ||
		slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return legalize.IsInitializedWorkgroup(m, id) }))
	info := analysis.New(m)
	err := check(info, s.Entry)
	if err != nil {
		return nil, err
	}
	if size, found := info.WorkgroupSize(s.Entry); found {
		s.Size = []uint32{uint32(size[0].Value), uint32(size[1].Value), uint32(size[2].Value)}
	}
	if s.Slots, err = slots.Assign(info, options, limits.Slots); err != nil {
		return nil, err
	}
	polyfill := func(m *ir.Module) error { return legalize.Polyfill(m, limits.Polyfills...) }
	isLacking := func(typ ir.ID) bool {
		return m.Op(typ) == grammar.OpTypePointer && slices.Contains(limits.Pointers, m.StorageClass(typ))
	}
	passes := []func(*ir.Module) error{
		Always(legalize.DropHints),
		Always(legalize.InlineDiscards),
		Always(legalize.InitializeWorkgroup),
		legalize.SinkSpecConstants,
		s.splitSamplers,
		func(m *ir.Module) error { return legalize.SettleHandles(m, isLacking) },
		Always(legalize.SimplifyImages),
		legalize.SimplifySubgroups,
		Always(legalize.RelaxAtomics),
		Always(legalize.MergeFences),
		legalize.FlattenInterface,
		legalize.ExpandLogicalCopies,
		Always(legalize.SpellNaNTests),
		polyfill,
	}
	if limits.CopiesArguments {
		passes = slices.Insert(passes, 0, legalize.SeparateArguments)
	}
	if limits.Widths != "" && slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.IsInt(id) && m.Width(id) != 32 }) {
		passes = append(passes, func(m *ir.Module) error { return legalize.LowerWidths(m, limits.Widths) }, polyfill)
	}
	for _, pass := range append(passes, limits.Passes...) {
		if err := pass(m); err != nil {
			return nil, err
		}
	}
	legalize.Prune(m, false)
	s.describe()
	return s, nil
}

// Always adapts a pass that cannot fail.
func Always(pass func(*ir.Module)) func(*ir.Module) error {
	return func(m *ir.Module) error {
		pass(m)
		return nil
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
