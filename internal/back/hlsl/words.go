package hlsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/translation"
)

const keywords = `AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader ConstantBuffer
	ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader FeedbackTexture2D FeedbackTexture2DArray GeometryShader
	HullShader Hullshader InputPatch LineStream NULL OutputPatch PixelShader PointStream RasterizerState RayDesc RayQuery
	RaytracingAccelerationStructure RenderTargetView ResourceDescriptorHeap SamplerComparisonState SamplerDescriptorHeap SamplerState
	StructuredBuffer SubpassInput SubpassInputMS TextureBuffer TriangleStream VertexShader BuiltInTriangleIntersectionAttributes
	_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local
	alignas alignof asm asm_fragment auto break case catch cbuffer centroid char class column_major compile compile_fragment const const_cast
	constexpr continue decl decltype default defined delete discard do dynamic_cast else enum explicit export extern false for friend fxgroup
	globallycoherent goto groupshared if in indices inline inout interface layout line lineadj linear long matrix mutable namespace new
	nointerpolation noperspective nullptr operator out packoffset pass patch payload pixelfragment point precise primitives private protected public
	register reinterpret_cast reordercoherent return row_major sample sampler sampler1D sampler2D sampler3D samplerCUBE samplerRECT sampler_state shared
	short signed sizeof snorm stateblock stateblock_state static static_assert static_cast std string struct switch tbuffer technique technique10
	technique11 template texture this throw triangle triangleadj true try typedef typename typeof uniform union unorm unsigned using vector
	vertexfragment vertices virtual void volatile while center hlsl vk dx`

const intrinsics = `AllMemoryBarrier AllMemoryBarrierWithGroupSync Barrier DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync
	EvaluateAttributeAtSample EvaluateAttributeCentroid EvaluateAttributeSnapped GetRenderTargetSampleCount GetRenderTargetSamplePosition
	GroupMemoryBarrier GroupMemoryBarrierWithGroupSync IsHelperLane NonUniformResourceIndex
	abort abs acos all and any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil clamp clip cos cosh countbits cross
	ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot dst errorf exp exp2 f16tof32 f32tof16 faceforward firstbithigh
	firstbitlow floor fma fmod frac frexp fwidth isfinite isinf isnan isnormal ldexp length lerp lit log log10 log2 mad max min modf msad4 mul noise
	normalize or pow printf radians rcp reflect refract reversebits round rsqrt saturate select sign sin sincos sinh smoothstep sqrt step tan tanh
	tex1D tex2D tex3D texCUBE transpose trunc`

// anyCase are the words that FXC reads in any case.
var anyCase = [...]string{
	"asm", "decl", "dword", "float", "matrix", "pass", "pixelshader", "sampler", "string", "technique", "texture", "texture1d", "texture2d",
	"texture3d", "texturecube", "vector", "vertexshader",
}

// prefixes start families of reserved names.
var prefixes = [...]string{
	"Texture1D", "Texture2D", "Texture3D", "TextureCube", "RWTexture", "RWBuffer", "RWByteAddressBuffer", "RWStructuredBuffer", "RasterizerOrdered",
	"Interlocked", "WaveActive", "WavePrefix", "WaveRead", "WaveGet", "WaveIs", "QuadRead", "RAY_FLAG_", "COMMITTED_", "CANDIDATE_", "HIT_KIND_",
	translation.MacroPrefix, paddingPrefix,
}

var numberTypes = [...]string{
	"bool", "int", "uint", "dword", "half", "float", "double", "min10float", "min16float", "min12int", "min16int", "min16uint",
	"int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "float16_t", "float32_t", "float64_t", "int8_t4_packed", "uint8_t4_packed",
}

func isReserved(name string) bool {
	for _, word := range &anyCase {
		if strings.EqualFold(name, word) {
			return true
		}
	}
	for _, prefix := range &prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	for _, scalar := range &numberTypes {
		if shape, found := strings.CutPrefix(name, scalar); found && len(shape) <= 3 && strings.Trim(shape, "1234x") == "" {
			return true
		}
	}
	return false
}
