package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// unifyReturns leaves the function no return inside a construct, and reports whether it could.
func unifyReturns(e *editor) bool {
	m, f, nested := e.m, e.f, false
	for b := range f.Blocks {
		nested = nested || e.flow.Nodes[b].Parent != flow.None && isReturn(m.Op(f.Blocks[b].Terminator()))
	}
	typ := m.Type(f.ID)
	void := m.Op(typ) == grammar.OpTypeVoid
	if !nested || e.flow.Depth > maxDepth || !void && !e.isData(typ) {
		return !nested
	}

	exit, result := ir.Block{Label: m.NewLabel()}, ir.ID(0)
	locals := takeVariables(&e.module, nil, &f.Blocks[0])
	if void {
		exit.Insts = e.concat([]ir.ID{m.NewInstAt(f.ID, grammar.OpReturn, 0)})
	} else {
		result = e.newVariable(f.ID, typ)
		value := m.NewInstAt(f.ID, grammar.OpLoad, typ, result)
		locals, exit.Insts = append(locals, result), e.concat([]ir.ID{value, m.NewInstAt(f.ID, grammar.OpReturnValue, 0, value)})
	}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		if last := block.Terminator(); isReturn(m.Op(last)) {
			if !void {
				store := m.NewInstAt(last, grammar.OpStore, 0, result, m.Arg(last, 0))
				block.Insts = e.concat(block.Insts[:len(block.Insts)-1], []ir.ID{store, last})
			}
			m.Define(last, grammar.OpBranch, 0, exit.Label)
		}
	}
	entry := e.wrap(f.ID, m.NewLabel(), f.Blocks[0].Label, exit.Label)
	entry.Insts = e.concat(locals, entry.Insts)
	f.Blocks = append(slices.Insert(f.Blocks, 0, entry), exit)
	e.flow.Legalize(m, f)
	return e.enter(f)
}

// takeVariables moves a first block's variables to a list. Their initializers become stores.
func takeVariables(mod *module, list []ir.ID, block *ir.Block) []ir.ID {
	m, rest := mod.m, block.Insts[:0]
	for _, id := range block.Insts {
		if m.Op(id) != grammar.OpVariable {
			rest = append(rest, id)
			continue
		}
		if initial := m.Arg(id, 1); initial != 0 {
			rest = append(rest, m.NewInstAt(id, grammar.OpStore, 0, id, initial))
			m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
		}
		list = append(list, id)
	}
	block.Insts = rest
	return list
}
