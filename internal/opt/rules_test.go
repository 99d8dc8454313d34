package opt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/internal/eval"
	"github.com/goshade/goshade/internal/grammar"
)

// trial is one choice of values for the terms of a rule.
type trial struct {
	scalar eval.Scalar
	values [len(matcher{}.bound)]uint64
}

func (tr *trial) evaluate(t *testing.T, e *term) eval.Value {
	scalar := func(s eval.Scalar, bits uint64) eval.Value {
		return eval.Value{Type: eval.Type{Scalar: s, Rows: 1, Cols: 1}, Bits: []uint64{bits & s.Mask()}}
	}
	switch {
	case e.kind == anyBool:
		return scalar(eval.Bool, tr.values[e.slot])
	case e.kind == truth:
		return scalar(eval.Bool, uint64(e.value))
	case e.kind == number && tr.scalar.IsFloat():
		return scalar(tr.scalar, tr.scalar.FromFloat(float64(e.value)))
	case e.kind == number:
		return scalar(tr.scalar, uint64(e.value))
	case e.kind != instruction:
		return scalar(tr.scalar, tr.values[e.slot])
	}
	var args []eval.Value
	for _, arg := range e.args {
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

func (t *term) String() string {
	switch t.kind {
	case instruction:
		return fmt.Sprint(t.Op, "/", t.Ext, t.args)
	case number, truth:
		return fmt.Sprint(t.value)
	}
	return "xyzpqcd"[t.slot : t.slot+1]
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
	scalars := [len(ruleGroups)][]eval.Scalar{
		integers: {eval.Int8, eval.Uint16, eval.Int32, eval.Uint32, eval.Int64}, booleans: {eval.Int32},
		exactFloats: floats, finiteFloats: floats,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, group := range ruleGroups {
		for _, r := range group() {
			for _, s := range scalars[i] {
				checkRule(t, r, domain(i), s, random)
			}
		}
	}
}

func checkRule(t *testing.T, r rule, in domain, s eval.Scalar, random *rand.Rand) {
	edges := edgeValues(s, in == finiteFloats)
	for round := range 500 {
		tr := trial{scalar: s}
		for slot := range tr.values {
			if tr.values[slot] = edges[random.IntN(len(edges))]; round%4 == 0 && in != finiteFloats {
				tr.values[slot] = random.Uint64()
			}
		}
		before, after := tr.evaluate(t, r.pattern), tr.evaluate(t, r.result)
		same := before.Type == after.Type && before.Bits[0] == after.Bits[0]
		if before.Scalar.IsFloat() {
			a, b := s.ToFloat(before.Bits[0]), s.ToFloat(after.Bits[0])
			same = same || math.IsNaN(a) && math.IsNaN(b) || in == finiteFloats && a == b
		}
		if !same {
			t.Errorf("%v is %#x but %v is %#x, for %d-bit values %#x", r.pattern, before.Bits, r.result, after.Bits, s.Bits(), tr.values)
			return
		}
	}
}

func TestNoRuleAddsAnInstruction(t *testing.T) {
	var constant func(*term) bool
	constant = func(e *term) bool {
		return e.kind == anyConstant || e.kind == instruction && !slices.ContainsFunc(e.args, func(arg *term) bool { return !constant(arg) })
	}
	for _, group := range ruleGroups {
		for _, r := range group() {
			for _, arg := range r.result.args {
				if arg.kind == instruction && !constant(arg) {
					t.Errorf("the result of %v needs a second instruction, %v", r.pattern, arg)
				}
			}
		}
	}
}
