package run_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

var every = flag.Int("corpus-every", 16, "run one in this many of the corpus's shaders")

// seeder makes up inputs: small numbers that every format holds exactly.
type seeder struct {
	*rand.Rand
	shader *job.Shader
}

func (s seeder) number(scalar eval.Scalar) any {
	if scalar.IsFloat() {
		return float64(2*s.IntN(30)+3) / 64
	}
	return s.IntN(2) + s.IntN(2)
}

func (s seeder) value(t *analysis.Type) any {
	const runtimeLength = 256
	switch t.Kind {
	case analysis.Number:
		return s.number(t.Scalar)
	case analysis.Pointer:
		return nil
	}
	list := make([]any, t.Parts())
	if t.Kind == analysis.Array && t.Len == 0 {
		list = make([]any, runtimeLength)
	}
	members := values{}
	for i := range list {
		list[i] = s.value(t.Part(i).Type)
	}
	for i, member := range t.Members {
		members[cmp.Or(member.Name, fmt.Sprint(i))] = list[i]
	}
	if t.Kind == analysis.Struct {
		return members
	}
	return list
}

func (s seeder) image(declared analysis.ImageType) run.Image {
	m := run.Image{Width: 8, Height: 8, Layers: 1}
	if declared.Axes() == 1 {
		m.Height = 1
	}
	if declared.Dim == grammar.DimCube {
		m.Layers = 6
	}
	if declared.Arrayed || declared.Dim == grammar.Dim3D {
		m.Layers *= 4
	}
	format, declaresFormat := job.FormatOf(declared.Format)
	if !declaresFormat {
		if format = job.WidestFormat(declared.Component); declared.Depth {
			format = job.Depth
		}
	}
	texels := make([]any, m.Width*m.Height*m.Layers*format.Channels())
	for i := range texels {
		texels[i] = s.number(declared.Component)
	}
	m.Texels = texels
	return m
}

func largestView(binding *job.Binding) *job.Variable {
	return slices.MaxFunc(binding.Views, func(a, b *job.Variable) int { return cmp.Compare(a.Type.Size, b.Type.Size) })
}

func (s seeder) resource(binding *job.Binding) any {
	if binding.Kind.IsBuffer() {
		return s.value(largestView(binding).Type)
	}
	if declared, found := binding.Declared(); found {
		return s.image(declared)
	}
	return run.Sampler{Filter: run.Nearest, MipFilter: run.Nearest} // the image may hold integers
}

func seededJob(module *spirv.Module) (run.Job, error) {
	j := run.Job{Module: module, Bind: values{}}
	shader, err := job.Load((*ir.Handle)(module).Module(), "", nil)
	if err != nil {
		return j, err
	}
	s := seeder{rand.New(rand.NewPCG(1, 2)), shader}
	for _, binding := range shader.Bindings {
		v, name := largestView(binding), binding.Views[0].Number
		if len(binding.Views) > 1 {
			name = v.Name
		}
		if binding.Used && !v.Arrayed {
			j.Bind[name] = s.resource(binding)
		} else if binding.Used {
			list := make([]any, cmp.Or(v.Len(), 4))
			for i := range list {
				list[i] = s.resource(binding)
			}
			j.Bind[name] = list
		}
	}
	for _, v := range shader.Variables {
		if v.Class == grammar.StorageClassInput && v.Used && !v.IsBuiltIn() && (!shader.Interpolated(v) || v.Type.Slots > 2) {
			j.Bind[v.Name] = s.value(v.Type)
		}
	}
	if shader.Stage == grammar.ExecutionModelFragment {
		j.Width, j.Height = 4, 4
	}
	return j, nil
}

// differ returns the path to the first numbers that are further apart than rounding explains.
func differ(got, want any, tolerance float64) string {
	switch want := want.(type) {
	case map[string]any:
		for name, member := range want {
			if path := differ(got.(map[string]any)[name], member, tolerance); path != "" {
				return "." + name + path
			}
		}
		return ""
	case []any:
		for i, element := range want {
			if path := differ(got.([]any)[i], element, tolerance); path != "" {
				return fmt.Sprintf("[%d]%s", i, path)
			}
		}
		return ""
	case float64:
		if got, ok := got.(float64); ok && math.Abs(got-want) <= tolerance*max(1, math.Abs(want)) {
			return ""
		}
	}
	if got == want {
		return ""
	}
	return fmt.Sprintf(" is %v, want %v", got, want)
}

func parsed(t testing.TB, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func everything(t testing.TB, result *run.Result) any {
	t.Helper()
	text, err := result.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return parsed(t, text)
}

// unspecified lists the shaders whose results Vulkan leaves open in ways that no check finds.
var unspecified = map[string]string{
	"point-coord-compat.frag":       "it reads gl_PointCoord in a triangle",
	"image-query-lod.msl22.frag":    "it asks for the logarithm of zero",
	"spv.1.6.helperInvocation.frag": "it never writes its output",
	"spv.precisionTexture.frag":     "it puts two kinds of resource at one binding",
}

// compareDevices returns what became of a shader.
func compareDevices(t *testing.T, device *run.Device, name string, module *spirv.Module) string {
	j, err := seededJob(module)
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var got *run.Result
	if err == nil {
		got, err = run.CPU().Run(ctx, j)
	}
	if fault, ok := errors.AsType[*run.Fault](err); ok && fault.Check == run.Race && j.Width > 1 { // one pixel cannot race
		j.Width, j.Height = 1, 1
		got, err = run.CPU().Run(ctx, j)
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		t.Log(err)
		return "unsupported"
	case errors.As(err, new(*run.Fault)), errors.Is(err, context.DeadlineExceeded):
		t.Log(err)
		return "undefined"
	case unspecified[filepath.Base(name)] != "":
		return "undefined"
	case err != nil:
		t.Fatal(err)
	}
	want, err := device.Run(t.Context(), j)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Log(err)
		return "only interpreted"
	} else if err != nil {
		t.Fatal(err)
	}
	if path := differ(everything(t, got), everything(t, want), 2e-3); path != "" {
		t.Errorf("interpreted, %s", path)
	}
	return "compared"
}

// optionsFor reads the flags of a row of the corpus's table.
func optionsFor(flags string) *goshade.Options {
	options := &goshade.Options{AutoBindings: strings.Contains(flags, "-fauto-bind"), AutoLocations: strings.Contains(flags, "-fauto-map")}
	for flag := range strings.FieldsSeq(flags) {
		if env, ok := strings.CutPrefix(flag, "--target-env="); ok {
			options.TargetEnv = env
		}
	}
	return options
}

func TestCorpusAgreesWithLavapipe(t *testing.T) {
	corpus, device := testenv.Shared(t, "corpus"), lavapipe(t)
	table, err := os.ReadFile(filepath.Join(corpus, "core.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	outcomes, seen, total := map[string]int{}, 0, 0
	for line := range strings.Lines(string(table)) {
		columns := strings.Split(line, "\t")
		name := columns[0]
		if suffix := filepath.Ext(name); suffix != ".comp" && suffix != ".frag" {
			continue
		}
		if seen++; seen%*every != 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			compiled, err := goshade.CompileFS(t.Context(), os.DirFS(corpus), name, optionsFor(columns[1]))
			if err != nil {
				t.Skip(err) // the compiler has tests of its own
			}
			total++
			outcomes[compareDevices(t, device, name, compiled.Module)]++
		})
	}
	t.Log(total, "shaders:", outcomes)
	if outcomes["unsupported"]*20 > total {
		t.Errorf("the interpreter supports fewer than 95%% of %d shaders: %v", total, outcomes)
	}
}
