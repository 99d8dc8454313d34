package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

const (
	portabilitySubset     = "VK_KHR_portability_subset"
	subgroupSizeExtension = "VK_EXT_subgroup_size_control"
)

// extension says what a SPIR-V extension needs of a device.
type extension struct {
	spirv, vulkan string
	features      uint32 // the type of its structure, if it has one
	core          uint32 // the version that needs no extension, if any
}

var extensions = [...]extension{
	{"SPV_KHR_non_semantic_info", "VK_KHR_shader_non_semantic_info", 0, vk.Version13},
	{"SPV_KHR_terminate_invocation", "VK_KHR_shader_terminate_invocation", 1000215000, vk.Version13},
	{"SPV_KHR_integer_dot_product", "VK_KHR_shader_integer_dot_product", integerDot, vk.Version13},
	{"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation", demote, vk.Version13},
	{"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot", 0, 0},
	{"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote", 0, 0},
	{"SPV_KHR_subgroup_rotate", "VK_KHR_shader_subgroup_rotate", subgroupRotate, 0},
	{"SPV_KHR_subgroup_uniform_control_flow", "VK_KHR_shader_subgroup_uniform_control_flow", 1000323000, 0},
	{"SPV_KHR_maximal_reconvergence", "VK_KHR_shader_maximal_reconvergence", 1000434000, 0},
	{"SPV_KHR_expect_assume", "VK_KHR_shader_expect_assume", 1000544000, 0},
	{"SPV_KHR_float_controls2", "VK_KHR_shader_float_controls2", 1000528000, 0},
	{"SPV_KHR_shader_clock", "VK_KHR_shader_clock", shaderClock, 0},
	{"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix", cooperativeMatrix, 0},
	{"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives", computeDerivatives, 0},
	{"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives", computeDerivatives, 0},
	{"SPV_KHR_workgroup_memory_explicit_layout", "VK_KHR_workgroup_memory_explicit_layout", explicitLayout, 0},
	{"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64", imageInt64, 0},
	{"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float2", atomicFloat2, 0},
	{"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float", atomicFloat, 0},
	{"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2", atomicFloat2, 0},
	{"SPV_EXT_fragment_shader_interlock", "VK_EXT_fragment_shader_interlock", interlock, 0},
	{"SPV_INTEL_shader_integer_functions2", "VK_INTEL_shader_integer_functions2", 1000209000, 0},
	{"SPV_GOOGLE_hlsl_functionality1", "VK_GOOGLE_hlsl_functionality1", 0, 0},
	{"SPV_GOOGLE_decorate_string", "VK_GOOGLE_decorate_string", 0, 0},
	{"SPV_GOOGLE_user_type", "VK_GOOGLE_user_type", 0, 0},
	{"", "VK_KHR_maintenance4", maintenance, vk.Version13},
	{"", "VK_KHR_zero_initialize_workgroup_memory", zeroedWorkgroups, vk.Version13},
	{"", subgroupSizeExtension, subgroupSizes, vk.Version13},
	{"", portabilitySubset, portability, 0}, // it must be enabled where it is offered
}

// coreExtensions are part of Vulkan 1.2.
var coreExtensions = [...]string{
	"SPV_KHR_8bit_storage", "SPV_KHR_16bit_storage", "SPV_KHR_device_group", "SPV_KHR_float_controls", "SPV_KHR_multiview",
	"SPV_KHR_physical_storage_buffer", "SPV_KHR_shader_draw_parameters", "SPV_KHR_storage_buffer_storage_class",
	"SPV_KHR_variable_pointers", "SPV_KHR_vulkan_memory_model", "SPV_EXT_descriptor_indexing", "SPV_EXT_shader_viewport_index_layer",
}

// recentExtensions are unknown to validation layers that distributions still ship, which
// then report an error for every job, whatever it uses. Each has the version that brought it.
var recentExtensions = [...]struct {
	name    string
	version uint32
}{
	{"VK_KHR_cooperative_matrix", vk.Version13 | 255},
	{"VK_KHR_shader_subgroup_rotate", vk.Version13 | 276},
	{"VK_KHR_shader_maximal_reconvergence", vk.Version13 | 276},
	{"VK_KHR_shader_expect_assume", vk.Version13 | 276},
	{"VK_KHR_shader_float_controls2", vk.Version13 | 276},
	{"VK_KHR_compute_shader_derivatives", vk.Version13 | 294},
}

// hideFrom drops the extensions that are newer than an active layer, if that is the validation layer.
func (p *physical) hideFrom(layer vk.LayerProperties) {
	for _, e := range recentExtensions {
		if i := slices.Index(p.extensions, e.name); i >= 0 && layer.SpecVersion < e.version && vk.String(layer.LayerName[:]) == "VK_LAYER_KHRONOS_validation" {
			p.extensions, p.hidden = slices.Delete(p.extensions, i, i+1), append(p.hidden, e.name)
		}
	}
}

func (p *physical) isCore(e extension) bool { return e.core != 0 && p.version >= e.core }

// wanted returns the known extensions that a device offers, and the types of all its structures
// of features. They are all enabled at once, so that any kernel can use any buffer.
func (p *physical) wanted() (names []string, kinds []uint32) {
	kinds = []uint32{vk.TypeFeatures11, vk.TypeFeatures12}
	if p.version >= vk.Version13 {
		kinds = append(kinds, vk.TypeFeatures13)
	}
	for _, e := range extensions {
		if p.isCore(e) || !slices.Contains(p.extensions, e.vulkan) || slices.Contains(names, e.vulkan) {
			continue
		}
		if names = append(names, e.vulkan); e.features != 0 && !slices.Contains(kinds, e.features) {
			kinds = append(kinds, e.features)
		}
	}
	return names, kinds
}

func (l *logical) checkExtension(name string) {
	known := slices.Contains(coreExtensions[:], name)
	for _, e := range extensions {
		if e.spirv != name {
			continue
		}
		if known = true; slices.Contains(l.hidden, e.vulkan) {
			l.lack("%s under this validation layer, which is older than it", e.vulkan)
		} else if !l.isCore(e) && !slices.Contains(l.extensions, e.vulkan) {
			l.lack("%s", e.vulkan)
		}
	}
	if !known {
		panic(failure{job.Unsupportedf("goshade cannot run a module that uses %s on a Vulkan device", name)})
	}
}
