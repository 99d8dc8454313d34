package ir

import "github.com/goshade/goshade/internal/spv/grammar"

// Terminator returns the block's last instruction, or zero if it is empty.
func (b *Block) Terminator() ID {
	if len(b.Insts) == 0 {
		return 0
	}
	return b.Insts[len(b.Insts)-1]
}

// Merge returns the block's OpSelectionMerge or OpLoopMerge, or zero.
func (m *Module) Merge(b *Block) ID {
	for i := len(b.Insts) - 2; i >= 0; i-- {
		if op := m.Op(b.Insts[i]); op == grammar.OpSelectionMerge || op == grammar.OpLoopMerge {
			return b.Insts[i]
		} else if !IsLine(op) {
			break
		}
	}
	return 0
}

// AppendTargets appends the labels that a terminator can jump to, repeats included.
func (m *Module) AppendTargets(labels []ID, terminator ID) []ID {
	switch m.Op(terminator) {
	case grammar.OpBranch:
		return append(labels, m.Arg(terminator, 0))
	case grammar.OpBranchConditional:
		return append(labels, m.Arg(terminator, 1), m.Arg(terminator, 2))
	case grammar.OpSwitch:
		for i, label := range m.Refs(terminator) {
			if i > 0 {
				labels = append(labels, label)
			}
		}
	}
	return labels
}

// CFG is a function's control-flow graph. Its nodes are indexes into Function.Blocks.
// One value serves any number of functions in turn, at a cost that follows their size.
type CFG struct {
	Graph
	blocks  []Block
	index   []int32 // by label; an entry is stale unless that block has the label
	targets []ID
}

// Build makes the graph of f's branches.
func (c *CFG) Build(m *Module, f *Function) { c.build(m, f, false) }

// BuildStructural also joins each header to its merge block and continue target, which is the
// graph that SPIR-V defines structured control flow on. These edges come first, so that in
// reverse postorder a construct's blocks precede its continue target, and that its merge.
func (c *CFG) BuildStructural(m *Module, f *Function) { c.build(m, f, true) }

func (c *CFG) build(m *Module, f *Function, structural bool) {
	if len(c.index) < m.Len() {
		c.index = Zeroed(c.index, max(m.Len(), len(c.index)+len(c.index)/2))
	}
	c.blocks = f.Blocks
	for i := range f.Blocks {
		c.index[f.Blocks[i].Label] = int32(i)
	}
	c.Begin(len(f.Blocks))
	for i := range f.Blocks {
		c.targets = c.targets[:0]
		if structural {
			for _, label := range m.Refs(m.Merge(&f.Blocks[i])) {
				c.targets = append(c.targets, label)
			}
		}
		c.targets = m.AppendTargets(c.targets, f.Blocks[i].Terminator())
		for _, label := range c.targets {
			if to := c.Index(label); to != NoNode {
				c.Edge(to)
			}
		}
		c.NextNode()
	}
	c.Finish()
}

// Index returns the block with that label, or NoNode if the function has none.
func (c *CFG) Index(label ID) int32 {
	if int(label) < len(c.index) {
		if i := c.index[label]; int(i) < len(c.blocks) && c.blocks[i].Label == label {
			return i
		}
	}
	return NoNode
}
