package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/translation"
)

// keywords are those of every version, with the words that each keeps for later.
const keywords = `active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue
	coopmat default defined demote devicecoherent discard do double else enum extern external false filter fixed flat float for
	goto half highp if in inline inout input int interface invariant layout long lowp main mediump namespace noinline
	nonprivate nontemporal noperspective out output packed partition patch precise precision public queuefamilycoherent
	readonly resource restrict return row_major sample sampler samplerShadow shadercallcoherent shared short sizeof
	smooth static struct subgroupcoherent subroutine superp switch template terminateInvocation this true typedef uint uniform union
	unsigned using varying vector void volatile while workgroupcoherent writeonly VULKAN
	int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t float16_t float32_t float64_t bfloat16_t floate4m3_t floate5m2_t`

// builtinFunctions would be hidden by a variable, and ES forbids a function to overload them. isReserved has the families.
const builtinFunctions = `abs acos acosh all allInvocations allInvocationsEqual any anyInvocation asin asinh atan atanh barrier
	bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp controlBarrier cos cosh cross degrees determinant
	dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine distance dot EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive
	equal exp exp2 faceforward findLSB findMSB floor fma fract frexp ftransform fwidth fwidthCoarse fwidthFine
	greaterThan greaterThanEqual groupMemoryBarrier imulExtended interpolateAtCentroid interpolateAtOffset interpolateAtSample
	inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf
	noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh
	smoothstep sqrt step subpassLoad tan tanh transpose trunc uaddCarry umulExtended usubBorrow
	memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared
	atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterDecrement atomicCounterIncrement atomicExchange atomicLoad
	atomicMax atomicMin atomicOr atomicStore atomicXor coopMatLoad coopMatMulAdd coopMatStore
	imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicLoad imageAtomicMax imageAtomicMin
	imageAtomicOr imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore
	texelFetch texelFetchOffset texture textureGather textureGatherOffset textureGatherOffsets textureGrad textureGradOffset
	textureLod textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod
	textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLod textureSamples textureSize
	floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat doubleBitsToInt64 doubleBitsToUint64 int64BitsToDouble
	uint64BitsToDouble float16BitsToInt16 float16BitsToUint16 int16BitsToFloat16 uint16BitsToFloat16
	pack16 pack32 pack64 packDouble2x32 packFloat2x16 packHalf2x16 packSnorm2x16 packSnorm4x8 packUint2x32 packUnorm2x16 packUnorm4x8
	unpack8 unpack16 unpack32 unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUint2x32
	unpackUnorm2x16 unpackUnorm4x8`

// isReserved knows the families of names: GLSL's and WebGL's prefixes, extensions' suffixes, and the names of types.
func isReserved(name string) bool {
	for _, prefix := range [...]string{"gl_", "GL_", "webgl_", "_webgl_", "spirv_", translation.MacroPrefix} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	if len(name) < 4 || strings.Contains(name, "_") {
		return false
	}
	for _, suffix := range [...]string{"EXT", "ARB", "OES", "KHR", "AMD", "NV"} {
		if rest, found := strings.CutSuffix(name, suffix); found && len(rest) > 4 {
			return true
		}
	}
	if rest, found := strings.CutPrefix(name, "subgroup"); found {
		return rest != "" && rest[0] >= 'A' && rest[0] <= 'Z'
	}
	return isNumericType(name) || isImageType(name)
}

// isNumericType matches the likes of vec3, i16vec2 and dmat2x4.
func isNumericType(name string) bool {
	if last := name[len(name)-1]; last < '2' || last > '4' {
		return false
	}
	stem := strings.TrimRight(name, "234x")
	prefix, found := strings.CutSuffix(stem, "vec")
	if !found {
		prefix, found = strings.CutSuffix(stem, "mat")
	}
	return found && strings.Trim(prefix, "bdefhimu1234568") == ""
}

// isImageType matches the likes of usampler2DArray, and the old functions such as texture2DProj.
func isImageType(name string) bool {
	for _, kind := range [...]string{"sampler", "texture", "image", "shadow", "subpassInput"} {
		prefix, shape, found := strings.Cut(name, kind)
		if !found || strings.Trim(prefix, "iuf146") != "" {
			continue
		}
		for _, start := range [...]string{"1D", "2D", "3D", "Cube", "Buffer"} {
			if rest, found := strings.CutPrefix(shape, start); found {
				for _, part := range [...]string{"Rect", "MS", "Array", "Shadow", "Proj", "Lod"} {
					rest = strings.TrimPrefix(rest, part)
				}
				return rest == ""
			}
		}
		return kind == "subpassInput" && (shape == "" || shape == "MS")
	}
	return false
}
