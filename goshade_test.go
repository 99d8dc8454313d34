package goshade_test

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/spv/ir"
)

var examples = []string{"examples/glsl/lit.vert", "examples/glsl/lit.frag", "examples/glsl/histogram.comp"}

func compileExample(t testing.TB, name string, options *goshade.Options) []byte {
	result, err := goshade.CompileFS(context.Background(), shaders, name, options)
	if err != nil {
		t.Error(err)
		return nil
	}
	code, err := result.Module.Encode()
	if err != nil {
		t.Error(err)
	}
	return code
}

func TestConcurrentCompilesGiveTheSameBytes(t *testing.T) {
	options := &goshade.Options{Debug: true}
	var want [][]byte
	for _, name := range examples {
		want = append(want, compileExample(t, name, options))
	}
	var group sync.WaitGroup
	for first := range 8 {
		group.Go(func() {
			for i := first; i < first+20; i++ {
				if n := i % len(examples); !bytes.Equal(compileExample(t, examples[n], options), want[n]) {
					t.Errorf("%s came out differently", examples[n])
				}
			}
		})
	}
	group.Wait()
}

func TestAResultOutlivesItsSourceAndLaterCompiles(t *testing.T) {
	source := []byte("#version 450\nlayout(location = 0) out float kept;\nvoid main() { kept = 2.0; }")
	result, err := goshade.Compile(t.Context(), "a.frag", source, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := result.Module.String()
	clear(source)
	compileExample(t, examples[1], nil)
	if got := result.Module.String(); got != want {
		t.Errorf("the module changed from\n%s\nto\n%s", want, got)
	}
}

func TestIncludesStayInsideTheirFiles(t *testing.T) {
	files := fstest.MapFS{"top.h": {}, "lib/deep.h": {Data: []byte(`#include "../top.h"`)}, "s/near.h": {}}
	options := &goshade.Options{Files: files, IncludeDirs: []string{"lib"}}
	check := func(include string, options *goshade.Options) (*goshade.Result, error) {
		return goshade.Check(t.Context(), "s/a.vert", []byte("#version 450\n#include "+include+"\nvoid main() {}"), options)
	}
	if result, err := check("<deep.h>\n#include \"./near.h\"", options); err != nil || !slices.Equal(result.Files, []string{"s/a.vert", "lib/deep.h", "top.h", "s/near.h"}) {
		t.Errorf("read %v: %v", result.Files, err)
	}
	if _, err := check(`"../../top.h"`, &goshade.Options{Files: files, IncludeDirs: []string{"lib/deeper"}}); err != nil {
		t.Errorf("the search did not go on: %v", err)
	}
	for include, want := range map[string]string{
		`"../../top.h"`: "leads outside", `"/top.h"`: "leads outside", `"..\..\top.h"`: "leads outside", "<near.h>": "no such file in lib",
	} {
		if _, err := check(include, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("#include %s: %v", include, err)
		}
	}
	if _, err := check(`"go.mod"`, nil); err == nil || !strings.Contains(err.Error(), "no files to read") {
		t.Errorf("without files: %v", err)
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	for want, options := range map[string]*goshade.Options{
		"unknown stage":        {Stage: "pixel"},
		"unknown target":       {TargetEnv: "metal"},
		"version of SPIR-V":    {TargetSPIRV: 7},
		"unknown dialect":      {Dialect: -1},
		"for checking only":    {Dialect: goshade.PlainOpenGL},
		"not for OpenGL":       {Dialect: goshade.Relaxed, TargetEnv: "opengl"},
		"must fit on one line": {Defines: map[string]string{"A": "\n#include <x>"}},
	} {
		if _, err := goshade.CompileFS(t.Context(), shaders, examples[0], options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestCancellingStopsACompile(t *testing.T) {
	source := []byte("#version 450\nshared float x;\nvoid main() {" + strings.Repeat("x = sin(x) + 1.0;\n", 200_000) + "}")
	for _, delay := range []time.Duration{0, 20 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		result, err := goshade.Compile(ctx, "long.comp", source, nil)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || result.Module != nil {
			t.Errorf("after %v: %v", delay, err)
		}
	}
}

// FuzzCompile finds panics, and shaders that pass the checker but give an invalid module.
// Run it with -fuzzminimizetime 1x: what compilers remember changes coverage, which stalls minimizing.
func FuzzCompile(f *testing.F) {
	for _, name := range append(examples, "examples/glsl/sunset.glsl") {
		source, _ := shaders.ReadFile(name)
		for dialect := range goshade.PlainOpenGL {
			f.Add(name, source, int(dialect))
		}
	}
	f.Fuzz(func(t *testing.T, name string, source []byte, dialect int) {
		options := &goshade.Options{Files: shaders, Dialect: goshade.Dialect(dialect), AutoBindings: true, AutoLocations: true}
		if _, err := goshade.Compile(t.Context(), name, source, options); errors.Is(err, goshade.ErrInternal) {
			t.Fatal(err)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		compileExample(b, examples[1], nil)
	}
}

func TestStagesAreCompiledTogether(t *testing.T) {
	sources := []goshade.Source{
		{Name: "v", Stage: "vert", Text: []byte("varying vec3 n; varying vec2 uv; void main() { n = vec3(1); uv = vec2(2); gl_Position = vec4(0); }")},
		{Name: "a.frag", Text: []byte("varying vec2 uv; varying vec3 n; void main() { gl_FragColor = uv.xyxy * n.x; }")},
	}
	options := &goshade.Options{Dialect: goshade.Relaxed}
	pipeline, err := goshade.CompileStages(t.Context(), sources, options)
	if err != nil || !slices.Equal(pipeline.Files, []string{"v", "a.frag"}) {
		t.Fatalf("read %v: %v", pipeline.Files, err)
	}
	location := regexp.MustCompile(`%uv Location \d+`)
	if written, read := location.FindString(pipeline.Modules[0].String()), location.FindString(pipeline.Modules[1].String()); written != read || read == "" {
		t.Errorf("%s feeds %s", written, read)
	}
	sources[1].Text = []byte("varying vec4 uv; void main() { gl_FragColor = uv; }")
	if pipeline, err = goshade.CompileStages(t.Context(), sources, options); err == nil || pipeline.Modules != nil || pipeline.Diagnostics[0].File != "a.frag" {
		t.Errorf("got %v", err)
	}
}

func TestTheNameChoosesWGSL(t *testing.T) {
	const source = "@compute @workgroup_size(1) fn a() {} @compute @workgroup_size(1) fn b() {}"
	for entry, want := range map[string]int{"": 2, "b": 1} {
		result, err := goshade.Compile(t.Context(), "k.wgsl", []byte(source), &goshade.Options{Entry: entry})
		if err != nil || strings.Count(result.Module.String(), "OpEntryPoint") != want {
			t.Errorf("with the entry %q: %v", entry, err)
		}
	}
}

func TestAModuleKeepsItsSourceWhenTheCallerReusesThat(t *testing.T) {
	source := []byte("\n\n@compute @workgroup_size(1) fn main() {}")
	result, err := goshade.Compile(t.Context(), "a.wgsl", source, nil)
	if err != nil {
		t.Fatal(err)
	}
	clear(source)
	if _, err := goshade.Compile(t.Context(), "b.wgsl", []byte("@fragment fn other() {}"), nil); err != nil {
		t.Fatal(err)
	}
	module := (*ir.Handle)(result.Module).Module()
	if at := module.Location(module.Functions[0].ID); at.File != "a.wgsl" || at.Line != 3 {
		t.Errorf("main is at %v", at)
	}
}
