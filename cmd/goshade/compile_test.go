package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

const emptyShader = "#version 450\nvoid main() {}\n"

func including(name string) string { return "#version 450\n#include " + name + "\nvoid main() {}\n" }

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func TestABatchReportsInOrderAndGoesOn(t *testing.T) {
	inFolder(t, nil)
	args, want := []string{"compile", "-c", "-j4", "--diagnostics=json"}, ""
	for i := range 40 {
		name, text := fmt.Sprint("s", i, ".vert"), emptyShader
		if i%3 == 0 {
			text, want = emptyShader+"#error no", want+name
		}
		putFile(t, name, text)
		args = append(args, name)
	}
	result, got := invoke("", append(args, "absent.vert")...), ""
	for line := range strings.Lines(result.stderr) {
		var message jsonMessage
		if err := json.Unmarshal([]byte(line), &message); err != nil || message.Severity != "error" {
			t.Fatalf("%s: %v", line, err)
		}
		got += message.File
	}
	if made, _ := filepath.Glob("*.spv"); result.status != statusRefused || got != want+"absent.vert" || len(made) != 26 {
		t.Errorf("status %d, %d modules, messages for %s", result.status, len(made), got)
	}
}

func TestAFailureKeepsTheOldOutput(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": "#version 450\nvoid main() { oops }", "a.spv": "old"})
	refuse(t, "a.vert:2:", "compile", "a.vert")
	if got := testenv.Contents(t, "a.spv"); got != "old" {
		t.Errorf("a.spv holds %q", got)
	}
}

func TestWhatCannotBeDoneIsNamed(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": emptyShader, "d/a.vert": emptyShader, "a.glsl": emptyShader, "a.hlsl": ""})
	for args, want := range map[string]string{
		"a.hlsl": "HLSL is not supported", "-x hlsl a.vert": "-x: HLSL is not supported", "-fhlsl-iomap a.vert": "-fhlsl-iomap: HLSL",
		"a.glsl": "stage is unknown", "-fshader-stage=pixel a.glsl": "unknown stage", "-std=451 a.vert": "no GLSL version",
		"-c a.vert d/a.vert": "both be written to a.vert.spv", "a.vert -o a.vert": "would replace the input",
		"--target-env=opencl1.2 a.vert": "OpenCL", "-DGL_x a.vert": "reserved", "-flimit=MaxLights a.vert": "has no value",
		"-fubo-binding-base vert x a.vert": "not a binding number", "-j0 a.vert": "not a positive number",
	} {
		refuse(t, want, append([]string{"compile"}, strings.Fields(args)...)...)
	}
}

func TestStandardInputAndOutput(t *testing.T) {
	got := invoke(emptyShader, "compile", "-fshader-stage=comp", "-S", "-", "-o", "-")
	mustContain(t, got.stdout+got.stderr, "OpEntryPoint GLCompute")
	mustContain(t, invoke("#version 450\n@", "check", "-fshader-stage=comp", "-").stderr, "<stdin>:2:1: error")
}

func TestPragmaOnceKnowsAFileByAnyPath(t *testing.T) {
	inFolder(t, map[string]string{"real/deep/x.h": `#include "../once.h"`, "real/once.h": "#pragma once\nint once;", "once.h": "wrong"})
	if err := os.Symlink(filepath.Join("real", "deep"), "link"); err != nil {
		t.Skip("needs links")
	}
	absolute, _ := filepath.Abs("real")
	putFile(t, "a.vert", including("\"link/x.h\"\n#include \"real\\once.h\"\n#include <once.h>"))
	if text := succeed(t, "compile", "-E", "-I", absolute, "a.vert"); strings.Count(text, "int once;") != 1 || strings.Contains(text, "wrong") {
		t.Errorf("got\n%s", text)
	}
}

func TestDepfilesEscapeWhatMakeWouldMisread(t *testing.T) {
	inFolder(t, map[string]string{"my shader.vert": including(`"a $b#.h"`), "a $b#.h": ""})
	succeed(t, "compile", "-MMD", "-MP", "-MT", "out put.spv", "my shader.vert", "-o", "out put.spv")
	if got := testenv.Contents(t, "out put.spv.d"); got != `out\ put.spv: my\ shader.vert a\ $$b\#.h`+"\n\n"+`a\ $$b\#.h:`+"\n" {
		t.Errorf("got\n%s", got)
	}
	refuse(t, "cannot be written in a depfile", "compile", "-MD", "my shader.vert", "-o", "x\nall: ; evil")
}

func TestDebugInformationSurvivesOptimizationAndLongSources(t *testing.T) {
	inFolder(t, map[string]string{
		"a.frag": "#version 450\n#include \"f.h\"\nlayout(location = 0) out float o;\n#line 40 \"elsewhere\"\nvoid main() { o = f(gl_FragCoord.x); }",
		"f.h":    "float f(float x) {\n return sin(x); }\n//" + strings.Repeat("é", 150_000) + "\x00\xff.",
	})
	text := succeed(t, "compile", "-g", "-O", "-S", "-o", "-", "a.frag")
	mustContain(t, text, `OpString "f.h"`, `OpString "elsewhere"`, "return sin(x); }", "OpSourceContinued", " 2 0\n", " 40 0\n")
	if got := strings.Count(text, "é"); got != 150_000 {
		t.Errorf("%d characters of the comment are left", got)
	}
}

func TestInvertYNegatesEachVertexOnce(t *testing.T) {
	inFolder(t, map[string]string{
		"a.vert": "#version 450\nvoid set() { gl_Position.y = 1.0; }\nvoid main() { set(); if (gl_VertexIndex > 0) return; set(); }",
		"a.geom": "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out;\nvoid main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }",
		"a.frag": emptyShader,
	})
	for name, want := range map[string]int{"a.vert": 2, "a.geom": 1, "a.frag": 0} {
		if text := succeed(t, "compile", "-finvert-y", "-S", "-o", "-", name); strings.Count(text, "OpFNegate") != want {
			t.Errorf("want %d negations in:\n%s", want, text)
		}
	}
}

func TestInvertYGivesEachEntryPointItsOwnPosition(t *testing.T) {
	inFolder(t, map[string]string{"a.wgsl": `
		@vertex fn a() -> @builtin(position) vec4f { return vec4f(1, 2, 3, 4); }
		@vertex fn b() -> @builtin(position) vec4f { return vec4f(5, 6, 7, 8); }`})
	succeed(t, "compile", "a.wgsl")
	for _, name := range []string{"a.wgsl", "a.spv"} {
		if text := succeed(t, "compile", "-finvert-y", "-S", "-o", "-", name); strings.Count(text, "OpFNegate") != 2 {
			t.Errorf("want a negation for each in:\n%s", text)
		}
	}
}

func TestRelaxedStagesArePairedByName(t *testing.T) {
	for paths, want := range map[string]string{
		"x.vert y.frag": "2", "a.vert b.vert b.frag a.frag.glsl c.frag": "221", "a.vert a.comp": "11", "a.glsl a.frag": "11",
	} {
		var b batch
		b.source.options.GLSL.Relaxed = true
		for path := range strings.FieldsSeq(paths) {
			b.inputs = append(b.inputs, input{path: path})
		}
		got := ""
		for _, j := range b.pipelineJobs() {
			got += fmt.Sprint(len(j.inputs))
		}
		if got != want {
			t.Errorf("%s are grouped as %s, want %s", paths, got, want)
		}
	}
}

func TestLinksDoNotReplaceOtherPrograms(t *testing.T) {
	inFolder(t, map[string]string{"bin/glslc": "another"})
	refuse(t, "--force replaces it", "install-links", "bin")
	if got := testenv.Contents(t, "bin/glslc"); got != "another" {
		t.Errorf("it now holds %.20q", got)
	}
	succeed(t, "install-links", "--force", "bin")
	succeed(t, "install-links", "bin")
}

func TestCombiningDropsSamplersFromFunctionsToo(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": `#version 450
#extension GL_EXT_samplerless_texture_functions : enable
layout(binding = 0) uniform texture2D t[2]; layout(binding = 1) uniform samplerShadow s[2]; layout(location = 0) out float o;
float look(texture2D t, samplerShadow s) { return texture(sampler2DShadow(t, s), vec3(0.5)) + texelFetch(t, ivec2(0), 0).x; }
void main() { o = look(t[1], s[1]) + float(textureSize(sampler2D(t[0], s[0]), 0).x); }`})
	text := succeed(t, "compile", "-fauto-combined-image-sampler", "--target-env=vulkan1.2", "-S", "-o", "-", "a.frag")
	if mustContain(t, text, "OpImageSampleDrefImplicitLod", "OpImageFetch"); strings.Contains(text, "OpTypeSampler") {
		t.Errorf("a sampler is left in:\n%s", text)
	}
}

func TestCombiningKeepsTheEffectsOfChoosingASampler(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": `#version 450
layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s[4]; layout(location = 0) out int o;
void look(sampler s) { s; textureSize(sampler2D(t, s), 0); }
void main() { int i = 0; look(s[i++]); textureSize(sampler2D(t, (i += 2, s[i++])), 0); o = i, s[0]; }`})
	succeed(t, "compile", "-fauto-combined-image-sampler", "a.frag", "-o", "a.spv")
	mustContain(t, succeed(t, "run", "a.spv", "--bind", "t=zero:1x1"), `"o": [4]`)
	if text := succeed(t, "dis", "a.spv"); strings.Contains(text, "OpTypeSampler") {
		t.Errorf("a sampler is left in:\n%s", text)
	}
}

func TestCombiningRefusesATextureInAHeap(t *testing.T) {
	for _, resources := range []string{
		"layout(descriptor_heap) uniform texture2D t[]; layout(descriptor_heap) uniform sampler s[];",
		"#extension GL_EXT_structured_descriptor_heap : require\nresourceheap R { texture2D t[2]; }; samplerheap S { sampler s[2]; };",
	} {
		inFolder(t, map[string]string{"a.frag": "#version 460\n#extension GL_EXT_descriptor_heap : require\n" + resources +
			"layout(location = 0) out vec4 o; void main() { o = texture(sampler2D(t[1], s[1]), vec2(0)); }"})
		refuse(t, "cannot be combined automatically", "compile", "-fauto-combined-image-sampler", "--target-env=vulkan1.3", "a.frag")
	}
}

func TestALongBatchWritesEachResultAndReportsFailedWritesInOrder(t *testing.T) {
	files, args := map[string]string{}, []string{"compile", "-c", "-MD", "-j2"}
	for i := range 300 {
		name := fmt.Sprintf("s%d.comp", i)
		files[name], args = fmt.Sprintf("#version 450\nvoid main() { int n%d; n%[1]d = 1; }\n", i), append(args, name)
	}
	files["s3.comp"] += strings.Repeat("// more than is read ahead\n", spooledBytes/20)
	files["s4.comp"] = "#version 450\nvoid main() { int n4;" + strings.Repeat("n4++;", spooledBytes/20) + "}\n"
	files["s6.comp"] = "#version 450\nvoid main() { oops; }\n"
	inFolder(t, files)
	for _, folder := range []string{"s5.comp.spv", "s7.comp.spv.d"} {
		if err := os.Mkdir(folder, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	got := invoke("", args...)
	if !regexp.MustCompile(`(?s)^s5.comp.spv: error: cannot write.*s6.comp:2.*s7.comp.spv.d: error: cannot write`).MatchString(got.stderr) || got.status != statusRefused {
		t.Errorf("status %d, and:\n%s", got.status, got.stderr)
	}
	for i := range 300 {
		module, err := os.ReadFile(fmt.Sprintf("s%d.comp.spv", i))
		if failed := i >= 5 && i <= 7; failed != (err != nil) || !failed && !strings.Contains(string(module), fmt.Sprintf("n%d\x00", i)) {
			t.Errorf("shader %d: %d bytes, %v", i, len(module), err)
		}
	}
}

// readerFunc is standard input that has something to check first.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buffer []byte) (int, error) { return f(buffer) }

func TestAnInputThatWaitsHoldsBackNoEarlierOutput(t *testing.T) {
	const source = "#version 450\nvoid main() {}\n"
	inFolder(t, map[string]string{"first.comp": source, "later.comp": source})
	stdin := readerFunc(func(buffer []byte) (int, error) {
		if _, err := os.Stat("first.comp.spv"); err != nil {
			t.Error(err)
		}
		return copy(buffer, source), io.EOF
	})
	args := append([]string{"goshade", "compile", "-j1", "-c", "-fshader-stage=comp", "first.comp", "-"}, slices.Repeat([]string{"later.comp"}, 40)...)
	if status := execute(&console{stdin: stdin, stdout: io.Discard, stderr: io.Discard}, args); status != statusOK {
		t.Errorf("status %d", status)
	}
}

func TestDiscardCanBeMadeToTerminate(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": "#version 450\nvoid main() { discard; }"})
	invokeAs("glslang", "", "--target-env", "vulkan1.3", "--discard-is-terminate", "a.frag")
	for _, text := range []string{succeed(t, "dis", "frag.spv"), succeed(t, "compile", "--target-env=vulkan1.3", "--discard-is-terminate", "-S", "a.frag", "-o", "-")} {
		if !strings.Contains(text, "OpTerminateInvocation") {
			t.Errorf("discard does not terminate in\n%s", text)
		}
	}
}

func TestJSONMessagesCarryTheirFix(t *testing.T) {
	const source = "#version 450\nvoid main() { gl_Position = normalise(vec4(1)); }"
	var message jsonMessage
	if err := json.Unmarshal([]byte(invoke(source, "check", "--diagnostics=json", "-fshader-stage=vert", "-").stderr), &message); err != nil || message.Fix == nil {
		t.Fatalf("got %+v, %v", message, err)
	}
	if got := invoke(source[:message.Fix.Start]+message.Fix.Text+source[message.Fix.End:], "check", "-fshader-stage=vert", "-"); got.status != statusOK {
		t.Errorf("after the fix: %s", got.stderr)
	}
}

func TestWGSLWorksInEveryCommand(t *testing.T) {
	const source = `@group(0) @binding(0) var<storage, read_write> v: array<f32>;
@compute @workgroup_size(1) fn twice() { v[0] *= 2; }
@compute @workgroup_size(2) fn clear() { v[0] = 0; }`
	inFolder(t, map[string]string{"k.wgsl": source})
	for line, want := range map[string]string{
		"compile -S -gVS -O -o -": `"clear"`, "compile -M": "k.spv: k.wgsl", "check": "", "validate": "", "dis": `"twice"`, "opt -O -o k.spv": "",
		"link -o k.spv": "", "reflect --entry clear": `"value": 2`, "graph --entry clear": "digraph", "gen --package p": "KSPIRV",
		"run --entry twice --bind v=[4]": "8", "translate --to glsl --entry clear": "local_size_x = 2",
	} {
		mustContain(t, succeed(t, append(strings.Fields(line), "k.wgsl")...), want)
	}
	mustContain(t, invoke(source, "run", "-x", "wgsl", "--entry", "twice", "--bind", "v=[4]", "-").stdout, "8")
}
