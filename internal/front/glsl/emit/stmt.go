package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// breakable is a loop or a switch that is being emitted.
type breakable struct {
	merge, next     ir.ID // next is zero for a switch
	left, continued bool  // something branches to merge, or to next
}

// statementsPerPoll is how often the emitter looks whether it has been cancelled.
const statementsPerPoll = 1 << 10

// statement emits a statement, unless nothing reaches it.
func (e *Emitter) statement(s *stmt) {
	if e.Current() == 0 {
		return
	}
	if e.statements++; e.statements%statementsPerPoll == 0 && e.ctx.Err() != nil {
		e.errorf("%v", e.ctx.Err())
	}
	if e.list.Errors > 0 {
		return
	}
	switch e.At = s.Pos; s.Kind {
	case program.Block:
		children := e.p.Children(s)
		for i := range children {
			e.statement(&children[i])
		}
	case program.Evaluate:
		if e.evaluate(&s.Expr); s.Expr.Kind == program.BuiltinCall && e.p.Overloads[s.Expr.Ref].Terminates {
			e.Emit(grammar.OpUnreachable, 0)
		}
	case program.Declare:
		e.declare(e.p.Variables[s.Ref])
	case program.If:
		e.ifStatement(s)
	case program.While, program.DoWhile:
		e.loop(s)
	case program.Switch:
		e.switchStatement(s)
	case program.Break:
		e.leave(len(e.breakables) - 1)
	case program.Continue:
		e.continueLoop()
	case program.Return:
		e.returnStatement(s)
	case program.Exit:
		e.exit(grammar.Op(s.Ref))
	}
}

func (e *Emitter) declare(v *program.Variable) {
	switch {
	case v.Init.Kind != program.NoExpr && e.staysValue(v):
		value := e.value(&v.Init)
		e.variables[v.Index] = variable{id: value, isValue: true}
	case v.Init.Kind != program.NoExpr:
		e.variables[v.Index] = variable{}
		e.initialize(v)
	default:
		e.variables[v.Index] = variable{}
		if e.p.Rules == dialect.Relaxed && v.Uses&program.Named != 0 && !e.p.Types.Holds(v.Type, types.HoldsOpaque|types.HoldsOther) {
			e.Store(e.variable(v).id, e.Null(e.typeOf(v.Type)))
		}
	}
}

func (e *Emitter) ifStatement(s *stmt) {
	arms := e.p.Children(s)
	if s.Expr.Kind == program.Constant {
		if taken := 1 - int(e.p.Values[s.Expr.Ref]); taken < len(arms) {
			e.statement(&arms[taken])
		}
		return
	}
	condition, merge := e.value(&s.Expr), e.NewLabel()
	labels := [2]ir.ID{merge, merge}
	for i := range arms {
		labels[i] = e.NewLabel()
	}
	e.At = s.Pos
	e.branchOn(condition, labels[0], labels[1], merge, e.p.Hints[s.Ref].Mask)
	reached := len(arms) == 1
	for i := range arms {
		if i == 0 {
			e.proceed(labels[i])
		} else {
			e.Start(labels[i])
		}
		e.statement(&arms[i])
		reached = reached || e.Current() != 0
		e.Branch(merge)
	}
	e.startMerge(merge, reached)
}

func (e *Emitter) startMerge(merge ir.ID, reached bool) {
	if e.Start(merge); !reached {
		e.Emit(grammar.OpUnreachable, 0)
	}
}

func (e *Emitter) loop(s *stmt) {
	parts := e.p.Children(s)
	prelude, body, step := &parts[0], &parts[1], &parts[2]
	header, first, level := e.NewLabel(), e.NewLabel(), len(e.breakables)
	e.breakables = append(e.breakables, breakable{merge: e.NewLabel(), next: e.NewLabel()})
	e.Branch(header)
	e.Start(header)
	switch tests := s.Kind == program.While && s.Expr.Kind != program.NoExpr; {
	case tests && prelude.Kind == program.Block && e.isPlainComparison(&s.Expr):
		condition := e.value(&s.Expr)
		e.loopMerge(s, level)
		e.branchOrLeave(condition, first, level)
	case tests:
		head := e.NewLabel()
		e.loopMerge(s, level)
		e.Branch(head)
		e.proceed(head)
		e.statement(prelude)
		e.test(&s.Expr, first, level)
	default:
		e.loopMerge(s, level)
		e.Branch(first)
	}
	e.proceed(first)
	if e.statement(body); e.Current() != 0 {
		e.continueLoop()
	}

	switch e.Start(e.breakables[level].next); {
	case !e.breakables[level].continued:
		e.Branch(header)
	case s.Kind == program.DoWhile:
		e.test(&s.Expr, header, level)
	default:
		e.statement(step)
		e.Branch(header)
	}
	e.endBreakable()
}

// isPlainComparison reports whether a condition is sure to need no block of its own, and so fits in a loop's header.
func (e *Emitter) isPlainComparison(x *expr) bool {
	if x.Kind != program.Binary || !e.p.Operand(x, 0).Type.IsScalar() {
		return false
	}
	for i := range 2 {
		operand := e.p.Operand(x, i)
		for operand.Kind == program.Member || operand.Kind == program.Swizzle || operand.Kind == program.Convert && operand.Type.IsScalar() {
			operand = e.p.Operand(operand, 0)
		}
		if operand.Kind != program.Var && !operand.IsConstantOrSpec() {
			return false
		}
	}
	return true
}

func (e *Emitter) loopMerge(s *stmt, level int) {
	loop, hint, mark := e.breakables[level], &e.p.Hints[s.Ref], e.gather()
	e.At = s.Pos
	e.words = append(e.words, loop.merge, loop.next, ir.Word(hint.Mask))
	for _, param := range hint.Params {
		e.push(ir.Word(param))
	}
	e.Emit(grammar.OpLoopMerge, 0, e.take(mark)...)
}

// test goes on to the label if the condition holds, and otherwise leaves the loop.
func (e *Emitter) test(condition *expr, label ir.ID, level int) {
	if condition.Kind == program.Constant && e.p.Values[condition.Ref] != 0 {
		e.Branch(label)
		return
	}
	e.branchOrLeave(e.value(condition), label, level)
}

func (e *Emitter) branchOrLeave(condition, label ir.ID, level int) {
	e.Emit(grammar.OpBranchConditional, 0, condition, label, e.breakables[level].merge)
	e.breakables[level].left = true
}

func (e *Emitter) leave(level int) {
	e.breakables[level].left = true
	e.Branch(e.breakables[level].merge)
}

func (e *Emitter) continueLoop() {
	level := len(e.breakables) - 1
	for e.breakables[level].next == 0 {
		level--
	}
	e.breakables[level].continued = true
	e.Branch(e.breakables[level].next)
}

func (e *Emitter) endBreakable() {
	ended := e.breakables[len(e.breakables)-1]
	e.breakables = e.breakables[:len(e.breakables)-1]
	e.startMerge(ended.merge, ended.left)
}

func (e *Emitter) switchStatement(s *stmt) {
	children, selector, merge := e.p.Children(s), e.value(&s.Expr), e.NewLabel()
	mark := e.gather()
	e.words = append(e.words, selector, merge)
	first, label := ir.ID(e.Len()), ir.ID(0) // the labels are made one after another, so they can be counted off below
	for i := range children {
		switch child := &children[i]; {
		case child.Kind != program.Case:
			e.forget(child)
			continue
		case i == 0 || children[i-1].Kind != program.Case:
			label = e.NewLabel()
		}
		if value := &children[i].Expr; value.Kind == program.NoExpr {
			e.words[mark+1] = label
		} else {
			e.words = append(e.AppendLiteral(e.words, e.Type(selector), e.p.Values[value.Ref]), label)
		}
	}
	level := len(e.breakables)
	e.breakables, e.At = append(e.breakables, breakable{merge: merge, left: e.words[mark+1] == merge}), s.Pos
	e.Emit(grammar.OpSelectionMerge, 0, merge, ir.Word(e.p.Hints[s.Ref].Mask))
	e.Emit(grammar.OpSwitch, 0, e.take(mark)...)
	for i := range children {
		if children[i].Kind != program.Case {
			e.statement(&children[i])
		} else if i == 0 || children[i-1].Kind != program.Case {
			e.Branch(first)
			e.Start(first)
			first++
		}
	}
	if e.Current() != 0 {
		e.leave(level)
	}
	e.endBreakable()
}

// forget drops what a local became in another instance of the function, in case a label jumps past its declaration.
func (e *Emitter) forget(s *stmt) {
	if s.Kind == program.Declare {
		e.variables[s.Ref] = variable{}
	}
}

func (e *Emitter) returnStatement(s *stmt) {
	if s.Expr.Kind == program.NoExpr {
		e.Emit(grammar.OpReturn, 0)
		return
	}
	value := e.value(&s.Expr)
	if e.At = s.Pos; e.function.Precise || e.p.Types.Holds(s.Expr.Type, types.HoldsPrecise) {
		e.markPrecise(value)
	}
	e.Emit(grammar.OpReturnValue, 0, value)
}

func (e *Emitter) exit(op grammar.Op) {
	if op == grammar.OpKill && e.Version >= grammar.V1_6 { // which deprecates it
		op = grammar.OpTerminateInvocation
	}
	e.Emit(op, 0)
}
