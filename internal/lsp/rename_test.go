package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// In each case, § stands for the name old where it must be renamed.
func TestRename(t *testing.T) {
	s := start(t, nil)
	for _, source := range []string{
		"const int ‸§ = 2; float a[§ * 2]; layout(location = §) in float b; void main() { int old = §; old++; }",
		"float §(float); float old(int i) { return §(1.0); } float ‸§(float x) { return x; }",
		"struct A { int §; }; struct B { int old; }; void main() { A a; B b; a.‸§ = b.old; }",
		"struct § { int i; }; § f(§ p) { ‸§ a[1] = §[1](§(1)); §; return a[0]; }",
		"layout(binding = 0) uniform U { float §; }; void main() { float x = ‸§; }",
		"#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer §;\nlayout(buffer_reference) buffer § { ‸§ next; };",
		"float ‸§[]; float §[2]; layout(location = 0) out float o; void main() { o = §[1]; }",
		"vert: layout(location = 0) out float §; invariant ‸§;",
		"#ifndef §\n#define § 1\n#endif\n#if defined(§) && ‸§\nint i = §;\n#endif\n#undef §",
		"#define F(§, b) (‸§ + b)\nint old; int i = F(old, 1);",
		"#define USE (§ * 2)\n#define UNUSED (§ + 1)\n#define DROP(x)\nint ‸§; int i = USE; DROP(§)",
		"#define USE §\nvoid f() { int ‸§; USE = 1; } void g() { int §; USE = 2; } void h() { int old; }",
		"#define LIST DO(§) DO(other)\n#define DO(n) float n;\nstruct S { LIST }; S s; float x = s.‸§;",
		"#ifdef A\nint § = 1;\n#else\nint ‸§ = 2;\n#endif\nvoid main() {\n#ifdef A\n§++; // old\nv.old++;\n#endif\n}",
		"void f() {\nint ‸§;\n#if 0\n§++;\n#endif\n}\nvoid g() {\n#if 0\nint old;\n#endif\n}",
		"int §;\n#if 0\nint a = ‸§;\n#endif",
		"void §(int i) {}\n#if 0\nint a = ‸old();\n#endif\nvoid old() {}",
		"int ‸§;\n#if 0\nlayout(old = §) in;\n#error old\n#endif",
		"#define GET(n) tex_##n\nint tex_old; int ‸§; int i = GET(old) + §;",
		"int ‸§; void main() { § = 1 + ; f(§; }",
		"wgsl: const ‸§ = 1; fn f() { let x = § + ; let y = elsewhere.old; }",
		"wgsl: struct S { ‸§: f32 } struct T { old: f32 } fn f(s: S, t: T) { _ = s.§ + t.old + elsewhere; }",
		"wgsl: fn f(old: i32) -> i32 { return old; } fn g() -> i32 { return ‸§; } const § = 1;",
		"wgsl: struct S { @builtin(position) §: vec4f } fn f(s: S, p: ptr<function, S>) { let old = s.‸§ + p.§ + (*p).§; }",
	} {
		name, whole := example(source)
		changed, err := s.rename(s.open(name, strings.ReplaceAll(whole, "§", "old")), "fresh")
		if err != nil {
			t.Errorf("%s: %v", source, err)
		}
		want(t, "rename", changed[name], strings.NewReplacer("§", "fresh", mark, "").Replace(whole))
	}
}

func TestARenameThatWouldChangeTheShaderIsRefused(t *testing.T) {
	s := start(t, nil)
	for _, c := range [][3]string{
		{"int a; void main() { int ‸b; b = a; }", "a", "would change what another name means"},
		{"int ‸a; void main() { int b; b = a; }", "b", "would change what another name means"},
		{"#define b c\nint c; void main() { int ‸a; a = c; }", "b", "would change what another name means"},
		{"float ‸f(float x) { return x; } float y = sin(1.0) + f(2.0); void main() {}", "sin", "would change"},
		{"int ‸a, b; void main() {}", "b", "'b' is already declared"},
		{"int ‸a, b;", "b", "'b' is already declared"},
		{"int ‸a; void main() {}", "float", "would break a.frag"},
		{"int ‸a; void main() {}", "gl_a", "reserved"},
		{"int ‸a;", "b; int c", "is not a name"},
		{"int ‸a;", "", "is not a name"},
		{"#define D(n) int n, n##_size;\nD(‸a) void main() { a = a_size; }", "b", "undeclared name 'a_size'"},
		{"#define D(n) int n##_size;\nD(a) void main() { ‸a_size = 1; }", "b", "pastes the name"},
		{"void ‸main() {}", "start", "must be named 'main'"},
		{"float x = ‸sin(1.0);", "sine", "not declared in a file"},
		{"wgsl: const ‸a = 1; fn f() -> i32 { let b = 2; return a + b; }", "b", "would change what another name means"},
		{"wgsl: const ‸a = 1;", "self", "reserved"},
		{"struct A { int ‸m; }; struct B { int m; }; A f(int i);\nint x = f(nope).m;", "n", "an error hides what 'm' means at a.frag:3"},
		{"wgsl: struct V { a: Elsewhere, ‸m: f32 }\nfn f(v: V) -> f32 { return v.m; }", "n", "an error hides what 'm' means at a.wgsl:2"},
		{"wgsl: const ‸a = 1; fn f() { let x = 1 2 + a; }", "b", "an error hides"},
	} {
		if _, err := s.rename(s.open(example(c[0])), c[1]); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s to %q: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestReferencesAndRenameCrossIncludes(t *testing.T) {
	saved := files{
		"inc/light.h":       "float shade(float x) { return x * GAIN; }\n",
		"inc/lone.glsl":     "#include \"light.h\"\nfloat twice() { return shade(2.0); }\n",
		"a/one.frag":        "#version 450\n#define GAIN 1.0\n#include <light.h>\nvoid main() { shade(1.0); }\n",
		"b/deep/two.comp":   "#version 450\nconst float GAIN = 2.0;\n#include <light.h>\nvoid main() {\n shade(shade(1.0)); }\n",
		"b/unrelated.frag":  "#version 450\nfloat shade(float x) { return x; }\nvoid main() { shade(1.0); }\n",
		"compile_flags.txt": "-I\ninc\n",
	}
	s := start(t, saved)
	at := s.open("a/one.frag", strings.Replace(saved["a/one.frag"], "shade", "\n‸shade", 1))
	const uses = "a/one.frag:5:shade b/deep/two.comp:5:shade b/deep/two.comp:5:shade "
	want(t, "references", s.places(protocol.MethodTextDocumentReferences, at), uses+"inc/lone.glsl:2:shade")
	at["context"] = object{"includeDeclaration": true}
	want(t, "references", s.places(protocol.MethodTextDocumentReferences, at), uses+"inc/light.h:1:shade inc/lone.glsl:2:shade")

	changed, err := s.rename(s.at("a/one.frag", strings.Index(saved["a/one.frag"], "GAIN")), "LEVEL")
	if err != nil || len(changed) != 3 {
		t.Fatal(changed, err)
	}
	for name, text := range changed {
		want(t, name, text, strings.ReplaceAll(s.texts[name], "GAIN", "LEVEL"))
	}
	if _, err := s.rename(at, "GAIN"); err == nil {
		t.Error("a function took the name of a macro")
	}
}
