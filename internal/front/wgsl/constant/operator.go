package constant

import (
	"errors"
	"fmt"
	"math"

	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Unary applies an operator. None can fail: the most negative integer is its own negation.
func (p *Pool) Unary(op build.Operator, x Operand) Value {
	value, _ := p.fold(eval.Instruction{Op: op.Opcode(x.Type.EvalScalar())}, x.Type, x)
	return value
}

// Product returns the instruction that multiplies in the sense of linear algebra, or OpNop if the
// operands are multiplied component by component.
func Product(x, y types.Type) grammar.Op {
	switch {
	case x.IsMatrix() && y.IsMatrix():
		return grammar.OpMatrixTimesMatrix
	case x.IsMatrix() && y.IsVector():
		return grammar.OpMatrixTimesVector
	case x.IsVector() && y.IsMatrix():
		return grammar.OpVectorTimesMatrix
	}
	return grammar.OpNop
}

// CheckRight finds the errors that a constant right operand makes, whatever the left one is.
func (p *Pool) CheckRight(op build.Operator, left types.Type, y Operand) error {
	if !left.IsInt() {
		return nil
	}
	for _, bits := range p.Components(y) {
		switch {
		case bits == 0 && (op == build.Divide || op == build.Remainder):
			return errors.New("division by zero")
		case bits >= 32 && (op == build.ShiftLeft || op == build.ShiftRight) && left.Scalar() != types.AbstractInt:
			return fmt.Errorf("a shift by %d is too far: '%s' has 32 bits", bits, left.Scalar())
		}
	}
	return nil
}

// Binary applies an operator to operands that have passed CheckRight.
func (p *Pool) Binary(op build.Operator, result types.Type, x, y Operand) (Value, error) {
	scalar := x.Type.Scalar()
	if scalar.IsInt() && op <= build.ShiftRight {
		return p.each(result, func(i int) (uint64, error) {
			n, fits := integer(op, scalar, toInt(scalar, p.at(x, i)), toInt(y.Type.Scalar(), p.at(y, i)))
			if !fits {
				return 0, overflow(scalar)
			}
			return uint64(n), nil
		})
	}
	code := op.Opcode(scalar.EvalScalar())
	if product := Product(x.Type, y.Type); product != grammar.OpNop && op == build.Multiply {
		code = product
	}
	value, finite := p.fold(eval.Instruction{Op: code}, result, x, y)
	if finite {
		return value, nil
	}
	for _, bits := range p.Components(y) {
		if (op == build.Divide || op == build.Remainder) && toFloat(scalar, bits) == 0 {
			return 0, errors.New("division by zero")
		}
	}
	return 0, overflow(scalar)
}

func overflow(scalar types.Type) error {
	return fmt.Errorf("the result cannot be represented as '%s'", scalar)
}

// integer does arithmetic, and reports whether the result is allowed. Concrete sums and products
// wrap around, and abstract ones must not.
func integer(op build.Operator, scalar types.Type, a, b int64) (result int64, fits bool) {
	wraps, least := scalar != types.AbstractInt, int64(math.MinInt64)
	if wraps {
		least = math.MinInt32
	}
	switch op {
	case build.Add:
		return a + b, wraps || (a+b > a) == (b > 0)
	case build.Subtract:
		return a - b, wraps || (a-b < a) == (b > 0)
	case build.Multiply:
		return a * b, wraps || a == 0 || a*b/a == b && (a != -1 || b != least)
	case build.Divide:
		return a / b, a != least || b != -1
	case build.Remainder:
		return a % b, a != least || b != -1
	case build.ShiftRight:
		return a >> b, true
	}
	_, fits = convertInt(a<<b, scalar)
	return a << b, fits && a<<b>>b == a
}
