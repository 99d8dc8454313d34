package program

import (
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// operators gives each of GLSL's its meaning. Folding and emitting both choose their instructions here.
var operators = [token.Question]build.Operator{
	token.Add: build.Add, token.Sub: build.Subtract, token.Mul: build.Multiply, token.Div: build.Divide, token.Rem: build.Modulo,
	token.Shl: build.ShiftLeft, token.Shr: build.ShiftRight, token.And: build.And, token.Or: build.Or, token.Xor: build.Xor,
	token.Less: build.Less, token.Greater: build.Greater, token.LessEqual: build.LessEqual, token.GreaterEqual: build.GreaterEqual,
	token.Equal: build.Equal, token.NotEqual: build.NotEqual,
	token.LogicalAnd: build.LogicalAnd, token.LogicalOr: build.LogicalOr, token.LogicalXor: build.LogicalXor,
	token.Tilde: build.Complement, token.Not: build.LogicalNot,
}

// BinaryOp returns the instruction that applies an operator to each pair of components, or OpNop.
func BinaryOp(op token.Kind, s eval.Scalar) grammar.Op { return operators[op].Opcode(s) }

// UnaryOp returns the instruction that applies an operator to each component, or OpNop.
func UnaryOp(op token.Kind, s eval.Scalar) grammar.Op {
	if op == token.Sub {
		return build.Negate.Opcode(s)
	}
	return operators[op].Opcode(s)
}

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
