package opt

import (
	"sync"

	"github.com/goshade/goshade/internal/eval"
	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
)

// rule rewrites what matches a pattern.
type rule struct{ pattern, result *term }

type termKind uint8

const (
	instruction termKind = iota
	anyValue
	anyBool
	anyConstant
	number
	truth
)

// term is a node of a pattern or of a result.
type term struct {
	kind  termKind
	slot  uint8 // of what matches any value
	value int8  // of a number or truth
	eval.Instruction
	args []*term
}

func op(code grammar.Op) func(...*term) *term {
	return func(args ...*term) *term { return &term{Instruction: eval.Instruction{Op: code}, args: args} }
}

func glsl(code grammar.ExtOp) func(...*term) *term {
	return func(args ...*term) *term {
		return &term{Instruction: eval.Instruction{Op: grammar.OpExtInst, Ext: code}, args: args}
	}
}

// domain says what a group of rules works on.
type domain uint8

const (
	integers domain = iota
	booleans
	exactFloats
	finiteFloats
)

var ruleGroups = [...]func() []rule{
	integers: integerRules, booleans: booleanRules, exactFloats: exactFloatRules, finiteFloats: finiteFloatRules,
}

type indexedRule struct {
	rule
	domain domain
}

// ruleIndex lists the rules by the opcode at the root of their pattern.
type ruleIndex [grammar.OpBitCount][]indexedRule

var (
	indexOnce   sync.Once
	rulesByRoot *ruleIndex
)

func indexRules() {
	rulesByRoot = new(ruleIndex)
	for i, group := range ruleGroups {
		for _, r := range group() {
			rulesByRoot[r.pattern.Op] = append(rulesByRoot[r.pattern.Op], indexedRule{r, domain(i)})
		}
	}
}

// matcher holds what a pattern's terms have matched.
type matcher struct {
	bound   [7]ir.ID
	forbids marks // of the instructions that the pattern takes in
	gains   marks // which one of those has, and so the result must
	loses   marks // which one lacks, and so the result may not have
}

// applyRules is like rewrite, for the table of rules.
func (o *Optimizer) applyRules(id ir.ID) ir.ID {
	code := o.m.Op(id)
	if int(code) >= len(rulesByRoot) {
		return 0
	}
	ext, state := o.glslOp(id), &o.walk.matcher
	for i := range rulesByRoot[code] {
		r := &rulesByRoot[code][i]
		if r.pattern.Ext != ext || r.domain >= exactFloats && o.traits.floatControls || r.domain == finiteFloats && o.traits.invariant {
			continue
		}
		if *state = (matcher{forbids: pinned}); r.domain == finiteFloats {
			state.forbids |= precise
		}
		if o.matchInstruction(r.pattern, id) {
			value := o.build(r.result, id)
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

func (o *Optimizer) match(t *term, id ir.ID) bool {
	m := o.m
	switch t.kind {
	case instruction:
		return m.Op(id) == t.Op && o.glslOp(id) == t.Ext && o.matchInstruction(t, id)
	case number, truth:
		if !o.isConstant(id) {
			return false
		}
		bits, splat := o.splatBits(id)
		want, ok := o.literalBits(t, m.Type(id))
		return splat && ok && bits == want
	case anyConstant:
		if !o.isConstant(id) {
			return false
		}
	}
	bound := &o.walk.matcher.bound[t.slot]
	if *bound == 0 {
		*bound = id
	}
	return *bound == id
}

func (o *Optimizer) matchInstruction(t *term, id ir.ID) bool {
	state, args := &o.walk.matcher, o.operands(id)
	if o.has(id, state.forbids) {
		return false
	}
	state.gains |= o.marks.Get(id) & precise
	state.loses |= relaxed &^ o.marks.Get(id)
	if isCommutative(t.Op) {
		before := state.bound
		if o.match(t.args[0], args[0]) && o.match(t.args[1], args[1]) {
			return true
		}
		state.bound = before
		return o.match(t.args[0], args[1]) && o.match(t.args[1], args[0])
	}
	for i, arg := range t.args {
		if !o.match(arg, args[i]) {
			return false
		}
	}
	return true
}

// literalBits returns what a number or truth is in a scalar or vector type.
func (o *Optimizer) literalBits(t *term, typ ir.ID) (uint64, bool) {
	n, ok := o.numeric(typ)
	if !ok || n.Cols != 1 || (n.Scalar == eval.Bool) != (t.kind == truth) {
		return 0, false
	}
	if n.Scalar.IsFloat() {
		return n.Scalar.FromFloat(float64(t.value)), true
	}
	return uint64(t.value) & n.Scalar.Mask(), true
}

// build makes a rule's result in place of the instruction that matched, or returns zero if
// the types do not allow it: integers may differ in sign, and a condition in size.
func (o *Optimizer) build(t *term, id ir.ID) ir.ID {
	m, typ := o.m, o.m.Type(id)
	if _, ok := o.numeric(typ); !ok {
		return 0
	}
	if t.kind != instruction {
		return o.ofType(typ, o.operand(t, typ))
	}
	words := make([]ir.Word, 0, 5)
	if t.Op == grammar.OpExtInst {
		words = append(words, m.Arg(id, 0), ir.Word(t.Ext))
	}
	for _, arg := range t.args {
		value := o.operand(arg, typ)
		if value == 0 || t.Op != grammar.OpSelect && m.Components(m.Type(value)) != m.Components(typ) {
			return 0
		}
		words = append(words, value)
	}
	return o.redefine(id, t.Op, words...)
}

// operand returns the value of a term that needs no new instruction, or zero.
func (o *Optimizer) operand(t *term, typ ir.ID) ir.ID {
	switch t.kind {
	case number, truth:
		if bits, ok := o.literalBits(t, typ); ok {
			return o.m.Splat(typ, bits)
		}
		return 0
	case instruction:
		operands := make([]ir.ID, 0, 2)
		for _, arg := range t.args {
			operands = append(operands, o.operand(arg, typ))
		}
		return o.foldOn(t.Instruction, typ, operands...)
	}
	return o.walk.matcher.bound[t.slot]
}
