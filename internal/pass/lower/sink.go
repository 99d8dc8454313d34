package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SinkConstants computes the chosen constants, and those made from them, in each function that uses
// them, where any instruction can stand. They must be composites or operations on specialization constants.
func SinkConstants(m *ir.Module, chosen func(id ir.ID) bool) error {
	sunk := make([]bool, m.Len())
	var initialized []ir.ID
	for _, id := range m.Sections[ir.Globals] {
		sunk[id] = chosen(id)
		for _, operand := range m.Refs(id) {
			sunk[id] = sunk[id] || sunk[operand]
		}
		debugOp, _ := m.DebugOp(id)
		switch op := m.Op(id); {
		case !sunk[id], op == grammar.OpSpecConstantOp, op == grammar.OpSpecConstantComposite, op == grammar.OpConstantComposite:
		case debugOp == grammar.ShaderDebugGlobalVariable: // it goes with the constant that it describes
		case op == grammar.OpVariable && len(m.Sections[ir.EntryPoints]) > 0: // a library has nowhere to store the value
			sunk[id], initialized = false, append(initialized, id)
		default:
			return unsupported(m, id, "a declaration that depends on a computed specialization constant, unless that is frozen")
		}
	}
	if !slices.Contains(sunk, true) {
		return nil
	}
	StoreInitializers(m, initialized)
	for _, f := range m.Functions {
		sinkInto(m, f, sunk)
	}
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return sunk[id] })
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool { return sunk[m.Target(id)] })
	}
	m.Reintern()
	return nil
}

// StoreInitializers has the entry points store what the global variables were initialized to, if anything.
func StoreInitializers(m *ir.Module, variables []ir.ID) {
	variables = slices.DeleteFunc(slices.Clone(variables), func(id ir.ID) bool { return m.Arg(id, 1) == 0 })
	entries := analysis.EntryPoints(m)
	for _, f := range m.Functions {
		if !slices.ContainsFunc(entries, func(e analysis.EntryPoint) bool { return e.Function == f.ID }) {
			continue
		}
		var stores []ir.ID
		for _, id := range variables {
			stores = append(stores, m.NewInst(grammar.OpStore, 0, id, m.Arg(id, 1)))
		}
		insertAtTop(m, f, stores)
	}
	for _, id := range variables {
		m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
	}
}

// insertAtTop puts instructions after a function's variables.
func insertAtTop(m *ir.Module, f *ir.Function, insts []ir.ID) {
	first := f.Blocks[0].Insts
	at := len(first)
	for at > 0 && m.Op(first[at-1]) != grammar.OpVariable {
		at--
	}
	f.Blocks[0].Insts = slices.Concat(first[:at], insts, first[at:])
}

// sinkInto computes at the top of a function the constants that it uses.
func sinkInto(m *ir.Module, f *ir.Function, sunk []bool) {
	var top []ir.ID
	local := map[ir.ID]ir.ID{}
	var redirect func(id ir.ID)
	redirect = func(id ir.ID) {
		for i, global := range m.Refs(id) {
			if int(global) < len(sunk) && sunk[global] {
				if local[global] == 0 {
					op, args := grammar.OpCompositeConstruct, m.Args(global)
					if m.Op(global) == grammar.OpSpecConstantOp {
						op, args = grammar.Op(args[0]), args[1:]
					}
					twin := m.NewInst(op, m.Type(global), args...)
					redirect(twin)
					local[global], top = twin, append(top, twin)
				}
				m.Args(id)[i] = local[global]
			}
		}
	}
	for _, block := range f.Blocks {
		for _, id := range block.Insts {
			redirect(id)
			if initial := m.Arg(id, 1); m.Op(id) == grammar.OpVariable && int(initial) >= len(sunk) {
				m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
				top = append(top, m.NewInst(grammar.OpStore, 0, id, initial))
			}
		}
	}
	if top != nil {
		insertAtTop(m, f, top)
	}
}
