package main

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

func TestGenSharesBlocksAndEmbedsTranslations(t *testing.T) {
	const shared = `#version 450
struct Light { mat3 basis; };
layout(set = 1, binding = 2) uniform Scene { Light light; } scene;
layout(binding = 0) readonly buffer Items { float first; float items[]; };
`
	inFolder(t, map[string]string{
		"a.vert": shared + "layout(location = 0) in vec3 p; void main() { gl_Position = vec4(scene.light.basis * p, items[1]); }",
		"a.frag": shared + "layout(location = 0) out vec3 c; void main() { c = scene.light.basis[0] * items[0]; }",
	})
	text := succeed(t, "gen", "--package", "p", "--to", "wgsl,essl310", "a.vert", "a.frag", "-o", "-") + `
var _ *AVertScene = new(AFragScene)
var _ []byte = append(AFragSPIRVBytes(), new(AFragItems).Bytes(make([]float32, AFragItemsSize(1)))...)
var _ = [AFragWGSLSceneGroup + AFragWGSLSceneIndex]int([3]int{})
var _ = AVertESSL310 + AVertESSL310InPName + AFragWGSLEntryPoint
`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "gen.go", text, 0)
	if err == nil {
		_, err = (&types.Config{Importer: importer.Default()}).Check("p", files, []*ast.File{file}, nil)
	}
	if err != nil || strings.Count(text, "Scene struct {") != 1 || !strings.Contains(text, "@fragment") || !strings.Contains(text, "#version 310 es") {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestGenTreatsModulesAsItDoesSource(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": toolSubject, "a.vert": emptyShader})
	succeed(t, "link", "a.frag", "a.vert", "-o", "both.spv")
	mustContain(t, succeed(t, "gen", "--to", "wgsl", "both.spv"), "@fragment", "@vertex")
	succeed(t, "compile", "a.frag")
	mustContain(t, succeed(t, "gen", "a.spv"), "IdleBinding")
	if text := succeed(t, "gen", "-Os", "a.spv"); strings.Contains(text, "IdleBinding") {
		t.Errorf("-Os left an unused resource:\n%s", text)
	}
}
