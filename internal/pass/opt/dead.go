package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// liveness removes the instructions, variables and whole constructs that no effect depends on.
type liveness struct {
	*editor
	blockOf    ir.Table[int32] // by instruction: its block, plus one, and negated once it is known to be live
	work       []ir.ID
	stores     ir.Table[ir.ID] // by variable, its last store; by store, the one before
	waits      []int32         // loops that stay with no effect, since they never end or may be waiting for another invocation
	constructs []bool          // by header: it is live
	controls   ir.Graph        // from each block to the constructs whose course its branch decides
}

func (l *liveness) reset(m *ir.Module) { l.blockOf.Reset(m) }

func (l *liveness) run(e *editor) (changed bool) {
	l.editor = e
	l.work, l.waits, l.constructs = l.work[:0], l.waits[:0], ir.Zeroed(l.constructs, len(l.f.Blocks))
	l.findControlDependences()
	for b := range int32(len(l.f.Blocks)) {
		l.findEffects(b)
	}
	for _, id := range l.work {
		l.blockOf.Set(id, -l.blockOf.Get(id))
	}
	for _, loop := range l.waits {
		l.needConstruct(loop)
	}
	for len(l.work) > 0 {
		id := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		l.needInputs(id)
	}
	for b := int32(0); b < int32(len(l.f.Blocks)); b++ {
		changed = l.dropDead(b) || changed
		if n := &l.flow.Nodes[b]; n.Kind != flow.Plain && !l.constructs[b] {
			block := &l.f.Blocks[b]
			block.Insts = slices.Delete(block.Insts, len(block.Insts)-2, len(block.Insts)-1)
			l.jump(block, l.f.Blocks[n.Merge].Label)
			b, changed = n.Merge-1, true
		}
	}
	return changed
}

func (l *liveness) findControlDependences() {
	g, t := &l.controls, &l.flow
	g.Begin(len(t.Nodes))
	for b := range int32(len(t.Nodes)) {
		if construct := t.ConstructAt(b); construct != flow.None {
			g.Edge(construct)
		}
		for _, succ := range t.Succs(b) {
			if owner := t.Nodes[succ].Owner; owner != flow.None && succ > b {
				g.Edge(owner)
			}
		}
		g.NextNode()
	}
	g.Finish()
}

func (l *liveness) findEffects(b int32) {
	m, block, loop := l.m, &l.f.Blocks[b], l.flow.LoopAt(b)
	for _, id := range block.Insts[:flow.BodyEnd(m, block)] {
		l.blockOf.Set(id, b+1)
		effect := false
		switch m.Op(id) {
		case grammar.OpVariable:
			l.stores.Set(id, 0)
		case grammar.OpLoad:
			effect = l.isVolatileAccess(id)
		case grammar.OpStore:
			root := l.rootOf(m.Arg(id, 0))
			effect = m.Op(root) != grammar.OpVariable || l.has(root, global) || l.isVolatileAccess(id)
			if !effect { // needed only if the variable is
				l.stores.Set(id, l.stores.Get(root))
				l.stores.Set(root, id)
			}
		default:
			effect = l.effectOf(id) == unknown && !l.debug.is(id)
		}
		if effect {
			l.work = append(l.work, id)
		} else if loop != flow.None && l.seesOtherInvocations(id) {
			l.waits = append(l.waits, loop)
		}
	}
	last := block.Terminator()
	l.blockOf.Set(last, b+1)
	if n := &l.flow.Nodes[b]; len(l.flow.Succs(b)) == 0 && n.Reached {
		l.work = append(l.work, last)
	} else if loop == b && !l.flow.Nodes[n.Merge].Reached {
		l.waits = append(l.waits, loop)
	}
}

func (l *liveness) seesOtherInvocations(id ir.ID) bool {
	switch l.m.Op(id) {
	case grammar.OpLoad:
		in := l.spaceOf(l.m.Arg(id, 0))
		return in == untracked || in == workgroupSpace || !l.isPlainAccess(id)
	case grammar.OpImageRead:
		return l.traits.used&unstable != 0 || grammar.ImageOperands(l.m.Arg(id, 2))&grammar.ImageOperandsNonPrivateTexel != 0
	}
	return false
}

func (l *liveness) need(id ir.ID) {
	if b := l.blockOf.Get(id); b > 0 {
		l.blockOf.Set(id, -b)
		l.work = append(l.work, id)
	}
}

func (l *liveness) needInputs(id ir.ID) {
	m, t, b := l.m, &l.flow, -l.blockOf.Get(id)-1
	args, kinds := m.Operands(id)
	for i, operand := range args {
		if l.blockOf.Get(operand) > 0 && kinds[i].IsID() { // the call would cost more than this test
			l.need(operand)
		}
	}
	switch m.Op(id) {
	case grammar.OpPhi:
		for _, pred := range t.Preds(b) {
			l.need(l.f.Blocks[pred].Terminator())
		}
	case grammar.OpVariable:
		for store := l.stores.Get(id); store != 0; store = l.stores.Get(store) {
			l.need(store)
		}
	}
	construct := t.Nodes[b].Parent
	if t.Nodes[b].Kind == flow.Loop || t.Nodes[b].Kind != flow.Plain && id == l.f.Blocks[b].Terminator() {
		construct = b
	}
	if construct != flow.None {
		l.needConstruct(construct)
	}
}

func (l *liveness) needConstruct(header int32) {
	for ; header != flow.None && !l.constructs[header]; header = l.flow.Nodes[header].Parent {
		l.constructs[header] = true
		for _, b := range l.controls.Preds(header) {
			l.need(l.f.Blocks[b].Terminator())
		}
	}
}

func (l *liveness) dropDead(b int32) bool {
	block := &l.f.Blocks[b]
	end, kept := flow.BodyEnd(l.m, block), block.Insts[:0]
	for _, id := range block.Insts[:end] {
		if l.blockOf.Get(id) < 0 {
			kept = append(kept, id)
		} else if l.debug.is(id) {
			l.debug.forget(id, func(operand ir.ID) bool { return l.blockOf.Get(operand) > 0 })
			kept = append(kept, id)
		}
	}
	block.Insts = append(kept, block.Insts[end:]...)
	return len(kept) < end
}
