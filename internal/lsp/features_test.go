package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const (
	lights     = "struct Light { vec3 color; float power; };\nlayout(binding = 0) uniform Scene { Light lights[4]; } scene;\nLight first() { return scene.lights[0]; }\n"
	wgslLights = "wgsl: struct Light { color: vec3f, power: f32 }\n@group(1) @binding(2) var<uniform> lights: array<Light, 4>;\n"
)

func TestCompletion(t *testing.T) {
	s := start(t, files{"lib/noise.glsl": "", "lib/old.spv": "", "inc/far.h": "", "compile_flags.txt": "-Iinc\n-DFLAG=1\n"})
	// A word after "-" must be absent, and "=" starts the whole list.
	for _, c := range [][2]string{
		{lights + "void main() { scene.lights[1].‸ }", "= color power"},
		{lights + "void main() { first().‸\n float later = 1.0; }", "= color power"},
		{lights + "void main() { float x = max(1.0, (scene.lights[0]).po‸", "= power"},
		{lights + "void main() { for (int i = 0; i < scene.lights.‸", "= length"},
		{lights + "void main() { if (first().color.‸) {} }", "x y z xy xyz r rgb s -w -xyzw"},
		{lights + "#define ID(a) a\nvoid main() { ID(first().‸ }", "= color power"},
		{lights + "void main() { switch (1) { case 1: first().‸\n } }", "= color power"},
		{lights + "#define POWER(l) l.‸power\nvoid main() { POWER(first()); }", "= color power"},
		{"layout(binding = 0) uniform sampler2D s;\nvoid main() { texture(s, vec2(0)).‸ }", "w rgba"},
		{"geom: layout(points) in;\nvoid main() { gl_in[0].‸ }", "gl_Position gl_PointSize"},
		{"void main() { float x = 1.‸ }", "="},
		{"void main() { /* ‸ */ } ", "="},
		{"// a‸", "="},
		{"void f(int p) { int gone; }\nvoid main() { int a; { int b; } for (int i;;) {} ‸ int c; }\nint last;", "a f main FLAG -p -gone -b -i -c -last"},
		{"void f(int p) { for (int i = 0;; i++) if (i > p) { ‸", "p i"},
		{"layout(binding = 0) uniform U { float gain; };\nvoid main() { ga‸ }", "gain -U -main"},
		{"void main() { ‸ }", "gl_FragCoord dFdx discard texture vec3 flat -gl_VertexIndex -shared -barrier -gl_FragColor -subgroupAdd -float16_t"},
		{"comp: #extension GL_KHR_shader_subgroup_arithmetic : require\nvoid main() { ‸ }", "subgroupAdd barrier shared gl_LocalInvocationID -discard -gl_FragCoord"},
		{"#version 100\nvoid main() { ‸ }", "gl_FragColor texture2D varying -texture -uint -layout"},
		{"vert: #version 330 core\nvoid main() { gl_‸ }", "gl_VertexID -gl_VertexIndex"},
		{"layout(set = 0, ‸", "binding std140 rgba8 early_fragment_tests -local_size_x -float"},
		{"const int n = 1;\nlayout(binding = ‸", "n"},
		{"#‸", "define include -float"},
		{"#version 45‸", "= 450"},
		{"#extension GL_EXT_ray_q‸", "GL_EXT_ray_query -GL_EXT_multiview"},
		{"#extension GL_EXT_ray_query : ‸", "= require enable warn disable"},
		{"#define A\nint b;\n#ifdef ‸\n#endif", "= FLAG A"},
		{"#pragma once\n‸", "float"},
		{"#define A 1\n#if A\nflo‸\n#endif", "float"},
		{`#include "‸`, "lib/ far.h -a.frag"},
		{`#include "lib/no‸"`, "= noise.glsl"},
		{`#include <‸`, "= far.h"},
		{wgslLights + "fn f() { let a = lights[0].‸ }", "= color power"},
		{wgslLights + "fn f(p: ptr<function, Light>) { _ = max(1.0, p.color.‸", "x rgb -s -w"},
		{"wgsl: fn f() { let m = modf(1.5); _ = m.‸; }", "= fract whole"},
		{"wgsl: fn f(p: i32) { let a = 1; { let b = 2; } ‸\n let c = 3; }\nconst last = 1;", "p a last f textureSample vec3f loop -b -c -f16 -subgroupAdd"},
		{"wgsl: fn f(p: i32) { let a = 1;\n if a > 1 { let b = 2; ‸", "p a b"},
		{"wgsl: @‸", "compute workgroup_size -f32"},
		{"wgsl: @fragment fn f(@builtin(‸", "position front_facing -f32"},
		{"wgsl: enable ‸", "f16 subgroups"},
	} {
		var list protocol.CompletionList
		s.call(protocol.MethodTextDocumentCompletion, s.open(example(c[0])), &list)
		var labels []string
		for _, item := range list.Items {
			labels = append(labels, item.Label)
		}
		if whole, isWhole := strings.CutPrefix(c[1], "="); isWhole {
			want(t, c[0], strings.Join(labels, " "), strings.TrimSpace(whole))
			continue
		}
		for word := range strings.FieldsSeq(c[1]) {
			if name, absent := strings.CutPrefix(word, "-"); slices.Contains(labels, name) == absent {
				t.Errorf("%s: want %s in %.300v", c[0], word, strings.Join(labels, " "))
			}
		}
	}
}

func TestHover(t *testing.T) {
	s := start(t, nil)
	for _, c := range [][2]string{
		{"// How far.\n// In metres.\nconst float far = 2.0 * 8.0;\nfloat x = f‸ar + 1.0;", "const float far = 16.0 | How far. / In metres."},
		{"const vec2 v‸[2] = {vec2(1), vec2(0.5, 2)};", "const vec2 v[2] = vec2[2](vec2(1.0, 1.0), vec2(0.5, 2.0))"},
		{"layout(constant_id = 7) const int ‸n = 3;", "const int n = 3 | specialization constant 7"},
		{"/**\n * Halves it.\n */\nfloat half1(const float x, out int y);\nfloat half1(const float x, out int y) { return x; }\nint i; float z = ‸half1(1.0, i);",
			"float half1(const float x, out int y) | Halves it."},
		{"// About f.\nvoid f(int ‸p) {}", "int p"},
		{"int a; /* of a */\nint ‸b; // of b", "int b | of b"},
		{"layout(set = 2, binding = 5) uniform sampler2D ‸s[3];", "uniform sampler2D s[3] | set 2, binding 5"},
		{"layout(location = 3) flat in int ‸i;", "flat in int i | location 3"},
		{"layout(binding = 1) uniform U { float a; vec3 b; mat3 m; } u;\nmat3 x = u.‸m;", "uniform mat3 m | offset 32, size 48, stride 16 (std140) / set 0, binding 1"},
		{"layout(binding = 1) readonly buffer B { float a; vec2 ‸rest[]; };", "readonly buffer vec2 rest[] | offset 8, stride 8 (std430) / set 0, binding 1"},
		{"struct S { float a[2]; float ‸b; };\nlayout(binding = 0) uniform U { S s; };\nlayout(push_constant) uniform P { S t; };",
			"float b | offset 32, size 4 (std140) / offset 8, size 4 (std430)"},
		{"layout(push_constant) uniform P { vec3 v; float f; } ‸p;", "uniform P p | push constants / size 16 (std430)"},
		{lights + "‸Light l;", "struct Light { /     vec3 color; /     float power; / } | size 16, alignment 16 (std140)"},
		{"#define N 4\n// Twice.\n#define TWICE(x) ((x) * 2)\nint i = ‸TWICE(N + 1), j;", "#define TWICE(x) ((x) * 2) | Twice. | expands to | ((4 + 1) * 2)"},
		{"#define N 4\nint i = ‸N;", "#define N 4"},
		{"#define LIST DO(float, gain) /* loudness */\n#define DO(t, n) t n;\nlayout(binding = 0) uniform U { LIST };\nfloat x = ‸gain;",
			"uniform float gain | offset 0, size 4 (std140) / set 0, binding 0 | loudness"},
		{"float x = ‸gl_FragCoord.x;", "in vec4 gl_FragCoord | available in fragment shaders"},
		{"int x = ‸gl_VertexIndex;", "in int gl_VertexIndex | it is available only in vertex shaders"},
		{"vec2 v; vec2 w = ‸packHalf2x16(v);", "uint packHalf2x16(vec2) | available from GLSL 420, or from GLSL ES 300, or with GL_ARB_shading_language_packing"},
		{"vec3 v = ‸cross(vec3(1), vec3(2));", "vec3 cross(vec3, vec3) | available in every version and stage | 1 other overload | dvec3 cross(dvec3, dvec3)"},
		{"const int n = 2;\n#if 0\nint a = ‸n;\n#endif", "const int n = 2"},
		{"void main() { ‸return; }", ""},
		{wgslLights + "fn f() -> f32 { return lights[0].‸power; }", "power: f32 | offset 12, size 4"},
		{wgslLights + "fn f() { let c = ‸lights[0].color; }", "var<uniform> lights: array<Light, 4> | group 1, binding 2"},
		{wgslLights + "fn f() { let ‸c = lights[0].color; }", "let c: vec3<f32>"},
		{"wgsl: // Cells.\nconst ‸n = 4u * 4u;", "const n: u32 = 16 | Cells."},
		{"wgsl: // Runs.\n@compute\n@workgroup_size(1)\nfn ‸go(@builtin(local_invocation_index) i: u32) {}", "fn go(i: u32) | Runs."},
		{"wgsl: fn f() { ‸workgroupBarrier(); }", "fn workgroupBarrier() | available in compute shaders, in uniform control flow"},
	} {
		var hover struct {
			Contents protocol.MarkupContent `json:"contents"`
		}
		s.call(protocol.MethodTextDocumentHover, s.open(example(c[0])), &hover)
		want(t, c[0], strings.NewReplacer("\n\n", " | ", "\n", " / ").Replace(hover.Contents.Value), c[1])
	}
}

func TestACommentStaysTextInMarkdown(t *testing.T) {
	s := start(t, nil, capable)
	var hover protocol.Hover
	s.call(protocol.MethodTextDocumentHover, s.open(example("// a*b*c ![x](y) <img>\nint ‸a;")), &hover)
	want(t, "hover", hover.Contents.(*protocol.MarkupContent).Value, "```glsl\nint a\n```\n\n"+`a\*b\*c !\[x](y) \<img>`)
}

func TestSignatureHelp(t *testing.T) {
	s := start(t, nil, capable)
	const overloads = "void f(int a) {}\nvoid f(vec2 a, float b) {}\nvoid f(vec3 a, float b) {}\n"
	for _, c := range [][2]string{
		{overloads + "void main() { f(vec2(1, 2), ‸", "void f(vec2 a, [float b])"},
		{overloads + "void main() { f(vec3(1, ‸2, 3), 1.0); }", "void f([vec3 a], float b)"},
		{"layout(binding = 0) uniform samplerCube s;\nvoid main() { vec4 c = texture(s, ‸\n}", "vec4 texture(samplerCube, [vec3])"},
		{"float a[2];\nvoid main() { clamp(a[0], (1.0), ‸) }", "float clamp(float, float, [float])"},
		{"#define MIX(a, b) a\nint i = MIX(1, ‸", "MIX(a, [b])"},
		{lights + "Light l = Light(‸", "Light([vec3 color], float power)"},
		{overloads + "void main() { f(1);‸ }", ""},
		{"wgsl: fn é(a: i32, b: vec2<f32>) -> i32 { return a; }\nfn g() { é(1, ‸", "fn é(a: i32, [b: vec2<f32>]) -> i32"},
		{"wgsl: fn g() { atomicAdd(‸", "fn atomicAdd([ptr<storage or workgroup, atomic<S>, read_write>], S) -> S, where S is one of: i32, u32"},
	} {
		var help protocol.SignatureHelp
		s.call(protocol.MethodTextDocumentSignatureHelp, s.open(example(c[0])), &help)
		got := ""
		if active, ok := help.ActiveParameter.Get(); ok {
			signature := help.Signatures[*help.ActiveSignature]
			label, at := []rune(signature.Label), signature.Parameters[active].Label.(protocol.ParameterInformationLabelTuple)
			got = fmt.Sprintf("%s[%s]%s", string(label[:at[0]]), string(label[at[0]:at[1]]), string(label[at[1]:]))
		}
		want(t, c[0], got, c[1])
	}
}

func TestDefinition(t *testing.T) {
	s := start(t, files{"b.glsl": "#define TAU 6.28\nfloat wave(float t);\n"})
	for _, c := range [][2]string{
		{"#include \"b.glsl\"\nfloat x = ‸TAU;", "b.glsl:1:TAU"},
		{"#include \"b‸.glsl\"", "b.glsl:1:"},
		{"#include \"b.glsl\"\nvoid main() { wave‸(1.0); }\nfloat wave(float t) { return t; }", "a.frag:4:wave"},
		{"void f(int a) {}\nvoid f(float a) {}\nvoid f(uint a) {}\nvoid main() { ‸f(1.0); }", "a.frag:3:f"},
		{"const int n = 1;\nvoid main() {\nconst int n = 2;\nint a[‸n + 1]; }", "a.frag:4:n"},
		{"#define TEX(n) uniform sampler2D tex_##n;\nlayout(binding = 0) TEX(sky)\nivec2 s = textureSize(‸tex_sky, 0);", "a.frag:3:TEX"},
		{"int a;\nvoid main() { int b = 1 + ‸a + ; }", "a.frag:2:a"},
		{"float x = ‸sin(1.0);", ""},
		{"wgsl: fn f() -> ‸T { return T(); }\nalias T = f32;", "a.wgsl:2:T"},
	} {
		want(t, c[0], s.places(protocol.MethodTextDocumentDefinition, s.open(example(c[0]))), c[1])
	}
}

func TestQuickFixes(t *testing.T) {
	s := start(t, nil)
	for _, c := range [][2]string{
		{"void main() { normalise(vec2(1)); }", "void main() { normalize(vec2(1)); }"},
		{"void main() { subgroupElect(); }", "#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupElect(); }"},
		{"void main() { int i\n}", "void main() { int i;\n}"},
		{"wgsl: const a = f16(1);", "wgsl: enable f16;\nconst a = f16(1);"},
		{"wgsl: \uFEFFconst a = f16(1);", "wgsl: \uFEFFenable f16;\nconst a = f16(1);"},
	} {
		name, source := example(c[0])
		params := s.open(name, source)
		params["range"] = s.Published[s.uri(name)].Diagnostics[0].Range
		var actions []protocol.CodeAction
		if s.call(protocol.MethodTextDocumentCodeAction, params, &actions); len(actions) != 1 {
			t.Fatalf("%s has the fixes %v", c[0], actions)
		}
		_, mended := example(c[1])
		want(t, c[0], s.applied(actions[0].Edit)[name], mended)
		s.open(name, mended)
		want(t, mended, s.problems(name), "")
	}
}

func TestNoSemicolonIsOfferedInsideAMacroCall(t *testing.T) {
	s := start(t, nil)
	params := s.open(example("#define SET(a, b) a = b\nvoid main() { int i; SET(i, 1)\n}"))
	params["range"] = s.Published[s.uri("a.frag")].Diagnostics[0].Range
	var actions []protocol.CodeAction
	if s.call(protocol.MethodTextDocumentCodeAction, params, &actions); len(actions) != 0 {
		t.Errorf("got %q", s.applied(actions[0].Edit))
	}
}

const outlined = `#define N 2
struct Light {
	vec3 color;
};
layout(binding = 0) uniform U { Light lights[N]; };
const float gain = 1.0;
#ifdef NEVER
  int hidden;

#else
float f(float p) {
	float local = p;
	return sin(local) * lights[0].color.x;
}
#endif`

func TestSymbols(t *testing.T) {
	s := start(t, files{"far/b.wgsl": "struct Lighter { flame: f32 }", "c.glsl": "int lightCount;", ".git/d.glsl": "int lightHidden;"}, capable)
	var tree []protocol.DocumentSymbol
	s.call(protocol.MethodTextDocumentDocumentSymbol, s.open(example(outlined)), &tree)
	var spell func([]protocol.DocumentSymbol) []string
	spell = func(list []protocol.DocumentSymbol) (words []string) {
		for _, d := range list {
			words = append(words, fmt.Sprintf("%s:%d-%d%v", s.textOf("a.frag", d.SelectionRange), d.Range.Start.Line+1, d.Range.End.Line+1, spell(d.Children)))
		}
		return words
	}
	want(t, "outline", fmt.Sprint(spell(tree)), "[N:2-2[] Light:3-5[color:4-4[]] U:6-6[lights:6-6[]] gain:7-7[] f:12-15[]]")

	var found []protocol.SymbolInformation
	s.call(protocol.MethodWorkspaceSymbol, object{"query": "light"}, &found)
	var places []string
	for _, symbol := range found {
		places = append(places, s.place(symbol.Location))
	}
	want(t, "workspace", fmt.Sprint(places), "[a.frag:3:Light a.frag:6:lights far/b.wgsl:1:Lighter c.glsl:1:lightCount]")

	s = start(t, nil)
	s.call(protocol.MethodTextDocumentDocumentSymbol, s.open(example(outlined)), &found)
	want(t, "flat", *found[2].ContainerName+" "+s.place(found[2].Location), "Light a.frag:4:color")
}

func TestSemanticTokens(t *testing.T) {
	s := start(t, nil)
	var tokens protocol.SemanticTokens
	s.call(protocol.MethodTextDocumentSemanticTokensFull, s.open(example(outlined)), &tokens)
	var words []string
	var at protocol.Position
	for t := range slices.Chunk(tokens.Data, 5) {
		if t[0] > 0 {
			at.Character = 0
		}
		at.Line, at.Character = at.Line+t[0], at.Character+t[1]
		word := s.textOf("a.frag", protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + t[2]}})
		words = append(words, fmt.Sprintf("%s=%s%d", word, legend.TokenTypes[t[3]], t[4]))
	}
	want(t, "tokens", strings.Join(words, " "), "N=macro1 Light=struct1 color=property1 U=struct1 Light=struct0 lights=property3 N=macro0 gain=variable3 "+
		"  int hidden;=comment0 f=function1 p=parameter1 local=variable1 p=parameter0 sin=function4 local=variable0 lights=property2 color=property0")
}
