package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// block is a label that branches lead to.
type block struct {
	label   ir.ID
	reached bool
}

func (f *function) newBlock() *block { return &block{label: f.m.NewLabel()} }

// jump ends the open block, if there is one.
func (f *function) jump(to *block) {
	to.reached = to.reached || f.b.Current() != 0
	f.b.Branch(to.label)
}

// join goes on at a merge block or, if nothing leads there, leaves no block open.
func (f *function) join(merge *block) {
	if f.b.Start(merge.label); !merge.reached {
		f.b.Emit(grammar.OpUnreachable, 0)
	}
}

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
	merge, branches := f.newBlock(), [...]func(){then, otherwise}
	var labels [2]ir.ID
	for i, branch := range branches {
		if labels[i] = merge.label; branch != nil {
			labels[i] = f.m.NewLabel()
		}
		merge.reached = merge.reached || branch == nil
	}
	f.b.Emit(grammar.OpSelectionMerge, 0, merge.label, 0)
	f.b.Emit(grammar.OpBranchConditional, 0, condition, labels[0], labels[1])
	for i, branch := range branches {
		if branch != nil {
			f.b.Start(labels[i])
			f.conditionally(branch)
			f.jump(merge)
		}
	}
	f.join(merge)
}

// lazily returns what compute gives if the condition is as wanted, and otherwise the fallback.
func (f *function) lazily(condition ir.ID, wanted bool, fallback ir.ID, compute func() ir.ID) ir.ID {
	var computed, from ir.ID
	header, branch := f.b.Current(), func() {
		computed = compute()
		from = f.b.Current()
	}
	if wanted {
		f.choose(condition, branch, nil)
	} else {
		f.choose(condition, nil, branch)
	}
	return f.b.Emit(grammar.OpPhi, f.m.Type(fallback), fallback, header, computed, from)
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

// construct is a loop or a switch.
type construct struct {
	label types.Object
	merge *block
	next  *block // of a loop, its continue target; of a switch, the case to fall through to
	loops bool
}

// branchStatement jumps straight out of any number of constructs; function.end makes that legal.
func (f *function) branchStatement(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		f.fail(s.Pos(), "a device needs structured control flow; instead of goto use a labelled break or continue")
	}
	for _, target := range slices.Backward(f.constructs) {
		switch {
		case s.Label != nil && target.label != f.info.Uses[s.Label]:
		case s.Tok == token.BREAK:
			f.jump(target.merge)
			return
		case s.Tok == token.FALLTHROUGH || target.loops:
			f.jump(target.next)
			return
		}
	}
}

// within compiles a loop or a switch.
func (f *function) within(c *construct, body func()) {
	c.merge = f.newBlock()
	f.constructs = append(f.constructs, c)
	f.conditionally(body)
	f.constructs = f.constructs[:len(f.constructs)-1]
	f.join(c.merge)
}
