package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A few instructions hide a load or a store, which would keep a local variable in memory.

func (o *Optimizer) isLocalPointer(pointer ir.ID) bool {
	typ := o.m.Type(pointer)
	return o.m.StorageClass(typ) == grammar.StorageClassFunction && o.isData(o.m.Pointee(typ))
}

// emit visits a new instruction, which so comes before the one being visited.
func (o *Optimizer) emit(like ir.ID, op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	id := o.inst(like, op, typ, args...)
	o.mark(id, o.marks.Get(like)&lifted)
	o.visit(id)
	o.walk.changed = true
	return o.m.Resolve(id)
}

// expandCopy turns an OpCopyMemory into a load and a store.
func (o *Optimizer) expandCopy(id ir.ID) {
	m, to, from := o.m, o.m.Arg(id, 0), o.m.Arg(id, 1)
	typ := m.Pointee(m.Type(to))
	if len(m.Args(id)) == 2 && typ == m.Pointee(m.Type(from)) && (o.isLocalPointer(to) || o.isLocalPointer(from)) {
		m.Define(id, grammar.OpStore, 0, to, o.emit(id, grammar.OpLoad, typ, from))
	}
}

// expandOutParameter turns Modf and Frexp into their forms that return a struct.
func (o *Optimizer) expandOutParameter(id ir.ID) {
	m, form := o.m, grammar.GLSLModfStruct
	switch o.glslOp(id) {
	case grammar.GLSLModf:
	case grammar.GLSLFrexp:
		form = grammar.GLSLFrexpStruct
	default:
		return
	}
	typ, pointer := m.Type(id), m.Arg(id, 3)
	if !o.isLocalPointer(pointer) || o.has(id, pinned) {
		return
	}
	second := m.Pointee(m.Type(pointer))
	pair := o.emit(id, grammar.OpExtInst, m.Intern(grammar.OpTypeStruct, 0, typ, second), m.Arg(id, 0), ir.Word(form), m.Arg(id, 2))
	o.emit(id, grammar.OpStore, 0, pointer, o.emit(id, grammar.OpCompositeExtract, second, pair, 1))
	m.Define(id, grammar.OpCompositeExtract, typ, pair, 0)
}
