package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"github.com/goshade/goshade/internal/spv/build"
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
	e, _ := node.(ast.Expr)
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
		return f.constant(known.Value, f.typeOf(e), e.Pos())
	case known.IsNil():
		f.fail(e.Pos(), "a device has no nil: each pointer and slice refers to one variable; use a bool or an index to say \"none\"")
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		if variable, ok := f.info.Uses[e].(*types.Var); ok {
			return f.read(variable, e.Pos())
		}
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.IndexExpr:
		f.typeOf(e) // which may be an instance of a function
		container := f.dereference(f.expr(e.X), e.Pos())
		index := f.index(e.Index)
		f.at(e)
		return f.element(container, index, e.Pos())
	case *ast.StarExpr:
		return f.dereference(f.expr(e.X), e.Pos())
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.CompositeLit:
		return f.literal(e)
	case *ast.CallExpr:
		return f.conversion(f.expr(e.Args[0]), f.typeOf(e), e.Pos())
	case *ast.TypeAssertExpr:
		f.typeOf(e.X)
	}
	f.typeOf(e) // what is left has a type that shaders cannot use, and this says why
	f.fail(e.Pos(), "a shader cannot use this expression")
	return value{}
}

func (f *function) selector(e *ast.SelectorExpr) value {
	selection := f.info.Selections[e]
	if selection == nil {
		return f.expr(e.Sel) // pkg.Name
	}
	f.typeOf(e) // which may be a method
	v := f.expr(e.X)
	for _, index := range selection.Index() {
		v = f.field(v, index, e.Sel.Pos())
	}
	return v
}

func (c *compiler) constant(known constant.Value, t *typ, pos token.Pos) value {
	var bits uint64
	switch {
	case t.kind == kindBool:
		if constant.BoolVal(known) {
			bits = 1
		}
	case t.kind == kindInt:
		bits = c.integerBits(constant.ToInt(known), t, pos)
	case c.m.Width(t.id) == 32:
		number, _ := constant.Float32Val(constant.ToFloat(known))
		bits = uint64(math.Float32bits(number + 0)) // Go's constants have no negative zero
	default:
		number, _ := constant.Float64Val(constant.ToFloat(known))
		bits = math.Float64bits(number + 0)
	}
	return value{t: t, id: c.m.Const(t.id, bits)}
}

func (c *compiler) integerBits(known constant.Value, t *typ, pos token.Pos) uint64 {
	bits, _ := constant.Uint64Val(known)
	fits := bits <= math.MaxUint32
	if c.m.IsSigned(t.id) {
		number, _ := constant.Int64Val(known)
		bits, fits = uint64(number), number == int64(int32(number))
	}
	if !fits && isWordSized(t.source) {
		c.fail(pos, "%s overflows %s, which is 32 bits on a device; use a sized type such as int64", known, c.spell(t.source))
	}
	return bits
}

func (f *function) one(t *typ) ir.ID { return f.constant(constant.MakeInt64(1), t, 0).id }

func (f *function) literal(e *ast.CompositeLit) value {
	t := f.typeOf(e)
	switch {
	case t.kind == kindSlice:
		f.fail(e.Pos(), "a slice literal needs allocation; use an array, as in [...]%s{...}", f.spell(t.elem.source))
	case t.refers:
		f.refuseToStore(t, e.Pos())
	case len(e.Elts) == 0 || t.id == 0:
		return f.zero(t, e.Pos())
	case t.length > ir.MaxOperands:
		f.fail(e.Pos(), "an array literal can have at most %d elements; use a buffer", ir.MaxOperands)
	}
	given, next := make([]ast.Expr, max(t.length, len(t.fields))), 0
	for _, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			next, element = f.keyIndex(t, pair.Key), pair.Value
		}
		given[next] = element
		next++
	}
	part := func(i int, t *typ) ir.ID {
		if given[i] == nil {
			return f.zero(t, e.Pos()).id
		}
		return f.as(f.expr(given[i]), t)
	}
	if t.fields != nil {
		return value{t: t, id: f.assemble(t, part)}
	}
	parts := make([]ir.ID, t.length)
	for i := range parts {
		parts[i] = part(i, t.elem)
	}
	return value{t: t, id: build.Composite(f.b, t.id, parts...)}
}

// keyIndex returns which field or element of t a key in a literal names.
func (f *function) keyIndex(t *typ, key ast.Expr) int {
	if t.fields == nil {
		index, _ := constant.Int64Val(constant.ToInt(f.info.Types[key].Value))
		return int(index)
	}
	field := f.info.Uses[key.(*ast.Ident)]
	_, path, _ := types.LookupFieldOrMethod(t.structure(), false, field.Pkg(), field.Name())
	return path[0]
}
