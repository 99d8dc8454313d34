package legalize_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

func TestLogicalCopiesGoPartByPart(t *testing.T) {
	keepsWords(t, `struct S { uint a[2]; uvec2 b; }; layout(binding = 1) uniform U { S from[2]; };
		void main() { S all[2] = from; all[w[9]].a[1]++; w[0] = all[0].a[1]; w[1] = all[w[9] + 1].b.y; }`,
		values{"from": []any{values{"a": []uint32{1, 2}, "b": []uint32{3, 4}}, values{"a": []uint32{5, 6}, "b": []uint32{7, 8}}}},
		legalize.ExpandLogicalCopies, func(m *ir.Module) { wantGone(t, m, "OpCopyLogical") })
}

func TestOnlyFencesBesideAControlBarrierAreMerged(t *testing.T) {
	m := compile(t, "test.comp", kernel+"void main() { memoryBarrierBuffer(); barrier(); w[0] = 1; memoryBarrierImage(); }", goshade.NoOptimization)
	got := text(apply(t, m, legalize.Always(legalize.MergeFences)))
	const deviceAndBothMemories = "OpControlBarrier %uint_2 %uint_1 %uint_328"
	if strings.Count(got, "OpMemoryBarrier") != 1 || !strings.Contains(got, deviceAndBothMemories) {
		t.Error(got)
	}
}

func TestWideSpecializationConstantsAreFrozenToBeLowered(t *testing.T) {
	keepsWords(t, `#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(constant_id = 0) const uint64_t BIG = 1ul << 40; layout(constant_id = 1) const uint SMALL = 3;
		uint64_t start = BIG + uint64_t(SMALL);
		void main() { w[0] = uint(start >> 39); w[1] = uint(start); }`, nil,
		func(m *ir.Module) error { return legalize.LowerWidths(m, "int64") }, func(m *ir.Module) { wantGone(t, m, "Int64", "SpecId 0") })
}

func TestADiscardThatEndsACallersLoopIsInlined(t *testing.T) {
	const start = "layout(location = 0) out float o; void stop(float v) { if (v < 0.0) discard; } void fall() { while (o != 0.0) o -= 1.0; }"
	for body, functions := range map[string]int{
		"while (o != 8.0) { stop(o); o -= 1.0; }": 1, "stop(o);": 2, "stop(o); fall();": 1, "fall(); stop(o);": 3,
	} {
		m := compile(t, "test.frag", start+"void main() { o = gl_FragCoord.x;"+body+"}", goshade.NoOptimization)
		if got := len(apply(t, m, legalize.Always(legalize.InlineDiscards)).Functions); got != functions {
			t.Errorf("%s leaves %d functions, want %d", body, got, functions)
		}
	}
}

func TestAChainOfCopiesIsCutShortButKeepsNonUniform(t *testing.T) {
	module, err := spirv.Assemble(`OpCapability Shader OpCapability ShaderNonUniform OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %color OpExecutionMode %main OriginUpperLeft OpDecorate %color Location 0 OpDecorate %c NonUniform
		%void = OpTypeVoid %signature = OpTypeFunction %void %float = OpTypeFloat 32 %one = OpConstant %float 1
		%pointer = OpTypePointer Output %float %color = OpVariable %pointer Output
		%main = OpFunction %void None %signature %entry = OpLabel
		%a = OpCopyObject %pointer %color %b = OpAccessChain %pointer %a %c = OpCopyObject %pointer %b
		%d = OpCopyObject %pointer %c %e = OpAccessChain %pointer %d OpStore %e %one OpReturn OpFunctionEnd`, nil)
	if err != nil {
		t.Fatal(err)
	}
	m := prepare(t, (*ir.Handle)(module).Module())
	code := m.Functions[0].Blocks[0].Insts
	if marked, last := code[2], code[4]; m.Arg(last, 0) != marked || m.Op(m.Arg(marked, 0)) != grammar.OpVariable {
		t.Errorf("want the last copy to be of the marked one, and that of the variable:\n%s", text(m))
	}
}

func TestAMemoryCopyGivesEachSideItsOperands(t *testing.T) {
	for operands, want := range map[string][2]string{
		"Volatile":                     {"%from Volatile", "Volatile"},
		"Aligned 8 Volatile|Aligned 4": {"%from Volatile|Aligned 4", "Aligned 8"},
		"Aligned|MakePointerAvailable|MakePointerVisible|NonPrivatePointer 4 %uint_2 %uint_5": {
			"%from Aligned|MakePointerVisible|NonPrivatePointer 4 %uint_5", "Aligned|MakePointerAvailable|NonPrivatePointer 4 %uint_2",
		},
	} {
		module, err := spirv.Assemble(`OpCapability Shader OpCapability VulkanMemoryModel OpMemoryModel Logical Vulkan
			OpEntryPoint GLCompute %main "main" %to %from OpExecutionMode %main LocalSize 1 1 1 OpName %to "to" OpName %from "from"
			%void = OpTypeVoid %signature = OpTypeFunction %void %uint = OpTypeInt 32 0 %uint_2 = OpConstant %uint 2 %uint_5 = OpConstant %uint 5
			%pointer = OpTypePointer Workgroup %uint %to = OpVariable %pointer Workgroup %from = OpVariable %pointer Workgroup
			%main = OpFunction %void None %signature %entry = OpLabel OpCopyMemory %to %from `+operands+` OpReturn OpFunctionEnd`, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := text(prepare(t, (*ir.Handle)(module).Module()))
		if !regexp.MustCompile(regexp.QuoteMeta(want[0]) + `\s+OpStore %to %\w+ ` + regexp.QuoteMeta(want[1]) + `\n`).MatchString(got) {
			t.Errorf("%s gives\n%s", operands, got)
		}
	}
}
