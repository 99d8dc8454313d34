package golang_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("want %q in:\n%s", part, text[:min(len(text), 4000)])
		}
	}
}

func TestTexturesAndSamplersAreBoundApart(t *testing.T) {
	module := compile(t, `type IO struct {
	Out      []float32      'gpu:"binding=0,writeonly"'
	Texture  gpu.Texture2D  'gpu:"binding=1"'
	Samplers [2]gpu.Sampler 'gpu:"binding=2"'
}
func red(s gpu.Sampler2D) float32 { return s.Sample(gpu.V2(0.625, 0.5)).X }
//gpu:compute size=1
func K(c gpu.Compute, io *IO) {
	io.Out[0], io.Out[1] = red(io.Texture.With(io.Samplers[0])), red(io.Texture.With(io.Samplers[c.Groups.X]))
	io.Out[2] = io.Texture.Fetch(gpu.IV2(io.Texture.With(io.Samplers[0]).Size(0).X-1, 0), 0).X
}`, nil)
	wantText(t, module.String(), "NonReadable", "NonUniform")
	image := gpu.NewImage2D(2, 1)
	image.Store(gpu.IV2(1, 0), gpu.Vec4{X: 8})
	texture, at := gpu.NewTexture2D(image), gpu.V2(0.625, 0.5)
	wantEqual(t, []float32{
		texture.With(gpu.Sampler{}).Sample(at).X, texture.With(gpu.NewSampler(gpu.Sampling{Nearest: true})).Sample(at).X, texture.Fetch(gpu.IV2(1, 0), 0).X,
	}, "[6 8 8]")
	devices.Each(t, func(t *testing.T, device *run.Device) {
		result := execute(t, device, run.Job{Module: module, Bind: map[string]any{
			"Out": make([]float32, 3), "Samplers": []run.Sampler{{}, {Filter: run.Nearest}},
			"Texture": run.Image{Texels: []float32{0, 0, 0, 0, 8, 0, 0, 0}, Width: 2, Height: 1, Format: "rgba32f"},
		}})
		wantEqual(t, read[[]float32](t, result, "Out"), "[6 8 8]")
	})
}

func TestFunctionsTakeFloatsAtomicallyAndNamedNumbers(t *testing.T) {
	module := compile(t, `type metres float32
type IO struct { Out []metres 'gpu:"binding=0"' }
//gpu:compute size=4
func K(c gpu.Compute, io *IO, count *int) {
	i := int(c.Local.X)
	gpu.AtomicAdd(&io.Out[0], gpu.Sqrt(metres(i*i))/2)
	gpu.AtomicMax(&io.Out[1], metres(gpu.Clamp(i-9, -7, -1)))
	gpu.AtomicAdd(count, gpu.Abs(gpu.BitfieldExtract(i, 0, 2)))
	c.Barrier()
	gpu.AtomicStore(&io.Out[2], metres(gpu.AtomicLoad(count)))
}`, nil)
	result := execute(t, run.CPU(), run.Job{Module: module, Bind: map[string]any{"Out": []float32{0, -100, 0}}})
	wantEqual(t, read[[]float32](t, result, "Out"), "[3 -6 4]")
}

func TestStagesCompileForOpenGL(t *testing.T) {
	for _, folder := range []string{"../../../examples/go/lit", "../../../examples/go/particles", "../../../examples/go/clouds"} {
		result, err := gosource.CompilePackage(t.Context(), folder, &gosource.Options{TargetEnv: "opengl"})
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, result.Module.String(), "!DescriptorSet", "!PushConstant")
		binary, _ := result.Module.Encode()
		testenv.RunPeer(t, binary, "spirv-val", "--target-env", "opengl4.5", "-")
	}
	wantText(t, compile(t, graphics, &gosource.Options{TargetEnv: "opengl"}).String(), "BuiltIn VertexId", "BuiltIn InstanceId")
}

func TestOtherTranslatorsTakeTheInstructions(t *testing.T) {
	source := `package main
import ("math/bits"; "github.com/goshade/goshade/gpu")
//gpu:fragment
func F(f gpu.Fragment, x uint32, v gpu.UVec2) (uint32, gpu.UVec2) {
	if x == 0 { f.Discard() }
	return bits.RotateLeft32(-x, int(x)), v
}`
	wantText(t, compile(t, source, nil).String(), "!OpSNegate", "OpKill")
	wantText(t, compile(t, source, &gosource.Options{TargetEnv: "vulkan1.3"}).String(), "OpDemoteToHelperInvocation", "!OpKill")
}

func TestDebugInformationDescribesTheSource(t *testing.T) {
	wantText(t, compile(t, graphics, &gosource.Options{Debug: true}).String(), "func Frag(f gpu.Fragment", "OpLine")
	for _, goal := range []goshade.Optimization{goshade.NoOptimization, goshade.ForSpeed} {
		result, err := gosource.CompilePackage(t.Context(), "testdata/kernels",
			&gosource.Options{Entry: "Iterators", DebugInfo: goshade.DebugInfoWithSource, Optimize: goal})
		if err != nil {
			t.Fatal(err)
		}
		if goal == goshade.NoOptimization {
			wantText(t, result.Module.String(), `OpString "ended"`, `OpString "firstProduct"`, "DebugLexicalBlock", "DebugDeclare", "func upTo(", "!func Sqrt[")
		}
		binary, _ := result.Module.Encode()
		testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.0", "-")
	}
}

func TestMessagesMarkTheTextAtFault(t *testing.T) {
	for statement, want := range map[string]string{
		`io.In[x+1] = 1`:           "io.In[x+1]",
		`_ = append(io.Out, 1, 2)`: "append(io.Out, 1, 2)",
		`x = float32(x) * 2`:       "float32(x) * 2",
		`x = undefined + 1`:        "undefined",
	} {
		source := shader(inKernel + statement + "\n}")
		_, err := gosource.Compile(t.Context(), "shader.go", source, nil)
		refusal, ok := errors.AsType[*goshade.Error](err)
		if !ok {
			t.Fatalf("%s: %v", statement, err)
		}
		if at := refusal.Diagnostics[0]; at.Length != len(want) || at.Column != 1+strings.Index(statement, want) {
			t.Errorf("%s: got column %d and length %d, want %q", statement, at.Column, at.Length, want)
		}
	}
}

func TestHostCodeMayUseCgo(t *testing.T) {
	compile(t, `package main
import ("C"; "github.com/goshade/goshade/gpu")
var table, handle = [2]float32{1, 2}, C.open()
func init() { C.flags[0] = C.int(table[0]); for i := range C.list { C.use(C.list[i:], func(C.int) {}) } }
func main() { C.state.x++; *C.p = handle }
//gpu:fragment
func F(gpu.Fragment) float32 { return table[1] }`, nil)
}

func TestInliningIsBounded(t *testing.T) {
	source := "func f0(p *int) *int { return p }\n"
	for i := 1; i < 40; i++ {
		source += fmt.Sprintf("func f%d(p *int) *int { return f%d(f%[2]d(p)) }\n", i, i-1)
	}
	_, err := gosource.Compile(t.Context(), "shader.go", shader(source+"//gpu:compute size=1\nfunc K(gpu.Compute) { f39(new(int)) }"), nil)
	wantText(t, err.Error(), "more than 262144 statements")
}

func TestADirectiveWithASpaceGetsAHint(t *testing.T) {
	_, err := gosource.Compile(t.Context(), "shader.go", shader("\n// gpu:compute size=1\nfunc K(gpu.Compute) {}"), nil)
	wantText(t, err.Error(), "no space after its slashes: //gpu:compute size=1")
}

func TestBuildConstraintsAreObeyedOrRefused(t *testing.T) {
	testenv.Tool(t, "go")
	folder := t.TempDir() // which is in no module
	for name, text := range map[string]string{
		"k.go":     string(shader("\n//gpu:compute size=width\nfunc K(gpu.Compute) {}")),
		"with.go":  "//go:build other\n\npackage main\nconst width = 3",
		"other.go": "//go:build !other\n\npackage main\nconst width = 5",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	result, err := gosource.CompilePackage(t.Context(), folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, result.Module.String(), "LocalSize 5 1 1")
	t.Setenv("PATH", "")
	_, err = gosource.CompilePackage(t.Context(), folder, nil)
	wantText(t, err.Error(), "only the go command can tell")
}
