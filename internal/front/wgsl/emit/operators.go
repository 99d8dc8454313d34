package emit

import (
	"math"

	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// operation finishes a binary expression or a compound assignment, whose left operand is x.
func (e *Emitter) operation(id syntax.ID, result types.Type, x ir.ID) ir.ID {
	n := e.Node(id)
	left, right := e.Info(n.A).Type, e.Info(n.B)
	if n.Op.ShortCircuits() && right.Phase == program.Runtime {
		e.at(id)
		return e.flow.Lazily(e.module, x, n.Op == syntax.AndAnd, x, func() ir.ID { return e.value(n.B) })
	}
	y, op := e.value(n.B), program.Operator(n.Op, left.Scalar())
	if e.at(id); op == build.Multiply && left.IsFloat() {
		if product := e.product(result, x, y, left, right.Type); product != 0 {
			return product
		}
	}
	switch {
	case result.IsMatrix():
		return e.assemble(result, func(i int) ir.ID { return build.Binary(e.b, op, build.Part(e.b, x, i), build.Part(e.b, y, i)) })
	case left.Rows() < right.Type.Rows():
		x = build.Splat(e.b, e.typeOf(result), x)
	case left.Rows() > right.Type.Rows():
		y = build.Splat(e.b, e.typeOf(result), y)
	}
	switch {
	case n.Op.IsShift() && !e.isAlways(right, func(count int64) bool { return count < 32 }):
		y = build.Binary(e.b, build.And, y, e.filled(right.Type, 31))
	case left.IsInt() && (op == build.Divide || op == build.Remainder):
		return e.divide(op, result, x, y, e.isAlways(right, func(divisor int64) bool { return divisor != 0 && divisor != -1 }))
	}
	return build.Binary(e.b, op, x, y)
}

// isAlways reports whether an expression is a constant integer, all of whose components pass a test.
func (e *Emitter) isAlways(x *program.Info, test func(int64) bool) bool {
	always := x.Phase == program.Const
	for i := 0; always && i < x.Type.Len(); i++ {
		always = test(e.Constants.Int(x.Operand(), i))
	}
	return always
}

// product multiplies floats whose shapes have an instruction of their own. For the others it returns zero.
func (e *Emitter) product(result types.Type, x, y ir.ID, left, right types.Type) ir.ID {
	if left.IsScalar() && !right.IsScalar() {
		x, y, left, right = y, x, right, left
	}
	op := constant.Product(left, right)
	switch {
	case left.IsMatrix() && right.IsScalar():
		op = grammar.OpMatrixTimesScalar
	case left.IsVector() && right.IsScalar():
		op = grammar.OpVectorTimesScalar
	case op == grammar.OpNop:
		return 0
	}
	return e.b.Emit(op, e.typeOf(result), x, y)
}

// divide makes an integer quotient or remainder. Where that would be undefined, WGSL's result is
// that of dividing by one.
func (e *Emitter) divide(op build.Operator, t types.Type, x, y ir.ID, safe bool) ir.ID {
	b, signed := e.b, t.Scalar() == types.I32
	if !safe {
		undefined := build.Binary(b, build.Equal, y, e.filled(t, 0))
		if signed {
			least := build.Binary(b, build.Equal, x, e.filled(t, math.MinInt32))
			overflows := build.Binary(b, build.LogicalAnd, least, build.Binary(b, build.Equal, y, e.filled(t, -1)))
			undefined = build.Binary(b, build.LogicalOr, undefined, overflows)
		}
		y = build.Select(b, undefined, e.filled(t, 1), y)
	}
	if op == build.Remainder && signed { // Vulkan leaves OpSRem of a negative number undefined
		return build.Binary(b, build.Subtract, x, build.Binary(b, build.Multiply, build.Binary(b, build.Divide, x, y), y))
	}
	return build.Binary(b, op, x, y)
}
