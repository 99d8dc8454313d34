package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compileGLSL(t *testing.T, name, source string, options goshade.Options) (*goshade.Result, error) {
	return goshade.Compile(t.Context(), name, []byte("#version 450\n"+source), &options)
}

func library(t *testing.T, name, source string, dependencies ...*spirv.Library) *spirv.Library {
	return must(spirv.NewLibrary(name, must(compileGLSL(t, name, source, goshade.Options{Library: true, Libraries: dependencies})).Module))
}

func assembled(name, text string) *spirv.Library {
	return must(spirv.NewLibrary(name, must(spirv.Assemble(text, nil))))
}

const kernel = "layout(local_size_x = 1) in; layout(binding = 0) buffer B { float o[4]; };\n"

func resultOf(t *testing.T, module *spirv.Module) string {
	var o []float32
	if err := must(run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"o": []float32{1, 2, 3, 4}}})).Read("o", &o); err != nil {
		t.Error(err)
	}
	return fmt.Sprint(o)
}

func wantText(t *testing.T, module *spirv.Module, counts map[string]int) {
	t.Helper()
	text := module.Disassemble(nil)
	for part, want := range counts {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q appears %d times, want %d, in:\n%s", part, got, want, text)
		}
	}
}

func TestCopyBetweenMergedTypesStaysValid(t *testing.T) {
	twins := assembled("twins", `OpCapability Shader  OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %main "main"  OpExecutionMode %main LocalSize 1 1 1
		%void = OpTypeVoid  %fn = OpTypeFunction %void  %float = OpTypeFloat 32
		%A = OpTypeStruct %float  %B = OpTypeStruct %float  %a = OpConstantNull %A
		%main = OpFunction %void None %fn  %entry = OpLabel  %b = OpCopyLogical %B %a  OpReturn  OpFunctionEnd`)
	wantText(t, must(spirv.Link([]*spirv.Library{twins}, nil)), map[string]int{"OpTypeStruct": 1, "OpCopyObject": 1})
}

func TestLibrariesSupplyOverloadsAndDependOnEachOther(t *testing.T) {
	base := library(t, "base", "float twice(float x) { return 2 * x; } vec2 twice(vec2 x) { return 3 * x; } double unused(double x) { return x; }")
	const middle = "struct S { float a; vec2 b; }; float twice(float); void grow(inout S s, out float old) { old = s.a; s.a = twice(s.a); }"
	const shader = kernel + `struct T { float x; vec2 y; }; void grow(inout T, out float); vec2 twice(vec2);
void main() { T t = T(o[3], vec2(5)); float old; grow(t, old); o = float[](t.x, old, twice(t.y).x, o[0]); }`
	for _, libraries := range [][]*spirv.Library{{library(t, "open", middle), base}, {base, library(t, "closed", middle, base)}} {
		module := must(compileGLSL(t, "a.comp", shader, goshade.Options{Libraries: libraries})).Module
		if got := resultOf(t, module); got != "[8 4 15 1]" {
			t.Errorf("got %s", got)
		}
		wantText(t, module, map[string]int{"Linkage": 0, "OpTypeFloat": 1, "Float64": 0, "unused": 0})
	}
}

func TestGLSLAndGoCallEachOther(t *testing.T) {
	const source = `package lib
import "github.com/goshade/goshade/gpu"
var offsets = [2]float32{gpu.Sqrt(float32(100)), 20}
func scale(v *gpu.Vec2) float32
func Shift(v *gpu.Vec2, i int32) float32 { v.X += offsets[i]; return scale(v) }
func Skipped(s []float32) {}`
	compiled := must(gosource.Compile(t.Context(), "lib.go", []byte(source), &gosource.Options{Library: true}))
	if len(compiled.Diagnostics) != 1 || !strings.Contains(compiled.Diagnostics[0].Message, "Skipped is left out") {
		t.Errorf("got %v", compiled.Diagnostics)
	}
	scale := must(compileGLSL(t, "scale.comp", "float scale(inout vec2 v) { v *= 2; return gl_WorkGroupID.x + 7; }", goshade.Options{Library: true}))
	shared := []*spirv.Library{must(spirv.NewLibrary("go", compiled.Module)), must(spirv.NewLibrary("glsl", scale.Module))}
	const shader = kernel + `float Shift(inout vec2, int);
void main() { vec2 v = vec2(o[0], o[1]); o[2] = Shift(v, int(gl_WorkGroupID.y)); o[0] = v.x; o[1] = v.y; }`
	var compiles sync.WaitGroup
	for _, goal := range slices.Repeat([]goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed}, 2) {
		compiles.Go(func() {
			result, err := compileGLSL(t, "a.comp", shader, goshade.Options{Libraries: shared, Optimize: goal})
			if err != nil || resultOf(t, result.Module) != "[22 4 7 4]" {
				t.Errorf("wrong result; error %v", err)
			}
		})
	}
	compiles.Wait()
}

func TestBadSymbolsNameBothSides(t *testing.T) {
	a, b := library(t, "a.spv", "float noise(vec2 p) { return p.x; }"), library(t, "b.spv", "int noise(vec2 p) { return 1; }")
	newer := must(spirv.NewLibrary("new.spv", must(compileGLSL(t, "new", "void f() {}", goshade.Options{Library: true, TargetEnv: "vulkan1.2"})).Module))
	for _, row := range []struct {
		declaration, call string
		libraries         []*spirv.Library
		want              string
	}{
		{"float noisy(vec2)", "noisy(vec2(1))", []*spirv.Library{a}, "s.comp imports float noisy(vec2), which is not in a.spv; did you mean"},
		{"float noise(vec3)", "noise(vec3(1))", []*spirv.Library{a}, "s.comp imports float noise(vec3), but a.spv exports float noise(vec2)"},
		{"float noise(vec2)", "noise(vec2(1))", []*spirv.Library{b}, "but b.spv exports int noise(vec2)"},
		{"float noise(vec2)", "noise(vec2(1))", []*spirv.Library{a, b}, "defined twice: in a.spv and in b.spv"},
		{"void f()", "f()", []*spirv.Library{newer}, "new.spv is SPIR-V 1.5, but s.comp is for 1.0"},
		{"void f()", "f()", []*spirv.Library{library(t, "f", "void g(); void f() { g(); }")}, "f imports void g()"},
		{"void f()", "f()", []*spirv.Library{library(t, "f", "void g(); void f() { g(); }"), library(t, "g", "void f(); void g() { f(); }")}, "not valid"},
		{"void f()", "f()", []*spirv.Library{nil}, "NewLibrary"},
	} {
		_, err := compileGLSL(t, "s.comp", kernel+row.declaration+";\nvoid main() { "+row.call+"; }", goshade.Options{Libraries: row.libraries})
		if err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("got %v, want %q", err, row.want)
		}
	}
}

const openCL = `OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
OpMemoryModel Physical64 OpenCL
`

func TestKernelsLinkVariablesAndGroups(t *testing.T) {
	const types = `%uint = OpTypeInt 32 0
%ptr = OpTypePointer CrossWorkgroup %uint
%void = OpTypeVoid
%fn = OpTypeFunction %void
`
	user := assembled("user", openCL+`OpEntryPoint Kernel %main "k" %v
OpDecorate %v LinkageAttributes "v" Import
`+types+`%v = OpVariable %ptr CrossWorkgroup
%main = OpFunction %void None %fn
%1 = OpLabel
%2 = OpLoad %uint %v
OpReturn
OpFunctionEnd`)
	owner := assembled("owner", openCL+`OpDecorate %v LinkageAttributes "v" Export
OpDecorate %group Alignment 4
%group = OpDecorationGroup
OpGroupDecorate %group %v %dead
`+types+`%c = OpConstant %uint 42
%v = OpVariable %ptr CrossWorkgroup %c
%dead = OpVariable %ptr CrossWorkgroup`)
	wantText(t, must(spirv.Link([]*spirv.Library{user, owner}, nil)), map[string]int{"OpVariable": 1, "Alignment": 1, "%uint 42": 1, "Linkage": 0})
	wantText(t, must(spirv.Link([]*spirv.Library{user, owner}, &spirv.LinkOptions{Library: true})), map[string]int{"Export": 1, "Import": 0})
	wantText(t, must(spirv.Link([]*spirv.Library{user}, &spirv.LinkOptions{Library: true})), map[string]int{"Import": 1})
	if _, err := spirv.Link([]*spirv.Library{user, library(t, "glsl", "void f() {}")}, nil); err == nil || !strings.Contains(err.Error(), "memory models of glsl") {
		t.Errorf("got %v", err)
	}
}

func TestEachKernelKeepsItsWorkgroupSize(t *testing.T) {
	sized := func(name, size string) *spirv.Library {
		text := must(compileGLSL(t, "a.comp", "layout("+size+") in; layout(binding = 0) buffer B { uvec3 o; }; void main() { o = gl_WorkGroupSize; }",
			goshade.Options{})).Module.Disassemble(nil)
		return must(spirv.NewLibrary(name, must(spirv.Assemble(strings.Replace(text, `"main"`, `"`+name+`"`, 1), nil))))
	}
	a := sized("a", "local_size_x = 2")
	wantText(t, must(spirv.Link([]*spirv.Library{a, sized("b", "local_size_x = 4")}, nil)),
		map[string]int{"BuiltIn WorkgroupSize": 0, "LocalSize 2 1 1": 1, "LocalSize 4 1 1": 1, "Binding 0": 1})
	onlyConstant := assembled("d", `; Version: 1.0
		OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %d "d" OpDecorate %size BuiltIn WorkgroupSize
		%void = OpTypeVoid  %action = OpTypeFunction %void  %uint = OpTypeInt 32 0  %uvec3 = OpTypeVector %uint 3
		%three = OpConstant %uint 3  %size = OpConstantComposite %uvec3 %three %three %three
		%d = OpFunction %void None %action  %top = OpLabel OpReturn OpFunctionEnd`)
	wantText(t, must(spirv.Link([]*spirv.Library{a, onlyConstant}, nil)), map[string]int{"BuiltIn WorkgroupSize": 0, "LocalSize 2 1 1": 1, "LocalSize 3 3 3": 1})
	for want, other := range map[string]*spirv.Library{"entry point a is defined twice": a, "would apply to the kernel of a": sized("c", "local_size_x_id = 0")} {
		if _, err := spirv.Link([]*spirv.Library{a, other}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestKhronosToolsReadALibrary(t *testing.T) {
	compiled := must(compileGLSL(t, "lib", "float f(float x) { return x; } float f(int x) { return x; }", goshade.Options{Library: true}))
	testenv.RunPeer(t, must(compiled.Module.Encode()), "spirv-val", "-")
	linked := testenv.RunPeer(t, must(compiled.Module.Encode()), "spirv-link", "--create-library", "-", "-o", "-")
	wantText(t, must(spirv.Decode(linked)), map[string]int{`"f(float)" Export`: 1, `"f(int)" Export`: 1})
}

func TestGlslangLibrariesLink(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lib.spv")
	testenv.RunPeer(t, []byte("#version 450\nfloat mad(float a, inout float b) { b++; return a * b; }"),
		"glslangValidator", "-V", "--no-link", "--stdin", "-S", "comp", "-o", path)
	theirs := must(spirv.NewLibrary("theirs", must(spirv.Decode(must(os.ReadFile(path))))))
	compiled := must(compileGLSL(t, "a.comp", kernel+"float mad(float, inout float); void main() { o[0] = mad(o[1], o[2]); }",
		goshade.Options{Libraries: []*spirv.Library{theirs}}))
	if got := resultOf(t, compiled.Module); got != "[8 2 4 4]" {
		t.Errorf("got %s", got)
	}
}
