package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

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
		e.block(s)
	case program.Scope:
		e.debug.OpenScope(s.Pos)
		e.block(s)
		e.debug.CloseScope()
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
		e.flow.Break(e.flow.BreakTarget())
	case program.Continue:
		e.flow.Continue(e.flow.ContinueTarget())
	case program.Return:
		e.returnStatement(s)
	case program.Exit:
		e.exit(grammar.Op(s.Ref))
	}
}

func (e *Emitter) block(s *stmt) {
	children := e.p.Children(s)
	for i := range children {
		e.statement(&children[i])
	}
}

func (e *Emitter) declare(v *program.Variable) {
	switch {
	case v.IsConstant():
		e.describeLocal(v)
	case v.Init.Kind != program.NoExpr && e.staysValue(v):
		first := ir.ID(e.Len())
		value := e.value(&v.Init)
		if e.options.NameValues && value >= first && !e.isConstant(value) { // an earlier value is another's
			e.Name(value, v.Name)
		}
		e.variables[v.Index] = variable{id: value, isValue: true}
		e.describeLocal(v)
	case v.Init.Kind != program.NoExpr:
		e.variables[v.Index] = variable{}
		e.describeLocal(v)
		e.initialize(v)
	default:
		e.variables[v.Index] = variable{}
		e.describeLocal(v)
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
	condition, control := e.value(&s.Expr), grammar.SelectionControl(e.p.Hints[s.Ref].Mask)
	if e.At = s.Pos; len(arms) == 1 {
		e.flow.If(condition, control)
	} else {
		e.flow.IfElse(condition, control)
		e.statement(&arms[0])
		e.flow.Else()
		e.join()
	}
	e.statement(&arms[len(arms)-1])
	e.endConstruct()
}

func (e *Emitter) loop(s *stmt) {
	parts := e.p.Children(s)
	prelude, body, step := &parts[0], &parts[1], &parts[2]
	tests := s.Expr.Kind != program.NoExpr && (s.Expr.Kind != program.Constant || e.p.Values[s.Expr.Ref] == 0)
	e.flow.Loop()
	if e.join(); tests && s.Kind == program.While && prelude.Kind == program.Block && prelude.Count == 0 && e.isPlainComparison(&s.Expr) {
		condition := e.value(&s.Expr)
		e.flow.BodyWhile(condition, e.loopControl(s)...)
	} else {
		e.flow.Body(e.loopControl(s)...)
		if e.statement(prelude); tests && s.Kind == program.While {
			e.flow.While(e.value(&s.Expr))
		}
	}
	e.statement(body)
	reached := e.flow.Continuing()
	if e.join(); reached && tests && s.Kind == program.DoWhile {
		e.flow.RepeatWhile(e.value(&s.Expr))
	} else if reached {
		e.statement(step)
	}
	e.endConstruct()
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

// loopControl returns the operands for a loop's hints. They are valid until the next push.
func (e *Emitter) loopControl(s *stmt) []ir.Word {
	hint, mark := &e.p.Hints[s.Ref], e.gather()
	e.At = s.Pos
	e.push(ir.Word(hint.Mask))
	for _, param := range hint.Params {
		e.push(ir.Word(param))
	}
	return e.take(mark)
}

func (e *Emitter) switchStatement(s *stmt) {
	children, selector := e.p.Children(s), e.value(&s.Expr)
	startsArm := func(i int) bool { return i == 0 || children[i-1].Kind != program.Case }
	arms, defaultArm := 0, build.NoDefault
	e.cases = e.cases[:0]
	for i := range children {
		child := &children[i]
		if child.Kind != program.Case {
			e.forget(child)
			continue
		}
		if startsArm(i) {
			arms++
		}
		if child.Expr.Kind == program.NoExpr {
			defaultArm = arms - 1
		} else {
			e.cases = append(e.cases, build.Case{Value: e.p.Values[child.Expr.Ref], Arm: arms - 1})
		}
	}
	e.At = s.Pos
	e.flow.Switch(e.Module, selector, arms, defaultArm, e.cases, grammar.SelectionControl(e.p.Hints[s.Ref].Mask))
	e.debug.OpenScope(s.Pos)
	for i := range children {
		if children[i].Kind != program.Case {
			e.statement(&children[i])
		} else if startsArm(i) {
			e.flow.Arm()
			e.join()
		}
	}
	e.endConstruct()
	e.debug.CloseScope()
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

// exit ends or demotes the invocation. SPIR-V 1.6 deprecates OpKill, and there glslc demotes,
// which keeps derivatives after a discard defined.
func (e *Emitter) exit(op grammar.Op) {
	switch {
	case op != grammar.OpKill || e.Version < grammar.V1_6:
	case e.options.DiscardTerminates:
		op = grammar.OpTerminateInvocation
	default:
		op = grammar.OpDemoteToHelperInvocation
	}
	e.Emit(op, 0)
}
