package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// feature is one member of a structure of features.
type feature struct {
	structure uint32
	index     int
	name      string
}

func (l *logical) has(f feature) bool {
	for _, p := range promotions {
		if f.structure == vk.TypeFeatures13 && f.index == p.index13 && l.version < vk.Version13 {
			f.structure, f.index = p.structure, p.index
		}
	}
	for features := l.features; features != nil; features = features.Next {
		if features.Type == f.structure {
			return features.Has[f.index] != 0
		}
	}
	return false
}

func (l *logical) require(f feature) {
	if !l.has(f) {
		l.lack("the feature %s", f.name)
	}
}

// requireOfSubset requires what only a device that is a portability subset may lack.
func (l *logical) requireOfSubset(f feature) {
	if slices.Contains(l.extensions, portabilitySubset) {
		l.require(f)
	}
}

// The types of extensions' structures of features.
const (
	atomicFloat        = 1000260000
	atomicFloat2       = 1000273000
	computeDerivatives = 1000201000
	cooperativeMatrix  = 1000506000
	demote             = 1000276000
	explicitLayout     = 1000336000
	imageInt64         = 1000234000
	integerDot         = 1000280000
	interlock          = 1000251000
	maintenance        = 1000413000
	portability        = 1000163000
	shaderClock        = 1000181000
	subgroupRotate     = 1000416000
	subgroupSizes      = 1000225002
	zeroedWorkgroups   = 1000325000
)

// promotions says where a device of Vulkan 1.2 has what is in the structure for 1.3.
var promotions = [...]struct {
	index13   int
	structure uint32
	index     int
}{{5, demote, 0}, {7, subgroupSizes, 0}, {8, subgroupSizes, 1}, {11, zeroedWorkgroups, 0}, {13, integerDot, 0}, {14, maintenance, 0}}

// These features go with no capability, or depend on more than one.
var (
	fragmentStores         = feature{vk.TypeFeatures10, 26, "fragmentStoresAndAtomics"}
	bufferInt64Atomics     = feature{vk.TypeFeatures12, 5, "shaderBufferInt64Atomics"}
	sharedInt64Atomics     = feature{vk.TypeFeatures12, 6, "shaderSharedInt64Atomics"}
	scalarLayout           = feature{vk.TypeFeatures12, 31, "scalarBlockLayout"}
	uniformStd430          = feature{vk.TypeFeatures12, 33, "uniformBufferStandardLayout"}
	subgroupTypes          = feature{vk.TypeFeatures12, 34, "shaderSubgroupExtendedTypes"}
	deviceAddress          = feature{vk.TypeFeatures12, 38, "bufferDeviceAddress"}
	sizeControl            = feature{vk.TypeFeatures13, 7, "subgroupSizeControl"}
	fullSubgroups          = feature{vk.TypeFeatures13, 8, "computeFullSubgroups"}
	zeroInitialize         = feature{vk.TypeFeatures13, 11, "shaderZeroInitializeWorkgroupMemory"}
	maintenance4           = feature{vk.TypeFeatures13, 14, "maintenance4"}
	sharedScalarLayout     = feature{explicitLayout, 1, "workgroupMemoryExplicitLayoutScalarBlockLayout"}
	imageInt64Atomics      = feature{imageInt64, 0, "shaderImageInt64Atomics"}
	subgroupClock          = feature{shaderClock, 0, "shaderSubgroupClock"}
	deviceClock            = feature{shaderClock, 1, "shaderDeviceClock"}
	comparisonSamplers     = feature{portability, 6, "mutableComparisonSamplers"}
	interpolationFunctions = feature{portability, 10, "shaderSampleRateInterpolationFunctions"}
)

// capabilities lists those that need a feature. Any other comes with Vulkan 1.2 or with its
// extension, or is checked where it is used.
var capabilities = [...]struct {
	capability grammar.Capability
	feature
}{
	{grammar.CapabilitySparseResidency, feature{vk.TypeFeatures10, 42, "shaderResourceResidency"}},
	{grammar.CapabilityGeometry, feature{vk.TypeFeatures10, 4, "geometryShader"}},
	{grammar.CapabilityFloat64, feature{vk.TypeFeatures10, 39, "shaderFloat64"}},
	{grammar.CapabilityInt64, feature{vk.TypeFeatures10, 40, "shaderInt64"}},
	{grammar.CapabilityInt64ImageEXT, feature{imageInt64, 0, "shaderImageInt64Atomics"}},
	{grammar.CapabilityInt16, feature{vk.TypeFeatures10, 41, "shaderInt16"}},
	{grammar.CapabilityImageGatherExtended, feature{vk.TypeFeatures10, 28, "shaderImageGatherExtended"}},
	{grammar.CapabilityStorageImageMultisample, feature{vk.TypeFeatures10, 30, "shaderStorageImageMultisample"}},
	{grammar.CapabilityUniformBufferArrayDynamicIndexing, feature{vk.TypeFeatures10, 33, "shaderUniformBufferArrayDynamicIndexing"}},
	{grammar.CapabilitySampledImageArrayDynamicIndexing, feature{vk.TypeFeatures10, 34, "shaderSampledImageArrayDynamicIndexing"}},
	{grammar.CapabilityStorageBufferArrayDynamicIndexing, feature{vk.TypeFeatures10, 35, "shaderStorageBufferArrayDynamicIndexing"}},
	{grammar.CapabilityStorageImageArrayDynamicIndexing, feature{vk.TypeFeatures10, 36, "shaderStorageImageArrayDynamicIndexing"}},
	{grammar.CapabilityClipDistance, feature{vk.TypeFeatures10, 37, "shaderClipDistance"}},
	{grammar.CapabilityCullDistance, feature{vk.TypeFeatures10, 38, "shaderCullDistance"}},
	{grammar.CapabilityImageCubeArray, feature{vk.TypeFeatures10, 2, "imageCubeArray"}},
	{grammar.CapabilitySampleRateShading, feature{vk.TypeFeatures10, 6, "sampleRateShading"}},
	{grammar.CapabilityMinLod, feature{vk.TypeFeatures10, 43, "shaderResourceMinLod"}},
	{grammar.CapabilitySampledCubeArray, feature{vk.TypeFeatures10, 2, "imageCubeArray"}},
	{grammar.CapabilityImageMSArray, feature{vk.TypeFeatures10, 30, "shaderStorageImageMultisample"}},
	{grammar.CapabilityInterpolationFunction, feature{vk.TypeFeatures10, 6, "sampleRateShading"}},
	{grammar.CapabilityStorageImageReadWithoutFormat, feature{vk.TypeFeatures10, 31, "shaderStorageImageReadWithoutFormat"}},
	{grammar.CapabilityStorageImageWriteWithoutFormat, feature{vk.TypeFeatures10, 32, "shaderStorageImageWriteWithoutFormat"}},
	{grammar.CapabilityMultiViewport, feature{vk.TypeFeatures10, 18, "multiViewport"}},
	{grammar.CapabilityDrawParameters, feature{vk.TypeFeatures11, 11, "shaderDrawParameters"}},
	{grammar.CapabilityMultiView, feature{vk.TypeFeatures11, 4, "multiview"}},
	{grammar.CapabilityVariablePointersStorageBuffer, feature{vk.TypeFeatures11, 7, "variablePointersStorageBuffer"}},
	{grammar.CapabilityVariablePointers, feature{vk.TypeFeatures11, 8, "variablePointers"}},
	{grammar.CapabilityShaderViewportIndex, feature{vk.TypeFeatures12, 44, "shaderOutputViewportIndex"}},
	{grammar.CapabilityShaderLayer, feature{vk.TypeFeatures12, 45, "shaderOutputLayer"}},
	{grammar.CapabilityStorageBuffer16BitAccess, feature{vk.TypeFeatures11, 0, "storageBuffer16BitAccess"}},
	{grammar.CapabilityUniformAndStorageBuffer16BitAccess, feature{vk.TypeFeatures11, 1, "uniformAndStorageBuffer16BitAccess"}},
	{grammar.CapabilityStoragePushConstant16, feature{vk.TypeFeatures11, 2, "storagePushConstant16"}},
	{grammar.CapabilityStorageInputOutput16, feature{vk.TypeFeatures11, 3, "storageInputOutput16"}},
	{grammar.CapabilityRuntimeDescriptorArray, feature{vk.TypeFeatures12, 29, "runtimeDescriptorArray"}},
	{grammar.CapabilityInputAttachmentArrayDynamicIndexing, feature{vk.TypeFeatures12, 10, "shaderInputAttachmentArrayDynamicIndexing"}},
	{grammar.CapabilityUniformTexelBufferArrayDynamicIndexing, feature{vk.TypeFeatures12, 11, "shaderUniformTexelBufferArrayDynamicIndexing"}},
	{grammar.CapabilityStorageTexelBufferArrayDynamicIndexing, feature{vk.TypeFeatures12, 12, "shaderStorageTexelBufferArrayDynamicIndexing"}},
	{grammar.CapabilityUniformBufferArrayNonUniformIndexing, feature{vk.TypeFeatures12, 13, "shaderUniformBufferArrayNonUniformIndexing"}},
	{grammar.CapabilitySampledImageArrayNonUniformIndexing, feature{vk.TypeFeatures12, 14, "shaderSampledImageArrayNonUniformIndexing"}},
	{grammar.CapabilityStorageBufferArrayNonUniformIndexing, feature{vk.TypeFeatures12, 15, "shaderStorageBufferArrayNonUniformIndexing"}},
	{grammar.CapabilityStorageImageArrayNonUniformIndexing, feature{vk.TypeFeatures12, 16, "shaderStorageImageArrayNonUniformIndexing"}},
	{grammar.CapabilityInputAttachmentArrayNonUniformIndexing, feature{vk.TypeFeatures12, 17, "shaderInputAttachmentArrayNonUniformIndexing"}},
	{grammar.CapabilityUniformTexelBufferArrayNonUniformIndexing, feature{vk.TypeFeatures12, 18, "shaderUniformTexelBufferArrayNonUniformIndexing"}},
	{grammar.CapabilityStorageTexelBufferArrayNonUniformIndexing, feature{vk.TypeFeatures12, 19, "shaderStorageTexelBufferArrayNonUniformIndexing"}},
	{grammar.CapabilityFloat16, feature{vk.TypeFeatures12, 7, "shaderFloat16"}},
	{grammar.CapabilityInt8, feature{vk.TypeFeatures12, 8, "shaderInt8"}},
	{grammar.CapabilityStorageBuffer8BitAccess, feature{vk.TypeFeatures12, 2, "storageBuffer8BitAccess"}},
	{grammar.CapabilityUniformAndStorageBuffer8BitAccess, feature{vk.TypeFeatures12, 3, "uniformAndStorageBuffer8BitAccess"}},
	{grammar.CapabilityStoragePushConstant8, feature{vk.TypeFeatures12, 4, "storagePushConstant8"}},
	{grammar.CapabilityVulkanMemoryModel, feature{vk.TypeFeatures12, 41, "vulkanMemoryModel"}},
	{grammar.CapabilityVulkanMemoryModelDeviceScope, feature{vk.TypeFeatures12, 42, "vulkanMemoryModelDeviceScope"}},
	{grammar.CapabilityPhysicalStorageBufferAddresses, feature{vk.TypeFeatures12, 38, "bufferDeviceAddress"}},
	{grammar.CapabilityDemoteToHelperInvocation, feature{vk.TypeFeatures13, 5, "shaderDemoteToHelperInvocation"}},
	{grammar.CapabilityWorkgroupMemoryExplicitLayoutKHR, feature{explicitLayout, 0, "workgroupMemoryExplicitLayout"}},
	{grammar.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, feature{explicitLayout, 2, "workgroupMemoryExplicitLayout8BitAccess"}},
	{grammar.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, feature{explicitLayout, 3, "workgroupMemoryExplicitLayout16BitAccess"}},
	{grammar.CapabilityDotProductInputAll, feature{vk.TypeFeatures13, 13, "shaderIntegerDotProduct"}},
	{grammar.CapabilityDotProductInput4x8Bit, feature{vk.TypeFeatures13, 13, "shaderIntegerDotProduct"}},
	{grammar.CapabilityDotProductInput4x8BitPacked, feature{vk.TypeFeatures13, 13, "shaderIntegerDotProduct"}},
	{grammar.CapabilityDotProduct, feature{vk.TypeFeatures13, 13, "shaderIntegerDotProduct"}},
	{grammar.CapabilityComputeDerivativeGroupQuadsKHR, feature{computeDerivatives, 0, "computeDerivativeGroupQuads"}},
	{grammar.CapabilityComputeDerivativeGroupLinearKHR, feature{computeDerivatives, 1, "computeDerivativeGroupLinear"}},
	{grammar.CapabilityFragmentShaderSampleInterlockEXT, feature{interlock, 0, "fragmentShaderSampleInterlock"}},
	{grammar.CapabilityFragmentShaderPixelInterlockEXT, feature{interlock, 1, "fragmentShaderPixelInterlock"}},
	{grammar.CapabilityFragmentShaderShadingRateInterlockEXT, feature{interlock, 2, "fragmentShaderShadingRateInterlock"}},
	{grammar.CapabilityCooperativeMatrixKHR, feature{cooperativeMatrix, 0, "cooperativeMatrix"}},
	{grammar.CapabilityGroupNonUniformRotateKHR, feature{subgroupRotate, 0, "shaderSubgroupRotate"}},
}
