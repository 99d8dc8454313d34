package run_test

import (
	"os"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

const nested = `#version 450
layout(binding = 0) buffer B { float v[]; };
float inner(int k) {
    float table[2] = float[](v[0], 2.0);
    { return table[k]; }
}
float outer(int k) { return inner(k + 1); }
void main() {
    float sum;
    for (int i = 0; i < int(v[0]); i++) sum = v[i];
    v[0] = outer(int(v[1])) + sum;
}`

// stripped returns a module without its OpName instructions, as a binary would arrive.
func stripped(binary []byte) *spirv.Module {
	m := must(ir.Decode(binary))
	m.Sections[ir.Names] = nil
	return (*spirv.Module)(m.Handle())
}

func wantNamesAndCalls(t *testing.T, module *spirv.Module) {
	t.Helper()
	mustRun(t, run.CPU(), run.Job{Module: module, Bind: values{"0.0": []int{1, 0}}})
	_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"0.0": []int{1, 1}}})
	wantError(t, err, "a.comp:5: invocation (0, 0, 0): index 2 is out of bounds for table, whose length is 2 (in inner, called at a.comp:7; in outer, called at a.comp:11)")
	_, err = run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"0.0": []int{0, 0}}})
	wantError(t, err, "a.comp:11: invocation (0, 0, 0): a never-written value of sum reaches")
}

func TestFaultsNameTheVariableAndTheCalls(t *testing.T) {
	wantNamesAndCalls(t, must(goshade.Compile(t.Context(), "a.comp", []byte(nested), nil)).Module)
	for _, options := range []*goshade.Options{{DebugInfo: goshade.DebugInfoWithSource}, {DebugInfo: goshade.DebugInfoWithSource, Optimize: goshade.ForSpeed}} {
		compiled := must(goshade.Compile(t.Context(), "a.comp", []byte(nested), options))
		wantNamesAndCalls(t, stripped(must(compiled.Module.Encode())))
	}
}

func TestFaultsUseGlslangsDebugInformation(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.comp", []byte(nested), 0o600); err != nil {
		t.Fatal(err)
	}
	testenv.RunPeer(t, nil, "glslang", "-V", "-gVS", "a.comp", "-o", "a.spv")
	wantNamesAndCalls(t, stripped(must(os.ReadFile("a.spv"))))
}

func TestIndexPastAGoSubSliceShowsItsNumbers(t *testing.T) {
	const source = "package p\nimport \"github.com/goshade/goshade/gpu\"\ntype IO struct { V []int32 `gpu:\"binding=0\"` }\n" +
		"//gpu:compute size=1\nfunc K(c gpu.Compute, io *IO) { io.V[1:3][io.V[0]] = 1 }"
	module := must(gosource.Compile(t.Context(), "k.go", []byte(source), nil)).Module
	_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"V": []int{-2, 0, 0, 0}}})
	wantError(t, err, "k.go:5: invocation (0, 0, 0): panic: index out of range [-2] with length 2")
}
