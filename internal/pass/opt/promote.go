package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// promoter turns variables into SSA values, by the method of Cytron and others: phis go on
// the iterated dominance frontier of the stores, and a walk down the dominator tree names values.
type promoter struct {
	// allowance is how many more operands the module's new phis may have. Many variables
	// that meet after one wide switch would need a quadratic number.
	allowance int

	blocks []promoterBlock
	links  []link // all lists; entry zero ends each
	work   []int32
	joins  []int32
	phis   []newPhi
	undo   []binding
	scopes []scope
}

type promoterBlock struct {
	frontier int32 // a list of blocks
	phis     int32 // a list of indexes into promoter.phis
	edges    int32 // how many incoming edges have given the new phis their operands
	queued   ir.ID // the last variable for which the block was put to work
	joined   ir.ID // the last that got a phi here
}

type link struct{ item, next int32 }

type newPhi struct {
	id       ir.ID
	variable *variable
}

type binding struct {
	variable *variable
	value    ir.ID
}

// scope is a block on the path from the root, and the length of the undo log before it.
type scope struct {
	block int32
	undo  int
}

// push puts an item at the head of a list, unless it is there already.
func (p *promoter) push(list *int32, item int32) bool {
	if *list != 0 && p.links[*list].item == item {
		return false
	}
	p.links = append(p.links, link{item, *list})
	*list = int32(len(p.links) - 1)
	return true
}

// promoteVariables replaces the loads and stores of variables by values and phis.
func (o *Optimizer) promoteVariables() (changed bool) {
	list, p := o.scanVariables(), &o.promoter
	isChosen := func(v variable) bool { return v.chosen }
	for i := range list {
		v := &list[i]
		v.chosen = !v.escapes && !v.dynamic && (v.partStores == 0 || partCount(o.m, v.typ) <= maxParts)
		v.current, v.stores = o.m.Arg(v.id, 1), 0
		changed = !v.chosen && o.initializeTable(v) || changed
	}
	if !slices.ContainsFunc(list, isChosen) {
		return changed
	}
	p.blocks, p.links, p.phis = ir.Zeroed(p.blocks, len(o.f.Blocks)), append(p.links[:0], link{}), p.phis[:0]
	if len(o.f.Blocks) > 1 {
		o.placePhis(list)
	}
	if !slices.ContainsFunc(list, isChosen) {
		return changed
	}
	p.undo, p.scopes = p.undo[:0], p.scopes[:0]
	for b := range int32(len(o.f.Blocks)) {
		p.enter(o, b)
		o.promoteIn(b)
		o.feedPhis(b)
	}
	return true
}

// initializeTable makes a constant the initializer of a variable that is never given another value.
func (o *Optimizer) initializeTable(v *variable) bool {
	m := o.m
	if v.escapes || v.wholeStores != 1 || v.partStores != 0 || m.Arg(v.id, 1) != 0 || !o.isConstant(m.Arg(v.lastStore, 1)) {
		return false
	}
	m.Define(v.id, grammar.OpVariable, m.Type(v.id), m.Arg(v.id, 0), m.Arg(v.lastStore, 1))
	m.Define(v.lastStore, grammar.OpNop, 0)
	return true
}

func (o *Optimizer) placePhis(list []variable) {
	p := &o.promoter
	for b := range int32(len(o.f.Blocks)) {
		for _, at := range o.flow.Preds(b) {
			for at != o.flow.Nodes[b].Idom && p.push(&p.blocks[at].frontier, b) {
				at = o.flow.Nodes[at].Idom
			}
		}
		for _, id := range o.f.Blocks[b].Insts {
			if o.m.Op(id) == grammar.OpStore {
				if v := o.variables.chosen(o.m.Arg(id, 0)); v != nil {
					p.push(&v.stores, b)
				}
			}
		}
	}
	for i := range list {
		v := &list[i]
		if v.chosen = v.chosen && o.findJoins(v); v.chosen {
			o.makePhis(v)
		}
	}
}

// findJoins lists the blocks where a variable needs a phi, and reports whether those are affordable.
func (o *Optimizer) findJoins(v *variable) bool {
	p := &o.promoter
	p.work, p.joins = p.work[:0], p.joins[:0]
	for at := v.stores; at != 0; at = p.links[at].next {
		p.blocks[p.links[at].item].queued, p.work = v.id, append(p.work, p.links[at].item)
	}
	for next := 0; next < len(p.work); next++ {
		for at := p.blocks[p.work[next]].frontier; at != 0; at = p.links[at].next {
			join := p.links[at].item
			block := &p.blocks[join]
			if block.joined == v.id || join == v.scope || !o.flow.Dominates(v.scope, join) {
				continue
			}
			block.joined, p.joins = v.id, append(p.joins, join)
			if block.queued != v.id {
				block.queued, p.work = v.id, append(p.work, join)
			}
			edges := len(o.flow.Preds(join))
			if edges > min(p.allowance, ir.MaxOperands/2) {
				return false
			}
			p.allowance -= edges
		}
	}
	return true
}

func (o *Optimizer) makePhis(v *variable) {
	p := &o.promoter
	for _, join := range p.joins {
		o.words = ir.Zeroed(o.words, 2*len(o.flow.Preds(join)))
		id := o.inst(o.f.Blocks[join].Insts[0], grammar.OpPhi, v.typ, o.words...)
		o.mark(id, o.marks.Get(v.id)&(relaxed|nonUniform))
		p.push(&p.blocks[join].phis, int32(len(p.phis)))
		p.phis = append(p.phis, newPhi{id, v})
	}
}

// enter forgets the values that blocks which do not dominate b gave to variables.
func (p *promoter) enter(o *Optimizer, b int32) {
	for len(p.scopes) > 0 {
		top := p.scopes[len(p.scopes)-1]
		if o.flow.Dominates(top.block, b) {
			break
		}
		for _, old := range slices.Backward(p.undo[top.undo:]) {
			old.variable.current = old.value
		}
		p.undo, p.scopes = p.undo[:top.undo], p.scopes[:len(p.scopes)-1]
	}
	p.scopes = append(p.scopes, scope{b, len(p.undo)})
}

func (p *promoter) bind(v *variable, value ir.ID) {
	p.undo = append(p.undo, binding{v, v.current})
	v.current = value
}

func (o *Optimizer) valueOf(v *variable) ir.ID {
	if v.current == 0 {
		return o.m.Undef(v.typ)
	}
	return v.current
}

func (o *Optimizer) promoteIn(b int32) {
	m, p, block, list := o.m, &o.promoter, &o.f.Blocks[b], o.list[:0]
	for at := p.blocks[b].phis; at != 0; at = p.links[at].next {
		phi := p.phis[p.links[at].item]
		p.bind(phi.variable, phi.id)
		list = append(list, phi.id)
	}
	for _, id := range block.Insts {
		switch op := m.Op(id); {
		case op == grammar.OpLoad || op == grammar.OpStore:
			if v := o.variables.chosen(m.Arg(id, 0)); v != nil && !o.promoteAccess(id, v) {
				continue
			}
		case (op == grammar.OpVariable || isChain(op)) && o.variables.chosen(id) != nil:
			continue
		}
		list = append(list, id)
	}
	o.setInsts(block, list)
	o.list = list
}

// promoteAccess reports whether the load or store lives on, as an extraction or an insertion.
func (o *Optimizer) promoteAccess(id ir.ID, v *variable) bool {
	m, pointer := o.m, o.m.Arg(id, 0)
	switch load := m.Op(id) == grammar.OpLoad; {
	case load && pointer == v.id:
		o.replace(id, o.valueOf(v))
	case load:
		o.words = o.appendPath(append(o.words[:0], o.valueOf(v)), pointer)
		m.Define(id, grammar.OpCompositeExtract, m.Type(id), o.words...)
	case pointer == v.id:
		o.promoter.bind(v, m.Resolve(m.Arg(id, 1)))
	default:
		o.words = o.appendPath(append(o.words[:0], m.Arg(id, 1), o.valueOf(v)), pointer)
		m.Define(id, grammar.OpCompositeInsert, v.typ, o.words...)
		o.mark(id, o.marks.Get(v.id)&relaxed)
		o.promoter.bind(v, id)
	}
	return pointer != v.id
}

// appendPath appends the constant indexes that lead from a variable to the pointer.
func (o *Optimizer) appendPath(path []ir.Word, pointer ir.ID) []ir.Word {
	if !isChain(o.m.Op(pointer)) {
		return path
	}
	path = o.appendPath(path, o.m.Arg(pointer, 0))
	for _, index := range o.m.Args(pointer)[1:] {
		at, _ := o.m.ConstBits(index)
		path = append(path, ir.Word(at))
	}
	return path
}

func (o *Optimizer) feedPhis(b int32) {
	p := &o.promoter
	for _, succ := range o.flow.Succs(b) {
		join := &p.blocks[succ]
		for at := join.phis; at != 0; at = p.links[at].next {
			phi := p.phis[p.links[at].item]
			value := o.valueOf(phi.variable)
			args := o.m.Args(phi.id)[2*join.edges:]
			args[0], args[1] = value, o.f.Blocks[b].Label
		}
		join.edges++
	}
}
