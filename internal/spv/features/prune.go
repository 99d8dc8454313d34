package features

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// droppable lists the capabilities of shaders for which the scan finds every use. The others
// may matter in ways that no instruction shows, as with ray flags that come from a buffer.
var droppable = [...]grammar.Capability{
	grammar.CapabilityFloat16, grammar.CapabilityFloat64, grammar.CapabilityInt8, grammar.CapabilityInt16, grammar.CapabilityInt64,
	grammar.CapabilityStorageBuffer16BitAccess, grammar.CapabilityUniformAndStorageBuffer16BitAccess,
	grammar.CapabilityStoragePushConstant16, grammar.CapabilityStorageInputOutput16,
	grammar.CapabilityStorageBuffer8BitAccess, grammar.CapabilityUniformAndStorageBuffer8BitAccess, grammar.CapabilityStoragePushConstant8,
	grammar.CapabilityPhysicalStorageBufferAddresses,

	grammar.CapabilityInt64Atomics, grammar.CapabilityAtomicStorageOps, grammar.CapabilityAtomicFloat16VectorNV,
	grammar.CapabilityAtomicFloat16AddEXT, grammar.CapabilityAtomicFloat32AddEXT, grammar.CapabilityAtomicFloat64AddEXT,
	grammar.CapabilityAtomicFloat16MinMaxEXT, grammar.CapabilityAtomicFloat32MinMaxEXT, grammar.CapabilityAtomicFloat64MinMaxEXT,

	grammar.CapabilitySampled1D, grammar.CapabilityImage1D, grammar.CapabilitySampledRect, grammar.CapabilityImageRect,
	grammar.CapabilitySampledBuffer, grammar.CapabilityImageBuffer, grammar.CapabilitySampledCubeArray, grammar.CapabilityImageCubeArray,
	grammar.CapabilityStorageImageMultisample, grammar.CapabilityImageMSArray, grammar.CapabilityInputAttachment,
	grammar.CapabilityStorageImageExtendedFormats, grammar.CapabilityInt64ImageEXT,
	grammar.CapabilityStorageImageReadWithoutFormat, grammar.CapabilityStorageImageWriteWithoutFormat,
	grammar.CapabilityImageQuery, grammar.CapabilityImageGatherExtended, grammar.CapabilitySparseResidency, grammar.CapabilityMinLod,

	grammar.CapabilityClipDistance, grammar.CapabilityCullDistance, grammar.CapabilityDrawParameters,
	grammar.CapabilityDeviceGroup, grammar.CapabilityMultiView, grammar.CapabilityDerivativeControl,
	grammar.CapabilityInterpolationFunction, grammar.CapabilityDemoteToHelperInvocation, grammar.CapabilityShaderClockKHR,

	grammar.CapabilityGroupNonUniform, grammar.CapabilityGroupNonUniformVote, grammar.CapabilityGroupNonUniformArithmetic,
	grammar.CapabilityGroupNonUniformBallot, grammar.CapabilityGroupNonUniformShuffle, grammar.CapabilityGroupNonUniformShuffleRelative,
	grammar.CapabilityGroupNonUniformClustered, grammar.CapabilityGroupNonUniformQuad, grammar.CapabilityGroupNonUniformRotateKHR,
	grammar.CapabilitySubgroupBallotKHR, grammar.CapabilitySubgroupVoteKHR,

	grammar.CapabilityDotProduct, grammar.CapabilityDotProductInputAll, grammar.CapabilityDotProductInput4x8Bit,
	grammar.CapabilityDotProductInput4x8BitPacked, grammar.CapabilityExpectAssumeKHR, grammar.CapabilityReplicatedCompositesEXT,
	grammar.CapabilityFMAKHR, grammar.CapabilityIntegerFunctions2INTEL,
}

// droppableExtensions adds to those of the droppable capabilities.
var droppableExtensions = [...]string{
	extNonSemanticInfo, "SPV_KHR_terminate_invocation", "SPV_KHR_storage_buffer_storage_class", "SPV_KHR_no_integer_wrap_decoration",
	"SPV_KHR_relaxed_extended_instruction", "SPV_AMD_shader_trinary_minmax", "SPV_AMD_gcn_shader",
	"SPV_GOOGLE_decorate_string", "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type",
}

func (d *Deriver) drop(section ir.Section, needless func(ir.ID) bool) (dropped bool) {
	list := &d.m.Sections[section]
	before := len(*list)
	if !d.unknown && !d.kernel {
		*list = slices.DeleteFunc(*list, needless)
	}
	return len(*list) < before
}

// dropImports keeps one that has a debug name, which would be left with no target.
func (d *Deriver) dropImports() bool {
	for _, id := range d.m.Sections[ir.Names] {
		d.flags[d.m.Target(id)] |= used
	}
	return d.drop(ir.Imports, func(id ir.ID) bool { return d.flags[id]&used == 0 })
}

func (d *Deriver) dropPhysicalAddressing() {
	args := d.m.Args(d.memoryModel())
	if len(args) > 0 && !d.physical && !d.unknown && grammar.AddressingModel(args[0]) == grammar.AddressingModelPhysicalStorageBuffer64 {
		args[0] = ir.Word(grammar.AddressingModelLogical)
	}
}

func (d *Deriver) dropCapabilities() bool {
	defer d.readDeclared()
	return d.drop(ir.Capabilities, func(id ir.ID) bool {
		c := grammar.Capability(d.m.Arg(id, 0))
		return d.m.Op(id) == grammar.OpCapability && !d.needed.has(c) && slices.Contains(droppable[:], c)
	})
}

func (d *Deriver) dropExtensions() bool {
	return d.drop(ir.Extensions, func(id ir.ID) bool {
		name := d.m.Text(id, 0)
		enables := func(c grammar.Capability) bool { return slices.Contains(describe(c).Extensions, name) }
		return d.m.Op(id) == grammar.OpExtension && !slices.Contains(d.extensions, name) &&
			(slices.Contains(droppableExtensions[:], name) || slices.ContainsFunc(droppable[:], enables))
	})
}
