package build

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Blocks is where a Flow puts its labels and branches. An *ir.Builder is one.
type Blocks interface {
	NewLabel() ir.ID
	Start(label ir.ID)
	Current() ir.ID // zero if no block is open
	Emit(op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID
}

// Flow builds structured control flow. Each construct is begun in an open block, filled by its
// caller, and finished with End:
//
//	flow.IfElse(c, 0)    loop := flow.Loop()       s := flow.Switch(x, 2, 1, cases, 0)
//	...                  flow.Body()               flow.Arm()
//	flow.Else()          flow.While(c)             ...
//	...                  ...                       flow.Break(s)
//	flow.End()           if flow.Continuing() {    flow.Arm()
//	                         ...                   ...
//	                     }                         flow.End()
//	                     flow.End()
//
// After a jump, and after a construct that nothing leaves, no block is open, and the caller must
// skip the statements that follow. A function that jumps out of several loops or switches at once
// needs flow.Rewriter.Legalize when it is complete.
type Flow struct {
	blocks Blocks
	open   []construct
	arms   []ir.ID   // the labels of the open switches' arms
	words  []ir.Word // operands, kept here so that passing them through Blocks allocates nothing
}

// Construct names an open selection, loop or switch by its depth, from one. Zero is none.
type Construct int

type construct struct {
	merge  ir.ID
	next   ir.ID // of a selection, its else arm; of a loop, its continue target
	header ir.ID // of a loop
	// The arms of a switch start at firstArm in Flow.arms, and nextArm has yet to be opened.
	firstArm, nextArm int32

	isSwitch          bool
	merged, continued bool // something branches to merge, or to next
	continuing        bool // the loop's continue target has been opened
}

// Reset makes the flow write to blocks, with no construct open. It keeps its memory.
func (f *Flow) Reset(blocks Blocks) { f.blocks, f.open, f.arms = blocks, f.open[:0], f.arms[:0] }

// Innermost returns the innermost open construct of any kind.
func (f *Flow) Innermost() Construct { return Construct(len(f.open)) }

// Abandon forgets the constructs inside c, after an error that leaves the function unusable.
func (f *Flow) Abandon(c Construct) { f.open = f.open[:c] }

// BreakTarget returns the innermost loop or switch.
func (f *Flow) BreakTarget() Construct {
	c := f.Innermost()
	for c > 0 && f.open[c-1].header == 0 && !f.open[c-1].isSwitch {
		c--
	}
	return c
}

// ContinueTarget returns the innermost loop.
func (f *Flow) ContinueTarget() Construct {
	c := f.Innermost()
	for c > 0 && f.open[c-1].header == 0 {
		c--
	}
	return c
}

func (f *Flow) top() *construct { return &f.open[len(f.open)-1] }

func (f *Flow) emit(op grammar.Op, operands ...ir.Word) {
	f.words = append(f.words[:0], operands...)
	f.blocks.Emit(op, 0, f.words...)
}

// branch ends the open block, and reports whether there was one.
func (f *Flow) branch(label ir.ID) bool {
	if f.blocks.Current() == 0 {
		return false
	}
	f.emit(grammar.OpBranch, label)
	return true
}

// If begins a selection, and opens the arm for when the condition holds.
func (f *Flow) If(condition ir.ID, control grammar.SelectionControl) {
	merge, arm := f.blocks.NewLabel(), f.blocks.NewLabel()
	f.selection(construct{merge: merge, merged: true}, control, condition, arm, merge)
	f.blocks.Start(arm)
}

// Unless is If for when the condition does not hold.
func (f *Flow) Unless(condition ir.ID, control grammar.SelectionControl) {
	merge, arm := f.blocks.NewLabel(), f.blocks.NewLabel()
	f.selection(construct{merge: merge, merged: true}, control, condition, merge, arm)
	f.blocks.Start(arm)
}

// IfElse is If for a selection whose second arm will be opened by Else.
func (f *Flow) IfElse(condition ir.ID, control grammar.SelectionControl) {
	merge, first, second := f.blocks.NewLabel(), f.blocks.NewLabel(), f.blocks.NewLabel()
	f.selection(construct{merge: merge, next: second}, control, condition, first, second)
	f.blocks.Start(first)
}

func (f *Flow) selection(c construct, control grammar.SelectionControl, condition, ifTrue, ifFalse ir.ID) {
	f.open = append(f.open, c)
	f.emit(grammar.OpSelectionMerge, c.merge, ir.Word(control))
	f.emit(grammar.OpBranchConditional, condition, ifTrue, ifFalse)
}

// Else finishes the first arm of IfElse, and opens the second.
func (f *Flow) Else() {
	f.Break(f.Innermost())
	f.blocks.Start(f.top().next)
}

// Loop begins a loop and opens its header, which may hold phis and code that does not branch.
// Body or BodyWhile must follow.
func (f *Flow) Loop() Construct {
	header := f.blocks.NewLabel()
	f.open = append(f.open, construct{header: header, merge: f.blocks.NewLabel(), next: f.blocks.NewLabel()})
	f.emit(grammar.OpBranch, header)
	f.blocks.Start(header)
	return f.Innermost()
}

// Body ends the loop's header and opens its body. The control is the loop control mask and its
// parameters, or nothing.
func (f *Flow) Body(control ...ir.Word) {
	f.loopMerge(control)
	body := f.blocks.NewLabel()
	f.emit(grammar.OpBranch, body)
	f.blocks.Start(body)
}

// BodyWhile is Body and While in one block, for a condition that was computed in the header.
func (f *Flow) BodyWhile(condition ir.ID, control ...ir.Word) {
	f.loopMerge(control)
	f.While(condition)
}

func (f *Flow) loopMerge(control []ir.Word) {
	f.words = append(append(f.words[:0], f.top().merge, f.top().next), control...)
	if len(control) == 0 {
		f.words = append(f.words, ir.Word(grammar.LoopControlNone))
	}
	f.blocks.Emit(grammar.OpLoopMerge, 0, f.words...)
}

// While leaves the loop, which is the innermost construct, unless the condition holds.
func (f *Flow) While(condition ir.ID) {
	loop, rest := f.top(), f.blocks.NewLabel()
	loop.merged = true
	f.emit(grammar.OpBranchConditional, condition, rest, loop.merge)
	f.blocks.Start(rest)
}

// Continuing finishes the loop's body and opens its continue target. It reports whether anything
// leads there; if not, the caller must add no code before End.
func (f *Flow) Continuing() (reached bool) {
	f.Continue(f.Innermost())
	loop := f.top()
	loop.continuing = true
	f.blocks.Start(loop.next)
	return loop.continued
}

// RepeatWhile ends the code after Continuing, and goes round again only if the condition holds.
// End must follow.
func (f *Flow) RepeatWhile(condition ir.ID) {
	f.top().merged = true
	f.emit(grammar.OpBranchConditional, condition, f.top().header, f.top().merge)
}

// RepeatUnless is RepeatWhile for when the condition does not hold.
func (f *Flow) RepeatUnless(condition ir.ID) {
	f.top().merged = true
	f.emit(grammar.OpBranchConditional, condition, f.top().merge, f.top().header)
}

// Case sends one value of a switch's selector to an arm, counted from zero.
type Case struct {
	Value uint64
	Arm   int
}

// NoDefault is the default arm of a switch that has none.
const NoDefault = -1

// MaxCases is the most cases that SPIR-V allows in a switch.
const MaxCases = 16383

// Switch begins a switch on an integer of the module. Arm must then open each of its arms in turn.
func (f *Flow) Switch(m *ir.Module, selector ir.ID, arms, defaultArm int, cases []Case, control grammar.SelectionControl) Construct {
	first := len(f.arms)
	c := construct{merge: f.blocks.NewLabel(), isSwitch: true, merged: defaultArm == NoDefault, firstArm: int32(first), nextArm: int32(first)}
	for range arms {
		f.arms = append(f.arms, f.blocks.NewLabel())
	}
	f.open = append(f.open, c)
	f.emit(grammar.OpSelectionMerge, c.merge, ir.Word(control))
	f.words = append(f.words[:0], selector, c.merge)
	if defaultArm != NoDefault {
		f.words[1] = f.arms[first+defaultArm]
	}
	for _, each := range cases {
		f.words = append(m.AppendLiteral(f.words, m.Type(selector), each.Value), f.arms[first+each.Arm])
	}
	f.blocks.Emit(grammar.OpSwitch, 0, f.words...)
	return f.Innermost()
}

// Arm opens the next arm of the switch. A block that is still open falls through to it.
func (f *Flow) Arm() {
	label := f.arms[f.top().nextArm]
	f.top().nextArm++
	f.branch(label)
	f.blocks.Start(label)
}

// Break ends the open block, if there is one, by leaving a construct.
func (f *Flow) Break(c Construct) {
	if f.branch(f.open[c-1].merge) {
		f.open[c-1].merged = true
	}
}

// Continue ends the open block, if there is one, by going to a loop's continue target.
func (f *Flow) Continue(loop Construct) {
	if f.branch(f.open[loop-1].next) {
		f.open[loop-1].continued = true
	}
}

// End finishes the innermost construct and opens the block after it. If nothing leads there,
// that block is just an OpUnreachable, and none is left open.
func (f *Flow) End() {
	if c := f.top(); c.header == 0 {
		f.Break(f.Innermost())
	} else {
		if !c.continuing {
			f.Continuing()
		}
		f.branch(c.header)
	}
	c := f.top()
	if f.open = f.open[:len(f.open)-1]; c.isSwitch {
		f.arms = f.arms[:c.firstArm]
	}
	if f.blocks.Start(c.merge); !c.merged {
		f.emit(grammar.OpUnreachable)
	}
}

// Lazily gives what compute returns if the condition is as wanted, and otherwise the fallback
// without running compute's code. So a && b is Lazily(m, a, true, a, b), and a || b is
// Lazily(m, a, false, a, b).
func (f *Flow) Lazily(m *ir.Module, condition ir.ID, wanted bool, fallback ir.ID, compute func() ir.ID) ir.ID {
	header := f.blocks.Current()
	if wanted {
		f.If(condition, 0)
	} else {
		f.Unless(condition, 0)
	}
	computed := compute()
	from := f.blocks.Current()
	if f.End(); from == 0 {
		return fallback
	}
	f.words = append(f.words[:0], fallback, header, computed, from)
	return f.blocks.Emit(grammar.OpPhi, m.Type(fallback), f.words...)
}
