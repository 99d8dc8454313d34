package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// effect says what may be done with an instruction. Each allows all that those before it do.
type effect uint8

const (
	unknown    effect = iota // nothing: it may write memory, wait, or do anything else
	stateful                 // drop it if unused
	convergent               // merge it with an equal one in its block, where the same invocations run
	partial                  // merge it with an equal one that dominates it
	pure                     // run it where it would not have run
)

// effectOf classifies an instruction. Loads and stores are judged by their pointer instead.
func (mod *module) effectOf(id ir.ID) effect {
	op := mod.m.Op(id)
	if op >= grammar.OpVectorShuffle && op <= grammar.OpCompositeInsert || op >= grammar.OpSNegate && op <= grammar.OpFMul ||
		op >= grammar.OpVectorTimesScalar && op <= grammar.OpDot { // most instructions
		return pure
	}
	switch op {
	case grammar.OpExtInst:
		return mod.extendedEffect(id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpArrayLength,
		grammar.OpImageTexelPointer, grammar.OpImage, grammar.OpConvertUToAccelerationStructureKHR,
		grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod, grammar.OpSRem, grammar.OpSMod,
		grammar.OpConvertFToU, grammar.OpConvertFToS, grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic,
		grammar.OpImageQuerySizeLod, grammar.OpImageQuerySize, grammar.OpImageQueryLevels, grammar.OpImageQuerySamples,
		grammar.OpImageSampleExplicitLod, grammar.OpImageSampleDrefExplicitLod, grammar.OpImageSampleProjExplicitLod,
		grammar.OpImageSampleProjDrefExplicitLod, grammar.OpImageFetch, grammar.OpImageSparseSampleExplicitLod,
		grammar.OpImageSparseSampleDrefExplicitLod, grammar.OpImageSparseFetch, grammar.OpImageSparseTexelsResident:
		return partial
	case grammar.OpPhi, grammar.OpSampledImage, grammar.OpImageQueryLod, grammar.OpImageGather, grammar.OpImageDrefGather,
		grammar.OpImageSampleImplicitLod, grammar.OpImageSampleDrefImplicitLod, grammar.OpImageSampleProjImplicitLod,
		grammar.OpImageSampleProjDrefImplicitLod, grammar.OpImageSparseSampleImplicitLod,
		grammar.OpImageSparseSampleDrefImplicitLod, grammar.OpImageSparseGather, grammar.OpImageSparseDrefGather:
		return convergent
	case grammar.OpImageRead, grammar.OpImageSparseRead:
		if mod.traits.used&volatile != 0 || grammar.ImageOperands(mod.m.Arg(id, 2))&grammar.ImageOperandsVolatileTexel != 0 {
			return unknown
		}
		return stateful
	case grammar.OpVariable, grammar.OpUndef, grammar.OpNop:
		return stateful
	default:
		return classEffect(op)
	}
}

func classEffect(op grammar.Op) effect {
	switch op.Info().Class {
	case grammar.ClassArithmetic, grammar.ClassBit, grammar.ClassRelationalAndLogical, grammar.ClassConversion, grammar.ClassComposite:
		if op <= grammar.OpCopyLogical || op >= grammar.OpSDot && op <= grammar.OpSUDotAccSat || op == grammar.OpFmaKHR ||
			op == grammar.OpCompositeConstructReplicateEXT {
			return pure
		}
	case grammar.ClassDerivative:
		return convergent
	case grammar.ClassNonUniform:
		return stateful
	}
	if op >= grammar.OpUCountLeadingZerosINTEL && op <= grammar.OpUMul32x16INTEL {
		return pure
	}
	return unknown
}

func (mod *module) extendedEffect(id ir.ID) effect {
	switch mod.m.GLSLOp(id) {
	case 0, grammar.GLSLModf, grammar.GLSLFrexp: // the last two store through a pointer
		return unknown
	case grammar.GLSLInterpolateAtCentroid, grammar.GLSLInterpolateAtSample, grammar.GLSLInterpolateAtOffset:
		return convergent
	}
	return pure
}

// operands returns an instruction's operands without those that name an extended instruction.
func (mod *module) operands(id ir.ID) []ir.Word {
	if mod.m.Op(id) == grammar.OpExtInst {
		return mod.m.Args(id)[2:]
	}
	return mod.m.Args(id)
}

func isCommutative(op grammar.Op) bool {
	switch op {
	case grammar.OpIAdd, grammar.OpFAdd, grammar.OpIMul, grammar.OpFMul, grammar.OpDot,
		grammar.OpBitwiseAnd, grammar.OpBitwiseOr, grammar.OpBitwiseXor, grammar.OpIEqual, grammar.OpINotEqual,
		grammar.OpLogicalAnd, grammar.OpLogicalOr, grammar.OpLogicalEqual, grammar.OpLogicalNotEqual,
		grammar.OpFOrdEqual, grammar.OpFOrdNotEqual, grammar.OpFUnordEqual, grammar.OpFUnordNotEqual:
		return true
	}
	return false
}

func isReturn(op grammar.Op) bool { return op == grammar.OpReturn || op == grammar.OpReturnValue }
