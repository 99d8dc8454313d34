package vulkan

import (
	"slices"

	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// feature is the name of a member of a structure of features.
type feature = string

// These features go with no capability or instruction.
const (
	fragmentStores         = "fragmentStoresAndAtomics"
	scalarLayout           = "scalarBlockLayout"
	uniformStd430          = "uniformBufferStandardLayout"
	deviceAddress          = "bufferDeviceAddress"
	sizeControl            = "subgroupSizeControl"
	fullSubgroups          = "computeFullSubgroups"
	maintenance4           = "maintenance4"
	sharedScalarLayout     = "workgroupMemoryExplicitLayoutScalarBlockLayout"
	comparisonSamplers     = "mutableComparisonSamplers"
	interpolationFunctions = "shaderSampleRateInterpolationFunctions"
)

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

// structures says where the features that matter are. Those that Vulkan 1.3 took from an extension are in two places.
var structures = [...]struct {
	kind    uint32
	members []feature
}{
	{vk.TypeFeatures10, []string{
		2: "imageCubeArray", 4: "geometryShader", 6: "sampleRateShading", 18: "multiViewport", 26: "fragmentStoresAndAtomics",
		28: "shaderImageGatherExtended", 30: "shaderStorageImageMultisample", 31: "shaderStorageImageReadWithoutFormat",
		32: "shaderStorageImageWriteWithoutFormat", 33: "shaderUniformBufferArrayDynamicIndexing",
		34: "shaderSampledImageArrayDynamicIndexing", 35: "shaderStorageBufferArrayDynamicIndexing",
		36: "shaderStorageImageArrayDynamicIndexing", 37: "shaderClipDistance", 38: "shaderCullDistance", 39: "shaderFloat64",
		40: "shaderInt64", 41: "shaderInt16", 42: "shaderResourceResidency", 43: "shaderResourceMinLod",
	}},
	{vk.TypeFeatures11, []string{
		0: "storageBuffer16BitAccess", 1: "uniformAndStorageBuffer16BitAccess", 2: "storagePushConstant16",
		3: "storageInputOutput16", 4: "multiview", 7: "variablePointersStorageBuffer", 8: "variablePointers",
		11: "shaderDrawParameters",
	}},
	{vk.TypeFeatures12, []string{
		2: "storageBuffer8BitAccess", 3: "uniformAndStorageBuffer8BitAccess", 4: "storagePushConstant8",
		5: "shaderBufferInt64Atomics", 6: "shaderSharedInt64Atomics", 7: "shaderFloat16", 8: "shaderInt8",
		10: "shaderInputAttachmentArrayDynamicIndexing", 11: "shaderUniformTexelBufferArrayDynamicIndexing",
		12: "shaderStorageTexelBufferArrayDynamicIndexing", 13: "shaderUniformBufferArrayNonUniformIndexing",
		14: "shaderSampledImageArrayNonUniformIndexing", 15: "shaderStorageBufferArrayNonUniformIndexing",
		16: "shaderStorageImageArrayNonUniformIndexing", 17: "shaderInputAttachmentArrayNonUniformIndexing",
		18: "shaderUniformTexelBufferArrayNonUniformIndexing", 19: "shaderStorageTexelBufferArrayNonUniformIndexing",
		29: "runtimeDescriptorArray", 31: "scalarBlockLayout", 33: "uniformBufferStandardLayout",
		34: "shaderSubgroupExtendedTypes", 38: "bufferDeviceAddress", 41: "vulkanMemoryModel",
		42: "vulkanMemoryModelDeviceScope", 44: "shaderOutputViewportIndex", 45: "shaderOutputLayer",
	}},
	{vk.TypeFeatures13, []string{
		5: "shaderDemoteToHelperInvocation", 7: "subgroupSizeControl", 8: "computeFullSubgroups",
		11: "shaderZeroInitializeWorkgroupMemory", 13: "shaderIntegerDotProduct", 14: "maintenance4",
	}},
	{atomicFloat, []string{
		0: "shaderBufferFloat32Atomics", 1: "shaderBufferFloat32AtomicAdd", 2: "shaderBufferFloat64Atomics",
		3: "shaderBufferFloat64AtomicAdd", 4: "shaderSharedFloat32Atomics", 5: "shaderSharedFloat32AtomicAdd",
		6: "shaderSharedFloat64Atomics", 7: "shaderSharedFloat64AtomicAdd", 8: "shaderImageFloat32Atomics",
		9: "shaderImageFloat32AtomicAdd",
	}},
	{atomicFloat2, []string{
		0: "shaderBufferFloat16Atomics", 1: "shaderBufferFloat16AtomicAdd", 2: "shaderBufferFloat16AtomicMinMax",
		3: "shaderBufferFloat32AtomicMinMax", 4: "shaderBufferFloat64AtomicMinMax", 5: "shaderSharedFloat16Atomics",
		6: "shaderSharedFloat16AtomicAdd", 7: "shaderSharedFloat16AtomicMinMax", 8: "shaderSharedFloat32AtomicMinMax",
		9: "shaderSharedFloat64AtomicMinMax", 10: "shaderImageFloat32AtomicMinMax",
	}},
	{computeDerivatives, []string{0: "computeDerivativeGroupQuads", 1: "computeDerivativeGroupLinear"}},
	{cooperativeMatrix, []string{0: "cooperativeMatrix"}},
	{demote, []string{0: "shaderDemoteToHelperInvocation"}},
	{explicitLayout, []string{
		0: "workgroupMemoryExplicitLayout", 1: "workgroupMemoryExplicitLayoutScalarBlockLayout",
		2: "workgroupMemoryExplicitLayout8BitAccess", 3: "workgroupMemoryExplicitLayout16BitAccess",
	}},
	{imageInt64, []string{0: "shaderImageInt64Atomics"}},
	{integerDot, []string{0: "shaderIntegerDotProduct"}},
	{interlock, []string{
		0: "fragmentShaderSampleInterlock", 1: "fragmentShaderPixelInterlock", 2: "fragmentShaderShadingRateInterlock",
	}},
	{maintenance, []string{0: "maintenance4"}},
	{portability, []string{6: "mutableComparisonSamplers", 10: "shaderSampleRateInterpolationFunctions"}},
	{shaderClock, []string{0: "shaderSubgroupClock", 1: "shaderDeviceClock"}},
	{subgroupRotate, []string{0: "shaderSubgroupRotate"}},
	{subgroupSizes, []string{0: "subgroupSizeControl", 1: "computeFullSubgroups"}},
	{zeroedWorkgroups, []string{0: "shaderZeroInitializeWorkgroupMemory"}},
}

// members returns the features in a structure, by their index. Those that do not matter are empty.
func members(kind uint32) []feature {
	for _, s := range &structures {
		if s.kind == kind {
			return s.members
		}
	}
	return nil
}

func isKnown(f feature) bool {
	for _, s := range &structures {
		if slices.Contains(s.members, f) {
			return true
		}
	}
	return false
}

func (l *logical) has(f feature) bool {
	for features := l.features; features != nil; features = features.Next {
		if i := slices.Index(members(features.Type), f); i >= 0 {
			return features.Has[i] != 0
		}
	}
	return false
}

// require requires one of the features, if any is named.
func (l *logical) require(anyOf ...feature) {
	if len(anyOf) > 0 && !slices.ContainsFunc(anyOf, l.has) {
		l.lack("the feature %s", anyOf[0])
	}
}

// requireOfSubset requires what only a device that is a portability subset may lack.
func (l *logical) requireOfSubset(f feature) {
	if slices.Contains(l.extensions, portabilitySubset) {
		l.require(f)
	}
}
