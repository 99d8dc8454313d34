package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// liveness finds what a function needs, starting from its effects. A live instruction has
// its entry in Optimizer.home negated.
type liveness struct {
	work       []ir.ID
	stores     ir.Table[ir.ID] // by variable, its last store; by store, the one before
	waits      []int32         // loops that stay with no effect, since they never end or may be waiting for another invocation
	constructs []bool          // by header
	steers     ir.Graph        // from each block to the constructs whose course its branch decides
}

// removeDeadCode removes the instructions, variables and whole constructs that no effect depends on.
func (o *Optimizer) removeDeadCode() (changed bool) {
	l := &o.liveness
	l.work, l.waits, l.constructs = l.work[:0], l.waits[:0], ir.Zeroed(l.constructs, len(o.f.Blocks))
	o.findSteering()
	for b := range int32(len(o.f.Blocks)) {
		o.findEffects(b)
	}
	for _, id := range l.work {
		o.home.Set(id, -o.home.Get(id))
	}
	for _, loop := range l.waits {
		o.needConstruct(loop)
	}
	for len(l.work) > 0 {
		id := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		o.needInputs(id)
	}
	for b := int32(0); b < int32(len(o.f.Blocks)); b++ {
		changed = o.dropDead(b) || changed
		if n := &o.flow.Nodes[b]; n.Kind != flow.Plain && !l.constructs[b] {
			block := &o.f.Blocks[b]
			block.Insts = slices.Delete(block.Insts, len(block.Insts)-2, len(block.Insts)-1)
			o.jump(block, o.f.Blocks[n.Merge].Label)
			b, changed = n.Merge-1, true
		}
	}
	return changed
}

func (o *Optimizer) findSteering() {
	g, t := &o.liveness.steers, &o.flow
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

func (o *Optimizer) findEffects(b int32) {
	m, l, block, loop := o.m, &o.liveness, &o.f.Blocks[b], o.flow.LoopAt(b)
	for _, id := range block.Insts[:flow.BodyEnd(m, block)] {
		o.home.Set(id, b+1)
		effect := false
		switch m.Op(id) {
		case grammar.OpVariable:
			l.stores.Set(id, 0)
		case grammar.OpLoad:
			effect = o.isVolatileAccess(id)
		case grammar.OpStore:
			root := o.rootOf(m.Arg(id, 0))
			effect = m.Op(root) != grammar.OpVariable || o.home.Get(root) == isGlobal || o.isVolatileAccess(id)
			if !effect { // needed only if the variable is
				l.stores.Set(id, l.stores.Get(root))
				l.stores.Set(root, id)
			}
		default:
			effect = o.effectOf(id) == unknown
		}
		if effect {
			l.work = append(l.work, id)
		} else if loop != flow.None && o.seesOtherInvocations(id) {
			l.waits = append(l.waits, loop)
		}
	}
	last := block.Terminator()
	o.home.Set(last, b+1)
	if n := &o.flow.Nodes[b]; len(o.flow.Succs(b)) == 0 && n.Reached {
		l.work = append(l.work, last)
	} else if loop == b && !o.flow.Nodes[n.Merge].Reached {
		l.waits = append(l.waits, loop)
	}
}

func (o *Optimizer) seesOtherInvocations(id ir.ID) bool {
	switch o.m.Op(id) {
	case grammar.OpLoad:
		in := o.spaceOf(o.m.Arg(id, 0))
		return in == untracked || in == workgroupSpace || !o.isPlainAccess(id)
	case grammar.OpImageRead:
		return o.traits.used&unstable != 0 || grammar.ImageOperands(o.m.Arg(id, 2))&grammar.ImageOperandsNonPrivateTexel != 0
	}
	return false
}

func (o *Optimizer) need(id ir.ID) {
	if home := o.home.Get(id); home > 0 {
		o.home.Set(id, -home)
		o.liveness.work = append(o.liveness.work, id)
	}
}

func (o *Optimizer) needInputs(id ir.ID) {
	m, t, b := o.m, &o.flow, -o.home.Get(id)-1
	args := m.Args(id)
	for i, kind := range m.Kinds(id) {
		if kind.IsID() {
			o.need(args[i])
		}
	}
	switch m.Op(id) {
	case grammar.OpPhi:
		for _, pred := range t.Preds(b) {
			o.need(o.f.Blocks[pred].Terminator())
		}
	case grammar.OpVariable:
		for store := o.liveness.stores.Get(id); store != 0; store = o.liveness.stores.Get(store) {
			o.need(store)
		}
	}
	construct := t.Nodes[b].Parent
	if t.Nodes[b].Kind == flow.Loop || t.Nodes[b].Kind != flow.Plain && id == o.f.Blocks[b].Terminator() {
		construct = b
	}
	o.needConstruct(construct)
}

func (o *Optimizer) needConstruct(header int32) {
	l := &o.liveness
	for ; header != flow.None && !l.constructs[header]; header = o.flow.Nodes[header].Parent {
		l.constructs[header] = true
		for _, b := range l.steers.Preds(header) {
			o.need(o.f.Blocks[b].Terminator())
		}
	}
}

func (o *Optimizer) dropDead(b int32) bool {
	block := &o.f.Blocks[b]
	end, kept := flow.BodyEnd(o.m, block), block.Insts[:0]
	for _, id := range block.Insts[:end] {
		if o.home.Get(id) < 0 {
			kept = append(kept, id)
		}
	}
	block.Insts = append(kept, block.Insts[end:]...)
	return len(kept) < end
}
