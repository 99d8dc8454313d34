package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func lines(first, last uint32) protocol.Range {
	return protocol.Range{Start: protocol.Position{Line: first}, End: protocol.Position{Line: last}}
}

func TestAHeaderIsCheckedInItsShader(t *testing.T) {
	const shader = "#version 450\nconst int count = 4;\n#include \"../inc/a.h\"\nvoid main() { f(); }\n"
	s := start(t, files{"src/deep/../a.comp": shader, "inc/a.h": "#include \"b.h\"\n", "inc/b.h": "void f() {}\n"}, capable)
	s.open("inc/b.h", "shared int cells[count];\nvoid f() { cells[4] = 1; }\n")
	want(t, "header", s.problems("inc/b.h"), "2:4: the index 4 is out of range for int[4]")

	s.open("src/a.comp", shader)
	want(t, "shader", s.problems("src/a.comp"), `3:"../inc/a.h": in b.h:2: the index 4 is out of range for int[4]`)
	want(t, "related", s.place(s.Published[s.uri("src/a.comp")].Diagnostics[0].RelatedInformation[0].Location), "inc/b.h:2:4")

	s.Edit(s.uri("src/a.comp"), lines(1, 2), "const int count = 5;\n")
	want(t, "header, after the shader's edit", s.problems("inc/b.h"), "")
	s.Edit(s.uri("inc/b.h"), lines(1, 2), "void g(int i) {}\n")
	want(t, "shader, after the header's edit", s.problems("src/a.comp"), "4:f: undeclared function 'f'")
	s.Notify(protocol.MethodTextDocumentDidClose, s.at("inc/b.h", 0))
	want(t, "shader, with the saved header", s.problems("src/a.comp"), "")
}

func TestAHeaderStandsAloneUntilItIsIncluded(t *testing.T) {
	s := start(t, nil)
	s.open("a.glsl", "float f() { return dFdx(gain); }\n")
	want(t, "alone", s.problems("a.glsl"), "1:gain: undeclared name 'gain'")
	s.open("a.frag", "#version 450\nfloat gain;\n#include \"a.glsl\"\nvoid main() {}\n")
	want(t, "included", s.problems("a.glsl"), "")
	s.Edit(s.uri("a.frag"), lines(2, 3), "")
	want(t, "alone again", s.problems("a.glsl"), "1:gain: undeclared name 'gain'")
}

func TestABufferIsReachedThroughALink(t *testing.T) {
	s := start(t, files{"real/a.h": "\n"})
	if err := os.Symlink("real", filepath.Join(s.folder, "link")); err != nil {
		t.Skip(err)
	}
	s.open("real/a.h", "int unsaved;\n")
	s.open("a.frag", "#version 450\n#include \"link/a.h\"\nvoid main() { unsaved = 1; }\n")
	want(t, "problems", s.problems("a.frag"), "")
}

func TestChangesOnDiskAreSeenUnasked(t *testing.T) {
	s := start(t, files{"a.h": "int n;\n"})
	s.open("a.frag", "#version 450\n#include \"a.h\"\nvoid main() { n = 1; }\n")
	await := func(text string) {
		for s.Err == nil && !strings.Contains(s.published("a.frag")+"$", text) {
			s.Read()
		}
	}
	if err := os.Remove(filepath.Join(s.folder, "a.h")); err != nil {
		t.Fatal(err)
	}
	await("cannot include 'a.h'")
	s.save("a.h", "const int n = 0;\n")
	await("it is const")
}

func TestFlags(t *testing.T) {
	const source = "#version 450\n#include <a.h>\n#if LEVEL != 2\n#error level\n#endif\nvoid main() { barrier(); }\n"
	const entry = `[{"directory": "..", "file": "a.c", "command": "cc -DLEVEL=1 a.c"}, {"directory": "..", "file": "src/%s", %s}]`
	for _, c := range []struct {
		saved    files
		settings []string
		problems string
	}{
		{saved: files{"compile_flags.txt": "\uFEFF-I my inc\r\n\r\n-DLEVEL=2\r\n-O\r\n"}},
		{saved: files{"build/compile_commands.json": fmt.Sprintf(entry, "a.glsl", `"command": "glslc -I\"my inc\" '-D' LEVEL=2 -fshader-stage=comp -c src/a.glsl"`)}},
		{saved: files{"build/compile_commands.json": fmt.Sprintf(entry, "near.vert", `"arguments": ["glslangValidator", "-V", "-S", "vert", "-Imy inc", "-DLEVEL=2"]`)}},
		{saved: files{"compile_flags.txt": "-DLEVEL=1"}, settings: []string{"-I", "my inc", "-DLEVEL=2"}},
		{settings: []string{"-Imy inc", "-DLEVEL=2", "-fshader-stage=vert"}, problems: "6:barrier: 'barrier()' is available only in"},
		{settings: []string{"-Imy inc", "-DLEVEL=2", "--target-env=metal"}, problems: `1:#version 450: the flag --target-env=metal is ignored: unknown target environment "metal"`},
		{saved: files{"compile_commands.json": "[{"}, settings: []string{"-Imy inc", "-DLEVEL=2"}, problems: "compile_commands.json is ignored: unexpected end"},
	} {
		s := start(t, c.saved)
		s.save("my inc/a.h", "")
		s.open("src/a.glsl", source)
		s.Notify(protocol.MethodWorkspaceDidChangeConfiguration, object{"settings": object{"goshade": object{"flags": c.settings}}})
		if got := s.problems("src/a.glsl"); !strings.Contains(got, c.problems) || c.problems == "" && got != "" {
			t.Errorf("%v %v: got %s, want %s", c.saved, c.settings, got, c.problems)
		}
	}
}

func TestAFileIsCheckedByTheRulesThatItWasWrittenFor(t *testing.T) {
	s := start(t, files{"lib.h": "uniform float t;\n"})
	for _, c := range [][3]string{
		{"gl.vert", "#version 330 core\nuniform mat4 m; in vec4 p; void main() { gl_Position = m * p * float(gl_VertexID); }", ""},
		{"gl.frag", "#version 460\nuniform sampler2D s; out vec4 c; void main() { c = texture(s, 1); }", "no overload of 'texture'"},
		{"loader.frag", "#version 330\n#include \"lib.h\"\nout vec4 c; void main() { c = vec4(t); }", ""},
		{"web1.frag", "precision mediump float; varying vec2 uv; void main() { gl_FragColor = vec4(uv, 0, 1); }", ""},
		{"web1.fs", "precision mediump float; void main() { float x = 1; gl_FragColor = vec4(x); }", "cannot convert int to float"},
		{"web2.frag", "#version 300 es\nout vec4 c; void main() {}", "precision"},
		{"bare.frag", "in vec2 uv; out vec4 c; uniform sampler2D s; void main() { c = texture(s, uv); }", ""},
		{"toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy) * iTime; }", ""},
		{"toy.frag", "void mainImage(out vec4 c, vec2 p) { c = iTime; }", "cannot convert float to vec4"},
		{"common.glsl", "float pulse() { return sin(iTime); }", ""},
		{"vulkan.frag", "#version 450\nlayout(push_constant) uniform P { float a; }; uniform float loose; void main() {}", "block"},
		{"vulkan.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() { uvec3 i = gl_LaunchIDEXT; }", ""},
		{"nomain.frag", "#version 450\nint a;", "no entry point"},
		{"vertex.glsl", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }", ""},
	} {
		s.open(c[0], c[1])
		if got := s.problems(c[0]); !strings.Contains(got, c[2]) || c[2] == "" && got != "" || strings.Contains(got, "\n1:") || strings.Contains(got, "\n2:") {
			t.Errorf("%s: got %s, want only %s", c[0], got, c[2])
		}
	}
}
