package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
)

func (c *Checker) unary(s *syntax.Expr) expr {
	x := c.value(&s.Operands[0])
	scalar, steps := x.Type.Scalar(), s.Op == token.Increment || s.Op == token.Decrement
	op := s.Op
	if steps || op == token.Add {
		op = token.Sub // they take the same types
	}
	switch {
	case x.Type == types.Invalid:
		return expr{}
	case !c.computesWith(x.Type) || program.UnaryOp(op, scalar) == grammar.OpNop || op == token.Not && !x.Type.IsScalar() ||
		op == token.Tilde && x.Type.IsCoopMatrix():
		return c.errorf(s.Pos, "the operator '%v' does not apply to %s", s.Op, c.typeName(x.Type))
	case scalar.Bits() < 32 && !c.requireArithmetic(x.Type, s.Pos, "arithmetic on"),
		op == token.Tilde && !c.require(unsignedIntegers, s.Pos, "the operator '~'"):
		return expr{}
	case steps:
		return c.step(s, x)
	case s.Op == token.Add:
		return c.operation(program.NewExpr(program.Convert, x.Type, s.Pos), x)
	}
	return c.operation(program.NewExpr(program.Unary, x.Type, s.Pos).WithOp(op), x)
}

// computesWith reports whether the type has arithmetic operators. The floats for machine learning have none.
func (c *Checker) computesWith(typ types.Type) bool {
	return typ.HasArithmetic() && !typ.Scalar().IsEncoded()
}

// step checks ++ and --.
func (c *Checker) step(s *syntax.Expr, x expr) expr {
	if !c.write(&x, s.Pos) {
		return expr{}
	}
	e := program.NewExpr(program.Assign, x.Type, s.Pos).WithOp(token.Add).WithPrecision(x.Precision).WithTraits(program.Effects)
	if s.Op == token.Decrement {
		e.Op = token.Sub
	}
	if s.Kind == syntax.Postfix {
		e.Kind = program.PostAssign
	}
	return c.Node(e, x, c.constant(types.Scalar(x.Type.Scalar()), s.Pos, build.One(x.Type.Scalar())))
}

func (c *Checker) binary(s *syntax.Expr) expr {
	if s.Op == token.Comma {
		return c.sequence(s)
	}
	x, y := c.value(&s.Operands[0]), c.value(&s.Operands[1])
	if x.Type.Kind() == types.KindReference || y.Type.Kind() == types.KindReference {
		if s.Op == token.Add || s.Op == token.Sub {
			return c.referenceArithmetic(s.Op, x, y, s.Pos)
		}
	}
	e := program.NewExpr(program.Binary, types.Invalid, s.Pos).WithOp(s.Op)
	if e.Type = c.operands(s.Op, &x, &y, s.Pos); e.Type == types.Invalid {
		return expr{}
	}
	if s.Op == token.LogicalAnd || s.Op == token.LogicalOr {
		e.Kind = program.Logical
	}
	if s.Op == token.Shl || s.Op == token.Shr {
		e = c.operation(e, x, y)
		e.Precision = x.Precision
		return e
	}
	return c.operation(e, x, y)
}

func (c *Checker) sequence(s *syntax.Expr) expr {
	x, y := c.discarded(&s.Operands[0]), c.value(&s.Operands[1])
	if x.Kind == program.Constant && y.Kind == program.Constant && !c.AtLeast(430, 300) && c.takesOpenGL() {
		return y // later versions say that a sequence is never a constant expression
	}
	return c.Node(program.NewExpr(program.Sequence, y.Type, s.Pos).WithPrecision(y.Precision), x, y)
}

// operands converts the operands of a binary operator as it needs, and returns its result type.
func (c *Checker) operands(op token.Kind, x, y *expr, pos diag.Pos) types.Type {
	left, right := x.Type, y.Type
	if result := plainResult(op, left, right); result != types.Invalid || left == types.Invalid || right == types.Invalid {
		return result
	}
	switch isShift := op == token.Shl || op == token.Shr; {
	case left.Scalar() != right.Scalar() && !isShift && convertible(left) && convertible(right):
		if common := c.commonScalar(left.Scalar(), right.Scalar()); common != 0 {
			*x, *y = c.convert(*x, common), c.convert(*y, common)
		}
	case left.IsCooperative() && c.converts(right, types.Scalar(left.Scalar())):
		*y = c.convert(*y, left.Scalar())
	case right.IsCooperative() && c.converts(left, types.Scalar(right.Scalar())):
		*x = c.convert(*x, right.Scalar())
	}
	result := c.resultType(op, x.Type, y.Type)
	switch {
	case result == types.Invalid:
		c.errorf(pos, "the operator '%v' does not apply to %s and %s", op, c.typeName(left), c.typeName(right))
	case x.Type.Scalar().Bits() < 32 && !c.requireArithmetic(x.Type, pos, "an operator on"),
		op >= token.Rem && op <= token.Xor && !c.Meets(unsignedIntegers) && c.Rules != dialect.Relaxed &&
			!c.require(unsignedIntegers, pos, "the operator '"+op.String()+"'"),
		!left.HasArithmetic() && c.Types.Holds(left, types.HoldsArray) && !c.require(arrayValues, pos, "comparing arrays"):
		return types.Invalid
	}
	return result
}

// plainResult is a short cut for most operators: + - * / on scalars and vectors of float or int, with
// nothing to convert. It returns Invalid for the rest.
func plainResult(op token.Kind, left, right types.Type) types.Type {
	scalar := types.Scalar(left.Scalar())
	switch {
	case op > token.Div || scalar != types.Float && scalar != types.Int:
	case left == scalar && (right == scalar || right.IsVector() && right.Scalar() == left.Scalar()):
		return right
	case left.IsVector() && (right == left || right == scalar):
		return left
	}
	return types.Invalid
}

func convertible(typ types.Type) bool { return typ.IsNumeric() || typ.Kind() == types.KindLongVector }

// resultType returns what a binary operator gives for converted operands, or Invalid.
func (c *Checker) resultType(op token.Kind, left, right types.Type) types.Type {
	switch {
	case op == token.Equal || op == token.NotEqual:
		if left == right && c.comparable(left) {
			return types.Bool
		}
	case !c.computesWith(left) || !c.computesWith(right) ||
		program.BinaryOp(op, left.Scalar()) == grammar.OpNop || program.BinaryOp(op, right.Scalar()) == grammar.OpNop:
	case op >= token.Rem && (left.IsCoopMatrix() || right.IsCoopMatrix()):
	case op == token.Mul && left == right && left.Kind() == types.KindCoopMatrixNV: // only KHR's multiply by components
	case op >= token.Less:
		if left == right && left.IsScalar() {
			return types.Bool
		}
	case op == token.Shl || op == token.Shr:
		if right.IsScalar() || c.Types.WithScalar(right, left.Scalar()) == left {
			return left
		}
	case left.Scalar() != right.Scalar():
	case program.ProductOp(op, left, right) != grammar.OpNop:
		return productType(left, right)
	case left == right:
		return left
	case op != token.Mul && (left.IsCooperative() || right.IsCooperative()):
	case right.IsScalar():
		return left
	case left.IsScalar():
		return right
	}
	return types.Invalid
}

func (c *Checker) comparable(typ types.Type) bool {
	switch typ.Kind() {
	case types.KindNumeric, types.KindLongVector:
		return !typ.Scalar().IsEncoded()
	case types.KindArray, types.KindStruct:
		return !c.Types.Holds(typ, types.HoldsOpaque|types.HoldsSpecSized|types.HoldsOther|holdsEncoded) && !c.isLaidOutBlock(typ)
	}
	return false
}

func productType(left, right types.Type) types.Type {
	switch {
	case left.IsVector() && left.Rows() == right.Rows():
		return types.Vector(left.Scalar(), right.Columns())
	case left.IsMatrix() && left.Columns() == right.Rows():
		return types.Matrix(left.Scalar(), right.Columns(), left.Rows())
	}
	return types.Invalid
}

func (c *Checker) assignment(s *syntax.Expr) expr {
	target, value := c.expression(&s.Operands[0]), c.value(&s.Operands[1])
	if !c.write(&target, s.Pos) || value.Type == types.Invalid {
		return expr{}
	}
	e := program.NewExpr(program.Assign, target.Type, s.Pos).WithOp(s.Op).WithPrecision(target.Precision).WithTraits(program.Effects)
	switch {
	case s.Op != token.Assign:
		e.Op, e.Precision = s.Op-token.AssignOffset, max(target.Precision, value.Precision)
		value = c.compoundOperand(e.Op, c.readLeniently(target), value, s.Pos)
	case !target.Type.IsNumeric() && c.Types.Holds(target.Type, types.HoldsUnsized):
		return c.errorf(s.Pos, "%s has no size yet, so it cannot be assigned to", c.describe(&target))
	case target.Type.IsArray() && !c.require(arrayValues, s.Pos, "assigning an array"):
		return expr{}
	default:
		value = c.coerce(value, target.Type, s.Operands[1].Pos, "an assignment")
	}
	if value.Type == types.Invalid {
		return expr{}
	}
	return c.Node(e, target, value)
}

// compoundOperand checks "target op= value", and returns value as the operator takes it.
func (c *Checker) compoundOperand(op token.Kind, target, value expr, pos diag.Pos) expr {
	if target.Type.Kind() == types.KindReference && isInteger(value.Type) && (op == token.Add || op == token.Sub) {
		return c.byteOffset(target.Type, value, pos)
	}
	typ := target.Type
	switch result := c.operands(op, &target, &value, pos); {
	case result == types.Invalid:
		return expr{}
	case result != typ:
		return c.errorf(pos, "the operator '%v=' gives %s, which cannot be assigned to %s", op, c.typeName(result), c.typeName(typ))
	}
	return value
}

func (c *Checker) conditional(s *syntax.Expr) expr {
	test, x, y := c.condition(&s.Operands[0]), c.value(&s.Operands[1]), c.value(&s.Operands[2])
	switch {
	case test.Type == types.Invalid || x.Type == types.Invalid || y.Type == types.Invalid:
		return expr{}
	case c.converts(x.Type, y.Type):
		x = c.coerce(x, y.Type, s.Pos, "")
	case c.converts(y.Type, x.Type):
		y = c.coerce(y, x.Type, s.Pos, "")
	default:
		return c.errorf(s.Pos, "the two results of '?:' have different types: %s and %s", c.typeName(x.Type), c.typeName(y.Type))
	}
	switch {
	case c.Types.Holds(x.Type, types.HoldsOpaque) && !c.bindless(), x.Type == types.String:
		return c.errorf(s.Pos, "'?:' cannot choose between values of %s", c.typeName(x.Type))
	case x.Type == types.Void && c.IsES() && c.Rules == dialect.OpenGL:
		return c.errorf(s.Pos, "in OpenGL ES, the results of '?:' cannot be void")
	case x.Type.IsArray() && !c.require(arrayValues, s.Pos, "choosing between arrays"):
		return expr{}
	case test.Kind == program.Constant && x.Kind == program.Convert && y.Kind == program.Convert && !x.Type.IsNumeric():
		return [2]expr{y, x}[c.Values[test.Ref]] // so that a constant address stays in sight
	}
	return c.operation(program.NewExpr(program.Conditional, x.Type, s.Pos), test, x, y)
}
