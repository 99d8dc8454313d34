package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// trial is one choice of values for the terms of a rule.
type trial struct {
	scalar eval.Scalar
	values [Slots]uint64
}

func (tr *trial) evaluate(t *testing.T, e *Term) eval.Value {
	scalar := func(s eval.Scalar, bits uint64) eval.Value {
		return eval.Value{Type: eval.Type{Scalar: s, Rows: 1, Cols: 1}, Bits: []uint64{bits & s.Mask()}}
	}
	switch {
	case e.Kind == AnyBool:
		return scalar(eval.Bool, tr.values[e.Slot])
	case e.Kind == Truth:
		return scalar(eval.Bool, uint64(e.Value))
	case e.Kind == Number && tr.scalar.IsFloat():
		return scalar(tr.scalar, tr.scalar.FromFloat(float64(e.Value)))
	case e.Kind == Number:
		return scalar(tr.scalar, uint64(e.Value))
	case e.Kind != Instruction:
		return scalar(tr.scalar, tr.values[e.Slot])
	}
	var args []eval.Value
	for _, arg := range e.Args {
		args = append(args, tr.evaluate(t, arg))
	}
	result := scalar(args[len(args)-1].Scalar, 0)
	if e.Op.Info().Class == grammar.ClassRelationalAndLogical && e.Op != grammar.OpSelect {
		result = scalar(eval.Bool, 0)
	}
	if !eval.Fold(e.Instruction, result.Type, result.Bits, args...) {
		t.Fatalf("cannot evaluate %v", e)
	}
	return result
}

func (t *Term) String() string {
	switch t.Kind {
	case Instruction:
		return fmt.Sprint(t.Op, "/", t.Ext, t.Args)
	case Number, Truth:
		return fmt.Sprint(t.Value)
	}
	return "xyzpqcd"[t.Slot : t.Slot+1]
}

func edgeValues(s eval.Scalar, finite bool) []uint64 {
	top := uint64(1) << (s.Bits() - 1)
	if !s.IsFloat() {
		return []uint64{0, 1, 2, 3, 31, top - 1, top, top + 1, s.Mask() - 1, s.Mask()}
	}
	inf := s.FromFloat(math.Inf(1))
	values := []uint64{0, 1, s.FromFloat(0.1), s.FromFloat(1), s.FromFloat(1) + 1, s.FromFloat(3), inf - 1}
	if !finite {
		values = append(values, inf, inf+1)
	}
	for _, v := range slices.Clone(values) {
		values = append(values, v|top)
	}
	return values
}

func TestBothSidesOfEveryRuleAgree(t *testing.T) {
	floats := []eval.Scalar{eval.Float16, eval.Float32, eval.Float64}
	scalars := [len(groups)][]eval.Scalar{
		Integers: {eval.Int8, eval.Uint16, eval.Int32, eval.Uint32, eval.Int64}, Booleans: {eval.Int32},
		ExactFloats: floats, FiniteFloats: floats,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range slices.Concat(All()[:]...) {
		for _, s := range scalars[r.Domain] {
			checkRule(t, r, s, random)
		}
	}
}

func checkRule(t *testing.T, r Rule, s eval.Scalar, random *rand.Rand) {
	edges := edgeValues(s, r.Domain == FiniteFloats)
	for round := range 500 {
		tr := trial{scalar: s}
		for slot := range tr.values {
			if tr.values[slot] = edges[random.IntN(len(edges))]; round%4 == 0 && r.Domain != FiniteFloats {
				tr.values[slot] = random.Uint64()
			}
		}
		before, after := tr.evaluate(t, r.Pattern), tr.evaluate(t, r.Result)
		same := before.Type == after.Type && before.Bits[0] == after.Bits[0]
		if before.Scalar.IsFloat() {
			a, b := s.ToFloat(before.Bits[0]), s.ToFloat(after.Bits[0])
			same = same || math.IsNaN(a) && math.IsNaN(b) || r.Domain == FiniteFloats && a == b
		}
		if !same {
			t.Errorf("%v is %#x but %v is %#x, for %d-bit values %#x", r.Pattern, before.Bits, r.Result, after.Bits, s.Bits(), tr.values)
			return
		}
	}
}

func TestNoRuleAddsAnInstruction(t *testing.T) {
	var constant func(*Term) bool
	constant = func(e *Term) bool {
		return e.Kind == AnyConstant || e.Kind == Instruction && !slices.ContainsFunc(e.Args, func(arg *Term) bool { return !constant(arg) })
	}
	for _, r := range slices.Concat(All()[:]...) {
		for _, arg := range r.Result.Args {
			if arg.Kind == Instruction && !constant(arg) {
				t.Errorf("the result of %v needs a second instruction, %v", r.Pattern, arg)
			}
		}
	}
}
