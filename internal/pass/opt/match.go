package opt

import (
	"github.com/goshade/goshade/internal/pass/opt/rules"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// matcher holds what a pattern's terms have matched.
type matcher struct {
	rules   *rules.Index
	bound   [rules.Slots]ir.ID
	forbids marks // of the instructions that the pattern takes in
	gains   marks // which one of those has, and so the result must
	loses   marks // which one lacks, and so the result may not have
}

// applyRules is like rewrite, for the table of rules.
func (o *Optimizer) applyRules(id ir.ID) ir.ID {
	code, state := o.m.Op(id), &o.walk.matcher
	if int(code) >= len(state.rules) {
		return 0
	}
	ext := o.glslOp(id)
	for i := range state.rules[code] {
		r := &state.rules[code][i]
		if r.Pattern.Ext != ext || r.Domain >= rules.ExactFloats && o.traits.floatControls || r.Domain == rules.FiniteFloats && o.traits.invariant {
			continue
		}
		if *state = (matcher{rules: state.rules, forbids: pinned}); r.Domain == rules.FiniteFloats {
			state.forbids |= precise
		}
		if o.matchInstruction(r.Pattern, id) {
			value := o.build(r.Result, id)
			if value == id {
				o.marks.Set(id, o.marks.Get(id)&^state.loses|state.gains)
			}
			if value != 0 {
				return value
			}
		}
	}
	return 0
}

func (o *Optimizer) match(t *rules.Term, id ir.ID) bool {
	m := o.m
	switch t.Kind {
	case rules.Instruction:
		return m.Op(id) == t.Op && o.glslOp(id) == t.Ext && o.matchInstruction(t, id)
	case rules.Number, rules.Truth:
		if !o.isConstant(id) {
			return false
		}
		bits, splat := o.splatBits(id)
		want, ok := o.literalBits(t, m.Type(id))
		return splat && ok && bits == want
	case rules.AnyConstant:
		if !o.isConstant(id) {
			return false
		}
	}
	bound := &o.walk.matcher.bound[t.Slot]
	if *bound == 0 {
		*bound = id
	}
	return *bound == id
}

func (o *Optimizer) matchInstruction(t *rules.Term, id ir.ID) bool {
	state, args := &o.walk.matcher, o.operands(id)
	if o.has(id, state.forbids) {
		return false
	}
	state.gains |= o.marks.Get(id) & precise
	state.loses |= relaxed &^ o.marks.Get(id)
	if isCommutative(t.Op) {
		before := state.bound
		if o.match(t.Args[0], args[0]) && o.match(t.Args[1], args[1]) {
			return true
		}
		state.bound = before
		return o.match(t.Args[0], args[1]) && o.match(t.Args[1], args[0])
	}
	for i, arg := range t.Args {
		if !o.match(arg, args[i]) {
			return false
		}
	}
	return true
}

// literalBits returns what a number or truth is in a scalar or vector type.
func (o *Optimizer) literalBits(t *rules.Term, typ ir.ID) (uint64, bool) {
	n, ok := o.numeric(typ)
	if !ok || n.Cols != 1 || (n.Scalar == eval.Bool) != (t.Kind == rules.Truth) {
		return 0, false
	}
	if n.Scalar.IsFloat() {
		return n.Scalar.FromFloat(float64(t.Value)), true
	}
	return uint64(t.Value) & n.Scalar.Mask(), true
}

// build makes a rule's result in place of the instruction that matched, or returns zero if
// the types do not allow it: integers may differ in sign, and a condition in size.
func (o *Optimizer) build(t *rules.Term, id ir.ID) ir.ID {
	m, typ := o.m, o.m.Type(id)
	if _, ok := o.numeric(typ); !ok {
		return 0
	}
	if t.Kind != rules.Instruction {
		return o.ofType(typ, o.operand(t, typ))
	}
	words := make([]ir.Word, 0, 5)
	if t.Op == grammar.OpExtInst {
		words = append(words, m.Arg(id, 0), ir.Word(t.Ext))
	}
	for _, arg := range t.Args {
		value := o.operand(arg, typ)
		if value == 0 || t.Op != grammar.OpSelect && m.Components(m.Type(value)) != m.Components(typ) {
			return 0
		}
		words = append(words, value)
	}
	return o.redefine(id, t.Op, words...)
}

// operand returns the value of a term that needs no new instruction, or zero.
func (o *Optimizer) operand(t *rules.Term, typ ir.ID) ir.ID {
	switch t.Kind {
	case rules.Number, rules.Truth:
		if bits, ok := o.literalBits(t, typ); ok {
			return o.m.Splat(typ, bits)
		}
		return 0
	case rules.Instruction:
		operands := make([]ir.ID, 0, 2)
		for _, arg := range t.Args {
			operands = append(operands, o.operand(arg, typ))
		}
		return o.foldOn(t.Instruction, typ, operands...)
	}
	return o.walk.matcher.bound[t.Slot]
}
