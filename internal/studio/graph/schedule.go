package graph

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A graph has no order but that of its wires, while a function computes each value before its uses.
// So a new wire may need some nodes to be moved.

// place is a position in a function.
type place struct {
	f            *ir.Function
	block, index int
}

func (p place) insts() []ir.ID { return p.f.Blocks[p.block].Insts }

// placeOf returns the top of its function for a function or a parameter, and no function for what is in none.
func placeOf(m *ir.Module, id ir.ID) place {
	for _, f := range m.Functions {
		if f.ID == id || slices.Contains(f.Params, id) {
			return place{f: f, index: -1}
		}
		for b, block := range f.Blocks {
			if i := slices.Index(block.Insts, id); i >= 0 {
				return place{f, b, i}
			}
		}
	}
	return place{}
}

// placeAfter skips the phis and variables, which must stand first.
func placeAfter(m *ir.Module, id ir.ID) place {
	p := placeOf(m, id)
	for p.index++; p.index < len(p.insts()) && (m.Op(p.insts()[p.index]) == grammar.OpPhi || m.Op(p.insts()[p.index]) == grammar.OpVariable); {
		p.index++
	}
	p.index = min(p.index, flow.BodyEnd(m, &p.f.Blocks[p.block]))
	return p
}

// isMovable reports whether an instruction gives the same value wherever it stands.
func isMovable(m *ir.Module, id ir.ID) bool {
	switch op := m.Op(id); op.Info().Class {
	case grammar.ClassArithmetic, grammar.ClassComposite, grammar.ClassConversion, grammar.ClassRelationalAndLogical, grammar.ClassBit:
		return true
	default:
		if op == grammar.OpExtInst { // modf and frexp write through a pointer, and other sets have effects too
			takesPointer := slices.ContainsFunc(inputsOf(m, id), func(in input) bool { return m.Pointee(m.Type(in.value)) != 0 })
			return m.Text(m.Arg(id, 0), 0) == grammar.SetGLSL && !takesPointer
		}
		return op == grammar.OpAccessChain || op == grammar.OpLoad && isUnchanging(m, m.Arg(id, 0))
	}
}

// isUnchanging reports whether what a pointer leads to stays the same while the shader runs.
func isUnchanging(m *ir.Module, pointer ir.ID) bool {
	root, _ := offsets.Path(m, pointer)
	if !analysis.IsGlobalVariable(m, root) {
		return false
	}
	v := analysis.New(m).Variable(root)
	if v.Class == grammar.StorageClassInput {
		return !v.BuiltIn.Set || grammar.BuiltIn(v.BuiltIn.Value) != grammar.BuiltInHelperInvocation
	}
	return v.IsResource && v.Descriptor.IsBuffer() && !v.Descriptor.IsStorage()
}

func orderOf(f *ir.Function) (order []ir.ID) {
	for _, block := range f.Blocks {
		order = append(order, block.Insts...)
	}
	return order
}

// hoist moves a value, and what it needs from after its user, as early as their other operands allow.
func hoist(m *ir.Module, source, user ir.ID) bool {
	f := placeOf(m, user).f
	order, needed, moved, anchor := orderOf(f), map[ir.ID]bool{source: true}, map[ir.ID]bool{}, f.ID
	userAt := slices.Index(order, user)
	for i, id := range slices.Backward(order) {
		if !needed[id] {
			continue
		}
		if i < userAt && id != source {
			anchor = id
			break
		}
		moved[id] = true
		for _, operand := range m.Refs(id) {
			needed[operand] = true
		}
	}
	return !moved[user] && move(m, order, moved, func() place { return placeAfter(m, anchor) })
}

// sink moves a node to just after a value that it now uses, with its own users from before there.
func sink(m *ir.Module, source, user ir.ID) bool {
	order, moved := orderOf(placeOf(m, user).f), map[ir.ID]bool{user: true}
	for _, id := range order[:slices.Index(order, source)+1] {
		for _, operand := range m.Refs(id) {
			if moved[operand] {
				moved[id] = true
			}
		}
	}
	return !moved[source] && move(m, order, moved, func() place { return placeAfter(m, source) })
}

func move(m *ir.Module, order []ir.ID, moved map[ir.ID]bool, destination func() place) bool {
	list := slices.DeleteFunc(order, func(id ir.ID) bool { return !moved[id] })
	if len(list) == 0 || slices.ContainsFunc(list, func(id ir.ID) bool { return !isMovable(m, id) }) {
		return false
	}
	f := destination().f
	for b := range f.Blocks {
		f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, func(id ir.ID) bool { return moved[id] })
	}
	at := destination()
	f.Blocks[at.block].Insts = slices.Concat(at.insts()[:at.index], list, at.insts()[at.index:])
	return true
}
