package main

import (
	"os"
	"strings"
	"testing"
)

func TestValidateGivesTheDocumentedMessage(t *testing.T) {
	page, err := os.ReadFile("../../docs/validation.md")
	if err != nil {
		t.Fatal(err)
	}
	fenced := func(language string) string {
		_, rest, _ := strings.Cut(string(page), "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	inFolder(t, map[string]string{"sum.spvasm": fenced("spvasm")})
	if got := invoke("", "validate", "sum.spvasm"); got.status != statusRefused || got.stderr != fenced("text") {
		t.Errorf("status %d:\n%s", got.status, got.stderr)
	}
}

const tightUniformArray = `; Version: 1.0
	OpCapability Shader  OpMemoryModel Logical GLSL450  OpEntryPoint Vertex %main "main"
	OpDecorate %A ArrayStride 4  OpDecorate %S Block  OpMemberDecorate %S 0 Offset 0
	OpDecorate %v DescriptorSet 0  OpDecorate %v Binding 0
	%void = OpTypeVoid  %fn = OpTypeFunction %void  %uint = OpTypeInt 32 0  %two = OpConstant %uint 2
	%A = OpTypeArray %uint %two  %S = OpTypeStruct %A  %p = OpTypePointer Uniform %S  %v = OpVariable %p Uniform
	%main = OpFunction %void None %fn  %entry = OpLabel  OpReturn  OpFunctionEnd`

func TestValidateFollowsTheEnvironmentAndLayoutFlags(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": tightUniformArray})
	succeed(t, "validate", "a.spvasm")
	refuse(t, "std140", "validate", "--target-env=vulkan1.0", "a.spvasm")
	for _, flag := range []string{"--uniform-buffer-standard-layout", "--scalar-block-layout", "--skip-block-layout"} {
		succeed(t, "validate", "--target-env", "vulkan1.0", flag, "a.spvasm")
	}
}

func TestValidateReportsEveryBadInput(t *testing.T) {
	inFolder(t, map[string]string{"good.spvasm": tightUniformArray, "cut.spv": "\x03\x02\x23\x07"})
	got := invoke("", "validate", "cut.spv", "good.spvasm", "absent.spv")
	if got.status != statusRefused || strings.Count(got.stderr, ": error: ") != 2 || !strings.Contains(got.stderr, "cut.spv: error: word 1") {
		t.Errorf("status %d:\n%s", got.status, got.stderr)
	}
}
