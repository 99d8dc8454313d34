package stage

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// counters finds the steps of loop counters that cannot overflow, so that they can be written as i++ and not in
// unsigned arithmetic. A step of one is safe after a strict test against anything, and a small one after a test against
// a small constant. The counter is a phi, or a variable that only the step changes while the loop runs.
type counters struct {
	m       *ir.Module
	f       *ir.Function
	bounded []ir.ID     // sorted
	blocks  []*ir.Block // sorted by label
	writes  []write     // sorted by variable, and then in the function's order
	// bounds, unless it is nil, gets what each loop that counts steadily counts to, by its merge instruction.
	bounds map[ir.ID]ir.ID
}

// write is an instruction that may write a local integer.
type write struct {
	variable, inst ir.ID
	block          *ir.Block
}

func (c *counters) isBounded(step ir.ID) bool {
	_, found := slices.BinarySearch(c.bounded, step)
	return found
}

func (c *counters) findSteps(m *ir.Module, f *ir.Function) {
	c.m, c.f, c.bounded, c.blocks, c.writes = m, f, c.bounded[:0], c.blocks[:0], c.writes[:0]
	for b := range f.Blocks {
		test := flow.ExitTest(m, f, b)
		if test == nil {
			continue
		}
		if len(c.blocks) == 0 {
			c.survey()
		}
		comparison := m.Arg(test.Terminator(), 0)
		step := c.stepOf(m.Arg(comparison, 0), &f.Blocks[b], test)
		if step == 0 {
			continue
		}
		if staysInRange(m, comparison, step) {
			c.bounded = append(c.bounded, step)
		}
		if c.bounds != nil && reachesBound(m, comparison, step) {
			c.bounds[m.Merge(&f.Blocks[b])] = m.Arg(comparison, 1)
		}
	}
	slices.Sort(c.bounded)
}

func (c *counters) survey() {
	m := c.m
	for b := range c.f.Blocks {
		block := &c.f.Blocks[b]
		c.blocks = append(c.blocks, block)
		for _, id := range block.Insts {
			if !mayWrite(m, id) {
				continue
			}
			for _, operand := range m.Refs(id) {
				if m.Op(operand) == grammar.OpVariable && m.StorageClass(m.Type(operand)) == grammar.StorageClassFunction &&
					m.Op(m.Pointee(m.Type(operand))) == grammar.OpTypeInt {
					c.writes = append(c.writes, write{operand, id, block})
				}
			}
		}
	}
	slices.SortFunc(c.blocks, func(a, b *ir.Block) int { return cmp.Compare(a.Label, b.Label) })
	slices.SortStableFunc(c.writes, func(a, b write) int { return cmp.Compare(a.variable, b.variable) })
}

// mayWrite rules out the usual instructions that can neither write a scalar variable nor pass its address on.
func mayWrite(m *ir.Module, id ir.ID) bool {
	switch op := m.Op(id); op {
	case grammar.OpLoad, grammar.OpVariable, grammar.OpCompositeExtract, grammar.OpCompositeConstruct, grammar.OpVectorShuffle,
		grammar.OpBranch, grammar.OpBranchConditional, grammar.OpSelectionMerge, grammar.OpLoopMerge:
		return false
	case grammar.OpAccessChain:
		return len(m.Args(id)) == 1
	default:
		return op.Info().Class != grammar.ClassArithmetic
	}
}

// writesTo returns the first few writes to a variable.
func (c *counters) writesTo(variable ir.ID) []write {
	first, _ := slices.BinarySearchFunc(c.writes, variable, func(w write, id ir.ID) int { return cmp.Compare(w.variable, id) })
	end := first
	for end < min(len(c.writes), first+3) && c.writes[end].variable == variable {
		end++
	}
	return c.writes[first:end]
}

// stepOf returns the instruction in the continue block that computes the next value from the one tested, or zero.
func (c *counters) stepOf(tested ir.ID, header, test *ir.Block) (step ir.ID) {
	m := c.m
	at, _ := slices.BinarySearchFunc(c.blocks, m.Arg(m.Merge(header), 1), func(b *ir.Block, id ir.ID) int { return cmp.Compare(b.Label, id) })
	next := c.blocks[at]
	entersLoop := func(block *ir.Block) bool {
		return m.Op(block.Terminator()) == grammar.OpBranch && m.Arg(block.Terminator(), 0) == header.Label
	}
	inNext := func(id ir.ID) bool { return slices.Contains(next.Insts, id) }
	if !entersLoop(next) || next == test || !slices.Contains(header.Insts, tested) && !slices.Contains(test.Insts, tested) {
		return 0
	}
	switch m.Op(tested) {
	case grammar.OpPhi:
		for _, value := range m.Refs(tested) {
			if m.Arg(value, 0) == tested && inNext(value) {
				step = value
			}
		}
	case grammar.OpLoad:
		writes := c.writesTo(m.Arg(tested, 0))
		if len(writes) != 2 || m.Op(writes[0].inst) != grammar.OpStore || m.Op(writes[1].inst) != grammar.OpStore ||
			!entersLoop(writes[0].block) || writes[0].block == next || writes[1].block != next {
			return 0
		}
		step = m.Arg(writes[1].inst, 1)
		if op := m.Op(step); op != grammar.OpIAdd && op != grammar.OpISub || !inNext(step) {
			return 0
		}
		if old := m.Arg(step, 0); old != tested && (m.Op(old) != grammar.OpLoad || m.Arg(old, 0) != m.Arg(tested, 0) || !inNext(old)) {
			return 0
		}
	}
	return step
}

func reachesBound(m *ir.Module, comparison, step ir.ID) bool {
	by, _ := m.ConstBits(m.Arg(step, 1))
	return by != 0 && staysInRange(m, comparison, step) || by == 1 && m.Op(comparison) == grammar.OpULessThan && m.Op(step) == grammar.OpIAdd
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
