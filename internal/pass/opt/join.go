package opt

import (
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// joiner appends each block to its only predecessor, if that has no other successor.
type joiner struct {
	*editor
	list []ir.ID
}

func (j *joiner) run(e *editor) (changed bool) {
	j.editor = e
	for b := range int32(len(j.f.Blocks)) {
		if j.f.Blocks[b].Insts != nil && j.joinable(b, b) != flow.None {
			j.joinFrom(b)
			changed = true
		}
	}
	if changed {
		kept := j.f.Blocks[:0]
		for _, block := range j.f.Blocks {
			if block.Insts != nil {
				kept = append(kept, block)
			}
		}
		j.f.Blocks, j.reshaped = kept, true
	}
	return changed
}

// joinable returns the block that can follow last, in a run of blocks that starts with head.
// A merge block never can, because that is where invocations meet again.
func (j *joiner) joinable(head, last int32) int32 {
	m, t := j.m, &j.flow
	if m.Op(j.f.Blocks[last].Terminator()) != grammar.OpBranch {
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

func (j *joiner) joinFrom(head int32) {
	m, blocks := j.m, j.f.Blocks
	label, loopMerge := blocks[head].Label, m.Merge(&blocks[head])
	j.list = append(j.list[:0], blocks[head].Insts[:flow.BodyEnd(m, &blocks[head])]...)
	var ending []ir.ID
	for next := j.joinable(head, head); next != flow.None; {
		block := &blocks[next]
		for _, phi := range flow.Phis(m, block) {
			m.Define(phi, grammar.OpCopyObject, m.Type(phi), m.Arg(phi, 0))
		}
		if loop := j.flow.Nodes[next].Owner; loop != flow.None {
			m.Args(m.Merge(&blocks[loop]))[1] = label
		}
		m.Replace(block.Label, label) // in phis
		end := flow.BodyEnd(m, block)
		j.list, ending = append(j.list, block.Insts[:end]...), block.Insts[end:]
		next = j.joinable(head, next)
		block.Insts = nil
	}
	if loopMerge != 0 {
		j.list = append(j.list, loopMerge)
	}
	j.list = append(j.list, ending...)
	j.setInsts(&blocks[head], j.list)
}
