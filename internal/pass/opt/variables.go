package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// variable records how a function uses one of its variables.
type variable struct {
	id, typ                 ir.ID
	wholeLoads, wholeStores int32
	partStores              int32
	lastStore               ir.ID
	// scope is the block of a store to the whole variable that comes before and dominates
	// every other access, or else the first block.
	scope        int32
	touched      bool
	escapes      bool // it is used by more than plain loads, stores and access chains
	dynamic      bool // some index is not a constant in range
	dynamicFirst bool // and is the first after the variable

	// Set by the pass that rewrites the variable.
	chosen  bool
	parts   int   // split: where its parts start in a list
	current ir.ID // promote: its value; localize: its twin
	stores  int32 // promote: its list of blocks
}

type variables struct {
	scanned bool // list describes the function
	list    []variable
	slot    ir.Table[int32] // by variable and by access chain into one: its index in list, plus one
	parts   []ir.ID
}

// of returns the listed variable that a pointer is into, or nil.
func (v *variables) of(pointer ir.ID) *variable {
	if slot := v.slot.Get(pointer); slot != 0 {
		return &v.list[slot-1]
	}
	return nil
}

// chosen is like of, for the variables that a pass has chosen.
func (v *variables) chosen(pointer ir.ID) *variable {
	if found := v.of(pointer); found != nil && found.chosen {
		return found
	}
	return nil
}

func (o *Optimizer) listVariable(id ir.ID) {
	v, typ := &o.variables, o.m.Pointee(o.m.Type(id))
	v.list = append(v.list, variable{id: id, typ: typ, escapes: o.memoryMarks(id)&volatile != 0 || !o.isData(typ)})
	v.slot.Set(id, int32(len(v.list)))
}

// scanVariables lists the function's variables and their uses.
func (o *Optimizer) scanVariables() []variable {
	v := &o.variables
	if !v.scanned {
		v.list, v.scanned = v.list[:0], true
		for _, id := range o.f.Blocks[0].Insts {
			if o.m.Op(id) == grammar.OpVariable {
				o.listVariable(id)
			}
		}
		if len(v.list) > 0 {
			o.scanUses()
		}
	}
	return v.list
}

func (o *Optimizer) scanUses() {
	m, list := o.m, o.variables.list
	for b := range int32(len(o.f.Blocks)) {
		for _, id := range o.f.Blocks[b].Insts {
			args, from := m.Args(id), 1
			switch op := m.Op(id); {
			case op == grammar.OpLoad || op == grammar.OpStore:
				o.scanAccess(id, b)
			case isChain(op):
				o.scanChain(id)
			case op == grammar.OpPhi && m.Op(m.Type(id)) == grammar.OpTypePointer && m.StorageClass(m.Type(id)) == grammar.StorageClassFunction:
				for i := range list { // its operands may not have been seen yet
					list[i].escapes = true
				}
			default:
				from = 0
			}
			for i, kind := range m.Kinds(id)[from:] {
				if kind.IsID() && o.variables.of(args[from+i]) != nil {
					o.variables.of(args[from+i]).escapes = true
				}
			}
		}
	}
}

func (o *Optimizer) scanAccess(id ir.ID, b int32) {
	pointer := o.m.Arg(id, 0)
	v := o.variables.of(pointer)
	if v == nil {
		return
	}
	v.escapes = v.escapes || !o.isPlainAccess(id)
	whole, store := pointer == v.id, o.m.Op(id) == grammar.OpStore
	switch {
	case !v.touched && whole && store:
		v.scope = b
	case !o.flow.Dominates(v.scope, b):
		v.scope = 0
	}
	v.touched = true
	switch {
	case store && whole:
		v.wholeStores++
		v.lastStore = id
	case store:
		v.partStores++
	case whole:
		v.wholeLoads++
	}
}

func (o *Optimizer) scanChain(id ir.ID) {
	m, args := o.m, o.m.Args(id)
	o.variables.slot.Set(id, o.variables.slot.Get(args[0]))
	v := o.variables.of(id)
	if v == nil {
		return
	}
	v.escapes = v.escapes || len(args) == 1
	typ := m.Pointee(m.Type(args[0]))
	for i, index := range args[1:] {
		at, constant := m.ConstBits(index)
		if !constant || at >= uint64(partCount(o.m, typ)) {
			v.dynamic, v.dynamicFirst = true, v.dynamicFirst || i == 0 && args[0] == v.id
			return
		}
		typ = m.Element(typ, int(at))
	}
}

// variableOf returns the chosen variable that a load, store or access chain points into, or nil.
func (o *Optimizer) variableOf(id ir.ID) *variable {
	if op := o.m.Op(id); op == grammar.OpLoad || op == grammar.OpStore || isChain(op) {
		return o.variables.chosen(o.m.Arg(id, 0))
	}
	return nil
}

func (o *Optimizer) newVariable(like, typ ir.ID, initial ...ir.ID) ir.ID {
	const class = grammar.StorageClassFunction
	args := append(append(make([]ir.Word, 0, 2), ir.Word(class)), initial...)
	id := o.inst(like, grammar.OpVariable, o.m.Pointer(class, typ), args...)
	o.mark(id, o.marks.Get(like)&relaxed)
	if o.m.Op(typ) == grammar.OpTypePointer {
		o.m.Decorate(id, grammar.DecorationAliasedPointer)
		o.mark(id, pinned)
	}
	return id
}
