package golang_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/internal/front/golang/testdata/kernels"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

// shader completes a source that has no package clause, and in which ' stands for a backquote.
func shader(source string) []byte {
	if !strings.HasPrefix(source, "package") {
		source = `package main; import "github.com/goshade/goshade/gpu"; var _ gpu.Compute; ` + source
	}
	return []byte(strings.ReplaceAll(source, "'", "`"))
}

func compile(t testing.TB, source string, options *gosource.Options) *spirv.Module {
	t.Helper()
	result, err := gosource.Compile(t.Context(), "shader.go", shader(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

func onVulkan(t *testing.T) bool { return strings.Contains(t.Name(), "/vulkan") }

func execute(t *testing.T, device *run.Device, job run.Job) *run.Result {
	t.Helper()
	result, err := device.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func read[T any](t *testing.T, result *run.Result, name string) (value T) {
	t.Helper()
	if err := result.Read(name, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func wantEqual(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestKernelsMatchNativeGo(t *testing.T) {
	newIO := func() *kernels.IO {
		io := &kernels.IO{Out: make([]uint32, 1024)}
		for i := range uint32(64) {
			io.In = append(io.In, i)
		}
		return io
	}
	for _, goal := range []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed} {
		compiled, err := gosource.CompilePackage(t.Context(), "testdata/kernels", &gosource.Options{Optimize: goal})
		if err != nil {
			t.Fatal(err)
		}
		devices.Each(t, func(t *testing.T, device *run.Device) {
			for _, name := range slices.Sorted(maps.Keys(kernels.All)) {
				if goal == goshade.ForSpeed && onVulkan(t) {
					return // it takes long, and the optimizer has tests of its own there
				}
				t.Run(fmt.Sprint(name, "/O", goal), func(t *testing.T) {
					native, io := newIO(), newIO()
					if err := gpu.Dispatch(gpu.Grid{}, kernels.All[name], native); err != nil || native.Out[0] == 0 {
						t.Fatalf("natively: %d results, %v", native.Out[0], err)
					}
					result := execute(t, device, run.Job{Module: compiled.Module, Entry: name, Bind: map[string]any{"Out": io.Out, "In": io.In}})
					for i, got := range read[[]uint32](t, result, "Out") {
						if got != native.Out[i] {
							t.Errorf("result %d is %#x, and natively %#x", i, got, native.Out[i])
						}
					}
				})
			}
		})
	}
}

func TestSpirvValAcceptsTheKernels(t *testing.T) {
	for _, env := range []string{"vulkan1.0", "vulkan1.3"} {
		compiled, err := gosource.CompilePackage(t.Context(), "testdata/kernels", &gosource.Options{TargetEnv: env, Debug: true})
		if err != nil {
			t.Fatal(err)
		}
		binary, _ := compiled.Module.Encode()
		testenv.RunPeer(t, binary, "spirv-val", "--target-env", env, "-")
	}
}

func TestWhatPanicsInGoIsAnErrorInRun(t *testing.T) {
	for _, statement := range []string{
		`io.Out[one+7] = 1`,
		`var a [2]uint32; io.Out[0] = a[one+1]`,
		`i := 2; io.Out[0] = [2]uint32{one}[i]`,
		`i := -1; io.Out[i] = one`,
		`io.Out[:2][one+1] = 1`,
		`io.Out[2:][int32(one)-2] = 1`,
		`io.Out[uint64(one)<<32] = 1`,
		`io.Out[int8(one+254)] = 1`,
		`_ = io.Out[one+2:2]`,
		`_ = io.Out[:one+8]`,
		`_ = [3]uint32(io.Out[:one])`,
		`io.Out[0] = 5 / (one - 1)`,
		`io.Out[0] = uint32(5 % int32(one-1))`,
		`io.Out[0] = one << -int32(one)`,
		`if one == 1 { panic("no") }`,
		`for s := io.Out; ; s = s[one+2:] {}`,
	} {
		module := compile(t, "type IO struct { Out []uint32 'gpu:\"binding=0\"' }\n//gpu:compute size=1\n"+
			"func K(c gpu.Compute, io *IO) { one := c.Groups.X\n"+statement+"\n}", nil)
		_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"Out": make([]uint32, 8)}})
		if fault, ok := errors.AsType[*run.Fault](err); !ok || fault.Line != 4 {
			t.Errorf("%s: got %v, want a fault on line 4", statement, err)
		}
	}
}

func BenchmarkCompileReduction(b *testing.B) {
	for b.Loop() {
		if _, err := gosource.CompilePackage(b.Context(), "../../../examples/go/reduce", nil); err != nil {
			b.Fatal(err)
		}
	}
}
