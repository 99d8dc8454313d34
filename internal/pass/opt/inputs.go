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

// noteMentionedInputs flags the inputs of those kinds that the functions in use mention.
func noteMentionedInputs(e *editor) {
	if e.traits.used&builtInOrSample == 0 {
		return
	}
	m := e.m
	for _, fn := range e.calls.order {
		for _, block := range fn.Blocks {
			for _, id := range block.Insts {
				pointer := ir.ID(0)
				if op := m.Op(id); op == grammar.OpLoad || ir.IsChain(op) {
					pointer = m.Arg(id, 0)
				} else if op == grammar.OpExtInst && e.effectOf(id) == convergent {
					pointer = m.Arg(id, 2)
				}
				if e.has(pointer, builtInOrSample) && m.StorageClass(m.Type(pointer)) == grammar.StorageClassInput {
					e.set(pointer, mentioned)
				}
			}
		}
	}
}

// keepMentionedInputs runs when the sweeper has seen the uses in functions, and no others.
func (s *sweeper) keepMentionedInputs() {
	m := s.out
	if s.traits.used&mentioned == 0 {
		return
	}
	for _, entry := range m.Sections[ir.EntryPoints] {
		block := &s.function(m.Arg(entry, 1)).Blocks[0]
		for _, input := range m.Refs(entry) {
			if s.has(input, mentioned) && !s.used.Get(input) {
				block.Insts = slices.Insert(slices.Clip(block.Insts), flow.BodyEnd(m, block), s.mention(input))
			}
		}
	}
}

// mention returns an instruction that uses the input.
func (s *sweeper) mention(input ir.ID) ir.ID {
	m := s.out
	switch data := m.Pointee(m.Type(input)); {
	case s.traits.inputs16 && m.Width(data) == 0: // an aggregate of 16-bit types may not be loaded whole
		return m.NewInst(grammar.OpAccessChain, m.Type(input), input)
	case s.has(input, volatile|unstable):
		return m.NewInst(grammar.OpLoad, data, input, ir.Word(grammar.MemoryAccessVolatile))
	default:
		return m.NewInst(grammar.OpLoad, data, input)
	}
}
