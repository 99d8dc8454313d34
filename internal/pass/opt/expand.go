package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A few instructions hide a load or a store, which would keep a local variable in memory.

func (s *simplifier) isLocalPointer(pointer ir.ID) bool {
	typ := s.m.Type(pointer)
	return s.m.StorageClass(typ) == grammar.StorageClassFunction && s.isData(s.m.Pointee(typ))
}

// emit visits a new instruction, which so comes before the one being visited.
func (s *simplifier) emit(like ir.ID, op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	id := s.m.NewInstAt(like, op, typ, args...)
	s.set(id, s.flags.Get(like)&lifted)
	s.visit(id)
	s.changed = true
	return s.m.Resolve(id)
}

// expandCopy turns an OpCopyMemory into a load and a store.
func (s *simplifier) expandCopy(id ir.ID) {
	m, to, from := s.m, s.m.Arg(id, 0), s.m.Arg(id, 1)
	typ := m.Pointee(m.Type(to))
	if len(m.Args(id)) == 2 && typ == m.Pointee(m.Type(from)) && (s.isLocalPointer(to) || s.isLocalPointer(from)) {
		m.Define(id, grammar.OpStore, 0, to, s.emit(id, grammar.OpLoad, typ, from))
	}
}

// expandOutParameter turns Modf and Frexp into their forms that return a struct.
func (s *simplifier) expandOutParameter(id ir.ID) {
	m, form := s.m, grammar.GLSLModfStruct
	switch s.m.GLSLOp(id) {
	case grammar.GLSLModf:
	case grammar.GLSLFrexp:
		form = grammar.GLSLFrexpStruct
	default:
		return
	}
	typ, pointer := m.Type(id), m.Arg(id, 3)
	if !s.isLocalPointer(pointer) || s.has(id, pinned) {
		return
	}
	second := m.Pointee(m.Type(pointer))
	pair := s.emit(id, grammar.OpExtInst, m.Intern(grammar.OpTypeStruct, 0, typ, second), m.Arg(id, 0), ir.Word(form), m.Arg(id, 2))
	s.emit(id, grammar.OpStore, 0, pointer, s.emit(id, grammar.OpCompositeExtract, second, pair, 1))
	m.Define(id, grammar.OpCompositeExtract, typ, pair, 0)
}
