package dialect

import "iter"

// extensionRow says where an extension exists.
type extensionRow struct {
	name        string
	desktop, es uint16 // the least version; zero for never
	rules       ruleSet
}

type ruleSet uint8

const (
	unimplemented ruleSet = 0 // refused everywhere
	plainGL       ruleSet = 1 << OpenGL
	ported                = plainGL | 1<<Relaxed
	spirvOnly     ruleSet = 1<<Vulkan | 1<<OpenGLSPIRV | 1<<Relaxed
	everywhere            = spirvOnly | plainGL
)

// String returns the name that #extension takes.
func (e Extension) String() string { return extensions[e].name }

// OnlyOpenGL reports whether the extension is of a feature that SPIR-V or Vulkan lacks.
func (e Extension) OnlyOpenGL() bool { return extensions[e].rules == plainGL }

// FindExtension returns the extension with that name, or zero.
func FindExtension(name string) Extension {
	for e := range Extensions() {
		if extensions[e].name == name {
			return e
		}
	}
	return 0
}

// Extensions yields every extension.
func Extensions() iter.Seq[Extension] {
	return func(yield func(Extension) bool) {
		for e := Extension(1); e < NumExtensions && yield(e); e++ {
		}
	}
}

// Advertises reports whether the extension belongs to this version of the language, and so has a macro.
func (d *Dialect) Advertises(e Extension) bool {
	row := &extensions[e]
	least := row.desktop
	if d.Profile == ES {
		least = row.es
	}
	return row.rules>>d.Rules&1 != 0 && least != 0 && d.Version >= least
}

// Supports reports whether #extension can enable the extension. For SPIR-V, as with glslc,
// the extensions of the other profile are allowed too.
func (d *Dialect) Supports(e Extension) bool {
	if d.Rules == OpenGL {
		return d.Advertises(e)
	}
	return extensions[e].rules>>d.Rules&1 != 0
}

// WithImplied returns the extension and all that enabling it enables.
func (e Extension) WithImplied() ExtensionSet {
	var set ExtensionSet
	set.Add(e)
	for _, row := range implications {
		if row.by != e {
			continue
		}
		for _, implied := range row.implied {
			more := implied.WithImplied()
			set.AddAll(&more)
		}
	}
	return set
}

// Remove takes the extension out of the set.
func (s *ExtensionSet) Remove(e Extension) { s[e/64] &^= 1 << (e % 64) }

// AddAll puts the members of other in the set.
func (s *ExtensionSet) AddAll(other *ExtensionSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// RemoveAll takes the members of other out of the set.
func (s *ExtensionSet) RemoveAll(other *ExtensionSet) {
	for i := range s {
		s[i] &^= other[i]
	}
}

var implications = [...]struct {
	by      Extension
	implied []Extension
}{
	{ANDROID_extension_pack_es31a, []Extension{
		KHR_blend_equation_advanced, OES_sample_variables, OES_shader_image_atomic, OES_shader_multisample_interpolation,
		OES_texture_storage_multisample_2d_array, EXT_geometry_shader, EXT_gpu_shader5, EXT_primitive_bounding_box,
		EXT_shader_io_blocks, EXT_tessellation_shader, EXT_texture_buffer, EXT_texture_cube_map_array,
	}},
	{EXT_buffer_reference2, []Extension{EXT_buffer_reference}},
	{EXT_buffer_reference_uvec2, []Extension{EXT_buffer_reference}},
	{EXT_geometry_shader, []Extension{EXT_shader_io_blocks}},
	{EXT_shader_explicit_arithmetic_types, []Extension{
		EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types_int16,
		EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_int64,
		EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_float32,
		EXT_shader_explicit_arithmetic_types_float64,
	}},
	{EXT_shader_subgroup_extended_types_float16, []Extension{EXT_shader_explicit_arithmetic_types_float16}},
	{EXT_shader_subgroup_extended_types_int16, []Extension{EXT_shader_explicit_arithmetic_types_int16}},
	{EXT_shader_subgroup_extended_types_int64, []Extension{EXT_shader_explicit_arithmetic_types_int64}},
	{EXT_shader_subgroup_extended_types_int8, []Extension{EXT_shader_explicit_arithmetic_types_int8}},
	{EXT_tessellation_shader, []Extension{EXT_shader_io_blocks}},
	{GOOGLE_include_directive, []Extension{GOOGLE_cpp_style_line_directive}},
	{KHR_shader_subgroup_arithmetic, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_ballot, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_clustered, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_quad, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_rotate, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_shuffle, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_shuffle_relative, []Extension{KHR_shader_subgroup_basic}},
	{KHR_shader_subgroup_vote, []Extension{KHR_shader_subgroup_basic}},
	{NV_cooperative_matrix2, []Extension{KHR_cooperative_matrix}},
	{NV_integer_cooperative_matrix, []Extension{NV_cooperative_matrix}},
	{NV_shader_subgroup_partitioned, []Extension{KHR_shader_subgroup_basic}},
	{OES_geometry_shader, []Extension{OES_shader_io_blocks}},
	{OES_tessellation_shader, []Extension{OES_shader_io_blocks}},
	{OVR_multiview2, []Extension{OVR_multiview}},
}
