package back_test

import (
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
)

// kernel assembles a compute shader with two buffers, a and b, of two words each.
func kernel(t *testing.T, annotations, globals, body string) *spirv.Module {
	t.Helper()
	module, err := spirv.Assemble(`OpCapability Shader OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1 OpName %a "a" OpName %b "b" `+annotations+`
		OpDecorate %block Block OpMemberDecorate %block 0 Offset 0 OpMemberDecorate %block 1 Offset 4
		OpDecorate %a DescriptorSet 0 OpDecorate %a Binding 0 OpDecorate %b DescriptorSet 0 OpDecorate %b Binding 1
		%void = OpTypeVoid %signature = OpTypeFunction %void %uint = OpTypeInt 32 0 %int = OpTypeInt 32 1 %zero = OpConstant %uint 0
		%block = OpTypeStruct %uint %uint %toBlock = OpTypePointer StorageBuffer %block %toWord = OpTypePointer StorageBuffer %uint
		%a = OpVariable %toBlock StorageBuffer %b = OpVariable %toBlock StorageBuffer `+globals+`
		%main = OpFunction %void None %signature %entry = OpLabel %word = OpAccessChain %toWord %a %zero `+body+` OpReturn OpFunctionEnd`,
		&spirv.AssembleOptions{Version: spirv.Version1_3})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func compile(t *testing.T, name, source string) *spirv.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), name, []byte("#version 450\n"+source), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

// wantText checks that each target's text, or else its refusal, has a phrase.
func wantText(t *testing.T, module *spirv.Module, phrases map[string]string) {
	t.Helper()
	for target, want := range phrases {
		var got string
		if result, err := translate.To(t.Context(), target, module, nil); err != nil {
			got = err.Error()
		} else {
			got = result.Text
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", target, want, got)
		}
	}
}

func TestABlockIsCopiedByItsMembers(t *testing.T) {
	wantText(t, kernel(t, "", "", "OpCopyMemory %b %a"), map[string]string{"glsl": "b.m1 = _1.m1;", "wgsl": "b = a;", "msl": "b = a;"})
}

func TestAVariableStartsWithWhatTheHostSets(t *testing.T) {
	module := kernel(t, `OpName %k "k" OpName %x "x" OpDecorate %k SpecId 1`,
		"%k = OpSpecConstant %uint 3 %private = OpTypePointer Private %uint %x = OpVariable %private Private %k",
		"%value = OpLoad %uint %x OpStore %word %value")
	wantText(t, module, map[string]string{"glsl430": "uint x = k;", "hlsl60": "uint x = k;", "msl": "uint x = k;", "wgsl": "x: u32 = k;"})
}

func TestASpecializationConstantWithNoIDHasItsDefault(t *testing.T) {
	module := kernel(t, "", "%k = OpSpecConstant %uint 3", "OpStore %word %k")
	wantText(t, module, map[string]string{"glsl430": "a.m0 = 3u;", "hlsl60": "a.Store(0, 3u);", "msl": "a.m0 = 3u;", "wgsl": "a.m0 = 3u;"})
}

func TestOnlyMSLLetsUnlikeConstantsShareAnID(t *testing.T) {
	const refusal = "share an id but differ"
	module := kernel(t, "OpDecorate %j SpecId 1 OpDecorate %k SpecId 1", "%j = OpSpecConstant %uint 3 %k = OpSpecConstant %int 4",
		"%sum = OpIAdd %uint %j %k OpStore %word %sum")
	wantText(t, module, map[string]string{"glsl430": refusal, "hlsl60": refusal, "wgsl": refusal, "msl": "as_type<int>(value_set) : 4;"})
}

// DXC would give literals the type of the count, and so shift zeros in.
func TestShiftedLiteralsKeepTheirSign(t *testing.T) {
	module := kernel(t, "", "%seven = OpConstant %int 7",
		"%count = OpLoad %uint %word %not = OpNot %int %seven %shifted = OpShiftRightArithmetic %uint %not %count OpStore %word %shifted")
	wantText(t, module, map[string]string{"hlsl60": "int(~7) >> a.Load(0)"})
}

// FXC evaluates both arms of ?:, and this loop would never end for zero.
func TestFXCCallsALoopOnlyUnderItsCondition(t *testing.T) {
	module := compile(t, "a.comp", `layout(binding = 0) buffer Data { uint w[2]; };
		uint odd(uint x) { while ((x & 1u) == 0u) x >>= 1; return x; }
		uint twice(uint x) { return 2u * odd(x); }
		void main() { uint x = w[0]; w[1] = x != 0u ? twice(x) : 5u; }`)
	wantText(t, module, map[string]string{"hlsl50": "if (_1 != 0u) {", "hlsl60": "_1 != 0u ? twice(_1) : 5u"})
}

func TestAUniformBufferSharesAStructWithAnAtomic(t *testing.T) {
	module := compile(t, "a.comp", `struct S { uint n; };
		layout(binding = 0, std140) buffer Total { S sum; }; layout(binding = 1) uniform Step { S by; };
		void main() { atomicAdd(sum.n, by.n); }`)
	wantText(t, module, map[string]string{"wgsl": "atomicAdd(&total.sum.n, step_.by.n);"})
}

func TestAFetchFromAnArrayOfSamplersGetsConstantIndexes(t *testing.T) {
	module := compile(t, "a.frag", `layout(binding = 0) uniform sampler2D pair[2]; layout(location = 0) flat in int i; layout(location = 0) out vec4 o;
		void main() { o = texelFetch(pair[i], textureSize(pair[i], 0) - 1, 0); }`)
	wantText(t, module, map[string]string{"essl300": "texelFetch(pair[1], ", "glsl330": "textureSize(pair[1], 0)"})
}

func TestASharedLocationHasFullPrecision(t *testing.T) {
	module := compile(t, "a.vert", `layout(location = 0) in vec2 fine; layout(location = 0, component = 2) in mediump vec2 coarse;
		void main() { gl_Position = vec4(fine, coarse); }`)
	wantText(t, module, map[string]string{"essl310": "in vec4 location0;"})
}

// The fragment shader declares only the first part of location 0, and so knows nothing of the packing.
func TestPackedVaryingsFitAStageThatDeclaresOnlySome(t *testing.T) {
	vertex := compile(t, "a.vert", `layout(location = 0) out vec2 uv; layout(location = 0, component = 2) out float fog;
		layout(location = 1) out Block { vec3 normal; } block;
		void main() { uv = vec2(1); fog = 2.0; block.normal = vec3(3); }`)
	fragment := compile(t, "a.frag", `layout(location = 0) in vec2 uv; layout(location = 1) in Block { vec3 normal; } block;
		layout(location = 0) out vec4 o; void main() { o = uv.xyxy * block.normal.x; }`)
	for _, module := range []*spirv.Module{vertex, fragment} {
		wantText(t, module, map[string]string{"glsl330": " vec2 varying0;", "msl": "float2 uv [[user(locn0)]];"})
		wantText(t, module, map[string]string{"glsl330": " varying1 {", "glsl430": " varying1 {", "essl320": " varying1 {"})
	}
	wantText(t, vertex, map[string]string{
		"essl100": "varying float varying0_2;", "glsl330": "\nout float varying0_2;", "glsl430": "layout(location = 0) out vec4 location0;",
		"glsl440": "layout(location = 0, component = 2) out float fog;", "msl": "float fog [[user(locn0_2)]];",
	})
}

func TestAnArrayIsFlattenedOnlyIfItSharesALocation(t *testing.T) {
	module := compile(t, "a.vert", `layout(location = 0) out vec2 near[2]; layout(location = 1, component = 3) out float fog;
		layout(location = 2) out vec2 far[2]; void main() { near[1] = far[1] = vec2(1); fog = 2.0; }`)
	wantText(t, module, map[string]string{"glsl430": "layout(location = 2) out vec2 far[2];", "essl310": "layout(location = 1) out vec4 location1;"})
}

func TestAShaderThatRunsForEachSampleSeesOnlyThatSample(t *testing.T) {
	const main = "layout(location = 0) out vec4 o; void main() { o = gl_FragCoord * v * float(gl_SampleMaskIn[0]); }"
	module := compile(t, "a.frag", "layout(location = 0) sample in float v;"+main)
	wantText(t, module, map[string]string{"hlsl50": "sample float4 position :", "msl": "gl_FragCoord.xy += get_sample_position(sample_index) - 0.5f;"})
	wantText(t, module, map[string]string{"hlsl50": "gl_SampleMaskIn & (1u << input.sample_index);", "msl": "gl_SampleMaskIn_in & (1u << sample_index)"})
	module = compile(t, "a.frag", "layout(location = 0) in float v;"+main)
	wantText(t, module, map[string]string{"hlsl50": "    float4 position :", "msl": "int(gl_SampleMaskIn_in)"})
}

func TestAHelperInvocationIsAskedAgainAfterADemote(t *testing.T) {
	module := compile(t, "a.frag", `#extension GL_EXT_demote_to_helper_invocation : require
		layout(location = 0) out float o; void main() { if (gl_FragCoord.x < 1.0) demote; o = dFdx(float(gl_HelperInvocation)); }`)
	wantText(t, module, map[string]string{"hlsl60": "ddx(IsHelperLane() ? ", "msl": "dfdx(simd_is_helper_thread() ? "})
}

func TestAZeroInADivisorSparesItsOtherComponents(t *testing.T) {
	module := compile(t, "a.comp", `layout(binding = 0) buffer Data { ivec2 v; };
		void main() { ivec2 x = v; v = (x ^ 1) / ivec2(-3, 0); }`)
	wantText(t, module, map[string]string{"hlsl60": " ^ (int2)1) / (int2(-3, 0) | int2(int2(-3, 0) == 0))"})
}
