package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const toolSubject = `#version 450
layout(constant_id = 3) const int N = 2;
layout(set = 1, binding = 0) buffer B { float v[]; };
layout(set = 1, binding = 1) uniform sampler2D idle;
layout(location = 0) in float unread;
float twice(float x) { return 2.0 * x; }
float uncalled() { return 1.0; }
void main() { v[0] = twice(float(N)); }`

// as runs a command line whose first word is the name that goshade has. It must succeed.
func as(t *testing.T, stdin, line string) string {
	t.Helper()
	words := strings.Fields(line)
	got := invokeAs(words[0], stdin, words[1:]...)
	if got.status != statusOK {
		t.Fatalf("%s: status %d\n%s", line, got.status, got.stderr)
	}
	return got.stdout
}

func refusedAs(t *testing.T, want, line string) {
	t.Helper()
	words := strings.Fields(line)
	if got := invokeAs(words[0], "", words[1:]...); got.status != statusRefused || !strings.Contains(got.stderr, want) {
		t.Errorf("%s: status %d, want %q in:\n%s", line, got.status, want, got.stderr)
	}
}

func TestSpirvOptDoesWhatEachFlagNames(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": toolSubject, "flags": "# a comment\n-O --strip-debug # another\n"})
	binary := as(t, "", "glslc -gVS a.frag -o -")
	for _, row := range []struct{ flags, has, lacks string }{
		{"", "OpFunctionCall", "nothing"},
		{"-O", "DebugLocalVariable", "OpFunctionCall"},
		{"-Oconfig=flags", "OpStore", "OpName"},
		{"-Os --canonicalize-ids --strip-debug --compact-ids", "OpStore", "Binding 1"},
		{"-Os --preserve-bindings", "Binding 1", "OpFunctionCall"},
		{"--strip-reflect", "OpName", "DebugSource"},
		{"--inline-entry-points-exhaustive --eliminate-dead-functions", "Binding 1", "OpFunctionCall"},
		{"--eliminate-dead-code-aggressive", "OpFunctionCall", "Binding 1"},
		{"--vector-dce --eliminate-dead-functions", "Binding 1", "nothing"},
		{"--unify-const --flatten-decorations --scalar-replacement=100 --loop-unroll --trim-capabilities", "OpFunctionCall", "nothing"},
		{"--switch-descriptorset=1:4", "DescriptorSet 4", "DescriptorSet 1"},
		{"--remove-unused-interface-variables", "%unread = OpVariable", `"main" %unread`},
		{"--set-spec-const-default-value=3:7 --set-spec-const-default-value=9:1", "OpSpecConstant %int 7", "nothing"},
		{"--freeze-spec-const --fold-spec-const-op-composite", "OpConstant %int 2", "SpecId"},
	} {
		result := as(t, binary, "spirv-opt -o - --target-env=vulkan1.0 "+row.flags)
		as(t, result, "spirv-val --target-env vulkan1.0")
		if text := as(t, result, "spirv-dis"); !strings.Contains(text, row.has) || strings.Contains(text, row.lacks) {
			t.Errorf("%s: want %q and not %q in:\n%s", row.flags, row.has, row.lacks, text)
		}
	}
	putFile(t, "a.spv", binary)
	as(t, "", "spirv-opt -O a.spv -o a.spv")
	refusedAs(t, "no pass that does this", "spirv-opt --split-combined-image-sampler a.spv -o b.spv")
	refusedAs(t, "-o must name", "spirv-opt a.spv")
	refusedAs(t, "not a SPIR-V module", "spirv-opt a.frag -o b.spv")
	refusedAs(t, "too many ids", "spirv-opt --max-id-bound=5 a.spv -o b.spv")
	refusedAs(t, "too many ids", "glslc -fmax-id-bound=5 a.frag")
	mustContain(t, as(t, "", "spirv-opt -h"), "--canonicalize-ids")
}

func TestTheOtherSPIRVToolsTakeTheirPeersFlags(t *testing.T) {
	inFolder(t, map[string]string{
		"a.comp": "#version 450\nvoid f(); void main() { f(); }", "lib.comp": "#version 450\nvoid f() {}", "none.comp": "#version 450\nvoid g() {}",
		"all/sub/bad.spv": "junk", "all/notes.txt": "junk",
	})
	as(t, tinyAssembly, "spirv-as --target-env vulkan1.1")
	if text := as(t, "", "spirv-dis --no-header --no-indent --offsets --comment out.spv"); !strings.HasPrefix(text, "OpCapability Shader ; 0x00000014\n") {
		t.Errorf("got:\n%s", text)
	}
	refusedAs(t, "bad.spv: error", "spirv-val out.spv all")

	as(t, "", "glslangValidator -V --no-link lib.comp -o lib.spv")
	succeed(t, "link", "--library", "a.comp", "-o", "a.spv")
	refusedAs(t, "unresolved symbol", "spirv-link a.spv")
	mustContain(t, as(t, as(t, "", "spirv-link --allow-partial-linkage a.spv -o -"), "spirv-dis"), "Import")
	as(t, "", "spirv-link --allow-partial-linkage --verify-ids a.spv lib.spv")
	as(t, "", "spirv-val --target-env vulkan1.0 out.spv")
	for _, tool := range []string{"as", "dis", "link", "opt", "val"} {
		mustContain(t, as(t, "", "spirv-"+tool+" --version"), "SPIRV-Tools v20")
	}
	mustContain(t, as(t, "", "glslc --version"), "shaderc v20")
}

func TestGlslangFlagsThatShowMore(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": toolSubject, "bad.frag": "#version 450\n@", "x.conf": "MaxLights 1 Nonsense 2"})
	if text := as(t, "", "glslang -H --Keep-Uncalled a.frag"); !strings.HasPrefix(text, "; SPIR-V") || !strings.Contains(text, "%uncalled") {
		t.Errorf("got:\n%s", text)
	}
	as(t, "", "spirv-val frag.spv")
	putFile(t, "u.frag", "#version 450\nuniform float a, b, c; out float o; void main() { o = a + b + c; }")
	mustContain(t, as(t, "", "glslang -G --aml --uniform-base 7 -ub:3 --spirv-dis u.frag"), "%a Location 7", "%b Location 3", "%c Location 8")
	absolute, _ := filepath.Abs("bad.frag")
	refusedAs(t, absolute+":2:", "glslang -V --absolute-path bad.frag")
	refusedAs(t, "x.conf: error: unknown limit", "glslang -V x.conf a.frag")
}

func TestOfGlslangsOpposedFlagsTheLastWins(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": toolSubject})
	for _, row := range []struct{ flags, has, lacks string }{
		{"--target-env opengl -V", "OriginUpperLeft", "OriginLowerLeft"},
		{"-V -g -g0", "OpStore", "OpLine"},
		{"-V -g0 -g", "OpName", "nothing"},
	} {
		if text := as(t, "", "glslang --spirv-dis a.frag "+row.flags); !strings.Contains(text, row.has) || strings.Contains(text, row.lacks) {
			t.Errorf("%s: want %q and not %q in:\n%s", row.flags, row.has, row.lacks, text)
		}
	}
}

func TestSpirvCrossTakesWhatItsPeersHostsSupply(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": `#version 450
layout(constant_id = 4) const int N = 2;
layout(binding = 3) readonly buffer B { vec4 v[]; } b;
layout(push_constant) uniform P { vec4 k; } push;
void main() { gl_Position = b.v[gl_InstanceIndex + N + b.v.length()] + push.k; }`})
	as(t, "", "glslc a.vert")
	mustContain(t, as(t, "", "spirv-cross --glsl-emit-push-constant-as-ubo a.spv"), "#ifndef SPIRV_CROSS_CONSTANT_ID_4", "uniform int SPIRV_Cross_BaseInstance;")
	mustContain(t, as(t, "", "spirv-cross --hlsl --shader-model 50 a.spv"), "#ifndef SPIRV_CROSS_CONSTANT_ID_4")
	mustContain(t, as(t, "", "spirv-cross --msl --msl-decoration-binding a.spv"), "b [[buffer(3)]]", "push [[buffer(0)]]", "sizes [[buffer(25)]]")
}

func TestGlslangLooksBesideEveryFileThatLedToAnInclude(t *testing.T) {
	inFolder(t, map[string]string{
		"src/a.frag":   "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"deep/x.h\"\n#include \"z.h\"\n",
		"src/deep/x.h": "#include \"y.h\"\n",
		"src/y.h":      "int besideTheShader;\n", "lib/y.h": "int inTheFolder;\n",
		"src/deep/z.h": "int leftBehind;\n", "lib/z.h": "int afterwards;\n",
	})
	mustContain(t, as(t, "", "glslang -E -Ilib src/a.frag"), "besideTheShader", "afterwards")
	mustContain(t, as(t, "", "glslc -E -Ilib src/a.frag"), "inTheFolder", "afterwards")
}

func TestGlslcAssemblesTextWithNoVersionForItsDefaultTarget(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": emptyShader})
	putFile(t, "a.spvasm", as(t, as(t, "", "glslc a.vert -o -"), "spirv-dis --no-header"))
	mustContain(t, as(t, as(t, "", "glslc a.spvasm -o -"), "spirv-dis"), "Version: 1.0")
}
