package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sinkSpecConstants moves each operation on specialization constants that involves the widths into
// the functions that use it, since only there can it become several instructions.
func sinkSpecConstants(m *ir.Module, w widths) error {
	sunk := make([]bool, m.Len())
	usesSunk := func(id ir.ID) bool {
		for _, operand := range m.Refs(id) {
			if sunk[operand] {
				return true
			}
		}
		return false
	}
	for _, id := range m.Sections[ir.Globals] {
		op := m.Op(id)
		sunk[id] = op == grammar.OpSpecConstantOp && w.touches(m, id) || usesSunk(id)
		if sunk[id] && op != grammar.OpSpecConstantOp && op != grammar.OpSpecConstantComposite {
			return unsupported(m, id, "a declaration that depends on a specialization constant of other than 32 bits, unless it is frozen")
		}
	}
	if !slices.Contains(sunk, true) {
		return nil
	}
	for _, f := range m.Functions {
		sinkInto(m, f, sunk)
	}
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return sunk[id] })
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool { return sunk[m.Target(id)] })
	}
	return nil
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
	start := 0
	for b, block := range f.Blocks {
		for i, id := range block.Insts {
			redirect(id)
			if b > 0 || m.Op(id) != grammar.OpVariable {
				continue
			}
			start = i + 1
			if initial := m.Arg(id, 1); int(initial) >= len(sunk) {
				m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
				top = append(top, m.NewInst(grammar.OpStore, 0, id, initial))
			}
		}
	}
	if top != nil {
		first := f.Blocks[0].Insts
		f.Blocks[0].Insts = slices.Concat(first[:start], top, first[start:])
	}
}
