package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// promoter turns variables into SSA values, by the method of Cytron and others: phis go on
// the iterated dominance frontier of the stores, and a walk down the dominator tree names values.
type promoter struct {
	*editor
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
	list   []ir.ID // the block being rebuilt
	words  []ir.Word
	values debugValues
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

func (p *promoter) reset(e *editor) { p.allowance = 4 * e.budget }

// run replaces the loads and stores of variables by values and phis.
func (p *promoter) run(e *editor) (changed bool) {
	p.editor = e
	list := e.variables.scan()
	isChosen := func(v variable) bool { return v.chosen }
	for i := range list {
		v := &list[i]
		v.chosen = !v.escapes && !v.dynamic && (v.partStores == 0 || p.m.PartCount(v.typ) <= maxParts)
		v.current, v.stores = p.m.Arg(v.id, 1), 0
		changed = !v.chosen && p.initializeTable(v) || changed
	}
	if !slices.ContainsFunc(list, isChosen) {
		return changed
	}
	p.blocks, p.links, p.phis = ir.Zeroed(p.blocks, len(p.f.Blocks)), append(p.links[:0], link{}), p.phis[:0]
	if len(p.f.Blocks) > 1 {
		p.placePhis(list)
	}
	if !slices.ContainsFunc(list, isChosen) {
		return changed
	}
	p.undo, p.scopes = p.undo[:0], p.scopes[:0]
	p.values.find(e)
	for b := range int32(len(p.f.Blocks)) {
		p.enterBlock(b)
		p.promoteIn(b)
		p.feedPhis(b)
	}
	return true
}

// initializeTable makes a constant the initializer of a variable that is never given another value.
func (p *promoter) initializeTable(v *variable) bool {
	m := p.m
	if v.escapes || v.wholeStores != 1 || v.partStores != 0 || m.Arg(v.id, 1) != 0 || !p.isConstant(m.Arg(v.lastStore, 1)) {
		return false
	}
	m.Define(v.id, grammar.OpVariable, m.Type(v.id), m.Arg(v.id, 0), m.Arg(v.lastStore, 1))
	m.Define(v.lastStore, grammar.OpNop, 0)
	return true
}

// enterBlock forgets the values that blocks which do not dominate b gave to variables.
func (p *promoter) enterBlock(b int32) {
	for len(p.scopes) > 0 {
		top := p.scopes[len(p.scopes)-1]
		if p.flow.Dominates(top.block, b) {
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

func (p *promoter) valueOf(v *variable) ir.ID {
	if v.current == 0 {
		return p.m.Undef(v.typ)
	}
	return v.current
}

func (p *promoter) promoteIn(b int32) {
	m, block, list := p.m, &p.f.Blocks[b], p.list[:0]
	for at := p.blocks[b].phis; at != 0; at = p.links[at].next {
		phi := p.phis[p.links[at].item]
		p.bind(phi.variable, phi.id)
		list = append(list, phi.id)
	}
	oldPhis := flow.Phis(m, block)
	list = append(list, oldPhis...)
	for at := p.blocks[b].phis; at != 0 && p.debug.set != 0; at = p.links[at].next {
		phi := p.phis[p.links[at].item]
		list = p.values.appendValues(list, phi.id, phi.variable.id, phi.id, nil)
	}
	for _, id := range block.Insts[len(oldPhis):] {
		switch op := m.Op(id); {
		case op == grammar.OpLoad || op == grammar.OpStore:
			if v := p.variables.chosen(m.Arg(id, 0)); v != nil {
				list = p.promoteAccess(list, id, v)
				continue
			}
		case (op == grammar.OpVariable || ir.IsChain(op)) && p.variables.chosen(id) != nil:
			continue
		case op == grammar.OpExtInst && p.debug.is(id):
			p.promoteDebugInfo(id)
		}
		list = append(list, id)
	}
	p.setInsts(block, list)
	p.list = list
}

// promoteAccess appends what is left of a load or store: for a part, an extraction or an insertion.
func (p *promoter) promoteAccess(list []ir.ID, id ir.ID, v *variable) []ir.ID {
	m, pointer := p.m, p.m.Arg(id, 0)
	switch load := m.Op(id) == grammar.OpLoad; {
	case load && pointer == v.id:
		p.replace(id, p.valueOf(v))
		return list
	case load:
		p.words = p.appendPath(append(p.words[:0], p.valueOf(v)), pointer)
		m.Define(id, grammar.OpCompositeExtract, m.Type(id), p.words...)
		return append(list, id)
	case pointer == v.id:
		p.bind(v, m.Resolve(m.Arg(id, 1)))
		return p.values.appendValues(list, id, v.id, v.current, nil)
	default:
		p.words = p.appendPath(append(p.words[:0], m.Arg(id, 1), p.valueOf(v)), pointer)
		m.Define(id, grammar.OpCompositeInsert, v.typ, p.words...)
		p.set(id, p.flags.Get(v.id)&relaxed)
		p.bind(v, id)
		return p.values.appendValues(append(list, id), id, v.id, p.words[0], p.words[2:])
	}
}

// promoteDebugInfo turns the DebugDeclare of a variable that has a value, as a parameter does, into a DebugValue.
func (p *promoter) promoteDebugInfo(id ir.ID) {
	args := p.m.Args(id)
	if v := p.variables.of(args[debugOperand]); p.debug.declaresChosen(id, &p.variables) && v.current != 0 {
		args[1], args[debugOperand] = ir.Word(grammar.ShaderDebugValue), v.current
	}
	p.variables.dropDebugUses(id)
}

// appendPath appends the constant indexes that lead from a variable to the pointer.
func (p *promoter) appendPath(path []ir.Word, pointer ir.ID) []ir.Word {
	if !ir.IsChain(p.m.Op(pointer)) {
		return path
	}
	path = p.appendPath(path, p.m.Arg(pointer, 0))
	for _, index := range p.m.Args(pointer)[1:] {
		at, _ := p.m.ConstBits(index)
		path = append(path, ir.Word(at))
	}
	return path
}
