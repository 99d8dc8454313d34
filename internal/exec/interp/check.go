package interp

import (
	"cmp"
	"fmt"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The checks.
const (
	Bounds    = "bounds"
	Unwritten = "unwritten"
	Undefined = "undefined"
	Division  = "division"
	Barrier   = "barrier"
	Race      = "race"

	Unreachable = "unreachable"
)

// Fault is a check that failed.
type Fault struct {
	diag.Location
	Check      string
	Invocation [3]int
	Reason     string // it names the invocation
}

func (f *Fault) Error() string { return f.Reason }

// fault ends the group.
func (w *wave) fault(inst ir.ID, lane int, check, reason string) {
	f := &Fault{w.Module.Location(inst), check, w.places.identify(w.group, w.base+lane), w.places.name(w.group, w.base+lane) + ": " + reason}
	if f.Line == 0 {
		f.Reason += " (" + where(w.Shader, inst) + "; compile with -g to see source lines)"
	}
	panic(f)
}

// where names an instruction by its line or, failing that, by its function.
func where(s *job.Shader, inst ir.ID) string {
	if at := s.Module.Location(inst); at.Line != 0 {
		return fmt.Sprintf("at %s:%d", at.File, at.Line)
	}
	text := s.Module.Op(inst).String()
	if number := s.Module.Decoded(inst); number != 0 {
		text = fmt.Sprintf("%%%d = %s", number, text)
	}
	for _, f := range s.Module.Functions {
		if name := s.Index.Name(f.ID); name != "" && contains(f, inst) {
			text += " in " + name
		}
	}
	return "at " + text
}

func contains(f *ir.Function, inst ir.ID) bool {
	for _, block := range f.Blocks {
		for _, id := range block.Insts {
			if id == inst {
				return true
			}
		}
	}
	return false
}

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
			c.check(func(w *wave, s *step) { w.require(s.inst, what, s.in[0], w.real()) }, r)
		}
	}
}

func (w *wave) require(inst ir.ID, what string, r reg, m lanes) {
	if m &= w.undefined[r]; m != 0 {
		check, cause := w.describeUndefined(w.blame[r])
		w.fault(inst, m.first(), check, cause+" reaches "+what)
	}
}

// describeUndefined says where an undefined value came from, and which check that concerns.
func (w *wave) describeUndefined(blame ir.ID) (check, cause string) {
	op, place := w.Module.Op(blame), " "+where(w.Shader, blame)+","
	in, _ := instructionOf(w.Module, blame)
	_, samples := samplingOf(op)
	switch class := op.Info().Class; {
	case op == grammar.OpVariable:
		return Unwritten, "a never-written value of " + cmp.Or(w.Index.Name(blame), "a variable")
	case op == grammar.OpUndef:
		return Unwritten, "a never-written value"
	case samples || class == grammar.ClassDerivative:
		return Undefined, "a derivative in a quad that has diverged or lost a pixel to discard, taken" + place
	case op == grammar.OpImageQuerySizeLod:
		return Undefined, "the size of a mipmap level that is not there, asked for" + place
	case class == grammar.ClassImage:
		return Unwritten, "a texel from outside its image, read" + place
	case op >= grammar.OpGroupNonUniformBallotBitExtract && op <= grammar.OpGroupNonUniformBallotFindMSB:
		return Undefined, "a bit that a ballot does not have, asked for" + place
	case domainOf(in).what != "":
		return Undefined, "the undefined result of " + domainOf(in).what + "," + place
	}
	return Unwritten, "a value from an inactive invocation, read" + place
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
					w.fault(s.inst, lane, Division, "integer division by zero")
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
		w.require(s.inst, use, s.in[0], w.real())
		indexes, lengths := w.row(s.in[0]), w.row(s.in[1])
		for lane := range w.real().all {
			if uint64(b.scalar.Signed(indexes[lane])) >= lengths[lane] {
				w.fault(s.inst, lane, Bounds, fmt.Sprintf("index %s is out of bounds for %s, whose length is %d", b.scalar.Format(indexes[lane]), b.name, lengths[lane]))
			}
		}
	}, b.index, b.length)
}
