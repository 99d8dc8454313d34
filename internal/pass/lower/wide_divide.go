package lower

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w wide) differsInSign(b wide) value { return w.high.xor(b.high).belowSigned(bits(0)) }

func signedQuotient(e *expander, a, b, _ wide) wide {
	quotient, _ := e.divide(a.magnitude(), b.magnitude())
	return quotient.unless(a.differsInSign(b), quotient.negated())
}

// signedRemainder has the sign of the dividend.
func signedRemainder(e *expander, a, b, _ wide) wide {
	_, remainder := e.divide(a.magnitude(), b.magnitude())
	return remainder.unless(a.isNegative(), remainder.negated())
}

// signedModulus has the sign of the divisor.
func signedModulus(e *expander, a, b, c wide) wide {
	remainder := signedRemainder(e, a, b, c)
	return remainder.unless(a.differsInSign(b), remainder.add(b)).unless(remainder.isZero(), remainder)
}

// divide calls a function, so that its loop does not split the caller's block.
func (e *expander) divide(a, b wide) (quotient, remainder wide) {
	if e.divider == 0 {
		e.divider = defineDivider(e.Module)
	}
	both := e.emit(grammar.OpFunctionCall, e.Vector(e.uint(), 4), value{id: e.divider}, a.joined(), b.joined())
	return wide{both.part(0), both.part(1)}, wide{both.part(2), both.part(3)}
}

// defineDivider adds long division, a bit at a time. Its result holds the quotient and then the remainder.
func defineDivider(m *ir.Module) ir.ID {
	e := &expander{}
	e.Attach(m)
	function, halves, both := m.Reserve(), m.Vector(e.uint(), 2), m.Vector(e.uint(), 4)
	m.Name(function, "divide64")
	e.Begin(function, m.Intern(grammar.OpTypeFunction, 0, both, halves, halves), 0)
	first, second := e.value(e.Param(halves)), e.value(e.Param(halves))
	quick, slow, loop, done := m.NewLabel(), m.NewLabel(), m.NewLabel(), m.NewLabel()

	e.Start(m.NewLabel())
	a, b := wide{first.part(0), first.part(1)}, wide{second.part(0), second.part(1)}
	zero, small := a.low.like(bits(0)), a.high.or(b.high).isZero()
	e.Emit(grammar.OpSelectionMerge, 0, slow, 0)
	e.Emit(grammar.OpBranchConditional, 0, small.id, quick, slow)

	e.Start(quick)
	e.Emit(grammar.OpReturnValue, 0, e.vector(a.low.binary(grammar.OpUDiv, b.low), zero, a.low.binary(grammar.OpUMod, b.low), zero).id)

	// The dividend's bits move up into the remainder, and the quotient's take their place.
	e.Start(slow)
	state, steps := e.Local(both), e.Local(e.uint())
	e.Store(state, e.vector(a.low, a.high, zero, zero).id)
	e.Store(steps, zero.id)
	e.Branch(loop)

	e.Start(loop)
	old := e.value(e.Load(state))
	doubled := func(i int) value { return old.part(i).shl(1).or(old.part(i - 1).shr(31)) }
	rest := wide{doubled(2), doubled(3)}
	fits := rest.below(b).isFalse()
	rest = rest.unless(fits, rest.sub(b))
	next := e.vector(old.part(0).shl(1).or(zero.oneIf(fits)), doubled(1), rest.low, rest.high)
	step := e.value(e.Load(steps)).add(bits(1))
	e.Store(state, next.id)
	e.Store(steps, step.id)
	more := step.below(bits(64))
	e.Emit(grammar.OpLoopMerge, 0, done, loop, 0)
	e.Emit(grammar.OpBranchConditional, 0, more.id, loop, done)

	e.Start(done)
	e.Emit(grammar.OpReturnValue, 0, next.id)
	e.End()
	return function
}
