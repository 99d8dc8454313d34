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
	current ir.ID // promote: its value; localize: its local copy
	stores  int32 // promote: its list of blocks
}

// variableScan finds how a function uses its variables. Splitting and promotion share one scan.
type variableScan struct {
	*module
	editor  *editor
	scanned bool // list describes the function
	list    []variable
	slot    ir.Table[int32] // by variable and by access chain into one: its index in list, plus one
}

func (s *variableScan) reset(e *editor) {
	s.module, s.editor = &e.module, e
	s.clear()
}

// clear forgets the variables of all functions.
func (s *variableScan) clear() {
	s.list, s.scanned = s.list[:0], false
	s.slot.Reset(s.m)
}

// of returns the listed variable that a pointer is into, or nil.
func (s *variableScan) of(pointer ir.ID) *variable {
	if slot := s.slot.Get(pointer); slot != 0 {
		return &s.list[slot-1]
	}
	return nil
}

// chosen is like of, for the variables that a pass has chosen.
func (s *variableScan) chosen(pointer ir.ID) *variable {
	if found := s.of(pointer); found != nil && found.chosen {
		return found
	}
	return nil
}

func (s *variableScan) add(id ir.ID) {
	typ := s.m.Pointee(s.m.Type(id))
	s.list = append(s.list, variable{id: id, typ: typ, escapes: s.memoryFlags(id)&volatile != 0 || !s.isData(typ)})
	s.slot.Set(id, int32(len(s.list)))
}

// scan lists the function's variables and their uses.
func (s *variableScan) scan() []variable {
	if !s.scanned {
		s.list, s.scanned = s.list[:0], true
		for _, id := range s.editor.f.Blocks[0].Insts {
			if s.m.Op(id) == grammar.OpVariable {
				s.add(id)
			}
		}
		if len(s.list) > 0 {
			s.scanUses()
		}
	}
	return s.list
}

func (s *variableScan) scanUses() {
	m, list, slots := s.m, s.list, &s.slot
	for b := range int32(len(s.editor.f.Blocks)) {
		for _, id := range s.editor.f.Blocks[b].Insts {
			args, kinds := m.Operands(id)
			from := 1
			switch op := m.Op(id); {
			case op == grammar.OpLoad || op == grammar.OpStore:
				s.scanAccess(id, b)
			case ir.IsChain(op):
				s.scanChain(id)
			case op == grammar.OpPhi && m.Op(m.Type(id)) == grammar.OpTypePointer && m.StorageClass(m.Type(id)) == grammar.StorageClassFunction:
				for i := range list { // its operands may not have been seen yet
					list[i].escapes = true
				}
			case op == grammar.OpExtInst && s.editor.debug.is(id):
				continue
			default:
				from = 0
			}
			for i := from; i < len(kinds); i++ {
				if slot := slots.Get(args[i]); slot != 0 && kinds[i].IsID() {
					list[slot-1].escapes = true
				}
			}
		}
	}
}

func (s *variableScan) scanAccess(id ir.ID, b int32) {
	pointer := s.m.Arg(id, 0)
	v := s.of(pointer)
	if v == nil {
		return
	}
	v.escapes = v.escapes || !s.isPlainAccess(id)
	whole, store := pointer == v.id, s.m.Op(id) == grammar.OpStore
	switch {
	case !v.touched && whole && store:
		v.scope = b
	case !s.editor.flow.Dominates(v.scope, b):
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

func (s *variableScan) scanChain(id ir.ID) {
	m, args := s.m, s.m.Args(id)
	s.slot.Set(id, s.slot.Get(args[0]))
	v := s.of(id)
	if v == nil {
		return
	}
	v.escapes = v.escapes || len(args) == 1
	typ := m.Pointee(m.Type(args[0]))
	for i, index := range args[1:] {
		at, constant := m.ConstBits(index)
		if !constant || at >= uint64(s.m.PartCount(typ)) {
			v.dynamic, v.dynamicFirst = true, v.dynamicFirst || i == 0 && args[0] == v.id
			return
		}
		typ = m.Element(typ, int(at))
	}
}

// accessedBy returns the chosen variable that a load, store or access chain points into, or nil.
func (s *variableScan) accessedBy(id ir.ID) *variable {
	if op := s.m.Op(id); op == grammar.OpLoad || op == grammar.OpStore || ir.IsChain(op) {
		return s.chosen(s.m.Arg(id, 0))
	}
	return nil
}

// dropDebugUses takes the chosen variables, and the pointers into them, out of a debug instruction.
func (s *variableScan) dropDebugUses(id ir.ID) {
	s.editor.debug.forget(id, func(operand ir.ID) bool { return s.chosen(operand) != nil })
}
