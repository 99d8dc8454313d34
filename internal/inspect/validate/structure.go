package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// structure is the state for checking a function's structured control flow.
//
// Each block gets its innermost construct from its immediate dominator in the structural
// graph. Every branch is then judged by its two ends alone, which keeps the check linear.
type structure struct {
	graph      ir.CFG
	rooted     ir.Graph // graph, with a root that reaches every block
	tree       ir.Dominators
	nodes      []node
	constructs []construct // the first is the function itself
	awaited    []ir.ID     // by block: the phi that has yet to name it
}

// node is what is known of a block. Constructs are named by index, and zero is none.
type node struct {
	rank       int32 // in reverse postorder, from one
	outer      int32 // the innermost construct around it
	inner      int32 // the one that it heads, or else outer
	merges     int32 // the construct whose merge block it is
	continues  int32 // the loop whose continue target it is
	caseOf     int32 // the switch of which it starts a case
	fallsTo    int32 // for a case: the block of the case that it falls through to
	fallenInto bool
	claimed    bool // as a merge block, even by an unreachable header
	announced  bool // a merge instruction or a conditional branch has named it
}

type constructKind uint8

const (
	wholeFunction constructKind = iota
	selectionConstruct
	switchConstruct
	caseConstruct
	loopConstruct
	continueConstruct
)

type construct struct {
	kind       constructKind
	inContinue bool // it is, or lies in, a continue construct
	header     int32
	parent     int32
	loop       int32 // the innermost loop
	breakable  int32 // the innermost loop or switch
	depth      int32
	backEdges  int32
}

func (c *checker) structuredControlFlow(f *ir.Function) {
	c.graph.BuildStructural(c.Module, f)
	c.tree.Build(&c.graph.Graph, 0)
	c.nodes, c.constructs = ir.Zeroed(c.nodes, len(f.Blocks)), append(c.constructs[:0], construct{})
	for i := range f.Blocks {
		if merge := c.Merge(&f.Blocks[i]); merge != 0 {
			c.at(merge)
			n := &c.nodes[c.cfg.Index(c.args[0])]
			c.require(!n.claimed, "the block is already the merge block of another header")
			n.claimed = true
		}
	}
	for rank, block := range c.tree.Order {
		c.nodes[block].rank = int32(rank) + 1
		c.enclose(block)
	}
	for _, block := range c.tree.Order {
		c.exits(block)
	}
	for i := range c.constructs {
		if k := &c.constructs[i]; k.kind == loopConstruct {
			c.at(c.Merge(&c.blocks[k.header]))
			c.equal("back edges to the loop's header", 1, int(k.backEdges))
		} else if k.kind == switchConstruct {
			c.caseOrder(k.header)
		}
	}
	if len(c.tree.Order) < len(f.Blocks) {
		c.deadLoops()
	}
}

func (c *checker) open(kind constructKind, header, parent int32) int32 {
	index, k := int32(len(c.constructs)), c.constructs[parent]
	k.kind, k.header, k.parent, k.backEdges = kind, header, parent, 0
	switch kind {
	case loopConstruct:
		k.loop, k.breakable = index, index
	case switchConstruct:
		k.breakable = index
	case continueConstruct:
		k.inContinue = true
	}
	if kind != caseConstruct && kind != continueConstruct {
		k.depth++
		c.atMost("levels of nested control flow", maxNesting, int(k.depth))
	}
	c.constructs = append(c.constructs, k)
	return index
}

// enclose finds the constructs of a block whose dominators have theirs.
func (c *checker) enclose(block int32) {
	n := &c.nodes[block]
	switch {
	case n.merges != 0:
		n.outer = c.constructs[n.merges].parent
	case n.continues != 0:
		n.outer = c.open(continueConstruct, block, n.continues)
	case n.caseOf != 0:
		n.outer = c.open(caseConstruct, block, n.caseOf)
	case block != 0:
		n.outer = c.nodes[c.tree.Idom(block)].inner
	}
	n.inner = n.outer
	if len(c.cfg.Preds(block)) > 1 && n.merges|n.continues|n.caseOf == 0 && c.Op(c.Merge(&c.blocks[block])) != grammar.OpLoopMerge {
		c.function.unplannedJoin = c.blocks[block].Label
	}
	merge := c.Merge(&c.blocks[block])
	if merge == 0 {
		return
	}
	c.at(merge)
	end := c.cfg.Index(c.args[0])
	switch {
	case c.op == grammar.OpLoopMerge:
		n.inner = c.open(loopConstruct, block, n.outer)
		if next := c.cfg.Index(c.args[1]); next != block {
			c.dominated(block, next, "continue target").continues = n.inner
		}
	case c.Op(c.blocks[block].Terminator()) == grammar.OpSwitch:
		n.inner = c.open(switchConstruct, block, n.outer)
		for _, target := range c.cfg.Succs(block) {
			if target != end {
				c.dominated(block, target, "case").caseOf = n.inner
			}
		}
	default:
		n.inner = c.open(selectionConstruct, block, n.outer)
	}
	c.dominated(block, end, "merge block").merges = n.inner
}

func (c *checker) dominated(header, block int32, what string) *node {
	if c.tree.Idom(block) != header {
		c.fail("the header does not strictly dominate its %s %v", what, c.blocks[block].Label)
	}
	c.nodes[block].announced = true
	return &c.nodes[block]
}

// exits checks the ways out of a block.
func (c *checker) exits(block int32) {
	c.at(c.blocks[block].Terminator())
	n, targets := &c.nodes[block], c.cfg.Succs(block)
	k := &c.constructs[n.inner]
	c.require(len(targets) > 0 || !k.inContinue, "every path through a continue construct must reach its back edge")
	switch selects := k.header == block && (k.kind == selectionConstruct || k.kind == switchConstruct); {
	case c.op == grammar.OpSwitch:
		c.require(selects, "OpSwitch needs an OpSelectionMerge")
	case len(targets) == 2:
		a, b := &c.nodes[targets[0]], &c.nodes[targets[1]]
		c.require(selects || a.announced || b.announced, "a conditional branch needs an OpSelectionMerge, unless it breaks or continues")
		a.announced, b.announced = true, true
	}
	latch := false
	for _, target := range targets {
		if c.nodes[target].rank <= n.rank {
			c.backEdge(block, target)
			latch = true
		}
	}
	for _, target := range targets {
		if c.nodes[target].rank > n.rank && !c.forwardEdge(block, target, latch) {
			c.fail("the branch to %v enters or leaves a construct in a way that is not structured", c.blocks[target].Label)
		}
	}
}

func (c *checker) backEdge(from, to int32) {
	index := c.nodes[to].inner
	loop, k := &c.constructs[index], &c.constructs[c.nodes[from].inner]
	if loop.kind != loopConstruct || loop.header != to {
		c.fail("the branch goes back to %v, which is not a loop's header", c.blocks[to].Label)
	}
	ownTarget := from == to && c.Arg(c.Merge(&c.blocks[to]), 1) == c.blocks[to].Label
	c.require(ownTarget || k.kind == continueConstruct && k.parent == index, "a back edge must come from the loop's continue construct")
	loop.backEdges++
}

// forwardEdge reports whether a branch is structured. A latch is a block with a back edge.
func (c *checker) forwardEdge(from, to int32, latch bool) bool {
	index, target := c.nodes[from].inner, &c.nodes[to]
	k := &c.constructs[index]
	switch {
	case latch:
		return target.merges == k.loop
	case target.merges != 0 && target.merges == k.loop:
		return !c.inOwnContinue(index)
	case target.merges != 0:
		return target.merges == index || target.merges == k.breakable
	case target.continues != 0:
		return target.continues == k.loop
	case target.caseOf != 0 && k.kind == caseConstruct && k.parent == target.caseOf:
		source := &c.nodes[k.header]
		c.require(source.fallsTo == to || source.fallsTo == 0 && !target.fallenInto, "a case falls through to at most one other, and from at most one")
		source.fallsTo, target.fallenInto = to, true
		return true
	case target.caseOf != 0:
		return target.caseOf == index
	}
	return target.outer == index
}

// inOwnContinue reports whether a construct lies in the continue construct of its innermost loop.
func (c *checker) inOwnContinue(index int32) bool {
	for k := &c.constructs[index]; k.inContinue && k.kind != loopConstruct; k = &c.constructs[k.parent] {
		if k.kind == continueConstruct {
			return true
		}
	}
	return false
}

// caseOrder checks that a case that falls through comes just before its target in the OpSwitch.
func (c *checker) caseOrder(header int32) {
	c.at(c.blocks[header].Terminator())
	fallback := c.cfg.Index(c.args[1])
	stride := 1 + (c.Width(c.argType(0))+31)/32
	listed := false // the default is also a numbered case
	for n := 1 + stride; n < len(c.args); n += stride {
		listed = listed || c.args[n] == c.args[1]
	}
	for n := 1 + stride; n < len(c.args); n += stride {
		from := &c.nodes[c.cfg.Index(c.args[n])]
		next := from.fallsTo
		if next == fallback && !listed {
			next = c.nodes[fallback].fallsTo
		}
		if next == 0 || from.caseOf != c.nodes[header].inner {
			continue
		}
		if following := c.Arg(c.inst, n+stride); following != c.args[n] && following != c.blocks[next].Label {
			c.fail("the case %v falls through to %v, so it must come just before it", c.args[n], c.blocks[next].Label)
		}
	}
}

// deadLoops checks the little that holds for blocks that even the structural graph does not reach:
// their cycles are loops, and their loops lie wholly among them.
func (c *checker) deadLoops() {
	root := int32(len(c.blocks))
	c.rooted.Begin(len(c.blocks) + 1)
	for block := range root {
		for _, target := range c.graph.Succs(block) {
			c.rooted.Edge(target)
		}
		c.rooted.NextNode()
	}
	for _, sources := range [...]bool{true, false} {
		for block := range root {
			if sources == (len(c.graph.Preds(block)) == 0) {
				c.rooted.Edge(block)
			}
		}
	}
	c.rooted.NextNode()
	c.rooted.Finish()
	c.tree.Build(&c.rooted, root)
	for rank, block := range c.tree.Order[1:] {
		if n := &c.nodes[block]; n.rank == 0 {
			n.rank = int32(rank) - root // below that of any live block
		}
	}
	for block := range root {
		if c.nodes[block].rank < 0 {
			c.deadBlock(block)
		}
	}
}

func (c *checker) deadBlock(block int32) {
	if merge := c.Merge(&c.blocks[block]); c.Op(merge) == grammar.OpLoopMerge {
		c.at(merge)
		c.require(c.nodes[c.cfg.Index(c.args[1])].rank < 0, "an unreachable loop's continue target must be unreachable too")
	}
	c.at(c.blocks[block].Terminator())
	for _, target := range c.cfg.Succs(block) {
		if c.nodes[target].rank <= c.nodes[block].rank && c.Op(c.Merge(&c.blocks[target])) != grammar.OpLoopMerge {
			c.fail("the branch goes back to %v, which is not a loop's header", c.blocks[target].Label)
		}
	}
}
