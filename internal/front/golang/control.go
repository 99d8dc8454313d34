package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// conditionally compiles code that may run any number of times for each time that its surroundings do.
func (f *function) conditionally(code func()) {
	outer := f.region
	f.regionCount++
	f.region = f.regionCount
	code()
	f.region = outer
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
	return f.flow.Lazily(f.m, condition, wanted, fallback, func() (id ir.ID) {
		f.conditionally(func() { id = compute() })
		return id
	})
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
	label     types.Object
	construct build.Construct
	loops     bool
}

// branchStatement jumps straight out of any number of constructs; function.end makes that legal.
func (f *function) branchStatement(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		f.fail(s.Pos(), "a device needs structured control flow; instead of goto use a labelled break or continue")
	}
	for _, target := range slices.Backward(f.breakables) {
		switch {
		case s.Tok == token.FALLTHROUGH: // switchStatement leaves the block open
			return
		case s.Label != nil && target.label != f.info.Uses[s.Label]:
		case s.Tok == token.BREAK:
			f.flow.Break(target.construct)
			return
		case target.loops:
			f.flow.Continue(target.construct)
			return
		}
	}
}

// within compiles the inside of a loop or a switch that has been begun, and ends it.
func (f *function) within(b breakable, inside func()) {
	f.breakables = append(f.breakables, b)
	f.conditionally(inside)
	f.breakables = f.breakables[:len(f.breakables)-1]
	f.flow.End()
}
