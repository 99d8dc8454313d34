package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The formulas in this file are for the functions that GLSL gained in 1.30. They use no operation on bits.

func truncate(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.mul(e.apply(grammar.GLSLFSign, args[0]), e.apply(grammar.GLSLFloor, e.apply(grammar.GLSLFAbs, args[0])))
}

// roundEven looks at the fraction, since adding a half would itself round.
func roundEven(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	below, half := e.apply(grammar.GLSLFloor, x), e.number(x, 0.5)
	fraction := e.sub(x, below)
	isOdd := e.mul(e.apply(grammar.GLSLFract, e.mul(below, half)), e.number(x, 2))
	up := e.choose(e.test(grammar.OpFOrdGreaterThan, fraction, half), e.number(x, 1), e.number(x, 0))
	return e.add(below, e.choose(e.test(grammar.OpFOrdEqual, fraction, half), isOdd, up))
}

func sinh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.mul(e.sub(e.apply(grammar.GLSLExp, args[0]), e.apply(grammar.GLSLExp, e.negate(args[0]))), e.number(args[0], 0.5))
}

func cosh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.mul(e.add(e.apply(grammar.GLSLExp, args[0]), e.apply(grammar.GLSLExp, e.negate(args[0]))), e.number(args[0], 0.5))
}

// tanh raises e to a negative power, which cannot overflow.
func tanh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, one := args[0], e.number(args[0], 1)
	power := e.apply(grammar.GLSLExp, e.mul(e.apply(grammar.GLSLFAbs, x), e.number(x, -2)))
	return e.mul(e.apply(grammar.GLSLFSign, x), e.div(e.sub(one, power), e.add(one, power)))
}

func integerAbs(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := e.bitcast(result, args[0])
	return e.choose(e.test(grammar.OpSLessThan, x, e.bits(x, 0)), e.Emit(grammar.OpSNegate, result, x), x)
}

func integerSign(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := e.bitcast(result, args[0])
	return signedClamp(e, result, []ir.ID{x, e.bits(x, 1<<64-1), e.bits(x, 1)})
}

// pick returns a if the comparison holds between it and b, and otherwise b.
func (e *editor) pick(comparison grammar.Op, result, a, b ir.ID) ir.ID {
	return e.choose(e.test(comparison, a, b), e.bitcast(result, a), e.bitcast(result, b))
}

func signedMin(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpSLessThan, result, args[0], args[1])
}

func signedMax(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpSGreaterThan, result, args[0], args[1])
}

func signedClamp(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpSLessThan, result, signedMax(e, result, args), args[2])
}

func unsignedMin(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpULessThan, result, args[0], args[1])
}

func unsignedMax(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpUGreaterThan, result, args[0], args[1])
}

func unsignedClamp(e *editor, result ir.ID, args []ir.ID) ir.ID {
	return e.pick(grammar.OpULessThan, result, unsignedMax(e, result, args), args[2])
}
