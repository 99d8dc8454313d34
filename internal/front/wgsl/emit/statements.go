package emit

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// statements makes those of a list that can be reached. It returns the continuing block that ends the list, if any.
func (e *Emitter) statements(first syntax.ID) (continuing syntax.ID) {
	for s := range e.List(first) {
		if e.Kind(s) == syntax.Continuing {
			continuing = e.Node(s).A
		} else if e.b.Current() != 0 {
			e.statement(s)
		}
	}
	return continuing
}

func (e *Emitter) statement(id syntax.ID) {
	n := e.Node(id)
	switch e.at(id); n.Kind {
	case syntax.Block:
		e.debug.OpenScope(n.Pos)
		e.statements(n.A)
		e.debug.CloseScope()
	case syntax.Var:
		e.variable(id)
	case syntax.Let:
		e.let(id)
	case syntax.Assign, syntax.Increment:
		e.assign(id)
	case syntax.CallStmt:
		e.value(n.A)
	case syntax.If:
		e.ifStatement(id)
	case syntax.Switch:
		e.switchStatement(id)
	case syntax.Loop, syntax.For, syntax.While:
		e.loop(id)
	case syntax.Break:
		e.flow.Break(e.flow.BreakTarget())
	case syntax.BreakIf:
		e.flow.RepeatUnless(e.value(n.A))
	case syntax.Continue:
		e.flow.Continue(e.flow.ContinueTarget())
	case syntax.Discard:
		e.b.Emit(grammar.OpDemoteToHelperInvocation, 0) // the invocation goes on, for its neighbours' derivatives
	case syntax.Return:
		e.returnStatement(id)
	}
}

func (e *Emitter) variable(id syntax.ID) {
	t, initializer := e.Info(id).Type, e.Node(id).B
	variable := e.named(e.b.Local(e.typeOf(t)), id)
	var value ir.ID
	if initializer != 0 {
		value = e.value(initializer)
	} else {
		value = e.zero(t)
	}
	e.at(id)
	e.describeLocal(variable, id, 0)
	e.b.Store(variable, value)
	e.bindPlace(id, e.whole(variable, t))
}

func (e *Emitter) let(id syntax.ID) {
	initializer, before := e.Node(id).B, ir.ID(e.b.Len())
	if isPlace(e.Info(id).Type) {
		e.bindPlace(id, e.place(initializer))
		return
	}
	value := e.value(initializer)
	// If f16 numbers are only copied, -O drops the capability Float16, and spirv-val then refuses a name on one.
	if value >= before && !ir.IsConstant(e.b.Op(value)) && e.Info(id).Type.Scalar() != types.F16 {
		e.b.Name(value, e.NameOf(id))
	}
	e.bindValue(id, value, 0)
}

func (e *Emitter) assign(id syntax.ID) {
	n := e.Node(id)
	if n.A == 0 {
		if discarded := e.Info(n.B); discarded.Type.Kind() == types.Pointer {
			e.place(n.B)
		} else if discarded.Phase != program.Const {
			e.value(n.B)
		}
		return
	}
	target := e.place(n.A)
	if n.Op == 0 {
		value := e.value(n.B)
		e.at(id)
		e.store(target, value)
		return
	}
	c, _ := e.seek(target)
	old, t := e.read(c), c.typ
	if n.Kind == syntax.Increment {
		e.write(c, build.Binary(e.b, program.Operator(n.Op, t), old, e.filled(t, 1)))
	} else {
		e.write(c, e.operation(id, t, old))
	}
}

func (e *Emitter) ifStatement(id syntax.ID) {
	n := e.Node(id)
	condition := e.value(n.A)
	if e.at(id); n.C == 0 {
		e.flow.If(condition, 0)
		e.statement(n.B)
	} else {
		e.flow.IfElse(condition, 0)
		e.statement(n.B)
		e.flow.Else()
		e.statement(n.C)
	}
	e.flow.End()
}

func (e *Emitter) switchStatement(id syntax.ID) {
	selector, clauses := e.value(e.Node(id).A), e.Node(e.Node(id).B).A
	var cases []build.Case
	arms, fallback := 0, 0
	for clause := range e.List(clauses) {
		for s := range e.List(e.Node(clause).A) {
			if e.Kind(s) == syntax.Default {
				fallback = arms
			} else {
				cases = append(cases, build.Case{Value: e.Constants.Components(e.Info(s).Operand())[0], Arm: arms})
			}
		}
		arms++
	}
	e.at(id)
	construct := e.flow.Switch(e.module, selector, arms, fallback, cases, 0)
	for clause := range e.List(clauses) {
		e.flow.Arm()
		e.statement(e.Node(clause).B)
		e.flow.Break(construct)
	}
	e.flow.End()
}

func (e *Emitter) loop(id syntax.ID) {
	n := e.Node(id)
	if e.debug.OpenScope(n.Pos); n.A != 0 {
		e.statement(n.A)
	}
	e.at(id)
	e.flow.Loop()
	if e.flow.Body(); n.B != 0 {
		e.flow.While(e.value(n.B))
	}
	if continuing := max(e.statements(e.Node(n.D).A), n.C); e.flow.Continuing() && continuing != 0 {
		e.statement(continuing)
	}
	e.at(id)
	e.flow.End()
	e.debug.CloseScope()
}

func (e *Emitter) returnStatement(id syntax.ID) {
	result := e.Node(id).A
	if result == 0 {
		e.b.Emit(grammar.OpReturn, 0)
		return
	}
	value := e.value(result)
	if e.at(id); e.Function(e.functions.current).Stage == front.NoStage {
		e.b.Emit(grammar.OpReturnValue, 0, value)
		return
	}
	e.storeOutputs(value, e.Info(result).Type)
	e.b.Emit(grammar.OpReturn, 0)
}
