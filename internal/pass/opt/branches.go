package opt

import (
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// decideBranch simplifies the block's terminator, and enters the blocks that it can go to.
func (s *simplifier) decideBranch(b int32) {
	m, branch := s.m, s.f.Blocks[b].Terminator()
	m.ResolveOperands(branch)
	if args := m.Args(branch); m.Op(branch) == grammar.OpBranchConditional && m.Op(args[0]) == grammar.OpLogicalNot && len(args) == 3 {
		args[0], args[1], args[2] = m.Arg(args[0], 0), args[2], args[1]
		s.changed = true
	}
	if label := s.takenLabel(branch); label != 0 && s.takeOnly(b, label) {
		s.blocks[b].only, s.blocks[s.flow.Index(label)].entered = label, true
		return
	}
	for _, succ := range s.flow.Succs(b) {
		s.blocks[succ].entered = true
	}
}

// takenLabel returns where a conditional branch or a switch is sure to go, or zero.
func (s *simplifier) takenLabel(branch ir.ID) ir.ID {
	m, args := s.m, s.m.Args(branch)
	value, constant := m.ConstBits(m.Arg(branch, 0))
	switch op := m.Op(branch); {
	case op == grammar.OpBranchConditional && (constant || args[1] == args[2]):
		return args[2-value]
	case op == grammar.OpSwitch && (constant || len(args) == 2):
		width := m.Width(m.Type(args[0]))
		for cases, words := args[2:], (width+31)/32; len(cases) > 0; cases = cases[words+1:] {
			if literal := uint64(cases[0]) | uint64(cases[words-1])<<32; (literal^value)<<(64-width) == 0 {
				return cases[words]
			}
		}
		return args[1]
	}
	return 0
}

// takeOnly removes the block's other edges, and reports whether structure allowed that.
func (s *simplifier) takeOnly(b int32, label ir.ID) bool {
	m, n, block := s.m, &s.flow.Nodes[b], &s.f.Blocks[b]
	target := s.flow.Index(label)
	if loop := s.flow.LoopAt(b); loop != flow.None && s.flow.Nodes[loop].Latch == b && target != loop {
		return false // a loop must keep its back edge; unrolling removes the two together
	}
	early := (n.Kind == flow.Selection || n.Kind == flow.Switch) && s.flow.Nodes[n.Merge].Early && target != n.Merge
	switch branch := block.Terminator(); {
	case !early:
		s.jump(block, label)
	case n.Kind == flow.Selection:
		return false
	case len(m.Args(branch)) > 2: // the construct stays for its breaks
		m.Define(branch, grammar.OpSwitch, 0, m.Arg(branch, 0), label)
		s.reshaped = true
	default:
		return true
	}
	s.changed = true
	return true
}
