// Package graph shows a function as a graph of values in nested frames, and edits it.
// Nodes are named by their ir.ID, which no edit changes.
package graph

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

// Prepare turns a module's variables into values, each under the name of the variable that held it.
func Prepare(m *ir.Module) *ir.Module {
	index, named := ir.NewIndex(m), map[ir.ID]bool{}
	for _, id := range slices.Collect(m.All()) {
		if m.Op(id) != grammar.OpStore {
			continue
		}
		name, value := index.Name(m.Arg(id, 0)), m.Arg(id, 1)
		if name != "" && index.Name(value) == "" && !named[value] && !isGlobal(m, value) && m.Op(value) != grammar.OpLoad {
			m.Name(value, name)
			named[value] = true
		}
	}
	opt.Apply(m, opt.Split|opt.Promote|opt.DeadCode)
	for _, f := range m.Functions {
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, func(id ir.ID) bool { // a merge of one value says nothing
				isTrivial := m.Op(id) == grammar.OpPhi && len(m.Args(id)) == 2 && index.Name(id) == "" && !named[id]
				if isTrivial {
					m.Replace(id, m.Arg(id, 0))
				}
				return isTrivial
			})
		}
	}
	m.ApplyReplacements()
	return m
}

// isGlobal reports whether a value stands outside the functions.
func isGlobal(m *ir.Module, id ir.ID) bool {
	op := m.Op(id)
	return ir.IsConstant(op) || ir.IsSpecConstant(op) || op == grammar.OpUndef || op == grammar.OpFunction ||
		op == grammar.OpVariable && m.StorageClass(m.Type(id)) != grammar.StorageClassFunction
}

// Editor is a builder on a copy of a module, whose values can be found by the original's ids.
type Editor struct {
	*spirv.Builder
	m      *ir.Module
	values map[ir.ID]spirv.Value
}

// Open starts on a module that has no decoration groups.
func Open(m *ir.Module) *Editor {
	e := &Editor{Builder: spirv.Edit((*spirv.Module)(m.Handle())), m: m, values: map[ir.ID]spirv.Value{}}
	all := e.Instructions()
	for id := range m.All() {
		e.values[id], all = all[0], all[1:]
	}
	return e
}

// Value returns the builder's value for an instruction of the original.
func (e *Editor) Value(id ir.ID) spirv.Value { return e.values[id] }

// MoveAfter puts the cursor at the first place after an instruction, a parameter or a function's start where code can stand.
func (e *Editor) MoveAfter(id ir.ID) {
	at := placeAfter(e.m, id)
	e.Before(e.values[at.insts()[at.index]])
}

// Close returns the edited module, whose instructions are where they were in the source.
func (e *Editor) Close() (*ir.Module, error) {
	finished, err := e.Finish()
	if err != nil {
		return nil, err
	}
	m := (*ir.Handle)(finished).Module()
	for id := range m.All() {
		if int(id) < e.m.Len() {
			m.SetPos(id, e.m.Pos(id))
		} else {
			m.SetPos(id, 0)
		}
	}
	m.Locator = e.m.Locator
	return m, nil
}
