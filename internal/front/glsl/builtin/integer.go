package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	integerFunctions = need{Desktop: 400, ES: 310, Extensions: extensions{
		dialect.ARB_gpu_shader5, dialect.MESA_shader_integer_functions, dialect.NV_gpu_shader5}}
	integerDots       = need{Extensions: extensions{dialect.EXT_integer_dot_product}}
	integerFunctions2 = need{Extensions: extensions{dialect.INTEL_shader_integer_functions2}}
)

const (
	narrow          = i8 | u8 | i16 | u16
	intelIntegers   = integers&^(i8|u8) | shortOnly
	dotSignatures   = "wideS(V, V); wideS(V, unsignedT); wideS(unsignedT, V)"
	accumulatedDots = "wideS(V, V, wideS); wideS(V, unsignedT, wideS); wideS(unsignedT, V, wideS)"
)

var integerArea = area{pure: true, functions: []function{
	{"uaddCarry", "highp T(T, T, out T)", u32, &integerFunctions, withCarry(grammar.OpIAddCarry)},
	{"usubBorrow", "highp T(T, T, out T)", u32, &integerFunctions, withCarry(grammar.OpISubBorrow)},
	{"umulExtended", "void(T, T, out T, out T)", u32, &integerFunctions, withCarry(grammar.OpUMulExtended)},
	{"imulExtended", "void(T, T, out T, out T)", i32, &integerFunctions, withCarry(grammar.OpSMulExtended)},
	{"uaddCarry", "T(T, T, out T)", unsigned &^ u32, &longVectors, withCarry(grammar.OpIAddCarry)},
	{"usubBorrow", "T(T, T, out T)", unsigned &^ u32, &longVectors, withCarry(grammar.OpISubBorrow)},
	{"umulExtended", "void(T, T, out T, out T)", unsigned &^ u32, &longVectors, withCarry(grammar.OpUMulExtended)},
	{"imulExtended", "void(T, T, out T, out T)", signed &^ i32, &longVectors, withCarry(grammar.OpSMulExtended)},
	{"bitfieldExtract", "T(T, int, int)", i32 | u32, &integerFunctions, steps(extractBits)},
	{"bitfieldExtract", "T(T, signedS, signedS)", narrow, nil, steps(extractBits)},
	{"bitfieldInsert", "T(T, T, int, int)", i32 | u32, &integerFunctions, op(grammar.OpBitFieldInsert)},
	{"bitfieldInsert", "T(T, T, signedS, signedS)", narrow, nil, steps(insertBits)},
	{"bitfieldReverse", "highp T(T)", i32 | u32, &integerFunctions, op(grammar.OpBitReverse)},
	{"bitfieldReverse", "T(T)", narrow, nil, steps(reverseBits)},
	{"bitCount", "highp ivecN(T)", i32 | u32, &integerFunctions, op(grammar.OpBitCount)},
	{"bitCount", "signedT(T)", narrow | i64 | u64, nil, steps(countBits)},
	{"findLSB", "highp ivecN(T)", i32 | u32, &integerFunctions, glsl(grammar.GLSLFindILsb)},
	{"findLSB", "signedT(T)", narrow | i64 | u64, nil, steps(findLowest)},
	{"findMSB", "highp ivecN(T)", i32 | u32, &integerFunctions, steps(findHighest)},
	{"findMSB", "signedT(T)", narrow | i64 | u64, nil, steps(findHighest)},

	{"dotEXT", dotSignatures, signed, &integerDots, steps(integerDot)},
	{"dotEXT", "wideS(V, V)", unsigned, &integerDots, steps(integerDot)},
	{"dotAccSatEXT", accumulatedDots, signed, &integerDots, steps(integerDot)},
	{"dotAccSatEXT", "wideS(V, V, wideS)", unsigned, &integerDots, steps(integerDot)},
	{"dotPacked4x8EXT", "uint(uint, uint); int(int, int); int(int, uint); int(uint, int)", once, &integerDots, steps(integerDot)},
	{"dotPacked4x8AccSatEXT", "uint(uint, uint, uint); int(int, int, int); int(int, uint, int); int(uint, int, int)",
		once, &integerDots, steps(integerDot)},

	{"countLeadingZeros", "T(T)", u32 | shortOnly, &integerFunctions2, op(grammar.OpUCountLeadingZerosINTEL)},
	{"countTrailingZeros", "T(T)", u32 | shortOnly, &integerFunctions2, op(grammar.OpUCountTrailingZerosINTEL)},
	{"absoluteDifference", "unsignedT(T, T)", intelIntegers, &integerFunctions2,
		&byScalar{signed: op(grammar.OpAbsISubINTEL), unsigned: op(grammar.OpAbsUSubINTEL)}},
	{"addSaturate", "T(T, T)", intelIntegers, &integerFunctions2,
		&byScalar{signed: op(grammar.OpIAddSatINTEL), unsigned: op(grammar.OpUAddSatINTEL)}},
	{"subtractSaturate", "T(T, T)", intelIntegers, &integerFunctions2,
		&byScalar{signed: op(grammar.OpISubSatINTEL), unsigned: op(grammar.OpUSubSatINTEL)}},
	{"average", "T(T, T)", intelIntegers, &integerFunctions2,
		&byScalar{signed: op(grammar.OpIAverageINTEL), unsigned: op(grammar.OpUAverageINTEL)}},
	{"averageRounded", "T(T, T)", intelIntegers, &integerFunctions2,
		&byScalar{signed: op(grammar.OpIAverageRoundedINTEL), unsigned: op(grammar.OpUAverageRoundedINTEL)}},
	{"multiply32x16", "T(T, T)", i32 | u32 | shortOnly, &integerFunctions2,
		&byScalar{signed: op(grammar.OpIMul32x16INTEL), unsigned: op(grammar.OpUMul32x16INTEL)}},
}}

// withCarry is an instruction that gives a low and a high word. The high one goes to the
// third argument, and the low one to the fourth or the result.
type withCarry grammar.Op

func (b withCarry) emit(c *Invocation) ir.ID {
	low, high := build.WithCarry(c.Builder, grammar.Op(b), c.Args[0], c.Args[1])
	if len(c.Args) > 3 {
		c.Store(c.Args[3], low)
	}
	c.Store(c.Args[2], high)
	return low
}

// resize converts an integer to a type of any width, extending it as that type's signedness says.
func (c *Invocation) resize(value, typ ir.ID) ir.ID {
	switch {
	case c.Type(value) == typ:
		return value
	case c.IsSigned(typ):
		return c.Emit(grammar.OpSConvert, typ, value)
	}
	return c.Emit(grammar.OpUConvert, typ, value)
}

func extractBits(c *Invocation) ir.ID {
	return build.ExtractBits(c.Builder, c.Args[0], c.Args[1], c.Args[2])
}

func insertBits(c *Invocation) ir.ID {
	return build.InsertBits(c.Builder, c.Args[0], c.Args[1], c.Args[2], c.Args[3])
}

func reverseBits(c *Invocation) ir.ID { return build.ReverseBits(c.Builder, c.Args[0]) }
func countBits(c *Invocation) ir.ID   { return build.CountBits(c.Builder, c.Result, c.Args[0]) }
func findLowest(c *Invocation) ir.ID  { return build.LowestBit(c.Builder, c.Result, c.Args[0]) }
func findHighest(c *Invocation) ir.ID { return build.HighestBit(c.Builder, c.Result, c.Args[0]) }

func integerDot(c *Invocation) ir.ID {
	operands := append(make([]ir.Word, 0, 4), c.Args...)
	ops := [...]grammar.Op{grammar.OpUDot, grammar.OpSUDot, grammar.OpSDot}
	if len(operands) > 2 {
		ops = [...]grammar.Op{grammar.OpUDotAccSat, grammar.OpSUDotAccSat, grammar.OpSDotAccSat}
	}
	signs := 0
	for i, arg := range c.Args[:2] {
		if c.IsSigned(c.Type(arg)) { // the signed operand of a mixed product comes first
			operands[signs], operands[i] = operands[i], operands[signs]
			signs++
		}
	}
	if c.Op(c.Type(operands[0])) == grammar.OpTypeInt {
		operands = append(operands, ir.Word(grammar.PackedVectorFormatPackedVectorFormat4x8Bit))
	}
	return c.do(ops[signs], operands...)
}
