package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/front/golang/initial"
)

// change says whether a variable, or a part of it, is assigned to, and whether its address is taken.
type change struct{ assigned, addressed bool }

// changes has the variables of a function that need memory. The others are just their first values.
type changes map[*types.Var]change

func (c *compiler) changesIn(function ast.Node) changes {
	if c.changes[function] == nil {
		c.changes[function] = c.findChanges(function)
	}
	return c.changes[function]
}

func (c *compiler) findChanges(function ast.Node) changes {
	found := changes{}
	assign := func(targets ...ast.Expr) {
		for _, e := range targets {
			if v := c.container(e); v != nil {
				found[v] = change{true, found[v].addressed}
			}
		}
	}
	share := func(v *types.Var) { found[v] = change{found[v].assigned, true} }
	address := func(e ast.Expr) {
		if v := c.container(e); v != nil {
			share(v)
		}
	}
	ast.Inspect(function, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			assign(n.Lhs...)
		case *ast.IncDecStmt:
			assign(n.X)
		case *ast.RangeStmt:
			assign(n.Key, n.Value)
		case *ast.SliceExpr:
			if !c.isIndirect(n.X) {
				address(n.X)
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				address(n.X)
			}
		case *ast.SelectorExpr:
			if s := c.info.Selections[n]; s != nil && s.Kind() == types.MethodVal && initial.WantsPointer(s.Obj().(*types.Func)) && !c.isPointer(n.X) {
				address(n.X)
			}
		case *ast.FuncLit:
			for _, v := range c.capturesOf(n) {
				if v.Kind() == types.ResultVar { // which a return statement assigns to
					share(v)
				}
			}
		}
		return true
	})
	return found
}

func (c *compiler) isPointer(e ast.Expr) bool {
	_, is := c.info.TypeOf(e).Underlying().(*types.Pointer)
	return is
}

// isIndirect reports whether the elements or fields of e are somewhere else than e is.
func (c *compiler) isIndirect(e ast.Expr) bool {
	switch c.info.TypeOf(e).Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Basic:
		return true
	}
	return false
}

// container returns the existing variable that e is, or is a part of; or nil.
func (c *compiler) container(e ast.Expr) *types.Var {
	var outer ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := c.info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if c.info.Selections[e] != nil {
			outer = e.X
		}
	case *ast.IndexExpr:
		outer = e.X
	}
	if outer == nil || c.isIndirect(outer) {
		return nil
	}
	return c.container(outer)
}
