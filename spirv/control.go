package spirv

import (
	"github.com/goshade/goshade/internal/spv/build"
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

// exits holds the constructs that Break and Continue leave.
type exits struct{ onBreak, onContinue build.Construct }

// blocks lets a build.Flow write at the cursor.
type blocks Builder

func (w *blocks) NewLabel() ir.ID { return (*Builder)(w).NewBlock().id }

// Start opens a block of a construct. All the forward branches to it have been made.
func (w *blocks) Start(label ir.ID) {
	if b := (*Builder)(w); b.Start(b.value(label)).working() {
		b.dead = !b.nodes[label].reached
	}
}

// Current gives only whether a block is open, which is all that a Flow needs for statements.
func (w *blocks) Current() ir.ID {
	if !(*Builder)(w).inBlock() {
		return 0
	}
	return w.before
}

func (w *blocks) Emit(op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	b := (*Builder)(w)
	// A merge block that nothing reaches stays open, so that the caller's code need not ask.
	if !b.working() || op == grammar.OpUnreachable {
		return 0
	}
	b.last = b.m.NewInst(op, typ, args...)
	b.adopt(b.last)
	b.place(b.last)
	if err := b.m.Malformed(b.last); err != nil {
		b.failf("%v", err)
	}
	return b.last
}

// fill runs the caller's code for a block of a construct.
func (b *Builder) fill(body func()) {
	if body != nil && b.working() {
		body()
	}
}

// If adds a selection that runs the code of then if the condition holds.
func (b *Builder) If(condition Value, then func(), control ...SelectionControl) *Builder {
	return b.IfElse(condition, then, nil, control...)
}

// IfElse is If with code for when the condition does not hold.
func (b *Builder) IfElse(condition Value, then, otherwise func(), control ...SelectionControl) *Builder {
	id := b.argument(1, condition)
	if id == 0 {
		return b
	}
	if otherwise == nil {
		b.flow.If(id, grammar.SelectionControl(either(control)))
		b.fill(then)
	} else {
		b.flow.IfElse(id, grammar.SelectionControl(either(control)))
		b.fill(then)
		b.flow.Else()
		b.fill(otherwise)
	}
	b.flow.End()
	return b
}

// Loop adds the loop that C writes as for (; condition; step) body. Any of the three may be nil.
func (b *Builder) Loop(condition func() Value, body, step func(), control ...LoopControl) *Builder {
	if !b.working() {
		return b
	}
	outer, hints := b.exits, encoder{b: b, op: grammar.OpLoopMerge, argument: 4}
	hints.mask(mask{bits: joined(control)})
	loop := b.flow.Loop()
	b.flow.Body(hints.words...)
	if b.exits = (exits{}); condition != nil {
		b.flow.While(b.argument(1, condition()))
	}
	b.exits = exits{loop, loop}
	b.fill(body)
	b.exits = exits{}
	b.flow.Continuing()
	b.fill(step)
	b.exits = outer
	b.flow.End()
	return b
}

// Case is one arm of [Builder.SwitchCases].
type Case struct {
	Literals []int64 // none for the default
	Body     func()
}

// SwitchCases adds a selection among the cases. None falls through to the next.
func (b *Builder) SwitchCases(selector Value, cases ...Case) *Builder {
	id := b.argument(1, selector)
	if id == 0 {
		return b
	}
	targets, otherwise := b.switchTargets(b.m.Type(id), cases)
	if len(targets) > build.MaxCases {
		b.failf("there are more than the %d cases that SPIR-V allows", build.MaxCases)
	}
	if !b.working() {
		return b
	}
	outer := b.exits
	b.exits.onBreak = b.flow.Switch(b.m, id, len(cases), otherwise, targets, grammar.SelectionControlNone)
	for _, c := range cases {
		b.flow.Arm()
		b.fill(c.Body)
		b.flow.Break(b.flow.Innermost())
	}
	b.exits = outer
	b.flow.End()
	return b
}

func (b *Builder) switchTargets(selector ir.ID, cases []Case) (targets []build.Case, otherwise int) {
	if b.m.Op(selector) != grammar.OpTypeInt {
		b.failf("the selector must be an integer")
	}
	otherwise, seen := build.NoDefault, map[int64]bool{}
	for i, c := range cases {
		if len(c.Literals) == 0 {
			if otherwise != build.NoDefault {
				b.failf("there are two defaults")
			}
			otherwise = i
		}
		for _, literal := range c.Literals {
			if seen[literal] {
				b.failf("there are two cases for %d", literal)
			}
			seen[literal], targets = true, append(targets, build.Case{Value: uint64(literal), Arm: i})
		}
	}
	return targets, otherwise
}

// Break leaves the innermost [Builder.Loop] or [Builder.SwitchCases], and ends the block.
func (b *Builder) Break() *Builder {
	if b.working() && b.mayJump(b.exits.onBreak, "a Loop or of SwitchCases") {
		b.flow.Break(b.exits.onBreak)
	}
	return b
}

// Continue goes on to the step of the innermost [Builder.Loop], and ends the block.
func (b *Builder) Continue() *Builder {
	if b.working() && b.mayJump(b.exits.onContinue, "a Loop") {
		b.flow.Continue(b.exits.onContinue)
	}
	return b
}

func (b *Builder) mayJump(target build.Construct, what string) bool {
	if target == 0 {
		b.failf("it is not in the body of %s", what)
	} else if !b.inBlock() {
		b.failf("it follows the end of its block")
	}
	return b.working()
}
