package vulkan

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
	"github.com/goshade/goshade/spirv"
)

type values = map[string]any

func compile(t *testing.T, name, source string, extensions ...string) *spirv.Module {
	t.Helper()
	header := "#version 460\n"
	for _, extension := range extensions {
		header += "#extension " + extension + " : require\n"
	}
	result, err := goshade.Compile(t.Context(), name, []byte(header+source), &goshade.Options{TargetEnv: "vulkan1.2"})
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

// wantOutcome checks that an error is nil if want is empty, and otherwise says that.
func wantOutcome(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func try(t *testing.T, s *standIn, module *spirv.Module, bind values) error {
	_, err := s.open(t).Run(t.Context(), run.Job{Module: module, Bind: bind})
	return err
}

const copyKernel = "layout(binding = 0) readonly buffer A { uint a; }; layout(binding = 1) buffer B { uint b; }; void main() { b = a; }"

// copier returns a function that makes dispatches between any two of four buffers.
func copier(t *testing.T, device *run.Device) func(from, to int) run.Dispatch {
	kernel, err := device.Prepare(t.Context(), compile(t, "a.comp", copyKernel), nil)
	var buffers [4]*run.Buffer[uint32]
	for i := 0; i < len(buffers) && err == nil; i++ {
		buffers[i], err = run.NewBuffer(t.Context(), device, []uint32{0})
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(from, to int) run.Dispatch {
		return run.Dispatch{Kernel: kernel, Bind: values{"a": buffers[from], "b": buffers[to]}}
	}
}

func TestLostDeviceIsReplaced(t *testing.T) {
	s := new(standIn)
	device := s.open(t)
	old := copier(t, device)
	s.setFences(vk.ErrorDeviceLost)
	wantOutcome(t, device.Submit(t.Context(), old(0, 1)), "the device was lost")
	if left := s.count(""); left != 1 {
		t.Errorf("%d objects are left, besides the instance", left-1)
	}
	s.setFences(vk.Success)
	wantOutcome(t, device.Submit(t.Context(), copier(t, device)(0, 1)), "")
	wantOutcome(t, device.Submit(t.Context(), old(0, 1)), "make them again")
}

func TestWorkUnderWayOutlivesCancellingAndClosing(t *testing.T) {
	s := new(standIn)
	device := s.open(t)
	dispatch := copier(t, device)(0, 1)
	s.setFences(vk.Timeout)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := device.Run(ctx, run.Job{Module: compile(t, "a.comp", copyKernel), Bind: dispatch.Bind, Progress: func(_, _ int) { cancel() }})
	wantOutcome(t, errors.Join(err, device.Close()), "canceled")
	if s.count("CreateBuffer") != 2 || s.count("CreateComputePipelines") != 1 || s.count("CreateDevice") != 1 {
		t.Error("closing did not free exactly what the shader does not use")
	}
	wantOutcome(t, device.Submit(t.Context(), dispatch), "the device is closed")
	s.setFences(vk.Success) // and then the rest is freed
}

func TestBarriersStandOnlyBetweenDependentDispatches(t *testing.T) {
	s := new(standIn)
	device := s.open(t)
	dispatch := copier(t, device)
	barriers := func(second run.Dispatch) int {
		s.calls["CmdPipelineBarrier"] = 0
		wantOutcome(t, device.Submit(t.Context(), dispatch(0, 1), second), "")
		return s.calls["CmdPipelineBarrier"]
	}
	least := barriers(dispatch(2, 3))
	for second, want := range map[[2]int]int{{0, 2}: 0, {1, 2}: 1, {2, 1}: 1, {2, 0}: 1} {
		if got := barriers(dispatch(second[0], second[1])) - least; got != want {
			t.Errorf("%d barriers between copying 0 to 1 and %d to %d", got, second[0], second[1])
		}
	}
	if !slices.Equal(s.memoryTypes, []uint32{1, 0}) {
		t.Errorf("got allocations of the types %v; want one that is device-local, and one for staging", s.memoryTypes)
	}
}

func TestBlockNeverGivesOutAByteTwiceAndComesBackWhole(t *testing.T) {
	const size = 1 << 12
	b, random := &block{size: size, free: []span{{0, size}}}, rand.New(rand.NewPCG(1, 2))
	var taken []span
	for range 2000 {
		needs := &vk.MemoryRequirements{Size: 1 + random.Uint64N(200), Alignment: 1 << random.IntN(6)}
		if s, ok := b.take(needs); !ok {
			i := random.IntN(len(taken))
			b.give(taken[i])
			taken = slices.Delete(taken, i, i+1)
		} else if s.start%needs.Alignment != 0 || s.end > size || slices.ContainsFunc(taken, func(o span) bool { return o.start < s.end && s.start < o.end }) {
			t.Fatalf("%v is misaligned or taken", s)
		} else {
			taken = append(taken, s)
		}
	}
	for _, s := range taken {
		b.give(s)
	}
	if !b.isEmpty() {
		t.Errorf("the free spans are %v", b.free)
	}
}

func TestPortabilitySubsetIsEnabledAndChecked(t *testing.T) {
	module := compile(t, "a.frag", "layout(binding = 0) uniform sampler2DShadow s; layout(location = 0) out float o; void main() { o = texture(s, vec3(0)); }")
	s := &standIn{extensions: []string{portabilitySubset}}
	if wantOutcome(t, try(t, s, module, values{"s": run.Image{}}), ""); !slices.Contains(s.enabled, portability) {
		t.Error("the subset's features are not enabled")
	}
	wantOutcome(t, try(t, &standIn{extensions: s.extensions, lacks: []feature{comparisonSamplers}}, module, values{"s": run.Image{}}), "mutableComparisonSamplers")
	wantOutcome(t, try(t, new(standIn), module, values{"s": run.Image{Texels: []float32{1.5}}}), "the depth 1.5")
}

func TestVulkan12HasPromotedFeaturesInItsExtensions(t *testing.T) {
	demotes := compile(t, "a.frag", "void main() { demote; }", "GL_EXT_demote_to_helper_invocation")
	dots := compile(t, "a.comp", "shared uint x; void main() { x = dotPacked4x8EXT(x, x); }", "GL_EXT_integer_dot_product")
	offered := []string{"VK_EXT_shader_demote_to_helper_invocation", "VK_KHR_shader_integer_dot_product"}
	for i, module := range []*spirv.Module{demotes, dots} {
		wantOutcome(t, try(t, &standIn{version: vk.Version12, extensions: offered}, module, nil), "")
		wantOutcome(t, try(t, &standIn{version: vk.Version12}, module, nil), offered[i])
		wantOutcome(t, try(t, &standIn{version: vk.Version12, extensions: offered, lacks: []feature{"shaderDemoteToHelperInvocation", "shaderIntegerDotProduct"}}, module, nil), "the feature")
	}
}

func TestEachAtomicNeedsItsOwnFeatureAndNoOther(t *testing.T) {
	const header = "layout(binding = 0) buffer B { float f; uint64_t n; }; layout(binding = 1, r32f) uniform image2D m; shared float sf; shared uint64_t sn;"
	needs := map[string]feature{
		"atomicAdd(n, 1ul)": "shaderBufferInt64Atomics", "atomicAdd(sn, 1ul)": "shaderSharedInt64Atomics",
		"atomicExchange(f, 1.0)":                "shaderBufferFloat32Atomics",
		"atomicAdd(f, 1.0)":                     "shaderBufferFloat32AtomicAdd",
		"atomicAdd(sf, 1.0)":                    "shaderSharedFloat32AtomicAdd",
		"imageAtomicExchange(m, ivec2(0), 1.0)": "shaderImageFloat32Atomics",
		"imageAtomicMin(m, ivec2(0), 1.0)":      "shaderImageFloat32AtomicMinMax",
	}
	offered, bind := []string{"VK_EXT_shader_atomic_float", "VK_EXT_shader_atomic_float2"}, values{"f": 0, "m": run.Image{}}
	for call, needed := range needs {
		module := compile(t, "a.comp", header+"void main() { "+call+"; }",
			"GL_ARB_gpu_shader_int64", "GL_EXT_shader_atomic_int64", "GL_EXT_shader_atomic_float", "GL_EXT_shader_atomic_float2")
		others := slices.DeleteFunc(slices.Collect(maps.Values(needs)), func(f feature) bool { return f == needed })
		wantOutcome(t, try(t, &standIn{extensions: offered, lacks: others}, module, bind), "")
		wantOutcome(t, try(t, &standIn{extensions: offered, lacks: []feature{needed}}, module, bind), needed)
	}
}

func TestFloatControlsAreCheckedAgainstTheDevice(t *testing.T) {
	const toZero32, toEven64 = "spirv_execution_mode(capabilities = [4468], 4463, 32);", "spirv_execution_mode(capabilities = [4467], 4462, 64);"
	rounding := vk.FloatControlsProperties{Has: [5][3]uint32{3: {1, 1, 1}, 4: {0, 1, 0}}}
	one, both := compile(t, "a.comp", toZero32+"void main() {}", "GL_EXT_spirv_intrinsics"), compile(t, "a.comp", toZero32+toEven64+"void main() {}", "GL_EXT_spirv_intrinsics")
	wantOutcome(t, try(t, new(standIn), one, nil), "RoundingModeRTZ for floats of 32 bits")
	wantOutcome(t, try(t, &standIn{floats: rounding}, both, nil), "")
	rounding.RoundingModeIndependence = vk.IndependenceNone
	wantOutcome(t, try(t, &standIn{floats: rounding}, one, nil), "")
	wantOutcome(t, try(t, &standIn{floats: rounding}, both, nil), "different rounding modes")
}

func TestCooperativeMatricesGetFullSubgroups(t *testing.T) {
	module := func(width string) *spirv.Module {
		return compile(t, "a.comp", "layout(local_size_x = "+width+`) in; layout(binding = 0) buffer B { float f[256]; };
			void main() { coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(1.0), f, 0, 16, gl_CooperativeMatrixLayoutRowMajor); }`,
			"GL_KHR_cooperative_matrix", "GL_KHR_memory_scope_semantics")
	}
	s, bind := &standIn{extensions: []string{"VK_KHR_cooperative_matrix"}}, values{"f": nil}
	if wantOutcome(t, try(t, s, module("64"), bind), ""); s.stageFlags != vk.StageRequireFullSubgroups {
		t.Errorf("the stage's flags are %#x", s.stageFlags)
	}
	wantOutcome(t, try(t, &standIn{extensions: s.extensions}, module("48"), bind), "a multiple of 32")
	wantOutcome(t, try(t, &standIn{extensions: s.extensions, lacks: []feature{fullSubgroups}}, module("64"), bind), "computeFullSubgroups")
}
