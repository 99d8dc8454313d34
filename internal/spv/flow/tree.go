package flow

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Tree is the Nesting of a function whose blocks have been sorted, so that a block's index is its rank.
type Tree struct {
	Nesting
	rank   []int32
	blocks []ir.Block
}

// Build describes f, after putting it in a normal form: its blocks are those of Nesting.Order,
// in that order, and its phis have no operands for edges that are gone.
func (t *Tree) Build(m *ir.Module, f *ir.Function) {
	t.CFG.Build(m, f)
	t.findOrder(m, f)
	t.resetNodes(len(t.Order))
	t.rank = ir.Zeroed(t.rank, len(f.Blocks))
	for rank, old := range t.Order {
		if t.rank[old] = int32(rank); old != 0 {
			t.Nodes[rank].Idom = t.rank[t.dominators.Idom(old)]
		}
	}
	if len(t.Order) < len(f.Blocks) || !slices.IsSorted(t.Order) {
		t.blocks = append(t.blocks[:0], f.Blocks...)
		f.Blocks = f.Blocks[:0]
		for rank, old := range t.Order {
			f.Blocks, t.Order[rank] = append(f.Blocks, t.blocks[old]), int32(rank)
		}
		t.CFG.Build(m, f)
	}
	t.describe(m, f)
	for b := range f.Blocks {
		t.trimPhis(m, &f.Blocks[b], int32(b))
	}
}

// trimPhis applies replacements to the block's phis, and drops the operands of lost edges.
func (t *Tree) trimPhis(m *ir.Module, block *ir.Block, b int32) {
	preds := t.Preds(b)
	for _, phi := range Phis(m, block) {
		m.ResolveOperands(phi)
		args := m.Args(phi)
		if len(args) == 2*len(preds) {
			continue
		}
		kept := args[:0]
		for ; len(args) > 0; args = args[2:] {
			if _, found := slices.BinarySearch(preds, t.Index(args[1])); found {
				kept = append(kept, args[0], args[1])
			}
		}
		m.Define(phi, grammar.OpPhi, m.Type(phi), kept...)
	}
}

// Phis returns the phis at the top of a block that has no line marks.
func Phis(m *ir.Module, block *ir.Block) []ir.ID {
	n := 0
	for m.Op(block.Insts[n]) == grammar.OpPhi {
		n++
	}
	return block.Insts[:n]
}

// BodyEnd returns the index of the block's merge instruction or, without one, its terminator.
func BodyEnd(m *ir.Module, block *ir.Block) int {
	if m.Merge(block) != 0 {
		return len(block.Insts) - 2
	}
	return len(block.Insts) - 1
}

// ExitTest returns the block that tests a loop's condition, if block b is the header of a loop like C's while:
// b itself or the next, which branches to the merge block when the condition is false. Otherwise it returns nil.
func ExitTest(m *ir.Module, f *ir.Function, b int) *ir.Block {
	test := &f.Blocks[b]
	merge := m.Merge(test)
	if m.Op(merge) != grammar.OpLoopMerge || b+1 == len(f.Blocks) {
		return nil
	}
	if branch := test.Terminator(); m.Op(branch) == grammar.OpBranch && m.Arg(branch, 0) == f.Blocks[b+1].Label {
		test = &f.Blocks[b+1]
	}
	if branch := test.Terminator(); m.Op(branch) != grammar.OpBranchConditional || m.Arg(branch, 2) != m.Arg(merge, 0) {
		return nil
	}
	return test
}
