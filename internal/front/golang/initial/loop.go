package initial

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// turn runs a loop's body once. It reports whether the loop goes on, and if not, how it ends.
func (f *frame) turn(body *ast.BlockStmt, label types.Object) (goesOn bool, end jump) {
	f.spend(1)
	switch j := f.block(body.List); {
	case j.kind == 0 || j.is(token.CONTINUE, label):
		return true, jump{}
	case j.is(token.BREAK, label):
		return false, jump{}
	default:
		return false, j
	}
}

func (f *frame) forStatement(s *ast.ForStmt, label types.Object) jump {
	var own []*types.Var // each turn has new ones
	if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		for _, name := range init.Lhs {
			own = append(own, f.Info.Defs[name.(*ast.Ident)].(*types.Var))
		}
	}
	for f.statement(s.Init, nil); s.Cond == nil || f.holds(s.Cond); f.statement(s.Post, nil) {
		if goesOn, end := f.turn(s.Body, label); !goesOn {
			return end
		}
		for _, v := range own {
			f.variables[v] = new(f.load(f.variables[v]))
		}
	}
	return jump{}
}

func (f *frame) rangeStatement(s *ast.RangeStmt, label types.Object) (end jump) {
	targets := slices.DeleteFunc([]ast.Expr{s.Key, s.Value}, func(e ast.Expr) bool { return e == nil })
	goesOn := true
	turn := func(values []Value) bool {
		f.require(goesOn, "range function continued iteration after exit")
		f.prepare(targets...)
		f.assign(targets, values)
		goesOn, end = f.turn(s.Body, label)
		return goesOn
	}
	f.prepare(s.X)
	switch t := f.typeOf(s.X).Underlying().(type) {
	case *types.Signature:
		f.invoke(f.place(s.X).Func, []Value{{Func: &Func{yield: turn}}}, s.X)
	case *types.Basic:
		rangeOverBasic(t, *f.place(s.X), turn)
	case *types.Array, *types.Slice, *types.Pointer:
		elements := f.elements(s.X)
		if _, isArray := t.(*types.Array); isArray && s.Value != nil {
			elements = f.load(f.place(s.X)).Parts
		}
		for i := 0; i < len(elements) && goesOn; i++ {
			if s.Value == nil {
				turn([]Value{integer(i)})
			} else {
				turn([]Value{integer(i), f.load(&elements[i])})
			}
		}
	default:
		f.unsupported(s.X)
	}
	return end
}

func rangeOverBasic(t *types.Basic, over Value, turn func([]Value) bool) {
	for i, r := range over.Text {
		if !turn([]Value{integer(i), integer(int(r))}) {
			return
		}
	}
	if isSigned(t) && int64(over.Bits) < 0 {
		return
	}
	for i := range over.Bits {
		if !turn([]Value{{Bits: i}}) {
			return
		}
	}
}
