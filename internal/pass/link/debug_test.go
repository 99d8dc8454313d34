package link_test

import (
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/spirv"
)

func TestDescribingAnUnusedResourceDoesNotLinkIt(t *testing.T) {
	described := assembled("described", `OpCapability Shader  OpCapability Linkage  OpExtension "SPV_KHR_non_semantic_info"
		%set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"  OpMemoryModel Logical GLSL450  %name = OpString "a"
		OpDecorate %one LinkageAttributes "one" Export  OpDecorate %unused DescriptorSet 0  OpDecorate %unused Binding 7
		%void = OpTypeVoid  %float = OpTypeFloat 32  %uint = OpTypeInt 32 0  %1u = OpConstant %uint 1  %1f = OpConstant %float 1
		%fn = OpTypeFunction %float  %sampler = OpTypeSampler  %handle = OpTypePointer UniformConstant %sampler  %private = OpTypePointer Private %float
		%unused = OpVariable %handle UniformConstant  %used = OpVariable %private Private %1f
		%source = OpExtInst %void %set DebugSource %name
		%unit = OpExtInst %void %set DebugCompilationUnit %1u %1u %source %1u
		%dType = OpExtInst %void %set DebugTypeBasic %name %1u %1u %1u
		%dFn = OpExtInst %void %set DebugTypeFunction %1u %dType
		%dOne = OpExtInst %void %set DebugFunction %name %dFn %source %1u %1u %unit %name %1u %1u
		%dUnused = OpExtInst %void %set DebugGlobalVariable %name %dType %source %1u %1u %unit %name %unused %1u
		%dUsed = OpExtInst %void %set DebugGlobalVariable %name %dType %source %1u %1u %unit %name %used %1u
		%one = OpFunction %float None %fn  %top = OpLabel  %1 = OpExtInst %void %set DebugScope %dOne
		%2 = OpExtInst %void %set DebugFunctionDefinition %dOne %one  %x = OpLoad %float %used  OpReturnValue %x  OpFunctionEnd`)
	result := must(compileGLSL(t, "a.comp", kernel+"float one(); void main() { o[0] += one(); }", goshade.Options{TargetEnv: "vulkan1.3", Libraries: []*spirv.Library{described}}))
	wantText(t, result.Module, map[string]int{"Binding 7": 0, "DebugGlobalVariable": 1, "DebugFunctionDefinition": 1, "DebugScope": 1})
	if got := resultOf(t, result.Module); got != "[2 2 3 4]" {
		t.Errorf("got %s", got)
	}
}
