package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Expressions are evaluated in two passes, as the Go compiler evaluates them. First prepare does
// what the language puts in order: calls and logical operators, from left to right. What is left
// for expr has no effects, so it can give a variable as a place, to be read when it is needed.

func (f *function) prepare(list ...ast.Expr) {
	for _, e := range list {
		if e != nil {
			ast.Inspect(e, f.prepareNode)
		}
	}
}

func (f *function) prepareNode(node ast.Node) (descend bool) {
	e, isExpr := node.(ast.Expr)
	if !isExpr {
		return false
	}
	if known := f.info.Types[e]; known.Value != nil || known.IsType() {
		return false
	}
	switch e := e.(type) {
	case *ast.FuncLit:
	case *ast.SliceExpr:
		f.prepared[e] = []value{f.slice(e)}
	case *ast.CallExpr:
		if descend = f.info.Types[e.Fun].IsType(); !descend {
			f.prepared[e] = f.call(e)
		}
	case *ast.BinaryExpr:
		if descend = e.Op != token.LAND && e.Op != token.LOR; !descend {
			left := f.condition(e.X)
			id := f.lazily(left, e.Op == token.LAND, left, func() ir.ID { return f.condition(e.Y) })
			f.prepared[e] = []value{{t: f.typeOf(e), id: id}}
		}
	default:
		descend = true
	}
	return descend
}

// operands evaluates a list of expressions, or one call with several results.
func (f *function) operands(list []ast.Expr) []value {
	f.prepare(list...)
	return f.values(list)
}

func (f *function) values(list []ast.Expr) (values []value) {
	for _, e := range list {
		if results, ready := f.prepared[ast.Unparen(e)]; ready {
			values = append(values, results...)
		} else {
			values = append(values, f.expr(e))
		}
	}
	return values
}

func (f *function) condition(e ast.Expr) ir.ID { return f.load(f.operands([]ast.Expr{e})[0]) }

// expr evaluates an expression that has been prepared.
func (f *function) expr(e ast.Expr) value {
	if results, ready := f.prepared[e]; ready {
		return results[0]
	}
	switch known := f.info.Types[e]; {
	case known.Value != nil:
		return f.constant(known.Value, f.typeOf(e), spanOf(e))
	case known.IsNil():
		return value{t: f.basic(types.UntypedNil)}
	}
	if fn, named := f.functionValue(e); named {
		return fn
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		if variable, ok := f.info.Uses[e].(*types.Var); ok {
			return f.read(variable, spanOf(e))
		}
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		container := f.elementsOf(f.expr(e.X), spanOf(e))
		index := f.index(e.Index)
		f.locate(e)
		return f.element(container, index, spanOf(e))
	case *ast.StarExpr:
		return f.dereference(f.expr(e.X), spanOf(e))
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.FuncLit:
		return f.closure(e)
	case *ast.CompositeLit:
		return f.literal(e)
	case *ast.CallExpr:
		return f.conversion(f.expr(e.Args[0]), f.typeOf(e), spanOf(e))
	case *ast.TypeAssertExpr:
		f.typeOf(e.X)
	}
	f.typeOf(e) // what is left has a type that shaders cannot use, and this says why
	f.fail(spanOf(e), "a shader cannot use this expression")
	return value{}
}

func (f *function) selector(e *ast.SelectorExpr) value {
	selection := f.info.Selections[e]
	if selection == nil {
		return f.expr(e.Sel) // pkg.Name
	}
	v := f.expr(e.X)
	for _, index := range selection.Index() {
		v = f.field(v, index, spanOf(e.Sel))
	}
	return v
}
