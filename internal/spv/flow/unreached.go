package flow

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// EmptyUnreached empties the merge blocks and continue targets that no branch reaches, which must
// stay for their headers' sake. If it reports that there was one, the tree must be built again.
func (t *Tree) EmptyUnreached(m *ir.Module, f *ir.Function) (emptied bool) {
	for b := range int32(len(f.Blocks)) {
		n, block := &t.Nodes[b], &f.Blocks[b]
		if n.Reached || n.Owner == None || !t.Nodes[n.Owner].Reached {
			continue
		}
		last, next := block.Terminator(), t.requiredSuccessor(b)
		switch {
		case next == None && (len(block.Insts) > 1 || m.Op(last) != grammar.OpUnreachable):
			m.Define(last, grammar.OpUnreachable, 0)
		case next != None && (len(block.Insts) > 1 || m.Op(last) != grammar.OpBranch || t.Succs(b)[0] != next):
			m.Define(last, grammar.OpBranch, 0, f.Blocks[next].Label)
			passUndefined(m, block.Label, &f.Blocks[next])
		default:
			continue
		}
		block.Insts, emptied = block.Insts[len(block.Insts)-1:], true
	}
	return emptied
}

// requiredSuccessor returns where an unreached block must still branch to, or None. A loop must keep
// its back edge, and every path through a continue construct must lead there.
func (t *Tree) requiredSuccessor(b int32) int32 {
	n := &t.Nodes[b]
	if !n.InContinue {
		return None
	}
	switch parent := &t.Nodes[n.Parent]; {
	case parent.Kind != Loop:
		return parent.Merge
	case n.Continuing:
		return n.Parent
	default:
		return parent.Continue
	}
}

// passUndefined gives a block's phis an undefined value for the edge from a label.
func passUndefined(m *ir.Module, from ir.ID, to *ir.Block) {
	for _, phi := range Phis(m, to) {
		args := []ir.Word{m.Undef(m.Type(phi)), from}
		for old := range slices.Chunk(m.Args(phi), 2) {
			if old[1] != from {
				args = append(args, old...)
			}
		}
		m.Define(phi, grammar.OpPhi, m.Type(phi), args...)
	}
}
