package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// feature is one member of a structure of features.
type feature struct {
	structure uint32
	index     int
	name      string
}

func (l *logical) has(f feature) bool {
	for features := l.features; features != nil; features = features.Next {
		if features.Type == f.structure {
			return features.Has[f.index] != 0
		}
	}
	return false
}

// The types of extensions' structures of features.
const (
	atomicFloat    = 1000260000
	atomicFloat2   = 1000273000
	imageInt64     = 1000234000
	explicitLayout = 1000336000
)

// These features go with no capability.
var (
	fragmentStores     = feature{vk.TypeFeatures10, 26, "fragmentStoresAndAtomics"}
	scalarLayout       = feature{vk.TypeFeatures12, 31, "scalarBlockLayout"}
	uniformStd430      = feature{vk.TypeFeatures12, 33, "uniformBufferStandardLayout"}
	deviceAddress      = feature{vk.TypeFeatures12, 38, "bufferDeviceAddress"}
	maintenance4       = feature{vk.TypeFeatures13, 14, "maintenance4"}
	sharedScalarLayout = feature{explicitLayout, 1, "workgroupMemoryExplicitLayoutScalarBlockLayout"}
)

// capabilities lists those that need a feature. Any other comes with Vulkan 1.2 or with its extension.
var capabilities = [...]struct {
	capability grammar.Capability
	feature
}{
	{grammar.CapabilitySparseResidency, feature{vk.TypeFeatures10, 42, "shaderResourceResidency"}},
	{grammar.CapabilityGeometry, feature{vk.TypeFeatures10, 4, "geometryShader"}},
	{grammar.CapabilityFloat64, feature{vk.TypeFeatures10, 39, "shaderFloat64"}},
	{grammar.CapabilityInt64, feature{vk.TypeFeatures10, 40, "shaderInt64"}},
	{grammar.CapabilityInt64Atomics, feature{vk.TypeFeatures12, 5, "shaderBufferInt64Atomics"}},
	{grammar.CapabilityAtomicFloat16AddEXT, feature{atomicFloat2, 1, "shaderBufferFloat16AtomicAdd"}},
	{grammar.CapabilityAtomicFloat32AddEXT, feature{atomicFloat, 1, "shaderBufferFloat32AtomicAdd"}},
	{grammar.CapabilityAtomicFloat64AddEXT, feature{atomicFloat, 3, "shaderBufferFloat64AtomicAdd"}},
	{grammar.CapabilityAtomicFloat16MinMaxEXT, feature{atomicFloat2, 2, "shaderBufferFloat16AtomicMinMax"}},
	{grammar.CapabilityAtomicFloat32MinMaxEXT, feature{atomicFloat2, 3, "shaderBufferFloat32AtomicMinMax"}},
	{grammar.CapabilityAtomicFloat64MinMaxEXT, feature{atomicFloat2, 4, "shaderBufferFloat64AtomicMinMax"}},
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
}

// extension says what a SPIR-V extension needs of a device.
type extension struct {
	spirv, vulkan string
	features      uint32 // the type of its structure, if it has one
	core          uint32 // the version that needs no extension, if any
}

var extensions = [...]extension{
	{"SPV_KHR_non_semantic_info", "VK_KHR_shader_non_semantic_info", 0, vk.Version13},
	{"SPV_KHR_terminate_invocation", "VK_KHR_shader_terminate_invocation", 1000215000, vk.Version13},
	{"SPV_KHR_integer_dot_product", "VK_KHR_shader_integer_dot_product", 1000280000, vk.Version13},
	{"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation", 1000276000, vk.Version13},
	{"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot", 0, 0},
	{"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote", 0, 0},
	{"SPV_KHR_subgroup_rotate", "VK_KHR_shader_subgroup_rotate", 1000416000, 0},
	{"SPV_KHR_subgroup_uniform_control_flow", "VK_KHR_shader_subgroup_uniform_control_flow", 1000323000, 0},
	{"SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence", 1000434000, 0},
	{"SPV_KHR_expect_assume", "VK_KHR_shader_expect_assume", 1000544000, 0},
	{"SPV_KHR_float_controls2", "VK_KHR_shader_float_controls2", 1000528000, 0},
	{"SPV_KHR_shader_clock", "VK_KHR_shader_clock", 1000181000, 0},
	{"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix", 1000506000, 0},
	{"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives", 1000201000, 0},
	{"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives", 1000201000, 0},
	{"SPV_KHR_workgroup_memory_explicit_layout", "VK_KHR_workgroup_memory_explicit_layout", explicitLayout, 0},
	{"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64", imageInt64, 0},
	{"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float2", atomicFloat2, 0},
	{"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2", atomicFloat2, 0},
	{"SPV_EXT_fragment_shader_interlock", "VK_EXT_fragment_shader_interlock", 1000251000, 0},
	{"SPV_INTEL_shader_integer_functions2", "VK_INTEL_shader_integer_functions2", 1000209000, 0},
	{"SPV_GOOGLE_hlsl_functionality1", "VK_GOOGLE_hlsl_functionality1", 0, 0},
	{"SPV_GOOGLE_decorate_string", "VK_GOOGLE_decorate_string", 0, 0},
	{"SPV_GOOGLE_user_type", "VK_GOOGLE_user_type", 0, 0},
}

// coreExtensions are part of Vulkan 1.2.
var coreExtensions = [...]string{
	"SPV_KHR_8bit_storage", "SPV_KHR_16bit_storage", "SPV_KHR_device_group", "SPV_KHR_float_controls", "SPV_KHR_multiview",
	"SPV_KHR_physical_storage_buffer", "SPV_KHR_shader_draw_parameters", "SPV_KHR_storage_buffer_storage_class",
	"SPV_KHR_variable_pointers", "SPV_KHR_vulkan_memory_model", "SPV_EXT_descriptor_indexing", "SPV_EXT_shader_viewport_index_layer",
}

// extensionsFor returns those that a module needs, in the order of the table.
func (d *device) extensionsFor(m *ir.Module) (needed []extension, err error) {
	var declared []string
	for _, id := range m.Sections[ir.Extensions] {
		name := m.Text(id, 0)
		if !slices.Contains(coreExtensions[:], name) && !slices.ContainsFunc(extensions[:], func(e extension) bool { return e.spirv == name }) {
			return nil, job.Unsupportedf("goshade cannot run a module that uses %s on a Vulkan device", name)
		}
		declared = append(declared, name)
	}
	for _, e := range extensions {
		switch {
		case !slices.Contains(declared, e.spirv) || e.core != 0 && d.version >= e.core:
		case !slices.Contains(d.extensions, e.vulkan):
			return nil, job.Unsupportedf("%s lacks %s", d.Name(), e.vulkan)
		case !slices.ContainsFunc(needed, func(other extension) bool { return other.vulkan == e.vulkan }):
			needed = append(needed, e)
		}
	}
	return needed, nil
}
