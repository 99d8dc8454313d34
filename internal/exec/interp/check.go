package interp

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// check adds a step that only a checked run needs.
func (c *compiler) check(f effect, in ...reg) {
	if c.checked {
		c.call(act, 0, f, in...)
	}
}

// require checks that values are defined before they reach something.
func (c *compiler) require(what string, values ...reg) {
	for _, r := range values {
		if _, ok := c.known(r); !ok {
			c.check(func(w *wave, s *step) { w.require(s.site, what, s.in[0], w.real()) }, r)
		}
	}
}

func (w *wave) require(at site, what string, r reg, m lanes) {
	if m &= w.undefined[r]; m != 0 {
		check, cause := w.describeUndefined(w.blame[r])
		w.fault(at, m.first(), check, cause+" reaches "+what)
	}
}

// nameValue has a variable take the blame for an undefined value that a DebugValue says it holds.
// An optimizer leaves only an OpUndef of a variable that was never written.
func (c *compiler) nameValue(variable, value ir.ID) {
	if op := c.m.Op(value); op != grammar.OpPhi && op != grammar.OpSelect && op != grammar.OpCompositeInsert || c.values[value] == nil {
		return
	}
	c.check(func(w *wave, s *step) {
		for _, r := range s.in {
			if w.undefined[r]&w.mask != 0 && w.Module.Op(w.blame[r]) == grammar.OpUndef {
				w.blame[r] = variable
			}
		}
	}, slices.DeleteFunc(slices.Clone(c.values[value]), func(r reg) bool { return c.registers[r].kind == unwritten })...)
}

// spread marks a step's outputs as undefined in the active lanes where its inputs are.
func (w *wave) spread(s *step) {
	var undefined lanes
	var blame ir.ID
	for _, r := range s.in {
		if m := w.undefined[r] & w.mask; m != 0 {
			undefined, blame = undefined|m, w.blame[r]
		}
	}
	if undefined != 0 && s.kind == arithmetic {
		undefined &= w.depending(s)
	}
	for _, r := range s.out {
		w.mark(r, w.mask, undefined, blame)
	}
}

// mark sets which of the lanes in m are undefined.
func (w *wave) mark(r reg, m, undefined lanes, blame ir.ID) {
	if w.undefined[r] = w.undefined[r]&^m | undefined; undefined != 0 {
		w.blame[r] = blame
	}
}

// depending returns the lanes in which a kernel's result can depend on an undefined
// operand. Compilers turn ?:, && and || into kernels that evaluate both sides, or into masks.
func (w *wave) depending(s *step) lanes {
	switch undefined := w.undefined; {
	case s.kernel.Is(grammar.OpSelect):
		yes := w.where(s.in[0])
		return undefined[s.in[0]] | yes&undefined[s.in[1]] | ^yes&undefined[s.in[2]]
	case s.kernel.Is(grammar.OpLogicalAnd):
		return (w.where(s.in[0]) | undefined[s.in[0]]) & (w.where(s.in[1]) | undefined[s.in[1]])
	case s.kernel.Is(grammar.OpLogicalOr):
		return (^w.where(s.in[0]) | undefined[s.in[0]]) & (^w.where(s.in[1]) | undefined[s.in[1]])
	case s.kernel.Is(grammar.OpBitwiseAnd), s.kernel.Is(grammar.OpIMul):
		return ^(w.definedZero(s.in[0]) | w.definedZero(s.in[1]))
	}
	return w.mask
}

func (w *wave) definedZero(r reg) (zero lanes) {
	for lane := range (w.mask &^ w.undefined[r]).all {
		zero |= lanes(truth(*w.at(r, lane) == 0)) << lane
	}
	return zero
}

func (c *compiler) checkDivisor(divisor []reg) {
	for _, r := range divisor {
		if bits, ok := c.known(r); ok && bits != 0 {
			continue
		}
		c.check(func(w *wave, s *step) {
			for lane := range (w.real() &^ w.undefined[s.in[0]]).all {
				if *w.at(s.in[0], lane) == 0 {
					w.fault(s.site, lane, Division, "integer division by zero")
				}
			}
		}, r)
	}
}

// bound is an index and the length that it must stay below.
type bound struct {
	index, length reg
	scalar        eval.Scalar // of the index
	name          string      // of what is indexed
}

// boundOf looks through the clamp that a language such as WGSL puts on an index: the program is
// still at fault if that changes anything.
func (c *compiler) boundOf(index ir.ID, length reg, name string) bound {
	index = analysis.Unclamped(c.m, c.Index, index)
	return bound{c.scalar(index), length, c.TypeOf(index).Scalar, name}
}

func (c *compiler) holds(b bound) bool {
	index, knownIndex := c.known(b.index)
	length, knownLength := c.known(b.length)
	return knownIndex && knownLength && uint64(b.scalar.Signed(index)) < length
}

func (c *compiler) checkBound(b bound) {
	if c.holds(b) {
		return
	}
	use := "an index of " + b.name
	c.check(func(w *wave, s *step) {
		w.require(s.site, use, s.in[0], w.real())
		indexes, lengths := w.row(s.in[0]), w.row(s.in[1])
		for lane := range w.real().all {
			if uint64(b.scalar.Signed(indexes[lane])) >= lengths[lane] {
				w.fault(s.site, lane, Bounds, fmt.Sprintf("index %s is out of bounds for %s, whose length is %d", b.scalar.Format(indexes[lane]), b.name, lengths[lane]))
			}
		}
	}, b.index, b.length)
}
