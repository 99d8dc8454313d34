package main

import (
	"os"
	"strings"
	"testing"
)

const optSource = `#version 450
layout(constant_id = 3) const int count = 1;
layout(binding = 0) buffer Data { uint word; vec2 pair; };
uint twice(uint v) { return v * 2u; }
void main() { word = twice(packHalf2x16(pair)) + count; }
`

func TestOptFlagsChangeTheModule(t *testing.T) {
	inFolder(t, map[string]string{"a.comp": optSource})
	succeed(t, "compile", "a.comp", "-o", "a.spv")
	for _, c := range []struct{ command, want, absent string }{
		{"opt -O a.spv", `"word"`, "OpFunctionCall"},
		{"opt -Os --strip a.spv", "OpIMul", "OpName"},
		{"opt --lower=packing a.spv", "OpFunctionCall", "PackHalf2x16"},
		{"opt --spec count=77 a.spv", "OpSpecConstant %int 77", "OpConstant %int 77"},
		{"opt -O --spec 3=77 --freeze-specs a.comp", " 77", "SpecId"},
		{"compile -O --lower=all a.comp", "OpSelect", "OpFunctionCall"},
		{"compile -O -O0 a.comp", "OpFunctionCall", "OpSelect"},
		{"compile -O -g a.comp", "OpLine", "OpFunctionCall"},
	} {
		succeed(t, append(strings.Fields(c.command), "-o", "b.spv")...)
		if text := succeed(t, "dis", "b.spv"); !strings.Contains(text, c.want) || strings.Contains(text, c.absent) {
			t.Errorf("%s: want %s and no %s in\n%s", c.command, c.want, c.absent, text)
		}
	}
}

func TestTheOptimizersPageHasCommandsThatWork(t *testing.T) {
	page, err := os.ReadFile("../../docs/optimizer.md")
	if err != nil || !strings.Contains(string(page), "\ngoshade opt ") {
		t.Fatalf("no commands found: %v", err)
	}
	inFolder(t, map[string]string{"shader.frag": `#version 450
		layout(constant_id = 0) const int lights = 1;
		layout(location = 0) out float color;
		void main() { color = findMSB(lights); }`})
	for line := range strings.Lines(string(page)) {
		if command, ok := strings.CutPrefix(line, "goshade "); ok {
			succeed(t, strings.Fields(command)...)
		}
	}
}

func TestOptShowsItsPasses(t *testing.T) {
	inFolder(t, map[string]string{"a.comp": optSource})
	got := invoke("", "opt", "-O", "--print-after=inline", "--time-passes", "a.comp")
	if got.status != statusOK || strings.Count(got.stderr, "; after ") != 1 || !strings.Contains(got.stderr, "\nsimplify ") {
		t.Errorf("status %d\n%s", got.status, got.stderr)
	}
}

func TestOptRefusesBadInput(t *testing.T) {
	inFolder(t, map[string]string{"a.comp": optSource, "bad.spvasm": "OpCapability Shader"})
	refuse(t, "bad.spvasm: error: ", "opt", "-O", "bad.spvasm")
	refuse(t, "not valid SPIR-V", "compile", "-O", "--no-validate", "bad.spvasm")
	refuse(t, "did you mean findLSB?", "opt", "--lower=findLBS", "a.comp")
	refuse(t, "the passes are", "opt", "--print-after=polish", "a.comp")
	refuse(t, "NAME=VALUE", "opt", "--spec", "count", "a.comp")
	refuse(t, "not a value of type int32", "opt", "--spec", "count=many", "a.comp")
}
