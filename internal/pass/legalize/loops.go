package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// countTo emits a loop over the numbers below count.
func (e *editor) countTo(count int, body func(i ir.ID)) {
	e.loop(e.ConstUint(0), e.ConstUint(uint32(count)), e.ConstUint(1), body)
}

// loop emits "for (i = first; i < end; i += step) body(i)" on unsigned integers, in a function being built.
func (e *editor) loop(first, end, step ir.ID, body func(i ir.ID)) {
	counter := e.Local(e.Int(32, false))
	header, test, start, next, merge := e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel()
	e.Name(counter, "i")
	e.Store(counter, first)
	e.Branch(header)
	e.Start(header)
	e.Emit(grammar.OpLoopMerge, 0, merge, next, 0)
	e.Branch(test)
	e.Start(test)
	e.Emit(grammar.OpBranchConditional, 0, e.Test(grammar.OpULessThan, e.Load(counter), end), start, merge)
	e.Start(start)
	body(e.Load(counter))
	e.Branch(next)
	e.Start(next)
	e.Store(counter, e.Binary(grammar.OpIAdd, e.Load(counter), step))
	e.Branch(header)
	e.Start(merge)
}

// buildArray returns an array whose elements a loop computes.
func (e *editor) buildArray(typ ir.ID, element func(i ir.ID) ir.ID) ir.ID {
	array := e.Local(typ)
	e.Name(array, "result")
	e.countTo(e.PartCount(typ), func(i ir.ID) { e.Store(e.chain(array, i), element(i)) })
	return e.Load(array)
}

// spill puts a value in a variable, so that it can be indexed at run time.
func (e *editor) spill(value ir.ID) ir.ID {
	local := e.Local(e.Type(value))
	e.Name(local, "copy")
	e.Store(local, value)
	return local
}
