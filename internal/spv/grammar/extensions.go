package grammar

// ExtensionVersions lists the extensions that build on a later SPIR-V than the first.
var ExtensionVersions = [...]struct {
	Name  string
	Since Version
}{
	{"SPV_KHR_vulkan_memory_model", V1_3},
	{"SPV_QCOM_cooperative_matrix_conversion", V1_3},
	{"SPV_KHR_workgroup_memory_explicit_layout", V1_4},
	{"SPV_EXT_mesh_shader", V1_4},
	{"SPV_NV_shader_invocation_reorder", V1_4},
	{"SPV_EXT_shader_invocation_reorder", V1_4},
	{"SPV_NV_cluster_acceleration_structure", V1_4},
	{"SPV_NV_linear_swept_spheres", V1_4},
	{"SPV_QCOM_image_processing", V1_4},
	{"SPV_QCOM_image_processing2", V1_4},
}
