// Package simd runs the interpreter's commonest steps with the processor's vector instructions.
//
// It is only a quicker way to eval's results, which a test holds it to. Where Available is
// false, and for any step that it lacks or gives up on, the interpreter uses eval's loops.
package simd

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Chunk is the number of lanes that are processed at once. A row's length must be a multiple of it.
const Chunk = 4

// Op is an operation on rows, which have a uint64 for each lane. Zero is none.
type Op uint32

// The operations. Unless they say otherwise, they write the inactive lanes too.
const (
	Copy   Op = iota + 1
	Assign    // copies only the active lanes
	Guard     // copies its second operand, but gives up if the first is true in an active lane

	and
	or
	xor
	not
	choose
	same
	different
	below
	notBelow

	addInt
	subInt
	mulInt
	shiftLeft
	shiftRight
	shiftRightInt
	lessInt
	notLessInt
	minInt
	maxInt
	minUint
	maxUint
	intToFloat
	uintToFloat
	floatToInt

	add
	sub
	mul
	div
	fma
	negate
	abs
	floor
	fract
	sqrt
	inverseSqrt
	least
	greatest
	edge
	sine
	cosine
	equal
	unequal
	less
	atMost
	notLess
	notAtMost
	unordered

	opCount //nolint:unused // the assembly uses it
)

// Step applies an operation to rows, each given by its offset in bytes.
type Step struct {
	Op         Op
	D, A, B, C uint32
}

// row is the operation for an instruction. If swapped is set, it takes the operands the other way round.
type row struct {
	eval.Instruction
	op      Op
	swapped bool
}

type in = eval.Instruction

// anyWidth holds the operations that work on all 64 bits of a lane, and so for every type.
var anyWidth = [...]row{
	{in{Op: grammar.OpBitwiseAnd}, and, false},
	{in{Op: grammar.OpBitwiseOr}, or, false},
	{in{Op: grammar.OpBitwiseXor}, xor, false},
	{in{Op: grammar.OpLogicalAnd}, and, false},
	{in{Op: grammar.OpLogicalOr}, or, false},
	{in{Op: grammar.OpLogicalNotEqual}, xor, false},
	{in{Op: grammar.OpLogicalNot}, not, false},
	{in{Op: grammar.OpSelect}, choose, false},
	{in{Op: grammar.OpIEqual}, same, false},
	{in{Op: grammar.OpINotEqual}, different, false},
	{in{Op: grammar.OpULessThan}, below, false},
	{in{Op: grammar.OpUGreaterThan}, below, true},
	{in{Op: grammar.OpUGreaterThanEqual}, notBelow, false},
	{in{Op: grammar.OpULessThanEqual}, notBelow, true},
}

// narrow holds those for types of 32 bits.
var narrow = [...]row{
	{in{Op: grammar.OpFAdd}, add, false},
	{in{Op: grammar.OpFSub}, sub, false},
	{in{Op: grammar.OpFMul}, mul, false},
	{in{Op: grammar.OpFDiv}, div, false},
	{in{Op: grammar.OpFNegate}, negate, false},
	{in{Op: grammar.OpFOrdEqual}, equal, false},
	{in{Op: grammar.OpFUnordNotEqual}, unequal, false},
	{in{Op: grammar.OpFOrdLessThan}, less, false},
	{in{Op: grammar.OpFOrdGreaterThan}, less, true},
	{in{Op: grammar.OpFOrdLessThanEqual}, atMost, false},
	{in{Op: grammar.OpFOrdGreaterThanEqual}, atMost, true},
	{in{Op: grammar.OpFUnordGreaterThanEqual}, notLess, false},
	{in{Op: grammar.OpFUnordLessThanEqual}, notLess, true},
	{in{Op: grammar.OpFUnordGreaterThan}, notAtMost, false},
	{in{Op: grammar.OpFUnordLessThan}, notAtMost, true},
	{in{Op: grammar.OpUnordered}, unordered, false},

	{in{Op: grammar.OpIAdd}, addInt, false},
	{in{Op: grammar.OpISub}, subInt, false},
	{in{Op: grammar.OpIMul}, mulInt, false},
	{in{Op: grammar.OpShiftLeftLogical}, shiftLeft, false},
	{in{Op: grammar.OpShiftRightLogical}, shiftRight, false},
	{in{Op: grammar.OpShiftRightArithmetic}, shiftRightInt, false},
	{in{Op: grammar.OpSLessThan}, lessInt, false},
	{in{Op: grammar.OpSGreaterThan}, lessInt, true},
	{in{Op: grammar.OpSGreaterThanEqual}, notLessInt, false},
	{in{Op: grammar.OpSLessThanEqual}, notLessInt, true},
	{in{Op: grammar.OpConvertSToF}, intToFloat, false},
	{in{Op: grammar.OpConvertUToF}, uintToFloat, false},
	{in{Op: grammar.OpConvertFToS}, floatToInt, false},

	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFma}, fma, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFAbs}, abs, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFloor}, floor, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFract}, fract, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLSqrt}, sqrt, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLInverseSqrt}, inverseSqrt, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFMin}, least, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLNMin}, least, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLFMax}, greatest, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLNMax}, greatest, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLStep}, edge, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLSin}, sine, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLCos}, cosine, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLSMin}, minInt, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLSMax}, maxInt, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLUMin}, minUint, false},
	{in{Op: grammar.OpExtInst, Ext: grammar.GLSLUMax}, maxUint, false},
}

// StepFor returns the step that runs a kernel on those rows. Its Op is zero if there is none.
func StepFor(k eval.Kernel, d, a, b, c uint32) Step {
	operands, result := k.Types()
	tables := [][]row{anyWidth[:], narrow[:]}
	if operands.Bits() != 32 || result.Bits() != 32 && result != eval.Bool {
		tables = tables[:1]
	}
	for _, table := range tables {
		for _, r := range table {
			if eval.KernelOf(r.Instruction, operands, result) != k {
				continue
			}
			if r.swapped {
				a, b = b, a
			}
			return Step{r.op, d, a, b, c}
		}
	}
	return Step{}
}
