package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SpellNaNTests turns x != x and x == x into tests for a NaN, because compilers that assume there is none fold them away.
func SpellNaNTests(m *ir.Module) {
	isTest := func(id ir.ID) bool {
		if op := m.Op(id); op != grammar.OpFUnordNotEqual && op != grammar.OpFOrdEqual {
			return false
		}
		a, b := m.Arg(id, 0), m.Arg(id, 1)
		return a == b || m.Op(a) == grammar.OpLoad && m.Op(b) == grammar.OpLoad && m.Arg(a, 0) == m.Arg(b, 0)
	}
	if !anyInst(m, isTest) {
		return
	}
	e := edit(m)
	var previous [2]ir.ID
	e.rewrite(func(id ir.ID) bool {
		// Two loads give one value if they are the last two instructions.
		if x := m.Arg(id, 0); isTest(id) && (x == m.Arg(id, 1) || previous == [2]ir.ID{x, m.Arg(id, 1)}) {
			if m.Op(id) == grammar.OpFOrdEqual {
				m.Define(id, grammar.OpLogicalNot, m.Type(id), e.Test(grammar.OpIsNan, x))
			} else {
				m.Define(id, grammar.OpIsNan, m.Type(id), x)
			}
		}
		previous = [2]ir.ID{previous[1], id}
		return true
	})
}
