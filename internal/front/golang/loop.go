package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/ir"
)

// loop compiles a loop. A test that returns zero never ends it. The step must not branch out.
func (f *function) loop(label types.Object, test func() ir.ID, body, step func()) {
	f.clock++
	f.loops = append(f.loops, f.clock)
	construct := f.flow.Loop()
	f.flow.Body()
	f.within(breakable{label, func() { f.flow.Break(construct) }, func() { f.flow.Continue(construct) }}, func() {
		if condition := test(); condition != 0 {
			f.flow.While(condition)
		}
		if f.conditionally(body); f.flow.Continuing() {
			step()
		}
	})
	f.flow.End()
	f.loops = f.loops[:len(f.loops)-1]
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
	f.renewEachTurn(s.Init)
	test := func() ir.ID {
		if s.Cond == nil {
			return 0
		}
		return f.condition(s.Cond)
	}
	body, step := func() { f.statement(s.Body, nil) }, func() { f.statement(s.Post, nil) }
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

// renewEachTurn marks the variables that a for statement declares as made within its loop, since each turn has its own.
func (f *function) renewEachTurn(init ast.Stmt) {
	if s, ok := init.(*ast.AssignStmt); ok && s.Tok == token.DEFINE {
		for _, name := range s.Lhs {
			object, _ := f.info.Defs[name.(*ast.Ident)].(*types.Var)
			if v := f.variables[object]; v.inMemory {
				f.eachRoot(v.value, func(r *root) { r.born = f.clock + 1 })
			}
		}
	}
}

// mayStop reports whether a simple statement might panic or discard.
func (f *function) mayStop(s ast.Stmt) (stops bool) {
	shifts := func(op token.Token, count ast.Expr) bool {
		return (op == token.SHL || op == token.SHR || op == token.SHL_ASSIGN || op == token.SHR_ASSIGN) && f.info.Types[count].Value == nil
	}
	ast.Inspect(s, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CallExpr:
			stops = stops || !f.info.Types[n.Fun].IsType() || f.typeOf(n.Args[0]).kind >= kindArray
		case *ast.Ident:
			object, _ := f.info.Uses[n].(*types.Var)
			stops = stops || mayReachNil(f.variables[object].value)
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

func mayReachNil(v value) bool {
	return v.holder != nil || v.present != 0 || v.place != nil && v.place.root.isLocal() && v.place.root.isSplit() ||
		slices.ContainsFunc(v.parts, mayReachNil)
}
