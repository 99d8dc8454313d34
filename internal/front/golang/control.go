package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// regions says where in a function's control flow the code in hand is.
type regions struct {
	region, regionCount int // the innermost branch or loop body, by number
	// The clock ticks at the start of each loop, so what has a time below a loop's is from before it.
	clock int
	loops []int // the times of the loops around the code
}

// conditionally compiles code that may run any number of times for each time that its surroundings do.
func (f *function) conditionally(code func()) {
	outer := f.region
	f.regionCount++
	f.region = f.regionCount
	f.untilUnreachable(code)
	f.region = outer
}

// requireOpenBlock gives up the expression in hand if an inlined call never returns.
func (f *function) requireOpenBlock() {
	if f.b.Current() == 0 {
		f.unwinding = true
		panic(abandon{})
	}
}

// untilUnreachable compiles code after which no block need be open. It is where requireOpenBlock gives up to.
func (f *function) untilUnreachable(code func()) {
	defer func() {
		if f.unwinding {
			f.unwinding, _ = false, recover()
		}
	}()
	code()
}

// choose compiles an if. Either branch may be nil.
func (f *function) choose(condition ir.ID, then, otherwise func()) {
	switch {
	case then == nil:
		f.flow.Unless(condition, 0)
		f.conditionally(otherwise)
	case otherwise == nil:
		f.flow.If(condition, 0)
		f.conditionally(then)
	default:
		f.flow.IfElse(condition, 0)
		f.conditionally(then)
		f.flow.Else()
		f.conditionally(otherwise)
	}
	f.flow.End()
}

// lazily returns what compute gives if the condition is as wanted, and otherwise the fallback.
func (f *function) lazily(condition ir.ID, wanted bool, fallback ir.ID, compute func() ir.ID) ir.ID {
	switch condition {
	case f.truth(wanted):
		return compute()
	case f.truth(!wanted): // so "p != nil &&" may guard the use of a nil pointer
		return fallback
	}
	return f.flow.Lazily(f.m, condition, wanted, fallback, func() (id ir.ID) {
		f.conditionally(func() { id = compute() })
		return id
	})
}

// once compiles code that may end early, by calling leave. It is a loop of one turn, since FXC
// fails on a switch of a constant that holds a store and a break.
func (f *function) once(code func(leave func())) {
	loop := f.flow.Loop()
	f.flow.Body()
	f.conditionally(func() { code(func() { f.flow.Break(loop) }) })
	f.flow.Break(loop)
	f.flow.End()
}

// require compiles a check that Go makes at run time.
func (f *function) require(condition ir.ID, failure string) {
	if f.m.Op(condition) != grammar.OpConstantTrue {
		f.choose(condition, nil, func() { f.panics(failure) })
	}
}

// panics ends the block with what is undefined on a device and an error in the interpreter.
func (f *function) panics(why string) {
	f.m.Name(f.b.Current(), "panic: "+why)
	f.b.Emit(grammar.OpUnreachable, 0)
}

// breakable is a loop or a switch that is being compiled.
type breakable struct {
	label               types.Object
	onBreak, onContinue func() // a switch has no onContinue
}

// within compiles the inside of a loop or a switch.
func (f *function) within(b breakable, inside func()) {
	s := f.scope
	s.breakables = append(s.breakables, b)
	defer func() { s.breakables = s.breakables[:len(s.breakables)-1] }()
	f.conditionally(inside)
}

// branchStatement jumps straight out of any number of constructs; function.end makes that legal.
func (f *function) branchStatement(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		f.fail(spanOf(s), "a device needs structured control flow; instead of goto use a labelled break or continue")
	}
	for _, target := range slices.Backward(f.breakables) {
		switch {
		case s.Tok == token.FALLTHROUGH: // switchStatement leaves the block open
			return
		case s.Label != nil && target.label != f.info.Uses[s.Label]:
		case s.Tok == token.BREAK:
			target.onBreak()
			return
		case target.onContinue != nil:
			target.onContinue()
			return
		}
	}
}
