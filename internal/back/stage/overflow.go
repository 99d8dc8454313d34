package stage

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// boundedSteps finds the steps of loop counters that cannot overflow, so that they can be written as i++ and not in
// unsigned arithmetic. A step of one is safe after a strict test against anything, and a small one after a test against
// a small constant. The counter is a phi, or a variable that only the step changes while the loop runs.
func boundedSteps(m *ir.Module, f *ir.Function) (bounded map[ir.ID]bool) {
	var counters *counters
	for b := 0; b+1 < len(f.Blocks); b++ {
		merge, test := m.Merge(&f.Blocks[b]), &f.Blocks[b]
		if m.Op(merge) != grammar.OpLoopMerge {
			continue
		}
		if branch := test.Terminator(); m.Op(branch) == grammar.OpBranch && m.Arg(branch, 0) == f.Blocks[b+1].Label {
			test = &f.Blocks[b+1]
		}
		branch := test.Terminator()
		if m.Op(branch) != grammar.OpBranchConditional || m.Arg(branch, 2) != m.Arg(merge, 0) {
			continue
		}
		if counters == nil {
			counters, bounded = findCounters(m, f), map[ir.ID]bool{}
		}
		comparison := m.Arg(branch, 0)
		if step := counters.stepOf(m.Arg(comparison, 0), f.Blocks[b].Label, test.Label, m.Arg(merge, 1)); step != 0 {
			bounded[step] = staysInRange(m, comparison, step)
		}
	}
	return bounded
}

// counters says where a function's instructions are, and which of them may write each local variable.
type counters struct {
	m      *ir.Module
	block  map[ir.ID]ir.ID
	jumpTo map[ir.ID]ir.ID // by label: where its block goes, if to one place
	writes map[ir.ID][]ir.ID
}

func findCounters(m *ir.Module, f *ir.Function) *counters {
	c := &counters{m, map[ir.ID]ir.ID{}, map[ir.ID]ir.ID{}, map[ir.ID][]ir.ID{}}
	for _, block := range f.Blocks {
		if last := block.Terminator(); m.Op(last) == grammar.OpBranch {
			c.jumpTo[block.Label] = m.Arg(last, 0)
		}
		for _, id := range block.Insts {
			if m.IsInt(m.Type(id)) || m.Op(id) == grammar.OpStore {
				c.block[id] = block.Label
			}
			for _, operand := range m.Refs(id) {
				if m.Op(operand) == grammar.OpVariable && m.Op(id) != grammar.OpLoad && m.StorageClass(m.Type(operand)) == grammar.StorageClassFunction {
					c.writes[operand] = append(c.writes[operand], id)
				}
			}
		}
	}
	return c
}

// stepOf returns the instruction in the continue block that computes the next value from the one tested, or zero.
func (c *counters) stepOf(tested, header, test, next ir.ID) (step ir.ID) {
	m := c.m
	if c.jumpTo[next] != header || c.block[tested] != header && c.block[tested] != test || next == test {
		return 0
	}
	switch m.Op(tested) {
	case grammar.OpPhi:
		for _, value := range m.Refs(tested) {
			if c.block[value] == next && m.Arg(value, 0) == tested {
				step = value
			}
		}
	case grammar.OpLoad:
		writes := c.writes[m.Arg(tested, 0)]
		if len(writes) != 2 || c.jumpTo[c.block[writes[0]]] != header || c.block[writes[0]] == next || c.block[writes[1]] != next {
			return 0
		}
		step = m.Arg(writes[1], 1)
		if op := m.Op(step); c.block[step] != next || op != grammar.OpIAdd && op != grammar.OpISub {
			return 0
		}
		if old := m.Arg(step, 0); old != tested && (m.Op(old) != grammar.OpLoad || m.Arg(old, 0) != m.Arg(tested, 0) || c.block[old] != next) {
			return 0
		}
	}
	return step
}

func staysInRange(m *ir.Module, comparison, step ir.ID) bool {
	const small = 1 << 29
	op := m.Op(comparison)
	rises := op == grammar.OpSLessThan || op == grammar.OpSLessThanEqual
	falls := op == grammar.OpSGreaterThan || op == grammar.OpSGreaterThanEqual
	towardsBound := rises && m.Op(step) == grammar.OpIAdd || falls && m.Op(step) == grammar.OpISub
	if m.Width(m.Type(step)) != 32 || !towardsBound {
		return false
	}
	by, knownStep := m.ConstBits(m.Arg(step, 1))
	bound, knownBound := m.ConstBits(m.Arg(comparison, 1))
	return knownStep && (by == 1 && (op == grammar.OpSLessThan || op == grammar.OpSGreaterThan) ||
		by < small && knownBound && int32(bound) > -small && int32(bound) < small)
}
