package wgsl

import "strings"

// keywords has the reserved words too.
const keywords = `
	alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let loop override
	requires return struct switch true var while NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto
	await become cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept
	const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit
	export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements
	import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil
	noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset partition
	pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast
	require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target
	template this thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using
	varying virtual volatile wgsl where with writeonly yield`

// predeclared holds the names that the text may use. WGSL would let a declaration hide them.
const predeclared = `
	abs acos acosh all any array arrayLength asin asinh atan atan2 atanh atomic atomicAdd atomicAnd atomicCompareExchangeWeak
	atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicSub atomicXor bitcast bool ceil clamp cos cosh
	countOneBits cross degrees determinant distance dot dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp exp2 extractBits f16
	f32 faceForward firstLeadingBit firstTrailingBit floor fma fract frexp function fwidth fwidthCoarse fwidthFine i32 insertBits
	inverseSqrt ldexp length log log2 max min mix modf normalize pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm
	pow private ptr quadBroadcast quadSwapDiagonal quadSwapX quadSwapY quantizeToF16 r16float r16sint r16snorm r16uint r16unorm
	r32float r32sint r32uint r8sint r8snorm r8uint r8unorm radians read read_write reflect refract reverseBits rg11b10ufloat
	rg16float rg16sint rg16snorm rg16uint rg16unorm rg32float rg32sint rg32uint rg8sint rg8snorm rg8uint rg8unorm rgb10a2uint
	rgb10a2unorm rgba16float rgba16sint rgba16snorm rgba16uint rgba16unorm rgba32float rgba32sint rgba32uint rgba8sint rgba8snorm
	rgba8uint rgba8unorm round sampler sampler_comparison select sign sin sinh smoothstep sqrt step storage storageBarrier
	subgroupAdd subgroupAll subgroupAnd subgroupAny subgroupBallot subgroupBroadcastFirst subgroupElect subgroupExclusiveAdd
	subgroupExclusiveMul subgroupInclusiveAdd subgroupInclusiveMul subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle
	subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor subgroupXor tan tanh textureBarrier textureDimensions textureGather
	textureGatherCompare textureLoad textureNumLayers textureNumLevels textureNumSamples textureSample textureSampleBias
	textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel textureStore transpose trunc u32 uniform
	unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm workgroup workgroupBarrier write`

// isTypeName covers the families of predeclared types: vec3f, mat2x4h, texture_2d and so on.
func isTypeName(name string) bool {
	sized := len(name) > 3 && len(name) <= len("mat2x2f") && name[3] >= '2' && name[3] <= '4'
	return sized && (name[:3] == "vec" || name[:3] == "mat") && !strings.Contains(name, "_") ||
		strings.HasPrefix(name, "texture_") && !strings.HasSuffix(name, "_") && strings.ContainsAny(name, "123") || strings.HasSuffix(name, "_cube") ||
		strings.HasSuffix(name, "_cube_array")
}
