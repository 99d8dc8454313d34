package msl

import "strings"

const keywords = `alignas alignof and and_eq array asm assert auto bitand bitor break case catch char16_t char32_t char8_t class coherent compl concept const
	const_cast constant consteval constexpr constinit continue decltype default defined delete device do dynamic_cast else enum explicit export extern
	false final for fragment friend goto if inline kernel main mutable namespace new noexcept not not_eq nullptr object_data operator or or_eq override
	private protected public ray_data register reinterpret_cast requires restrict return signed sizeof static static_assert static_cast struct switch
	template this thread thread_local threadgroup threadgroup_imageblock throw true try typedef typeid typename typeof union unsigned using vertex
	virtual void volatile wchar_t while xor xor_eq NULL INFINITY NAN MAXFLOAT MAXHALF MAXBFLOAT offsetof`

// library has the names in the namespace metal, which a global would clash with.
const library = `abs absdiff access acos acosh addsat address all any array_ref as_type asin asinh atan atan2 atanh atomic bias bool_constant
	border_color ceil clamp clz compare_func component conditional coord copysign cos cosh cospi cross ctz declval determinant dfdx dfdy discard_fragment
	distance distance_squared divide dot enable_if exp exp10 exp2 extract_bits fabs faceforward false_type fast fdim filter floor fma fmax fmax3 fmedian3
	fmin fmin3 fmod fract frexp fwidth get_num_samples get_sample_position gradient2d gradient3d gradientcube hadd ilogb imageblock initializer_list
	insert_bits integral_constant interpolant interpolation intptr_t isfinite isinf isnan isnormal isordered isunordered ldexp length length_squared level
	lod_clamp log log10 log2 mad24 madhi madsat mag_filter make_signed make_unsigned matrix max max3 max_anisotropy median3 mem_flags mesh metal min min3
	min_filter min_lod_clamp mip_filter mix modf mul24 mulhi nextafter normalize numeric_limits packed_vec patch_control_point popcount pow powr precise
	ptrdiff_t r_address raytracing reflect refract remove_const remove_cv remove_reference reverse_bits rhadd rint rotate round rsqrt s_address sampler
	saturate select sign signbit simd sin sincos sinh sinpi size_t smoothstep sqrt std step subsat t_address tan tanh tanpi tensor texture_buffer
	threadgroup_barrier topology transpose triangle true_type trunc uintptr_t uniform vec visible_function_table
	is_arithmetic is_floating_point is_function_constant_defined is_integral is_null_texture is_pointer is_same is_scalar is_signed is_unsigned
	int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t depth2d depth2d_array depth2d_ms depth2d_ms_array depthcube depthcube_array
	texture1d texture1d_array texture2d texture2d_array texture2d_ms texture2d_ms_array texture3d texturecube texturecube_array`

// prefixes start families of macros and of the library's names.
var prefixes = [...]string{
	"M_", "FLT_", "HALF_", "DBL_", "BFLT_", "INT_", "UINT_", "LONG_", "ULONG_", "SHRT_", "USHRT_", "CHAR_", "SCHAR_", "UCHAR_", "FP_", "HUGE_VAL", "METAL_",
	"atomic_", "simd_", "simdgroup_", "quad_", "memory_order", "memory_coherence", "thread_scope", "pack_float_to", "pack_half_to",
	"unpack_unorm", "unpack_snorm", paddingPrefix,
}

var numberTypes = [...]string{"bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "bfloat", "float", "double"}

func isReserved(name string) bool {
	if len(name) > 1 && name[0] == '_' && name[1] >= 'A' && name[1] <= 'Z' { // C++ keeps these for its library
		return true
	}
	for _, prefix := range &prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	for _, scalar := range &numberTypes {
		if shape, found := strings.CutPrefix(strings.TrimPrefix(name, "packed_"), scalar); found && len(shape) <= 3 && strings.Trim(shape, "123468x") == "" {
			return true
		}
	}
	return false
}
