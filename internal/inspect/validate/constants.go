package validate

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// checkArithmeticType checks that the result is not of a type that may only be stored.
func checkArithmeticType(c *checker) {
	c.require(!c.contains(c.typ, c.storageOnly), "making a value of an 8- or 16-bit type needs the capability Int8, Int16 or Float16")
}

func checkScalarConstant(c *checker) {
	checkArithmeticType(c)
	width := c.Width(c.typ)
	c.equal("words in the literal", (width+31)/32, len(c.args))
	if width < 32 {
		var room [1]ir.Word
		extended := c.AppendLiteral(room[:0], c.typ, uint64(c.args[0]))
		c.require(extended[0] == c.args[0], "the high bits of a narrow literal are zero, or copies of a signed integer's sign")
	}
}

func checkNullConstant(c *checker) {
	checkArithmeticType(c)
	c.require(!c.contains(c.typ, hasNoNull), "the result type has no null value")
}

func checkUndef(c *checker) { checkArithmeticType(c) }

func checkConstantOperands(c *checker) {
	fixed := ir.IsConstant(c.op)
	for _, id := range c.Refs(c.inst) {
		if op := c.Op(id); !c.isConstant(id) && op != grammar.OpUndef && op != grammar.OpPoisonKHR {
			c.fail("%v is neither a constant nor undefined", id)
		} else if fixed && ir.IsSpecConstant(op) {
			c.fail("%v is a specialization constant, so what is made of it must be one too", id)
		}
	}
}

func checkCompositeConstant(c *checker) {
	checkConstantOperands(c)
	if c.Op(c.typ) == grammar.OpTypeTensorARM {
		c.require(len(c.Args(c.typ)) > 2, "only a tensor with a shape can be a constant")
	} else {
		checkConstituents(c)
	}
}

func checkReplicatedConstant(c *checker) {
	checkConstantOperands(c)
	checkReplicate(c)
}

func checkSpecConstantOp(c *checker) {
	checkArithmeticType(c)
	op := grammar.Op(c.args[0])
	switch op {
	case grammar.OpSConvert, grammar.OpFConvert, grammar.OpSNegate, grammar.OpNot, grammar.OpIAdd, grammar.OpISub, grammar.OpIMul, grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod, grammar.OpSRem, grammar.OpSMod,
		grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic, grammar.OpShiftLeftLogical, grammar.OpBitwiseOr, grammar.OpBitwiseXor, grammar.OpBitwiseAnd,
		grammar.OpVectorShuffle, grammar.OpCompositeExtract, grammar.OpCompositeInsert, grammar.OpLogicalOr, grammar.OpLogicalAnd, grammar.OpLogicalNot,
		grammar.OpLogicalEqual, grammar.OpLogicalNotEqual, grammar.OpSelect, grammar.OpIEqual, grammar.OpINotEqual, grammar.OpULessThan, grammar.OpSLessThan, grammar.OpUGreaterThan,
		grammar.OpSGreaterThan, grammar.OpULessThanEqual, grammar.OpSLessThanEqual, grammar.OpUGreaterThanEqual, grammar.OpSGreaterThanEqual:
	case grammar.OpCooperativeMatrixLengthKHR, grammar.OpCooperativeMatrixLengthNV:
		return
	case grammar.OpQuantizeToF16:
		c.need("specializing OpQuantizeToF16", grammar.CapabilityShader)
	case grammar.OpUConvert:
		if c.Version < grammar.V1_4 && !c.hasExtension("SPV_AMD_gpu_shader_int16") {
			c.need("before SPIR-V 1.4, specializing OpUConvert", grammar.CapabilityKernel)
		}
	case grammar.OpConvertFToS, grammar.OpConvertSToF, grammar.OpConvertFToU, grammar.OpConvertUToF, grammar.OpConvertPtrToU, grammar.OpConvertUToPtr,
		grammar.OpGenericCastToPtr, grammar.OpPtrCastToGeneric, grammar.OpBitcast, grammar.OpFNegate, grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpFDiv, grammar.OpFRem, grammar.OpFMod,
		grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpInBoundsPtrAccessChain:
		c.need("specializing this operation", grammar.CapabilityKernel)
	default:
		c.fail("%v cannot be a specialization constant's operation", op)
	}
	if !c.has(grammar.CapabilityKernel) {
		checkConstantOperands(c)
	}
	c.op, c.args, c.rule = op, c.args[1:], c.ruleOf(op)
	for n, kind := range c.Kinds(c.inst)[1:] {
		if kind.IsID() {
			c.want(n, anything)
		}
	}
	c.apply(c.rule)
	c.at(c.inst)
}

func checkConstantData(c *checker) {
	element := c.Arg(c.typ, 0)
	c.require(c.is(element, anInt), "constant data is an array of integers")
	if length, known := c.length(c.typ); known {
		c.equal("words of data", int((min(length, math.MaxUint32)*uint64(c.Width(element))+31)/32), len(c.args))
	}
}
