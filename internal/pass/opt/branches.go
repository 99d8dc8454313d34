package opt

import (
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// decideBranch simplifies the block's terminator, and enters the blocks that it can go to.
func (o *Optimizer) decideBranch(b int32) {
	m, w, branch := o.m, &o.walk, o.f.Blocks[b].Terminator()
	m.ResolveOperands(branch)
	if args := m.Args(branch); m.Op(branch) == grammar.OpBranchConditional && m.Op(args[0]) == grammar.OpLogicalNot && len(args) == 3 {
		args[0], args[1], args[2] = m.Arg(args[0], 0), args[2], args[1]
		w.changed = true
	}
	if label := o.takenLabel(branch); label != 0 && o.takeOnly(b, label) {
		w.blocks[b].only, w.blocks[o.flow.Index(label)].entered = label, true
		return
	}
	for _, succ := range o.flow.Succs(b) {
		w.blocks[succ].entered = true
	}
}

// takenLabel returns where a conditional branch or a switch is sure to go, or zero.
func (o *Optimizer) takenLabel(branch ir.ID) ir.ID {
	m, args := o.m, o.m.Args(branch)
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
func (o *Optimizer) takeOnly(b int32, label ir.ID) bool {
	m, n, block := o.m, &o.flow.Nodes[b], &o.f.Blocks[b]
	target := o.flow.Index(label)
	if loop := o.flow.LoopAt(b); loop != flow.None && o.flow.Nodes[loop].Latch == b && target != loop {
		return false // a loop must keep its back edge; unrolling removes the two together
	}
	early := (n.Kind == flow.Selection || n.Kind == flow.Switch) && o.flow.Nodes[n.Merge].Early && target != n.Merge
	switch branch := block.Terminator(); {
	case !early:
		o.jump(block, label)
	case n.Kind == flow.Selection:
		return false
	case len(m.Args(branch)) > 2: // the construct stays for its breaks
		m.Define(branch, grammar.OpSwitch, 0, m.Arg(branch, 0), label)
		o.reshaped = true
	default:
		return true
	}
	o.walk.changed = true
	return true
}

// emptyUnreached empties the merge blocks and continue targets that no branch reaches, which
// must stay for their headers' sake. It reports whether there was one to empty.
func (o *Optimizer) emptyUnreached() (emptied bool) {
	m := o.m
	for b := range int32(len(o.f.Blocks)) {
		n, block := &o.flow.Nodes[b], &o.f.Blocks[b]
		if n.Reached || n.Owner == flow.None || !o.flow.Nodes[n.Owner].Reached {
			continue
		}
		header, last := &o.flow.Nodes[n.Owner], block.Terminator()
		switch {
		case header.Merge == b && (len(block.Insts) > 1 || m.Op(last) != grammar.OpUnreachable):
			m.Define(last, grammar.OpUnreachable, 0)
		case header.Merge != b && (len(block.Insts) > 1 || m.Op(last) != grammar.OpBranch || header.Latch != b):
			m.Define(last, grammar.OpBranch, 0, o.f.Blocks[n.Owner].Label)
			o.forgetBackEdge(n.Owner, block.Label)
		default:
			continue
		}
		block.Insts, emptied = block.Insts[len(block.Insts)-1:], true
	}
	return emptied
}

// forgetBackEdge makes a loop header's phis expect nothing, from the block with the given label.
func (o *Optimizer) forgetBackEdge(header int32, label ir.ID) {
	m := o.m
	for _, phi := range flow.Phis(m, &o.f.Blocks[header]) {
		undef := m.Undef(m.Type(phi))
		for args := m.Args(phi); len(args) > 0; args = args[2:] {
			if o.flow.Index(args[1]) >= header {
				args[0], args[1] = undef, label
			}
		}
	}
}

// joinBlocks appends each block to its only predecessor, if that has no other successor.
func (o *Optimizer) joinBlocks() (changed bool) {
	for b := range int32(len(o.f.Blocks)) {
		if o.f.Blocks[b].Insts != nil && o.joinable(b, b) != flow.None {
			o.joinFrom(b)
			changed = true
		}
	}
	if changed {
		kept := o.f.Blocks[:0]
		for _, block := range o.f.Blocks {
			if block.Insts != nil {
				kept = append(kept, block)
			}
		}
		o.f.Blocks, o.reshaped = kept, true
	}
	return changed
}

// joinable returns the block that can follow last, in a run of blocks that starts with head.
// A merge block never can, because that is where invocations meet again.
func (o *Optimizer) joinable(head, last int32) int32 {
	m, t := o.m, &o.flow
	if m.Op(o.f.Blocks[last].Terminator()) != grammar.OpBranch {
		return flow.None
	}
	next := t.Succs(last)[0]
	first, n := &t.Nodes[head], &t.Nodes[next]
	ok := next > last && len(t.Preds(next)) == 1
	if first.Kind == flow.Loop { // one block cannot head two constructs, and a header must branch
		ok = ok && n.Kind == flow.Plain && len(t.Succs(next)) > 0
	}
	if n.Owner != flow.None { // the run becomes the continue target
		loop := &t.Nodes[n.Owner]
		ok = ok && loop.Continue == next && !n.Early && (head == n.Owner && loop.Latch == next || head != n.Owner && first.Owner == flow.None)
	}
	if !ok {
		return flow.None
	}
	return next
}

func (o *Optimizer) joinFrom(head int32) {
	m, blocks := o.m, o.f.Blocks
	label, loopMerge := blocks[head].Label, m.Merge(&blocks[head])
	o.list = append(o.list[:0], blocks[head].Insts[:flow.BodyEnd(m, &blocks[head])]...)
	var ending []ir.ID
	for next := o.joinable(head, head); next != flow.None; {
		block := &blocks[next]
		for _, phi := range flow.Phis(m, block) {
			m.Define(phi, grammar.OpCopyObject, m.Type(phi), m.Arg(phi, 0))
		}
		if loop := o.flow.Nodes[next].Owner; loop != flow.None {
			m.Args(m.Merge(&blocks[loop]))[1] = label
		}
		m.Replace(block.Label, label) // in phis
		end := flow.BodyEnd(m, block)
		o.list, ending = append(o.list, block.Insts[:end]...), block.Insts[end:]
		next = o.joinable(head, next)
		block.Insts = nil
	}
	if loopMerge != 0 {
		o.list = append(o.list, loopMerge)
	}
	o.list = append(o.list, ending...)
	o.setInsts(&blocks[head], o.list)
}
