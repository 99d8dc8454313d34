package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

const bools types.Set = 1 << types.Bool

// operandScalars holds what each operator takes scalars and vectors of.
var operandScalars = [...]types.Set{
	syntax.Plus: types.Numbers, syntax.Minus: types.Numbers, syntax.Star: types.Numbers, syntax.Slash: types.Numbers,
	syntax.Percent: types.Numbers, syntax.And: types.Ints | bools, syntax.Or: types.Ints | bools, syntax.Xor: types.Ints,
	syntax.ShiftLeft: types.Ints, syntax.ShiftRight: types.Ints, syntax.Less: types.Numbers, syntax.Greater: types.Numbers,
	syntax.LessEqual: types.Numbers, syntax.GreaterEqual: types.Numbers, syntax.Equal: types.Scalars,
	syntax.NotEqual: types.Scalars, syntax.AndAnd: bools, syntax.OrOr: bools, syntax.Not: bools, syntax.Tilde: types.Ints,
}

func (c *Checker) unary(id syntax.ID) {
	op, x := c.Node(id).Op, c.Node(id).A
	if op == syntax.And {
		if c.operand(x) {
			c.addressOf(id, x)
		}
		return
	}
	switch typ, info := c.value(x), c.Info(x); {
	case typ == types.Invalid:
	case op == syntax.Star && typ.Kind() == types.Pointer:
		*c.Info(id) = c.pointee(info)
	case op == syntax.Star:
		c.errorf(id, "'*' needs a pointer, not '%s'", typ)
	case !typ.IsScalarOrVector() || !operandScalars[op].Has(typ.Scalar()) || op == syntax.Minus && typ.Scalar() == types.U32:
		c.errorf(id, "'%s' cannot be applied to '%s'", op, typ)
	case c.setValue(id, typ, info.Phase).Phase == program.Const:
		c.Info(id).Value = c.Constants.Unary(program.UnaryOperator(op), info.Operand())
	}
}

func (c *Checker) binary(id syntax.ID) {
	n := c.Node(id)
	left, outer := c.value(n.A), c.unevaluated
	if n.Op.ShortCircuits() && c.body.function != nil {
		c.body.function.Branches = true
	}
	if n.Op.ShortCircuits() && left == types.Bool && c.Info(n.A).Phase == program.Const {
		c.unevaluated = outer || (c.intOf(n.A) != 0) == (n.Op == syntax.OrOr)
	}
	right := c.value(n.B)
	if c.unevaluated = outer; left == types.Invalid || right == types.Invalid {
		return
	}
	result, x, y := c.operation(id), c.Info(n.A), c.Info(n.B)
	if result != types.Invalid && c.setValue(id, result, max(x.Phase, y.Phase)).Phase == program.Const {
		op := program.Operator(n.Op, x.Type.Scalar())
		value, err := constant.Zero, c.Constants.CheckRight(op, x.Type, y.Operand())
		if err == nil {
			value, err = c.Constants.Binary(op, result, x.Operand(), y.Operand())
		}
		c.evaluated(id, value, err)
	}
}

// operation converts the operands of a binary expression or a compound assignment, and returns
// the type of its result.
func (c *Checker) operation(id syntax.ID) types.Type {
	n := c.Node(id)
	x, y := c.Info(n.A), c.Info(n.B)
	if x.Type == y.Type && x.Type.IsScalarOrVector() && x.Type.Scalar() == types.F32 && n.Op >= syntax.Plus && n.Op <= syntax.Star {
		return x.Type // the commonest case, in which nothing converts and no value is an error
	}
	scalars := operandScalars[n.Op].Accepting(x.Type.Scalar())
	if max(x.Phase, y.Phase) != program.Const {
		scalars &^= types.Abstract
	}
	rightScalar := types.U32
	if !n.Op.IsShift() {
		scalars = scalars.Accepting(y.Type.Scalar())
		rightScalar = scalars.Best()
	}
	scalar := scalars.Best()
	result := resultType(n.Op, x.Type.With(scalar), y.Type.With(scalar))
	if scalar == types.Invalid || result == types.Invalid || !c.Types.Converts(y.Type, y.Type.With(rightScalar)) {
		c.explainOperands(id, x.Type, y.Type)
		return types.Invalid
	}
	if !c.convert(n.A, x.Type.With(scalar)) || !c.convert(n.B, y.Type.With(rightScalar)) {
		return types.Invalid
	}
	if y.Phase == program.Const && x.Phase != program.Const && !c.unevaluated {
		if err := c.Constants.CheckRight(program.Operator(n.Op, scalar), x.Type, y.Operand()); err != nil {
			c.errorf(id, "%v", err)
			return types.Invalid
		}
	}
	return result
}

// resultType returns what an operator gives for operands made of one scalar, or Invalid.
func resultType(op syntax.Token, x, y types.Type) types.Type {
	arithmetic := op >= syntax.Plus && op <= syntax.Percent
	switch {
	case !x.IsNumeric() || !y.IsNumeric() || op.ShortCircuits() && x != types.Bool:
	case x.IsMatrix() || y.IsMatrix():
		return matrixResult(op, x, y)
	case x == y && op.Compares():
		return x.With(types.Bool)
	case x == y || arithmetic && y.IsScalar():
		return x
	case arithmetic && x.IsScalar():
		return y
	}
	return types.Invalid
}

func matrixResult(op syntax.Token, x, y types.Type) types.Type {
	switch {
	case (op == syntax.Plus || op == syntax.Minus) && x == y:
		return x
	case op != syntax.Star:
	case x.IsScalar():
		return y
	case y.IsScalar():
		return x
	case x.IsVector() && x.Rows() == y.Rows():
		return types.Vector(x.Scalar(), y.Cols())
	case x.IsVector() || x.Cols() != y.Rows():
	case y.IsVector():
		return x.Column()
	default:
		return types.Matrix(x.Scalar(), y.Cols(), x.Rows())
	}
	return types.Invalid
}

func (c *Checker) explainOperands(id syntax.ID, x, y types.Type) {
	n := c.Node(id)
	c.errorf(id, "'%s' cannot be applied to '%s' and '%s'", n.Op, x, y)
	hint := func(at syntax.ID, format string, args ...any) { c.messages.NoteAt(c.Range(at), format, args...) }
	switch left := c.Types.Concrete(x); {
	case !x.IsScalarOrVector() || !y.IsScalarOrVector():
	case n.Op.IsShift() && x.IsInt():
		hint(n.B, "the count must be a '%s'", x.With(types.U32))
	case n.Op.ShortCircuits() && x == y && x.Scalar() == types.Bool:
		c.messages.NoteAt(diag.Range{Start: n.Pos}, "for vectors of bool, use '%s'", n.Op.String()[:1])
	case !operandScalars[n.Op].Has(x.Scalar()):
	case c.Types.Common(x.Scalar(), y.Scalar()) == types.Invalid && c.Types.IsAbstract(y):
		hint(n.A, "WGSL converts nothing but literals and constants by itself; use %s(...)", x.With(c.Types.Concrete(y).Scalar()))
	case c.Types.Common(x.Scalar(), y.Scalar()) == types.Invalid:
		hint(n.B, "WGSL converts nothing but literals and constants by itself; use %s(...)", y.With(left.Scalar()))
	case y.IsScalar():
		hint(n.B, "make a vector of it with vec%d(...)", x.Rows())
	}
}
