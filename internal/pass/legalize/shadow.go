package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shadow is a stage variable that is to become a private one, and the code that reads or writes what takes its place.
type shadow struct {
	variable ir.ID
	load     func() ir.ID
	store    func(value ir.ID)
}

// shadow makes stage variables private. The entry point copies inputs to them first, and outputs from them last.
func (e *editor) shadow(shadows []shadow) (err error) {
	if len(shadows) == 0 {
		return nil
	}
	const private = grammar.StorageClassPrivate
	moved := map[ir.ID]bool{}
	move := func(pointer ir.ID) {
		moved[pointer] = true
		e.SetType(pointer, e.Pointer(private, e.Pointee(e.Type(pointer))))
	}
	var inputs, outputs []shadow
	for _, s := range shadows {
		if e.StorageClass(e.Type(s.variable)) == grammar.StorageClassInput {
			inputs = append(inputs, s)
		} else {
			outputs = append(outputs, s)
		}
		move(s.variable)
		e.Args(s.variable)[0] = ir.Word(private)
	}
	e.remove(ir.Annotations, func(id ir.ID) bool {
		return moved[e.Target(id)] && grammar.Decoration(e.Arg(id, 1)) != grammar.DecorationRelaxedPrecision
	})
	anyInst(e.Module, func(id ir.ID) bool {
		if op := e.Op(id); (ir.IsChain(op) || op == grammar.OpCopyObject) && moved[e.Arg(id, 0)] {
			move(id)
		} else if op == grammar.OpExtInst && moved[e.Arg(id, 2)] {
			err = Refuse(e.Module, id, "interpolation of an input that is indexed at run time or shares its location", "")
		}
		return false
	})
	entry := entryFunction(e.Module)
	e.atStart(entry, func() {
		for _, s := range inputs {
			e.Store(s.variable, s.load())
		}
	})
	e.beforeReturns(entry, func() {
		for _, s := range outputs {
			s.store(e.Load(s.variable))
		}
	})
	return err
}
