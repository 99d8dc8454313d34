package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("needs links")
	}
}

const callsLibrary = "#version 450\n#include \"part.h\"\nlayout(binding = 0) buffer B { float v[]; };\nfloat f(); void main() { v[0] = f(); }"

func TestNoCommandReplacesAFileThatItRead(t *testing.T) {
	files := map[string]string{
		"a.comp": callsLibrary, "part.h": "// part", "lib.comp": "#version 450\n#include \"lib.h\"\nfloat f() { return 1.0; }", "lib.h": "// lib",
		"limits": "MaxLights 1", "v.json": "[1]", "t.spvasm": tinyAssembly, "b.comp": emptyShader,
	}
	inFolder(t, files)
	succeed(t, "compile", "--library", "lib.comp", "-o", "lib.spv")
	files["lib.spv"] = testenv.Contents(t, "lib.spv")
	symlink(t, "part.h", "soft")
	symlink(t, "b.comp", "a.comp.spv")
	if err := os.Link("a.comp", "hard"); err != nil {
		t.Skip("needs links")
	}
	for _, line := range []string{
		"compile a.comp -o ./a.comp", "compile a.comp -o soft", "compile a.comp -o hard", "compile a.comp -o lib.h", "compile -E a.comp -o part.h",
		"compile -M -MF part.h a.comp", "compile -MD a.comp -o part.h", "compile -flimit-file limits a.comp -o limits", "compile -c a.comp b.comp",
		"reflect a.comp -o lib.comp", "dis a.comp -o part.h", "graph a.comp --format dot -o a.comp", "gen a.comp --package p -o part.h",
		"opt a.comp -o a.comp", "link a.comp -o a.comp", "run a.comp --bind v=@v.json -o v.json", "translate --to glsl a.comp -o part.h",
	} {
		refuse(t, "would replace the input", append(strings.Fields(line), "--link", "lib.comp")...)
	}
	for _, line := range []string{
		"as t.spvasm -o t.spvasm", "opt t.spvasm -o t.spvasm", "dis lib.spv -o lib.spv", "compile lib.spv -o lib.spv", "opt --link lib.spv a.comp -o lib.spv",
	} {
		refuse(t, "would replace the input", strings.Fields(line)...)
	}
	stdin, err := os.Open("b.comp")
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	if execute(&console{stdin: stdin, stdout: io.Discard, stderr: io.Discard}, strings.Fields("goshade compile -fshader-stage=comp - -o b.comp")) == statusOK {
		t.Error("standard input's file was replaced")
	}
	for name, text := range files {
		if testenv.Contents(t, name) != text {
			t.Errorf("%s has changed", name)
		}
	}
	if made, _ := filepath.Glob("*.d"); len(made) > 0 {
		t.Errorf("a refused run made %v", made)
	}
	refuse(t, "would both be written", "compile", "-MD", "-MF", "x", "b.comp", "-o", "./x")
	succeed(t, "opt", "-O", "lib.spv", "-o", "lib.spv")
	succeed(t, "link", "a.comp", "lib.spv", "-o", "./lib.spv")
}

func TestADepfileNamesEveryFileThatWasRead(t *testing.T) {
	inFolder(t, map[string]string{
		"a.comp": callsLibrary, "part.h": "#include \"x.h\"\n#include \"same.h\"", "x.h": "#pragma once", "limits": "",
		"lib.comp": "#version 450\n#include \"lib.h\"\nfloat f() { return 1.0; }", "lib.h": "",
		"s.vert": "void main() {}", "s.frag": "void main() {}",
	})
	symlink(t, "x.h", "same.h")
	if got := succeed(t, "compile", "-M", "--link", "lib.comp", "-flimit-file", "limits", "a.comp"); got != "a.comp.spv: a.comp part.h x.h same.h lib.comp lib.h limits\n" {
		t.Errorf("got %s", got)
	}
	succeed(t, "compile", "--relaxed", "-c", "-MD", "s.vert", "s.frag")
	const want = "s.vert.spv: s.vert s.frag\ns.frag.spv: s.frag s.vert\n"
	if got := testenv.Contents(t, "s.vert.spv.d") + testenv.Contents(t, "s.frag.spv.d"); got != want {
		t.Errorf("got %s", got)
	}
	if got := succeed(t, "compile", "--relaxed", "-M", "s.vert", "s.frag"); got != want {
		t.Errorf("-M gives %s", got)
	}
}

func TestRelaxedStagesAreMatchedInEveryCommand(t *testing.T) {
	inFolder(t, map[string]string{
		"a.vert": "uniform float scale; varying vec3 normal; varying vec2 uv; void main() { normal = vec3(scale); uv = vec2(1); gl_Position = vec4(0); }",
		"a.frag": "uniform vec3 light; varying vec2 uv; varying vec3 normal; void main() { gl_FragColor = uv.xyxy * dot(normal, light); }",
		"b.frag": "varying vec4 uv; void main() { gl_FragColor = uv; }",
	})
	succeed(t, "link", "--relaxed", "a.vert", "a.frag", "-o", "both.spv")
	if text := succeed(t, "dis", "both.spv"); strings.Count(text, " Binding ") != 1 {
		t.Errorf("the stages do not share one block:\n%s", text)
	}
	for _, command := range []string{"check", "link", "gen", "validate"} {
		refuse(t, "uv", command, "--relaxed", "a.vert", "b.frag")
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	wide := strings.Join(strings.Split(emptyShader, ""), "\x00") + "\x00"
	inFolder(t, map[string]string{"marked.vert": "\xff\xfe" + wide, "bare.vert": wide, "a.vert": including(`"bare.vert"`)})
	succeed(t, "check", "marked.vert")
	for _, args := range [][]string{{"check", "bare.vert"}, {"check", "a.vert"}, {"as", "bare.vert"}} {
		refuse(t, "UTF-16 with no byte order mark", args...)
	}
}

func TestNoOutputReplacesAnother(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": emptyShader, "sub/a.vert": emptyShader, "a.glsl": emptyShader})
	absolute, _ := filepath.Abs("new.json")
	refuse(t, "would both be written", "compile", "a.vert", "-o", "new.json", "-MD", "-MF", absolute)
	refuse(t, "written to a.vert.spv.d", "compile", "-E", "-MD", "a.vert", "sub/a.vert")
	refuse(t, "written to a.spv", "compile", "-c", "-fshader-stage=vert", "a.glsl", "-fshader-stage=frag", "a.glsl")
	refuse(t, "the same file", "translate", "--to", "wgsl", "a.vert", "-o", "new.json", "--map", absolute)
	refuse(t, "two results", "run", "a.vert", "-o", "new.json", "--save", "x="+absolute)
}
