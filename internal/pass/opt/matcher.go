package opt

import (
	"github.com/goshade/goshade/internal/pass/opt/rules"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// matcher applies the table of rewrite rules.
type matcher struct {
	folder
	rules *rules.Index
	state match
}

// match holds what a pattern's terms have matched.
type match struct {
	bound   [rules.Slots]ir.ID
	forbids flags // of the instructions that the pattern takes in
	gains   flags // which one of those has, and so the result must
	loses   flags // which one lacks, and so the result may not have
}

// applyRules is like simplifier.rewrite, for the table of rules.
func (mt *matcher) applyRules(id ir.ID) ir.ID {
	code, state := mt.m.Op(id), &mt.state
	if int(code) >= len(mt.rules) || len(mt.rules[code]) == 0 {
		return 0
	}
	list, ext, makers := mt.rules[code], mt.m.GLSLOp(id), mt.makersOf(id)
	for i := range list {
		r := &list[i]
		if r.Needs&^makers != 0 || r.Pattern.Ext != ext || r.Domain >= rules.ExactFloats && mt.traits.floatControls || r.Domain == rules.FiniteFloats && mt.traits.invariant {
			continue
		}
		if *state = (match{forbids: pinned}); r.Domain == rules.FiniteFloats {
			state.forbids |= precise
		}
		if mt.matchInstruction(r.Pattern, id) && (r.Domain != rules.FiniteFloats || !mt.testsForNaN()) {
			value := mt.build(r.Result, id)
			if value == id {
				mt.flags.Set(id, mt.flags.Get(id)&^state.loses|state.gains)
			}
			if value != 0 {
				return value
			}
		}
	}
	return 0
}

func (mt *matcher) makersOf(id ir.ID) (makers rules.Makers) {
	args, kinds := mt.m.Operands(id)
	for i, operand := range args {
		if !kinds[i].IsID() {
			continue
		}
		if op := mt.m.Op(operand); ir.IsConstant(op) {
			makers |= rules.Constants
		} else {
			makers |= rules.MadeBy(op)
		}
	}
	return makers
}

func (mt *matcher) match(t *rules.Term, id ir.ID) bool {
	m := mt.m
	switch t.Kind {
	case rules.Instruction:
		return m.Op(id) == t.Op && mt.m.GLSLOp(id) == t.Ext && mt.matchInstruction(t, id)
	case rules.Number, rules.Truth:
		if !mt.isConstant(id) {
			return false
		}
		bits, splat := mt.splatBits(id)
		if !splat || (bits == 0) != (t.Value == 0) { // which settles most, before the type is looked at
			return false
		}
		want, ok := mt.literalBits(t, m.Type(id))
		return ok && bits == want
	case rules.AnyConstant:
		if !mt.isConstant(id) {
			return false
		}
	}
	bound := &mt.state.bound[t.Slot]
	if *bound == 0 {
		*bound = id
	}
	return *bound == id
}

func (mt *matcher) matchInstruction(t *rules.Term, id ir.ID) bool {
	state, args := &mt.state, mt.operands(id)
	if mt.has(id, state.forbids) {
		return false
	}
	state.gains |= mt.flags.Get(id) & precise
	state.loses |= relaxed &^ mt.flags.Get(id)
	if isCommutative(t.Op) {
		before := state.bound
		if mt.match(t.Args[0], args[0]) && mt.match(t.Args[1], args[1]) {
			return true
		}
		state.bound = before
		return mt.match(t.Args[0], args[1]) && mt.match(t.Args[1], args[0])
	}
	for i, arg := range t.Args {
		if !mt.match(arg, args[i]) {
			return false
		}
	}
	return true
}

// literalBits returns what a number or truth is in a scalar or vector type.
func (mt *matcher) literalBits(t *rules.Term, typ ir.ID) (uint64, bool) {
	n, ok := mt.numeric(typ)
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
func (mt *matcher) build(t *rules.Term, id ir.ID) ir.ID {
	m, typ := mt.m, mt.m.Type(id)
	if _, ok := mt.numeric(typ); !ok {
		return 0
	}
	if t.Kind != rules.Instruction {
		return mt.ofType(typ, mt.operand(t, typ))
	}
	words := make([]ir.Word, 0, 5)
	if t.Op == grammar.OpExtInst {
		words = append(words, m.Arg(id, 0), ir.Word(t.Ext))
	}
	for _, arg := range t.Args {
		value := mt.operand(arg, typ)
		if value == 0 || t.Op != grammar.OpSelect && m.Components(m.Type(value)) != m.Components(typ) {
			return 0
		}
		words = append(words, value)
	}
	return mt.redefine(id, t.Op, words...)
}

// operand returns the value of a term that needs no new instruction, or zero.
func (mt *matcher) operand(t *rules.Term, typ ir.ID) ir.ID {
	switch t.Kind {
	case rules.Number, rules.Truth:
		if bits, ok := mt.literalBits(t, typ); ok {
			return mt.m.Splat(typ, bits)
		}
		return 0
	case rules.Instruction:
		operands := make([]ir.ID, 0, 2)
		for _, arg := range t.Args {
			operands = append(operands, mt.operand(arg, typ))
		}
		return mt.foldOn(t.Instruction, typ, operands...)
	}
	return mt.state.bound[t.Slot]
}
