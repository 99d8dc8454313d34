package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/ir"
)

// loop compiles a loop. A test that returns zero never ends it. The step must not branch out.
func (f *function) loop(label types.Object, test func() ir.ID, body, step func()) {
	f.within(breakable{label, f.flow.Loop(), true}, func() {
		f.flow.Body()
		if condition := test(); condition != 0 {
			f.flow.While(condition)
		}
		if body(); f.flow.Continuing() {
			step()
		}
	})
}

// count runs the body for each integer from first up to limit, in steps of stride.
func (f *function) count(label types.Object, first, limit, stride ir.ID, body func(i ir.ID)) {
	var i ir.ID
	counter := f.b.Local(f.m.Type(limit))
	f.b.Store(counter, first)
	f.loop(label,
		func() ir.ID { i = f.b.Load(counter); return f.operate(token.LSS, i, limit) },
		func() { body(i) },
		func() { f.b.Store(counter, f.operate(token.ADD, i, stride)) })
}

func (f *function) repeat(times ir.ID, body func(i ir.ID)) { f.repeatAs(nil, times, body) }

func (f *function) repeatAs(label types.Object, times ir.ID, body func(i ir.ID)) {
	typ := f.m.Type(times)
	f.count(label, f.m.Const(typ, 0), times, f.m.Const(typ, 1), body)
}

func (f *function) forStatement(s *ast.ForStmt, label types.Object) {
	if f.statement(s.Init, nil); f.b.Current() == 0 {
		return
	}
	test := func() ir.ID {
		if s.Cond == nil {
			return 0
		}
		return f.condition(s.Cond)
	}
	body, step := func() { f.statements(s.Body.List) }, func() { f.statement(s.Post, nil) }
	if s.Post == nil || !f.mayStop(s.Post) {
		f.loop(label, test, body, step)
		return
	}
	// A continue construct must always go back to the header, so this step runs after that.
	started := f.b.Local(f.m.Bool())
	f.b.Store(started, f.m.Const(f.m.Bool(), 0))
	f.loop(label, func() ir.ID {
		f.choose(f.b.Load(started), step, nil)
		f.b.Store(started, f.m.Const(f.m.Bool(), 1))
		return test()
	}, body, func() {})
}

// mayStop reports whether a simple statement might panic or discard.
func (f *function) mayStop(s ast.Stmt) (stops bool) {
	shifts := func(op token.Token, count ast.Expr) bool {
		return (op == token.SHL || op == token.SHR || op == token.SHL_ASSIGN || op == token.SHR_ASSIGN) && f.info.Types[count].Value == nil
	}
	ast.Inspect(s, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			stops = stops || !f.info.Types[n.Fun].IsType() || f.isIndirect(n.Args[0])
		case *ast.IndexExpr, *ast.SliceExpr:
			stops = true
		case *ast.BinaryExpr:
			stops = stops || shifts(n.Op, n.Y)
		case *ast.AssignStmt:
			stops = stops || shifts(n.Tok, n.Rhs[0])
		}
		return !stops
	})
	return stops
}

func (f *function) rangeStatement(s *ast.RangeStmt, label types.Object) {
	f.prepare(s.X)
	over := f.rangeOperand(s)
	name, _ := s.Value.(*ast.Ident)
	wantsElements := s.Value != nil && (name == nil || name.Name != "_")
	var times ir.ID
	index := over.t
	if over.t.kind == kindInt {
		times = f.load(over)
	} else {
		index, times = f.basic(types.Int), f.length(over)
	}
	if wantsElements && !over.t.refers && !f.typeOf(s.X).refers {
		over = f.inMemory(f.settle(over, over.t, s.Pos()), s.Pos()) // the loop is over a copy
	}
	f.repeatAs(label, times, func(i ir.ID) {
		f.at(s)
		f.prepare(s.Key, s.Value)
		targets, values := f.targets([]ast.Expr{s.Key, s.Value}), []value{{t: index, id: i}}
		if wantsElements {
			values = append(values, f.elementInRange(over, i, s.Pos()))
		}
		f.assignAll(targets, values)
		f.statements(s.Body.List)
	})
}

// rangeOperand evaluates what a range statement is over, through a pointer if need be.
func (f *function) rangeOperand(s *ast.RangeStmt) value {
	if _, isFunction := f.info.TypeOf(s.X).Underlying().(*types.Signature); isFunction {
		f.fail(s.X.Pos(), "a shader cannot range over a function; range over an integer, an array or a slice")
	}
	return f.dereference(f.expr(s.X), s.X.Pos())
}
