package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// checkDecorate checks that a decoration suits its target.
func checkDecorate(c *checker) {
	target, kind := c.args[0], grammar.Decoration(c.args[1])
	takesID := len(c.args) > 2 && c.Kinds(c.inst)[2].IsID()
	c.require(takesID == (c.op == grammar.OpDecorateId) || kind >= grammar.DecorationAliasScopeINTEL,
		"OpDecorateId is for the decorations that take ids, and for no others")
	checkAnyDecoration(c, kind)
	if c.Op(target) == grammar.OpDecorationGroup {
		return
	}
	if takesID {
		checkPrecedeTarget(c, c.args[2:])
	}
	if expected := targetOf(c, kind, target); expected != "" {
		c.mismatch("the decoration "+kind.String()+" is on the wrong kind of target", expected, c.Op(target).String())
	}
	if c.vulkan && c.isValue(target) && c.is(target, pointer) {
		checkVulkanDecoration(c, kind, c.StorageClass(c.Type(target)))
	}
	switch kind {
	case grammar.DecorationBuiltIn:
		checkDecoratedBuiltIn(c, target)
	case grammar.DecorationComponent:
		c.require(c.pointsInto(target, grammar.StorageClassInput) || c.pointsInto(target, grammar.StorageClassOutput),
			"Component is for inputs and outputs")
		checkComponentDecoration(c, c.Pointee(c.Type(target)), uint64(c.args[2]))
	case grammar.DecorationNonWritable, grammar.DecorationNonReadable:
		checkAccessDecoration(c, target, kind)
	case grammar.DecorationFPFastMathMode:
		const implied = grammar.FPFastMathModeAllowReassoc | grammar.FPFastMathModeAllowContract
		mode := grammar.FPFastMathMode(c.args[2])
		c.require(mode&grammar.FPFastMathModeAllowTransform == 0 || mode&implied == implied, "AllowTransform needs AllowReassoc and AllowContract")
		c.require(!c.attributesOf(target).has(1<<grammar.DecorationNoContraction), "FPFastMathMode and NoContraction exclude each other")
	case grammar.DecorationArrayStrideIdEXT:
		c.want(2, i32|constant)
		lengthOperand(c, 2)
	case grammar.DecorationFPRoundingMode:
		checkRoundingMode(c, target)
	case grammar.DecorationUniformId:
		checkExecutionScope(c, 2)
	case grammar.DecorationLinkageAttributes:
		c.require(c.Op(target) != grammar.OpVariable || len(c.Args(target)) == 1 || !c.attributesOf(target).has(decImport),
			"an imported variable cannot have an initializer")
	}
}

func checkPrecedeTarget(c *checker, operands []ir.ID) {
	for _, id := range operands {
		c.require(positionOf(c, id) < positionOf(c, c.args[0]), "the ids that a decoration takes must be defined before its target")
	}
}

// positionOf counts the instructions before id. Few modules ask, so the first question numbers them all.
func positionOf(c *checker, id ir.ID) int32 {
	if len(c.positions) == 0 {
		c.positions = ir.Zeroed(c.positions, c.Len())
		var count int32
		for each := range c.All() {
			c.positions[each] = count
			count++
		}
	}
	return c.positions[id]
}

func checkDecorateMember(c *checker) {
	structure, member, kind := c.args[0], int(c.args[1]), grammar.Decoration(c.args[2])
	checkAnyDecoration(c, kind)
	c.require((c.op == grammar.OpMemberDecorateIdEXT) == (kind == grammar.DecorationOffsetIdEXT),
		"OpMemberDecorateIdEXT is for OffsetIdEXT, and for nothing else")
	switch kind {
	case grammar.DecorationOffsetIdEXT:
		c.want(3, i32|constant)
		checkPrecedeTarget(c, c.args[3:])
		c.require(c.contains(structure, hasOpaque), "OffsetIdEXT is for a struct that holds descriptors")
	case grammar.DecorationSpecId, grammar.DecorationBlock, grammar.DecorationBufferBlock, grammar.DecorationArrayStride, grammar.DecorationGLSLShared,
		grammar.DecorationGLSLPacked, grammar.DecorationCPacked, grammar.DecorationAliased, grammar.DecorationConstant, grammar.DecorationUniform,
		grammar.DecorationUniformId, grammar.DecorationSaturatedConversion, grammar.DecorationIndex, grammar.DecorationBinding, grammar.DecorationDescriptorSet,
		grammar.DecorationFuncParamAttr, grammar.DecorationFPRoundingMode, grammar.DecorationFPFastMathMode, grammar.DecorationLinkageAttributes,
		grammar.DecorationNoContraction, grammar.DecorationInputAttachmentIndex, grammar.DecorationAlignment, grammar.DecorationMaxByteOffset,
		grammar.DecorationAlignmentId, grammar.DecorationMaxByteOffsetId, grammar.DecorationNoSignedWrap, grammar.DecorationNoUnsignedWrap,
		grammar.DecorationNonUniform, grammar.DecorationRestrictPointer, grammar.DecorationAliasedPointer, grammar.DecorationCounterBuffer:
		c.fail("%v cannot decorate a member", kind)
	case grammar.DecorationComponent:
		checkComponentDecoration(c, c.Arg(structure, member), uint64(c.args[3]))
	case grammar.DecorationBuiltIn:
		checkBuiltInType(c, c.memberAttributes(structure, member), c.Arg(structure, member), false)
	}
}

func checkAnyDecoration(c *checker, kind grammar.Decoration) {
	switch kind {
	case grammar.DecorationGLSLShared, grammar.DecorationGLSLPacked:
		c.require(!c.vulkan, "Vulkan has neither GLSLShared nor GLSLPacked")
	case grammar.DecorationCoherent, grammar.DecorationVolatile:
		c.require(c.model != grammar.MemoryModelVulkan, "the Vulkan memory model has neither Coherent nor Volatile")
	}
}

// targetOf says what the decoration applies to, if the target is not that.
func targetOf(c *checker, kind grammar.Decoration, target ir.ID) string {
	op := c.Op(target)
	unless := func(fits bool, expected string) string {
		if fits {
			return ""
		}
		return expected
	}
	switch kind {
	case grammar.DecorationRowMajor, grammar.DecorationColMajor, grammar.DecorationMatrixStride:
		return "a member of a struct"
	case grammar.DecorationSpecId:
		return unless(op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstant || op == grammar.OpSpecConstantDataKHR || op == grammar.OpSpecConstantStringAMDX,
			"a scalar specialization constant")
	case grammar.DecorationBlock, grammar.DecorationBufferBlock, grammar.DecorationGLSLShared, grammar.DecorationGLSLPacked, grammar.DecorationCPacked:
		return unless(op == grammar.OpTypeStruct, "a struct type")
	case grammar.DecorationArrayStrideIdEXT:
		return unless(c.isArray(target) && c.contains(target, hasOpaque), "an array type that holds descriptors")
	case grammar.DecorationArrayStride:
		return unless(c.isArray(target) || op == grammar.OpTypePointer || op == grammar.OpTypeUntypedPointerKHR, "an array or pointer type")
	case grammar.DecorationBuiltIn:
		if c.shader && grammar.BuiltIn(c.args[2]) == grammar.BuiltInWorkgroupSize {
			return unless(c.isConstant(target), "a constant")
		}
		return unless(c.isVariable(target), "a variable")
	case grammar.DecorationNoPerspective, grammar.DecorationFlat, grammar.DecorationPatch, grammar.DecorationCentroid, grammar.DecorationSample, grammar.DecorationRestrict,
		grammar.DecorationAliased, grammar.DecorationVolatile, grammar.DecorationCoherent, grammar.DecorationNonWritable, grammar.DecorationNonReadable,
		grammar.DecorationXfbBuffer, grammar.DecorationXfbStride, grammar.DecorationComponent, grammar.DecorationStream, grammar.DecorationRestrictPointer,
		grammar.DecorationAliasedPointer, grammar.DecorationPerPrimitiveEXT:
		declares := c.isVariable(target) || op == grammar.OpFunctionParameter || op == grammar.OpRawAccessChainNV || op == grammar.OpBufferPointerEXT
		return unless(declares && c.is(target, pointer), "a variable or a pointer parameter")
	case grammar.DecorationInvariant, grammar.DecorationConstant, grammar.DecorationLocation, grammar.DecorationIndex, grammar.DecorationBinding,
		grammar.DecorationDescriptorSet, grammar.DecorationInputAttachmentIndex, grammar.DecorationPerVertexKHR:
		return unless(c.isVariable(target), "a variable")
	case grammar.DecorationUniform, grammar.DecorationUniformId:
		return unless(c.isValue(target) && c.is(target, something), "a value")
	case grammar.DecorationRelaxedPrecision:
		return unless(c.defs[target].role != roleType, "anything but a type")
	case grammar.DecorationNoSignedWrap, grammar.DecorationNoUnsignedWrap:
		return unless(op == grammar.OpIAdd || op == grammar.OpISub || op == grammar.OpIMul || op == grammar.OpShiftLeftLogical || op == grammar.OpSNegate || op == grammar.OpExtInst,
			"integer arithmetic")
	}
	return ""
}

// checkVulkanDecoration checks a decoration against its variable's storage class.
func checkVulkanDecoration(c *checker, kind grammar.Decoration, class grammar.StorageClass) {
	fits := true
	switch kind {
	case grammar.DecorationLocation, grammar.DecorationComponent:
		switch class {
		case grammar.StorageClassInput, grammar.StorageClassOutput, grammar.StorageClassRayPayloadKHR, grammar.StorageClassIncomingRayPayloadKHR,
			grammar.StorageClassHitAttributeKHR, grammar.StorageClassCallableDataKHR, grammar.StorageClassIncomingCallableDataKHR,
			grammar.StorageClassShaderRecordBufferKHR, grammar.StorageClassHitObjectAttributeNV, grammar.StorageClassHitObjectAttributeEXT, grammar.StorageClassTileImageEXT:
		default:
			fits = false
		}
	case grammar.DecorationIndex:
		fits = class == grammar.StorageClassOutput
	case grammar.DecorationBinding, grammar.DecorationDescriptorSet:
		fits = isDescriptor(class)
	case grammar.DecorationInputAttachmentIndex:
		fits = class == grammar.StorageClassUniformConstant
	case grammar.DecorationFlat, grammar.DecorationNoPerspective, grammar.DecorationCentroid, grammar.DecorationSample:
		fits = class == grammar.StorageClassInput || class == grammar.StorageClassOutput
	case grammar.DecorationPerVertexKHR:
		fits = class == grammar.StorageClassInput
	case grammar.DecorationInvariant, grammar.DecorationPerPrimitiveEXT:
		fits = class == grammar.StorageClassInput || class == grammar.StorageClassOutput
	}
	if !fits {
		c.fail("in Vulkan, %v cannot decorate a variable in %v", kind, class)
	}
}

func checkComponentDecoration(c *checker, typ ir.ID, first uint64) {
	if !c.vulkan {
		return
	}
	typ = c.innermost(typ)
	c.require(typ != 0 && c.is(typ, numbers), "Component is only for scalars and vectors of numbers, and arrays of them")
	words := uint64(c.Components(typ))
	if c.is(typ, bits64) {
		c.require(first%2 == 0, "a 64-bit type starts at component 0 or 2")
		words *= 2
	}
	c.inRange("the last component", first+words-1, 4)
}

func checkAccessDecoration(c *checker, target ir.ID, kind grammar.Decoration) {
	typ := c.Type(target)
	class, data := c.StorageClass(typ), c.unarrayed(c.Pointee(typ))
	switch {
	case c.Op(typ) != grammar.OpTypePointer, c.Op(target) == grammar.OpRawAccessChainNV, c.Op(target) == grammar.OpBufferPointerEXT:
	case c.Op(data) == grammar.OpTypeImage && imageOf(c, data).sampled != sampledImage, c.Op(data) == grammar.OpTypeTensorARM:
	case class == grammar.StorageClassStorageBuffer, class == grammar.StorageClassUniform && c.attributesOf(data).has(decAnyBlock):
	case (class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate) && c.Version >= grammar.V1_4 && c.isVariable(target) && kind == grammar.DecorationNonWritable:
	default:
		c.fail("%v is for storage images and buffers; from SPIR-V 1.4, NonWritable is also for Function and Private variables", kind)
	}
}

func checkRoundingMode(c *checker, target ir.ID) {
	c.require(!c.shader || c.Op(target) == grammar.OpFConvert, "in a shader, FPRoundingMode is only for OpFConvert")
	if mode := grammar.FPRoundingMode(c.args[2]); c.vulkan {
		c.require(mode == grammar.FPRoundingModeRTE || mode == grammar.FPRoundingModeRTZ, "Vulkan rounds only to nearest even or towards zero")
	}
}
