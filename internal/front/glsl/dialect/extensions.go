package dialect

// The extensions, named without their prefix GL_.
const (
	AMD_conservative_depth Extension = iota + 1
	AMD_gcn_shader
	AMD_gpu_shader_half_float
	AMD_gpu_shader_half_float_fetch
	AMD_gpu_shader_int16
	AMD_gpu_shader_int64
	AMD_shader_ballot
	AMD_shader_early_and_late_fragment_tests
	AMD_shader_explicit_vertex_parameter
	AMD_shader_fragment_mask
	AMD_shader_image_load_store_lod
	AMD_shader_stencil_export
	AMD_shader_trinary_minmax
	AMD_texture_gather_bias_lod
	AMD_texture_texture4
	AMD_vertex_shader_layer
	AMD_vertex_shader_viewport_index
	ANDROID_extension_pack_es31a
	ARB_arrays_of_arrays
	ARB_bindless_texture
	ARB_compatibility
	ARB_compute_shader
	ARB_compute_variable_group_size
	ARB_conservative_depth
	ARB_cull_distance
	ARB_derivative_control
	ARB_draw_buffers
	ARB_draw_instanced
	ARB_enhanced_layouts
	ARB_ES2_compatibility
	ARB_ES3_1_compatibility
	ARB_ES3_compatibility
	ARB_explicit_attrib_location
	ARB_explicit_uniform_location
	ARB_fragment_coord_conventions
	ARB_fragment_layer_viewport
	ARB_fragment_shader_interlock
	ARB_geometry_shader4
	ARB_gpu_shader5
	ARB_gpu_shader_fp64
	ARB_gpu_shader_int64
	ARB_post_depth_coverage
	ARB_sample_shading
	ARB_separate_shader_objects
	ARB_shader_atomic_counter_ops
	ARB_shader_atomic_counters
	ARB_shader_ballot
	ARB_shader_bit_encoding
	ARB_shader_clock
	ARB_shader_draw_parameters
	ARB_shader_group_vote
	ARB_shader_image_load_store
	ARB_shader_image_size
	ARB_shader_precision
	ARB_shader_stencil_export
	ARB_shader_storage_buffer_object
	ARB_shader_subroutine
	ARB_shader_texture_image_samples
	ARB_shader_texture_lod
	ARB_shader_viewport_layer_array
	ARB_shading_language_420pack
	ARB_shading_language_include
	ARB_shading_language_packing
	ARB_sparse_texture2
	ARB_sparse_texture_clamp
	ARB_tessellation_shader
	ARB_texture_buffer_object
	ARB_texture_cube_map_array
	ARB_texture_gather
	ARB_texture_multisample
	ARB_texture_query_levels
	ARB_texture_query_lod
	ARB_texture_rectangle
	ARB_uniform_buffer_object
	ARB_vertex_attrib_64bit
	ARB_viewport_array
	ARM_shader_core_builtins
	ARM_tensors
	ARM_tensors_bfloat16
	ARM_tensors_float_e4m3
	ARM_tensors_float_e5m2
	EXT_abort
	EXT_bfloat16
	EXT_blend_func_extended
	EXT_buffer_reference
	EXT_buffer_reference2
	EXT_buffer_reference_uvec2
	EXT_clip_cull_distance
	EXT_conservative_depth
	EXT_control_flow_attributes
	EXT_control_flow_attributes2
	EXT_cooperative_matrix_maintenance1
	EXT_debug_printf
	EXT_demote_to_helper_invocation
	EXT_descriptor_heap
	EXT_device_group
	EXT_draw_buffers
	EXT_draw_instanced
	EXT_expect_assume
	EXT_float_e2m1
	EXT_float_e2m3
	EXT_float_e3m2
	EXT_float_e4m3
	EXT_float_e5m2
	EXT_float_mxint8
	EXT_float_ue8m0
	EXT_frag_depth
	EXT_fragment_invocation_density
	EXT_fragment_shader_barycentric
	EXT_fragment_shading_rate
	EXT_function_control_attributes
	EXT_geometry_point_size
	EXT_geometry_shader
	EXT_geometry_shader4
	EXT_gpu_shader4
	EXT_gpu_shader5
	EXT_integer_dot_product
	EXT_long_vector
	EXT_maximal_reconvergence
	EXT_mesh_shader
	EXT_multiview
	EXT_nontemporal_keyword
	EXT_nonuniform_qualifier
	EXT_null_initializer
	EXT_opacity_micromap
	EXT_opacity_micromap_ray_query_mode
	EXT_optional_input_attachment_index
	EXT_post_depth_coverage
	EXT_primitive_bounding_box
	EXT_ray_cull_mask
	EXT_ray_flags_primitive_culling
	EXT_ray_query
	EXT_ray_tracing
	EXT_ray_tracing_position_fetch
	EXT_samplerless_texture_functions
	EXT_scalar_block_layout
	EXT_separate_shader_objects
	EXT_shader_16bit_storage
	EXT_shader_64bit_indexing
	EXT_shader_8bit_storage
	EXT_shader_atomic_float
	EXT_shader_atomic_float2
	EXT_shader_atomic_int64
	EXT_shader_clock
	EXT_shader_explicit_arithmetic_types
	EXT_shader_explicit_arithmetic_types_float16
	EXT_shader_explicit_arithmetic_types_float32
	EXT_shader_explicit_arithmetic_types_float64
	EXT_shader_explicit_arithmetic_types_int16
	EXT_shader_explicit_arithmetic_types_int32
	EXT_shader_explicit_arithmetic_types_int64
	EXT_shader_explicit_arithmetic_types_int8
	EXT_shader_framebuffer_fetch
	EXT_shader_framebuffer_fetch_non_coherent
	EXT_shader_group_vote
	EXT_shader_image_int64
	EXT_shader_image_load_formatted
	EXT_shader_image_load_store
	EXT_shader_implicit_conversions
	EXT_shader_integer_mix
	EXT_shader_invocation_reorder
	EXT_shader_io_blocks
	EXT_shader_non_constant_global_initializers
	EXT_shader_quad_control
	EXT_shader_realtime_clock
	EXT_shader_samples_identical
	EXT_shader_subgroup_extended_types_float16
	EXT_shader_subgroup_extended_types_int16
	EXT_shader_subgroup_extended_types_int64
	EXT_shader_subgroup_extended_types_int8
	EXT_shader_texture_image_samples
	EXT_shader_texture_lod
	EXT_shader_tile_image
	EXT_shadow_samplers
	EXT_shared_memory_block
	EXT_spec_constant_composites
	EXT_spirv_intrinsics
	EXT_split_barrier
	EXT_structured_descriptor_heap
	EXT_subgroup_uniform_control_flow
	EXT_terminate_invocation
	EXT_tessellation_point_size
	EXT_tessellation_shader
	EXT_texture_array
	EXT_texture_buffer
	EXT_texture_cube_map_array
	EXT_texture_offset_non_const
	EXT_texture_query_lod
	EXT_texture_shadow_lod
	EXT_uniform_buffer_unsized_array
	EXT_YUV_target
	GOOGLE_cpp_style_line_directive
	GOOGLE_include_directive
	INTEL_shader_atomic_float_minmax
	INTEL_shader_integer_functions2
	KHR_blend_equation_advanced
	KHR_compute_shader_derivatives
	KHR_cooperative_matrix
	KHR_memory_scope_semantics
	KHR_shader_subgroup_arithmetic
	KHR_shader_subgroup_ballot
	KHR_shader_subgroup_basic
	KHR_shader_subgroup_clustered
	KHR_shader_subgroup_quad
	KHR_shader_subgroup_rotate
	KHR_shader_subgroup_shuffle
	KHR_shader_subgroup_shuffle_relative
	KHR_shader_subgroup_vote
	MESA_shader_integer_functions
	NV_cluster_acceleration_structure
	NV_compute_shader_derivatives
	NV_conservative_raster_underestimation
	NV_cooperative_matrix
	NV_cooperative_matrix2
	NV_cooperative_matrix_decode_vector
	NV_cooperative_vector
	NV_desktop_lowp_mediump
	NV_displacement_micromap
	NV_explicit_typecast
	NV_fragment_shader_barycentric
	NV_fragment_shader_interlock
	NV_geometry_shader_passthrough
	NV_gpu_shader5
	NV_image_formats
	NV_integer_cooperative_matrix
	NV_linear_swept_spheres
	NV_mesh_shader
	NV_push_constant_bank
	NV_ray_tracing
	NV_ray_tracing_motion_blur
	NV_sample_mask_override_coverage
	NV_shader_atomic_float
	NV_shader_atomic_fp16_vector
	NV_shader_atomic_int64
	NV_shader_invocation_reorder
	NV_shader_noperspective_interpolation
	NV_shader_sm_builtins
	NV_shader_subgroup_partitioned
	NV_shader_texture_footprint
	NV_shading_rate_image
	NV_stereo_view_rendering
	NV_viewport_array2
	NVX_multiview_per_view_attributes
	OES_EGL_image_external
	OES_EGL_image_external_essl3
	OES_geometry_point_size
	OES_geometry_shader
	OES_gpu_shader5
	OES_primitive_bounding_box
	OES_sample_variables
	OES_shader_image_atomic
	OES_shader_io_blocks
	OES_shader_multisample_interpolation
	OES_standard_derivatives
	OES_tessellation_point_size
	OES_tessellation_shader
	OES_texture_3D
	OES_texture_buffer
	OES_texture_cube_map_array
	OES_texture_storage_multisample_2d_array
	OES_viewport_array
	OVR_multiview
	OVR_multiview2
	QCOM_cooperative_matrix_conversion
	QCOM_image_processing
	QCOM_image_processing2
	QCOM_image_processing3
	QCOM_multiple_wait_queues
	QCOM_tile_shading
	NumExtensions
)

var extensions = [NumExtensions]extensionRow{
	AMD_conservative_depth:                       {"GL_AMD_conservative_depth", 110, 0, everywhere},
	AMD_gcn_shader:                               {"GL_AMD_gcn_shader", 110, 0, everywhere},
	AMD_gpu_shader_half_float:                    {"GL_AMD_gpu_shader_half_float", 110, 0, everywhere},
	AMD_gpu_shader_half_float_fetch:              {"GL_AMD_gpu_shader_half_float_fetch", 110, 0, everywhere},
	AMD_gpu_shader_int16:                         {"GL_AMD_gpu_shader_int16", 110, 0, everywhere},
	AMD_gpu_shader_int64:                         {"GL_AMD_gpu_shader_int64", 110, 0, everywhere},
	AMD_shader_ballot:                            {"GL_AMD_shader_ballot", 110, 0, everywhere},
	AMD_shader_early_and_late_fragment_tests:     {"GL_AMD_shader_early_and_late_fragment_tests", 110, 0, everywhere},
	AMD_shader_explicit_vertex_parameter:         {"GL_AMD_shader_explicit_vertex_parameter", 110, 0, everywhere},
	AMD_shader_fragment_mask:                     {"GL_AMD_shader_fragment_mask", 110, 0, everywhere},
	AMD_shader_image_load_store_lod:              {"GL_AMD_shader_image_load_store_lod", 110, 0, everywhere},
	AMD_shader_stencil_export:                    {"GL_AMD_shader_stencil_export", 110, 0, everywhere},
	AMD_shader_trinary_minmax:                    {"GL_AMD_shader_trinary_minmax", 110, 0, everywhere},
	AMD_texture_gather_bias_lod:                  {"GL_AMD_texture_gather_bias_lod", 110, 0, everywhere},
	AMD_texture_texture4:                         {"GL_AMD_texture_texture4", 110, 0, everywhere},
	AMD_vertex_shader_layer:                      {"GL_AMD_vertex_shader_layer", 110, 0, everywhere},
	AMD_vertex_shader_viewport_index:             {"GL_AMD_vertex_shader_viewport_index", 110, 0, everywhere},
	ANDROID_extension_pack_es31a:                 {"GL_ANDROID_extension_pack_es31a", 0, 310, everywhere},
	ARB_arrays_of_arrays:                         {"GL_ARB_arrays_of_arrays", 110, 0, everywhere},
	ARB_bindless_texture:                         {"GL_ARB_bindless_texture", 110, 0, plainGL},
	ARB_compatibility:                            {"GL_ARB_compatibility", 110, 0, ported},
	ARB_compute_shader:                           {"GL_ARB_compute_shader", 110, 0, everywhere},
	ARB_compute_variable_group_size:              {"GL_ARB_compute_variable_group_size", 110, 0, plainGL},
	ARB_conservative_depth:                       {"GL_ARB_conservative_depth", 110, 0, everywhere},
	ARB_cull_distance:                            {"GL_ARB_cull_distance", 110, 0, everywhere},
	ARB_derivative_control:                       {"GL_ARB_derivative_control", 110, 0, everywhere},
	ARB_draw_buffers:                             {"GL_ARB_draw_buffers", 110, 0, everywhere},
	ARB_draw_instanced:                           {"GL_ARB_draw_instanced", 110, 0, everywhere},
	ARB_enhanced_layouts:                         {"GL_ARB_enhanced_layouts", 110, 0, everywhere},
	ARB_ES2_compatibility:                        {"GL_ARB_ES2_compatibility", 110, 0, everywhere},
	ARB_ES3_1_compatibility:                      {"GL_ARB_ES3_1_compatibility", 110, 0, everywhere},
	ARB_ES3_compatibility:                        {"GL_ARB_ES3_compatibility", 110, 0, everywhere},
	ARB_explicit_attrib_location:                 {"GL_ARB_explicit_attrib_location", 110, 0, everywhere},
	ARB_explicit_uniform_location:                {"GL_ARB_explicit_uniform_location", 110, 0, everywhere},
	ARB_fragment_coord_conventions:               {"GL_ARB_fragment_coord_conventions", 110, 0, everywhere},
	ARB_fragment_layer_viewport:                  {"GL_ARB_fragment_layer_viewport", 110, 0, everywhere},
	ARB_fragment_shader_interlock:                {"GL_ARB_fragment_shader_interlock", 110, 0, everywhere},
	ARB_geometry_shader4:                         {"GL_ARB_geometry_shader4", 110, 0, ported},
	ARB_gpu_shader5:                              {"GL_ARB_gpu_shader5", 110, 0, everywhere},
	ARB_gpu_shader_fp64:                          {"GL_ARB_gpu_shader_fp64", 110, 0, everywhere},
	ARB_gpu_shader_int64:                         {"GL_ARB_gpu_shader_int64", 110, 0, everywhere},
	ARB_post_depth_coverage:                      {"GL_ARB_post_depth_coverage", 110, 0, everywhere},
	ARB_sample_shading:                           {"GL_ARB_sample_shading", 110, 0, everywhere},
	ARB_separate_shader_objects:                  {"GL_ARB_separate_shader_objects", 110, 0, everywhere},
	ARB_shader_atomic_counter_ops:                {"GL_ARB_shader_atomic_counter_ops", 110, 0, everywhere},
	ARB_shader_atomic_counters:                   {"GL_ARB_shader_atomic_counters", 110, 0, everywhere},
	ARB_shader_ballot:                            {"GL_ARB_shader_ballot", 110, 0, everywhere},
	ARB_shader_bit_encoding:                      {"GL_ARB_shader_bit_encoding", 110, 0, everywhere},
	ARB_shader_clock:                             {"GL_ARB_shader_clock", 110, 0, everywhere},
	ARB_shader_draw_parameters:                   {"GL_ARB_shader_draw_parameters", 110, 0, everywhere},
	ARB_shader_group_vote:                        {"GL_ARB_shader_group_vote", 110, 0, everywhere},
	ARB_shader_image_load_store:                  {"GL_ARB_shader_image_load_store", 110, 0, everywhere},
	ARB_shader_image_size:                        {"GL_ARB_shader_image_size", 110, 0, everywhere},
	ARB_shader_precision:                         {"GL_ARB_shader_precision", 110, 0, everywhere},
	ARB_shader_stencil_export:                    {"GL_ARB_shader_stencil_export", 110, 0, everywhere},
	ARB_shader_storage_buffer_object:             {"GL_ARB_shader_storage_buffer_object", 110, 0, everywhere},
	ARB_shader_subroutine:                        {"GL_ARB_shader_subroutine", 110, 0, plainGL},
	ARB_shader_texture_image_samples:             {"GL_ARB_shader_texture_image_samples", 110, 0, everywhere},
	ARB_shader_texture_lod:                       {"GL_ARB_shader_texture_lod", 110, 0, everywhere},
	ARB_shader_viewport_layer_array:              {"GL_ARB_shader_viewport_layer_array", 110, 0, everywhere},
	ARB_shading_language_420pack:                 {"GL_ARB_shading_language_420pack", 110, 0, everywhere},
	ARB_shading_language_include:                 {"GL_ARB_shading_language_include", 110, 0, everywhere},
	ARB_shading_language_packing:                 {"GL_ARB_shading_language_packing", 110, 0, everywhere},
	ARB_sparse_texture2:                          {"GL_ARB_sparse_texture2", 110, 0, everywhere},
	ARB_sparse_texture_clamp:                     {"GL_ARB_sparse_texture_clamp", 110, 0, everywhere},
	ARB_tessellation_shader:                      {"GL_ARB_tessellation_shader", 110, 0, everywhere},
	ARB_texture_buffer_object:                    {"GL_ARB_texture_buffer_object", 110, 0, everywhere},
	ARB_texture_cube_map_array:                   {"GL_ARB_texture_cube_map_array", 110, 0, everywhere},
	ARB_texture_gather:                           {"GL_ARB_texture_gather", 110, 0, everywhere},
	ARB_texture_multisample:                      {"GL_ARB_texture_multisample", 110, 0, everywhere},
	ARB_texture_query_levels:                     {"GL_ARB_texture_query_levels", 110, 0, everywhere},
	ARB_texture_query_lod:                        {"GL_ARB_texture_query_lod", 110, 0, everywhere},
	ARB_texture_rectangle:                        {"GL_ARB_texture_rectangle", 110, 0, everywhere},
	ARB_uniform_buffer_object:                    {"GL_ARB_uniform_buffer_object", 110, 0, everywhere},
	ARB_vertex_attrib_64bit:                      {"GL_ARB_vertex_attrib_64bit", 110, 0, everywhere},
	ARB_viewport_array:                           {"GL_ARB_viewport_array", 110, 0, everywhere},
	ARM_shader_core_builtins:                     {"GL_ARM_shader_core_builtins", 110, 0, everywhere},
	ARM_tensors:                                  {"GL_ARM_tensors", 460, 0, spirvOnly},
	ARM_tensors_bfloat16:                         {"GL_ARM_tensors_bfloat16", 460, 0, spirvOnly},
	ARM_tensors_float_e4m3:                       {"GL_ARM_tensors_float_e4m3", 460, 0, spirvOnly},
	ARM_tensors_float_e5m2:                       {"GL_ARM_tensors_float_e5m2", 460, 0, spirvOnly},
	EXT_abort:                                    {"GL_EXT_abort", 110, 0, everywhere},
	EXT_bfloat16:                                 {"GL_EXT_bfloat16", 110, 0, everywhere},
	EXT_blend_func_extended:                      {"GL_EXT_blend_func_extended", 0, 100, everywhere},
	EXT_buffer_reference:                         {"GL_EXT_buffer_reference", 110, 0, spirvOnly},
	EXT_buffer_reference2:                        {"GL_EXT_buffer_reference2", 110, 0, spirvOnly},
	EXT_buffer_reference_uvec2:                   {"GL_EXT_buffer_reference_uvec2", 110, 0, spirvOnly},
	EXT_clip_cull_distance:                       {"GL_EXT_clip_cull_distance", 0, 300, everywhere},
	EXT_conservative_depth:                       {"GL_EXT_conservative_depth", 0, 300, everywhere},
	EXT_control_flow_attributes:                  {"GL_EXT_control_flow_attributes", 110, 0, everywhere},
	EXT_control_flow_attributes2:                 {"GL_EXT_control_flow_attributes2", 110, 0, everywhere},
	EXT_cooperative_matrix_maintenance1:          {"GL_EXT_cooperative_matrix_maintenance1", 110, 0, unimplemented},
	EXT_debug_printf:                             {"GL_EXT_debug_printf", 110, 0, spirvOnly},
	EXT_demote_to_helper_invocation:              {"GL_EXT_demote_to_helper_invocation", 110, 0, everywhere},
	EXT_descriptor_heap:                          {"GL_EXT_descriptor_heap", 110, 100, spirvOnly},
	EXT_device_group:                             {"GL_EXT_device_group", 110, 100, spirvOnly},
	EXT_draw_buffers:                             {"GL_EXT_draw_buffers", 0, 100, ported},
	EXT_draw_instanced:                           {"GL_EXT_draw_instanced", 0, 100, everywhere},
	EXT_expect_assume:                            {"GL_EXT_expect_assume", 110, 0, everywhere},
	EXT_float_e2m1:                               {"GL_EXT_float_e2m1", 110, 0, unimplemented},
	EXT_float_e2m3:                               {"GL_EXT_float_e2m3", 110, 0, unimplemented},
	EXT_float_e3m2:                               {"GL_EXT_float_e3m2", 110, 0, unimplemented},
	EXT_float_e4m3:                               {"GL_EXT_float_e4m3", 110, 0, everywhere},
	EXT_float_e5m2:                               {"GL_EXT_float_e5m2", 110, 0, everywhere},
	EXT_float_mxint8:                             {"GL_EXT_float_mxint8", 110, 0, unimplemented},
	EXT_float_ue8m0:                              {"GL_EXT_float_ue8m0", 110, 0, unimplemented},
	EXT_frag_depth:                               {"GL_EXT_frag_depth", 0, 100, everywhere},
	EXT_fragment_invocation_density:              {"GL_EXT_fragment_invocation_density", 110, 0, everywhere},
	EXT_fragment_shader_barycentric:              {"GL_EXT_fragment_shader_barycentric", 110, 0, everywhere},
	EXT_fragment_shading_rate:                    {"GL_EXT_fragment_shading_rate", 110, 100, everywhere},
	EXT_function_control_attributes:              {"GL_EXT_function_control_attributes", 110, 0, everywhere},
	EXT_geometry_point_size:                      {"GL_EXT_geometry_point_size", 0, 310, everywhere},
	EXT_geometry_shader:                          {"GL_EXT_geometry_shader", 0, 310, everywhere},
	EXT_geometry_shader4:                         {"GL_EXT_geometry_shader4", 110, 0, ported},
	EXT_gpu_shader4:                              {"GL_EXT_gpu_shader4", 110, 0, everywhere},
	EXT_gpu_shader5:                              {"GL_EXT_gpu_shader5", 0, 310, everywhere},
	EXT_integer_dot_product:                      {"GL_EXT_integer_dot_product", 110, 0, everywhere},
	EXT_long_vector:                              {"GL_EXT_long_vector", 110, 0, everywhere},
	EXT_maximal_reconvergence:                    {"GL_EXT_maximal_reconvergence", 110, 100, everywhere},
	EXT_mesh_shader:                              {"GL_EXT_mesh_shader", 110, 0, everywhere},
	EXT_multiview:                                {"GL_EXT_multiview", 110, 100, spirvOnly},
	EXT_nontemporal_keyword:                      {"GL_EXT_nontemporal_keyword", 460, 320, everywhere},
	EXT_nonuniform_qualifier:                     {"GL_EXT_nonuniform_qualifier", 110, 0, spirvOnly},
	EXT_null_initializer:                         {"GL_EXT_null_initializer", 110, 100, everywhere},
	EXT_opacity_micromap:                         {"GL_EXT_opacity_micromap", 110, 0, everywhere},
	EXT_opacity_micromap_ray_query_mode:          {"GL_EXT_opacity_micromap_ray_query_mode", 110, 0, unimplemented},
	EXT_optional_input_attachment_index:          {"GL_EXT_optional_input_attachment_index", 110, 100, everywhere},
	EXT_post_depth_coverage:                      {"GL_EXT_post_depth_coverage", 110, 0, everywhere},
	EXT_primitive_bounding_box:                   {"GL_EXT_primitive_bounding_box", 0, 310, everywhere},
	EXT_ray_cull_mask:                            {"GL_EXT_ray_cull_mask", 110, 0, spirvOnly},
	EXT_ray_flags_primitive_culling:              {"GL_EXT_ray_flags_primitive_culling", 110, 0, spirvOnly},
	EXT_ray_query:                                {"GL_EXT_ray_query", 110, 0, spirvOnly},
	EXT_ray_tracing:                              {"GL_EXT_ray_tracing", 110, 0, spirvOnly},
	EXT_ray_tracing_position_fetch:               {"GL_EXT_ray_tracing_position_fetch", 110, 0, spirvOnly},
	EXT_samplerless_texture_functions:            {"GL_EXT_samplerless_texture_functions", 110, 0, spirvOnly},
	EXT_scalar_block_layout:                      {"GL_EXT_scalar_block_layout", 110, 0, spirvOnly},
	EXT_separate_shader_objects:                  {"GL_EXT_separate_shader_objects", 0, 100, ported},
	EXT_shader_16bit_storage:                     {"GL_EXT_shader_16bit_storage", 110, 0, everywhere},
	EXT_shader_64bit_indexing:                    {"GL_EXT_shader_64bit_indexing", 110, 0, everywhere},
	EXT_shader_8bit_storage:                      {"GL_EXT_shader_8bit_storage", 110, 0, everywhere},
	EXT_shader_atomic_float:                      {"GL_EXT_shader_atomic_float", 110, 0, everywhere},
	EXT_shader_atomic_float2:                     {"GL_EXT_shader_atomic_float2", 110, 0, everywhere},
	EXT_shader_atomic_int64:                      {"GL_EXT_shader_atomic_int64", 110, 0, everywhere},
	EXT_shader_clock:                             {"GL_EXT_shader_clock", 110, 300, everywhere},
	EXT_shader_explicit_arithmetic_types:         {"GL_EXT_shader_explicit_arithmetic_types", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_float16: {"GL_EXT_shader_explicit_arithmetic_types_float16", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_float32: {"GL_EXT_shader_explicit_arithmetic_types_float32", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_float64: {"GL_EXT_shader_explicit_arithmetic_types_float64", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_int16:   {"GL_EXT_shader_explicit_arithmetic_types_int16", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_int32:   {"GL_EXT_shader_explicit_arithmetic_types_int32", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_int64:   {"GL_EXT_shader_explicit_arithmetic_types_int64", 110, 0, everywhere},
	EXT_shader_explicit_arithmetic_types_int8:    {"GL_EXT_shader_explicit_arithmetic_types_int8", 110, 0, everywhere},
	EXT_shader_framebuffer_fetch:                 {"GL_EXT_shader_framebuffer_fetch", 130, 100, unimplemented},
	EXT_shader_framebuffer_fetch_non_coherent:    {"GL_EXT_shader_framebuffer_fetch_non_coherent", 130, 100, unimplemented},
	EXT_shader_group_vote:                        {"GL_EXT_shader_group_vote", 0, 300, everywhere},
	EXT_shader_image_int64:                       {"GL_EXT_shader_image_int64", 110, 0, everywhere},
	EXT_shader_image_load_formatted:              {"GL_EXT_shader_image_load_formatted", 110, 0, everywhere},
	EXT_shader_image_load_store:                  {"GL_EXT_shader_image_load_store", 110, 0, everywhere},
	EXT_shader_implicit_conversions:              {"GL_EXT_shader_implicit_conversions", 0, 310, everywhere},
	EXT_shader_integer_mix:                       {"GL_EXT_shader_integer_mix", 110, 300, everywhere},
	EXT_shader_invocation_reorder:                {"GL_EXT_shader_invocation_reorder", 110, 0, everywhere},
	EXT_shader_io_blocks:                         {"GL_EXT_shader_io_blocks", 0, 310, everywhere},
	EXT_shader_non_constant_global_initializers:  {"GL_EXT_shader_non_constant_global_initializers", 110, 100, everywhere},
	EXT_shader_quad_control:                      {"GL_EXT_shader_quad_control", 110, 0, everywhere},
	EXT_shader_realtime_clock:                    {"GL_EXT_shader_realtime_clock", 110, 0, everywhere},
	EXT_shader_samples_identical:                 {"GL_EXT_shader_samples_identical", 110, 300, everywhere},
	EXT_shader_subgroup_extended_types_float16:   {"GL_EXT_shader_subgroup_extended_types_float16", 110, 0, everywhere},
	EXT_shader_subgroup_extended_types_int16:     {"GL_EXT_shader_subgroup_extended_types_int16", 110, 0, everywhere},
	EXT_shader_subgroup_extended_types_int64:     {"GL_EXT_shader_subgroup_extended_types_int64", 110, 0, everywhere},
	EXT_shader_subgroup_extended_types_int8:      {"GL_EXT_shader_subgroup_extended_types_int8", 110, 0, everywhere},
	EXT_shader_texture_image_samples:             {"GL_EXT_shader_texture_image_samples", 110, 0, everywhere},
	EXT_shader_texture_lod:                       {"GL_EXT_shader_texture_lod", 0, 100, everywhere},
	EXT_shader_tile_image:                        {"GL_EXT_shader_tile_image", 110, 0, everywhere},
	EXT_shadow_samplers:                          {"GL_EXT_shadow_samplers", 0, 100, everywhere},
	EXT_shared_memory_block:                      {"GL_EXT_shared_memory_block", 110, 0, everywhere},
	EXT_spec_constant_composites:                 {"GL_EXT_spec_constant_composites", 110, 0, spirvOnly},
	EXT_spirv_intrinsics:                         {"GL_EXT_spirv_intrinsics", 110, 0, spirvOnly},
	EXT_split_barrier:                            {"GL_EXT_split_barrier", 110, 100, everywhere},
	EXT_structured_descriptor_heap:               {"GL_EXT_structured_descriptor_heap", 110, 100, spirvOnly},
	EXT_subgroup_uniform_control_flow:            {"GL_EXT_subgroup_uniform_control_flow", 110, 100, everywhere},
	EXT_terminate_invocation:                     {"GL_EXT_terminate_invocation", 110, 100, everywhere},
	EXT_tessellation_point_size:                  {"GL_EXT_tessellation_point_size", 0, 310, everywhere},
	EXT_tessellation_shader:                      {"GL_EXT_tessellation_shader", 0, 310, everywhere},
	EXT_texture_array:                            {"GL_EXT_texture_array", 110, 0, everywhere},
	EXT_texture_buffer:                           {"GL_EXT_texture_buffer", 0, 310, everywhere},
	EXT_texture_cube_map_array:                   {"GL_EXT_texture_cube_map_array", 0, 310, everywhere},
	EXT_texture_offset_non_const:                 {"GL_EXT_texture_offset_non_const", 110, 100, everywhere},
	EXT_texture_query_lod:                        {"GL_EXT_texture_query_lod", 0, 300, everywhere},
	EXT_texture_shadow_lod:                       {"GL_EXT_texture_shadow_lod", 130, 300, everywhere},
	EXT_uniform_buffer_unsized_array:             {"GL_EXT_uniform_buffer_unsized_array", 110, 0, everywhere},
	EXT_YUV_target:                               {"GL_EXT_YUV_target", 0, 300, everywhere},
	GOOGLE_cpp_style_line_directive:              {"GL_GOOGLE_cpp_style_line_directive", 110, 100, everywhere},
	GOOGLE_include_directive:                     {"GL_GOOGLE_include_directive", 110, 100, everywhere},
	INTEL_shader_atomic_float_minmax:             {"GL_INTEL_shader_atomic_float_minmax", 110, 0, everywhere},
	INTEL_shader_integer_functions2:              {"GL_INTEL_shader_integer_functions2", 110, 0, everywhere},
	KHR_blend_equation_advanced:                  {"GL_KHR_blend_equation_advanced", 110, 300, everywhere},
	KHR_compute_shader_derivatives:               {"GL_KHR_compute_shader_derivatives", 110, 0, everywhere},
	KHR_cooperative_matrix:                       {"GL_KHR_cooperative_matrix", 110, 0, spirvOnly},
	KHR_memory_scope_semantics:                   {"GL_KHR_memory_scope_semantics", 110, 0, everywhere},
	KHR_shader_subgroup_arithmetic:               {"GL_KHR_shader_subgroup_arithmetic", 110, 0, everywhere},
	KHR_shader_subgroup_ballot:                   {"GL_KHR_shader_subgroup_ballot", 110, 0, everywhere},
	KHR_shader_subgroup_basic:                    {"GL_KHR_shader_subgroup_basic", 110, 0, everywhere},
	KHR_shader_subgroup_clustered:                {"GL_KHR_shader_subgroup_clustered", 110, 0, everywhere},
	KHR_shader_subgroup_quad:                     {"GL_KHR_shader_subgroup_quad", 110, 0, everywhere},
	KHR_shader_subgroup_rotate:                   {"GL_KHR_shader_subgroup_rotate", 110, 0, everywhere},
	KHR_shader_subgroup_shuffle:                  {"GL_KHR_shader_subgroup_shuffle", 110, 0, everywhere},
	KHR_shader_subgroup_shuffle_relative:         {"GL_KHR_shader_subgroup_shuffle_relative", 110, 0, everywhere},
	KHR_shader_subgroup_vote:                     {"GL_KHR_shader_subgroup_vote", 110, 0, everywhere},
	MESA_shader_integer_functions:                {"GL_MESA_shader_integer_functions", 110, 300, everywhere},
	NV_cluster_acceleration_structure:            {"GL_NV_cluster_acceleration_structure", 110, 0, everywhere},
	NV_compute_shader_derivatives:                {"GL_NV_compute_shader_derivatives", 110, 0, everywhere},
	NV_conservative_raster_underestimation:       {"GL_NV_conservative_raster_underestimation", 110, 0, everywhere},
	NV_cooperative_matrix:                        {"GL_NV_cooperative_matrix", 110, 0, spirvOnly},
	NV_cooperative_matrix2:                       {"GL_NV_cooperative_matrix2", 110, 0, spirvOnly},
	NV_cooperative_matrix_decode_vector:          {"GL_NV_cooperative_matrix_decode_vector", 110, 0, spirvOnly},
	NV_cooperative_vector:                        {"GL_NV_cooperative_vector", 110, 0, spirvOnly},
	NV_desktop_lowp_mediump:                      {"GL_NV_desktop_lowp_mediump", 110, 0, everywhere},
	NV_displacement_micromap:                     {"GL_NV_displacement_micromap", 110, 0, everywhere},
	NV_explicit_typecast:                         {"GL_NV_explicit_typecast", 110, 0, everywhere},
	NV_fragment_shader_barycentric:               {"GL_NV_fragment_shader_barycentric", 110, 0, everywhere},
	NV_fragment_shader_interlock:                 {"GL_NV_fragment_shader_interlock", 110, 300, everywhere},
	NV_geometry_shader_passthrough:               {"GL_NV_geometry_shader_passthrough", 110, 0, everywhere},
	NV_gpu_shader5:                               {"GL_NV_gpu_shader5", 110, 0, everywhere},
	NV_image_formats:                             {"GL_NV_image_formats", 0, 300, everywhere},
	NV_integer_cooperative_matrix:                {"GL_NV_integer_cooperative_matrix", 110, 0, spirvOnly},
	NV_linear_swept_spheres:                      {"GL_NV_linear_swept_spheres", 110, 0, everywhere},
	NV_mesh_shader:                               {"GL_NV_mesh_shader", 110, 0, everywhere},
	NV_push_constant_bank:                        {"GL_NV_push_constant_bank", 110, 0, everywhere},
	NV_ray_tracing:                               {"GL_NV_ray_tracing", 110, 0, spirvOnly},
	NV_ray_tracing_motion_blur:                   {"GL_NV_ray_tracing_motion_blur", 110, 0, spirvOnly},
	NV_sample_mask_override_coverage:             {"GL_NV_sample_mask_override_coverage", 110, 0, everywhere},
	NV_shader_atomic_float:                       {"GL_NV_shader_atomic_float", 110, 0, everywhere},
	NV_shader_atomic_fp16_vector:                 {"GL_NV_shader_atomic_fp16_vector", 110, 0, everywhere},
	NV_shader_atomic_int64:                       {"GL_NV_shader_atomic_int64", 110, 0, everywhere},
	NV_shader_invocation_reorder:                 {"GL_NV_shader_invocation_reorder", 110, 0, everywhere},
	NV_shader_noperspective_interpolation:        {"GL_NV_shader_noperspective_interpolation", 0, 300, everywhere},
	NV_shader_sm_builtins:                        {"GL_NV_shader_sm_builtins", 110, 310, everywhere},
	NV_shader_subgroup_partitioned:               {"GL_NV_shader_subgroup_partitioned", 110, 0, everywhere},
	NV_shader_texture_footprint:                  {"GL_NV_shader_texture_footprint", 110, 0, everywhere},
	NV_shading_rate_image:                        {"GL_NV_shading_rate_image", 110, 0, everywhere},
	NV_stereo_view_rendering:                     {"GL_NV_stereo_view_rendering", 110, 0, everywhere},
	NV_viewport_array2:                           {"GL_NV_viewport_array2", 110, 0, everywhere},
	NVX_multiview_per_view_attributes:            {"GL_NVX_multiview_per_view_attributes", 110, 0, everywhere},
	OES_EGL_image_external:                       {"GL_OES_EGL_image_external", 0, 100, everywhere},
	OES_EGL_image_external_essl3:                 {"GL_OES_EGL_image_external_essl3", 0, 300, everywhere},
	OES_geometry_point_size:                      {"GL_OES_geometry_point_size", 0, 310, everywhere},
	OES_geometry_shader:                          {"GL_OES_geometry_shader", 0, 310, everywhere},
	OES_gpu_shader5:                              {"GL_OES_gpu_shader5", 0, 310, everywhere},
	OES_primitive_bounding_box:                   {"GL_OES_primitive_bounding_box", 0, 310, everywhere},
	OES_sample_variables:                         {"GL_OES_sample_variables", 0, 300, everywhere},
	OES_shader_image_atomic:                      {"GL_OES_shader_image_atomic", 0, 310, everywhere},
	OES_shader_io_blocks:                         {"GL_OES_shader_io_blocks", 0, 310, everywhere},
	OES_shader_multisample_interpolation:         {"GL_OES_shader_multisample_interpolation", 0, 300, everywhere},
	OES_standard_derivatives:                     {"GL_OES_standard_derivatives", 0, 100, everywhere},
	OES_tessellation_point_size:                  {"GL_OES_tessellation_point_size", 0, 310, everywhere},
	OES_tessellation_shader:                      {"GL_OES_tessellation_shader", 0, 310, everywhere},
	OES_texture_3D:                               {"GL_OES_texture_3D", 0, 100, everywhere},
	OES_texture_buffer:                           {"GL_OES_texture_buffer", 0, 310, everywhere},
	OES_texture_cube_map_array:                   {"GL_OES_texture_cube_map_array", 0, 310, everywhere},
	OES_texture_storage_multisample_2d_array:     {"GL_OES_texture_storage_multisample_2d_array", 0, 310, everywhere},
	OES_viewport_array:                           {"GL_OES_viewport_array", 0, 300, everywhere},
	OVR_multiview:                                {"GL_OVR_multiview", 330, 300, everywhere},
	OVR_multiview2:                               {"GL_OVR_multiview2", 330, 300, everywhere},
	QCOM_cooperative_matrix_conversion:           {"GL_QCOM_cooperative_matrix_conversion", 110, 310, spirvOnly},
	QCOM_image_processing:                        {"GL_QCOM_image_processing", 110, 310, spirvOnly},
	QCOM_image_processing2:                       {"GL_QCOM_image_processing2", 110, 310, spirvOnly},
	QCOM_image_processing3:                       {"GL_QCOM_image_processing3", 110, 310, unimplemented},
	QCOM_multiple_wait_queues:                    {"GL_QCOM_multiple_wait_queues", 110, 310, spirvOnly},
	QCOM_tile_shading:                            {"GL_QCOM_tile_shading", 110, 310, spirvOnly},
}
