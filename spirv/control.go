package spirv

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Func declares a function, which can be called at once and given its body later by [Value.Define].
// One that gets none must be imported, with a LinkageAttributes decoration.
func (b *Builder) Func(resultType Value, parameterTypes ...Value) Value {
	if !b.working() {
		return Value{}
	}
	saved := b.cursor
	b.cursor = cursor{}
	function := b.Function(resultType, FunctionControlNone, b.TypeFunction(resultType, parameterTypes...))
	for _, typ := range parameterTypes {
		b.FunctionParameter(typ)
	}
	b.cursor = saved
	return function
}

// Define gives a function from [Builder.Func] the code that body adds. A function with no result
// returns at the end of it. Definitions may nest.
func (v Value) Define(body func(parameters []Value)) Value {
	b := v.b
	if !b.working() {
		return v
	}
	if v.Op() != OpFunction || len(v.Blocks()) > 0 || b.nodes[v.resolved()].next == 0 || body == nil {
		b.failf("it needs a function that has no body yet, and a body")
		return v
	}
	saved, function := b.cursor, v.resolved()
	b.cursor = cursor{before: b.endOf(function), function: function}
	b.Label()
	body(v.Parameters())
	switch {
	case !b.inBlock():
	case v.Type().Op() == OpTypeVoid:
		b.Return()
	case b.dead:
		b.Unreachable()
	default:
		b.failf("the function has a result, but its body can end without a ReturnValue")
	}
	b.cursor = saved
	return v
}

func (b *Builder) endOf(function ir.ID) ir.ID {
	for b.m.Op(function) != grammar.OpFunctionEnd && b.m.Op(function) != ir.OpPending {
		function = b.nodes[function].next
	}
	return function
}

// NewBlock returns a label to branch to now, and to [Builder.Start] later.
func (b *Builder) NewBlock() Value {
	if !b.working() {
		return Value{}
	}
	label := b.m.NewLabel()
	b.adopt(label)
	return b.value(label)
}

// Start opens a block from [Builder.NewBlock] at the cursor. The one before it must have ended.
func (b *Builder) Start(block Value) *Builder {
	switch label := b.argument(1, block); {
	case label == 0:
	case b.m.Op(label) != grammar.OpLabel || b.node(label).next != 0:
		b.failf("it needs a label from NewBlock that has not been started")
	default:
		b.place(label)
		b.last = label
	}
	return b
}

// Block returns the label of the block that the cursor is in, as a [Builder.Phi] needs it.
func (b *Builder) Block() Value {
	if !b.working() || b.before == 0 {
		return Value{}
	}
	for id := b.nodes[b.before].prev; b.m.Op(id) != grammar.OpFunction && b.m.Op(id) != ir.OpPending; id = b.nodes[id].prev {
		if b.m.Op(id) == grammar.OpLabel {
			return b.value(id)
		}
	}
	return Value{}
}

// Forward returns a Value to use before its instruction can be made, as the operand of a phi
// or a forward pointer needs. [Value.ReplaceUses] must later say what it stands for.
func (b *Builder) Forward() Value {
	if !b.working() {
		return Value{}
	}
	id := b.m.Reserve()
	b.adopt(id)
	return b.value(id)
}

// exits holds the labels that Break and Continue go to.
type exits struct{ onBreak, onContinue Value }

// arm fills a block of a construct, and leaves it for next unless body has ended it.
func (b *Builder) arm(block Value, body func(), next Value) {
	if b.enter(block); body != nil && b.working() {
		body()
	}
	if b.inBlock() {
		b.Branch(next)
	}
}

// enter starts a block of a construct. All the forward branches to it have been made.
func (b *Builder) enter(block Value) *Builder {
	if b.Start(block).working() {
		b.dead = !b.nodes[block.id].reached
	}
	return b
}

// If adds a selection that runs the code of then if the condition holds.
func (b *Builder) If(condition Value, then func(), control ...SelectionControl) *Builder {
	return b.IfElse(condition, then, nil, control...)
}

// IfElse is If with code for when the condition does not hold.
func (b *Builder) IfElse(condition Value, then, otherwise func(), control ...SelectionControl) *Builder {
	yes, merge := b.NewBlock(), b.NewBlock()
	no := merge
	if otherwise != nil {
		no = b.NewBlock()
	}
	b.SelectionMerge(merge, either(control)).BranchConditional(condition, yes, no)
	b.arm(yes, then, merge)
	if otherwise != nil {
		b.arm(no, otherwise, merge)
	}
	return b.enter(merge)
}

// Loop adds the loop that C writes as for (; condition; step) body. Any of the three may be nil.
func (b *Builder) Loop(condition func() Value, body, step func(), control ...LoopControl) *Builder {
	if !b.working() {
		return b
	}
	outer := b.exits
	header, first, next, merge := b.NewBlock(), b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.Branch(header).enter(header).LoopMerge(merge, next, control...).Branch(first)
	if b.exits = (exits{}); condition != nil {
		b.enter(first)
		first = b.NewBlock()
		b.BranchConditional(condition(), first, merge)
	}
	b.exits = exits{merge, next}
	b.arm(first, body, next)
	b.exits = exits{}
	b.arm(next, step, header)
	b.exits = outer
	return b.enter(merge)
}

// Case is one arm of [Builder.SwitchCases].
type Case struct {
	Literals []int64 // none for the default
	Body     func()
}

// SwitchCases adds a selection among the cases. None falls through to the next.
func (b *Builder) SwitchCases(selector Value, cases ...Case) *Builder {
	if !b.working() {
		return b
	}
	merge, blocks := b.NewBlock(), each(cases, func(Case) Value { return b.NewBlock() })
	var targets []SwitchTarget
	otherwise, seen := merge, map[int64]bool{}
	for i, c := range cases {
		if len(c.Literals) == 0 {
			if otherwise != merge {
				b.failf("there are two defaults")
			}
			otherwise = blocks[i]
		}
		for _, literal := range c.Literals {
			if seen[literal] {
				b.failf("there are two cases for %d", literal)
			}
			seen[literal], targets = true, append(targets, SwitchTarget{literal, blocks[i]})
		}
	}
	b.SelectionMerge(merge, SelectionControlNone).Switch(selector, otherwise, targets...)
	outer := b.exits
	b.exits.onBreak = merge
	for i, c := range cases {
		b.arm(blocks[i], c.Body, merge)
	}
	b.exits = outer
	return b.enter(merge)
}

// Break leaves the innermost [Builder.Loop] or [Builder.SwitchCases], and ends the block.
func (b *Builder) Break() *Builder {
	if !b.working() {
		return b
	}
	if b.exits.onBreak.b == nil {
		b.failf("it is not in the body of a Loop or of SwitchCases")
	}
	return b.Branch(b.exits.onBreak)
}

// Continue goes on to the step of the innermost [Builder.Loop], and ends the block.
func (b *Builder) Continue() *Builder {
	if !b.working() {
		return b
	}
	if b.exits.onContinue.b == nil {
		b.failf("it is not in the body of a Loop")
	}
	return b.Branch(b.exits.onContinue)
}
