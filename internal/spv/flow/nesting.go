// Package flow analyses and repairs structured control flow.
//
// Nesting finds the constructs around each block. Regions turns that into a tree of statements,
// for printing. Neither changes the function. Passes use Tree, which sorts the blocks first, and
// front ends that need to leave several constructs at once use Rewriter.Legalize.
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
	Rank int32 // its index in Nesting.Order, or None if it has none; the other fields are then unset
	Idom int32
	// The innermost construct, loop, and loop or switch around the block, by their
	// headers. A header's own construct does not count.
	Parent, Loop, Breakable int32
	Case                    int32 // if Parent is a switch: the first block of the case that this one is in
	Owner                   int32 // the header whose merge block or continue target this is
	Merge, Continue         int32 // of a header
	Latch                   int32 // of a loop header: the block that branches back to it
	Depth                   int32 // how many constructs are around the block
	end                     int32 // the rank of the first block after it that it does not dominate

	Kind       Kind
	Reached    bool // by branches; a merge block or continue target may not be
	InContinue bool // inside the continue construct of any loop
	Continuing bool // inside the continue construct of Loop
	// Early is set for a merge block or continue target that is jumped to from inside a nested
	// construct, or conditionally, so that its construct is more than a sequence of blocks.
	Early bool
}

// Nesting says how a function's constructs nest. Its CFG holds the real branches, while
// dominance is structural: a header counts as branching to its merge block and continue target.
// The zero value is ready for use, and keeps its memory from one function to the next.
type Nesting struct {
	ir.CFG
	Nodes []Node
	// Order lists the blocks that branches or merge instructions lead to. The blocks that one
	// dominates follow it without a gap. So a construct is the blocks from its header up to its
	// merge block, and only back edges lead backwards.
	Order []int32
	Depth int32 // the deepest nesting
	// Irregular is set if the function has a loop or a two-way branch that lacks its merge
	// instruction, as a kernel may. Passes can then rely only on the CFG and dominance.
	Irregular bool

	structural ir.Graph
	dominators ir.Dominators
}

// Analyze describes f, in linear time, and does not change it. The function need not be
// structured, but its branches and merge instructions must name its own blocks.
func (t *Nesting) Analyze(m *ir.Module, f *ir.Function) {
	t.Build(m, f)
	t.AnalyzeBuilt(m, f)
}

// AnalyzeBuilt is Analyze for a caller that has called Build already.
func (t *Nesting) AnalyzeBuilt(m *ir.Module, f *ir.Function) {
	t.findOrder(m, f)
	t.resetNodes(len(f.Blocks))
	for _, b := range t.Order[1:] {
		t.Nodes[b].Idom = t.dominators.Idom(b)
	}
	t.describe(m, f)
}

func (t *Nesting) findOrder(m *ir.Module, f *ir.Function) {
	if len(f.Blocks) == 1 {
		t.Order = append(t.Order[:0], 0)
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
	t.Order = t.dominators.AppendTreeOrder(t.Order[:0])
}

func (t *Nesting) resetNodes(count int) {
	t.Nodes, t.Depth, t.Irregular = slices.Grow(t.Nodes[:0], count)[:count], 0, false
	for b := range t.Nodes {
		t.Nodes[b] = Node{Rank: None, Idom: None, Parent: None, Loop: None, Breakable: None, Case: None, Owner: None, Merge: None, Continue: None, Latch: None}
	}
}

// describe fills in the nodes, given Order and each block's Idom.
func (t *Nesting) describe(m *ir.Module, f *ir.Function) {
	for rank, b := range t.Order {
		t.Nodes[b].Rank = int32(rank)
		t.nest(b)
		t.readHeader(m, &f.Blocks[b], b)
	}
	for _, b := range slices.Backward(t.Order) {
		t.readEdges(b)
		n := &t.Nodes[b]
		if n.end = max(n.end, n.Rank+1); b > 0 {
			t.Nodes[n.Idom].end = max(t.Nodes[n.Idom].end, n.end)
		}
	}
}

// nest places a block among the constructs of the blocks before it.
func (t *Nesting) nest(b int32) {
	n := &t.Nodes[b]
	if b == 0 {
		n.Reached = true
		return
	}
	follows := false // its immediate dominator branches to it
	for _, pred := range t.Preds(b) {
		n.Reached, follows = n.Reached || t.Nodes[pred].Reached, follows || pred == n.Idom
	}
	above := &t.Nodes[n.Idom]
	n.Parent, n.Loop, n.Breakable, n.Case, n.Depth = above.Parent, above.Loop, above.Breakable, above.Case, above.Depth
	n.InContinue, n.Continuing = above.InContinue || above.Continue == b, above.Continuing
	if above.Kind == Plain || above.Merge == b {
		return
	}
	n.Parent, n.Loop, n.Breakable, n.Case = n.Idom, t.LoopAt(n.Idom), t.BreakableAt(n.Idom), None
	n.Depth++
	t.Depth = max(t.Depth, n.Depth)
	if above.Kind == Loop {
		n.Continuing = above.Continue == b
	} else if above.Kind == Switch && follows {
		n.Case = b
	}
}

func (t *Nesting) readHeader(m *ir.Module, block *ir.Block, b int32) {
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
}

func (t *Nesting) own(header, b int32) {
	n := &t.Nodes[b]
	t.Irregular = t.Irregular || n.Owner != None || n.Idom != header
	n.Owner = header
}

func (t *Nesting) readEdges(b int32) {
	n, succs := &t.Nodes[b], t.Succs(b)
	onward := 0 // edges that neither leave a construct nor repeat a loop
	for _, to := range succs {
		switch target := &t.Nodes[to]; {
		case target.Rank <= n.Rank:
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

// Dominates reports whether every path to b passes through a.
func (t *Nesting) Dominates(a, b int32) bool {
	rank := t.Nodes[b].Rank
	return rank != None && t.Nodes[a].Rank <= rank && rank < t.Nodes[a].end
}

// ConstructAt returns the innermost construct that the block's branch is in.
func (t *Nesting) ConstructAt(b int32) int32 {
	if t.Nodes[b].Kind != Plain {
		return b
	}
	return t.Nodes[b].Parent
}

// LoopAt returns the innermost loop that the block's branch is in.
func (t *Nesting) LoopAt(b int32) int32 {
	if t.Nodes[b].Kind == Loop {
		return b
	}
	return t.Nodes[b].Loop
}

// BreakableAt returns the innermost loop or switch that the block's branch is in.
func (t *Nesting) BreakableAt(b int32) int32 {
	if t.Nodes[b].Kind >= Switch {
		return b
	}
	return t.Nodes[b].Breakable
}
