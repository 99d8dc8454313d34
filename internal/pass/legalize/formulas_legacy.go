package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The formulas in this file are for the functions that GLSL gained in 1.30. They use no operation on bits.

func truncate(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.FMul(e.Apply(grammar.GLSLFSign, args[0]), e.Apply(grammar.GLSLFloor, e.Apply(grammar.GLSLFAbs, args[0])))
}

// roundEven looks at the fraction, since adding a half would itself round.
func roundEven(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x := args[0]
	below, half := e.Apply(grammar.GLSLFloor, x), e.Number(x, 0.5)
	fraction := e.FSub(x, below)
	isOdd := e.FMul(e.Apply(grammar.GLSLFract, e.FMul(below, half)), e.Number(x, 2))
	up := e.Choose(e.Test(grammar.OpFOrdGreaterThan, fraction, half), e.Number(x, 1), e.Number(x, 0))
	return e.FAdd(below, e.Choose(e.Test(grammar.OpFOrdEqual, fraction, half), isOdd, up))
}

func sinh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.FMul(e.FSub(e.Apply(grammar.GLSLExp, args[0]), e.Apply(grammar.GLSLExp, e.FNegate(args[0]))), e.Number(args[0], 0.5))
}

func cosh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	return e.FMul(e.FAdd(e.Apply(grammar.GLSLExp, args[0]), e.Apply(grammar.GLSLExp, e.FNegate(args[0]))), e.Number(args[0], 0.5))
}

// tanh raises e to a negative power, which cannot overflow.
func tanh(e *editor, _ ir.ID, args []ir.ID) ir.ID {
	x, one := args[0], e.Number(args[0], 1)
	power := e.Apply(grammar.GLSLExp, e.FMul(e.Apply(grammar.GLSLFAbs, x), e.Number(x, -2)))
	return e.FMul(e.Apply(grammar.GLSLFSign, x), e.FDiv(e.FSub(one, power), e.FAdd(one, power)))
}

func integerAbs(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := e.Bitcast(result, args[0])
	return e.Choose(e.Test(grammar.OpSLessThan, x, e.Bits(x, 0)), e.Emit(grammar.OpSNegate, result, x), x)
}

func integerSign(e *editor, result ir.ID, args []ir.ID) ir.ID {
	x := e.Bitcast(result, args[0])
	return signedClamp(e, result, []ir.ID{x, e.Bits(x, 1<<64-1), e.Bits(x, 1)})
}

// pick returns a if the comparison holds between it and b, and otherwise b.
func (e *editor) pick(comparison grammar.Op, result, a, b ir.ID) ir.ID {
	return e.Choose(e.Test(comparison, a, b), e.Bitcast(result, a), e.Bitcast(result, b))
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
