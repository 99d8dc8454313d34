package program

import (
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Folding and emitting both choose their instructions here, so they choose alike.

// byScalar is an operator's instruction for each class of component; OpNop where it has none.
type byScalar struct{ float, signed, unsigned, boolean grammar.Op }

func (b *byScalar) pick(s eval.Scalar) grammar.Op {
	switch {
	case s.IsFloat():
		return b.float
	case s.IsSigned():
		return b.signed
	case s.IsInt():
		return b.unsigned
	}
	return b.boolean
}

var binaryOps = [token.Question]byScalar{
	token.Add:          {grammar.OpFAdd, grammar.OpIAdd, grammar.OpIAdd, 0},
	token.Sub:          {grammar.OpFSub, grammar.OpISub, grammar.OpISub, 0},
	token.Mul:          {grammar.OpFMul, grammar.OpIMul, grammar.OpIMul, 0},
	token.Div:          {grammar.OpFDiv, grammar.OpSDiv, grammar.OpUDiv, 0},
	token.Rem:          {0, grammar.OpSMod, grammar.OpUMod, 0},
	token.Shl:          {0, grammar.OpShiftLeftLogical, grammar.OpShiftLeftLogical, 0},
	token.Shr:          {0, grammar.OpShiftRightArithmetic, grammar.OpShiftRightLogical, 0},
	token.And:          {0, grammar.OpBitwiseAnd, grammar.OpBitwiseAnd, 0},
	token.Or:           {0, grammar.OpBitwiseOr, grammar.OpBitwiseOr, 0},
	token.Xor:          {0, grammar.OpBitwiseXor, grammar.OpBitwiseXor, 0},
	token.Less:         {grammar.OpFOrdLessThan, grammar.OpSLessThan, grammar.OpULessThan, 0},
	token.Greater:      {grammar.OpFOrdGreaterThan, grammar.OpSGreaterThan, grammar.OpUGreaterThan, 0},
	token.LessEqual:    {grammar.OpFOrdLessThanEqual, grammar.OpSLessThanEqual, grammar.OpULessThanEqual, 0},
	token.GreaterEqual: {grammar.OpFOrdGreaterThanEqual, grammar.OpSGreaterThanEqual, grammar.OpUGreaterThanEqual, 0},
	token.Equal:        {grammar.OpFOrdEqual, grammar.OpIEqual, grammar.OpIEqual, grammar.OpLogicalEqual},
	token.NotEqual:     {grammar.OpFUnordNotEqual, grammar.OpINotEqual, grammar.OpINotEqual, grammar.OpLogicalNotEqual},
	token.LogicalAnd:   {boolean: grammar.OpLogicalAnd},
	token.LogicalOr:    {boolean: grammar.OpLogicalOr},
	token.LogicalXor:   {boolean: grammar.OpLogicalNotEqual},
}

var unaryOps = [token.Question]byScalar{
	token.Sub:   {grammar.OpFNegate, grammar.OpSNegate, grammar.OpSNegate, 0},
	token.Tilde: {0, grammar.OpNot, grammar.OpNot, 0},
	token.Not:   {boolean: grammar.OpLogicalNot},
}

// BinaryOp returns the instruction that applies an operator to each pair of components, or OpNop.
func BinaryOp(op token.Kind, s eval.Scalar) grammar.Op { return binaryOps[op].pick(s) }

// UnaryOp returns the instruction that applies an operator to each component, or OpNop.
func UnaryOp(op token.Kind, s eval.Scalar) grammar.Op { return unaryOps[op].pick(s) }

// ProductOp returns the instruction for a product of linear algebra, or OpNop if the operator is not one.
func ProductOp(op token.Kind, left, right types.Type) grammar.Op {
	switch {
	case op != token.Mul:
	case left.IsMatrix() && right.IsMatrix():
		return grammar.OpMatrixTimesMatrix
	case left.IsMatrix() && right.IsVector():
		return grammar.OpMatrixTimesVector
	case left.IsVector() && right.IsMatrix():
		return grammar.OpVectorTimesMatrix
	}
	return grammar.OpNop
}

// ConvertOp returns the instruction that converts between two different types of number.
// From a narrower or wider integer, its result has the signedness of the source.
func ConvertOp(from, to eval.Scalar) grammar.Op {
	switch {
	case from.IsFloat():
		return (&byScalar{grammar.OpFConvert, grammar.OpConvertFToS, grammar.OpConvertFToU, 0}).pick(to)
	case to.IsFloat():
		return (&byScalar{signed: grammar.OpConvertSToF, unsigned: grammar.OpConvertUToF}).pick(from)
	case from.Bits() == to.Bits():
		return grammar.OpBitcast
	}
	return (&byScalar{signed: grammar.OpSConvert, unsigned: grammar.OpUConvert}).pick(from)
}

// One returns the bits of the number one, or of true.
func One(s eval.Scalar) uint64 {
	if s.IsFloat() {
		return s.FromFloat(1)
	}
	return 1
}
