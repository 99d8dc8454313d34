package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// That a shader mentions a built-in input is part of its interface, even if the value goes
// nowhere: gl_SampleID, or any input qualified by sample, makes it run once for each sample.
// So an input of these kinds that loses its last use gets one load back.

// noteSignals marks the signalling inputs that the functions in use mention.
func (o *Optimizer) noteSignals() {
	if o.traits.used&signal == 0 {
		return
	}
	m := o.m
	for _, i := range o.calls.order {
		for _, block := range o.calls.functions[i].Blocks {
			for _, id := range block.Insts {
				pointer := ir.ID(0)
				if op := m.Op(id); op == grammar.OpLoad || isChain(op) {
					pointer = m.Arg(id, 0)
				} else if op == grammar.OpExtInst && o.effectOf(id) == convergent {
					pointer = m.Arg(id, 2)
				}
				if o.has(pointer, signal) && m.StorageClass(m.Type(pointer)) == grammar.StorageClassInput {
					o.mark(pointer, mentioned)
				}
			}
		}
	}
}

// keepSignals runs when the sweeper has seen the uses in functions, and no others.
func (o *Optimizer) keepSignals() {
	s, m := &o.sweeper, o.sweeper.m
	if o.traits.used&mentioned == 0 {
		return
	}
	for _, entry := range m.Sections[ir.EntryPoints] {
		block := &m.Functions[o.calls.index.Get(m.Arg(entry, 1))].Blocks[0]
		for _, input := range m.Refs(entry) {
			if o.has(input, mentioned) && !s.used[input] {
				block.Insts = slices.Insert(slices.Clip(block.Insts), flow.BodyEnd(m, block), o.mention(m, input))
			}
		}
	}
}

// mention returns an instruction that uses the input.
func (o *Optimizer) mention(m *ir.Module, input ir.ID) ir.ID {
	switch data := m.Pointee(m.Type(input)); {
	case o.traits.narrowPorts && m.Width(data) == 0: // an aggregate of 16-bit types may not be loaded whole
		return m.NewInst(grammar.OpAccessChain, m.Type(input), input)
	case o.has(input, volatile|unstable):
		return m.NewInst(grammar.OpLoad, data, input, ir.Word(grammar.MemoryAccessVolatile))
	default:
		return m.NewInst(grammar.OpLoad, data, input)
	}
}
