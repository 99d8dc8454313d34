package link_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/spirv"
)

func autoLibrary(t *testing.T, name, source string, dialect goshade.Dialect) *spirv.Library {
	options := goshade.Options{Library: true, AutoBindings: true, AutoLocations: true, Dialect: dialect}
	binary := must(must(compileGLSL(t, name, source, options)).Module.Encode())
	return must(spirv.NewLibrary(name, must(spirv.Decode(binary))))
}

// numbers lists a module's bindings or locations as NAME=NUMBER, in the order of the names.
func numbers(module *spirv.Module, decoration string) string {
	var found []string
	for _, match := range regexp.MustCompile(`OpDecorate %(\w+) `+decoration+` (\d+)`).FindAllStringSubmatch(module.Disassemble(nil), -1) {
		found = append(found, match[1]+"="+match[2])
	}
	slices.Sort(found)
	return strings.Join(found, " ")
}

func TestAutomaticNumbersSpanTheShaderAndItsLibraries(t *testing.T) {
	const sample = " float f() { return texture(lib, vec2(0)).x; }"
	const use = " float f(); layout(location = 0) out float o; void main() { o = f() + texture(own, vec2(0)).x; }"
	for _, row := range []struct{ library, shader, want string }{
		{"uniform sampler2D lib;", "uniform sampler2D own;", "lib=1 own=0"},
		{"uniform sampler2D lib;", "layout(binding = 0) uniform sampler2D own;", "lib=1 own=0"},
		{"layout(binding = 0) uniform sampler2D lib;", "uniform sampler2D own;", "lib=0 own=1"},
		{"layout(set = 1) uniform sampler2D lib;", "uniform sampler2D own;", "lib=0 own=0"},
		{"uniform sampler2D lib;", "uniform sampler2D lib, own;", "lib=1 own=0"},
		{"uniform sampler2D lib;", "layout(binding = 5) uniform sampler2D lib; uniform sampler2D own;", "lib=5 own=0"},
		{"layout(binding = 5) uniform sampler2D lib;", "uniform sampler2D own, lib;", "lib=5 own=0"},
	} {
		options := goshade.Options{AutoBindings: true, Libraries: []*spirv.Library{autoLibrary(t, "lib.frag", row.library+sample, goshade.Standard)}}
		if got := numbers(must(compileGLSL(t, "a.frag", row.shader+use, options)).Module, "Binding"); got != row.want {
			t.Errorf("%s with %s: got %s, want %s", row.shader, row.library, got, row.want)
		}
	}

	lib := autoLibrary(t, "lib.frag", "in vec2 extra; in vec2 uv; float f() { return uv.x + extra.x; }", goshade.Standard)
	module := must(compileGLSL(t, "a.frag", "in mat2 m; in vec2 uv; out float o; float f(); void main() { o = f() + m[0].x; }",
		goshade.Options{AutoLocations: true, Libraries: []*spirv.Library{lib}})).Module
	if got := numbers(module, "Location"); got != "extra=3 m=0 o=0 uv=2" {
		t.Errorf("got %s", got)
	}
}

func TestStagesAgreeOnALibrarysBindings(t *testing.T) {
	lib := autoLibrary(t, "lib.glsl", "uniform sampler2D lib; float f() { return textureLod(lib, vec2(0), 0.0).x; }", goshade.Relaxed)
	stages := must(goshade.CompileStages(t.Context(), []goshade.Source{
		{Name: "a.vert", Text: []byte("#version 330\nfloat f(); void main() { gl_Position = vec4(f()); }")},
		{Name: "a.frag", Text: []byte("#version 330\nuniform sampler2D own; out vec4 o; float f(); void main() { o = f() * texture(own, vec2(0)); }")},
	}, &goshade.Options{Dialect: goshade.Relaxed, Libraries: []*spirv.Library{lib}}))
	if got := numbers(stages.Modules[0], "Binding") + ", " + numbers(stages.Modules[1], "Binding"); got != "lib=1, lib=1 own=0" {
		t.Errorf("got %s", got)
	}
}

func TestWhatClashesInOneFileClashesAcrossALink(t *testing.T) {
	for _, row := range []struct{ library, shader, want string }{
		{"layout(constant_id = 0) const uint x = 3u;", "layout(constant_id = 0) const float y = 0.5;", "y in a.frag and x in lib differ, but both are specialization constant 0"},
		{"layout(constant_id = 0) const int x = 3;", "layout(constant_id = 0) const int y = 3;", "specialization constant 0"},
		{"layout(constant_id = 0) const int x = 3;", "layout(constant_id = 0) const int x = 4; const int y = x;", "specialization constant 0"},
		{"layout(location = 1) in float x;", "layout(location = 1) in float y;", "both are at location 1"},
		{"layout(push_constant) uniform A { float x; };", "layout(push_constant) uniform B { float y; };", "the push constants"},
		{"layout(constant_id = 0) const int x = 3;", "layout(constant_id = 0) const int x = 3; const int y = x;", ""},
		{"layout(location = 1) in float x;", "layout(location = 1) in float x; float y;", ""},
	} {
		_, err := compileGLSL(t, "a.frag", row.shader+" float f(); layout(location = 0) out float o; void main() { o = f() + float(y); }",
			goshade.Options{Libraries: []*spirv.Library{library(t, "lib", row.library+" float f() { return float(x); }")}})
		if (err == nil) != (row.want == "") || err != nil && !strings.Contains(err.Error(), row.want) {
			t.Errorf("%s with %s: got %v, want %q", row.shader, row.library, err, row.want)
		}
	}
	lib := autoLibrary(t, "lib", "uniform float gain; float f() { return gain; }", goshade.Relaxed)
	_, err := compileGLSL(t, "a.frag", "uniform float bias, gain; float f(); out float o; void main() { o = f() + gain; }",
		goshade.Options{Dialect: goshade.Relaxed, Libraries: []*spirv.Library{lib}})
	if err == nil || !strings.Contains(err.Error(), "gain would be in two blocks") {
		t.Errorf("got %v", err)
	}
}

func TestALibraryAssumesNothingOfItsShader(t *testing.T) {
	const lanes = "float f() { return float(gl_WorkGroupSize.x); }"
	for name, source := range map[string]string{"lib.comp": lanes, "lib.frag": "layout(early_fragment_tests) in; void f() {}"} {
		if _, err := compileGLSL(t, name, source, goshade.Options{Library: true}); err == nil {
			t.Errorf("%s is accepted", source)
		}
	}
	for size, want := range map[string]string{"local_size_x = 1": "", "local_size_x = 4": "as 4 x 1 x 1", "local_size_x_id = 2": "as constant 2"} {
		lib := library(t, "lib.comp", "layout("+size+") in; "+lanes)
		_, err := compileGLSL(t, "a.comp", kernel+"float f(); void main() { o[0] = f(); }", goshade.Options{Libraries: []*spirv.Library{lib}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", size, err)
		}
	}
	depth := library(t, "lib.frag", "void f() { gl_FragDepth = 0.5; }")
	module := must(compileGLSL(t, "a.frag", "void f(); void main() { f(); }", goshade.Options{Libraries: []*spirv.Library{depth}})).Module
	wantText(t, module, map[string]int{"DepthReplacing": 1})
}

func TestOverloadsOnLikeStructsAreToldApartByName(t *testing.T) {
	const structs = "struct A { float x; }; struct C { float x; }; struct D { float x; };"
	compiled := must(compileGLSL(t, "lib", structs+"float f(A a) { return a.x; } float f(C c) { return -c.x; }", goshade.Options{Library: true})).Module
	if err := compiled.Optimize(t.Context(), &spirv.OptimizeOptions{Strip: true}); err != nil {
		t.Fatal(err)
	}
	relinked := must(spirv.Link([]*spirv.Library{must(spirv.NewLibrary("lib", compiled))}, nil))
	options := goshade.Options{Libraries: []*spirv.Library{must(spirv.NewLibrary("lib", relinked))}}
	module := must(compileGLSL(t, "a.comp", kernel+structs+"float f(C); float f(A); void main() { o[0] = f(C(2)); o[1] = f(A(5)); }", options)).Module
	if got := resultOf(t, module); got != "[-2 5 3 4]" {
		t.Errorf("got %s", got)
	}
	if _, err := compileGLSL(t, "a.comp", kernel+structs+"float f(D); void main() { o[0] = f(D(2)); }", options); err == nil {
		t.Error("one of two overloads was picked at random")
	}
}

func TestAForgottenOutIsNoticedInAGlslangLibrary(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lib.spv")
	testenv.RunPeer(t, []byte("#version 450\nvoid grow(inout float x) { x++; } float twice(float x) { x *= 2.0; return x; }"),
		"glslangValidator", "-V", "--no-link", "--stdin", "-S", "comp", "-o", path)
	options := goshade.Options{Libraries: []*spirv.Library{must(spirv.NewLibrary("theirs", must(spirv.Decode(must(os.ReadFile(path))))))}}
	must(compileGLSL(t, "a.comp", kernel+"float twice(float); void main() { o[0] = twice(o[0]); }", options))
	if _, err := compileGLSL(t, "a.comp", kernel+"void grow(float); void main() { grow(o[0]); }", options); err == nil || !strings.Contains(err.Error(), "out or inout") {
		t.Errorf("got %v", err)
	}
}
