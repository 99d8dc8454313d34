package legalize_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

type values = map[string]any

// kernel is the start of a compute shader that writes words.
const kernel = `layout(local_size_x = 1) in;
	layout(set = 0, binding = 0, std430) buffer Out { uint w[64]; };
`

// compile makes a module of a shader without its #version, ready for a pass.
func compile(t *testing.T, name, source string, optimize goshade.Optimization) *ir.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), name, []byte("#version 460\n"+source), &goshade.Options{TargetEnv: "vulkan1.2", Optimize: optimize})
	if err != nil {
		t.Fatal(err)
	}
	return prepare(t, (*ir.Handle)(result.Module).Module())
}

func prepare(t *testing.T, m *ir.Module) *ir.Module {
	t.Helper()
	if err := legalize.PickEntry(m, ""); err != nil {
		t.Fatal(err)
	}
	legalize.Prune(m, false)
	return m
}

func public(m *ir.Module) *spirv.Module { return (*spirv.Module)(m.Handle()) }

func text(m *ir.Module) string { return public(m).String() }

// apply returns what a pass makes of a copy of the module, which must be valid.
func apply(t *testing.T, m *ir.Module, pass func(*ir.Module) error) *ir.Module {
	t.Helper()
	m = m.Clone()
	if err := pass(m); err != nil {
		t.Fatal(err)
	}
	legalize.Prune(m, true)
	features.Declare(m)
	if err := validate.Module(m, validate.Permissive(target.Env{})); err != nil {
		t.Fatalf("%v\n%s", err, text(m))
	}
	return m
}

// execute runs a module on the interpreter, and returns the named results.
func execute(t *testing.T, m *ir.Module, job run.Job, names ...string) []any {
	t.Helper()
	job.Module = public(m)
	result, err := run.CPU().Run(t.Context(), job)
	if err != nil {
		t.Fatalf("%v\n%s", err, text(m))
	}
	read := make([]any, len(names))
	for i, name := range names {
		if err := result.Read(name, &read[i]); err != nil {
			t.Fatal(err)
		}
	}
	return read
}

func wantSame(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("after the pass: %v\nbefore it:      %v", got, want)
	}
}

// keepsWords checks that a kernel, optimized or not, writes the same words after a pass. It gives check each result.
func keepsWords(t *testing.T, source string, bind values, pass func(*ir.Module) error, check func(*ir.Module)) {
	t.Helper()
	job := run.Job{Bind: values{"0.0": make([]byte, 256)}}
	for name, value := range bind {
		job.Bind[name] = value
	}
	for _, optimize := range []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed} {
		before := compile(t, "test.comp", kernel+source, optimize)
		after := apply(t, before, pass)
		wantSame(t, execute(t, after, job, "0.0"), execute(t, before, job, "0.0"))
		check(after)
	}
}

// wantGone fails if a line of the module's text has one of the words.
func wantGone(t *testing.T, m *ir.Module, words ...string) {
	t.Helper()
	for id := range m.All() {
		for _, word := range words {
			if line := asm.Format(m, id) + " "; m.Op(id) != grammar.OpName && strings.Contains(line, " "+word+" ") {
				t.Errorf("%s is still there", line)
			}
		}
	}
}
