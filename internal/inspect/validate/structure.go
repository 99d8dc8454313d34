package validate

import (
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// structureChecker checks a function's structured control flow. flow.Nesting finds the constructs
// around each block, and every branch is then judged by its two ends alone, which keeps the check linear.
type structureChecker struct {
	*checker
	flow.Nesting
	blocks []ir.Block
	marks  []blockMarks
}

// blockMarks is what the check has seen of a block.
type blockMarks struct {
	fallsTo    int32 // for a case: the block of the case that it falls through to
	backEdges  int32
	fallenInto bool
	claimed    bool // as a merge block, even by an unreachable header
	announced  bool // a merge instruction or a conditional branch has named it
}

func (c *structureChecker) check(shared *checker, f *ir.Function) {
	c.checker, c.blocks, c.marks = shared, f.Blocks, ir.Zeroed(c.marks, len(f.Blocks))
	c.AnalyzeBuilt(c.Module, f)
	for i := range f.Blocks {
		if merge := c.Merge(&f.Blocks[i]); merge != 0 {
			c.at(merge)
			n := &c.marks[c.Index(c.args[0])]
			c.require(!n.claimed, "the block is already the merge block of another header")
			n.claimed = true
		}
	}
	for _, block := range c.Order {
		if n := &c.Nodes[block]; n.Kind != flow.Plain {
			c.construct(block)
		}
		if n := &c.Nodes[block]; len(c.Preds(block)) > 1 && n.Owner == flow.None && n.Case != block && n.Kind != flow.Loop {
			c.function.unplannedJoin = c.blocks[block].Label
		}
	}
	for _, block := range c.Order {
		c.exits(block)
	}
	for _, block := range c.Order {
		switch c.Nodes[block].Kind {
		case flow.Loop:
			c.at(c.Merge(&c.blocks[block]))
			c.equal("back edges to the loop's header", 1, int(c.marks[block].backEdges))
		case flow.Switch:
			c.caseOrder(block)
		}
	}
	if len(c.Order) < len(f.Blocks) {
		c.deadLoops(f)
	}
}

// construct checks that a header dominates the blocks that it names.
func (c *structureChecker) construct(header int32) {
	n := &c.Nodes[header]
	c.at(c.Merge(&c.blocks[header]))
	c.atMost("levels of nested control flow", maxNesting, int(n.Depth)+1)
	if n.Kind == flow.Loop && n.Continue != header {
		c.dominated(header, n.Continue, "continue target")
	} else if n.Kind == flow.Switch {
		for _, target := range c.Succs(header) {
			if target != n.Merge {
				c.dominated(header, target, "case")
			}
		}
	}
	c.dominated(header, n.Merge, "merge block")
}

func (c *structureChecker) dominated(header, block int32, what string) {
	if c.Nodes[block].Idom != header {
		c.fail("the header does not strictly dominate its %s %v", what, c.blocks[block].Label)
	}
	c.marks[block].announced = true
}

// exits checks the ways out of a block.
func (c *structureChecker) exits(block int32) {
	c.at(c.blocks[block].Terminator())
	n, targets := &c.Nodes[block], c.Succs(block)
	c.require(len(targets) > 0 || !n.InContinue, "every path through a continue construct must reach its back edge")
	switch {
	case c.op == grammar.OpSwitch:
		c.require(n.Kind == flow.Switch, "OpSwitch needs an OpSelectionMerge")
	case len(targets) == 2:
		a, b := &c.marks[targets[0]], &c.marks[targets[1]]
		c.require(n.Kind == flow.Selection || a.announced || b.announced, "a conditional branch needs an OpSelectionMerge, unless it breaks or continues")
		a.announced, b.announced = true, true
	}
	for _, target := range targets {
		switch c.Jump(block, target) {
		case flow.Unstructured:
			c.unstructured(block, target)
		case flow.Repeat:
			c.marks[target].backEdges++
		case flow.FallThrough:
			from, to := &c.marks[n.Case], &c.marks[target]
			c.require(from.fallsTo == target || from.fallsTo == 0 && !to.fallenInto, "a case falls through to at most one other, and from at most one")
			from.fallsTo, to.fallenInto = target, true
		}
	}
}

func (c *structureChecker) unstructured(from, to int32) {
	switch label := c.blocks[to].Label; {
	case c.Nodes[to].Rank > c.Nodes[from].Rank:
		c.fail("the branch to %v enters or leaves a construct in a way that is not structured", label)
	case c.Nodes[to].Kind != flow.Loop:
		c.fail("the branch goes back to %v, which is not a loop's header", label)
	default:
		c.fail("a back edge must come from the loop's continue construct")
	}
}

// caseOrder checks that a case that falls through comes just before its target in the OpSwitch.
func (c *structureChecker) caseOrder(header int32) {
	c.at(c.blocks[header].Terminator())
	fallback := c.Index(c.args[1])
	stride := 1 + (c.Width(c.argType(0))+31)/32
	listed := false // the default is also a numbered case
	for n := 1 + stride; n < len(c.args); n += stride {
		listed = listed || c.args[n] == c.args[1]
	}
	for n := 1 + stride; n < len(c.args); n += stride {
		next := c.marks[c.Index(c.args[n])].fallsTo
		if next == fallback && !listed {
			next = c.marks[fallback].fallsTo
		}
		if next == 0 {
			continue
		}
		if following := c.Arg(c.inst, n+stride); following != c.args[n] && following != c.blocks[next].Label {
			c.fail("the case %v falls through to %v, so it must come just before it", c.args[n], c.blocks[next].Label)
		}
	}
}

// deadLoops checks the little that holds for blocks that even the structural graph does not reach:
// their cycles are loops, and their loops lie wholly among them.
func (c *structureChecker) deadLoops(f *ir.Function) {
	ranks := rankAllBlocks(c.Module, f)
	isDead := func(block int32) bool { return c.Nodes[block].Rank == flow.None }
	for block := range int32(len(c.blocks)) {
		if !isDead(block) {
			continue
		}
		if merge := c.Merge(&c.blocks[block]); c.Op(merge) == grammar.OpLoopMerge {
			c.at(merge)
			c.require(isDead(c.Index(c.args[1])), "an unreachable loop's continue target must be unreachable too")
		}
		c.at(c.blocks[block].Terminator())
		for _, target := range c.Succs(block) {
			if isDead(target) && ranks[target] <= ranks[block] && c.Op(c.Merge(&c.blocks[target])) != grammar.OpLoopMerge {
				c.fail("the branch goes back to %v, which is not a loop's header", c.blocks[target].Label)
			}
		}
	}
}

// rankAllBlocks numbers the blocks in reverse postorder from a root that leads to each of them.
func rankAllBlocks(m *ir.Module, f *ir.Function) []int32 {
	var (
		structural ir.CFG
		rooted     ir.Graph
		tree       ir.Dominators
	)
	structural.BuildStructural(m, f)
	root := int32(len(f.Blocks))
	rooted.Begin(len(f.Blocks) + 1)
	for block := range root {
		for _, target := range structural.Succs(block) {
			rooted.Edge(target)
		}
		rooted.NextNode()
	}
	for _, sources := range [...]bool{true, false} {
		for block := range root {
			if sources == (len(structural.Preds(block)) == 0) {
				rooted.Edge(block)
			}
		}
	}
	rooted.NextNode()
	rooted.Finish()
	tree.Build(&rooted, root)
	ranks := make([]int32, len(f.Blocks)+1)
	for rank, block := range tree.Order {
		ranks[block] = int32(rank)
	}
	return ranks
}
