package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// statements compiles a list up to its first jump; with no goto, the rest is unreachable.
// An error costs only its own statement.
func (f *function) statements(list []ast.Stmt) {
	for _, s := range list {
		if f.b.Current() == 0 {
			return
		}
		if f.Full() || f.budget.stopped {
			f.failures++
			return
		}
		construct, region, loops := f.flow.Innermost(), f.region, f.loops
		if !attempt(func() { f.untilUnreachable(func() { f.statement(s, nil) }) }) {
			f.region, f.loops = region, loops
			f.failures++
			f.flow.Abandon(construct)
			f.b.Start(f.m.NewLabel())
		}
	}
}

func (f *function) statement(s ast.Stmt, label types.Object) {
	if s == nil {
		return
	}
	f.countStatement(spanOf(s))
	switch f.locate(s); s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.lexically(s, func() { f.statements(s.List) })
	case *ast.LabeledStmt:
		f.statement(s.Stmt, f.info.Defs[s.Label])
	case *ast.ExprStmt:
		f.operands([]ast.Expr{s.X})
	case *ast.DeclStmt:
		f.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		f.increment(s)
	case *ast.ReturnStmt:
		f.returnStatement(s)
	case *ast.IfStmt:
		f.lexically(s, func() { f.ifStatement(s) })
	case *ast.SwitchStmt:
		f.lexically(s, func() { f.switchStatement(s, label) })
	case *ast.ForStmt:
		f.lexically(s, func() { f.forStatement(s, label) })
	case *ast.RangeStmt:
		f.rangeStatement(s, label)
	case *ast.BranchStmt:
		f.branchStatement(s)
	case *ast.GoStmt:
		f.fail(spanOf(s), "a device has no goroutines; each invocation is one, so dispatch more of them")
	case *ast.DeferStmt:
		f.fail(spanOf(s), "a shader cannot use defer; make the call before each return")
	case *ast.TypeSwitchStmt:
		f.fail(spanOf(s), "a type switch needs an interface, which a device lacks; use a type parameter with methods, or switch on a number")
	default:
		f.fail(spanOf(s), "a device has no channels; use shared memory with Barrier, or atomics")
	}
}

func (f *function) declaration(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := f.operands(spec.Values)
		for i, name := range spec.Names {
			switch object := f.info.Defs[name].(*types.Var); {
			case name.Name == "_":
			case len(values) == 0:
				f.declareZero(object)
			default:
				f.declare(object, values[i], 0)
			}
		}
	}
}

func (f *function) assignment(s *ast.AssignStmt) {
	f.prepare(s.Lhs...)
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		f.prepare(s.Rhs...)
		targets := f.targets(s.Lhs)
		f.assignAll(targets, f.values(s.Rhs))
		return
	}
	f.prepare(s.Rhs[0])
	target := f.expr(s.Lhs[0])
	op := s.Tok - token.ADD_ASSIGN + token.ADD
	f.store(target, f.arithmetic(op, target, s.Rhs[0], s), spanOf(s))
}

func (f *function) increment(s *ast.IncDecStmt) {
	f.prepare(s.X)
	target, op := f.expr(s.X), token.ADD
	if s.Tok == token.DEC {
		op = token.SUB
	}
	f.store(target, value{t: target.t, id: f.operate(op, f.load(target), f.one(target.t))}, spanOf(s))
}

// targets evaluates the left side of an assignment, and returns what stores to each part of it.
func (f *function) targets(list []ast.Expr) []func(value) {
	targets := make([]func(value), len(list))
	for i, e := range list {
		name, _ := ast.Unparen(e).(*ast.Ident)
		switch {
		case e == nil || name != nil && name.Name == "_":
			targets[i] = func(value) {}
		case name != nil && f.info.Defs[name] != nil:
			targets[i] = func(v value) { f.declare(f.info.Defs[name].(*types.Var), v, 0) }
		default:
			target := f.expr(e)
			targets[i] = func(v value) { f.store(target, v, spanOf(e)) }
		}
	}
	return targets
}

// assignAll reads every value before it stores any, so that a, b = b, a swaps.
func (f *function) assignAll(targets []func(value), values []value) {
	for i, v := range f.settleAll(values, f.here()) {
		targets[i](v)
	}
}

func (f *function) ifStatement(s *ast.IfStmt) {
	if f.statement(s.Init, nil); f.b.Current() == 0 {
		return
	}
	condition := f.condition(s.Cond)
	then, otherwise := func() { f.statement(s.Body, nil) }, func() { f.statement(s.Else, nil) }
	switch op := f.m.Op(condition); {
	case op == grammar.OpConstantTrue: // so "if debug" may guard what a device cannot run
		then()
	case op == grammar.OpConstantFalse:
		otherwise()
	case s.Else == nil:
		f.choose(condition, then, nil)
	default:
		f.choose(condition, then, otherwise)
	}
}
