package check

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	g "github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/layout"
)

// place is a set of the things that a layout qualifier can stand on.
type place uint8

const (
	onVariable place = 1 << iota
	onBlock
	onMember
	onDefault // a declaration with qualifiers alone

	onWhole    = onVariable | onBlock
	onDeclared = onWhole | onMember
)

// storageSet is a set of storages, a bit for each.
type storageSet uint32

const (
	in       storageSet = 1 << types.Input
	out      storageSet = 1 << types.Output
	uniform  storageSet = 1 << types.Uniform
	buffer   storageSet = 1 << types.Buffer
	global   storageSet = 1 << types.Global
	resource            = uniform | buffer
	heap     storageSet = 1<<types.ResourceHeap | 1<<types.SamplerHeap
	laidOut             = resource | heap | 1<<types.Shared
	located  storageSet = 1<<types.RayPayload | 1<<types.RayPayloadIn | 1<<types.CallableData | 1<<types.CallableDataIn |
		1<<types.HitObjectAttribute | 1<<types.HitObjectAttributeNV | 1<<types.TileImage | 1<<types.IntrinsicStorage
)

func (s storageSet) has(storage types.Storage) bool { return s>>storage&1 != 0 }

// number, as a row's value, says that the qualifier is written "name = value".
const number = ^uint32(0)

// layoutRow is one meaning of a layout qualifier. Of the rows with one name, the first
// that fits the storage, the place and the stage applies.
type layoutRow struct {
	name     string
	id       types.LayoutID
	value    uint32
	storages storageSet
	places   place
	need     *need
}

var (
	attribLocations = need{Desktop: 330, ES: 300, Extensions: exts{dialect.ARB_explicit_attrib_location, dialect.ARB_separate_shader_objects}}
	separateShaders = &need{Desktop: 410, ES: 310, Extensions: exts{dialect.ARB_separate_shader_objects, dialect.EXT_separate_shader_objects}}
	enhancedLayouts = &need{Desktop: 440, Extensions: exts{dialect.ARB_enhanced_layouts}}
	memberLayouts   = &need{Desktop: 440, Extensions: exts{dialect.ARB_enhanced_layouts}, Or: &need{Rules: dialect.UnderSPIRV}}
	feedbackLayouts = &need{Stages: dialect.InVertexStages, And: enhancedLayouts}
	bindings        = &need{Desktop: 420, ES: 310, Extensions: exts{dialect.ARB_shading_language_420pack, dialect.ARB_shader_atomic_counters}}
	forVulkan       = &need{Rules: dialect.UnderVulkan | dialect.UnderRelaxed}
	forSPIRV        = &need{Rules: dialect.UnderSPIRV}
	glPackings      = &need{Rules: dialect.UnderOpenGL | dialect.UnderRelaxed}
	imageLoadStore  = &need{Desktop: 420, ES: 310, Extensions: exts{dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store}}

	inGeometry   = &need{Stages: dialect.InGeometry}
	inEvaluation = &need{Stages: dialect.InTessEvaluation}
	inMesh       = &need{Stages: dialect.InMesh}
	inWorkgroups = &need{Stages: dialect.InWorkgroups}
	specSizes    = &need{Stages: dialect.InWorkgroups, Rules: dialect.UnderSPIRV}

	coordConventions  = &need{Desktop: 150, Extensions: exts{dialect.ARB_fragment_coord_conventions}, Stages: dialect.InFragment}
	conservativeDepth = &need{Desktop: 420, Stages: dialect.InFragment, Extensions: exts{
		dialect.ARB_conservative_depth, dialect.AMD_conservative_depth, dialect.EXT_conservative_depth}}
	interlocks      = &need{Stages: dialect.InFragment, Extensions: exts{dialect.ARB_fragment_shader_interlock, dialect.NV_fragment_shader_interlock}}
	rateLocks       = &need{And: interlocks, Extensions: exts{dialect.NV_shading_rate_image}}
	earlyLate       = &need{Stages: dialect.InFragment, Extensions: exts{dialect.AMD_shader_early_and_late_fragment_tests}}
	tileImages      = &need{Stages: dialect.InFragment, Extensions: exts{dialect.EXT_shader_tile_image}}
	tileShading     = &need{Extensions: exts{dialect.QCOM_tile_shading}}
	quadControl     = &need{Extensions: exts{dialect.EXT_shader_quad_control}}
	derivesNV       = &need{Stages: dialect.InCompute, Extensions: exts{dialect.NV_compute_shader_derivatives}}
	derivesKHR      = &need{Stages: dialect.InWorkgroups, Extensions: exts{dialect.KHR_compute_shader_derivatives}}
	references      = &need{Extensions: exts{dialect.EXT_buffer_reference}}
	heaps           = &need{Extensions: exts{dialect.EXT_descriptor_heap}}
	structuredHeaps = &need{Extensions: exts{dialect.EXT_structured_descriptor_heap}}
	banks           = &need{Extensions: exts{dialect.NV_push_constant_bank}}
	handles         = &need{Extensions: exts{dialect.ARB_bindless_texture}}
	blending        = &need{Stages: dialect.InFragment, ES: 320, Extensions: exts{dialect.KHR_blend_equation_advanced}}
)

var layoutRows = [...]layoutRow{
	{"location", types.Location, number, in, onVariable, &need{Stages: dialect.InVertex, And: &attribLocations}},
	{"location", types.Location, number, out, onVariable, &need{Stages: dialect.InFragment, And: &attribLocations}},
	{"location", types.Location, number, in | out, onWhole, separateShaders},
	{"location", types.Location, number, in | out, onMember, &need{ES: 310, Or: enhancedLayouts}},
	{"location", types.Location, number, uniform, onVariable, &need{Desktop: 430, ES: 310, Extensions: exts{dialect.ARB_explicit_uniform_location}}},
	{"location", types.Location, number, located, onWhole, nil},
	{"binding", types.Binding, number, resource, onWhole, bindings},
	{"set", types.Set, number, resource, onWhole, forSPIRV},
	{"push_constant", types.PushConstant, 1, uniform, onBlock, forVulkan},
	{"constant_id", types.ConstantID, number, global, onVariable, forSPIRV},
	{"std140", types.Packing, uint32(layout.Std140), laidOut | in | out, onBlock | onDefault, nil},
	{"std430", types.Packing, uint32(layout.Std430), laidOut | in | out, onBlock | onDefault,
		&need{Desktop: 430, ES: 310, Extensions: exts{dialect.ARB_shader_storage_buffer_object, dialect.EXT_scalar_block_layout}}},
	{"scalar", types.Packing, uint32(layout.Scalar), laidOut | in | out, onBlock | onDefault, &need{Extensions: exts{dialect.EXT_scalar_block_layout}}},
	{"shared", types.Packing, types.PackingShared, resource, onBlock | onDefault, glPackings},
	{"packed", types.Packing, types.PackingPacked, resource, onBlock | onDefault, glPackings},
	{"row_major", types.RowMajor, 1, laidOut, onBlock | onMember | onDefault, nil},
	{"column_major", types.RowMajor, 0, laidOut, onBlock | onMember | onDefault, nil},
	{"offset", types.Offset, number, laidOut | in | out, onMember, memberLayouts},
	{"offset", types.Offset, number, uniform, onVariable, nil},
	{"align", types.Align, number, laidOut, onBlock | onMember, memberLayouts},
	{"component", types.Component, number, in | out, onVariable | onMember, enhancedLayouts},
	{"index", types.Index, number, out, onVariable, &need{Stages: dialect.InFragment, Desktop: 330,
		Extensions: exts{dialect.ARB_explicit_attrib_location, dialect.EXT_blend_func_extended}}},
	{"index", types.Index, number, global, onVariable, &need{Desktop: 430, Extensions: exts{dialect.ARB_explicit_uniform_location}, Rules: dialect.UnderOpenGL}},
	{"input_attachment_index", types.InputAttachment, number, uniform, onVariable, forVulkan},

	{"local_size_x", types.LocalSizeX, number, in, onDefault, inWorkgroups},
	{"local_size_y", types.LocalSizeY, number, in, onDefault, inWorkgroups},
	{"local_size_z", types.LocalSizeZ, number, in, onDefault, inWorkgroups},
	{"local_size_x_id", types.LocalSizeXID, number, in, onDefault, specSizes},
	{"local_size_y_id", types.LocalSizeYID, number, in, onDefault, specSizes},
	{"local_size_z_id", types.LocalSizeZID, number, in, onDefault, specSizes},
	{"local_size_variable", types.LocalSizeVariable, 1, in, onDefault,
		&need{Stages: dialect.InCompute, Rules: dialect.UnderOpenGL, Extensions: exts{dialect.ARB_compute_variable_group_size}}},
	{"derivative_group_quadsnv", types.DerivativeGroup, uint32(g.ExecutionModeDerivativeGroupQuadsKHR), in, onDefault, derivesNV},
	{"derivative_group_linearnv", types.DerivativeGroup, uint32(g.ExecutionModeDerivativeGroupLinearKHR), in, onDefault, derivesNV},
	{"derivative_group_quadskhr", types.DerivativeGroup, uint32(g.ExecutionModeDerivativeGroupQuadsKHR), in, onDefault, derivesKHR},
	{"derivative_group_linearkhr", types.DerivativeGroup, uint32(g.ExecutionModeDerivativeGroupLinearKHR), in, onDefault, derivesKHR},

	{"xfb_buffer", types.XfbBuffer, number, out, onDeclared | onDefault, feedbackLayouts},
	{"xfb_stride", types.XfbStride, number, out, onDeclared | onDefault, feedbackLayouts},
	{"xfb_offset", types.XfbOffset, number, out, onDeclared, feedbackLayouts},
	{"stream", types.Stream, number, out, onDeclared | onDefault, &need{Stages: dialect.InGeometry, Desktop: 400, Extensions: exts{dialect.ARB_gpu_shader5},
		Or: &need{Stages: dialect.InGeometry, Desktop: 150, Rules: dialect.UnderSPIRV}}},

	{"points", types.InputPrimitive, uint32(g.ExecutionModeInputPoints), in, onDefault, inGeometry},
	{"lines", types.InputPrimitive, uint32(g.ExecutionModeInputLines), in, onDefault, inGeometry},
	{"lines_adjacency", types.InputPrimitive, uint32(g.ExecutionModeInputLinesAdjacency), in, onDefault, inGeometry},
	{"triangles", types.InputPrimitive, uint32(g.ExecutionModeTriangles), in, onDefault, &need{Stages: dialect.InGeometry | dialect.InTessEvaluation}},
	{"triangles_adjacency", types.InputPrimitive, uint32(g.ExecutionModeInputTrianglesAdjacency), in, onDefault, inGeometry},
	{"quads", types.InputPrimitive, uint32(g.ExecutionModeQuads), in, onDefault, inEvaluation},
	{"isolines", types.InputPrimitive, uint32(g.ExecutionModeIsolines), in, onDefault, inEvaluation},
	{"points", types.OutputPrimitive, uint32(g.ExecutionModeOutputPoints), out, onDefault, &need{Stages: dialect.InGeometry | dialect.InMesh}},
	{"line_strip", types.OutputPrimitive, uint32(g.ExecutionModeOutputLineStrip), out, onDefault, inGeometry},
	{"triangle_strip", types.OutputPrimitive, uint32(g.ExecutionModeOutputTriangleStrip), out, onDefault, inGeometry},
	{"lines", types.OutputPrimitive, uint32(g.ExecutionModeOutputLinesEXT), out, onDefault, inMesh},
	{"triangles", types.OutputPrimitive, uint32(g.ExecutionModeOutputTrianglesEXT), out, onDefault, inMesh},
	{"max_vertices", types.Vertices, number, out, onDefault, &need{Stages: dialect.InGeometry | dialect.InMesh}},
	{"max_primitives", types.MaxPrimitives, number, out, onDefault, inMesh},
	{"vertices", types.Vertices, number, out, onDefault, &need{Stages: dialect.InTessControl}},
	{"invocations", types.Invocations, number, in, onDefault, &need{Stages: dialect.InGeometry, Desktop: 400, ES: 310, Extensions: exts{dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}},
	{"equal_spacing", types.Spacing, uint32(g.ExecutionModeSpacingEqual), in, onDefault, inEvaluation},
	{"fractional_even_spacing", types.Spacing, uint32(g.ExecutionModeSpacingFractionalEven), in, onDefault, inEvaluation},
	{"fractional_odd_spacing", types.Spacing, uint32(g.ExecutionModeSpacingFractionalOdd), in, onDefault, inEvaluation},
	{"cw", types.VertexOrder, uint32(g.ExecutionModeVertexOrderCw), in, onDefault, inEvaluation},
	{"ccw", types.VertexOrder, uint32(g.ExecutionModeVertexOrderCcw), in, onDefault, inEvaluation},
	{"point_mode", types.PointMode, uint32(g.ExecutionModePointMode), in, onDefault, inEvaluation},

	{"origin_upper_left", types.Origin, uint32(g.ExecutionModeOriginUpperLeft), in, onVariable, coordConventions},
	{"pixel_center_integer", types.PixelCenter, uint32(g.ExecutionModePixelCenterInteger), in, onVariable,
		&need{Rules: dialect.UnderAnyOpenGL, And: coordConventions}},
	{"depth_any", types.Depth, uint32(g.ExecutionModeDepthReplacing), out, onVariable, conservativeDepth},
	{"depth_greater", types.Depth, uint32(g.ExecutionModeDepthGreater), out, onVariable, conservativeDepth},
	{"depth_less", types.Depth, uint32(g.ExecutionModeDepthLess), out, onVariable, conservativeDepth},
	{"depth_unchanged", types.Depth, uint32(g.ExecutionModeDepthUnchanged), out, onVariable, conservativeDepth},
	{"early_fragment_tests", types.EarlyTests, uint32(g.ExecutionModeEarlyFragmentTests), in, onDefault, &need{Stages: dialect.InFragment, And: imageLoadStore}},
	{"post_depth_coverage", types.PostDepthCoverage, uint32(g.ExecutionModePostDepthCoverage), in, onDefault,
		&need{Stages: dialect.InFragment, Extensions: exts{dialect.ARB_post_depth_coverage, dialect.EXT_post_depth_coverage}}},
	{"pixel_interlock_ordered", types.Interlock, uint32(g.ExecutionModePixelInterlockOrderedEXT), in, onDefault, interlocks},
	{"pixel_interlock_unordered", types.Interlock, uint32(g.ExecutionModePixelInterlockUnorderedEXT), in, onDefault, interlocks},
	{"sample_interlock_ordered", types.Interlock, uint32(g.ExecutionModeSampleInterlockOrderedEXT), in, onDefault, interlocks},
	{"sample_interlock_unordered", types.Interlock, uint32(g.ExecutionModeSampleInterlockUnorderedEXT), in, onDefault, interlocks},
	{"shading_rate_interlock_ordered", types.Interlock, uint32(g.ExecutionModeShadingRateInterlockOrderedEXT), in, onDefault, rateLocks},
	{"shading_rate_interlock_unordered", types.Interlock, uint32(g.ExecutionModeShadingRateInterlockUnorderedEXT), in, onDefault, rateLocks},
	{"early_and_late_fragment_tests_amd", types.EarlyAndLateTests, uint32(g.ExecutionModeEarlyAndLateFragmentTestsAMD), in, onDefault, earlyLate},
	{"stencil_ref_unchanged_front_amd", types.StencilFront, uint32(g.ExecutionModeStencilRefUnchangedFrontAMD), out, onVariable, earlyLate},
	{"stencil_ref_greater_front_amd", types.StencilFront, uint32(g.ExecutionModeStencilRefGreaterFrontAMD), out, onVariable, earlyLate},
	{"stencil_ref_less_front_amd", types.StencilFront, uint32(g.ExecutionModeStencilRefLessFrontAMD), out, onVariable, earlyLate},
	{"stencil_ref_unchanged_back_amd", types.StencilBack, uint32(g.ExecutionModeStencilRefUnchangedBackAMD), out, onVariable, earlyLate},
	{"stencil_ref_greater_back_amd", types.StencilBack, uint32(g.ExecutionModeStencilRefGreaterBackAMD), out, onVariable, earlyLate},
	{"stencil_ref_less_back_amd", types.StencilBack, uint32(g.ExecutionModeStencilRefLessBackAMD), out, onVariable, earlyLate},
	{"quad_derivatives", types.QuadDerivatives, uint32(g.ExecutionModeQuadDerivativesKHR), in, onDefault, quadControl},
	{"full_quads", types.FullQuads, uint32(g.ExecutionModeRequireFullQuadsKHR), in, onDefault, &need{Stages: dialect.InFragment, And: quadControl}},
	{"non_coherent_color_attachment_readext", types.NonCoherentColorRead, uint32(g.ExecutionModeNonCoherentColorAttachmentReadEXT), in, onDefault, tileImages},
	{"non_coherent_depth_attachment_readext", types.NonCoherentDepthRead, uint32(g.ExecutionModeNonCoherentDepthAttachmentReadEXT), in, onDefault, tileImages},
	{"non_coherent_stencil_attachment_readext", types.NonCoherentStencilRead, uint32(g.ExecutionModeNonCoherentStencilAttachmentReadEXT), in, onDefault, tileImages},
	{"noncoherent", types.NonCoherent, 1, out | global, onVariable, &need{Extensions: exts{dialect.EXT_shader_framebuffer_fetch_non_coherent}}},
	{"blend_support_", types.BlendSupport, 1, out, onDefault, blending},
	{"num_views", types.Views, number, in, onDefault, &need{Stages: dialect.InVertex, Extensions: exts{dialect.OVR_multiview, dialect.OVR_multiview2}}},

	{"buffer_reference", types.BufferReference, 1, buffer, onBlock | onDefault, references},
	{"buffer_reference_align", types.BufferReferenceAlign, number, buffer, onBlock | onDefault, references},
	{"shaderrecordext", types.ShaderRecord, 1, buffer, onBlock, &need{Stages: dialect.InRayTracing, Extensions: exts{dialect.EXT_ray_tracing}}},
	{"shaderrecordnv", types.ShaderRecord, 1, buffer, onBlock, &need{Stages: dialect.InRayTracing, Extensions: exts{dialect.NV_ray_tracing}}},
	{"hitobjectshaderrecordext", types.HitObjectRecord, 1, buffer, onBlock, &need{Extensions: exts{dialect.EXT_shader_invocation_reorder}}},
	{"hitobjectshaderrecordnv", types.HitObjectRecord, 1, buffer, onBlock, &need{Extensions: exts{dialect.NV_shader_invocation_reorder}}},
	{"primitive_culling", types.PrimitiveCulling, 1, global | in, onDefault, &need{Extensions: exts{dialect.EXT_ray_flags_primitive_culling}}},
	{"descriptor_heap", types.DescriptorHeap, 1, resource, onWhole | onDefault, heaps},
	{"descriptor_stride", types.DescriptorStride, number, resource, onWhole, heaps},
	{"buffer_type", types.BufferType, 1, resource, onBlock, structuredHeaps},
	{"heap_offset", types.HeapOffset, number, heap, onBlock, structuredHeaps},
	{"descriptor_size", types.DescriptorSize, number, heap | uniform, onMember, structuredHeaps},
	{"bank", types.Bank, number, uniform, onBlock, banks},
	{"member_offset", types.MemberOffset, number, uniform, onBlock, banks},

	{"passthrough", types.Passthrough, 1, in, onDeclared, &need{Stages: dialect.InGeometry, Extensions: exts{dialect.NV_geometry_shader_passthrough}}},
	{"viewport_relative", types.ViewportRelative, 1, out, onVariable | onMember, &need{Extensions: exts{dialect.NV_viewport_array2}}},
	{"secondary_view_offset", types.SecondaryViewOffset, number, out, onVariable | onMember, &need{Extensions: exts{dialect.NV_stereo_view_rendering}}},
	{"override_coverage", types.OverrideCoverage, 1, out, onVariable, &need{Extensions: exts{dialect.NV_sample_mask_override_coverage}}},
	{"tile_attachmentqcom", types.TileAttachment, 1, uniform, onVariable, tileShading},
	{"non_coherent_attachment_readqcom", types.NonCoherentTileRead, uint32(g.ExecutionModeNonCoherentTileAttachmentReadQCOM), in, onDefault, &need{And: tileShading, Stages: dialect.InFragment}},
	{"shading_rate_xqcom", types.ShadingRateX, number, in, onDefault, &need{And: tileShading, Stages: dialect.InCompute}},
	{"shading_rate_yqcom", types.ShadingRateY, number, in, onDefault, &need{And: tileShading, Stages: dialect.InCompute}},
	{"shading_rate_zqcom", types.ShadingRateZ, number, in, onDefault, &need{And: tileShading, Stages: dialect.InCompute}},
	{"bindless_sampler", types.Bindless, 1, uniform, onVariable | onDefault, handles},
	{"bindless_image", types.Bindless, 1, uniform, onVariable | onDefault, handles},
	{"bound_sampler", types.Bindless, 0, uniform, onVariable | onDefault, handles},
	{"bound_image", types.Bindless, 0, uniform, onVariable | onDefault, handles},
}

// formatRow is the format of a storage image, as a layout qualifier.
type formatRow struct {
	name   string
	format g.ImageFormat
	texel  eval.Scalar
	need   *need
}

var (
	moreFormats = &need{Desktop: 110, Extensions: exts{dialect.NV_image_formats}}
	longFormats = &need{Extensions: exts{dialect.EXT_shader_image_int64}}
	sizeFormats = &need{Extensions: exts{dialect.EXT_shader_image_load_store}}
)

var formatRows = [...]formatRow{
	{"rgba32f", g.ImageFormatRgba32f, eval.Float32, nil},
	{"rgba16f", g.ImageFormatRgba16f, eval.Float32, nil},
	{"r32f", g.ImageFormatR32f, eval.Float32, nil},
	{"rgba8", g.ImageFormatRgba8, eval.Float32, nil},
	{"rgba8_snorm", g.ImageFormatRgba8Snorm, eval.Float32, nil},
	{"rg32f", g.ImageFormatRg32f, eval.Float32, moreFormats},
	{"rg16f", g.ImageFormatRg16f, eval.Float32, moreFormats},
	{"r11f_g11f_b10f", g.ImageFormatR11fG11fB10f, eval.Float32, moreFormats},
	{"r16f", g.ImageFormatR16f, eval.Float32, moreFormats},
	{"rgba16", g.ImageFormatRgba16, eval.Float32, moreFormats},
	{"rgb10_a2", g.ImageFormatRgb10A2, eval.Float32, moreFormats},
	{"rg16", g.ImageFormatRg16, eval.Float32, moreFormats},
	{"rg8", g.ImageFormatRg8, eval.Float32, moreFormats},
	{"r16", g.ImageFormatR16, eval.Float32, moreFormats},
	{"r8", g.ImageFormatR8, eval.Float32, moreFormats},
	{"rgba16_snorm", g.ImageFormatRgba16Snorm, eval.Float32, moreFormats},
	{"rg16_snorm", g.ImageFormatRg16Snorm, eval.Float32, moreFormats},
	{"rg8_snorm", g.ImageFormatRg8Snorm, eval.Float32, moreFormats},
	{"r16_snorm", g.ImageFormatR16Snorm, eval.Float32, moreFormats},
	{"r8_snorm", g.ImageFormatR8Snorm, eval.Float32, moreFormats},
	{"rgba32i", g.ImageFormatRgba32i, eval.Int32, nil},
	{"rgba16i", g.ImageFormatRgba16i, eval.Int32, nil},
	{"rgba8i", g.ImageFormatRgba8i, eval.Int32, nil},
	{"r32i", g.ImageFormatR32i, eval.Int32, nil},
	{"rg32i", g.ImageFormatRg32i, eval.Int32, moreFormats},
	{"rg16i", g.ImageFormatRg16i, eval.Int32, moreFormats},
	{"rg8i", g.ImageFormatRg8i, eval.Int32, moreFormats},
	{"r16i", g.ImageFormatR16i, eval.Int32, moreFormats},
	{"r8i", g.ImageFormatR8i, eval.Int32, moreFormats},
	{"rgba32ui", g.ImageFormatRgba32ui, eval.Uint32, nil},
	{"rgba16ui", g.ImageFormatRgba16ui, eval.Uint32, nil},
	{"rgba8ui", g.ImageFormatRgba8ui, eval.Uint32, nil},
	{"r32ui", g.ImageFormatR32ui, eval.Uint32, nil},
	{"rgb10_a2ui", g.ImageFormatRgb10a2ui, eval.Uint32, moreFormats},
	{"rg32ui", g.ImageFormatRg32ui, eval.Uint32, moreFormats},
	{"rg16ui", g.ImageFormatRg16ui, eval.Uint32, moreFormats},
	{"rg8ui", g.ImageFormatRg8ui, eval.Uint32, moreFormats},
	{"r16ui", g.ImageFormatR16ui, eval.Uint32, moreFormats},
	{"r8ui", g.ImageFormatR8ui, eval.Uint32, moreFormats},
	{"r64i", g.ImageFormatR64i, eval.Int64, longFormats},
	{"r64ui", g.ImageFormatR64ui, eval.Uint64, longFormats},
}

// sizeFormatRows are the formats that name only a size. The image's type says which of the three it is.
var sizeFormatRows = [...]struct {
	name                    string
	float, signed, unsigned g.ImageFormat
}{
	{"size1x8", g.ImageFormatUnknown, g.ImageFormatR8i, g.ImageFormatR8ui},
	{"size1x16", g.ImageFormatR16f, g.ImageFormatR16i, g.ImageFormatR16ui},
	{"size1x32", g.ImageFormatR32f, g.ImageFormatR32i, g.ImageFormatR32ui},
	{"size2x32", g.ImageFormatRg32f, g.ImageFormatRg32i, g.ImageFormatRg32ui},
	{"size4x32", g.ImageFormatRgba32f, g.ImageFormatRgba32i, g.ImageFormatRgba32ui},
}

// firstSizeFormat and up stand for sizeFormatRows until the image's type is known.
const firstSizeFormat = 1 << 16
