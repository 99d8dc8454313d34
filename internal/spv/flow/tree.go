// Package flow analyses and repairs structured control flow.
//
// Front ends and passes that need to leave several constructs at once use Rewriter.Legalize.
package flow

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// None stands for no block.
const None = ir.NoNode

// Kind says which construct a block is the header of.
type Kind uint8

// The kinds of block.
const (
	Plain Kind = iota
	Selection
	Switch
	Loop
)

// Node describes a block. It names others by their index in Function.Blocks, or None.
type Node struct {
	Idom int32
	// The innermost construct, loop, and loop or switch around the block, by their
	// headers. A header's own construct does not count.
	Parent, Loop, Breakable int32
	Owner                   int32 // the header whose merge block or continue target this is
	Merge, Continue         int32 // of a header
	Latch                   int32 // of a loop header: the block that branches back to it
	Depth                   int32 // how many constructs are around the block
	end                     int32 // the first block after it that it does not dominate

	Kind       Kind
	Reached    bool // by branches; a merge block or continue target may not be
	InContinue bool // inside a continue construct
	// Early is set for a merge block or continue target that is jumped to from inside a nested
	// construct, or conditionally, so that its construct is more than a sequence of blocks.
	Early bool
}

// Tree is the nesting of a function's constructs. Its CFG holds the real branches, while
// dominance is structural: a header counts as branching to its merge block and continue target.
type Tree struct {
	ir.CFG
	Nodes []Node
	Depth int32 // the deepest nesting
	// Irregular is set if the function has unstructured flow, or a loop or switch inside
	// a continue construct. Only the CFG and dominance can then be relied on.
	Irregular bool

	structural ir.Graph
	dominators ir.Dominators
	order      []int32
	rank       []int32
	blocks     []ir.Block
}

// Build describes f, after putting it in a normal form: blocks that nothing leads to or names
// are dropped, with the operands that phis have for edges which are gone, and the rest are
// sorted so that the blocks that one dominates follow it without a gap. A construct is then
// the blocks from its header up to its merge block, and only back edges lead backwards.
func (t *Tree) Build(m *ir.Module, f *ir.Function) {
	t.CFG.Build(m, f)
	t.findOrder(m, f)
	t.Nodes, t.Depth, t.Irregular = t.Nodes[:0], 0, false
	for _, old := range t.order {
		n := Node{Idom: None, Parent: None, Loop: None, Breakable: None, Owner: None, Merge: None, Continue: None, Latch: None}
		if old != 0 {
			n.Idom = t.rank[t.dominators.Idom(old)]
		}
		t.Nodes = append(t.Nodes, n)
	}
	if len(t.order) < len(f.Blocks) || !slices.IsSorted(t.order) {
		t.blocks = append(t.blocks[:0], f.Blocks...)
		f.Blocks = f.Blocks[:0]
		for _, old := range t.order {
			f.Blocks = append(f.Blocks, t.blocks[old])
		}
		t.CFG.Build(m, f)
	}
	for b := range int32(len(f.Blocks)) {
		t.nest(b)
		t.readHeader(m, &f.Blocks[b], b)
		t.trimPhis(m, &f.Blocks[b], b)
	}
	for b := int32(len(f.Blocks)) - 1; b >= 0; b-- {
		t.readEdges(b)
		n := &t.Nodes[b]
		if n.end = max(n.end, b+1); b > 0 {
			t.Nodes[n.Idom].end = max(t.Nodes[n.Idom].end, n.end)
		}
	}
}

func (t *Tree) findOrder(m *ir.Module, f *ir.Function) {
	if len(f.Blocks) == 1 {
		t.order = append(t.order[:0], 0)
		return
	}
	// The last edge searched comes first in reverse postorder.
	g := &t.structural
	g.Begin(len(f.Blocks))
	for b := range f.Blocks {
		for i, label := range m.Refs(m.Merge(&f.Blocks[b])) {
			if i < 2 {
				g.Edge(t.Index(label))
			}
		}
		for _, to := range slices.Backward(t.Succs(int32(b))) {
			g.Edge(to)
		}
		g.NextNode()
	}
	g.Finish()
	t.dominators.Build(g, 0)
	t.order, t.rank = t.dominators.AppendTreeOrder(t.order[:0]), ir.Zeroed(t.rank, len(f.Blocks))
	for rank, old := range t.order {
		t.rank[old] = int32(rank)
	}
}

// nest places a block among the constructs of the blocks before it.
func (t *Tree) nest(b int32) {
	n := &t.Nodes[b]
	if b == 0 {
		n.Reached = true
		return
	}
	for _, pred := range t.Preds(b) {
		n.Reached = n.Reached || t.Nodes[pred].Reached
	}
	above := &t.Nodes[n.Idom]
	n.Parent, n.Loop, n.Breakable, n.Depth = above.Parent, above.Loop, above.Breakable, above.Depth
	n.InContinue = above.InContinue || above.Continue == b
	if above.Kind != Plain && above.Merge != b {
		n.Parent, n.Loop, n.Breakable = n.Idom, t.LoopAt(n.Idom), t.BreakableAt(n.Idom)
		n.Depth++
		t.Depth = max(t.Depth, n.Depth)
	}
}

func (t *Tree) readHeader(m *ir.Module, block *ir.Block, b int32) {
	merge, n := m.Merge(block), &t.Nodes[b]
	switch {
	case merge == 0:
		return
	case m.Op(merge) == grammar.OpLoopMerge:
		n.Kind, n.Continue = Loop, t.Index(m.Arg(merge, 1))
		if n.Continue != b {
			t.own(b, n.Continue)
		}
	case m.Op(block.Terminator()) == grammar.OpSwitch:
		n.Kind = Switch
	default:
		n.Kind = Selection
	}
	n.Merge = t.Index(m.Arg(merge, 0))
	t.own(b, n.Merge)
	t.Irregular = t.Irregular || n.InContinue && n.Kind != Selection
}

func (t *Tree) own(header, b int32) {
	n := &t.Nodes[b]
	t.Irregular = t.Irregular || n.Owner != None || n.Idom != header
	n.Owner = header
}

func (t *Tree) readEdges(b int32) {
	n, succs := &t.Nodes[b], t.Succs(b)
	onward := 0 // edges that neither leave a construct nor repeat a loop
	for _, to := range succs {
		switch target := &t.Nodes[to]; {
		case to <= b:
			t.Irregular = t.Irregular || target.Kind != Loop || target.Latch != None || target.Continue == to && to != b
			target.Latch = b
		case target.Owner == None:
			onward++
		case target.Owner != b || n.Kind == Loop:
			target.Early = target.Early || len(succs) > 1 || t.ConstructAt(b) != target.Owner
		}
	}
	t.Irregular = t.Irregular || onward > 1 && n.Kind != Selection && n.Kind != Switch || n.Kind == Loop && n.Latch == None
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

// Dominates reports whether every path to b passes through a.
func (t *Tree) Dominates(a, b int32) bool { return a <= b && b < t.Nodes[a].end }

// ConstructAt returns the innermost construct that the block's branch is in.
func (t *Tree) ConstructAt(b int32) int32 {
	if t.Nodes[b].Kind != Plain {
		return b
	}
	return t.Nodes[b].Parent
}

// LoopAt returns the innermost loop that the block's branch is in.
func (t *Tree) LoopAt(b int32) int32 {
	if t.Nodes[b].Kind == Loop {
		return b
	}
	return t.Nodes[b].Loop
}

// BreakableAt returns the innermost loop or switch that the block's branch is in.
func (t *Tree) BreakableAt(b int32) int32 {
	if t.Nodes[b].Kind >= Switch {
		return b
	}
	return t.Nodes[b].Breakable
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
